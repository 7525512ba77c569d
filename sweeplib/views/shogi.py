"""A shogi piece's moves as steps: each offset, then every cell that it can reach."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from sweeplib import shogi
from sweeplib.boards import OFFSETS, Cell, check_cell, order_marks
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import draw_cells, draw_ray, outline
from sweeplib.drawing.current_py5 import board_group, group, py5
from sweeplib.drawing.grid import Box, Grid, fit
from sweeplib.drawing.layer import layer
from sweeplib.drawing.text import text
from sweeplib.player import Caption
from sweeplib.shogi import SIDE, Position, Reach
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Translate, indices, plural, translator
from sweeplib.views.captions import sentences
from sweeplib.views.yielded_directions import Direction, directions_of

Reaches = Iterator[tuple[int, int, int, list[Cell]]]
_YIELD = "yield di, dj, limit, cells"
SHOGI_GRID = fit(Box(25, 1, 450, 450), 9, 9, largest=50)
_PIECE_OUTLINE = [(0, -0.43), (0.29, -0.3), (0.38, 0.42), (-0.38, 0.42), (-0.29, -0.3)]


@dataclass
class ShogiStep:
    board: Position
    place: Cell
    reach: Reach | None
    allowed: list[Cell]  # found so far
    title: str
    caption: Caption


def shogi_steps(
    piece: str,
    place: Cell,
    others: Mapping[Cell, str],
    lang: str = "en",
    loop: Callable[[Position, int, int], Reaches] | None = None,
) -> list[ShogiStep]:
    """`loop` is the sketch's own generator. Without one, the rules of `sweeplib.shogi` decide."""
    t, kind = translator(lang), shogi.kind_of(piece)
    place = check_cell(SIDE, SIDE, place, "place", ("the place", "位置"))
    board = _position(piece, place, others)
    name = t(kind.name, kind.name_ja)
    subject = t(f"Shogi: the {name} on {indices(place)}.", f"将棋：{indices(place)} の{name}。")
    steps, allowed = [], list[Cell]()

    def add(reach: Reach | None, title: str) -> None:
        cells = " ".join(map(indices, reach.cells if reach else allowed))
        alt = sentences(t, subject, title)
        caption = Caption(title, alt, f"{alt}\n{cells}".strip())
        steps.append(ShogiStep(board, place, reach, allowed, title, caption))

    if loop:
        yielded = directions_of(loop([row[:] for row in board], *place), SIDE, _YIELD, int)
        goes_by_offsets = all(each.cells == _line(place, each)[:-1] for each in yielded)
        reaches = [_reach(board, place, each, goes_by_offsets) for each in yielded]
    else:
        reaches = shogi.reaches(board, *place)
    is_jump = kind is shogi.KINDS["N"]  # a knight's jumps are no part of the two loops
    numbers = order_marks([r.offset for r in reaches if r.offset in OFFSETS or not is_jump])
    for reach in reaches:
        allowed = list(dict.fromkeys(allowed + reach.cells))
        offset = "di = {}, dj = {}".format(*reach.offset)
        add(reach, f"{numbers.get(reach.offset, '')} {offset}:  {_why(reach, t)}".lstrip())
    count = len(allowed)
    add(
        None, t(f"The {name} can reach {plural(count, 'cell')}", f"{name}が動けるのは {count} マス")
    )
    return steps


def _line(place: Cell, direction: Direction) -> list[Cell]:
    """As many cells along (di, dj) as the loop reached, and the next one."""
    (i, j), (di, dj) = place, direction.offset
    return [(i + k * di, j + k * dj) for k in range(1, len(direction.cells) + 2)]


