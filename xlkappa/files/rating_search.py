"""From a file as someone saved it to its raters' columns, with a record of what was taken."""

from collections import Counter
from collections.abc import Sequence
from itertools import compress

from xlkappa.cells import CellError, column_letters
from xlkappa.errors import XlkappaError
from xlkappa.files.column import Column
from xlkappa.files.document import Document, Sheet, as_range, sheet_names
from xlkappa.files.headed_sheet import HeadedSheet, NotHereError, listed
from xlkappa.files.rater_columns import rater_sets
from xlkappa.files.rating_table import RatingTable, Request
from xlkappa.functions import call
from xlkappa.ratings.labels import as_text, label_key, name_key
from xlkappa.ratings.options import read_labels

_LONG = "If each row is one rating, give --long ITEM,RATER,LABEL."


def find_ratings(document: Document, request: Request) -> RatingTable:
    found: dict[Sheet, RatingTable | XlkappaError] = {}
    problems = []
    for sheet in document.chosen_sheets(request.sheet):
        try:
            found[sheet] = (_from_long if request.long else _from_wide)(HeadedSheet(sheet, request.headers), request)
        except NotHereError as problem:
            problems.append(problem)
        except XlkappaError as problem:
            found[sheet] = problem
    if len(found) > 1:
        raise XlkappaError(f"Several sheets could hold the ratings. Give --sheet one of: {sheet_names(found)}.")
    result = next(iter((*found.values(), *problems)), XlkappaError("The file has no sheet with anything on it."))
    if isinstance(result, XlkappaError):
        raise result
    return result


def _from_wide(sheet: HeadedSheet, request: Request) -> RatingTable:
    named = {"id": request.id, "group": request.group, "standard": request.standard}
    named["only"] = request.only and request.only.partition("=")[0]
    roles = {option: sheet.number(option, name) for option, name in named.items() if name}
    if request.columns:
        numbers = sheet.numbers("columns", request.columns)
    else:
        numbers = _rater_numbers(sheet, request, set(roles.values()))
    if len(numbers) < 2:
        raise XlkappaError("--columns needs two or more raters, such as B,C or B:F.")
    if doubt := sheet.find_header(numbers, None if request.separator else request.categories, request.missing):
        raise XlkappaError(doubt)
    keep = _kept_rows(sheet, request)
    raters = [sheet.column(number, keep) for number in numbers]
    others = [sheet.column(number, keep) for number in sheet.filled if number not in (*numbers, *roles.values())]
    ids = sheet.column(roles["id"], keep) if request.id else _id_column(others)
    left_out: dict[str, list[Column]] = {}
    for column in others:
        left_out.setdefault(_why_not(column, ids, request), []).append(column)
    rows: Sequence[int] = range(sheet.start + 1, sheet.height + 1)
    rows = list(compress(rows, keep)) if keep else rows
    beside = {"groups": roles.get("group"), "standard": roles.get("standard")}
    return RatingTable(
        sheet.name,
        ids or Column(0, "Row in file", list(rows)),
        raters,
        listed(raters),
        "; ".join(f"{listed(columns, most=6)}: {why}" for why, columns in left_out.items()),
        _separator(raters, request.separator),
        {name: sheet.column(number, keep) for name, number in beside.items() if number},
        rows,
    )


def _rater_numbers(sheet: HeadedSheet, request: Request, taken: set[int]) -> list[int]:
    sheet.find_header(sheet.filled)
    columns = [sheet.column(number) for number in sheet.filled if number not in taken]
    sets = rater_sets([column for column in columns if column.sample], read_labels("categories", request.categories))
    for column in columns:
        if column.names_raters and not any(column in group for group in sets):
            raise XlkappaError(
                f"{column} seems to name the rater of each row. {_LONG} Otherwise name the raters with --columns. "
                f"The columns are {listed(columns)}."
            )
    if not sets:
        labels = "the labels in categories" if request.categories else "the same labels"
        raise NotHereError(
            f'No two columns of "{sheet.name}" use {labels}, so the raters are not clear. '
            f"Name them with --columns, from: {listed(columns)}. {_LONG}"
        )
    if len(sets) > 1:
        choices = [
            f"{','.join(column_letters(column.number) for column in group)} for "
            + listed([column.heading or column for column in group])
            for group in sets
        ]
        raise XlkappaError(
            f"The columns seem to hold {len(sets)} questions. Report one at a time, with --columns: "
            f"{listed(choices, '; ')}. {_LONG}"
        )
    stems = {column.stem for column in sets[0]} - {""}
    for column in columns:
        if column.stem in stems and len(column.ending) < 4 and column.sample and column not in sets[0]:
            raise XlkappaError(
                f"{column} is headed like the raters, but does not use their labels. "
                "Make the labels alike, or name the raters with --columns."
            )
    return [column.number for column in sets[0]]


