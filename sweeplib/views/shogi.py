"""The `shogi` sketch: a piece's moves as one step for each offset, then one for them all."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from sweeplib import shogi
from sweeplib.boards import OFFSETS, Cell, check_cell, order_marks
from sweeplib.drawing import colors, marks
from sweeplib.drawing.arrows import draw_ray
from sweeplib.drawing.board import cells_in_words, draw_cells, outline_cell
from sweeplib.drawing.current_py5 import board_group, group, py5
from sweeplib.drawing.grid import Box, Grid, fit_grid
from sweeplib.drawing.layer import layer
from sweeplib.drawing.text import text
from sweeplib.player import Caption
from sweeplib.shogi import SIDE, Position, Reach
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Translate, indices, plural, translator
from sweeplib.views.captions import join_lines, join_sentences
from sweeplib.views.yielded_directions import Direction, collect_directions

Reaches = Iterator[tuple[int, int, int, list[Cell]]]
ReachLoop = Callable[[Position, int, int], Reaches]  # takes board, i, j
_EXPECTED_YIELD = "yield di, dj, limit, cells"
SHOGI_GRID = fit_grid(Box(25, 1, 450, 450), 9, 9, largest=50)
# The corners of a piece, from the middle of its cell, as fractions of the cell's side.
_PIECE_OUTLINE = [(0, -0.43), (0.29, -0.3), (0.38, 0.42), (-0.38, 0.42), (-0.29, -0.3)]


@dataclass
class ShogiStep:
    """One picture: how far the piece on `place` gets along one offset, or all its moves."""

    board: Position
    place: Cell
    reach: Reach | None  # None in the last step
    allowed: list[Cell]  # the cells found so far to which the piece can move
    title: str
    lang: str

    @property
    def caption(self) -> Caption:
        t = translator(self.lang)
        cells = " ".join(map(indices, self.reach.cells if self.reach else self.allowed))
        notes = join_lines(join_sentences(t, self._subject, self.title), cells)
        return Caption(self.title, join_lines(self.title, self.board_in_words), notes)

    @property
    def board_in_words(self) -> str:
        """The alt text of the board: its pieces, and all that is marked on it."""
        t = translator(self.lang)
        parts = [t("A 9×9 shogi board.", "9×9 の将棋盤。"), self._subject]
        if self.reach and self.reach.cells:
            parts.append(cells_in_words(t("This way", "この方向のマス"), self.reach.cells, t))
        if self.reach:
            marked = t("Cells that it can reach, so far", "ここまでに見つけた動けるマス")
        else:
            marked = t("Cells that it can reach", "動けるマス")
        return join_lines(
            *parts,
            cells_in_words(marked, self.allowed, t),
            self._other_pieces("own", t("Own pieces", "味方の駒")),
            self._other_pieces("enemy", t("Enemy pieces", "相手の駒")),
        )

    @property
    def _subject(self) -> str:
        t = translator(self.lang)
        i, j = self.place
        facing = t("up", "上") if self.board[i][j].isupper() else t("down", "下")
        piece = self._piece_in_words(self.place)
        return t(f"The {piece} moves, and faces {facing}.", f"動かす駒は {piece}（{facing}向き）。")

    def _other_pieces(self, side: Literal["own", "enemy"], label: str) -> str:
        """A sentence that lists one side's pieces but the moving one, or "" if there are none."""
        t = translator(self.lang)
        pieces = [
            self._piece_in_words(cell)
            for cell in SHOGI_GRID.cells()
            if cell != self.place and _occupant(self.board, cell, self.place) == side
        ]
        listed = t(", ", "、").join(pieces)
        return t(f"{label}: {listed}.", f"{label}：{listed}。") if pieces else ""

    def _piece_in_words(self, cell: Cell) -> str:
        i, j = cell
        kind = shogi.kind_of(self.board[i][j])
        t = translator(self.lang)
        return t(f"{kind.name} on {indices(cell)}", f"{indices(cell)} の{kind.name_ja}")


def shogi_steps(
    piece: str,
    place: Cell,
    others: Mapping[Cell, str],
    lang: str = "en",
    loop: ReachLoop | None = None,
) -> list[ShogiStep]:
    """The steps for `piece` on `place`, with the `others` on the board too.

    `loop` is the sketch's own generator. Without one, the rules of `sweeplib.shogi` decide.
    """
    t = translator(lang)
    kind = shogi.kind_of(piece)
    place = check_cell(SIDE, SIDE, place, "place", ("the place", "位置"))
    board = _make_position(piece, place, others)
    name = t(kind.name, kind.name_ja)

    reaches = _run_loop(board, place, loop) if loop else shogi.reaches(board, *place)
    offsets = [reach.offset for reach in reaches]
    if kind is shogi.KINDS["N"]:  # a knight's jumps are no part of the two loops, so get no number
        offsets = [offset for offset in offsets if offset in OFFSETS]
    numbers = order_marks(offsets)

    steps = []
    allowed: list[Cell] = []
    for reach in reaches:
        allowed = list(dict.fromkeys(allowed + reach.cells))
        di, dj = reach.offset
        title = f"di = {di}, dj = {dj}:  {_describe_reach(reach, t)}"
        if reach.offset in numbers:
            title = f"{numbers[reach.offset]} {title}"
        steps.append(ShogiStep(board, place, reach, allowed, title, lang))
    count = len(allowed)
    title = t(f"The {name} can reach {plural(count, 'cell')}", f"{name}が動けるのは {count} マス")
    return [*steps, ShogiStep(board, place, None, allowed, title, lang)]


