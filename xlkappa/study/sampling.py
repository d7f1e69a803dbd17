"""A random subset of items to rate twice."""

import math
from contextlib import suppress
from typing import Any
from zlib import crc32

import numpy as np

from xlkappa.cells import Block, CellError, as_rows
from xlkappa.engine.arrays import Floats
from xlkappa.errors import ErrorCellError, OutOfRangeError, UndefinedError
from xlkappa.ratings.labels import label_key, name_key
from xlkappa.ratings.long_lists import all_shown, keys_of
from xlkappa.ratings.ranges import Range

_DEFAULT_SHARE = 0.25
_DEFAULT_LEAST = 50
_ID_HEADINGS = frozenset(
    [
        "case",
        "document",
        "file",
        "id",
        "ids",
        "item",
        "items",
        "name",
        "participant",
        "passage",
        "patient",
        "record",
        "study",
        "subject",
        "title",
    ]
)


def draw_sample(column: Range, share: float | None, seed: float, headers: bool | None) -> Block:
    """Each id's lot depends on the id and the seed alone, so sorting the sheet draws the same items."""
    cells = [cell for cell in column.flat() if cell is not None]
    ids: list[Any] = keys_of(cells, name_key)
    distinct = set(ids)
    if len(distinct) < len(ids) or None in distinct:
        typed = dict(zip(ids, cells))
        typed.pop(None, None)
        ids, cells = list(typed), list(typed.values())
    numbers = _as_numbers(ids)
    top = _header_rows(ids, headers)
    del ids[:top], cells[:top]
    if not ids:
        raise UndefinedError("ids is empty. Select the column that names the items.")
    if share is not None and not 0 < share <= 100:
        raise OutOfRangeError(f"share is {share:g}. Give a share such as 0.25, or a percentage such as 25.")
    fraction = _DEFAULT_SHARE if share is None else share / 100 if share > 1 else share
    size = min(max(math.ceil(round(fraction * len(ids), 9)), 1 if share else _DEFAULT_LEAST), len(ids))
    lots = _scramble(
        _scramble((numbers[top:] + 0.0).view(np.uint64)) ^ _scramble(np.array([seed + 0.5]).view(np.uint64))
    )
    drawn = np.sort(np.argpartition(lots, size - 1)[:size])
    return as_rows(np.array(all_shown(list(map(cells.__getitem__, drawn.tolist()))), object)[:, None])


def _as_numbers(ids: list[Any]) -> Floats:
    with suppress(TypeError, UnicodeError):
        return np.fromiter(map(crc32, map(str.encode, ids)), float, len(ids))
    try:
        return np.array([crc32(key.encode(errors="replace")) if type(key) is str else key for key in ids], float)
    except TypeError:
        raise ErrorCellError(next(key.code for key in ids if isinstance(key, CellError)), "ids") from None


def _header_rows(ids: list[Any], headers: bool | None) -> int:
    """Leading text with no digit, above ids that all have one, is a header. So is a usual heading such as ID."""
    if headers is False:
        return 0
    numbered = [isinstance(key, float) or any(map(str.isdigit, key)) for key in ids[:100]]
    if True in numbered[:4] and all(numbered[numbered.index(True) :]):
        text = [isinstance(key, str) for key in ids[:100]]
        above_numbers = text.index(False) if False in text[:4] and not any(text[text.index(False) :]) else 0
        return max(numbered.index(True), above_numbers, bool(headers))
    return int(bool(ids) and (bool(headers) or label_key(ids[0]) in _ID_HEADINGS))


def _scramble(bits: Any) -> Any:
    """The SplitMix64 finaliser."""
    bits = (bits ^ (bits >> 30)) * 0xBF58476D1CE4E5B9
    bits = (bits ^ (bits >> 27)) * 0x94D049BB133111EB
    return bits ^ (bits >> 31)
