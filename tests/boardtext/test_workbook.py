import csv
import io
import zipfile

import pytest
import xlsxwriter
from helpers import LESSON, write

from sweeplib import read_board
from sweeplib.boardtext import parse, read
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


def ods_of_zeros(path, rows, columns):
    """The format stores equal cells once, with their number."""
    cell = 'office:value-type="float" office:value="0"'
    table = (
        f'<table:table table:name="a"><table:table-row table:number-rows-repeated="{rows}">'
        f'<table:table-cell {cell} table:number-columns-repeated="{columns}"/>'
        "</table:table-row></table:table>"
    )
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest:manifest/>")
        archive.writestr("content.xml", f"<office:spreadsheet>{table}</office:spreadsheet>")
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
    reading, as_csv = read(path), parse(text.getvalue(), str(path))
    assert reading.board == as_csv.board == LESSON
    assert list(map(str, reading.notices)) == list(map(str, as_csv.notices))


@pytest.mark.parametrize(
    ("rows", "cells"),
    [
        ([[], ["", "", "x"], ["x"]], "A1:C3"),
        ([["Title", *[""] * 26, "Name:"], ["x"], ["", "x"]], "A2:AB3"),
        ([[], ["", "A", "B", "C"], ["", "x"], [], ["", "", "x"]], "B3:D5"),
    ],
)
def test_where_only_borders_could_show_the_boards_edge_the_range_is_named(tmp_path, rows, cells):
    (notice,) = read(xlsx(tmp_path / "b.xlsx", only=rows)).notices
    assert notice.en.startswith(f"{cells} was read as the board") and cells in notice.ja


def test_a_fault_is_named_by_its_row_and_column(tmp_path):
    path = xlsx(tmp_path / "b.xlsx", only=[["Two\nlines"], [".", "."], ["*", "?"]])
    with pytest.raises(InputError, match=r"b\.xlsx, line 3: '\?' in column 2"):
        read(path)


def test_of_several_sheets_the_first_that_shows_something_is_read_and_named(tmp_path):
    sheets = {"old": [["*"]], "empty": [], "盤面": ROWS, "notes": [["?"]]}
    board, (notice,) = read(xlsx(tmp_path / "b.xlsx", hidden=["old"], **sheets))
    assert board == LESSON
    assert "of 4 sheets, '盤面' was read" in notice.en and "'盤面' を読みました" in notice.ja

    with pytest.raises(InputError, match=r"line 1: '\?'.*of 2 sheets, 'notes' was read"):
        read(xlsx(tmp_path / "b.xlsx", notes=[["?"]], board=ROWS))
    with pytest.raises(InputError, match="no visible sheet has anything"):
        read(xlsx(tmp_path / "b.xlsx", empty=[]))


def test_an_ods(tmp_path):
    assert read_board(ods_of_zeros(tmp_path / "b.ods", 2, 3)) == [[0, 0, 0], [0, 0, 0]]


@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_what_libreoffice_saves(tmp_path, libreoffice, kind):
    source = write(tmp_path / "b.csv", "Board,,,\n,A,B,C\n1,,,\n2,,,x\n3,x,,\n")
    assert read(*libreoffice(kind, source)) == (LESSON, [])


@pytest.mark.parametrize(
    ("row", "column", "words"),
    [(5000, 2, "reaches row 5001 and column 3"), (1_048_575, 16_383, "too large")],
)
def test_a_stray_cell_far_away(tmp_path, row, column, words):
    with xlsxwriter.Workbook(tmp_path / "b.xlsx") as workbook:
        sheet = workbook.add_worksheet()
        sheet.write(0, 0, "*")
        sheet.write(row, column, "*")
    with pytest.raises(InputError, match=words):
        read(tmp_path / "b.xlsx")


def test_the_size_limit_holds_for_what_is_unpacked(tmp_path):
    path = xlsx(tmp_path / "b.xlsx", only=ROWS)
    with zipfile.ZipFile(path, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("filler", bytes(10_000_000))
    assert path.stat().st_size < 100_000
    with pytest.raises(InputError, match="too large once it is unpacked"):
        read(path)


@pytest.mark.slow
def test_a_small_file_of_very_many_cells_is_stopped(tmp_path):
    """Left alone, it would take 1.3 GB and then get another message."""
    with pytest.raises(InputError, match="too large once it is unpacked"):
        read(ods_of_zeros(tmp_path / "b.ods", 20_000, 1024))


def test_a_file_that_is_cut_short(tmp_path, refusal):
    path = xlsx(tmp_path / "b.xlsx", only=ROWS)
    path.write_bytes(path.read_bytes()[:-300])
    assert "b.xlsx: this file cannot be read as a workbook" in refusal("count", "b.xlsx")


def test_a_library_that_does_not_load_is_not_blamed_on_the_file(tmp_path, refusal):
    write(tmp_path / "site/python_calamine.py", "raise ImportError('DLL load failed')")
    path = xlsx(tmp_path / "b.xlsx", only=ROWS)
    message = refusal("count", path, env={"PYTHONPATH": str(tmp_path / "site")})
    assert "does not load (DLL load failed): reinstall" in message


def test_the_commands(tmp_path, sweeplib):
    path = xlsx(tmp_path / "b.xlsx", first=ROWS, second=[["*"]])
    for done in sweeplib("count", path), sweeplib("count", "-", stdin=path.read_bytes()):
        assert done.stdout == "0 1 1\n1 2 *\n* 2 1\n" and "'first' was read" in done.stderr
    done = sweeplib("export", "figure", "--board", path, "--format", "svg")
    assert "b.xlsx: 3×3, 2 bombs" in done.stdout and "'first' was read" in done.stderr
