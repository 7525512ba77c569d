"""The edges of the board: who has fewer neighbours, what Python does there, and the check."""

from itertools import product

from sweeplib.boards import Cell
from sweeplib.counting import neighbors
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.grid import Grid, block_around
from sweeplib.drawing.panels import draw_code
from sweeplib.drawing.text import code, paragraph, text
from sweeplib.lesson.deck import AREA, LEFT, RIGHT, Lesson, Slide
from sweeplib.support.language import indices


def corner_edge_middle(lesson: Lesson) -> list[Slide]:
    t, h, w = lesson.t, lesson.h, lesson.w
    names = t("Corner", "角"), t("Edge", "辺"), t("Middle", "内側")
    by_kind = zip(names, _corners_edges_middles(h, w), strict=True)
    kinds = {name: lesson.first_safe(cells) for name, cells in by_kind if cells}
    counts = {kind: len(neighbors(h, w, *cell)) for kind, cell in kinds.items()}
    reach = [(-1, -1), *(place for cell in kinds.values() for place in block_around(cell))]

    def paint(answered: bool) -> None:
        for box, (kind, cell) in zip(AREA.columns(len(kinds), 44), kinds.items(), strict=True):
            known = answered or counts[kind] == 8  # that is the block that the class has seen
            label = f"{kind} {indices(cell)}{t(': ', '：')}{counts[kind] if known else '?'}"
            grid = lesson.fit_bare(box.inset(top=96), cell, 130, 150, reach)
            text(label, box.middle[0], grid.y - 60, 56, align="centre", bold=True, width=box.w)
            tints = dict.fromkeys(neighbors(h, w, *cell) if known else [], colors.VISITED_TINT)
            with board.showing(grid, lesson.blank(), t, tints | {cell: colors.CURRENT}):
                if known:
                    _mark_visits(grid, cell)
            lesson.note_cut(grid)

    listed = t(", ", "、").join(f"{kind.lower()} {count}" for kind, count in counts.items())
    return lesson.question(
        t("Corner, edge and middle", "角・辺・内側のマス"),
        t(
            "How many neighbours of the dark cell are on the board?",
            "濃い色のマスに隣接するマスは、盤面内にいくつあるでしょう？",
        ),
        t(
            f"{listed.capitalize()}. The loops visit the crossed places all the same.",
            f"{listed} です。それでもループは、× の場所まで調べようとします。",
        ),
        t(
            f"Cells of the {h}×{w} board, with the ring around it.",
            f"{h}×{w} の盤面のマスと、盤面外の場所。",
        ),
        t(
            "The hatched ring is not part of the list. Ask what happens if the code reads there.",
            "斜線の部分は二次元配列にありません。そこを参照するとどうなるか、問いかけます。",
        ),
        paint,
    )


