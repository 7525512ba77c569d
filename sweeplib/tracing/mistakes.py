"""The classic mistakes in counting bombs, each as edits to the source of the lesson's loop."""

import re
from dataclasses import dataclass

from sweeplib.boards import Board, Cell, bombs_of, make_board
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Message
from sweeplib.support.source import Source
from sweeplib.tracing import lesson_loop as loop
from sweeplib.tracing.lesson_loop import Edit, lesson_source, run_variant

SKIP_CENTRE = Edit(loop.DIRECTION_TEST, "if di != 0 or dj != 0:")
_LESSON_BOARD = make_board(3, 3, [(1, 2), (2, 0)])


@dataclass(frozen=True)
class Mistake:
    name: str
    title: Message
    why: Message
    edits: tuple[Edit, ...]
    base: tuple[Edit, ...] = ()  # edits that the right loop needs before this mistake can be made

    @property
    def right(self) -> Source:
        return lesson_source(8, self.base)

    @property
    def wrong(self) -> Source:
        return lesson_source(8, self.base + self.edits)

    def wrong_for_one_cell(self, cell: Cell) -> Source:
        return lesson_source(8, self.base + self.edits + loop.for_one_cell(cell))

    @property
    def faulty_lines(self) -> list[int]:
        """The numbers of the lines that differ from the right loop, indentation aside."""
        pairs = zip(self.right.text.split("\n"), self.wrong.text.split("\n"), strict=True)
        return [
            number
            for number, (right, wrong) in enumerate(pairs, 1)
            if right.strip() != wrong.strip()
        ]

    @property
    def can_be_circled(self) -> bool:
        """Whether a worksheet can ask for the faulty line to be circled.

        It cannot if the line is missing, or lies outside the loops over di and dj.
        """
        return all(edit.new_line and edit.line != loop.NEW_ROWS for edit in self.edits)

    def shows_on(self, board: Board) -> bool:
        """Whether the mistake gives wrong counts or a crash on `board`."""
        return run_variant(self.wrong, board) != run_variant(self.right, board)

    def board_to_show(self, board: Board) -> Board:
        """`board`, or if the mistake goes unnoticed there, the nearest one where it does not."""
        candidates = [board, _non_square(board), _LESSON_BOARD, _non_square(_LESSON_BOARD)]
        return next(candidate for candidate in candidates if self.shows_on(candidate))


def _non_square(board: Board) -> Board:
    """A board with the same bombs, and with one more column if `board` is square."""
    h, w = len(board), len(board[0])
    if h == w:
        w += 1
    return make_board(h, w, bombs_of(board))


