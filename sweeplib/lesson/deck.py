"""What the topics share: the class's board, and the two shapes that a slide can have."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property, partial

from sweeplib.boards import BOMB, Board, Cell, board_size
from sweeplib.counting import count_bombs
from sweeplib.drawing import board as layers
from sweeplib.drawing import colors, marks
from sweeplib.drawing.grid import ALWAYS_WHOLE, Box, Grid, fit
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import BODY, INDEX_SIZE, draw_code
from sweeplib.drawing.text import paragraph, text
from sweeplib.player import Caption
from sweeplib.support.language import Translate, translator
from sweeplib.tracing.listing import CodeLine
from sweeplib.tracing.loop_parts import find_parts
from sweeplib.tracing.trace import Trace
from sweeplib.tracing.variants import lesson_source, trace_lesson
from sweeplib.views.captions import sentences
from sweeplib.views.trace_table import loop_lines, telling_cells

AREA = Box(BODY.x, 160, BODY.w, 700)
LEFT, RIGHT = AREA.inset(right=1020), AREA.inset(840)
_NOTE_HEIGHT = 48
_BAND = Box(BODY.x, 886, BODY.w, 146)


@dataclass(frozen=True)
class Slide:
    caption: Caption
    paint: Callable[[], None]
    is_slide = True


class Lesson:
    def __init__(self, board: Board, lang: str = "en") -> None:
        self.board, self.lang, self.t = board, lang, translator(lang)
        self.h, self.w = board_size(board)
        self.counts = count_bombs(board)
        self.loop = loop_lines(lesson_source())  # the lines from `for di` on
        self.loop_parts = find_parts(lesson_source().parse())
        code = {line.number: line.text for line in self.loop}
        self.di_line = code[self.loop_parts.loops.di.lineno]
        self.dj_line = code[self.loop_parts.loops.dj.lineno]
        cells = telling_cells(board)  # none if every cell is a bomb
        self.cell = max(cells, key=lambda c: (c[0] != c[1], self.counts[c[0]][c[1]]), default=None)

    @cached_property
    def trace(self) -> Trace:
        return trace_lesson(self.board)

    def slide(
        self, title: str, point: str, shows: str, notes: str, paint: Callable[[], None]
    ) -> list[Slide]:
        """One slide, with its `point` in a band at the bottom. `shows` is the alt text."""
        return [_banded(self.t, title, "", point, shows, notes, paint, colors.OFF_BOARD)]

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
            _banded(t, *asking, lambda: paint(False), colors.VISITED_TINT),
            _banded(t, *telling, lambda: paint(True), colors.CURRENT_TINT),
        ]

    @layer()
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
        grid = self.fit(box, focus, smallest, ring)
        with self.showing(grid, values, tints, focus if tints else None):
            return grid

    def fit(
        self,
        box: Box,
        focus: Cell | None = None,
        smallest: float = 64,
        ring: bool = False,
        reach: Iterable[Cell] = (),
    ) -> Grid:
        """The board in `box`, with room for its indices."""
        return self.fit_bare(box.inset(60, 50), focus, smallest, 216, reach, ring)

    def fit_bare(
        self,
        box: Box,
        focus: Cell | None,
        smallest: float,
        largest: float,
        reach: Iterable[Cell] = (),
        ring: bool = False,
    ) -> Grid:
        """The whole board, or the part around `focus` if a large board leaves cells too small."""
        place = partial(fit, h=self.h, w=self.w, largest=largest, ring=ring, reach=list(reach))
        whole = place(box)
        if not focus or whole.size >= smallest or max(self.h, self.w) <= ALWAYS_WHOLE:
            return whole
        return place(box.inset(bottom=_NOTE_HEIGHT), smallest=smallest, focus=focus)

    @contextmanager
    def showing(
        self, grid: Grid, values: layers.Values, tints: layers.Tints | None, current: Cell | None
    ) -> Iterator[None]:
        """The board with its indices, and with the marks that the block adds."""
        with layers.showing(grid, values, self.t, tints):
            layers.draw_indices(grid, INDEX_SIZE, current)
            yield
        self.note_cut(grid)

    def note_cut(self, grid: Grid) -> None:
        """Say so beneath a board that is shown in part."""
        if not grid.shows_all:
            size, box = f"{self.h}×{self.w}", grid.box
            note = self.t(f"Part of the {size} board", f"{size} の盤面の一部")
            text(note, box.middle[0], box.bottom + 32, 32, colors.GREY, align="centre")

    def first_safe(self, cells: list[Cell]) -> Cell:
        """The first of these that is no bomb, or else the first: the loop skips a bomb's cell."""
        return next(((i, j) for i, j in cells if self.board[i][j] != BOMB), cells[0])

    def blank(self) -> list[list[None]]:
        return [[None] * self.w for _ in range(self.h)]


def draw_lines(lines: list[str], box: Box, size: float = 44) -> float:
    numbered = [CodeLine(n, line) for n, line in enumerate(lines, 1)]
    return draw_code(numbered, box, None, size=size, height=size * 1.6)


def _banded(
    t: Translate,
    title: str,
    label: str,
    words: str,
    shows: str,
    notes: str,
    paint: Callable[[], None],
    tint: int,
) -> Slide:
    @layer()
    def paint_with_band() -> None:
        paint()
        marks.block(_BAND, tint)
        if label:
            text(label, _BAND.x + 24, _BAND.middle[1], 44, bold=True, width=170)
        paragraph(words, _BAND.inset(220 if label else 24, 10, 24, 10), 44, middle=True)

    return Slide(Caption(title, sentences(t, shows, words), f"{words}\n{notes}"), paint_with_band)
