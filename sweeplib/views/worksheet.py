"""What each variant of the worksheet asks, and its answers."""

from dataclasses import dataclass, replace
from random import Random
from typing import TypeVar

from sweeplib.boards import Board, Cell, make_board, random_bombs, seeded
from sweeplib.counting import count_bombs
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import draw_indices, showing
from sweeplib.drawing.current_py5 import py5
from sweeplib.drawing.grid import Box, fit
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import (
    draw_code,
    draw_table,
)
from sweeplib.drawing.text import line_in, paragraph, text
from sweeplib.player import Caption
from sweeplib.support.errors import InputError, one_of, whole_number
from sweeplib.support.language import indices, translator
from sweeplib.tracing.listing import CodeLine, listing
from sweeplib.tracing.mistakes import MISTAKES, Mistake
from sweeplib.tracing.trace import bombs_only
from sweeplib.views.captions import sentences
from sweeplib.views.mistakes import Comparison
from sweeplib.views.trace_table import loop_lines, telling_cells, unanswered, visit_table

T = TypeVar("T")
PRINT_DPI = 300
_PAPERS = {"a4": (2480, 3508), "letter": (2550, 3300)}
_MARGIN, _TEXT, _CODE, _CODE_LINE = 170, 48, 46, 66
_MOST_ROWS, _MOST_COLUMNS = 16, 30
_FINDABLE = [mistake for mistake in MISTAKES if mistake.can_be_circled]


@dataclass
class WorksheetPage:
    variant: str
    board: Board
    cell: Cell
    mistake: Mistake
    lang: str
    counts: Board
    table: list[list[str]]
    symptom: str
    code: list[CodeLine]
    is_key: bool = False
    is_slide = True

    @property
    def title(self) -> str:
        t = translator(self.lang)
        if self.is_key:
            return t("Answer key: the cells around [i][j]", "解答：隣接するマスを調べる")
        return t("The cells around [i][j]", "隣接するマスを調べる")

    @property
    def caption(self) -> Caption:
        t = translator(self.lang)
        title = f"{self.title} ({self.variant})"
        tasks = t(
            f"Fill in the counts, trace cell {indices(self.cell)}, and find the bug.",
            f"個数を書き込み、マス {indices(self.cell)} をトレースし、誤りを見つける。",
        )
        return Caption(title, sentences(t, title, tasks))


def _sheet(variant: str, board: Board, cell: Cell, mistake: Mistake, lang: str) -> WorksheetPage:
    step = Comparison(mistake, board, lang)
    answers = count_bombs(board), visit_table(board, cell, translator(lang)), _symptom(step)
    return WorksheetPage(variant, board, cell, mistake, lang, *answers, loop_lines(mistake.wrong))


def _symptom(step: Comparison) -> str:
    t = translator(step.lang)
    if step.is_other_board:
        return t(
            "On some boards, this code goes wrong.",
            "このプログラムは、盤面によっては正しく動かない。",
        )
    if crash := step.run.crash:
        return t(
            f"On the board above, this code stops with {crash.kind}.",
            f"上の盤面では、このプログラムは {crash.kind} で止まる。",
        )
    i, j = step.wrong[0]
    value = step.run.shown[i][j]
    return t(
        f"On the board above, this code wrongly gives {value} for cell [{i}][{j}].",
        f"上の盤面で、このプログラムはマス [{i}][{j}] を誤って {value} と数える。",
    )


def paper_size(paper: str) -> tuple[int, int]:
    """In pixels, at `PRINT_DPI`."""
    name = str(paper).lower().removeprefix("us").strip(" -_")
    if name not in _PAPERS:
        one_of("paper", paper, "A4", "Letter")
    return _PAPERS[name]


