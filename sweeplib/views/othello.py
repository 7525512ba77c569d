"""The `othello` sketch: a move as one step for each direction, then one for the result.

A ray is the line of cells that the loop follows from the move in one direction.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from sweeplib import othello
from sweeplib.boards import OFFSETS, Board, Cell, check_cell, order_marks
from sweeplib.drawing import colors, marks
from sweeplib.drawing.arrows import draw_ray
from sweeplib.drawing.board import cells_in_words, draw_cells, draw_indices
from sweeplib.drawing.current_py5 import board_group
from sweeplib.drawing.grid import Box, Grid, fit_grid
from sweeplib.drawing.layer import layer
from sweeplib.othello import BLACK, EMPTY, SIDE, WHITE
from sweeplib.player import Caption
from sweeplib.support.errors import one_of
from sweeplib.support.language import Translate, plural, translator
from sweeplib.views.captions import direction_name, join_lines, join_sentences
from sweeplib.views.yielded_directions import collect_directions

Rays = Iterator[tuple[int, int, Cell, list[Cell]]]  # di, dj, where the ray stopped, its flips
RayLoop = Callable[[Board, int, int, int, int], Rays]  # takes board, i, j, own, other
_EXPECTED_YIELD = "yield di, dj, (ni, nj), flips"
OTHELLO_GRID = fit_grid(Box(50, 24, 400, 400), 8, 8, largest=50)
_DISC_COLORS = {BLACK: colors.BLACK, WHITE: colors.WHITE}


class ShownRay(NamedTuple):
    """An `othello.Ray`, from a loop that may have been edited to stop and flip anywhere."""

    offset: Cell  # di and dj
    direction: Cell | None  # from the move to `end`; only an edit makes it other than `offset`
    between: list[Cell]  # the cells between the move and `end`
    end: Cell
    ends_at: str  # "edge", "empty", "own" or "other"
    flips: list[Cell]


def _standard_loop(board: Board, i: int, j: int, own: int, other: int) -> Rays:
    """The rays by the real rules of Othello, where no sketch gives a loop, as on a slide."""
    for ray in othello.rays(board, own, i, j):
        yield *ray.offset, ray.end, ray.flips


@dataclass
class OthelloStep:
    """One picture: a ray of a move, or a position if `ray` is None.

    `board` is what is drawn. A click on one of the `legal` cells is a move by the player `turn`.
    """

    board: Board
    turn: int
    legal: list[Cell]
    title: str
    detail: str
    lang: str
    move: Cell | None = None
    ray: ShownRay | None = None
    flips: list[Cell] = field(default_factory=list)
    loop: RayLoop = _standard_loop

    @property
    def caption(self) -> Caption:
        t = translator(self.lang)
        notes = join_sentences(t, self.title, self.detail)
        return Caption(self.title, join_lines(self.title, self.detail, self.board_in_words), notes)

    @property
    def board_in_words(self) -> str:
        """The alt text of the board: its discs, and all that is marked on it."""
        t = translator(self.lang)
        discs = {cell: self.disc_at(cell) for cell in OTHELLO_GRID.cells()}
        black = [cell for cell, disc in discs.items() if disc == BLACK]
        white = [cell for cell, disc in discs.items() if disc == WHITE]
        dots = [cell for cell in self.legal if discs[cell] == EMPTY]
        side = _side_name(self.turn, t)
        if self.ray:
            flips = t("Discs to flip, so far", "ここまでに見つけた裏返る石")
        else:
            flips = t("Flipped discs", "裏返った石")
        parts = [t("An 8×8 Othello board.", "8×8 のオセロの盤面。")]
        if self.move:
            parts.append(cells_in_words(t("The move", "着手"), [self.move], t))
        if self.ray and OTHELLO_GRID.on_board(self.ray.end):
            parts.append(cells_in_words(t("The arrow ends at", "矢印の先"), [self.ray.end], t))
        return join_lines(
            *parts,
            cells_in_words(flips, self.flips, t),
            cells_in_words(t("Black discs", "黒の石"), black, t),
            cells_in_words(t("White discs", "白の石"), white, t),
            cells_in_words(t(f"Dots, where {side} can move", f"{side}が打てる点のマス"), dots, t),
        )

    def disc_at(self, cell: Cell) -> int:
        """The disc that is drawn in a cell, or EMPTY."""
        if self.ray and cell == self.move:
            return self.turn  # a ray's board is the one from before the move
        i, j = cell
        return self.board[i][j]

    def after(self, move: Cell) -> list["OthelloStep"]:
        """The steps of another move, made from the position that this step shows."""
        return move_steps(self.board, self.turn, move, self.lang, self.loop)


def othello_steps(
    position: str,
    turn: str = "black",
    move: Cell | None = None,
    lang: str = "en",
    loop: RayLoop = _standard_loop,
) -> list[OthelloStep]:
    """The steps of `move`; without one, only the position and its legal moves.

    `loop` decides the rays, the flips, and so which moves are legal.
    """
    one_of("turn", turn, "black", "white")
    board = othello.parse_position(position)
    player = BLACK if turn == "black" else WHITE
    if move is None:
        t = translator(lang)
        return [_position_step(board, player, t("The position", "今の局面"), lang, loop)]
    return move_steps(board, player, move, lang, loop)


def move_steps(
    board: Board, player: int, move: Cell, lang: str, loop: RayLoop = _standard_loop
) -> list[OthelloStep]:
    """A step for each ray of `player`'s move, then one for the position after it."""
    move = check_cell(SIDE, SIDE, move, "move", ("the move", "着手"))
    t = translator(lang)
    legal = _legal_moves(board, player, loop)
    # A move that is legal by the real rules, but not by an edited loop, is still shown.
    if move not in legal and move not in othello.legal_moves(board, player):
        raise othello.illegal_move_error(board, move, legal)
    rays = _run_loop(board, player, move, loop)
    numbers = order_marks([ray.offset for ray in rays])  # ①, ② and so on, by offset
    steps = []
    flips: list[Cell] = []  # of all the rays so far, each cell once
    for ray in rays:
        flips = list(dict.fromkeys(flips + ray.flips))
        title = numbers[ray.offset]
        if ray.direction:
            title += " " + direction_name(ray.direction, t).capitalize()
        di, dj = ray.offset
        title += f"   di = {di}, dj = {dj}"
        detail = _describe_ray(ray, board, player, t)
        steps.append(OthelloStep(board, player, legal, title, detail, lang, move, ray, flips, loop))
    new_board = [row[:] for row in board]
    for ni, nj in [move, *flips]:
        new_board[ni][nj] = player
    side = _side_name(player, t)
    title = t(f"{side} flips {plural(len(flips), 'disc')}", f"{side}が {len(flips)} 個裏返した")
    result = _position_step(new_board, othello.opponent(player), title, lang, loop)
    result.move = move
    result.flips = flips
    return [*steps, result]


