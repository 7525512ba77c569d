"""The parts of a printed worksheet, or of its key, in black on white at 300 dpi."""

import py5

from sweeplib.counting import count_bombs
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.geometry import Box, fit
from sweeplib.drawing.panels import draw_code, draw_table
from sweeplib.drawing.text import paragraph, text
from sweeplib.language import indices, translator
from sweeplib.loops.editions import trace_edition, trace_lesson
from sweeplib.loops.listing import listing, loop_listing
from sweeplib.loops.trace import uncounted
from sweeplib.steps.table import visit_table
from sweeplib.steps.worksheet import Sheet

_MARGIN = 170
_TEXT = 48
_CODE, _CODE_LINE = 46, 66


def draw_sheet_header(sheet: Sheet) -> None:
    t, box = translator(sheet.lang), _band(0, 0.09)
    text(sheet.title, box.x, box.y + 40, 80, bold=True, width=box.w - 620)
    variant = t("Variant ", "問題番号 ") + sheet.variant
    text(variant, box.right, box.y + 44, _TEXT, align="right", width=580)
    if not sheet.is_key:
        for label, line in zip(
            (t("Name", "名前"), t("Class and date", "組・日付")), box.columns(2, 80), strict=True
        ):
            taken = text(label, line.x, box.y + 190, _TEXT) + 24
            marks.rule(line.x + taken, box.y + 220, line.w - taken, colors.INK, 3)


def draw_counting_task(sheet: Sheet) -> None:
    t = translator(sheet.lang)
    words = t(
        "1. Each -1 is a bomb. In every other cell, write the number of bombs around it.",
        "問1　-1 は爆弾です。ほかのマスに、まわり 8 方向にある爆弾の数を書きましょう。",
    )
    box = _task(words, _band(0.09, 0.41))
    grid = fit(box.inset(70, 60), len(sheet.board), len(sheet.board[0]), largest=200)
    board.draw_board(grid, count_bombs(sheet.board) if sheet.is_key else uncounted(sheet.board))
    board.draw_indices(grid, min(44, grid.size * 0.7))


def draw_trace_task(sheet: Sheet) -> None:
    t, cell = translator(sheet.lang), indices(sheet.cell)
    words = t(
        f"2. Complete the table for cell {cell}, with ni = i + di and nj = j + dj.",
        f"問2　マス {cell} について表を完成させましょう（ni = i + di、nj = j + dj）。",
    )
    rows = visit_table(trace_lesson(sheet.board), sheet.cell, t, filled=9 if sheet.is_key else 1)
    draw_table(rows, _task(words, _band(0.43, 0.73)), _TEXT)


def draw_bug_task(sheet: Sheet) -> None:
    t, mistake = translator(sheet.lang), sheet.mistake
    words = (
        t("3. ", "問3　")
        + sheet.symptom
        + t(" Circle the bug and mend it.", "誤りを囲み、直しましょう。")
    )
    box = _task(words, _band(0.75, 1))
    lines = loop_listing(trace_edition(mistake.wrong, sheet.board))
    left, right = box.inset(right=box.w - 1100), box.inset(1130)
    draw_code(lines, left, size=_CODE, height=_CODE_LINE)
    marks.frame(right._replace(h=7 * _CODE_LINE), colors.GREY, 2)
    text(
        t("With h rows and w columns, it should be:", "正しくは（h は行数、w は列数）："),
        right.x + 24,
        right.y + 44,
        42,
        bold=True,
    )
    if sheet.is_key:
        for k, line in enumerate(lines):
            if line.number in mistake.faulty_lines:
                band = Box(left.x + 30, left.y + k * _CODE_LINE, left.w - 30, _CODE_LINE)
                marks.frame(band, colors.INK, 5)
        mended = listing(mistake.right, mistake.faulty_lines)
        draw_code(mended, right.inset(top=90), size=_CODE, height=_CODE_LINE)
        paragraph(t(*mistake.why), Box(right.x + 24, right.y + 250, right.w - 48, 200), 42)


def _band(top: float, bottom: float) -> Box:
    """A slice of the page inside its margins, by shares of the height."""
    height = py5.height - 2 * _MARGIN
    return Box(_MARGIN, _MARGIN + top * height, py5.width - 2 * _MARGIN, (bottom - top) * height)


def _task(words: str, box: Box) -> Box:
    """Write the instruction, and return the room beneath it."""
    end = paragraph(words, box._replace(h=3 * _TEXT), _TEXT, bold=True)
    return box.inset(top=end - box.y + 30)
