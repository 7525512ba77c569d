"""Make the slides about the edges of the board.

- `corner_edge_middle`: "Corner, edge and middle", a question and its answer
- `wrap_around`: "Reading off the board", a question and its answer
- `bounds_check`: "Check first, then read"
"""

from itertools import product

from sweeplib.boards import Cell
from sweeplib.counting import neighbors
from sweeplib.drawing import arrows, board, colors, marks
from sweeplib.drawing.grid import Grid, block_around
from sweeplib.drawing.panels import draw_code
from sweeplib.drawing.text import draw_code_line, draw_paragraph, text
from sweeplib.lesson.deck import AREA, LEFT, RIGHT, Lesson, Slide
from sweeplib.support.language import Translate, indices
from sweeplib.tracing.lesson_loop import BOUNDS_CHECK
from sweeplib.views.captions import code_in_words, join_lines, join_sentences, labelled


def corner_edge_middle(lesson: Lesson) -> list[Slide]:
    """Ask how many neighbours a corner cell, an edge cell and a middle cell have."""
    t = lesson.t
    h, w = lesson.h, lesson.w
    names = t("Corner", "角"), t("Edge", "辺"), t("Middle", "内側")
    by_kind = zip(names, _corners_edges_middles(h, w), strict=True)
    examples = {kind: lesson.first_without_bomb(cells) for kind, cells in by_kind if cells}
    counts = {kind: len(neighbors(h, w, *cell)) for kind, cell in examples.items()}
    reach = [(-1, -1)]  # the same for each picture, so that their boards match
    for cell in examples.values():
        reach += block_around(cell)

    def is_revealed(kind: str, answered: bool) -> bool:
        return answered or counts[kind] == 8  # the class has seen the full block already

    def label_of(kind: str, answered: bool) -> str:
        count = counts[kind] if is_revealed(kind, answered) else "?"
        return f"{kind} {indices(examples[kind])}{t(': ', '：')}{count}"

    def shows(answered: bool) -> str:
        lines = [
            t(
                f"Pictures of the blank {h}×{w} board, each with one dark cell:",
                f"空欄の {h}×{w} の盤面の図。それぞれに濃い色のマスが 1 つ：",
            )
        ]
        for kind, cell in examples.items():
            lines.append(label_of(kind, answered))
            if is_revealed(kind, answered):
                lines.append(_visits_in_words(h, w, cell, t))
        return join_lines(*lines)

    def paint(answered: bool) -> None:
        columns = AREA.columns(len(examples), 44)
        for box, (kind, cell) in zip(columns, examples.items(), strict=True):
            label = label_of(kind, answered)
            grid = lesson.fit_without_indices(
                box.inset(top=96), cell, smallest=130, largest=150, reach=reach
            )
            text(label, box.middle[0], grid.y - 60, 56, align="centre", bold=True, width=box.w)
            tints = {}
            if is_revealed(kind, answered):
                tints = dict.fromkeys(neighbors(h, w, *cell), colors.VISITED_TINT)
            tints[cell] = colors.CURRENT
            with board.board_layers(grid, lesson.blank(), t, tints):
                if is_revealed(kind, answered):
                    _mark_visits(grid, cell)
            lesson.label_if_cropped(grid)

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
        shows(answered=False),
        t(
            "The hatched ring is not part of the list. Ask what happens if the code reads there.",
            "斜線の部分は二次元配列にありません。そこを参照するとどうなるか、問いかけます。",
        ),
        paint,
        answer_shows=shows(answered=True),
    )


def wrap_around(lesson: Lesson) -> list[Slide]:
    """Ask what Python does with row -1 and with row h."""
    t = lesson.t
    h = lesson.h
    values = lesson.blank()  # with no bombs, every -1 on the slide is an index
    above = (-1, 0)
    last_row = (h - 1, 0)  # what a read of `above` really gives
    below = (h, 0)
    reads = [
        (above, f"→ cell{indices(last_row)}", colors.VISITED),
        (below, "→ IndexError", colors.WRONG),
    ]

    def shows(answered: bool) -> str:
        lines = [
            f"cell{indices(cell)} {outcome if answered else '→ ?'}" for cell, outcome, _ in reads
        ]
        return join_lines(
            board.board_in_words(values, t),
            t(
                f"{indices(above)} lies just above it, and {indices(below)} just below.",
                f"{indices(above)} は盤面のすぐ上、{indices(below)} はすぐ下です。",
            ),
            code_in_words(t("Two reads", "2 つの参照"), lines, t),
        )

    def paint(answered: bool) -> None:
        tints = {last_row: colors.VISITED_TINT} if answered else {}
        grid = lesson.fit(LEFT, above, smallest=32, reach=[above, below])
        with lesson.showing(grid, values, tints, None):
            question_marks = [above] if answered else [above, below]
            for cell in filter(grid.shows, question_marks):
                size = max(28, grid.size * 0.6)
                text("?", *grid.at(cell).middle, size, align="centre", bold=True)
            if answered:
                board.draw_crash(grid, below)
                arrows.draw_detour_arrow(grid, above, last_row)
        for k, (cell, outcome, color) in enumerate(reads):
            y = RIGHT.y + 150 + 270 * k
            draw_code_line(f"cell{indices(cell)}", RIGHT.x + 60, y, 64)
            if answered:
                draw_code_line(outcome, RIGHT.x + 120, y + 100, 64, color, width=840)
            else:
                draw_code_line("→ ?", RIGHT.x + 120, y + 100, 64, colors.GREY, width=840)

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
        shows(answered=False),
        t(
            f"cell{indices(above)} is the same as cell{indices(last_row)}. Java would stop at both "
            "reads. The silent one is the more dangerous, as a wrong count looks like a right one.",
            f"cell{indices(above)} は cell{indices(last_row)} と同じです。Java では両方エラーです。"
            "エラーが出ないほうが、間違いに気づけないので危険です。",
        ),
        paint,
        answer_shows=shows(answered=True),
    )


