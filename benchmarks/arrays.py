"""Every Python function that takes ratings, on numpy arrays."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

import numpy as np

import xlkappa
from benchmarks.functions import RATERS
from benchmarks.inputs import KINDS, Kind, Study
from benchmarks.timing import as_time, best_seconds, markdown_table

_OF_TWO = "cohen_kappa scott_pi percent_agreement kappa_table kappa_report agreement_by_code"
_OF_MANY = (
    "fleiss_kappa conger_kappa light_kappa gwet_ac1 brennan_prediger krippendorff_alpha agreement_report "
    "agreement_methods agreement_check agreement_disagreements agreement_pairs agreement_by_category"
)


def jobs(items: int, kind: Kind, seed: int) -> Iterator[tuple[str, Any]]:
    study = Study(items, RATERS, kind, seed)
    ratings, rows = study.array, np.arange(items)
    pair = np.ascontiguousarray(ratings[:, :2].T)
    yield from ((name, pair) for name in _OF_TWO.split())
    yield from ((name, [ratings]) for name in _OF_MANY.split())
    yield "agreement_by_group", [ratings, rows % 4]
    yield "agreement_vs_standard", [ratings, study.labels[study.truth]]
    yield "ratings_from_long", [rows // RATERS, rows % RATERS, pair[0]]
    yield "agreement_sample", [rows]
    if not kind.words:
        yield "ccc", study.scores[:, :2].T
        yield "icc", [study.scores]
        yield "kendall_w", [ratings]


def table(sizes: Sequence[int], seed: int) -> str:
    """The longest time over the kinds of input."""
    worst: dict[str, dict[int, float]] = {}
    for items in sizes:
        for kind in KINDS:
            for name, arguments in jobs(items, kind, seed):
                found = worst.setdefault(name, {})
                seconds = best_seconds(partial(getattr(xlkappa, name), *arguments), 0.05)
                found[items] = max(found.get(items, 0), seconds)
    rows = [[f"`{name}`", *map(as_time, found.values())] for name, found in worst.items()]
    return markdown_table(["Function", *(f"{items:,} items" for items in sizes)], rows)