def _run_loop(board: Board, player: int, move: Cell, loop: RayLoop) -> list[ShownRay]:
    """Run `loop` for one move, on a copy of the board, and return the rays that it yields."""
    i, j = move
    generator = loop([row[:] for row in board], i, j, player, othello.opponent(player))
    rays = []
    for offset, end, flips in collect_directions(
        generator, SIDE, _EXPECTED_YIELD, detail_type=tuple
    ):
        direction, between = _line_to(end, move, offset)
        rays.append(ShownRay(offset, direction, between, end, _occupant(board, end, player), flips))
    return rays


def _occupant(board: Board, cell: Cell, player: int) -> str:
    """What `player` finds at `cell`, as a value of `ShownRay.ends_at`."""
    if not OTHELLO_GRID.on_board(cell):
        return "edge"
    i, j = cell
    if board[i][j] == EMPTY:
        return "empty"
    return "own" if board[i][j] == player else "other"


def _line_to(end: Cell, move: Cell, offset: Cell) -> tuple[Cell | None, list[Cell]]:
    """The direction from `move` to `end`, usually `offset`, and the cells between them."""
    i, j = move
    for di, dj in offset, *OFFSETS:
        line = [(i + k * di, j + k * dj) for k in range(1, 2 * SIDE)]  # also well off the board
        if end in line:
            return (di, dj), line[: line.index(end)]
    return None, []