def wrap_around(lesson: Lesson) -> list[Slide]:
    t, h, values = lesson.t, lesson.h, lesson.blank()  # with no bombs, every -1 is an index
    asked, reached, beyond = (-1, 0), (h - 1, 0), (h, 0)

    def paint(answered: bool) -> None:
        tints = {reached: colors.VISITED_TINT} if answered else {}
        grid = lesson.fit(LEFT, asked, smallest=32, reach=[asked, beyond])
        with lesson.showing(grid, values, tints, None):
            for cell in filter(grid.shows, [asked] if answered else [asked, beyond]):
                size = max(28, grid.size * 0.6)
                text("?", *grid.at(cell).middle, size, align="centre", bold=True)
            if answered:
                board.draw_crash(grid, beyond)
                board.detour_arrow(grid, asked, reached)
        outcomes = f"→ cell{indices(reached)}", "→ IndexError"
        for k, (cell, outcome) in enumerate(zip((asked, beyond), outcomes, strict=True)):
            y = RIGHT.y + 150 + 270 * k
            code(f"cell{indices(cell)}", RIGHT.x + 60, y, 64)
            color = (colors.VISITED, colors.WRONG)[k] if answered else colors.GREY
            code(outcome if answered else "→ ?", RIGHT.x + 120, y + 100, 64, color, width=840)

    return lesson.question(
        t("Reading off the board", "盤面外を参照すると"),
        t(
            "What does Python do with each of these two reads?",
            "この 2 つを参照すると、Python ではどうなるでしょう？",
        ),
        t(
            f"The index {h} is an error. The index -1 is not: Python reads the last row.\n"
            "This -1 is a row number, not a bomb.",
            f"添字 {h} はエラー。添字 -1 はエラーにならずに、最後の行を参照します。\n"
            "この -1 は行番号で、爆弾を表す値の -1 とは別のものです。",
        ),
        t(
            f"The board, and reads of rows -1 and {h}.",
            f"盤面と、添字 -1 と {h} の行を参照するコード。",
        ),
        t(
            f"cell{indices(asked)} is the same as cell{indices(reached)}. Java would stop at both "
            "reads. The silent one is the more dangerous, as a wrong count looks like a right one.",
            f"cell{indices(asked)} は cell{indices(reached)} と同じです。Java では両方エラーです。"
            "エラーが出ないほうが、間違いに気づけないので危険です。",
        ),
        paint,
    )


def bounds_check(lesson: Lesson) -> list[Slide]:
    t, h, w = lesson.t, lesson.h, lesson.w
    corners, edges, _ = _corners_edges_middles(h, w)
    # The cell that the class is asked about next is the last choice.
    cell = lesson.first_safe(sorted(corners + edges, key=lambda cell: cell == lesson.cell))
    limits = t(
        f"The whole board has h = {h}, w = {w}:\nni may be 0 to {h - 1}, and nj 0 to {w - 1}.",
        f"盤面全体は h = {h}、w = {w} なので、\nni は 0 から {h - 1}、nj は 0 から {w - 1} まで。",
    )

    def paint() -> None:
        tints = dict.fromkeys(neighbors(h, w, *cell), colors.VISITED_TINT) | {cell: colors.CURRENT}
        grid = lesson.fit(LEFT, cell, smallest=110, reach=block_around(cell))
        with lesson.showing(grid, lesson.blank(), tints, cell):
            _mark_visits(grid, cell)
        end = draw_code(
            lesson.loop,
            RIGHT.inset(top=30),
            lesson.loop_parts.bounds_check.lineno,
            size=42,
            height=70,
        )
        paragraph(limits, RIGHT.inset(46, end - RIGHT.y + 50), 48)

    return lesson.slide(
        t("Check first, then read", "範囲を確かめてから参照する"),
        t(
            "One if turns away every visit that is off the board.",
            "この if ひとつで、盤面外をすべて除外できます。",
        ),
        t(
            "The whole loop, with the bounds check marked.",
            "範囲チェックの行に印をつけたループ全体。",
        ),
        limits.replace("\n", t(" ", ""))
        + t(
            " Note <= at the lower end and < at the upper.",
            "下限は <=、上限は < である点に注意します。",
        ),
        paint,
    )


def _corners_edges_middles(h: int, w: int) -> tuple[list[Cell], list[Cell], list[Cell]]:
    """Each kind in reading order. A narrow board lacks some of them."""
    corners, edges, middles = [], [], []
    for i, j in product(range(h), range(w)):
        if i in (0, h - 1) and j in (0, w - 1):
            corners.append((i, j))
        elif i in (0, h - 1) or j in (0, w - 1):
            edges.append((i, j))
        else:
            middles.append((i, j))
    return corners, edges, middles


def _mark_visits(grid: Grid, cell: Cell) -> None:
    """A border round each neighbour, and a cross on each place that is off the board."""
    for target in block_around(cell):
        if not grid.on_board(target):
            marks.cross(grid.at(target).middle, grid.size * 0.3)
        elif target != cell:
            board.outline(grid, target)
