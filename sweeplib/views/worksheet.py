"""The `worksheet` sketch: choose the questions of each copy, and draw its page and answer key.

A page has three tasks: fill in the counts, trace one cell, and find the bug in a loop.
"""

from dataclasses import dataclass, replace
from random import Random
from typing import NamedTuple, TypeVar

from sweeplib.boards import Board, Cell, bombs_only, make_board, random_bombs, seeded
from sweeplib.counting import count_bombs
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import Values, board_in_words, board_layers, draw_indices
from sweeplib.drawing.current_py5 import py5
from sweeplib.drawing.grid import Box, fit_grid
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import draw_code, draw_table
from sweeplib.drawing.text import draw_paragraph, draw_text_in_box, text
from sweeplib.player import Caption
from sweeplib.support.errors import InputError, one_of, whole_number
from sweeplib.support.language import indices, translator
from sweeplib.tracing.listing import CodeLine, listing
from sweeplib.tracing.mistakes import MISTAKES, Mistake
from sweeplib.views.captions import code_in_words, join_lines, table_in_words
from sweeplib.views.mistakes import Comparison
from sweeplib.views.trace_table import best_cells_to_trace, loop_lines, visit_table, without_answers

T = TypeVar("T")
PRINT_DPI = 300
_PAPER_SIZES = {"a4": (2480, 3508), "letter": (2550, 3300)}
_MARGIN = 170
_TEXT_SIZE = 48
_CODE_SIZE = 46
_CODE_LINE_HEIGHT = 66
MOST_ROWS = 16
MOST_COLUMNS = 30
MOST_COPIES = 200
_MOST_ATTEMPTS = 20  # to find questions that no other copy has; a small board may have too few
_FINDABLE_MISTAKES = [mistake for mistake in MISTAKES if mistake.can_be_circled]


class _Questions(NamedTuple):
    """What is chosen at random for one copy."""

    board: Board
    cell: Cell
    mistake: Mistake


@dataclass
class WorksheetPage:
    """One page: a copy for a student, or its answer key."""

    variant: str  # the seed and the number of the copy, such as "1-3"
    board: Board
    cell: Cell  # the one to trace
    mistake: Mistake  # the bug to find
    lang: str
    counts: Board
    table: list[list[str]]
    symptom: str  # a sentence that says how the code goes wrong
    code: list[CodeLine]  # the loop with the bug in it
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
        alt = join_lines(
            title,
            "" if self.is_key else t("Name. Class and date.", "年・組・番・氏名の記入欄。"),
            _counting_instruction(self),
            board_in_words(_shown_board(self), t),
            _trace_instruction(self),
            table_in_words(_shown_table(self), t),
            _bug_instruction(self),
            code_in_words(t("The code", "プログラム"), [line.text for line in self.code], t),
            _answer_heading(self),
            _bug_answer_in_words(self) if self.is_key else t("A blank box.", "空欄。"),
        )
        return Caption(title, alt)


def _counting_instruction(page: WorksheetPage) -> str:
    return translator(page.lang)(
        "1. Each -1 is a bomb. In every other cell, write the number of bombs around it.",
        "問1　-1 は爆弾を表す。ほかのマスに、隣接する 8 方向のマスにある爆弾の個数を書きなさい。",
    )


def _shown_board(page: WorksheetPage) -> Values:
    return page.counts if page.is_key else bombs_only(page.board)


def _trace_instruction(page: WorksheetPage) -> str:
    cell = indices(page.cell)
    return translator(page.lang)(
        f"2. Complete the table for cell {cell}, with ni = i + di and nj = j + dj.",
        f"問2　マス {cell} についてトレースし、表を完成させなさい（ni = i + di、nj = j + dj）。",
    )


def _shown_table(page: WorksheetPage) -> list[list[str]]:
    return page.table if page.is_key else without_answers(page.table, examples=1)


def _bug_instruction(page: WorksheetPage) -> str:
    return translator(page.lang)(
        f"3. {page.symptom} Circle the bug and mend it.",
        f"問3　{page.symptom}誤りを囲み、直しなさい。",
    )


