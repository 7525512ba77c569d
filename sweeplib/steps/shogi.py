"""A shogi piece's moves as steps: each offset, then every cell that it can reach."""

from collections.abc import Mapping
from dataclasses import dataclass

from sweeplib import shogi
from sweeplib.boards import OFFSETS, Cell, check_cell
from sweeplib.errors import InputError, brief
from sweeplib.language import Translate, indices, plural, translator
from sweeplib.player import Caption
from sweeplib.shogi import SIDE, Position, Reach
from sweeplib.steps.words import order_mark


@dataclass
class ShogiStep:
    board: Position
    place: Cell
    reach: Reach | None
    allowed: list[Cell]  # found so far
    title: str
    caption: Caption


def shogi_steps(
    piece: str, place: Cell, others: Mapping[Cell, str], lang: str = "en"
) -> list[ShogiStep]:
    t, kind = translator(lang), shogi.kind_of(piece)
    place = check_cell(SIDE, SIDE, place, "place", ("the place", "位置"))
    board = _position(piece, place, others)
    name = t(kind.name, kind.name_ja)
    subject = t(f"Shogi: the {name} on {indices(place)}.", f"将棋：{indices(place)} の{name}。")
    steps, allowed = [], list[Cell]()

    def add(reach: Reach | None, title: str) -> None:
        cells = " ".join(map(indices, reach.cells if reach else allowed))
        caption = Caption(title, f"{subject} {title}", f"{subject} {title}\n{cells}".strip())
        steps.append(ShogiStep(board, place, reach, allowed, title, caption))

    for reach in shogi.reaches(board, *place):
        allowed = allowed + reach.cells
        mark = f"{order_mark(reach.offset)} " if reach.offset in OFFSETS else ""
        add(reach, "{}di = {}, dj = {}:  {}".format(mark, *reach.offset, _why(reach, t)))
    count = len(allowed)
    add(
        None, t(f"The {name} can reach {plural(count, 'cell')}", f"{name}が動けるのは {count} マス")
    )
    return steps


def _why(reach: Reach, t: Translate) -> str:
    count = len(reach.cells)
    cells = plural(count, "cell")
    match reach.ends_at, count:
        case "not its move", _:
            return t("no, not one of its moves", "この駒は動けない方向")
        case "edge", 0:
            return t("no, off the board", "盤の外なので動けない")
        case "own", 0:
            return t("no, an own piece blocks", "味方がいて動けない")
        case "edge", _:
            return t(f"{cells}, up to the edge", f"盤の端まで {count} マス")
        case "own", _:
            return t(f"{cells}, then an own piece", f"味方の手前まで {count} マス")
        case "enemy", 1:
            return t("yes, and takes the enemy", "相手の駒を取れる")
        case "enemy", _:
            return t(f"{cells}, taking an enemy", f"{count} マス先の相手を取れる")
    return t("yes, the cell is empty", "空いているので動ける")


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
        shogi.kind_of(other, "others")
        board[i][j] = other
    board[place[0]][place[1]] = piece  # the ★ piece takes the place of any other there
    return board
