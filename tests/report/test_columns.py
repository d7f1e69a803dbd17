"""Which columns a report takes for raters. All ratings here are synthetic."""

import numpy as np
import pytest

from tests.files.helpers import PAIRS, ROWS, write_csv, write_xlsx
from xlkappa.errors import XlkappaError
from xlkappa.files.opening import open_file
from xlkappa.files.rating_search import find_ratings
from xlkappa.files.rating_table import Request

RANDOM = np.random.default_rng(1)
FIRST, SECOND = map(list, zip(*PAIRS))
GRADES = [np.clip(np.arange(100) % 5 + 1 + RANDOM.integers(-1, 2, 100), 1, 5).tolist() for _ in range(3)]
TRUTH = RANDOM.normal(120, 15, 100)
SCORES = [(TRUTH + RANDOM.normal(0, 4, 100)).round(2).tolist() for _ in range(2)]
OTHERS = {
    "ID": list(range(1, 101)),
    "": list(range(100)),
    "Paper": RANDOM.permutation(np.arange(5000, 5100)).tolist(),
    "Title": [f"A study of thing {item}, with results" for item in range(100)],
    "Comments": ["yes" if item % 9 == 0 else "" for item in range(100)],
    "Clinic": ["north", "south"] * 50,
    "Round": [1, 2] * 50,
    "Version": [1] * 100,
    "Weight": RANDOM.integers(50, 90, 100).tolist(),
    "Final decision": FIRST,
    "Empty": [""] * 100,
}


@pytest.fixture
def find(tmp_path):
    def find(columns, /, header=True, **options):
        rows = [*[list(columns)] * header, *zip(*columns.values())]
        return find_ratings(open_file(write_csv(tmp_path / "r.csv", rows)), Request(**options))

    return find


def headings(table):
    return [rater.heading for rater in table.raters]


@pytest.mark.parametrize("raters", [[FIRST, SECOND], GRADES, SCORES], ids=["words", "grades", "scores"])
@pytest.mark.parametrize("others", [*([name] for name in OTHERS), list(OTHERS)], ids=lambda names: "+".join(names))
def test_other_columns_are_left_out_and_named(find, raters, others):
    names = ["First", "Second", "Third"][: len(raters)]
    table = find({name: OTHERS[name] for name in others} | dict(zip(names, raters)))
    assert headings(table) == names
    assert table.raters[0].cells == raters[0]
    assert all(name in table.left_out for name in others)


def test_items_go_by_their_id_or_else_their_row(find):
    assert find({"Title": OTHERS["Title"], "ID": OTHERS["ID"], "First": FIRST, "Second": SECOND}).ids.heading == "ID"
    assert find({"First": FIRST, "Second": SECOND}).ids.cells[:2] == [2, 3]
    assert find({"Clinic": OTHERS["Clinic"], "First": FIRST, "Second": SECOND}, id="clinic").ids.heading == "Clinic"


@pytest.mark.parametrize("raters", [[FIRST, SECOND], GRADES, SCORES], ids=["words", "grades", "scores"])
def test_with_no_header_every_row_is_an_item(find, raters):
    table = find({"": [f"P{item}" for item in range(100)], **dict(zip("abc", raters))}, header=False)
    assert [rater.cells for rater in table.raters] == raters


def test_raters_who_share_out_the_items(find):
    first, second = SECOND[:50] + [""] * 50, [""] * 50 + SECOND[50:]
    assert headings(find({"First": FIRST, "Second": first, "Third": second})) == ["First", "Second", "Third"]


def test_raters_with_unlucky_headings_or_one_label(find):
    assert headings(find({"Time 1": FIRST, "Time 2": SECOND})) == ["Time 1", "Time 2"]
    assert headings(find({"First": FIRST, "Second": ["no"] * 100})) == ["First", "Second"]
    assert headings(find({"First": FIRST, "Second": SECOND, "Final reviewer": SECOND})) == [
        "First",
        "Second",
        "Final reviewer",
    ]


def test_a_third_rater_who_hardly_ever_says_yes(find):
    rare = ["yes" if item % 50 == 0 else "no" for item in range(100)]
    assert headings(find({"First": FIRST, "Second": SECOND, "Third": rare})) == ["First", "Second", "Third"]


