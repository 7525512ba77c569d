"""`Lesson` and `Slide`, from which every topic builds its slides. This module makes none itself.

A `Lesson` holds the class's board, draws it, and lays out the two kinds of slide: a statement, and
a question followed by its answer. Each has a band of text along the bottom.
"""

from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial

from sweeplib.boards import BOMB, Board, Cell, board_size
from sweeplib.counting import count_bombs
from sweeplib.drawing import board as board_drawing
from sweeplib.drawing import colors, marks
from sweeplib.drawing.grid import MAX_UNCROPPED_SIDE, Box, Grid, fit_grid
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import BODY, INDEX_SIZE, draw_code
from sweeplib.drawing.text import draw_paragraph, text
from sweeplib.player import Caption
from sweeplib.support.language import Translate, translator
from sweeplib.tracing.lesson_loop import lesson_source
from sweeplib.tracing.listing import CodeLine
from sweeplib.views.captions import join_lines, labelled
from sweeplib.views.trace_table import best_cells_to_trace, loop_lines

AREA = Box(BODY.x, 160, BODY.w, 700)  # between the headline and the band
LEFT = AREA.inset(right=1020)
RIGHT = AREA.inset(left=840)
_CROP_LABEL_HEIGHT = 48
_BAND = Box(BODY.x, 886, BODY.w, 146)


@dataclass(frozen=True)
class Slide:
    """A step of the deck. `paint` draws all of it but the headline."""

    caption: Caption
    paint: Callable[[], None]
    is_slide = True


