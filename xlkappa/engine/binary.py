"""A study for each category or code, in which a rating is that one or not."""

import numpy as np

from xlkappa.engine.arrays import Codes, Mask, code_type
from xlkappa.engine.columns import Studies
from xlkappa.engine.counts import Counts
from xlkappa.engine.items import Items
from xlkappa.engine.patterns import merge_alike


def present_or_not(items: Items, members: Mask | None = None) -> Items | Counts:
    """A batch with "absent" as code 1 and "present" as code 2. Of more than two raters it keeps only the counts.

    `members` is (categories, studies), true where a category holds a code. Without it each category is a study.
    """
    size = items.categories if members is None else members.shape[1]
    if items.raters == 2:
        items = items.rated_at_least(2)
        # With the first rater counted twice, the hits number the cells of a two by two table.
        item, study, hits = _hits(items.codes[[0, 0, 1]], members, size)
        tables = np.bincount(study * 4 + hits, items.weight.take(item), size * 4).reshape(size, 4).astype(float)
        tables[:, 0] = items.n - tables.sum(1)
        return Items.from_table(tables.reshape(size, 2, 2))
    item, study, hits = _hits(items.anonymous_codes, members, size)
    rated = items.rated.astype(np.intp)
    by_rated = np.bincount(rated, items.weight)
    weight, rated = items.weight.take(item), rated.take(item)
    missed = by_rated - np.bincount(study * len(by_rated) + rated, weight, size * len(by_rated)).reshape(size, -1)
    missed_study, missed_rated = missed.nonzero()
    counts = np.concatenate(((rated - hits, hits), (missed_rated, 0 * missed_rated)), 1)
    counts, weight, studies = merge_alike(
        counts,
        len(by_rated),
        np.concatenate((weight, missed[missed_study, missed_rated])),
        Studies(np.concatenate((study, missed_study)), size),
    )
    return Counts(counts.astype(float), weight, items.raters, studies)


def _hits(codes: Codes, members: Mask | None, size: int) -> tuple[Codes, Codes, Codes]:
    """Each item and study for which some rating is "present", and how many are."""
    rated = codes > 0
    item, study = rated.nonzero()[1], codes[rated].astype(np.intp) - 1
    if members is not None:
        sizes = members.sum(1)
        held = sizes.take(study)
        # The codes of all categories stand in one list, and each rating takes its own stretch of it.
        places = (sizes.cumsum().take(study) - held.cumsum()).repeat(held) + np.arange(held.sum())
        item, study = item.repeat(held), members.nonzero()[1].take(places)
    keys, hits = np.unique((item * size + study).astype(code_type(codes.shape[1] * size)), return_counts=True)
    return *np.divmod(keys.astype(np.intp), size), hits
