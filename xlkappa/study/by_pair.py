"""Agreement between every two raters, and without each."""

from itertools import combinations
from typing import Any

import numpy as np

from xlkappa.cells import Block, Cell
from xlkappa.limits import MAX_PAIRED_RATERS, check_raters
from xlkappa.ratings.reader import Ratings
from xlkappa.ratings.sample import Sample
from xlkappa.study.batches import Figures, fit_parts, takes_a_batch
from xlkappa.study.blocks import or_error
from xlkappa.study.coefficients import COEFFICIENTS, read_coefficient, title, usual_kappa

_FOR_MORE_RATERS = {"cohen": "conger", "scott": "fleiss", "ccc": "icc(2,1)"}


def by_pair(ratings: Ratings, coefficient: Any, weights: Any) -> Block:
    sample, names = ratings.sample, ratings.names
    check_raters(sample.raters, MAX_PAIRED_RATERS)
    pairwise = read_coefficient(coefficient, "cohen")
    overall = read_coefficient(coefficient, usual_kappa(sample))
    overall = _FOR_MORE_RATERS.get(overall, overall) if sample.raters > 2 else overall
    everyone = COEFFICIENTS[overall].fit(sample, weights).estimate
    if not overall.startswith("icc"):
        sample = Sample(sample.items.codes, sample.scale, sample.items.weight)

    raters = range(len(names))
    rows: Block = [[name, *[""] * (len(names) + 1)] for name in names]
    pairs = list(map(list, combinations(raters, 2)))
    for (first, second), value in zip(pairs, _among(pairs, sample, pairwise, weights)):
        rows[first][second + 1] = rows[second][first + 1] = value
    if len(names) > 2:
        others = [[other for other in raters if other != rater] for rater in raters]
        for row, value in zip(rows, _among(others, sample, overall, weights)):
            row[-1] = value
    return [
        [title(pairwise, weights), *names, f"{title(overall, weights)} without this rater"],
        *rows,
        ["All raters", *[""] * len(names), everyone],
    ]


def _among(subsets: list[list[int]], sample: Sample, name: str, weights: Any) -> list[Cell]:
    """The coefficient for each subset of the raters."""

    def alone(raters: list[int]) -> Cell:
        part = sample.of_raters(raters)
        return or_error(lambda: [COEFFICIENTS[name].fit(part, weights).estimate])[0] if part.items.count(2) else ""

    found: Figures = [None] * len(subsets)
    if takes_a_batch(name, sample.scale):
        batches = sample.items.subsets(np.array(subsets))
        found = [row for batch in batches for row in fit_parts(name, weights, batch.merged(), sample.scale)]
    return [figures[0] if figures else alone(raters) for raters, figures in zip(subsets, found)]
