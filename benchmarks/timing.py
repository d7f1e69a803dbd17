"""What the benchmarks share: the clock and the table."""

import time
from collections.abc import Callable, Iterable, Sequence
from typing import Any


def timed(work: Callable[[], Any], budget: float = 0.3) -> tuple[Any, float]:
    """The result, and the quickest of as many runs as fit in `budget` seconds: at least five, unless they are slow."""
    times: list[float] = []
    while sum(times) < budget or (len(times) < 5 and sum(times) < 1):
        result = None  # Freeing the last result is no part of this run.
        start = time.perf_counter()
        result = work()
        times.append(time.perf_counter() - start)
    return result, min(times)


def best_seconds(work: Callable[[], object], budget: float = 0.3) -> float:
    return timed(work, budget)[1]


def as_time(seconds: float) -> str:
    return f"{seconds:.1f} s" if seconds >= 1 else f"{seconds * 1e3:.{2 if seconds < 0.1 else 3}g} ms"


def ratio_cell(ratio: float, meets_goal: bool, seconds: float) -> str:
    mark = "" if meets_goal else "*"
    return f"{mark}{ratio:.{1 if ratio < 20 else 0}f}x{mark} ({as_time(seconds)})"


def markdown_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    return "\n".join(f"| {' | '.join(map(str, row))} |" for row in (header, ["---"] * len(header), *rows))
