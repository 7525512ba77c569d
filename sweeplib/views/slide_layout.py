"""Lay out the slide of a traced step: its boards on the left, and a panel for code on the right."""

from typing import NamedTuple

from sweeplib.boards import Cell, check_cell_size
from sweeplib.drawing.board import cell_size_for
from sweeplib.drawing.grid import Box, fit_grid
from sweeplib.drawing.visit import CellSizes, View, fit_view
from sweeplib.views.steps import LastStep, Step

_COMFORTABLE_CELL = 100  # pixels; for smaller cells, the boards take room from the code
_SMALLEST_TEXT = 20  # pixels, in a cell
_INDEX_ROOM = 60  # between two boards
_MOST_COLUMNS_BESIDE_CODE = 16


class Panel(NamedTuple):
    """The place and the type sizes of the code and its working."""

    box: Box
    code_size: int
    line_height: int
    tall_line_height: int  # for a short listing
    label_size: int
    summary_size: int  # in the last step


class SlideLayout(NamedTuple):
    views: list[View]  # one for each of the step's boards
    panel: Panel | None  # None if the boards need the whole slide


class _Shape(NamedTuple):
    h: int
    w: int
    ring: int

    @property
    def rows(self) -> int:
        return self.h + 2 * self.ring

    @property
    def columns(self) -> int:
        return self.w + 2 * self.ring


_BOARDS = Box(140, 232, 730, 724)
_PANEL = Panel(
    Box(890, 146, 980, 812),
    code_size=40,
    line_height=56,
    tall_line_height=64,
    label_size=32,
    summary_size=40,
)
_WIDER_BOARDS = Box(96, 232, 1000, 724)
_NARROWER_PANEL = Panel(
    Box(1126, 146, 754, 812),
    code_size=38,
    line_height=52,
    tall_line_height=58,
    label_size=28,
    summary_size=34,
)
_WHOLE_SLIDE = Box(140, 232, 1730, 724)


def lay_out_slide(step: Step, cell_size: int) -> SlideLayout:
    story = step.story
    shapes = [
        _Shape(len(board.values), len(board.values[0]), story.ring_of(board))
        for board in step.boards
    ]
    if not shapes:
        return SlideLayout([], _PANEL)
    largest = check_cell_size(cell_size)
    if story.speaks_of_bombs:
        sizes = CellSizes(largest, smallest_whole=72, close_up=92)
    else:
        for_text = min(
            cell_size_for(story.named_boards.longest_label, _SMALLEST_TEXT), _COMFORTABLE_CELL
        )
        close_up = 72 if len(shapes) < 3 else 56
        sizes = CellSizes(largest, max(48, for_text), max(close_up, for_text))

    is_wide = sum(shape.w for shape in shapes) > _MOST_COLUMNS_BESIDE_CODE
    if isinstance(step, LastStep) and is_wide and story.visits and not step.fault:
        return SlideLayout(_fit_views(_WHOLE_SLIDE, shapes, None, sizes), None)
    usual, wider = _whole_cell_size(_BOARDS, shapes), _whole_cell_size(_WIDER_BOARDS, shapes)
    gains = usual < min(wider, _COMFORTABLE_CELL) and wider >= sizes.smallest_whole
    if gains or len(shapes) > 1:
        panel = _NARROWER_PANEL
        if not story.speaks_of_bombs:  # its code is longer than the lesson's
            panel = panel._replace(code_size=36)
        return SlideLayout(_fit_views(_WIDER_BOARDS, shapes, _focus(step), sizes), panel)
    return SlideLayout(_fit_views(_BOARDS, shapes, _focus(step), sizes), _PANEL)


def _focus(step: Step) -> Cell | None:
    """The middle of a close-up: the current cell, or the place visited if that is far from it."""
    report = step.report
    if report and max(map(abs, report.offset)) > 2 and not step.story.speaks_of_bombs:
        return report.target
    return step.current


def _whole_cell_size(box: Box, shapes: list[_Shape]) -> int:
    """The size of a cell if all the boards stand whole in `box`, side by side."""
    width = box.w - _INDEX_ROOM * (len(shapes) - 1)
    columns = sum(shape.columns for shape in shapes)
    return int(min(width / columns, box.h / max(shape.rows for shape in shapes)))


def _fit_views(box: Box, shapes: list[_Shape], focus: Cell | None, sizes: CellSizes) -> list[View]:
    """Whole boards have cells of one size, so that their rows line up."""
    size = min(sizes.largest, _whole_cell_size(box, shapes))
    if len(shapes) == 1 or size < min(sizes.smallest_whole, sizes.largest):
        parts = box.columns(len(shapes), _INDEX_ROOM)
        return [
            fit_view(part, h, w, focus, sizes, ring)
            for part, (h, w, ring) in zip(parts, shapes, strict=True)
        ]
    width = size * sum(shape.columns for shape in shapes) + _INDEX_ROOM * (len(shapes) - 1)
    x = box.x + (box.w - width) / 2
    views = []
    for shape in shapes:
        part = box._replace(x=x, w=size * shape.columns)
        views.append(View(fit_grid(part, shape.h, shape.w, largest=size, ring=shape.ring)))
        x = part.right + _INDEX_ROOM
    return views
