"""An Othello move as steps: its eight directions, then the result."""

from dataclasses import dataclass, field

from sweeplib import othello
from sweeplib.boards import Board, Cell, check_cell
from sweeplib.errors import one_of
from sweeplib.language import Translate, indices, plural, translator
from sweeplib.othello import BLACK, WHITE, Ray
from sweeplib.player import Caption
from sweeplib.steps.words import direction_name, order_mark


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
        alt = f"{t('Othello', 'オセロ')}{place}. {self.title}. {self.detail}"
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
    title = t(f"{side} flips {plural(len(flips), 'disc')}", f"{side}が {len(flips)} 個返した")
    result = _position(after, othello.opponent(player), title, lang)
    result.move, result.flips = move, flips
    return [*steps, result]


def _why(ray: Ray, player: int, t: Translate) -> str:
    end = {
        "edge": t("the edge", "盤の端"),
        "empty": t("an empty cell", "空きマス"),
        "own": t("an own disc", "自分の石"),
    }[ray.ends_at]
    count, other = len(ray.run), _side(othello.opponent(player), t).lower()
    seen = t(f"{count} {other}, then {end}", f"{other} {count} 個の先に{end}")
    if not count:
        seen = t(f"Straight to {end}", f"すぐ{end}")
    return seen + (
        t(f" → flip {count}", f" → {count} 個返す") if ray.flips else t(" → no flip", " → 返せない")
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
