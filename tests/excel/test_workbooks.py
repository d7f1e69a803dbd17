"""The ribbon's buttons, and what the add-in does to a workbook as it opens."""

import pytest
import xlsxwriter
from pyopenvba.apps.excel._model import DefinedName, Range
from pyopenvba.interpreter._values import error

from tests.excel.test_formulas import HALF, PAIRS
from xlkappa.functions import FUNCTIONS
from xlkappa.workbooks.templates import TEMPLATES


def said(excel):
    return [prompt for _, prompt, _, _ in excel.dialogs]


def without_spilling(monkeypatch):
    """As Excel 2016 and 2019 are."""
    monkeypatch.delitem(Range._vba_members, "formula2")
    monkeypatch.setattr(Range, "vba_no_member", lambda *_: error(438))


@pytest.mark.parametrize("selection", ["A1", "A:B", "A1:B101"])
def test_insert_report(excel, selection):
    excel.fill([["First", "Second"], *PAIRS])
    excel.evaluate("ActiveSheet").vba_set("Name", "Second's data")
    excel.range(selection).vba_get("Select")
    excel.click("report")
    assert said(excel) == []
    assert excel.evaluate("ActiveSheet.Index") == 2
    assert excel.read("B2") == HALF
    # It is live: one more agreement raises it.
    excel.evaluate('Worksheets(1).Range("B42")').vba_set("Value2", 1.0)
    assert excel.read("B2") == pytest.approx(0.52)


def test_insert_report_where_nothing_spills(excel, monkeypatch):
    excel.fill([["First", "Second"], *PAIRS])
    without_spilling(monkeypatch)
    excel.click("report")
    assert said(excel) == []
    report = excel.read(excel.range("A1").vba_get("CurrentArray"))
    assert report[1][1] == HALF
    assert not any("Cut short" in str(row) for row in report)


def test_a_report_that_cannot_be_made_adds_no_sheet(excel):
    excel.range("A1:B9").vba_get("Select")
    excel.click("report")
    assert len(said(excel)) == 1
    assert excel.evaluate("Worksheets.Count") == 1


@pytest.mark.parametrize(
    ("formula", "words"),
    [
        ('=COHEN_KAPPA(A:A,B:B,"cubic")', "cubic"),
        ('=ROUND(KAPPA_INTERPRET(COHEN_KAPPA(A:A,B:B,"cubic")),2)', "cubic"),
        ("=KAPPA_CI(A:A,B:B,0.05)", "level"),
        ("=COHEN_KAPPA((A1:B5,A7:B9))", "one rectangle"),
        ("=COHEN_KAPPA(A:A,B:B)", "No xlkappa function gives an error"),
        ("=1/0", "No xlkappa function gives an error"),
    ],
)
def test_explain_error(excel, formula, words):
    excel.fill(PAIRS)
    excel.enter(formula, "E1")
    excel.range("E1").vba_get("Select")
    excel.click("explain")
    (message,) = said(excel)
    assert words in message


@pytest.mark.parametrize("name", TEMPLATES)
def test_a_template_opens_and_is_entered_again(excel, name):
    excel.click(name)
    assert said(excel) == []
    assert excel.evaluate("ActiveWorkbook.Name") == f"{name}.xlsx"
    assert excel.entered


def test_the_self_test_passes(excel):
    excel.click("self_test")
    excel.evaluate("Application.Calculate")
    assert excel.read("A4") == "PASS", [row for row in excel.read("A7:E80") if row[4] == "wrong"]


def test_help_lists_every_function(excel):
    excel.click("help")
    assert {function.signature for function in FUNCTIONS.values()} <= {row[0] for row in excel.read("A1:A500")}