def bounds_check(lesson: Lesson) -> list[Slide]:
    """One slide with a border cell's visits, beside the loop with its bounds check marked."""
    t = lesson.t
    h, w = lesson.h, lesson.w
    corners, edges, _ = _corners_edges_middles(h, w)
    candidates = corners + edges
    if lesson.cell in candidates:  # the class is asked about it next, so it is the last choice
        candidates.remove(lesson.cell)
        candidates.append(lesson.cell)
    cell = lesson.first_without_bomb(candidates)
    check = next(line for line in lesson.loop if line.text.strip() == BOUNDS_CHECK)
    size = t(f"The whole board has h = {h}, w = {w}:", f"盤面全体は h = {h}、w = {w} なので、")
    limits = t(
        f"ni may be 0 to {h - 1}, and nj 0 to {w - 1}.",
        f"ni は 0 から {h - 1}、nj は 0 から {w - 1} まで。",
    )
    reminder = t(
        "Note <= at the lower end and < at the upper.",
        "下限は <=、上限は < である点に注意します。",
    )

    def paint() -> None:
        tints = dict.fromkeys(neighbors(h, w, *cell), colors.VISITED_TINT) | {cell: colors.CURRENT}
        grid = lesson.fit(LEFT, cell, smallest=110, reach=block_around(cell))
        with lesson.showing(grid, lesson.blank(), tints, cell):
            _mark_visits(grid, cell)
        code_bottom = draw_code(lesson.loop, RIGHT.inset(top=30), check.number, size=42, height=70)
        draw_paragraph(f"{size}\n{limits}", RIGHT.inset(46, code_bottom - RIGHT.y + 50), 48)

    return lesson.slide(
        t("Check first, then read", "範囲を確かめてから参照する"),
        t(
            "One if turns away every visit that is off the board.",
            "この if ひとつで、盤面外をすべて除外できます。",
        ),
        join_lines(
            board.board_in_words(lesson.blank(), t, {cell: colors.CURRENT}),
            _visits_in_words(h, w, cell, t),
            code_in_words(t("The code", "プログラム"), [line.text for line in lesson.loop], t),
            labelled(t("The marked line", "印のある行"), check.text.strip(), t),
            t(" ", "").join([size, limits]),
        ),
        t(" ", "").join([size, limits, reminder]),
        paint,
    )


def _corners_edges_middles(h: int, w: int) -> tuple[list[Cell], list[Cell], list[Cell]]:
    """The cells of each kind, in reading order. A narrow board lacks some kinds."""
    corners, edges, middles = [], [], []
    for i, j in product(range(h), range(w)):
        if i in (0, h - 1) and j in (0, w - 1):
            corners.append((i, j))
        elif i in (0, h - 1) or j in (0, w - 1):
            edges.append((i, j))
        else:
            middles.append((i, j))
    return corners, edges, middles


def _visits_in_words(h: int, w: int, cell: Cell, t: Translate) -> str:
    """What `_mark_visits` draws."""
    inside = neighbors(h, w, *cell)
    outside = [place for place in block_around(cell) if place != cell and place not in inside]
    return join_sentences(
        t,
        board.cells_in_words(t("Its neighbours", "隣接するマス"), inside, t),
        board.cells_in_words(t("Crossed, as off the board", "× の付いた盤面外の場所"), outside, t),
    )


def _mark_visits(grid: Grid, cell: Cell) -> None:
    """Draw a border round each neighbour, and a cross on each place that is off the board."""
    for target in block_around(cell):
        if not grid.on_board(target):
            marks.draw_cross(grid.at(target).middle, grid.size * 0.3)
        elif target != cell:
            board.outline_cell(grid, target)
