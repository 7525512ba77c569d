"""Draws a student's result on one board beside the right answer."""

from collections.abc import Sequence
from typing import NamedTuple

from sweeplib.boards import BOMB, Board, Cell, board_size, differences
from sweeplib.drawing import board as board_drawing
from sweeplib.drawing import colors
from sweeplib.drawing.board import Values
from sweeplib.drawing.grid import fit_grid
from sweeplib.drawing.looks import CellLabel
from sweeplib.drawing.text import text
from sweeplib.playground.running_sketch import Reply, picture_reply
from sweeplib.recorder.recorder import install_recorder
from sweeplib.scene.items import Box
from sweeplib.student_code.goal import Case, Goal
from sweeplib.support.language import Translate, plural

_WIDTH, _HEIGHT = 1200, 760


class _Panel(NamedTuple):
    title: str
    values: Values
    wrong_cells: Sequence[Cell] = ()


def draw_comparison(case: Case, actual: Board | None, goal: Goal, t: Translate) -> Reply:
    """`actual` is None if the student's code gave no result."""
    given, expected = case
    title = t("Your program's result", "あなたのプログラムの結果")
    if actual is None:
        students = _Panel(title, _blank_result(given, goal))
        summary = t("No result", "結果なし")
    elif board_size(actual) != board_size(expected):
        students = _Panel(title, actual)
        summary = t("The wrong size", "大きさが違います")
    else:
        students = _Panel(title, actual, differences(actual, expected))
        summary = _count_wrong_cells(len(students.wrong_cells), t)
    panels = [students, _Panel(t("The right answer", "正しい結果"), expected)]
    if not goal.directions:  # else the right answer shows where the bombs were
        panels.insert(0, _Panel(t("The board given", "元の盤面"), given))

    alt_lines = []
    recorder = install_recorder()
    recorder.open(_WIDTH, _HEIGHT)
    with recorder.drawing(1):
        recorder.module.background(255)
        boxes = Box(30, 0, _WIDTH - 60, _HEIGHT).columns(len(panels), 20)
        for box, panel in zip(boxes, panels, strict=True):
            values = panel.values if goal.has_bombs else _as_labels(panel.values)
            _draw_panel(box, panel._replace(values=values), len(panels), t)
            alt_lines.append(panel.title)
            if panel is students:
                color = colors.CURRENT if actual == expected else colors.WRONG
                middle_x, _ = box.middle
                text(summary, middle_x, _HEIGHT - 60, 40, color, align="centre", bold=True)
                alt_lines.append(summary)
            alt_lines.append(board_drawing.board_in_words(values, t))
    return picture_reply(recorder.picture(), "\n".join(alt_lines))


def _count_wrong_cells(count: int, t: Translate) -> str:
    if count == 0:
        return t("The same on this board", "この盤面では一致")
    return t(f"Wrong in {plural(count, 'cell')}", f"{count} マスが違います")


def _blank_result(given: Board, goal: Goal) -> Values:
    """The board with None, which is drawn blank, for each cell but the bombs of a count."""
    return [[BOMB if goal.directions and value == BOMB else None for value in row] for row in given]


def _as_labels(values: Values) -> Values:
    return [[None if value is None else CellLabel(str(value)) for value in row] for row in values]


def _draw_panel(box: Box, panel: _Panel, panel_count: int, t: Translate) -> None:
    middle_x, _ = box.middle
    title_size = 42 if panel_count == 2 else 30
    text(panel.title, middle_x, 70, title_size, align="centre", bold=True, width=box.w)
    h, w = board_size(panel.values)
    side_margin = 55 if panel_count == 2 else 35
    grid = fit_grid(box.inset(side_margin, 185, side_margin, 125), h, w, largest=220)
    tints = dict.fromkeys(panel.wrong_cells, colors.WRONG_TINT)
    with board_drawing.board_layers(grid, panel.values, t, tints):
        board_drawing.flag_wrong(grid, panel.wrong_cells)
        board_drawing.draw_indices(grid, 30)
