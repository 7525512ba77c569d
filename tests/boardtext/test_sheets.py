"""A sheet gives the board that is seen on it, or a refusal, in each format."""

import pytest
import xlsxwriter
from xlsxwriter.color import Color
from xlsxwriter.utility import xl_cell_to_rowcol

from sweeplib import read_board
from sweeplib.boardtext import format_board, workbook
from sweeplib.support.errors import InputError

LESSON = "... ..* *.."
FIVE = "..... .*... ..*.. ..... ....."
WRITTEN = {"A1": "000", "A2": "00x", "A3": "x00"}
HEADED = {"B1": "ABC", "A2": "1", "A3": "2", "A4": "3"}
BOMBS = {"D3": "*", "B4": "*"}  # the lesson's, in B2:D4
TWO = {"C3": "*", "D4": "*"}  # those of FIVE, in B2:F6
RULED, BLACK, TINT = {"border": 1}, {"bg_color": "black"}, {"bg_color": "#DDEEFF"}
GRID = {"B2:F6": RULED}
OUTLINE = {"B2:F2": {"top": 1}, "B6:F6": {"bottom": 1}, "B2:B6": {"left": 1}, "F2:F6": {"right": 1}}
UNCLEAR = "not clear where the board ends"


def save(path, values, looks=None, then=None):
    """A text of `values` fills a cell with each character, and a list with each item."""
    cells, formats = {}, {}
    for start, row in values.items():
        i, j = xl_cell_to_rowcol(start)
        cells |= {(i, j + n): value for n, value in enumerate(row)}
    for area, look in (looks or {}).items():
        (top, left), (bottom, right) = (xl_cell_to_rowcol(area.split(":")[n]) for n in (0, -1))
        for i in range(top, bottom + 1):
            for j in range(left, right + 1):
                formats[i, j] = formats.get((i, j), {}) | look
    with xlsxwriter.Workbook(path, {"strings_to_numbers": True}) as book:
        sheet = book.add_worksheet()
        for place in cells | formats:
            value, look = cells.get(place), book.add_format(formats.get(place))
            if str(value).startswith("="):
                sheet.write_formula(*place, value, look, "")  # with no result, LibreOffice computes
            else:
                sheet.write(*place, value, look)
        if then:
            then(sheet, book)
    return path


def outcome(path):
    """The board or the message. It starts no worker, to be quick."""
    try:
        board = workbook._only_board(workbook._visible_sheets(path.read_bytes(), 10**7))
    except InputError as error:
        assert error.ja.endswith("ください。")
        return str(error)
    return format_board(board).replace(" ", "").replace("0", ".").replace("\n", " ")


def hide_rows(*rows):
    return lambda sheet, _: [sheet.set_row(row - 1, options={"hidden": True}) for row in rows]


def hide_columns(columns):
    return lambda sheet, _: sheet.set_column(columns, options={"hidden": True})


def filter_out_row_3(sheet, book):
    sheet.autofilter("A1:C3")
    sheet.filter_column("A", "x == 0")
    hide_rows(3)(sheet, book)


def merge(area, text=""):
    return lambda sheet, book: sheet.merge_range(area, text, book.add_format())


def colour_where(formula):
    rule = {"type": "formula", "criteria": formula}
    return lambda sheet, book: sheet.conditional_format(
        "B2:D4", rule | {"format": book.add_format(BLACK)}
    )


def rule_whole_columns(sheet, book):
    sheet.set_column("B:F", None, book.add_format(RULED))


def second_sheet(*rows, hidden=False):
    def add(_, book):
        sheet = book.add_worksheet("other")
        for i, row in enumerate(rows):
            sheet.write_row(i, 0, row)
        if hidden:
            sheet.hide()

    return add


