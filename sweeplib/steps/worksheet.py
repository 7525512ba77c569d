"""What each variant of the worksheet asks, and its answers."""

from dataclasses import dataclass
from random import Random
from typing import TypeVar

from sweeplib.boards import Board, Cell, make_board, random_bombs, seeded
from sweeplib.errors import InputError, one_of, whole_number
from sweeplib.language import indices, translator
from sweeplib.loops.mistakes import MISTAKES, Mistake
from sweeplib.player import Caption
from sweeplib.steps.comparison import Comparison
from sweeplib.steps.table import telling_cells

T = TypeVar("T")
PRINT_DPI = 300
_PAPERS = {"a4": (2480, 3508), "letter": (2550, 3300)}
_MOST_ROWS, _MOST_COLUMNS = 16, 30
# A line that is missing, or that lies outside the printed loops, could not be circled.
_FINDABLE = [m for m in MISTAKES if all(new for _, new in m.edits) and m.name != "shared_rows"]


@dataclass
class Sheet:
    variant: str
    board: Board
    cell: Cell
    mistake: Mistake
    lang: str
    is_key: bool = False

    @property
    def title(self) -> str:
        t = translator(self.lang)
        if self.is_key:
            return t("Answer key: the cells around [i][j]", "解答：まわりのマスを調べる")
        return t("The cells around [i][j]", "まわりのマスを調べる")

    @property
    def caption(self) -> Caption:
        t = translator(self.lang)
        title = f"{self.title} ({self.variant})"
        tasks = t(
            f"Fill in the counts, trace cell {indices(self.cell)}, and find the bug.",
            f"数を書き込み、マス {indices(self.cell)} の動きを追い、バグを見つける。",
        )
        return Caption(title, f"{title}. {tasks}")

    @property
    def symptom(self) -> str:
        t, run = translator(self.lang), Comparison(self.mistake, self.board, self.lang)
        if run.remark:
            return t(
                "On some boards, this code goes wrong.", "このコードは盤面によっては誤動作します。"
            )
        if crash := run.trace.crash:
            return t(
                f"On the board above, this code stops with {crash.kind}.",
                f"上の盤面では、このコードは {crash.kind} で止まります。",
            )
        i, j = run.wrong[0]
        value = run.trace.outcome()[i][j]
        return t(
            f"On the board above, this code wrongly gives {value} for cell [{i}][{j}].",
            f"上の盤面で、このコードはマス [{i}][{j}] を誤って {value} と数えます。",
        )


def paper_size(paper: str) -> tuple[int, int]:
    """In pixels, at `PRINT_DPI`."""
    name = str(paper).lower().removeprefix("us").strip(" -_")
    if name not in _PAPERS:
        one_of("paper", paper, "A4", "Letter")
    return _PAPERS[name]


def worksheets(
    h: int,
    w: int,
    bombs: list[Cell] | None = None,
    seed: int | str = 1,
    copies: int = 1,
    lang: str = "en",
) -> list[Sheet]:
    """All the sheets, then all their keys. Without `bombs`, each copy gets a board of its own."""
    h, w = whole_number("h", h, 1, _MOST_ROWS), whole_number("w", w, 1, _MOST_COLUMNS)
    chance, tasks = seeded(seed), list[tuple[Board, Cell, Mistake]]()
    for _ in range(whole_number("copies", copies, 1, 200)):
        for _attempt in range(20):  # a small board may have too few variants to go round
            scattered = random_bombs(h, w, round(h * w / 4), str(chance.random()))
            board = make_board(h, w, scattered if bombs is None else bombs)
            if not (cells := telling_cells(board)):
                raise InputError(
                    "every cell is a bomb, so there is nothing to count: remove one.",
                    "全部が爆弾では数えるマスがありません。1 つ減らしてください。",
                    star="bombs",
                )
            showing = [mistake for mistake in _FINDABLE if mistake.shows_on(board)]
            task = board, _pick(cells, chance), _pick(showing or _FINDABLE, chance)
            if all(board != other[0] if bombs is None else task != other for other in tasks):
                break
        tasks.append(task)
    return [
        Sheet(f"{seed}-{number}", *task, lang, is_key)
        for is_key in (False, True)
        for number, task in enumerate(tasks, 1)
    ]


def _pick(choices: list[T], chance: Random) -> T:
    return choices[int(chance.random() * len(choices))]
