"""An argument's cells and shape, whether it came as rows of cells, one cell, an array or a pandas object."""

from collections.abc import Iterable
from contextlib import suppress
from functools import reduce
from operator import iadd
from typing import Any, NamedTuple

import numpy as np

from xlkappa.errors import LengthError, XlkappaError
from xlkappa.limits import check_cells


class Range(NamedTuple):
    name: str
    cells: Any
    """Row by row in one flat list, or a (height, width) array. Or, if `nested`, a list of rows of one cell."""
    height: int
    width: int
    column_names: list[Any] | None = None
    across: bool = False
    nested: bool = False
    ids: "Range | None" = None
    """The items' names, if the range says that it has them, and a header."""

    def flat(self) -> list[Any]:
        if not self.nested:
            return self.cells if isinstance(self.cells, list) else self.cells.ravel().tolist()
        try:
            return [cell for (cell,) in self.cells]
        except (TypeError, ValueError):
            raise _uneven(self.name) from None

    def spread(self, count: int) -> list[Any]:
        """About so many of the cells, from top to bottom."""
        cells = self.cells if isinstance(self.cells, list) else self.cells.ravel()
        return self._replace(cells=cells[:: len(cells) // count | 1]).flat()

    def rows(self, start: int, count: int) -> "Range":
        """Of a column."""
        cells = self.cells[start : start + count]
        return self._replace(cells=cells, height=len(cells))

    def turned(self) -> "Range":
        """Rows as columns, for ratings that were typed across."""
        cells = self.cells
        if not isinstance(cells, list):
            cells = cells.T
        elif self.height > 1:
            cells = np.fromiter(cells, object, len(cells)).reshape(self.height, -1).T.ravel().tolist()
        return Range(self.name, cells, self.width, self.height, None, across=True)

    def as_column(self) -> "Range":
        return self.turned() if self.height == 1 and self.width > 1 else self


def read_range(name: str, value: Any) -> Range:
    """A flat list is one row, and a flat array one column."""
    if isinstance(value, list | tuple):
        return _from_rows(name, value)
    if isinstance(value, np.ndarray):
        return _from_array(name, value)
    if hasattr(value, "to_numpy"):
        names = list(value.columns) if hasattr(value, "columns") else [getattr(value, "name", None)]
        return _from_array(name, value.to_numpy(), names if all(isinstance(name, str) for name in names) else None)
    if isinstance(value, Iterable) and not isinstance(value, str | bytes | dict):
        return _from_rows(name, list(value))
    return Range(name, [value], 1, 1)


def _from_array(name: str, array: Any, column_names: list[Any] | None = None) -> Range:
    if array.ndim > 2:
        raise XlkappaError(f"{name} has {array.ndim} dimensions. Give one row per item and one column per rater.")
    check_cells(array.size)
    array = array if array.ndim == 2 else array.reshape(-1, 1)
    plain = array.dtype.kind in "biufU" and type(array) is np.ndarray
    return Range(name, array if plain else array.ravel().tolist(), len(array), array.shape[1], column_names)


def _from_rows(name: str, rows: Any) -> Range:
    if not rows or not isinstance(rows[0], list | tuple | np.ndarray):
        check_cells(len(rows))
        return Range(name, list(rows), 1, len(rows)) if rows else Range(name, [], 0, 1)
    width = len(rows[0])
    check_cells(len(rows) * width)
    if width == 1:
        # A long column is read faster from its rows than from a copy of its cells.
        return Range(name, rows if isinstance(rows, list) else list(rows), len(rows), 1, nested=True)
    with suppress(TypeError, ValueError):
        if set(map(len, rows)) == {width}:
            rows = map(np.ndarray.tolist, rows) if isinstance(rows[0], np.ndarray) else rows
            cells: list[Any] = reduce(iadd, rows, [])
            return Range(name, cells, len(cells) // width, width) if width else Range(name, [], 0, 1)
    raise _uneven(name)


def _uneven(name: str) -> XlkappaError:
    return XlkappaError(f"The rows of {name} differ in length. Give every row as many cells, with None for a gap.")


def check_same_height(first: Range, second: Range) -> None:
    if first.height != second.height:
        raise LengthError(
            f"{first.name} has {first.height:,} {'cells' if first.across else 'rows'} and {second.name} "
            f"{second.height:,}. Select the same items in both."
        )


def read_column(name: str, value: Any) -> Range:
    column = read_range(name, value).as_column()
    if column.width != 1:
        raise XlkappaError(f"{name} has {column.width} columns. Select one.")
    return column