def _answer_heading(page: WorksheetPage) -> str:
    return translator(page.lang)(
        "With h rows and w columns, it should be:", "正しくは（h は行数、w は列数）："
    )


def _bug_answer_in_words(page: WorksheetPage) -> str:
    """The corrected lines, the framed lines that they replace, and the reason."""
    t = translator(page.lang)
    mistake = page.mistake
    corrected = [line.text for line in listing(mistake.right, mistake.faulty_lines)]
    faulty = [line.text for line in listing(mistake.wrong, mistake.faulty_lines)]
    return join_lines(
        *corrected,
        code_in_words(t("The bug, framed in the code", "囲んである誤り"), faulty, t),
        t("Why: ", "理由：") + t(*mistake.why),
    )


def _make_page(variant: str, questions: _Questions, lang: str) -> WorksheetPage:
    board, cell, mistake = questions
    return WorksheetPage(
        variant=variant,
        board=board,
        cell=cell,
        mistake=mistake,
        lang=lang,
        counts=count_bombs(board),
        table=visit_table(board, cell, translator(lang)),
        symptom=_describe_symptom(Comparison(mistake, board, lang)),
        code=loop_lines(mistake.wrong),
    )


def _describe_symptom(step: Comparison) -> str:
    t = translator(step.lang)
    if step.is_other_board:
        return t(
            "On some boards, this code goes wrong.",
            "このプログラムは、盤面によっては正しく動かない。",
        )
    if step.crash:
        error = step.crash.report.error
        return t(
            f"On the board above, this code stops with {error}.",
            f"上の盤面では、このプログラムは {error} で止まる。",
        )
    i, j = step.wrong[0]
    value = step.shown[i][j]
    return t(
        f"On the board above, this code wrongly gives {value} for cell [{i}][{j}].",
        f"上の盤面で、このプログラムはマス [{i}][{j}] を誤って {value} と数える。",
    )


def paper_size(paper: str) -> tuple[int, int]:
    """The width and height of A4 or Letter paper, in pixels at `PRINT_DPI`."""
    name = str(paper).lower().removeprefix("us").strip(" -_")
    if name not in _PAPER_SIZES:
        one_of("paper", paper, "A4", "Letter")  # raises the usual error
    return _PAPER_SIZES[name]


def worksheets(
    h: int,
    w: int,
    bombs: list[Cell] | None = None,
    seed: int | str = 1,
    copies: int = 1,
    lang: str = "en",
    pages: str = "both",
) -> list[WorksheetPage]:
    """The students' pages, then their keys. Without `bombs`, each copy gets a board of its own."""
    one_of("pages", pages, "both", "sheets", "keys")
    h = whole_number("h", h, 1, MOST_ROWS)
    w = whole_number("w", w, 1, MOST_COLUMNS)
    rng = seeded(seed)
    chosen: list[_Questions] = []
    for _ in range(whole_number("copies", copies, 1, MOST_COPIES)):
        chosen.append(_unused_questions(h, w, bombs, rng, chosen))
    student_pages = [
        _make_page(f"{seed}-{number}", questions, lang)
        for number, questions in enumerate(chosen, 1)
    ]
    if pages == "sheets":
        return student_pages
    keys = [replace(page, is_key=True) for page in student_pages]
    if pages == "keys":
        return keys
    return student_pages + keys


def _unused_questions(
    h: int, w: int, bombs: list[Cell] | None, rng: Random, used: list[_Questions]
) -> _Questions:
    """Random questions unlike those `used`, if possible. Without `bombs`, the board must differ."""
    for _ in range(_MOST_ATTEMPTS):
        questions = _random_questions(h, w, bombs, rng)
        if bombs is None:
            is_new = all(questions.board != other.board for other in used)
        else:
            is_new = questions not in used
        if is_new:
            break
    return questions


def _random_questions(h: int, w: int, bombs: list[Cell] | None, rng: Random) -> _Questions:
    scattered = random_bombs(h, w, round(h * w / 4), str(rng.random()))
    board = make_board(h, w, scattered if bombs is None else bombs)
    cells = best_cells_to_trace(board)
    if not cells:
        raise InputError(
            "every cell is a bomb, so there is nothing to count: remove one.",
            "すべて爆弾では数えるマスがありません。1 つ減らしてください。",
            star="bombs",
        )
    visible_mistakes = [mistake for mistake in _FINDABLE_MISTAKES if mistake.shows_on(board)]
    cell = _pick(cells, rng)
    mistake = _pick(visible_mistakes or _FINDABLE_MISTAKES, rng)
    return _Questions(board, cell, mistake)


