"""An Othello move as steps: its eight directions, then the result."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sweeplib import othello
from sweeplib.boards import OFFSETS, Board, Cell, check_cell, order_marks
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import draw_cells, draw_indices, draw_ray
from sweeplib.drawing.current_py5 import board_group
from sweeplib.drawing.grid import Box, Grid, fit
from sweeplib.drawing.layer import layer
from sweeplib.othello import BLACK, EMPTY, SIDE, WHITE
from sweeplib.player import Caption
from sweeplib.support.errors import one_of
from sweeplib.support.language import Translate, indices, plural, translator
from sweeplib.views.captions import direction_name, sentences
from sweeplib.views.yielded_directions import directions_of

Rays = Iterator[tuple[int, int, Cell, list[Cell]]]
RayLoop = Callable[[Board, int, int, int, int], Rays]
_YIELD = "yield di, dj, (ni, nj), flips"
OTHELLO_GRID = fit(Box(50, 24, 400, 400), 8, 8, largest=50)
_DISC_COLORS = {BLACK: colors.INK, WHITE: colors.PAPER}


class ShownRay(NamedTuple):
    """An `othello.Ray`, from a loop that may have been edited to stop and flip anywhere."""

    offset: Cell  # di and dj
    way: Cell | None  # the direction in which `end` really lies, if it is in a line from the move
    run: list[Cell]  # the cells between the move and `end`
    end: Cell
    ends_at: str  # "edge", "empty", "own" or "other"
    flips: list[Cell]


def _rules(board: Board, i: int, j: int, own: int, other: int) -> Rays:
    """The loop of a sketch that holds none."""
    for ray in othello.rays(board, own, i, j):
        yield *ray.offset, ray.end, ray.flips


@dataclass
class OthelloStep:
    """`board` is what is drawn. A click on one of `legal` is a move by `turn`."""

    board: Board
    turn: int
    legal: list[Cell]
    title: str
    detail: str
    lang: str
    move: Cell | None = None
    ray: ShownRay | None = None
    flips: list[Cell] = field(default_factory=list)
    loop: RayLoop = _rules

    @property
    def caption(self) -> Caption:
        t = translator(self.lang)
        place = t(" at ", "、着手は ") + indices(self.move) if self.move else ""
        alt = sentences(t, t("Othello", "オセロ") + place, self.title, self.detail)
        return Caption(self.title, alt, alt)

    def after(self, move: Cell) -> list["OthelloStep"]:
        """The steps of another move, made from the position that this step shows."""
        return move_steps(self.board, self.turn, move, self.lang, self.loop)


def othello_steps(
    position: str,
    turn: str = "black",
    move: Cell | None = None,
    lang: str = "en",
    loop: RayLoop = _rules,
) -> list[OthelloStep]:
    """The steps of `move`; without one, only the position and its legal moves.

    `loop` decides the rays, the flips, and so which moves are legal.
    """
    one_of("turn", turn, "black", "white")
    board, player = othello.parse_position(position), BLACK if turn == "black" else WHITE
    if move is None:
        return [_position(board, player, translator(lang)("The position", "今の局面"), lang, loop)]
    return move_steps(board, player, move, lang, loop)


def move_steps(
    board: Board, player: int, move: Cell, lang: str, loop: RayLoop = _rules
) -> list[OthelloStep]:
    move = check_cell(SIDE, SIDE, move, "move", ("the move", "着手"))
    t, legal = translator(lang), _legal_moves(board, player, loop)
    # A move that only an edit to the loop has spoilt is still shown, with its failing rays.
    if move not in legal and move not in othello.legal_moves(board, player):
        raise othello.illegal_move(board, move, legal)
    rays = _rays(board, player, move, loop)
    numbers = order_marks([ray.offset for ray in rays])
    steps, flips = [], list[Cell]()
    for ray in rays:
        flips = list(dict.fromkeys(flips + ray.flips))
        title = numbers[ray.offset]
        if ray.way:
            title += " " + direction_name(ray.way, t).capitalize()
        title += "   di = {}, dj = {}".format(*ray.offset)
        why = _why(ray, board, player, t)
        steps.append(OthelloStep(board, player, legal, title, why, lang, move, ray, flips, loop))
    after = [row[:] for row in board]
    for ni, nj in [move, *flips]:
        after[ni][nj] = player
    side = _side(player, t)
    title = t(f"{side} flips {plural(len(flips), 'disc')}", f"{side}が {len(flips)} 個裏返した")
    result = _position(after, othello.opponent(player), title, lang, loop)
    result.move, result.flips = move, flips
    return [*steps, result]


def _rays(board: Board, player: int, move: Cell, loop: RayLoop) -> list[ShownRay]:
    other, rays = othello.opponent(player), []
    yielded = loop([row[:] for row in board], *move, player, other)
    for (di, dj), end, flips in directions_of(yielded, SIDE, _YIELD, tuple):
        way, run = _line_to(end, move, (di, dj))
        disc = board[end[0]][end[1]] if OTHELLO_GRID.on_board(end) else None
        ends_at = {None: "edge", EMPTY: "empty", player: "own", other: "other"}[disc]
        rays.append(ShownRay((di, dj), way, run, end, ends_at, flips))
    return rays


def _line_to(end: Cell, move: Cell, offset: Cell) -> tuple[Cell | None, list[Cell]]:
    """The direction from `move` to `end`, usually `offset`, and the cells between them."""
    for di, dj in offset, *OFFSETS:
        line = [(move[0] + k * di, move[1] + k * dj) for k in range(1, 2 * SIDE)]
        if end in line:
            return (di, dj), line[: line.index(end)]
    return None, []


def _legal_moves(board: Board, player: int, loop: RayLoop) -> list[Cell]:
    empty = [(i, j) for i, j in OTHELLO_GRID.cells() if board[i][j] == EMPTY]
    return [cell for cell in empty if any(ray.flips for ray in _rays(board, player, cell, loop))]


def _why(ray: ShownRay, board: Board, player: int, t: Translate) -> str:
    opponent = othello.opponent(player)
    count, other = len(ray.run), _side(opponent, t).lower()
    end = {
        "edge": t("the edge", "盤面の端"),
        "empty": t("an empty cell", "空きマス"),
        "own": t("an own disc", "自分の石"),
        "other": t(f"a {other} disc", f"{other}の石"),
    }[ray.ends_at]
    passed = {board[i][j] if OTHELLO_GRID.on_board((i, j)) else None for i, j in ray.run}
    seen = t(f"Stops at {end}", f"{end}で止まる")
    if passed == {opponent}:
        seen = t(f"{count} {other}, then {end}", f"{other} {count} 個の先に{end}")
    elif ray.way and not ray.run:
        seen = t(f"Straight to {end}", f"すぐ{end}")
    if not ray.flips:
        return seen + t(" → no flip", " → 裏返らない")
    return seen + t(f" → flip {len(ray.flips)}", f" → {len(ray.flips)} 個裏返る")


def _position(board: Board, player: int, title: str, lang: str, loop: RayLoop) -> OthelloStep:
    """Whose turn it really is: a side without a move passes, and two passes end the game."""
    t, other = translator(lang), othello.opponent(player)
    side, other_side = _side(player, t), _side(other, t)
    black, white = (sum(row.count(disc) for row in board) for disc in (BLACK, WHITE))
    if legal := _legal_moves(board, player, loop):
        detail = t(f"{side} to move, on one of the dots", f"{side}の番：点のマスに打てる")
    elif legal := _legal_moves(board, other, loop):
        player = other
        detail = t(f"{side} must pass: {other_side} to move", f"{side}はパス：{other_side}の番")
    else:
        winner = _side(BLACK if black > white else WHITE, t)
        end = t("a draw", "引き分け") if black == white else t(f"{winner} wins", f"{winner}の勝ち")
        detail = t(f"Game over: {end}", f"終局：{end}")
    score = t(f"   ● {black}  ○ {white}", f"   黒 {black}  白 {white}")
    return OthelloStep(board, player, legal, title + score, detail, lang, loop=loop)


def _side(player: int, t: Translate) -> str:
    return t("Black", "黒") if player == BLACK else t("White", "白")


@layer()
def draw_othello(step: OthelloStep, grid: Grid = OTHELLO_GRID) -> None:
    ray = step.ray
    looked_at = [cell for cell in [*ray.run, ray.end] if grid.on_board(cell)] if ray else []
    tints = dict.fromkeys(looked_at, colors.VISITED_TINT)
    with board_group(step.caption.alt):
        draw_cells(grid, colors.FELT, tints | ({step.move: colors.CURRENT} if step.move else {}))
        for cell in grid.cells():
            _draw_disc(step, cell, grid.at(cell))
        if ray and step.move:
            draw_ray(grid, step.move, ray.end, ray.way or ray.offset, failed=not ray.flips)
        if grid is OTHELLO_GRID:
            draw_indices(grid, 16, step.move)


def _draw_disc(step: OthelloStep, cell: Cell, box: Box) -> None:
    disc = step.turn if cell == step.move and step.ray else step.board[cell[0]][cell[1]]
    if disc != EMPTY:
        edge = colors.PAPER if cell == step.move else colors.INK
        marks.disc(box.middle, box.w * 0.76, _DISC_COLORS[disc], edge, box.w / 32)
    elif cell in step.legal:
        marks.disc(box.middle, box.w * 0.2, _DISC_COLORS[step.turn])
    if cell in step.flips:
        marks.disc(box.middle, box.w * 0.3, colors.VISITED, colors.PAPER, box.w / 25)
