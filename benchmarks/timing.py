"""What the benchmarks share: the clock and the table."""

import math
import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any

_TURNS = 5
_PATIENCE = 2


def race(*works: Callable[[], Any], budget: float = 0.3) -> tuple[list[Any], list[float]]:
    """Each one's result and quickest time. They take turns, so that a slow spell of the machine hits them alike.

    Each gets `budget` seconds, over five turns unless they are slow.
    """
    results: list[Any] = [None] * len(works)
    best, began = [math.inf] * len(works), time.perf_counter()
    for turn in range(_TURNS):
        if turn > 1 and time.perf_counter() - began > _PATIENCE:
            break
        for place, work in enumerate(works):
            end = time.perf_counter() + budget / _TURNS
            while time.perf_counter() < end:
                results[place] = None  # Freeing the last result is no part of this run.
                start = time.perf_counter()
                results[place] = work()
                best[place] = min(best[place], time.perf_counter() - start)
    return results, best


def best_seconds(work: Callable[[], object], budget: float = 0.3) -> float:
    return race(work, budget=budget)[1][0]


def as_time(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1e3:.{2 if seconds < 0.1 else 3}g} ms"


def ratio_cell(ratio: float, meets_goal: bool, seconds: float) -> str:
    mark = "" if meets_goal else "*"
    return f"{mark}{ratio:.{1 if ratio < 20 else 0}f}x{mark} ({as_time(seconds)})"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows))
