import csv
import io
import zipfile

import pytest
import xlsxwriter
from helpers import LESSON, write

from sweeplib import parse_board, read_board
from sweeplib.support.errors import InputError

ROWS = [[0, 0, 0], [0, 0, "x"], ["x", 0, 0]]


def xlsx(path, hidden=(), **sheets):
    with xlsxwriter.Workbook(path) as workbook:
        for name, rows in sheets.items():
            sheet = workbook.add_worksheet(name)
            if name in hidden:
                sheet.hide()
            else:
                sheet.activate()
            for i, row in enumerate(rows):
                sheet.write_row(i, 0, row)
    return path


def ods_of_zeros(path, rows, columns, cell='office:value-type="float" office:value="0"'):
    """The format stores equal cells once, with their number."""
    prefix = "urn:oasis:names:tc:opendocument:xmlns"
    names = f'xmlns:office="{prefix}:office:1.0" xmlns:table="{prefix}:table:1.0"'
    table = (
        f'<table:table table:name="a"><table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell {cell} table:number-columns-repeated="{columns}"/>'
        "</table:table-row></table:table>"
    )
    body = f"<office:body><office:spreadsheet>{table}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr(
            "content.xml", f"<office:document-content {names}>{body}</office:document-content>"
        )
    return path


@pytest.mark.parametrize(
    "rows",
    [
        ROWS,
        [["Friday, period 2"], [3, 3], [0, 0, 0], [0, 0, -1], [-1, 0, 0]],
        [["", "A", "B", "C"], [1], [2, "", "", "●"], [3, "●"]],
        [["盤面"], [], ["", 0, 0, 0], ["", 0, 0, "＊"], ["", "＊", 0, 0]],
        [["..."], ["..*"], ["*.."]],
    ],
)
def test_a_sheet_is_read_as_its_csv_is(tmp_path, rows):
    width = max(map(len, rows))
    text = io.StringIO()
    csv.writer(text).writerows(row + [""] * (width - len(row)) for row in rows)
    path = xlsx(tmp_path / "b.xlsx", only=rows)
    assert read_board(path) == parse_board(text.getvalue()) == LESSON


def test_a_fault_is_named_by_its_row_and_column(tmp_path):
    path = xlsx(tmp_path / "b.xlsx", only=[["Two\nlines"], [".", "."], ["*", "?"]])
    with pytest.raises(InputError, match=r"b\.xlsx, line 3: '\?' in column 2"):
        read_board(path)


def test_hiding_sheets_chooses_the_board(tmp_path):
    sheets = {"old": [["*"]], "empty": [], "盤面": ROWS, "notes": [["?"]]}
    with pytest.raises(InputError, match="'old' and '盤面' hold different boards: hide"):
        read_board(xlsx(tmp_path / "b.xlsx", **sheets))
    assert read_board(xlsx(tmp_path / "b.xlsx", hidden=["old"], **sheets)) == LESSON


def test_an_ods(tmp_path):
    assert read_board(ods_of_zeros(tmp_path / "b.ods", 2, 3)) == [[0, 0, 0], [0, 0, 0]]


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_what_libreoffice_saves(tmp_path, libreoffice, kind):
    source = write(tmp_path / "b.csv", "Board,,,\n,A,B,C\n1,,,\n2,,,x\n3,x,,\n")
    assert read_board(*libreoffice(kind, source)) == LESSON


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [(5000, 2, "reaches row 5001 and column 3"), (1_048_575, 16_383, "reaches row 1048576")],
)
def test_a_stray_cell_far_away(tmp_path, row, column, words):
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write(0, 0, "*")
        sheet.write(row, column, "*")
    with pytest.raises(InputError, match=words):
        read_board(tmp_path / "b.xlsx")


def test_the_size_limit_holds_for_what_is_unpacked(tmp_path):
    path = xlsx(tmp_path / "b.xlsx", only=ROWS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("filler", bytes(10_000_000))
    assert path.stat().st_size < 100_000
    with pytest.raises(InputError, match="too large once it is unpacked"):
        read_board(path)


@pytest.mark.slow
def test_a_small_file_of_very_many_cells_is_stopped(tmp_path):
    """Left alone, the library would make each of the merged cells."""
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as workbook:
        workbook.add_worksheet().merge.append([0, 0, 1_000_000, 10_000])
    with pytest.raises(InputError, match="too large once it is unpacked"):
        read_board(tmp_path / "b.xlsx")


def test_an_ods_of_very_many_equal_cells(tmp_path):
    with pytest.raises(InputError, match="reaches row 1000000 and column 2"):
        read_board(ods_of_zeros(tmp_path / "b.ods", 1_000_000, 2))


def test_an_ods_formula_that_was_never_computed(tmp_path):
    with pytest.raises(InputError, match="still has to be computed"):
        read_board(ods_of_zeros(tmp_path / "b.ods", 2, 3, cell='table:formula="of:=1-1"'))


def test_a_file_that_is_cut_short(tmp_path, refusal):
    path = xlsx(tmp_path / "b.xlsx", only=ROWS)
    path.write_bytes(path.read_bytes()[:-300])
    assert "b.xlsx: this file cannot be read as a workbook" in refusal("count", "b.xlsx")


def test_the_commands(tmp_path, sweeplib):
    path = xlsx(tmp_path / "b.xlsx", first=ROWS, second=[["Notes"]])
    for done in sweeplib("count", path), sweeplib("count", "-", stdin=path.read_bytes()):
        assert (done.stdout, done.stderr) == ("0 1 1\n1 2 *\n* 2 1\n", "")
    done = sweeplib("export", "figure", "--board", path, "--format", "svg")
    assert "b.xlsx: 3×3, 2 bombs" in done.stdout