class Lesson:
    """The class's board and language, and what the topics work out from them.

    `cell` is the cell that the class traces, or None if every cell is a bomb.
    """

    def __init__(self, board: Board, lang: str = "en") -> None:
        self.board = board
        self.lang = lang
        self.t = translator(lang)
        self.h, self.w = board_size(board)
        self.counts = count_bombs(board)
        self.loop = loop_lines(lesson_source())  # the lines from `for di` on
        self.di_line, self.dj_line = self.loop[0].text, self.loop[1].text
        self.cell = _cell_to_trace(board, self.counts)

    def slide(
        self, title: str, point: str, shows: str, notes: str, paint: Callable[[], None]
    ) -> list[Slide]:
        """One slide, with its `point` in a band at the bottom. `shows` is the alt text."""
        slide = _slide_with_band(
            self.t,
            title=title,
            band_label="",
            band_text=point,
            shows=shows,
            notes=notes,
            paint=paint,
            tint=colors.OFF_BOARD,
        )
        return [slide]

    def question(
        self,
        title: str,
        ask: str,
        answer: str,
        shows: str,
        notes: str,
        paint: Callable[[bool], None],
        answer_shows: str = "",
    ) -> list[Slide]:
        """Two slides: one with `ask` in its band, and one with `answer`.

        `paint` gets False for the first and True for the second. `shows` is the alt text, unless
        the second has its own in `answer_shows`.
        """
        t = self.t
        advice = t("Let everyone predict first. The answer: ", "まず全員に予想させます。答え：")
        question_slide = _slide_with_band(
            t,
            title=title + t(": predict", "：予想"),
            band_label=t("Predict", "予想"),
            band_text=ask,
            shows=shows,
            notes=advice + answer,
            paint=lambda: paint(False),
            tint=colors.VISITED_TINT,
        )
        answer_slide = _slide_with_band(
            t,
            title=title + t(": answer", "：答え"),
            band_label=t("Answer", "答え"),
            band_text=answer,
            shows=answer_shows or shows,
            notes=notes,
            paint=lambda: paint(True),
            tint=colors.CURRENT_TINT,
        )
        return [question_slide, answer_slide]

    @layer()
    def draw_board(
        self,
        box: Box,
        values: board_drawing.Values,
        tints: Mapping[Cell, int] | None = None,
        focus: Cell | None = None,
        ring: bool = False,
        smallest: float = 64,
    ) -> Grid:
        """Draw the board with its indices. Of a large one, only the part around any `focus`."""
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
        """Fit the board into `box`, leaving room for its indices."""
        return self.fit_without_indices(box.inset(60, 50), focus, smallest, 216, reach, ring)

    def fit_without_indices(
        self,
        box: Box,
        focus: Cell | None,
        smallest: float,
        largest: float,
        reach: Iterable[Cell] = (),
        ring: bool = False,
    ) -> Grid:
        """Fit the board into `box`, or only the part around `focus` if its cells get too small.

        `smallest` and `largest` are sizes of a cell. The grid includes the places in `reach`
        and, with `ring`, one place beyond every edge.
        """
        fit_into = partial(
            fit_grid, h=self.h, w=self.w, largest=largest, ring=int(ring), reach=list(reach)
        )
        whole = fit_into(box)
        if not focus or whole.size >= smallest or max(self.h, self.w) <= MAX_UNCROPPED_SIDE:
            return whole
        return fit_into(box.inset(bottom=_CROP_LABEL_HEIGHT), smallest=smallest, focus=focus)

    @contextmanager
    def showing(
        self,
        grid: Grid,
        values: board_drawing.Values,
        tints: board_drawing.Tints | None,
        current: Cell | None,
        numbered: Collection[Cell] = (),
    ) -> Iterator[None]:
        """Draw the board with its indices. What the `with` block draws joins its group."""
        with board_drawing.board_layers(grid, values, self.t, tints, numbered):
            board_drawing.draw_indices(grid, INDEX_SIZE, current)
            yield
        self.label_if_cropped(grid)

    def label_if_cropped(self, grid: Grid) -> None:
        """Write "Part of the h×w board" beneath a grid that does not show all of it."""
        if grid.shows_all:
            return
        size = f"{self.h}×{self.w}"
        label = self.t(f"Part of the {size} board", f"{size} の盤面の一部")
        x, _ = grid.box.middle
        text(label, x, grid.box.bottom + 32, 32, colors.GREY, align="centre")

    def first_without_bomb(self, cells: list[Cell]) -> Cell:
        """The first of `cells` that is no bomb (the loop skips bombs), or else the very first."""
        return next(((i, j) for i, j in cells if self.board[i][j] != BOMB), cells[0])

    def blank(self) -> list[list[None]]:
        """Values for a board of this size with every cell empty."""
        return [[None] * self.w for _ in range(self.h)]


def _cell_to_trace(board: Board, counts: Board) -> Cell | None:
    """Of the best cells to trace, prefer one whose i and j differ, then the highest count."""

    def score(cell: Cell) -> tuple[bool, int]:
        i, j = cell
        return i != j, counts[i][j]

    return max(best_cells_to_trace(board), key=score, default=None)


def draw_snippet(lines: list[str], box: Box, size: float = 44) -> float:
    """Draw lines of code with none highlighted, and return the y at which they end."""
    numbered = [CodeLine(n, line) for n, line in enumerate(lines, 1)]
    return draw_code(numbered, box, None, size=size, height=size * 1.6)


def _slide_with_band(
    t: Translate,
    title: str,
    band_label: str,
    band_text: str,
    shows: str,
    notes: str,
    paint: Callable[[], None],
    tint: int,
) -> Slide:
    """A slide that `paint` draws, above a tinted band with an optional label and a text."""

    @layer()
    def paint_with_band() -> None:
        paint()
        marks.fill_box(_BAND, tint)
        indent = 24
        if band_label:
            text(band_label, _BAND.x + 24, _BAND.middle[1], 44, bold=True, width=170)
            indent = 220
        draw_paragraph(band_text, _BAND.inset(indent, 10, 24, 10), 44, middle=True)

    band = labelled(band_label, band_text, t) if band_label else band_text
    caption = Caption(title, join_lines(shows, band), f"{band_text}\n{notes}")
    return Slide(caption, paint_with_band)