def _legal_moves(board: Board, player: int, loop: RayLoop) -> list[Cell]:
    """The empty cells at which `loop` flips at least one disc."""
    empty = [(i, j) for i, j in OTHELLO_GRID.cells() if board[i][j] == EMPTY]
    return [
        cell for cell in empty if any(ray.flips for ray in _run_loop(board, player, cell, loop))
    ]


def _describe_ray(ray: ShownRay, board: Board, player: int, t: Translate) -> str:
    """What the ray passed, what stopped it, and how many discs it flips."""
    other = _side_name(othello.opponent(player), t).lower()
    match ray.ends_at:
        case "edge":
            end = t("the edge", "盤面の端")
        case "empty":
            end = t("an empty cell", "空きマス")
        case "own":
            end = t("an own disc", "自分の石")
        case _:
            end = t(f"a {other} disc", f"{other}の石")

    passed = {_occupant(board, cell, player) for cell in ray.between}
    if passed == {"other"}:
        count = len(ray.between)
        path = t(f"{count} {other}, then {end}", f"{other} {count} 個の先に{end}")
    elif ray.direction and not ray.between:
        path = t(f"Straight to {end}", f"すぐ{end}")
    else:
        path = t(f"Stops at {end}", f"{end}で止まる")

    if not ray.flips:
        return path + t(" → no flip", " → 裏返らない")
    return path + t(f" → flip {len(ray.flips)}", f" → {len(ray.flips)} 個裏返る")


def _position_step(board: Board, player: int, title: str, lang: str, loop: RayLoop) -> OthelloStep:
    """The step that shows a position and its score, with `player` next to move.

    A side without a legal move passes, and two passes end the game.
    """
    t = translator(lang)
    other = othello.opponent(player)
    side, other_side = _side_name(player, t), _side_name(other, t)
    black = sum(row.count(BLACK) for row in board)
    white = sum(row.count(WHITE) for row in board)
    if legal := _legal_moves(board, player, loop):
        detail = t(f"{side} to move, on one of the dots", f"{side}の番：点のマスに打てる")
    elif legal := _legal_moves(board, other, loop):
        player = other
        detail = t(f"{side} must pass: {other_side} to move", f"{side}はパス：{other_side}の番")
    else:
        winner = _side_name(BLACK if black > white else WHITE, t)
        end = t("a draw", "引き分け") if black == white else t(f"{winner} wins", f"{winner}の勝ち")
        detail = t(f"Game over: {end}", f"終局：{end}")
    score = t(f"   ● {black}  ○ {white}", f"   黒 {black}  白 {white}")
    return OthelloStep(board, player, legal, title + score, detail, lang, loop=loop)


def _side_name(player: int, t: Translate) -> str:
    return t("Black", "黒") if player == BLACK else t("White", "白")


@layer()
def draw_othello(step: OthelloStep, grid: Grid = OTHELLO_GRID) -> None:
    ray = step.ray
    tints = {}
    if ray:
        for cell in filter(grid.on_board, [*ray.between, ray.end]):
            tints[cell] = colors.VISITED_TINT
    if step.move:
        tints[step.move] = colors.CURRENT
    with board_group(step.board_in_words):
        draw_cells(grid, colors.FELT, tints)
        for cell in grid.cells():
            _draw_disc(step, cell, grid.at(cell))
        if ray and step.move:
            draw_ray(grid, step.move, ray.end, ray.direction or ray.offset, failed=not ray.flips)
        if grid is OTHELLO_GRID:  # the small board on a slide has no room for indices
            draw_indices(grid, 16, step.move)


def _draw_disc(step: OthelloStep, cell: Cell, box: Box) -> None:
    """Draw what is in a cell: a disc or the dot of a legal move, and the mark of a flip."""
    disc = step.disc_at(cell)
    if disc != EMPTY:
        edge = colors.WHITE if cell == step.move else colors.BLACK
        marks.draw_disc(box.middle, box.w * 0.76, _DISC_COLORS[disc], edge, box.w / 32)
    elif cell in step.legal:
        marks.draw_disc(box.middle, box.w * 0.2, _DISC_COLORS[step.turn])
    if cell in step.flips:
        marks.draw_disc(box.middle, box.w * 0.3, colors.VISITED, colors.WHITE, box.w / 25)