def _pick(choices: list[T], rng: Random) -> T:
    return choices[int(rng.random() * len(choices))]


@layer()
def draw_sheet_header(sheet: WorksheetPage) -> None:
    t = translator(sheet.lang)
    box = _page_slice(0, 0.09)
    draw_text_in_box(Box(box.x, box.y - 20, box.w - 620, 120), "title", sheet.title, 80)
    variant = t("Variant ", "プリント No.") + sheet.variant
    text(variant, box.right, box.y + 44, _TEXT_SIZE, align="right", width=580)
    if not sheet.is_key:
        fields = t("Name", "　　　年　　　組　　　番　　氏名"), t("Class and date", "")
        for label, place in zip(fields, box.columns(2, 80), strict=True):
            text(label, place.x, box.y + 186, _TEXT_SIZE)
        marks.draw_rule(box.x, box.y + 226, box.w, colors.BLACK, 3)


@layer()
def draw_counting_task(sheet: WorksheetPage) -> None:
    t = translator(sheet.lang)
    box = _draw_instruction(_counting_instruction(sheet), _page_slice(0.09, 0.41))
    grid = fit_grid(box.inset(70, 60), len(sheet.board), len(sheet.board[0]), largest=200)
    with board_layers(grid, _shown_board(sheet), t):
        draw_indices(grid, min(44, grid.size * 0.7))


@layer()
def draw_trace_task(sheet: WorksheetPage) -> None:
    box = _draw_instruction(_trace_instruction(sheet), _page_slice(0.43, 0.73))
    draw_table(_shown_table(sheet), box, _TEXT_SIZE)


@layer()
def draw_bug_task(sheet: WorksheetPage) -> None:
    box = _draw_instruction(_bug_instruction(sheet), _page_slice(0.75, 1))
    left, right = box.inset(right=box.w - 1100), box.inset(1130)
    draw_code(sheet.code, left, size=_CODE_SIZE, height=_CODE_LINE_HEIGHT)
    marks.outline_box(right._replace(h=7 * _CODE_LINE_HEIGHT), colors.GREY, 2)
    text(_answer_heading(sheet), right.x + 24, right.y + 44, 42, bold=True)
    if sheet.is_key:
        _draw_bug_answer(sheet, left, right)


def _draw_bug_answer(page: WorksheetPage, code_box: Box, answer_box: Box) -> None:
    """Frame the faulty lines of the code, and write their correction and the reason."""
    t = translator(page.lang)
    mistake = page.mistake
    for k, line in enumerate(page.code):
        if line.number in mistake.faulty_lines:
            y = code_box.y + k * _CODE_LINE_HEIGHT
            marks.outline_box(
                Box(code_box.x + 30, y, code_box.w - 30, _CODE_LINE_HEIGHT), colors.BLACK, 5
            )
    corrected = listing(mistake.right, mistake.faulty_lines)
    draw_code(corrected, answer_box.inset(top=90), size=_CODE_SIZE, height=_CODE_LINE_HEIGHT)
    why_box = Box(answer_box.x + 24, answer_box.y + 250, answer_box.w - 48, 200)
    draw_paragraph(t(*mistake.why), why_box, 42)


def _page_slice(top: float, bottom: float) -> Box:
    """A slice of the page inside its margins, between two fractions of the height."""
    height = py5.height - 2 * _MARGIN
    return Box(_MARGIN, _MARGIN + top * height, py5.width - 2 * _MARGIN, (bottom - top) * height)


def _draw_instruction(instruction: str, box: Box) -> Box:
    """Write the instruction, and return the room beneath it."""
    end = draw_paragraph(instruction, box._replace(h=3 * _TEXT_SIZE), _TEXT_SIZE, bold=True)
    return box.inset(top=end - box.y + 30)
