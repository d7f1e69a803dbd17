"""`labels.py` for many cells at once. A list of whole numbers or of plain text, as IDs are, needs no call a cell."""

import re
from collections.abc import Callable
from typing import Any

import numpy as np

from xlkappa.cells import Cell
from xlkappa.ratings.labels import NUMBER, TRUTH, Key, shown

# Titles and headers stand here.
_TOP = 100
_NOT_A_WORD = re.compile(rf"\n(?:{NUMBER.pattern}|{'|'.join(TRUTH)})?\n", re.ASCII)


def keys_of(cells: list[Any], key: Callable[[Any], Key]) -> list[Key]:
    """`key` is `label_key` or `name_key`."""
    rest = _plain(cells[_TOP:])
    if rest and type(rest[0]) is str:
        rest = list(map(str.lower, rest))
        rest = None if _NOT_A_WORD.search("\n".join(["", *rest, ""])) else rest
    elif rest:
        rest = list(map(float, rest))
    return list(map(key, cells[:_TOP])) + rest if rest else list(map(key, cells))


def all_shown(cells: list[Any]) -> list[Cell]:
    rest = _plain(cells[_TOP:])
    return list(map(shown, cells[:_TOP])) + rest if rest else list(map(shown, cells))


def _plain(cells: list[Any]) -> list[Any] | None:
    """As they are shown, if all are whole numbers, or all are ASCII text."""
    if not cells or len(set(map(type, cells))) > 1:
        return None
    if type(cells[0]) is str:
        return list(map(str.strip, cells)) if "".join(cells).isascii() else None
    if type(cells[0]) is int:
        return cells if max(map(abs, cells)) < 1e15 else None
    if type(cells[0]) is not float:
        return None
    numbers = np.fromiter(cells, float, len(cells))
    if not ((numbers == np.rint(numbers)) & (np.abs(numbers) < 1e15)).all():
        return None
    # Adding 0 takes the sign off a negative zero.
    return cells if numbers.all() else (numbers + 0.0).tolist()
