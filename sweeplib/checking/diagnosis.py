"""Name a mistake only when the student's code behaves as that mistake does, on every board."""

from collections.abc import Iterator
from functools import partial
from itertools import combinations, product

from sweeplib.boards import BOMB, Board
from sweeplib.counting import neighbors
from sweeplib.loops.editions import compile_edition, lesson_source
from sweeplib.loops.mistakes import MISTAKES, Mistake, edited
from sweeplib.loops.student import Counter

Behaviour = Board | str  # an answer, or the name of the error raised


def diagnose(boards: list[Board], seen: list[Behaviour]) -> Mistake | None:
    if any(isinstance(b, list) and len(b) > 1 and all(r is b[0] for r in b) for b in seen):
        return next(mistake for mistake in MISTAKES if mistake.name == "shared_rows")
    matching = [
        mistake
        for mistake in MISTAKES
        if any(
            all(_behaviour(model, b) == did for b, did in zip(boards, seen, strict=True))
            for model in _models(mistake)
        )
    ]
    return matching[0] if len(matching) == 1 else None


def _behaviour(model: Counter, board: Board) -> Behaviour:
    try:
        return model(board)
    except IndexError:
        return "IndexError"


def _models(mistake: Mistake) -> Iterator[Counter]:
    """The mistake made in rows, columns or both, by code that skips the centre or doesn't."""
    for source in dict.fromkeys([mistake.right, lesson_source(8, "di != 0 or dj != 0")]):
        for count in range(len(mistake.edits), 0, -1):
            for edits in combinations(mistake.edits, count):
                yield compile_edition(edited(source, edits))
    if mistake.name == "bombs_not_skipped":
        for in_place, centre in product([True, False], repeat=2):
            yield partial(_overwrite_bombs, in_place=in_place, centre=centre)


def _overwrite_bombs(board: Board, in_place: bool, centre: bool) -> Board:
    """The same mistake in code that counts in a variable and then stores it."""
    h, w = len(board), len(board[0])
    counts = [list(row) for row in board]
    read = counts if in_place else board
    for i, j in product(range(h), range(w)):
        cells = neighbors(h, w, i, j) + [(i, j)] * centre
        counts[i][j] = sum(read[ni][nj] == BOMB for ni, nj in cells)
    return counts
