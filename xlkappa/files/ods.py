"""How large an .ods is with its repeated rows and cells written out. An XML parser would double the time to read it."""

import re
from collections.abc import Iterator
from html import unescape
from typing import NamedTuple

_SHEET = re.compile(rb"""<table:table\s[^>]*?table:name=(["'])(.*?)\1""")
_ROW = re.compile(rb"<table:table-row\b(?:[^>]*?rows-repeated=.(\d{1,18}))?")
_TEXT = rb"[^>]*>(?:\s*<text:p>([^<]*))?"
_UP_TO_LAST_VALUE = re.compile(rb".*(?:office:[-\w]*value|table:formula)" + _TEXT, re.DOTALL)
_CELL = re.compile(rb"<table:(?:covered-)?table-cell\b")
_REPEATED_CELL = re.compile(rb"columns-repeated=.(\d{1,18})" + _TEXT)


class Extent(NamedTuple):
    """A sheet's last row and column with a value, and the bytes that its repeats add."""

    sheet: str
    height: int
    width: int
    repeated: int


def extents(xml: bytes) -> Iterator[Extent]:
    for sheet, following in _sections(_SHEET, xml, 0, len(xml)):
        rows = height = width = repeated = 0
        for row, row_end in _sections(_ROW, xml, sheet.end(), xml.find(b"</table:table>", sheet.end(), following)):
            times = int(row[1] or 1)
            rows += times
            if filled := _UP_TO_LAST_VALUE.match(xml, row.end(), row_end):
                cells, size = len(_CELL.findall(filled[0])), len(filled[0])
                for count, text in _REPEATED_CELL.findall(filled[0]):
                    cells += int(count) - 1
                    size += (int(count) - 1) * len(text)
                height, width, repeated = rows, max(width, cells), repeated + times * size - len(filled[0])
        yield Extent(unescape(sheet[2].decode()), height, width, repeated)


def _sections(opening: re.Pattern[bytes], xml: bytes, start: int, end: int) -> Iterator[tuple[re.Match[bytes], int]]:
    """Each opening tag, and where the next one starts."""
    match = opening.search(xml, start, end)
    while match:
        following = opening.search(xml, match.end(), end)
        yield match, following.start() if following else end
        match = following
