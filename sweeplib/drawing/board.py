"""Draw a board: its cells, their values, the indices, and marks on single cells.

From the bottom up, a board is the hatched ring of places off the board, the cells, the indices
and the marks. `board_in_words` gives its alt text.
"""

import math
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import product
from typing import Any

from sweeplib.boards import BOMB, Cell
from sweeplib.drawing import marks
from sweeplib.drawing.badges import clear_of_badge
from sweeplib.drawing.colors import (
    BLACK,
    CURRENT,
    GREY,
    LIGHT_GREY,
    MID_GREY,
    VISITED,
    WHITE,
    WRITTEN,
    WRITTEN_TINT,
    WRONG,
    WRONG_TINT,
    ink_on,
)
from sweeplib.drawing.current_py5 import board_group, group, py5
from sweeplib.drawing.grid import Box, Grid
from sweeplib.drawing.looks import CellLabel
from sweeplib.drawing.text import text, text_width
from sweeplib.scene.items import Align
from sweeplib.support.errors import brief
from sweeplib.support.language import Translate, indices

Values = Sequence[Sequence[Any]]  # None leaves a cell blank
Tints = Mapping[Cell, int]  # background colours, for the cells that differ from the rest
SMALLEST_WITH_DIGITS = 11  # pixels; a board with smaller cells is drawn by `draw_map`
_LABEL_ROOM = 0.86  # the share of a cell's width that its text may take
_MOST_CELLS_IN_WORDS = 16 * 30  # the largest board of a worksheet


def board_in_words(values: Values, t: Translate, tints: Tints | None = None) -> str:
    """Describe a board for alt text: its rows, or only its size if large, and its tinted cells."""
    sentences = [_rows_in_words(values, t)]
    if tints and len(tints) <= _MOST_CELLS_IN_WORDS:
        sentences += _tints_in_words(tints, t)
    return t(" ", "").join(sentences)


def cells_in_words(label: str, cells: Iterable[Cell], t: Translate) -> str:
    """A sentence such as "Bombs: [1][2], [2][0].", or "" if there are no cells."""
    listed = t(", ", "、").join(map(indices, cells))
    return t(f"{label}: {listed}.", f"{label}：{listed}。") if listed else ""


def _rows_in_words(values: Values, t: Translate) -> str:
    h, w = len(values), len(values[0])
    if h * w > _MOST_CELLS_IN_WORDS:
        return t(f"A {h}×{w} board.", f"{h}×{w} の盤面。")
    cells = {(i, j): value for i, row in enumerate(values) for j, value in enumerate(row)}
    if all(value is None for value in cells.values()):
        return t(f"A blank {h}×{w} board.", f"すべて空欄の {h}×{w} の盤面。")
    rows = " / ".join(" ".join(map(_value_in_words, row)) for row in values)
    if any(isinstance(value, CellLabel) for value in cells.values()):
        return t(f"A {h}×{w} board: {rows}.", f"{h}×{w} の盤面：{rows}。")
    legend = t("* for a bomb", "* は爆弾")
    places = ""
    if None in cells.values():
        legend += t(" and _ for a blank", "、_ は空欄")
        # A screen reader may pass over each _, which would leave the bombs' columns unknown.
        bombs = [cell for cell, value in cells.items() if value == BOMB]
        places = cells_in_words(t(" Bombs", "爆弾"), bombs, t)
    return (
        t(f"A {h}×{w} board, {legend}: {rows}.", f"{h}×{w} の盤面（{legend}）：{rows}。") + places
    )


def _tints_in_words(tints: Tints, t: Translate) -> list[str]:
    """A sentence for each kind of tint that is used."""
    cells_by_label: dict[str, list[Cell]] = {}
    for cell, tint in tints.items():
        if tint == CURRENT:
            label = t("The dark cell", "濃い色のマス")
        elif tint == WRITTEN_TINT:
            label = t("Written", "書き込んだマス")
        elif tint == WRONG_TINT:
            label = t("Marked as different", "結果が異なるマス")
        else:
            label = t("Highlighted", "色付きのマス")
        cells_by_label.setdefault(label, []).append(cell)
    return [cells_in_words(label, cells, t) for label, cells in cells_by_label.items()]


def _value_in_words(value: Any) -> str:
    if isinstance(value, CellLabel):
        return value.text.strip() or "_"
    if value == BOMB:
        return "*"
    if value is None:
        return "_"
    return str(value)


