"""The edges of the board: who has fewer neighbours, what Python does there, and the check."""

from sweeplib.boards import OFFSETS, Cell
from sweeplib.counting import neighbors
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.geometry import Grid, fit
from sweeplib.drawing.panels import draw_code
from sweeplib.drawing.text import code, paragraph, text
from sweeplib.drawing.visit import draw_crash
from sweeplib.language import indices
from sweeplib.lesson.deck import AREA, LEFT, RIGHT, Lesson, Slide, loop_lines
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
        for box, (kind, cell) in zip(AREA.columns(len(kinds), 70), kinds.items(), strict=True):
            label = f"{kind} {indices(cell)}{t(': ', '：')}{counts[kind] if answered else '?'}"
            text(label, box.middle[0], box.y + 40, 52, align="centre", bold=True)
            area = box.inset(0, 110, 0, 20)
            grid = fit(area, h, w, largest=112, ring=True, smallest=80, focus=cell)
            tints = dict.fromkeys(neighbors(h, w, *cell) if answered else [], colors.VISITED_TINT)
            board.draw_board(grid, lesson.blank(), tints | {cell: colors.CURRENT})
            if answered:
                _mark_visits(grid, cell)

    listed = t(", ", "、").join(f"{kind.lower()} {count}" for kind, count in counts.items())
    return lesson.question(
        t("Corner, edge and middle", "角・辺・内側のマス"),
        t(
            "How many neighbours of the dark cell are on the board?",
            "濃いマスの隣は、盤面の中にいくつあるでしょう？",
        ),
        t(
            f"{listed.capitalize()}. The loops visit the crossed places all the same.",
            f"{listed} です。それでもループは、× の場所まで調べようとします。",
        ),
        t(
            f"Cells of the {h}×{w} board, with the ring around it.",
            f"{h}×{w} の盤面のマスと、盤面の外側。",
        ),
        t(
            "The hatched ring is not part of the list. Ask what happens if the code reads there.",
            "斜線の部分はリストにありません。そこを読むとどうなるか、問いかけます。",
        ),
        paint,
    )


def wrap_around(lesson: Lesson) -> list[Slide]:
    t, h, values = lesson.t, lesson.h, lesson.counts
    asked, reached, beyond = (-1, 0), (h - 1, 0), (h, 0)
    small = max(h, lesson.w) <= 12
    value = values[asked[0]][asked[1]]

    def paint(answered: bool) -> None:
        tints = {reached: colors.VISITED_TINT} if answered else {}
        grid = lesson.draw_board(LEFT, values, tints, None if small else asked, ring=True)
        outcomes = f"→ cell{indices(reached)} → {value}", "→ IndexError"
        for k, (cell, outcome) in enumerate(zip((asked, beyond), outcomes, strict=True)):
            y = RIGHT.y + 150 + 270 * k
            code(f"cell{indices(cell)}", RIGHT.x + 60, y, 64)
            color = (colors.VISITED, colors.WRONG)[k] if answered else colors.GREY
            code(outcome if answered else "→ ?", RIGHT.x + 120, y + 100, 64, color, width=840)
            if answered and cell == beyond:
                draw_crash(grid, cell)
            elif grid.shows(cell):
                text("?", *grid.at(cell).middle, grid.size * 0.6, align="centre", bold=True)
        if answered:
            board.detour_arrow(grid, asked, reached)

    return lesson.question(
        t("Reading off the board", "盤面の外を読むと"),
        t(
            "What does Python do with each of these two reads?",
            "この 2 つを読むと、Python はどうするでしょう？",
        ),
        t(
            f"Row {h} is an error. Row -1 is not: Python wraps round and reads the last row.",
            f"行番号 {h} はエラー。-1 はエラーにならず、最後の行を読みます。",
        ),
        t(
            f"The board, and reads of rows -1 and {h}.",
            f"盤面と、添字 -1 と {h} の行を読むコード。",
        ),
        t(
            f"cell[-1][0] gives {value}, the value of {indices(reached)}. Java would stop at both "
            "reads. The silent one is the more dangerous, as a wrong count looks like a right one.",
            f"cell[-1][0] は {indices(reached)} の値 {value} になります。Java では両方エラーです。"
            "エラーが出ないほうが、間違いに気づけないので危険です。",
        ),
        paint,
    )


def bounds_check(lesson: Lesson) -> list[Slide]:
    t, h, w = lesson.t, lesson.h, lesson.w
    limits = t(
        f"Here h = {h} and w = {w}, so\nni may be 0 to {h - 1}, and nj 0 to {w - 1}.",
        f"この盤面は h = {h}、w = {w} なので、\nni は 0 から {h - 1}、nj は 0 から {w - 1} まで。",
    )

    def paint() -> None:
        tints = dict.fromkeys(neighbors(h, w, 0, 0), colors.VISITED_TINT) | {(0, 0): colors.CURRENT}
        _mark_visits(lesson.draw_board(LEFT, uncounted(lesson.board), tints, (0, 0), True), (0, 0))
        lines = loop_lines()
        check = next(line.number for line in lines if "<=" in line.text)
        end = draw_code(lines, RIGHT.inset(top=30), check, size=42, height=70)
        paragraph(limits, RIGHT.inset(46, end - RIGHT.y + 50), 48)

    return lesson.slide(
        t("Check first, then read", "範囲を確かめてから読む"),
        t(
            "One if turns away every visit that is off the board.",
            "この if ひとつで、盤面の外をすべて除けます。",
        ),
        t(
            "The whole loop, with the bounds check marked.",
            "範囲チェックの行に印をつけたループ全体。",
        ),
        limits.replace("\n", " ")
        + t(
            " Note <= at the lower end and < at the upper.",
            "下限は <=、上限は < である点に注意します。",
        ),
        paint,
    )


def _mark_visits(grid: Grid, cell: Cell) -> None:
    """A border round each neighbour, and a cross on each place that is off the board."""
    for di, dj in OFFSETS:
        target = cell[0] + di, cell[1] + dj
        if not grid.on_board(target):
            marks.cross(grid.at(target).middle, grid.size * 0.3)
        elif target != cell:
            board.outline(grid, target)