MISTAKES = (
    Mistake(
        "no_bounds_check",
        Message("No bounds check", "範囲チェックがない"),
        Message(
            "Index -1 quietly reads the far edge, and an index past the end raises IndexError.",
            "添字 -1 はエラーにならずに反対側の端を参照し、"
            "端を越えた添字では IndexError になります。",
        ),
        (Edit(loop.BOUNDS_CHECK, None),),
    ),
    Mistake(
        "upper_bound_only",
        Message("Upper bound only", "上限しか調べていない"),
        Message(
            "Nothing stops index -1, so it reads the far edge: no error, only wrong counts.",
            "添字 -1 を除外していないと反対側の端を参照するので、"
            "エラーにならずに個数だけがずれます。",
        ),
        (Edit(loop.BOUNDS_CHECK, "if ni < h and nj < w:"),),
    ),
    Mistake(
        "short_range",
        Message("range(-1, 1)", "range(-1, 1) と書いている"),
        Message(
            "range stops before its end, so +1 never comes and cells below or right are missed.",
            "range は終わりの値を含まないので +1 が出てこず、下や右のマスを見落とします。",
        ),
        (
            Edit(loop.DI_LOOP, "for di in range(-1, 1):"),
            Edit(loop.DJ_LOOP, "for dj in range(-1, 1):"),
        ),
    ),
    Mistake(
        "strict_lower_bound",
        Message("0 < for 0 <=", "0 <= を 0 < と書いている"),
        Message(
            "Index 0 is on the board too, so the bombs in row 0 or column 0 are missed.",
            "添字 0 も盤面内なので、一番上の行や左の列の爆弾を見落とします。",
        ),
        (Edit(loop.BOUNDS_CHECK, "if 0 < ni < h and 0 < nj < w:"),),
    ),
    Mistake(
        "inclusive_upper_bound",
        Message("<= h for < h", "< h を <= h と書いている"),
        Message(
            "The last row is h - 1 and the last column w - 1, so h and w raise IndexError.",
            "最後の行は h - 1、最後の列は w - 1 なので、"
            "h や w を参照すると IndexError になります。",
        ),
        (Edit(loop.BOUNDS_CHECK, "if 0 <= ni <= h and 0 <= nj <= w:"),),
    ),
    Mistake(
        "swapped_read",
        Message("Row and column swapped in the read", "参照する行と列が逆"),
        Message(
            "The row comes first, so cell[nj][ni] reads the mirror image of the cell it means, "
            "or falls off a board that is not square.",
            "添字は行が先なので、cell[nj][ni] は対角線の反対側を参照し、"
            "正方形でない盤面では盤面外に出ます。",
        ),
        (Edit(loop.BOMB_TEST, "if cell[nj][ni] == -1:"),),
    ),
    Mistake(
        "swapped_size",
        Message("h and w swapped in the check", "チェックの h と w が逆"),
        Message(
            "Rows go up to h and columns up to w, which only a square board lets you mix up.",
            "行の数は h、列の数は w なので、取り違えると正方形の盤面でしか正しく動きません。",
        ),
        (Edit(loop.BOUNDS_CHECK, "if 0 <= ni < w and 0 <= nj < h:"),),
    ),
    Mistake(
        "diagonals_only",
        Message("Only the diagonals are counted", "上下左右まで除外している"),
        Message(
            "Any offset with a 0 is skipped, not just the centre, so only diagonals are left.",
            "中央だけでなく片方が 0 の方向まで除外するので、斜めの 4 方向しか残りません。",
        ),
        (Edit(loop.DIRECTION_TEST, "if di != 0 and dj != 0:"),),
        base=(SKIP_CENTRE,),
    ),
    Mistake(
        "bombs_not_skipped",
        Message("Bomb cells not skipped", "爆弾のマスを除外していない"),
        Message(
            "A bomb's own cell gets counted too, which overwrites its -1, so the bomb vanishes.",
            "爆弾のマスまで数えると -1 が書き換わり、爆弾が消えてしまいます。",
        ),
        (Edit(loop.BOMB_SKIP, None),),
    ),
    Mistake(
        "shared_rows",
        Message("Rows made with [[0] * w] * h", "行を [[0] * w] * h で作っている"),
        Message(
            "* h repeats one list h times, so a change to any row shows in every row.",
            "* h は同じ 1 つのリストを h 回並べるだけなので、どの行も同じ中身になります。",
        ),
        (Edit(loop.NEW_ROWS, "cell = [[0] * w] * h"),),
    ),
)


def find_mistake(name: object) -> Mistake:
    """The mistake with that name or title; spaces, hyphens and capitals don't matter."""
    for mistake in MISTAKES:
        aliases = [mistake.name, *mistake.title]
        if _normalized(name) in map(_normalized, aliases):
            return mistake
    names = ", ".join(mistake.name for mistake in MISTAKES)
    raise InputError(
        f"there is no mistake called {brief(name)}: use None for all, or one of {names}.",
        f"{brief(name)} という間違いはありません。None（全部）か、次から選びます: {names}",
        star="mistake",
    )


def _normalized(name: object) -> str:
    return re.sub(r"[\s_-]", "", str(name)).lower()
