"""Long data as a sheet's XML. XlsxWriter is slower at it, and keeps every cell in memory."""

import io
import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count, islice
from typing import TypeAlias
from xml.sax.saxutils import escape
from zipfile import ZipFile

from xlkappa.cells import Cell, CellError, column_letters

Columns: TypeAlias = Sequence[Sequence[Cell]]

_CELLS_AT_ONCE = 10_000
# Characters that XML forbids or drops, and text that would itself be read as the escape for one.
_UNSAFE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
# XlsxWriter gives a formula's empty text no type, which makes it a number.
_EMPTY_RESULT = re.compile(rb"><f[ >][^<]*</f><v></v>")


def xml_safe(text: str) -> str:
    return _UNSAFE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def _cell_ending(value: Cell) -> str:
    if value is None or value == "":
        return "/>"
    if isinstance(value, str):
        return f' t="inlineStr"><is><t xml:space="preserve">{escape(xml_safe(value))}</t></is></c>'
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v></c>'
    if isinstance(value, CellError):
        return f' t="e"><v>{value.code}</v></c>'
    return f"><v>{value}</v></c>"


def _with_rows(sheet: bytes, columns: Columns) -> Iterator[bytes]:
    """A sheet's XML with these cells from its second row on, in pieces, because it is many times their size."""
    height = len(columns[0])
    dimension = f'<dimension ref="A1:{column_letters(len(columns))}{height + 1}"/>'.encode()
    head, end, tail = re.sub(rb"<dimension [^>]*>", dimension, sheet).partition(b"</sheetData>")
    yield head
    ending = lru_cache(maxsize=4096, typed=True)(_cell_ending)
    cells = "".join(f'<c r="{column_letters(number)}{{0}}"{{{number}}}' for number in range(1, len(columns) + 1))
    row = f'<row r="{{0}}">{cells}</row>'.format
    rows = map(row, map(str, count(2)), *(map(ending, column) for column in columns))
    while piece := "".join(islice(rows, _CELLS_AT_ONCE // len(columns) + 1)):
        yield piece.encode()
    yield end + tail


def add_rows(workbook: bytes, data: dict[int, Columns], compression: int) -> bytes:
    """The workbook with `data` added to its sheets, which count from 0."""
    parts = {f"xl/worksheets/sheet{index + 1}.xml": columns for index, columns in data.items()}
    output = io.BytesIO()
    with ZipFile(io.BytesIO(workbook)) as source, ZipFile(output, "w", compression, compresslevel=1) as target:
        for name in source.namelist():
            content = _EMPTY_RESULT.sub(rb' t="str"\g<0>', source.read(name))
            with target.open(name, "w") as part:
                part.writelines(_with_rows(content, parts[name]) if name in parts else [content])
    return output.getvalue()
