"""The stated limits. Input past one is refused before any work is done on it."""

from xlkappa.errors import OutOfRangeError

MAX_CELLS = 20_000_000
MAX_CATEGORIES = 2_000
# For statistics that go through the raters one by one, and for those that go through every pair.
MAX_RATERS = 1_000
MAX_PAIRED_RATERS = 100
MAX_GROUPS = 2_000
MAX_RATERS_TIMES_GROUPS = MAX_RATERS * MAX_GROUPS
MAX_BOOTSTRAP_RATINGS = 250_000


def check_cells(cells: int) -> None:
    if cells > MAX_CELLS:
        raise OutOfRangeError(
            f"That is {cells:,} cells, and the limit is {MAX_CELLS:,}. Select only the rows and columns with ratings."
        )


def check_categories(categories: int) -> None:
    if categories > MAX_CATEGORIES:
        raise OutOfRangeError(
            f"There are {categories:,} categories, and the limit for this statistic is {MAX_CATEGORIES:,}. "
            "For continuous scores use INTRACLASS_CORR or interval KRIPPENDORFF_ALPHA."
        )


def check_raters(raters: int, most: int = MAX_RATERS) -> None:
    if raters > most:
        raise OutOfRangeError(
            f"There are {raters:,} raters, and the limit for this statistic is {most:,}. "
            "Check that each rater is a column, or use KRIPPENDORFF_ALPHA."
        )


def check_groups(groups: int, raters: int) -> None:
    most = min(MAX_GROUPS, MAX_RATERS_TIMES_GROUPS // raters)
    if groups > most:
        because = f" for {raters:,} raters" if most < MAX_GROUPS else ""
        raise OutOfRangeError(
            f"groups holds more than {most:,} groups, which is the limit{because}. Is it the ID column?"
        )


def check_bootstrap(ratings: int) -> None:
    if ratings > MAX_BOOTSTRAP_RATINGS:
        raise OutOfRangeError(
            f"The bootstrap takes {MAX_BOOTSTRAP_RATINGS:,} ratings at most, counting items that were rated alike "
            "once. Leave method out: with this many items the default interval is as good."
        )