def test_a_rater_who_spells_the_labels_another_way_is_not_dropped(find):
    with pytest.raises(XlkappaError, match="--columns"):
        find({"Rater 1": FIRST, "Rater 2": SECOND, "Rater 3": [label[0] for label in SECOND]})


@pytest.mark.parametrize("text", ["B,C", "b:c", "First, Second", "first:SECOND", "B,Second"])
def test_columns_by_letter_or_heading(find, text):
    assert headings(find({"Third": SECOND, "First": FIRST, "Second": SECOND}, columns=text)) == ["First", "Second"]


def test_a_heading_that_is_a_letter_wins_but_a_grade_does_not(find):
    assert find({"ID": OTHERS["ID"], "A": FIRST, "B": SECOND}, columns="A,B").raters[0].cells == FIRST
    grades = {"x": ["B", "A", "C"] * 9, "y": ["A", "A", "C"] * 9, "z": ["C", "B", "C"] * 9}
    assert [rater.number for rater in find(grades, header=False, columns="A,B").raters] == [1, 2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"columns": "First,Fourth"}, r'no column "Fourth". It has First \(A\), Second \(B\)'),
        ({"columns": "A"}, "two or more"),
        ({"columns": "A,First"}, "twice"),
        ({"long": "A,B"}, "three columns"),
        ({"only": "First=maybe", "columns": "A,B"}, 'No row has "maybe"'),
    ],
)
def test_slips_in_the_options(find, options, message):
    with pytest.raises(XlkappaError, match=message):
        find({"First": FIRST, "Second": SECOND}, **options)


@pytest.mark.parametrize(
    "names", [["fit1", "fit2", "tone1", "tone2"], ["First q1", "Second q1", "First q2", "Second q2"]]
)
def test_several_questions_are_not_taken_for_more_raters(find, names):
    with pytest.raises(XlkappaError, match=r"2 questions.*--columns: A,B for .*; C,D for"):
        find(dict(zip(names, [FIRST, SECOND, FIRST[::-1], SECOND[::-1]])))


def test_a_header_that_could_be_ratings(find):
    columns = {"2023": GRADES[0], "2024": GRADES[1]}
    with pytest.raises(XlkappaError, match="headers"):
        find(columns)
    assert headings(find(columns, headers=True)) == ["2023", "2024"]


def test_one_rating_a_row(find):
    columns = {"Item": list(range(100)) * 2, "Rater": ["First"] * 100 + ["Second"] * 100, "Label": FIRST + SECOND}
    with pytest.raises(XlkappaError, match="--long"):
        find(columns)
    assert [rater.cells for rater in find(columns, long="Item,Rater,Label").raters] == [FIRST, SECOND]
    halves = columns | {"Round": OTHERS["Round"] * 2}
    assert [rater.cells for rater in find(halves, long="A:C", only="Round=2").raters] == [FIRST[1::2], SECOND[1::2]]


def test_several_codes_are_told_from_labels_with_punctuation(find):
    assert find({"First": ["cost; trust", "cost"] * 9, "Second": ["trust", "cost"] * 9}).separator == ";"
    assert find({"First": ["cost, trust", "cost"] * 9, "Second": ["trust", "cost"] * 9}).separator == ","
    assert find({"First": ["yes, surely", "yes", "no"] * 9, "Second": ["yes", "no", "no"] * 9}).separator is None
    reordered = {"First": ["cost; trust", "access"] * 9, "Second": ["trust; cost", "access"] * 9}
    assert find(reordered).separator == ";"
    assert find(reordered, separator="none").separator is None


def test_sheets(tmp_path):
    one = open_file(write_xlsx(tmp_path / "one.xlsx", Notes=[["Read the protocol"]], Empty=[], Data=ROWS))
    assert find_ratings(one, Request()).sheet == "Data"
    two = open_file(write_xlsx(tmp_path / "two.xlsx", First=ROWS, Second=ROWS))
    with pytest.raises(XlkappaError, match='--sheet one of: "First", "Second"'):
        find_ratings(two, Request())
    assert find_ratings(two, Request(sheet="second")).sheet == "Second"