# For each, the board or words of the refusal, and then the arguments of `save`.
SHEETS = {
    "written": (LESSON, WRITTEN),
    "headed": (LESSON, HEADED | BOMBS),
    "checkboxes": (LESSON, {"A1": [False] * 3, "A2": [False, False, True], "A3": [True, 0, 0]}),
    "ruled": (FIVE, TWO, GRID),
    "ruled_from_a1": (LESSON, {"C2": "○", "A3": "○"}, {"A1:C3": RULED}),
    "ruled_one_column": (". * .", {"A2": "*"}, {"A1:A3": RULED}),
    "outline": (FIVE, TWO, OUTLINE),
    "ruled_with_titles": (FIVE, TWO | {"B1": ["Period 2", *[None] * 6, "Name:"]}, GRID),
    "ruled_with_label": (FIVE, TWO | {"C1": ["問1"]}, GRID | {"A1:H1": {"bottom": 1}}),
    "ruled_below_gap": (".. .*", {"A1": ["Title"], "B4": "*"}, {"A3:B4": RULED}),
    "ruled_with_box_below": (FIVE, TWO, GRID | {"B9:C9": RULED}),
    "ruled_with_column_headings": (FIVE, TWO | {"B1": "ABCDE"}, GRID),
    "ruled_with_row_headings": (FIVE, TWO | {f"A{n + 1}": [n] for n in range(1, 6)}, GRID),
    "ruled_headings_too": (LESSON, HEADED | BOMBS, {"A1:D4": RULED}),
    "ruled_counts": ("... .*. ...", {"B2": "111", "B3": "1*1", "B4": "111"}, {"B2:D4": RULED}),
    "box_in_headed": (LESSON, HEADED | BOMBS, {"B3:D4": RULED}),
    "box_in_written": (LESSON, WRITTEN, {"A2:C3": RULED}),
    "zero_in_corner": ("..* *.. ...", {"C1": "*", "A2": "*", "C3": "0"}),
    "size_line": (LESSON, {"A1": ["3x3"], "C3": "*", "A4": "*"}),
    "bombs_alone": (UNCLEAR, TWO),
    "column_headings_alone": (UNCLEAR, TWO | {"B1": "ABCDE"}),
    "zero_in_corner_but_no_start": (UNCLEAR, TWO | {"F6": "0"}),
    "bomb_outside_grid": (UNCLEAR, TWO | {"G4": "*"}, GRID),
    "only_bombs_boxed": (UNCLEAR, {"C3": "**"}, {"C3:D3": RULED}),
    "grid_not_closed": (UNCLEAR, TWO, {"B2:F5": RULED, "B6:D6": RULED}),
    "whole_columns_ruled": (UNCLEAR, TWO, {}, rule_whole_columns),
    "word_in_grid": ("'bmob' in column 1", {"A1": ["bmob"], "B3": "*"}, {"A1:C3": RULED}),
    "hidden_row": ("line 4: this row is hidden", WRITTEN | {"A4": "xxx"}, {}, hide_rows(4)),
    "hidden_ruled_row": ("line 5: this row is hidden", TWO, GRID, hide_rows(5)),
    "filtered_row": ("line 3: this row is hidden or filtered", WRITTEN, {}, filter_out_row_3),
    "hidden_columns": ("column 5 is hidden", TWO, GRID, hide_columns("E:H")),
    "hidden_from_outside": ("column 2 is hidden", TWO, GRID, hide_columns("A:B")),
    "hidden_rows_outside": (FIVE, TWO, GRID, hide_rows(1, 7, 8)),
    "hidden_columns_outside": (FIVE, TWO, GRID, hide_columns("G:XFD")),
    "merged": ("is merged", HEADED | BOMBS, {}, merge("B2:C2")),
    "merged_title": (FIVE, TWO, GRID, merge("B1:F1", "Period 2")),
    "fills": ("line 3: the colour in column 4", HEADED, {"D3": BLACK, "B4": BLACK}),
    "theme_fill": ("the colour in column 4", HEADED, {"D3": {"bg_color": Color((1, 0))}}),
    "fill_on_zero": ("the colour in column 2", {"A1": "00", "A2": "00"}, {"B2": BLACK}),
    "fill_beside_bombs": ("line 6: the colour in column 6", TWO, GRID | {"F6": BLACK}),
    "fills_alone": ("no bomb is typed", {}, GRID | {"C3": BLACK}),
    "conditional_fill": ("no bomb is typed", HEADED, {}, colour_where("=ROW()=COLUMN()")),
    "conditional_bombs": (LESSON, HEADED | BOMBS, {}, colour_where('=B2="*"')),
    "tinted_headings": (LESSON, HEADED | BOMBS, {"A1:D1": TINT, "A2:A4": TINT}),
    "filled_bombs": (FIVE, TWO, GRID | {"C3": BLACK, "D4": BLACK}),
    "tinted_board": (FIVE, TWO, {"B2:F6": RULED | TINT}),
    "stripes": (FIVE, TWO, GRID | {"B3:F3": TINT, "B5:F5": TINT}),
    "chessboard": (LESSON, HEADED | BOMBS, dict.fromkeys(["B2", "D2", "C3", "B4", "D4"], TINT)),
    "white_fill": (FIVE, TWO, GRID | {"F6": {"bg_color": "white"}}),
    "highlighted_zero": (LESSON, WRITTEN, {"B2": TINT}),
    "notes_sheet": (LESSON, WRITTEN, {}, second_sheet(["Name", "Seat"], ["Aoki", 1], [2026])),
    "answer_sheet": (LESSON, WRITTEN, {}, second_sheet([0, 1, 1], [1, 2, "*"], ["*", 2, 1])),
    "two_boards": ("'Sheet1' and 'other' hold different", WRITTEN, {}, second_sheet("*.")),
    "second_board_faulty": ("the sheet 'other'", WRITTEN, {}, second_sheet("*?")),
    "first_sheet_faulty": ("the sheet 'Sheet1'", {"A1": "?"}, {}, second_sheet("*.")),
    "second_board_hidden": (LESSON, WRITTEN, {}, second_sheet("*.", hidden=True)),
    "first_sheet_empty": ("*.", {}, {}, second_sheet("*.")),
}
# The same, for sheets that a spreadsheet has to compute first.
STAR, ZERO, NOTHING = '=IF(1=1,"*",0)', "=1-1", '=IF(1=2,"*","")'
FORMULAS = {
    "zeros": (LESSON, {"A1": [ZERO] * 3, "A2": [ZERO, ZERO, STAR], "A3": [STAR, ZERO, ZERO]}),
    "nothing": (".*. ...", {"A1": [NOTHING, STAR, NOTHING], "A2": [NOTHING] * 3}),
    "division": ("line 2: '#DIV/0!' is a formula's error", WRITTEN | {"B2": ["=1/0"]}),
    "first_cell": ("line 1: '#N/A' is a formula's error", {"A1": ["=NA()"], "C2": "*"}),
}


def agrees(said, expected):
    return said == expected if set(expected) <= set(".* ") else expected in said


@pytest.mark.parametrize("name", SHEETS)
def test_a_sheet(tmp_path, name):
    expected, *contents = SHEETS[name]
    said = outcome(save(tmp_path / "b.xlsx", *contents))
    assert agrees(said, expected), said


@pytest.mark.parametrize("saved_result", [0, ""])
def test_formulas_that_were_never_computed(tmp_path, saved_result):
    def write(sheet, _):
        sheet.write_formula("C2", STAR, None, saved_result)

    with pytest.raises(InputError, match="line 2: the formula in column 3 still has to be"):
        read_board(save(tmp_path / "b.xlsx", WRITTEN, {}, write))


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["xlsx", "ods", "xls"])
def test_the_sheets_as_libreoffice_saves_them(tmp_path, libreoffice, kind):
    """It computes the formulas, so this also tries the cure for those never computed."""
    sheets = SHEETS | FORMULAS
    paths = [save(tmp_path / f"{name}.xlsm", *contents) for name, (_, *contents) in sheets.items()]
    said = {path.stem: outcome(path) for path in libreoffice(kind, *paths)}
    assert {name: said[name] for name in sheets if not agrees(said[name], sheets[name][0])} == {}