def received(excel, tmp_path, formulas, links=()):
    with xlsxwriter.Workbook(tmp_path / "received.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        for row, pair in enumerate(PAIRS):
            sheet.write_row(row, 0, pair)
        formulas(workbook, sheet)
    book = excel.open_workbook(tmp_path / "received.xlsx")
    book.links = list(links)
    excel.raise_event("App_WorkbookOpen", book)
    return book


def mixed_formulas(workbook, sheet):
    sheet.write_formula("D1", "=COHEN_KAPPA(A:A,B:B)")
    sheet.write_formula("D2", "=SUM(A:A)")
    sheet.write_formula("E1", '="COHEN_KAPPA(A:A)"')
    sheet.write_formula("E2", "=IFERROR(ROUND(cohen_kappa(A:B),2),0)")
    sheet.write_formula("D3", "=MY_COHEN_KAPPA(A:B)")
    sheet.write_formula("E3", '=COHEN_KAPPA(A:B)&WEBSERVICE("")')
    sheet.write_formula("D5", "=COHEN_KAPPA(A:B)", workbook.add_format({"num_format": "@"}))
    sheet.write_string("D6", "=COHEN_KAPPA(A:B)")
    sheet.write_array_formula("G1:H1", "=KAPPA_CI(A:B)")
    sheet.write_dynamic_array_formula("G3:J6", "=KAPPA_TABLE(A:B)")


def test_only_our_own_formulas_are_entered_again(excel, tmp_path):
    book = received(excel, tmp_path, mixed_formulas)
    assert sorted(excel.entered) == [
        ("Formula2", "D1"),
        ("Formula2", "E2"),
        ("Formula2", "G3"),
        ("FormulaArray", "G1:H1"),
    ]
    assert [excel.read("D1"), excel.read("E2"), excel.read("J6")] == [HALF, HALF, 100]
    assert excel.evaluate('Range("D1").Formula2') == "=COHEN_KAPPA(A:A,B:B)"
    assert book.vba_get("Saved")
    assert excel.evaluate("Application.EnableEvents")


def test_formulas_are_entered_again_where_nothing_spills(excel, tmp_path, monkeypatch):
    without_spilling(monkeypatch)
    received(excel, tmp_path, lambda _, sheet: sheet.write_formula("D1", "=COHEN_KAPPA(A:A,B:B)"))
    assert excel.entered == [("Formula", "D1")]
    assert excel.read("D1") == HALF


def test_a_name_that_calls_us_is_entered_again(excel, tmp_path, monkeypatch):
    def formulas(workbook, sheet):
        workbook.define_name("Ours", "=COHEN_KAPPA(Sheet1!$A:$B)")
        workbook.define_name("Other", "=SUM(Sheet1!$A:$B)")

    entered = []
    monkeypatch.setattr(DefinedName, "vba_set", lambda name, _, formula, *__, **___: entered.append(formula))
    received(excel, tmp_path, formulas)
    assert entered == ["=COHEN_KAPPA(Sheet1!$A:$B)"]


def test_links_to_a_colleagues_copy_are_pointed_at_ours(excel, tmp_path):
    others = [r"C:\Data\not-xlkappa.xlam", r"C:\xlkappa.xlam\prices.xlsx"]
    book = received(excel, tmp_path, mixed_formulas, [r"C:\Users\Colleague\XLSTART\XLKAPPA.xlam", *others])
    assert book.links == [excel.evaluate("ThisWorkbook.FullName"), *others]


def test_a_workbook_that_is_bound_already_is_left_alone(excel, tmp_path):
    received(excel, tmp_path, mixed_formulas, [excel.evaluate("ThisWorkbook.FullName")])
    assert excel.entered == []


def test_a_protected_sheet_does_not_stop_the_next(excel, tmp_path):
    def formulas(workbook, sheet):
        sheet.write_formula("D1", "=COHEN_KAPPA(A:B)")
        sheet.protect()
        workbook.add_worksheet()
        workbook.add_worksheet("Last").write_formula("F9", "=COHEN_KAPPA(Sheet1!A:B)")

    received(excel, tmp_path, formulas)
    assert said(excel) == []
    assert ("Formula2", "F9") in excel.entered


def test_workbooks_that_opened_before_the_add_in_are_made_live(excel):
    excel.fill(PAIRS)
    excel.enter("=COHEN_KAPPA(A:B)", "D1")
    excel.entered.clear()
    excel.raise_event("Workbook_Open")
    assert excel.entered == [("Formula2", "D1")]