def _run_loop(board: Position, place: Cell, loop: ReachLoop) -> list[Reach]:
    """Run a sketch's loop on a copy of the board, and return a `Reach` for each of its yields."""
    i, j = place
    generator = loop([row[:] for row in board], i, j)
    directions = collect_directions(generator, SIDE, _EXPECTED_YIELD, int)
    # An edited loop may yield cells that do not lie along its (di, dj).
    follows_offsets = all(
        direction.cells == _cells_along(place, direction.offset, len(direction.cells))
        for direction in directions
    )
    return [_infer_reach(board, place, direction, follows_offsets) for direction in directions]


def _cells_along(place: Cell, offset: Cell, count: int) -> list[Cell]:
    """The first `count` cells from `place` in the direction of `offset`."""
    i, j = place
    di, dj = offset
    return [(i + k * di, j + k * dj) for k in range(1, count + 1)]


def _infer_reach(
    board: Position, place: Cell, direction: Direction, follows_offsets: bool
) -> Reach:
    """Turn one yield into a `Reach`. What stopped the piece is named only if the board shows it."""
    offset, limit, cells = direction
    beyond = _cells_along(place, offset, len(cells) + 1)[-1]
    if not cells and limit <= 0:
        return Reach(offset, cells, beyond, "not its move")
    if cells and follows_offsets and _occupant(board, cells[-1], place) == "enemy":
        return Reach(offset, cells, cells[-1], "enemy")
    if follows_offsets and len(cells) < limit:
        obstacle = _occupant(board, beyond, place)
        if obstacle in ("edge", "own"):
            return Reach(offset, cells, beyond, obstacle)
    if len(cells) == 1 and _occupant(board, cells[0], place) == "empty":
        return Reach(offset, cells, cells[0], "empty")
    return Reach(offset, cells, cells[-1] if cells else beyond, "unknown")


def _occupant(board: Position, cell: Cell, place: Cell) -> Literal["edge", "empty", "own", "enemy"]:
    """What the piece on `place` finds at `cell`."""
    if not SHOGI_GRID.on_board(cell):
        return "edge"
    i, j = place
    ni, nj = cell
    if not board[ni][nj]:
        return "empty"
    # One side's pieces are in capitals, and the other's in small letters.
    return "own" if board[ni][nj].isupper() == board[i][j].isupper() else "enemy"


def _describe_reach(reach: Reach, t: Translate) -> str:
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


def _make_position(piece: str, place: Cell, others: Mapping[Cell, str]) -> Position:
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
    i, j = place
    board[i][j] = shogi.letters_of(piece)  # replaces any of the others that is there
    return board


@layer()
def draw_shogi(step: ShogiStep, grid: Grid = SHOGI_GRID) -> None:
    tints = dict.fromkeys(step.allowed, colors.CURRENT_TINT) | {step.place: colors.CURRENT}
    with board_group(step.board_in_words):
        draw_cells(grid, colors.WOOD, tints)
        for cell in grid.cells():
            i, j = cell
            if piece := step.board[i][j]:
                _draw_piece(grid.at(cell), piece)
                if cell in step.allowed:
                    outline_cell(grid, cell, colors.CURRENT)
            elif cell in step.allowed:
                marks.draw_disc(
                    grid.at(cell).middle, grid.size * 0.3, colors.CURRENT, colors.CURRENT
                )
        if reach := step.reach:
            end = reach.cells[-1] if reach.cells else reach.end
            draw_ray(grid, step.place, end, reach.offset, failed=not reach.cells)
        if grid is SHOGI_GRID:
            _draw_indices(grid, step.place)


def _draw_indices(grid: Grid, place: Cell) -> None:
    """Number the rows and columns. There is no room above, so the columns' numbers go inside."""
    for k in range(grid.h):
        x, y = grid.at((k, k)).middle
        column_color = colors.WHITE if place == (0, k) else colors.GREY
        text(str(k), grid.x - 7, y, 16, colors.GREY, align="right")
        text(str(k), x - 23, grid.y + 8, 14, column_color)


def _draw_piece(box: Box, piece: str) -> None:
    with group("piece"), py5.push_matrix():
        py5.translate(*box.middle)
        py5.rotate(0 if piece.isupper() else py5.PI)
        py5.fill(colors.PIECE)
        marks.set_stroke(colors.BLACK, 1)
        with py5.begin_closed_shape():
            for x, y in _PIECE_OUTLINE:
                py5.vertex(x * box.w, y * box.w)
        is_promoted = piece.startswith("+")
        color = colors.WRONG if is_promoted else colors.BLACK
        kanji = shogi.kind_of(piece).kanji
        text(kanji, 0, box.w * 0.05, box.w * 0.54, color, align="centre", bold=True)
