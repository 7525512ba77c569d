"""A sketch's own loop as steps, and what surrounds the cells that the sketch paints itself."""

import linecache
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from textwrap import shorten

from sweeplib.boards import BOMB, Board, Cell, check_directions, differences
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import (
    SMALLEST_WITH_DIGITS,
    Values,
    board_in_words,
    draw_indices,
    draw_ring,
    flag_wrong,
)
from sweeplib.drawing.geometry import Box, Grid, Square
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import CAPTION_HEIGHT
from sweeplib.drawing.text import code, paragraph
from sweeplib.drawing.visit import View, draw_overview, mark_visit, ring_for, view_of
from sweeplib.errors import InputError, brief
from sweeplib.language import Translate, indices, translator
from sweeplib.loops.replay import Recording, Visits
from sweeplib.loops.run import Visit, uncollected
from sweeplib.player import Caption
from sweeplib.scene.current import group, py5
from sweeplib.views import words

_FAULT_HEIGHT = 92


class Replay(list["Step"]):
    """A step for each `yield i, j, di, dj` of `loop`, then one for the finished board."""

    def __init__(
        self, loop: Callable[[Board], Visits], board: Board, directions: int = 8, lang: str = "en"
    ) -> None:
        if not callable(loop):
            raise InputError(
                "Replay takes the function itself: write count, not count(board).",
                "Replay には関数そのものを渡します。count(board) ではなく count と書いてください。",
            )
        check_directions(directions)
        t, run = translator(lang), Recording(loop, board, directions)
        self.last = LastStep(run, len(run.visits), t)
        with uncollected():
            super().__init__([*(Step(run, n, t) for n in range(len(run.visits))), self.last])

    def compare_with(self, counts: Board) -> None:
        """Have the last step mark each cell that differs from these counts."""
        if not self.last.fault:
            self.last.differing = differences(self.last.values, counts)


@dataclass(slots=True)
class Step:
    run: Recording
    n: int
    t: Translate
    differing: Sequence[Cell] = ()

    @property
    def fault(self) -> InputError | None:
        return self.run.fault if self.n == len(self.run.visits) else None

    @property
    def visit(self) -> Visit | None:
        return self.run.visits[self.n]

    @property
    def current(self) -> Cell | None:
        """[i][j]"""
        return self.visit and self.visit.cell

    @property
    def visited(self) -> Cell | None:
        """[i + di][j + dj]"""
        return self.visit and self.visit.target

    @property
    def group(self) -> Cell | None:
        return self.current

    def number(self, i: int, j: int) -> str:
        """What stands in that cell now: nothing, until the loop comes to it."""
        value = self.run.value((i, j), self.n)
        return "" if value is None else brief(value, 6)

    @property
    def values(self) -> Values:
        run = self.run
        return [[run.value((i, j), self.n) for j in range(run.w)] for i in range(run.h)]

    @property
    def title(self) -> str:
        run, verdict = self.run, self.run.verdict(self.n)
        cell, target, read, *_ = run.visits[self.n]
        added = run.added(target if verdict == "adds" else cell, self.n)
        asked = read if verdict == "stray" else target
        return words.visit_title(run, self.n, asked, read, added, self.t)

    @property
    def detail(self) -> str:
        return words.counters(self.visit) if self.visit else ""

    @property
    def caption(self) -> Caption:
        run, n, verdict = self.run, self.n, self.run.verdict(self.n)
        cell, (ni, nj), read, *_ = visit = run.visits[n]
        test = None
        if read and verdict != "unclear":
            test = f"cell{indices(read)} == -1", run.value(read, n - 1) == BOMB
        elif verdict == "off":
            test = f"0 <= {ni} < {run.h} and 0 <= {nj} < {run.w}", False
        elif not read and run.directions == 4 and sum(visit.offset) % 2 == 0:
            test = "(di + dj) % 2 != 0", False
        alt = words.visit_alt(run, n, self.title, test, run.value(cell, n), self.t)
        return Caption(f"{indices(cell)} {self.title}", alt)


class LastStep(Step):
    """The finished board; or the board as far as the loop got, and its `fault`."""

    group = None

    @property
    def visit(self) -> Visit | None:
        return self.run.fatal

    @property
    def title(self) -> str:
        return words.end_title(self.fault, len(self.differing), self.t)

    @property
    def detail(self) -> str:
        return super().detail if self.fault else words.summary(self.run, self.t)

    @property
    def caption(self) -> Caption:
        t, fault = self.t, self.fault
        rest = t(fault.en, fault.ja) if fault else board_in_words(self.values, t)
        return Caption(self.title, words.sentences(t, self.title, self.detail, rest))


@contextmanager
def board_view(step: Step, cell_size: int = 50) -> Iterator[list[Square]]:
    """Gives `i, j, x, y, size` for each cell to paint: all that fit, or those around the visit.

    The hatching goes beneath what the block paints, and the indices and marks above it.
    """
    view, values = _view(step, cell_size), step.values
    grid = view.grid
    cells = [c for c in grid.cells() if grid.on_board(c) or c in (step.current, step.visited)]
    with group("board", board_in_words(values, step.t)):
        with layer():
            draw_ring(grid)
        yield grid.squares(cells)
        with layer():
            _mark(step, view.grid)
    with layer():
        tints = dict.fromkeys(step.differing, colors.WRONG)
        draw_overview(view, values, {step.current: colors.CURRENT} if step.current else tints)
        if step.fault:
            _draw_fault(step.fault, step.t)


def _view(step: Step, cell_size: int) -> View:
    run, below = step.run, CAPTION_HEIGHT + 8 + (_FAULT_HEIGHT if step.fault else 0)
    box = Box(34, 28, max(60, py5.width - 44), max(60, py5.height - 28 - below))
    sizes, ring = (cell_size, 28, 44), ring_for([*run.visits[:200], run.fatal])
    view = view_of(box, run.h, run.w, step.current, sizes, ring)
    if view.grid.size >= min(SMALLEST_WITH_DIGITS, cell_size):
        return view
    return view_of(box, run.h, run.w, next(iter(step.differing), (0, 0)), sizes, ring)


def _mark(step: Step, grid: Grid) -> None:
    run = step.run
    draw_indices(grid, 16, step.current)
    flag_wrong(grid, step.differing)
    if visit := step.visit:
        own = run.visits_back(visit.cell, step.n)
        so_far = {run.visits[n].target: run.verdict(n) == "off" for n in own}
        read = visit.read if not step.fault and run.verdict(step.n) != "unclear" else None
        mark_visit(grid, visit.cell, so_far, visit.target, read or visit.target, bool(step.fault))


def _draw_fault(fault: InputError, t: Translate) -> None:
    band = Box(0, py5.height - CAPTION_HEIGHT - _FAULT_HEIGHT, py5.width, _FAULT_HEIGHT)
    marks.block(band, colors.WRONG_TINT)
    linecache.checkcache(fault.place)
    line = shorten(linecache.getline(fault.place, fault.line or 0), 60, placeholder="…")
    code(line, 12, band.y + 20, 18, width=band.w - 24)
    paragraph(t(fault.en, fault.ja), band.inset(12, 36, 12, 2), 19, colors.WRONG, bold=True)
