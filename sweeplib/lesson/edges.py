"""The edges of the board: who has fewer neighbours, what Python does there, and the check."""

from sweeplib.boards import BOMB, Cell
from sweeplib.counting import neighbors
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.geometry import Grid, block_around, fit
from sweeplib.drawing.panels import draw_code
from sweeplib.drawing.text import code, paragraph, text
from sweeplib.language import indices
from sweeplib.lesson.deck import AREA, LEFT, RIGHT, Lesson, Slide
from sweeplib.loops.trace import uncounted


def corner_edge_middle(lesson: Lesson) -> list[Slide]:
    t, h, w = lesson.t, lesson.h, lesson.w
    kinds = {t("Corner", "角"): (0, 0)}  # a narrow board lacks some of them
    if max(h, w) > 2:
        kinds[t("Edge", "辺")] = (0, 1) if w > 2 else (1, 0)
    if min(h, w) > 2:
        kinds[t("Middle", "内側")] = (1, 1)
    counts = {kind: len(neighbors(h, w, *cell)) for kind, cell in kinds.items()}

    def paint(answered: bool) -> None:
        for box, (kind, cell) in zip(AREA.columns(len(kinds), 44), kinds.items(), strict=True):
            known = answered or cell == (1, 1)  # the middle is the block that the class has seen
            label = f"{kind} {indices(cell)}{t(': ', '：')}{counts[kind] if known else '?'}"
            text(label, box.middle[0], box.y + 36, 56, align="centre", bold=True)
            reach = [(-1, -1), *block_around(cell)]
            grid = fit(box.inset(top=96), h, w, largest=150, smallest=144, focus=cell, reach=reach)
            tints = dict.fromkeys(neighbors(h, w, *cell) if known else [], colors.VISITED_TINT)
            with board.showing(grid, lesson.blank(), t, tints | {cell: colors.CURRENT}):
                if known:
                    _mark_visits(grid, cell)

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
    t, h, values = lesson.t, lesson.h, uncounted(lesson.board)  # the counts are asked for later
    j = next((j for j, value in enumerate(values[-1]) if value == BOMB), 0)
    asked, reached, beyond = (-1, j), (h - 1, j), (h, j)
    value = f" → {BOMB}" if values[-1][j] == BOMB else ""

    def paint(answered: bool) -> None:
        tints = {reached: colors.VISITED_TINT} if answered else {}
        grid = lesson.fit(LEFT, asked, smallest=36, reach=[asked, beyond])
        with lesson.showing(grid, values, tints, None):
            for cell in filter(grid.shows, [asked] if answered else [asked, beyond]):
                text("?", *grid.at(cell).middle, grid.size * 0.6, align="centre", bold=True)
            if answered:
                board.draw_crash(grid, beyond)
                board.detour_arrow(grid, asked, reached)
        outcomes = f"→ cell{indices(reached)}{value}", "→ IndexError"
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
            f"Row {h} is an error. Row -1 is not: Python wraps round and reads the last row.",
            f"行番号 {h} はエラー。-1 はエラーにならずに、最後の行を参照します。",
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
    cell = (h - 1, w - 1) if lesson.cell == (0, 0) else (0, 0)  # not the one asked about next
    limits = t(
        f"The whole board has h = {h}, w = {w}:\nni may be 0 to {h - 1}, and nj 0 to {w - 1}.",
        f"盤面全体は h = {h}、w = {w} なので、\nni は 0 から {h - 1}、nj は 0 から {w - 1} まで。",
    )

    def paint() -> None:
        tints = dict.fromkeys(neighbors(h, w, *cell), colors.VISITED_TINT) | {cell: colors.CURRENT}
        grid = lesson.fit(LEFT, cell, smallest=110, reach=block_around(cell))
        with lesson.showing(grid, lesson.blank(), tints, cell):
            _mark_visits(grid, cell)
        end = draw_code(lesson.loop, RIGHT.inset(top=30), lesson.loop[3].number, size=42, height=70)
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


def _mark_visits(grid: Grid, cell: Cell) -> None:
    """A border round each neighbour, and a cross on each place that is off the board."""
    for target in block_around(cell):
        if not grid.on_board(target):
            marks.cross(grid.at(target).middle, grid.size * 0.3)
        elif target != cell:
            board.outline(grid, target)
