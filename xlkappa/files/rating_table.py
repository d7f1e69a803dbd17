"""What `xlkappa report` is asked to take from a file, and what it took."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from xlkappa.files.column import Column


class Request(NamedTuple):
    """The options of `xlkappa report`."""

    sheet: str | None = None
    columns: str | None = None
    long: str | None = None
    id: str | None = None
    group: str | None = None
    standard: str | None = None
    only: str | None = None
    headers: bool | None = None
    categories: str | None = None
    missing: str | None = None
    separator: str | None = None
    metric: str | None = None
    level: float = 0.95


@dataclass
class RatingTable:
    """Columns of one length. `beside` has the `groups` and the `standard`, if there are any."""

    sheet: str
    ids: Column
    raters: list[Column]
    taken: str
    left_out: str = ""
    separator: str | None = None
    beside: dict[str, Column] = field(default_factory=dict)
    rows: Sequence[int] = ()

    def in_files_terms(self, reason: str) -> str:
        """A function counts rows and columns in its range, which is the raters under one row of headings."""

        def place(match: re.Match[str]) -> str:
            rater = self.raters[int(match[3]) - 1]
            name = str(rater) if rater.number else rater.heading
            if not match[2]:
                return name
            item = max(int(match[2]) - 2, 0)
            return f"{match[1]} {self.rows[item]} of {name}" if self.rows else f"item {self.ids.cells[item]} of {name}"

        return re.sub(r"(?:([Rr]ow) (\d+), )?[Cc]olumn (\d+) of (?:ratings|range_a)", place, reason)
