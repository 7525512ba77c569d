"""An Othello move as steps: its eight directions, then the result."""

from dataclasses import dataclass, field

from sweeplib import othello
from sweeplib.boards import Board, Cell, check_cell, order_mark
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import draw_cells, draw_indices, draw_ray
from sweeplib.drawing.geometry import Box, Grid, fit
from sweeplib.drawing.layer import layer
from sweeplib.errors import one_of
from sweeplib.language import Translate, indices, plural, translator
from sweeplib.othello import BLACK, EMPTY, WHITE, Ray
from sweeplib.player import Caption
from sweeplib.scene.current import group
from sweeplib.views.words import direction_name, sentences

OTHELLO_GRID = fit(Box(50, 24, 400, 400), 8, 8, largest=50)
_DISC_COLORS = {BLACK: colors.INK, WHITE: colors.PAPER}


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
    ray: Ray | None = None
    flips: list[Cell] = field(default_factory=list)

    @property
    def caption(self) -> Caption:
        t = translator(self.lang)
        place = t(" at ", "、着手は ") + indices(self.move) if self.move else ""
        alt = sentences(t, t("Othello", "オセロ") + place, self.title, self.detail)
        return Caption(self.title, alt, alt)

    def after(self, move: Cell) -> list["OthelloStep"]:
        """The steps of another move, made from the position that this step shows."""
        return move_steps(self.board, self.turn, move, self.lang)


def othello_steps(
    position: str, turn: str = "black", move: Cell | None = None, lang: str = "en"
) -> list[OthelloStep]:
    """The steps of `move`; without one, only the position and its legal moves."""
    one_of("turn", turn, "black", "white")
    board, player = othello.parse_position(position), BLACK if turn == "black" else WHITE
    if move is None:
        return [_position(board, player, translator(lang)("The position", "今の局面"), lang)]
    return move_steps(board, player, check_cell(8, 8, move, "move", ("the move", "着手")), lang)


def move_steps(board: Board, player: int, move: Cell, lang: str) -> list[OthelloStep]:
    t, after = translator(lang), othello.play(board, player, *move)
    legal = othello.legal_moves(board, player)
    steps, flips = [], list[Cell]()
    for ray in othello.rays(board, player, *move):
        flips = flips + ray.flips
        title = f"{order_mark(ray.offset)} {direction_name(ray.offset, t).capitalize()}"
        title += "   di = {}, dj = {}".format(*ray.offset)
        why = _why(ray, player, t)
        steps.append(OthelloStep(board, player, legal, title, why, lang, move, ray, flips))
    side = _side(player, t)
    title = t(f"{side} flips {plural(len(flips), 'disc')}", f"{side}が {len(flips)} 個裏返した")
    result = _position(after, othello.opponent(player), title, lang)
    result.move, result.flips = move, flips
    return [*steps, result]


def _why(ray: Ray, player: int, t: Translate) -> str:
    end = {
        "edge": t("the edge", "盤面の端"),
        "empty": t("an empty cell", "空きマス"),
        "own": t("an own disc", "自分の石"),
    }[ray.ends_at]
    count, other = len(ray.run), _side(othello.opponent(player), t).lower()
    seen = t(f"{count} {other}, then {end}", f"{other} {count} 個の先に{end}")
    if not count:
        seen = t(f"Straight to {end}", f"すぐ{end}")
    return seen + (
        t(f" → flip {count}", f" → {count} 個裏返る")
        if ray.flips
        else t(" → no flip", " → 裏返らない")
    )


def _position(board: Board, player: int, title: str, lang: str) -> OthelloStep:
    """Whose turn it really is: a side without a move passes, and two passes end the game."""
    t, other = translator(lang), othello.opponent(player)
    side, other_side = _side(player, t), _side(other, t)
    black, white = (sum(row.count(disc) for row in board) for disc in (BLACK, WHITE))
    if legal := othello.legal_moves(board, player):
        detail = t(f"{side} to move, on one of the dots", f"{side}の番：点のマスに打てる")
    elif legal := othello.legal_moves(board, other):
        player = other
        detail = t(f"{side} must pass: {other_side} to move", f"{side}はパス：{other_side}の番")
    else:
        winner = _side(BLACK if black > white else WHITE, t)
        end = t("a draw", "引き分け") if black == white else t(f"{winner} wins", f"{winner}の勝ち")
        detail = t(f"Game over: {end}", f"終局：{end}")
    score = t(f"   ● {black}  ○ {white}", f"   黒 {black}  白 {white}")
    return OthelloStep(board, player, legal, title + score, detail, lang)


def _side(player: int, t: Translate) -> str:
    return t("Black", "黒") if player == BLACK else t("White", "白")


@layer()
def draw_othello(step: OthelloStep, grid: Grid = OTHELLO_GRID) -> None:
    ray = step.ray
    looked_at = [cell for cell in [*ray.run, ray.end] if grid.on_board(cell)] if ray else []
    tints = dict.fromkeys(looked_at, colors.VISITED_TINT)
    with group("board", step.caption.alt):
        draw_cells(grid, colors.FELT, tints | ({step.move: colors.CURRENT} if step.move else {}))
        for cell in grid.cells():
            _draw_disc(step, cell, grid.at(cell))
        if ray and step.move:
            draw_ray(grid, step.move, ray.end, ray.offset, failed=not ray.flips)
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
