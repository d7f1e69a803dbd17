"""Mistakes of size get the right answer or a clear refusal, within 3 GiB."""

import zipfile

import pytest
import xlsxwriter

from tests.files.helpers import KAPPA, PAIRS, ROWS, refusal, run_capped, write_csv, write_xlsx


def both(path):
    return run_capped("calc", path, KAPPA), run_capped("report", path, "-o", path.with_name("report.xlsx"))


def test_a_whole_sheet_selected(tmp_path):
    path = write_xlsx(tmp_path / "r.xlsx", Data=ROWS)
    result = run_capped("calc", path, "=COHEN_KAPPA(A:XFD)", '=COHEN_KAPPA(IF(1:1048576="","",1:1048576))')
    assert [line.split()[-1] for line in result.out.splitlines()] == ["0.5000"] * 2


def test_an_id_column_as_a_rater(tmp_path):
    rows = [("ID", "First"), *((item, item % 3) for item in range(1, 200_001))]
    path = write_csv(tmp_path / "r.csv", rows)
    assert "#VALUE!  range_a is not a rater" in run_capped("calc", path, KAPPA).out
    report = run_capped("report", path, "--columns", "A,B", "-o", tmp_path / "report.xlsx")
    assert report.status == 1
    assert "ID (A) is not a rater" in report.err


def test_200_000_distinct_labels(tmp_path):
    # Half agree, and chance agreement is 1 / 200,000.
    rows = [ROWS[0], *((f"x{item}", f"x{item if item % 2 else (item + 2) % 200_000}") for item in range(200_000))]
    path = write_csv(tmp_path / "r.csv", rows)
    calc, report = both(path)
    assert calc.out == f"{KAPPA}  0.5000\n"
    assert "Cohen's kappa = 0.500" in report.out
    assert "#NUM!  There are 200,000 categories" in run_capped("calc", path, "=KAPPA_TABLE(A:B)").out


def test_counts_of_a_trillion(tmp_path):
    path = write_csv(tmp_path / "r.csv", [[40 * 10**12, 10 * 10**12], [15 * 10**12, 35 * 10**12]])
    assert run_capped("calc", path, "=KAPPA_FROM_TABLE(A1:B2)").out.endswith("0.5000\n")


def test_a_workbook_that_unpacks_to_gigabytes(tmp_path):
    small, path = write_xlsx(tmp_path / "small.xlsx", Data=ROWS), tmp_path / "r.xlsx"
    with zipfile.ZipFile(small) as source, zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target:
        for name in source.namelist():
            with target.open(name, "w", force_zip64=True) as part:
                part.write(source.read(name))
                for _ in range(100 * name.endswith("sheet1.xml")):
                    part.write(b" " * 10**7)
    for result in both(path):
        assert "unpacks to 1,000 MB" in refusal(result)


@pytest.mark.parametrize("cell", ["XFD1048576", "Z1048576", "XFD5000"])
def test_one_far_away_cell(tmp_path, cell):
    with xlsxwriter.Workbook(tmp_path / "r.xlsx") as book:
        sheet = book.add_worksheet()
        sheet.write_row(0, 0, ROWS[0])
        sheet.write(cell, "stray")
    for result in both(tmp_path / "r.xlsx"):
        assert f"reach to {cell}" in refusal(result)


def test_far_away_cells_that_do_no_harm(tmp_path):
    with xlsxwriter.Workbook(tmp_path / "r.xlsx") as book:
        sheet = book.add_worksheet()
        for number, row in enumerate([ROWS[0], *PAIRS]):
            sheet.write_row(number, 0, row)
        sheet.write_blank("XFD1048576", None, book.add_format({"bold": True}))
        sheet.write("XFD1", "stray")
    calc, report = both(tmp_path / "r.xlsx")
    assert calc.out.endswith("0.5000\n")
    assert "= 0.500" in report.out


def test_one_far_away_cell_in_an_ods(tmp_path):
    cell = '<table:table-cell office:value-type="float" office:value="1"/>'
    rows = (
        f"<table:table-row>{cell}</table:table-row>"
        '<table:table-row table:number-rows-repeated="1048000"><table:table-cell/></table:table-row>'
        f'<table:table-row><table:table-cell table:number-columns-repeated="16000"/>{cell}</table:table-row>'
    )
    with zipfile.ZipFile(tmp_path / "r.ods", "w") as ods:
        ods.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        ods.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        ods.writestr("content.xml", f'<office:body><table:table table:name="Data">{rows}</table:table></office:body>')
    for result in both(tmp_path / "r.ods"):
        assert "stray cell" in refusal(result)
