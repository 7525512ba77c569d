"""What the topics share: the class's board, and the two shapes that a slide can have."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import cached_property

from sweeplib.boards import Board, Cell, board_size, make_board
from sweeplib.counting import count_bombs
from sweeplib.drawing import board as layers
from sweeplib.drawing import colors, marks
from sweeplib.drawing.geometry import Box, Grid, fit
from sweeplib.drawing.panels import draw_code
from sweeplib.drawing.slide import BODY, INDEX_SIZE
from sweeplib.drawing.text import paragraph, text
from sweeplib.language import translator
from sweeplib.loops.editions import trace_lesson
from sweeplib.loops.listing import Line, loop_listing
from sweeplib.loops.trace import Trace
from sweeplib.player import Caption
from sweeplib.steps.table import telling_cells

AREA = Box(BODY.x, 160, BODY.w, 700)
LEFT, RIGHT = AREA.inset(right=1020), AREA.inset(840)
_BAND = Box(BODY.x, 886, BODY.w, 146)


@dataclass(frozen=True)
class Slide:
    caption: Caption
    paint: Callable[[], None]


class Lesson:
    def __init__(self, board: Board, lang: str = "en") -> None:
        self.board, self.lang, self.t = board, lang, translator(lang)
        self.h, self.w = board_size(board)
        self.counts = count_bombs(board)
        self.cell = next(iter(telling_cells(board)), None)  # None if every cell is a bomb

    @cached_property
    def trace(self) -> Trace:
        return trace_lesson(self.board)

    def slide(
        self, title: str, point: str, shows: str, notes: str, paint: Callable[[], None]
    ) -> list[Slide]:
        """One slide, with its `point` in a band at the bottom. `shows` is the alt text."""
        return [_banded(title, "", point, shows, notes, paint, colors.OFF_BOARD)]

    def question(
        self,
        title: str,
        ask: str,
        answer: str,
        shows: str,
        notes: str,
        paint: Callable[[bool], None],
    ) -> list[Slide]:
        """Two slides. `paint` is told whether the answer is out."""
        t = self.t
        wait = t("Let everyone predict first. The answer: ", "まず全員に予想させます。答え：")
        predict, reveal = t("Predict", "予想"), t("Answer", "答え")
        asking = f"{title}{t(': predict', '：予想')}", predict, ask, shows, wait + answer
        telling = f"{title}{t(': answer', '：答え')}", reveal, answer, shows, notes
        return [
            _banded(*asking, lambda: paint(False), colors.VISITED_TINT),
            _banded(*telling, lambda: paint(True), colors.CURRENT_TINT),
        ]

    def draw_board(
        self,
        box: Box,
        values: layers.Values,
        tints: Mapping[Cell, int] | None = None,
        focus: Cell | None = None,
        ring: bool = False,
        smallest: float = 64,
    ) -> Grid:
        """The board with its indices. With a `focus`, a large one shows only the part around it."""
        inner, smallest = box.inset(60, 50), smallest if focus else 0
        grid = fit(
            inner, self.h, self.w, largest=190, ring=ring, smallest=smallest, focus=focus or (0, 0)
        )
        layers.draw_board(grid, values, tints)
        layers.draw_indices(grid, INDEX_SIZE, focus if tints else None)
        return grid

    def blank(self) -> list[list[None]]:
        return [[None] * self.w for _ in range(self.h)]


def loop_lines(directions: int = 8) -> list[Line]:
    """The lesson's real loop, from `for di` on."""
    return loop_listing(trace_lesson(make_board(1, 1, []), directions))


def draw_lines(lines: list[str], box: Box, current: int | None = None, size: float = 44) -> float:
    """Example code; `current` counts from 1."""
    numbered = [Line(n, line) for n, line in enumerate(lines, 1)]
    return draw_code(numbered, box, current, size=size, height=size * 1.6)


def _banded(
    title: str, label: str, words: str, shows: str, notes: str, paint: Callable[[], None], tint: int
) -> Slide:
    def paint_with_band() -> None:
        paint()
        marks.block(_BAND, tint)
        if label:
            text(label, _BAND.x + 24, _BAND.middle[1], 44, bold=True, width=170)
        paragraph(words, _BAND.inset(220 if label else 24, 10, 24, 10), 44, middle=True)

    return Slide(Caption(title, f"{shows} {words}", f"{words}\n{notes}"), paint_with_band)
