"""When two cells hold the same label."""

import math
import re
import unicodedata
from functools import lru_cache
from numbers import Number
from typing import Any, TypeAlias

import numpy as np

from xlkappa.cells import Cell, CellError
from xlkappa.errors import OutOfRangeError

# A number, a word in its plainest spelling, an error, or None for "not rated".
Key: TypeAlias = float | str | CellError | None

# Gaps among numbers, labels among words.
GAP_WORDS = frozenset({"na", "n/a", "nan", "null", "-", ".", "#n/a"})

_INVISIBLE = "\u200b\u200e\u200f\u2060\ufeff"
_OUTER_SPACE = re.compile(rf"^[\s{_INVISIBLE}]+|[\s{_INVISIBLE}]+$")
# A spreadsheet's number holds 15 digits, so more digits in a row are a name.
NUMBER = re.compile(r"[-+]?(\d{1,15}(\.\d*)?|\.\d+)(e[-+]?\d{1,2})?", re.ASCII)
COMMA_NUMBER = re.compile(r"[-+]?\d+,\d+")
_NUMBER_TYPES = (float, int, Number, np.bool_)
# East Asian keyboards type letters and digits at full width.
_NARROW = {0x3000: " ", **{code + 0xFEE0: chr(code) for code in range(ord("!"), ord("~") + 1)}}
TRUTH = {"true": 1.0, "false": 0.0}


def label_key(cell: Any) -> Key:
    if type(cell) is float:
        return _number_key(cell)
    if isinstance(cell, str):
        return text_key(cell)
    if cell is None:
        return None
    if isinstance(cell, _NUMBER_TYPES):
        return _number_key(cell)
    if isinstance(cell, CellError):
        return None if cell.code == "#N/A" else cell
    if type(cell).__name__ in ("NAType", "NaTType"):
        return None
    return text_key(str(cell))


def name_key(cell: Any) -> Key:
    """As `label_key`, for the names of items, raters and groups: question 1.10 is not question 1.1."""
    if type(cell) is float and cell.is_integer():
        return cell
    # AGREEMENT_SAMPLE draws by this key, so a change to it changes the samples in people's workbooks.
    key = text_key(cell, False) if isinstance(cell, str) else label_key(cell)
    if isinstance(key, float) and isinstance(cell, str) and "." in cell.rstrip().removesuffix(".0"):
        return key if trimmed(cell) == as_text(key) else trimmed(cell)
    return key


# The many formulas of one sheet read the same few labels.
@lru_cache(maxsize=1024)
def text_key(text: str, narrow: bool = True) -> Key:
    if text.isascii():
        text = text.strip().lower()
    else:
        text = unicodedata.normalize("NFC", unicodedata.normalize("NFD", trimmed(text)).casefold())
        text = "-" + text[1:] if text.startswith("−") else text
        text = text.translate(_NARROW) if narrow else text
    if NUMBER.fullmatch(text):
        return _number_key(float(text))
    return TRUTH.get(text, text or None)


def _number_key(cell: Any) -> float | None:
    try:
        number = float(cell)
    except OverflowError:
        number = math.inf
    if number.is_integer() and -1e15 < number < 1e15:
        return number + 0.0
    if math.isinf(number):
        raise OutOfRangeError("A value is infinite, or too large to be a number.")
    if number != number:
        return None
    rounded = float(f"{number:.15g}")
    return rounded if math.isfinite(rounded) else number


def trimmed(text: str) -> str:
    return text.strip() if text.isascii() else _OUTER_SPACE.sub("", text)


def shown(cell: Any) -> Cell:
    """A label as results show it: as it was typed."""
    if type(cell) is float and cell.is_integer():
        return cell + 0.0
    if isinstance(cell, str):
        return trimmed(str(cell))
    if isinstance(cell, int):
        return str(cell).upper() if isinstance(cell, bool) else cell
    key = label_key(cell)
    return key if isinstance(key, float) else trimmed(str(cell))


def as_text(cell: Any) -> str:
    label = shown(cell)
    return f"{label:.15g}" if isinstance(label, float) else str(label)


def quoted(cell: Any) -> str:
    """A label inside a message."""
    text = " ".join(as_text(cell).split())
    text = text if len(text) <= 30 else text[:27] + "..."
    return f'"{text}"' if isinstance(cell, str) else text


def listed(cells: list[Any], most: int = 3) -> str:
    return ", ".join(map(quoted, cells[:most])) + (", ..." if len(cells) > most else "")