def _reach(board: Position, place: Cell, direction: Direction, goes_by_offsets: bool) -> Reach:
    """What a sketch's loop yielded, with what stopped it if the board bears that out."""
    (i, j), (offset, limit, cells) = place, direction

    def stands_on(cell: Cell) -> Literal["edge", "empty", "own", "enemy"]:
        if not SHOGI_GRID.on_board(cell):
            return "edge"
        if not (there := board[cell[0]][cell[1]]):
            return "empty"
        return "own" if there.isupper() == board[i][j].isupper() else "enemy"

    beyond = _line(place, direction)[-1]
    if not cells and limit <= 0:
        return Reach(offset, cells, beyond, "not its move")
    if cells and goes_by_offsets and stands_on(cells[-1]) == "enemy":
        return Reach(offset, cells, cells[-1], "enemy")
    if goes_by_offsets and len(cells) < limit and stands_on(beyond) in ("edge", "own"):
        return Reach(offset, cells, beyond, stands_on(beyond))
    if len(cells) == 1 and stands_on(cells[0]) == "empty":
        return Reach(offset, cells, cells[0], "empty")
    return Reach(offset, cells, cells[-1] if cells else beyond, "unknown")


def _why(reach: Reach, t: Translate) -> str:
    count = len(reach.cells)
    cells = plural(count, "cell")
    match reach.ends_at, count:
        case "not its move", _:
            return t("no, not one of its moves", "この駒は動けない方向")
        case "edge", 0:
            return t("no, off the board", "盤面外なので動けない")
        case "own", 0:
            return t("no, an own piece blocks", "味方がいて動けない")
        case "edge", _:
            return t(f"{cells}, up to the edge", f"盤面の端まで {count} マス")
        case "own", _:
            return t(f"{cells}, then an own piece", f"味方の手前まで {count} マス")
        case "enemy", 1:
            return t("yes, and takes the enemy", "相手の駒を取れる")
        case "enemy", _:
            return t(f"{cells}, taking an enemy", f"{count} マス先の相手を取れる")
        case "empty", _:
            return t("yes, the cell is empty", "空いているので動ける")
    return t(cells, f"動けるのは {count} マス")


def _position(piece: str, place: Cell, others: Mapping[Cell, str]) -> Position:
    if not isinstance(others, Mapping):
        example = '{(3, 4): "p"}'
        raise InputError(
            f"others must map cells to pieces, like {example}, not {brief(others)}.",
            f"others は {example} のようにマスと駒の組で書きます（今は {brief(others)}）。",
            star="others",
        )
    board = [[""] * SIDE for _ in range(SIDE)]
    for cell, other in others.items():
        i, j = check_cell(SIDE, SIDE, cell, "others")
        board[i][j] = shogi.letters_of(other, "others")
    board[place[0]][place[1]] = shogi.letters_of(piece)  # in the place of any other there
    return board


@layer()
def draw_shogi(step: ShogiStep, grid: Grid = SHOGI_GRID) -> None:
    tints = dict.fromkeys(step.allowed, colors.CURRENT_TINT) | {step.place: colors.CURRENT}
    with board_group(step.caption.alt):
        draw_cells(grid, colors.WOOD, tints)
        for cell in grid.cells():
            if piece := step.board[cell[0]][cell[1]]:
                _draw_piece(grid.at(cell), piece)
                if cell in step.allowed:
                    outline(grid, cell, colors.CURRENT)
            elif cell in step.allowed:
                marks.disc(grid.at(cell).middle, grid.size * 0.3, colors.CURRENT, colors.CURRENT)
        if reach := step.reach:
            end = reach.cells[-1] if reach.cells else reach.end
            draw_ray(grid, step.place, end, reach.offset, failed=not reach.cells)
        if grid is SHOGI_GRID:  # it leaves no room above, so columns are numbered inside
            for k in range(grid.h):
                x, y = grid.at((k, k)).middle
                color = colors.PAPER if step.place == (0, k) else colors.GREY
                text(str(k), grid.x - 7, y, 16, colors.GREY, align="right")
                text(str(k), x - 23, grid.y + 8, 14, color)


def _draw_piece(box: Box, piece: str) -> None:
    with group("piece"), py5.push_matrix():
        py5.translate(*box.middle)
        py5.rotate(0 if piece.isupper() else py5.PI)
        py5.fill(colors.PIECE)
        marks.pen(colors.INK, 1)
        with py5.begin_closed_shape():
            for x, y in _PIECE_OUTLINE:
                py5.vertex(x * box.w, y * box.w)
        color = colors.WRONG if piece.startswith("+") else colors.INK
        kanji = shogi.kind_of(piece).kanji
        text(kanji, 0, box.w * 0.05, box.w * 0.54, color, align="centre", bold=True)