@contextmanager
def board_layers(
    grid: Grid,
    values: Values,
    t: Translate,
    tints: Tints | None = None,
    numbered: Collection[Cell] = (),
) -> Iterator[None]:
    """Draw a board. The indices and marks that the `with` block draws join the board's group."""
    with board_group(board_in_words(values, t, tints)):
        draw_ring(grid)
        if grid.size < SMALLEST_WITH_DIGITS:
            draw_map(grid, values, tints or {})
        else:
            draw_cells(grid, WHITE, tints or {}, values, plain=False, numbered=numbered)
        yield


def draw_ring(grid: Grid) -> None:
    """Hatch the places off the board, and no others: a sketch may leave its cells unpainted."""
    if sides := grid.ring():
        marks.draw_hatching(sides, grid.size)


def draw_cells(
    grid: Grid,
    color: int,
    tints: Tints,
    values: Values | None = None,
    plain: bool = True,
    numbered: Collection[Cell] = (),
) -> None:
    """Draw the cells in view, each in its tint or else in `color`, with `values` if given.

    `plain` is the look of the lesson's original program: thin lines and large digits. The values
    of the `numbered` cells make room for a slide's ① to ⑨. A label's own fill beats a tint.
    """
    rows, columns = grid.board_part()
    for cell, tint in tints.items():
        if grid.shows(cell) and not grid.on_board(cell):
            marks.fill_box(grid.at(cell), tint)
    weight = 1 if plain else max(1, grid.size // 50)
    has_fills = any(_own_fill(values[i][j]) for i, j in product(rows, columns)) if values else False
    marks.set_stroke(MID_GREY if has_fills else BLACK, weight)
    for i, j in product(rows, columns):
        box = grid.at((i, j))
        value = values[i][j] if values else None
        fill = _own_fill(value) or tints.get((i, j), color)
        py5.fill(fill)
        py5.rect(*box)
        if isinstance(value, CellLabel):
            _draw_label(box, value.text, ink_on(fill), (i, j) in numbered)
        elif value is not None:
            _draw_value(box, value, ink_on(fill), plain, (i, j) in numbered)
            if value == BOMB:
                marks.set_stroke(BLACK, weight)  # drawing a bomb changes the stroke
    if not plain:
        _draw_edges(grid, weight * 2)


def _draw_edges(grid: Grid, weight: float) -> None:
    """Draw a thick line on each real edge of the board, and a zigzag where the view cuts it."""
    rows, columns = grid.board_part()
    box = grid.span(rows, columns)
    x, y = box.x, box.y
    edges = [
        (rows.start == 0, (x, y, box.right, y)),
        (rows.stop == grid.h, (x, box.bottom, box.right, box.bottom)),
        (columns.start == 0, (x, y, x, box.bottom)),
        (columns.stop == grid.w, (box.right, y, box.right, box.bottom)),
    ]
    marks.draw_segments([edge for is_real, edge in edges if is_real], BLACK, weight)
    for is_real, edge in edges:
        if not is_real:
            marks.draw_zigzag(edge, min(12, grid.size / 4), weight)


def draw_map(grid: Grid, values: Values, tints: Tints) -> None:
    """Draw a board whose cells are too small for digits: lines, bombs, and its labels' fills."""
    rows, columns = grid.board_part()
    box = grid.span(rows, columns)
    marks.fill_box(box, WHITE)
    for i, j in product(rows, columns):
        if (fill := _own_fill(values[i][j])) and fill != WHITE:
            py5.fill(fill)
            py5.rect(*grid.at((i, j)))
    for cell, tint in tints.items():
        marks.fill_box(grid.at(cell), tint)
    if grid.size >= 5:
        marks.draw_segments(marks.grid_lines(box, grid.size), LIGHT_GREY, 1)
    marks.outline_box(box, BLACK, 2)
    py5.no_stroke()
    py5.fill(BLACK)
    for i, j in product(rows, columns):
        if values[i][j] == BOMB:
            py5.rect(*grid.at((i, j)))


def fills_of(values: Values, tints: Tints) -> Tints:
    """The colour of each cell that is not plain white, as `draw_cells` paints it."""
    fills = dict(tints)
    for i, row in enumerate(values):
        for j, value in enumerate(row):
            if fill := _own_fill(value):
                fills[i, j] = fill
    return fills


def _own_fill(value: Any) -> int | None:
    return value.fill if isinstance(value, CellLabel) else None


def _draw_value(box: Box, value: Any, color: int, plain: bool, is_numbered: bool) -> None:
    size = box.w
    if value == BOMB and size < (24 if plain else 40):
        marks.fill_box(box, BLACK)  # too small for the number or the picture
    elif plain:
        text(brief(value, 6), *box.middle, size * 0.7, color, align="centre", width=size * 0.9)
    elif value == BOMB:
        radius = min(size * 0.42, max(size * 0.235, 17))  # a small cell is nearly all bomb
        centre = clear_of_badge(box, radius=radius * marks.SPIKE) if is_numbered else box.middle
        draw_bomb(centre, radius, color)
    else:
        _draw_label(box, brief(value, 6), color, is_numbered)


def cell_size_for(label: str, text_size: float) -> int:
    """The smallest cell in which the label has letters of that size."""
    return math.ceil(text_width(label, text_size, bold=True) / _LABEL_ROOM)


def _draw_label(box: Box, label: str, color: int, is_numbered: bool) -> None:
    """A long label shrinks. In a numbered cell, a short one leaves room for an arrow."""
    if not label:
        return
    room = box.w * (0.66 if is_numbered and len(label) <= 3 else _LABEL_ROOM)
    size = box.w * 0.5 if is_numbered else min(box.w * 0.7, max(box.w * 0.5, 36))
    size = min(size, size * room / max(1, text_width(label, size, bold=True)))
    centre = box.middle
    if is_numbered:
        centre = clear_of_badge(box, text_width(label, size, bold=True), size * 0.8)
    text(label, *centre, size, color, align="centre", bold=True)


def draw_bomb(centre: tuple[float, float], radius: float, color: int = BLACK) -> None:
    with group("bomb", name_ja="爆弾"):
        marks.draw_spiky_ball(centre, radius, color)
        text_color = BLACK if color == WHITE else WHITE
        text(str(BOMB), *centre, radius * 1.2, text_color, align="centre", bold=True)


def draw_indices(grid: Grid, size: float, current: Cell | None = None, color: int = GREY) -> None:
    """Draw row numbers to the left and column numbers above, with those of `current` in bold."""
    current_i, current_j = current or (None, None)

    def draw_index(index: int, x: float, y: float, align: Align, is_current: bool) -> None:
        text(str(index), x, y, size, CURRENT if is_current else color, align=align, bold=is_current)

    interval = _index_interval(grid.size, size)
    for i in grid.rows:
        if i % interval == 0:
            _, y = grid.at((i, 0)).middle
            draw_index(i, grid.x - size * 0.4, y, "right", i == current_i)
    for j in grid.columns:
        if j % interval == 0:
            x, _ = grid.at((0, j)).middle
            draw_index(j, x, grid.y - size * 0.75, "centre", j == current_j)


def _index_interval(cell_size: float, text_size: float) -> int:
    """How many cells apart the indices must be, so as not to crowd each other."""
    for interval in 1, 2, 5, 10, 20:
        if interval * cell_size >= text_size * 1.6:
            return interval
    return 50


def outline_cell(grid: Grid, cell: Cell, color: int = VISITED) -> None:
    """Draw a thick border round a cell, if it is in view."""
    if grid.shows(cell):
        marks.outline_box(grid.at(cell), color, max(2, grid.size / 14))


def flag_wrong(grid: Grid, cells: Sequence[Cell]) -> None:
    """Give each cell a border and a folded corner, so that it stands out without its colour."""
    for cell in filter(grid.shows, cells):
        box = grid.at(cell)
        fold = grid.size * 0.26
        with group("flag"):
            outline_cell(grid, cell, WRONG)
            py5.fill(WRONG)
            py5.triangle(box.right, box.y, box.right - fold, box.y, box.right, box.y + fold)


def frame_cell(grid: Grid, cell: Cell, color: int) -> None:
    """Draw a thick border with a white line inside it, which shows on a cell of any colour."""
    if grid.shows(cell):
        weight = max(2, grid.size / 14)
        marks.outline_box(grid.at(cell).inset(*[weight * 0.6] * 4), WHITE, weight / 2)
        outline_cell(grid, cell, color)


def flag_written(grid: Grid, cell: Cell) -> None:
    """Give the cell a border and a filled lower corner, so that it shows without its colour."""
    if grid.shows(cell):
        box = grid.at(cell)
        fold = grid.size * 0.28
        with group("written"):
            frame_cell(grid, cell, WRITTEN)
            py5.fill(WRITTEN)
            marks.set_stroke(WHITE, max(1, grid.size / 40))
            x, y = box.right, box.bottom
            py5.triangle(x, y, x - fold, y, x, y - fold)
            outline_cell(grid, cell, WRITTEN)


def draw_crash(grid: Grid, cell: Cell, is_numbered: bool = False) -> None:
    """Draw an exclamation mark on the place whose read raised an error."""
    if grid.shows(cell):
        box, diameter = grid.at(cell), max(26, grid.size * 0.52)
        middle = clear_of_badge(box, radius=diameter / 2) if is_numbered else box.middle
        with group("crash"):
            marks.draw_disc(middle, diameter, WRONG, WRONG)
            text("!", *middle, max(21, grid.size * 0.42), WHITE, align="centre", bold=True)
