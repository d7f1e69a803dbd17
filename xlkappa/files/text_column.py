"""A column of a .csv between reading and first use, when a list of its texts would take most of the memory."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from itertools import count
from typing import Any

import numpy as np

from xlkappa.cells import Cell

# Half of a surrogate pair, which no decoded text holds.
_BETWEEN = "\ud800"


class TextColumn:
    """A byte a cell while there are few distinct texts, as among ratings. The rest, such as IDs, is packed."""

    def __init__(self) -> None:
        self._code_of: dict[str, int] = defaultdict(count().__next__)
        self._codes = bytearray()
        self._packed: list[str] = []
        self._length = 0
        self.last = ""

    def __len__(self) -> int:
        return self._length

    def extend(self, texts: Sequence[str]) -> None:
        self._length += len(texts)
        self.last = texts[-1]
        if not self._packed:
            with suppress(ValueError):
                self._codes += bytes(map(self._code_of.__getitem__, texts))
                return
        self._packed.append(_BETWEEN.join(texts))

    def cells(self, convert: Callable[[list[str]], list[Cell]]) -> list[Cell]:
        """`convert` sees every distinct text in one call."""
        if not self._packed:
            return self._decoded(convert(list(self._code_of)))
        texts = self._decoded(list(self._code_of))
        for run in self._packed:
            texts += run.split(_BETWEEN)
        return convert(texts)

    def _decoded(self, distinct: list[Any]) -> list[Any]:
        return np.fromiter(distinct, object).take(np.frombuffer(self._codes, np.uint8)).tolist()