def _kept_rows(sheet: HeadedSheet, request: Request) -> list[bool]:
    if not request.only:
        return []
    name, _, wanted = request.only.partition("=")
    column = sheet.column(sheet.number("only", name))
    matches = {cell: name_key(cell) == name_key(wanted) for cell in set(column.cells)}
    if not (wanted and any(matches.values())):
        raise XlkappaError(f'No row has "{wanted}" in {column}. Give --only as COLUMN=VALUE.')
    return list(map(matches.__getitem__, column.cells))


def _why_not(column: Column, ids: Column | None, request: Request) -> str:
    if column is ids:
        return "names the items"
    if request.columns:
        return "not in --columns"
    if not column.sample:
        return "empty"
    return column.doubt if column.doubt and not column.names_items else "not the raters' labels"


def _from_long(sheet: HeadedSheet, request: Request) -> RatingTable:
    numbers = sheet.numbers("long", request.long or "")
    if len(numbers) != 3 or request.columns or request.id or request.group or request.standard:
        raise XlkappaError(
            "--long takes three columns, ITEM,RATER,LABEL, and no --columns, --id, --group or --standard."
        )
    columns = [sheet.column(number).cells for number in numbers]
    first_full = next((row for row, cells in enumerate(zip(*columns)) if None not in cells), 0)
    has_header = request.headers
    if keep := _kept_rows(sheet, request):
        # Rows are blanked and not dropped, so that a message gives the file's own row number.
        columns = [[cell if kept else None for cell, kept in zip(cells, keep)] for cells in columns]
        has_header = False
    ranges = [as_range([cells], len(cells), 1) for cells in columns]
    joiner = request.separator and _separator([], request.separator)
    block = call("RATINGS_FROM_LONG", *ranges, joiner, None, request.missing, has_header)
    assert isinstance(block, list)
    if isinstance(block[0][0], CellError):
        raise XlkappaError(block[0][0].reason)
    ids, *raters = (Column(0, name, [None if cell == "" else cell for cell in cells]) for name, *cells in zip(*block))
    ids.heading = "Item"
    sheet.header = None if request.headers is False else first_full
    item, rater, label = map(sheet.column, numbers)
    taken = f"{listed([column.heading for column in raters])}, from {rater}. Items: {item}. Labels: {label}"
    return RatingTable(sheet.name, ids, raters, taken, "", _separator(raters, request.separator))


def _id_column(others: list[Column]) -> Column | None:
    """One headed as an ID, or else the first whose cells all differ."""
    candidates = [column for column in others if column.names_items and not column.is_headed_as_comment]
    return min(candidates, key=lambda column: not column.is_headed_as_id, default=None)


def _separator(raters: list[Column], given: str | None) -> str | None:
    """Cells hold several codes if a part of one turns up in another. With commas, which labels often hold, all must."""
    if given:
        return None if given.lower() == "none" else given
    labels = {as_text(cell).casefold() for column in raters for cell in set(column.sample)}
    for separator in ";|,":
        lists = [{*map(label_key, label.split(separator))} - {None} for label in labels]
        uses = Counter(code for codes in lists for code in codes)
        enough = all if separator == "," else any
        if any(len(codes) > 1 and enough(uses[code] > 1 for code in codes) for codes in lists):
            return separator
    return None