def worksheets(
    h: int,
    w: int,
    bombs: list[Cell] | None = None,
    seed: int | str = 1,
    copies: int = 1,
    lang: str = "en",
    pages: str = "both",
) -> list[WorksheetPage]:
    """All the sheets, then all their keys. Without `bombs`, each copy gets a board of its own."""
    one_of("pages", pages, "both", "sheets", "keys")
    h, w = whole_number("h", h, 1, _MOST_ROWS), whole_number("w", w, 1, _MOST_COLUMNS)
    chance, tasks = seeded(seed), list[tuple[Board, Cell, Mistake]]()
    for _ in range(whole_number("copies", copies, 1, 200)):
        for _attempt in range(20):  # a small board may have too few variants to go round
            scattered = random_bombs(h, w, round(h * w / 4), str(chance.random()))
            board = make_board(h, w, scattered if bombs is None else bombs)
            if not (cells := telling_cells(board)):
                raise InputError(
                    "every cell is a bomb, so there is nothing to count: remove one.",
                    "すべて爆弾では数えるマスがありません。1 つ減らしてください。",
                    star="bombs",
                )
            showing = [mistake for mistake in _FINDABLE if mistake.shows_on(board)]
            task = board, _pick(cells, chance), _pick(showing or _FINDABLE, chance)
            if all(board != other[0] if bombs is None else task != other for other in tasks):
                break
        tasks.append(task)
    sheets = [_sheet(f"{seed}-{number}", *task, lang) for number, task in enumerate(tasks, 1)]
    keys = [replace(sheet, is_key=True) for sheet in sheets]
    return {"both": sheets + keys, "sheets": sheets, "keys": keys}[pages]


def _pick(choices: list[T], chance: Random) -> T:
    return choices[int(chance.random() * len(choices))]


@layer()
def draw_sheet_header(sheet: WorksheetPage) -> None:
    t, box = translator(sheet.lang), _band(0, 0.09)
    line_in(Box(box.x, box.y - 20, box.w - 620, 120), "title", sheet.title, 80)
    variant = t("Variant ", "プリント No.") + sheet.variant
    text(variant, box.right, box.y + 44, _TEXT, align="right", width=580)
    if not sheet.is_key:
        fields = t("Name", "　　　年　　　組　　　番　　氏名"), t("Class and date", "")
        for label, place in zip(fields, box.columns(2, 80), strict=True):
            text(label, place.x, box.y + 186, _TEXT)
        marks.rule(box.x, box.y + 226, box.w, colors.INK, 3)


@layer()
def draw_counting_task(sheet: WorksheetPage) -> None:
    t = translator(sheet.lang)
    words = t(
        "1. Each -1 is a bomb. In every other cell, write the number of bombs around it.",
        "問1　-1 は爆弾を表す。ほかのマスに、隣接する 8 方向のマスにある爆弾の個数を書きなさい。",
    )
    box = _task(words, _band(0.09, 0.41))
    grid = fit(box.inset(70, 60), len(sheet.board), len(sheet.board[0]), largest=200)
    with showing(grid, sheet.counts if sheet.is_key else bombs_only(sheet.board), t):
        draw_indices(grid, min(44, grid.size * 0.7))


@layer()
def draw_trace_task(sheet: WorksheetPage) -> None:
    t, cell = translator(sheet.lang), indices(sheet.cell)
    words = t(
        f"2. Complete the table for cell {cell}, with ni = i + di and nj = j + dj.",
        f"問2　マス {cell} についてトレースし、表を完成させなさい（ni = i + di、nj = j + dj）。",
    )
    rows = sheet.table if sheet.is_key else unanswered(sheet.table, examples=1)
    draw_table(rows, _task(words, _band(0.43, 0.73)), _TEXT)


@layer()
def draw_bug_task(sheet: WorksheetPage) -> None:
    t, mistake = translator(sheet.lang), sheet.mistake
    words = (
        t("3. ", "問3　")
        + sheet.symptom
        + t(" Circle the bug and mend it.", "誤りを囲み、直しなさい。")
    )
    box = _task(words, _band(0.75, 1))
    left, right = box.inset(right=box.w - 1100), box.inset(1130)
    draw_code(sheet.code, left, size=_CODE, height=_CODE_LINE)
    marks.frame(right._replace(h=7 * _CODE_LINE), colors.GREY, 2)
    text(
        t("With h rows and w columns, it should be:", "正しくは（h は行数、w は列数）："),
        right.x + 24,
        right.y + 44,
        42,
        bold=True,
    )
    if sheet.is_key:
        for k, line in enumerate(sheet.code):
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
