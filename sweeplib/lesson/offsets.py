"""Make the slides about the offsets di and dj.

- `start_at_minus_one`: "The values of di", a question and its answer
- `visiting_order`: "Nine visits, in reading order"
- `four_directions`: "Four directions", a question and its answer
"""

from collections.abc import Callable, Collection

from sweeplib.boards import OFFSETS, Cell, order_mark
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.current_py5 import board_group
from sweeplib.drawing.grid import Box, fit_grid
from sweeplib.drawing.panels import draw_code, draw_table
from sweeplib.drawing.text import draw_code_line, text
from sweeplib.lesson.deck import LEFT, RIGHT, Lesson, Slide, draw_snippet
from sweeplib.support.language import Translate
from sweeplib.tracing.lesson_loop import DIRECTION_TEST, lesson_source, line_number
from sweeplib.views.captions import code_in_words, direction_name, join_lines, table_in_words
from sweeplib.views.trace_table import loop_lines


def start_at_minus_one(lesson: Lesson) -> list[Slide]:
    """Ask which numbers `range(-1, 2)` gives, and show which row each one leads to."""
    t = lesson.t
    values = list(range(-1, 2))
    meanings = (
        t("the row above", "1 つ上の行"),
        t("the same row", "同じ行"),
        t("the row below", "1 つ下の行"),
    )
    listed = ", ".join(map(str, values))
    loop = [lesson.di_line, "  print(di)"]
    shows = code_in_words(t("The code", "プログラム"), loop, t)
    rows_in_words = [
        f"di = {di} → i + di: {meaning}" for di, meaning in zip(values, meanings, strict=True)
    ]

    def paint(answered: bool) -> None:
        draw_snippet(loop, LEFT.inset(top=240), size=52)
        if not answered:
            text("?", *RIGHT.middle, 240, colors.GREY, align="centre", bold=True)
            return
        for k, (di, meaning) in enumerate(zip(values, meanings, strict=True)):
            row = Box(RIGHT.x + 40, RIGHT.y + 70 + k * 190, RIGHT.w - 40, 170)
            is_same_row = di == 0
            color = colors.WHITE if is_same_row else colors.BLACK
            marks.fill_box(row, colors.CURRENT if is_same_row else colors.VISITED_TINT)
            draw_code_line(f"di = {di:2}", row.x + 40, row.middle[1], 64, color)
            text(f"i + di:  {meaning}", row.x + 380, row.middle[1], 52, color, width=row.w - 400)

    return lesson.question(
        t("The values of di", "di がとる値"),
        t("Which numbers does this loop print?", "このループは、どんな数を表示するでしょう？"),
        t(
            f"{listed}: range stops before 2. Added to i, they reach up, level and down.",
            f"{listed} です（2 の手前まで）。i に足すと、上・同じ・下の行です。",
        ),
        shows,
        t(
            "A counter need not start at 0. Read di as the difference in i; dj does the same "
            "for columns.",
            "ループの変数は 0 以外からも始められます。"
            "di は「i との差」です。列には dj を使います。",
        ),
        paint,
        answer_shows=join_lines(shows, *rows_in_words),
    )


def visiting_order(lesson: Lesson) -> list[Slide]:
    """One slide with the 3×3 block numbered ① to ⑨, beside a table of di and dj."""
    t = lesson.t
    table = [["", "di", "dj", t("direction", "方向")]]
    for offset in OFFSETS:
        di, dj = offset
        table.append([order_mark(offset), str(di), str(dj), direction_name(offset, t)])

    def paint() -> None:
        _draw_offsets(
            order_mark, [offset for offset in OFFSETS if offset != (0, 0)], t, outlined=False
        )
        draw_snippet([lesson.di_line, lesson.dj_line], RIGHT)
        draw_table(table, RIGHT.inset(48, 156), 38)

    return lesson.slide(
        t("Nine visits, in reading order", "調べる順番は ① から ⑨"),
        t(
            "For each di, the inner loop runs through every dj. ⑤ is the cell itself.",
            "di が 1 つ進むごとに、内側のループで dj が一巡します。⑤ は自分のマスです。",
        ),
        join_lines(
            _block_in_words(order_mark, t),
            code_in_words(t("Two loops", "二重ループ"), [lesson.di_line, lesson.dj_line], t),
            table_in_words(table, t),
        ),
        t(
            "Have the class point along and call out di and dj together.",
            "図を指さしながら、di と dj を全員で読み上げます。",
        ),
        paint,
    )


def four_directions(lesson: Lesson) -> list[Slide]:
    """Ask which of the nine offsets have an odd di + dj."""
    t = lesson.t
    source = lesson_source(4)
    last_line = line_number(source, DIRECTION_TEST)
    lines = [line for line in loop_lines(source) if line.number <= last_line]
    kept = [(di, dj) for di, dj in OFFSETS if (di + dj) % 2 != 0]
    names = t(", ", "・").join(direction_name(offset, t) for offset in kept)
    legend = t("Each cell shows di + dj.", "各マスの数字は di + dj の値です。")
    working = [
        f"{total:2} % 2 != 0 … {total % 2 != 0}" for total in sorted({sum(each) for each in kept})
    ]
    shows = join_lines(
        _block_in_words(_sum_label, t),
        legend,
        code_in_words(t("The code", "プログラム"), [line.text for line in lines], t),
    )

    def paint(answered: bool) -> None:
        _draw_offsets(_sum_label, kept if answered else [], t, outlined=True)
        draw_code(lines, RIGHT.inset(top=90), lines[-1].number, size=48, height=78)
        text(legend, RIGHT.x + 52, 570, 48)
        if answered:
            for k, worked in enumerate(working):
                draw_code_line(worked, RIGHT.x + 52, 670 + k * 76, 48, colors.CURRENT)

    return lesson.question(
        t("Four directions", "4 方向だけ調べる"),
        t(
            "Which of the nine cells get past the if?",
            "if の条件を満たすのは、9 マスのうちどれでしょう？",
        ),
        t(
            f"The {len(kept)} with an odd sum: {names}.",
            f"和が奇数の {len(kept)} マス、{names}です。",
        ),
        shows,
        t(
            "Diagonals and the centre have even sums. Keep != 0: the test == 1 works in Python, "
            "where -1 % 2 is 1, but in Java and Processing -1 % 2 is -1, so it leaves only two "
            "directions, right and below.",
            "斜めと中央は和が偶数です。条件は != 0 と書きます。Python では -1 % 2 が 1 なので "
            "== 1 でも動きますが、Java や Processing では -1 になり、右と下しか残りません。",
        ),
        paint,
        answer_shows=join_lines(
            shows, code_in_words(t("With the odd sums", "奇数の和を入れると"), working, t)
        ),
    )


def _sum_label(offset: Cell) -> str:
    return str(sum(offset))


def _block_in_words(label: Callable[[Cell], str], t: Translate) -> str:
    """The alt text of the 3×3 block, with the `label` of each cell."""
    rows = " / ".join(" ".join(map(label, OFFSETS[k : k + 3])) for k in (0, 3, 6))
    return t(
        f"A 3×3 block, with rows di = -1, 0, 1 and columns dj = -1, 0, 1: {rows}.",
        f"3×3 のマス（行は di = -1, 0, 1、列は dj = -1, 0, 1）：{rows}。",
    )


def _draw_offsets(
    label: Callable[[Cell], str], picked: Collection[Cell], t: Translate, outlined: bool
) -> None:
    """Draw the 3×3 block, with di down its side, dj along its top and a `label` in each cell.

    The `picked` offsets are tinted, and also get a border if `outlined`.
    """
    grid = fit_grid(LEFT.inset(170, 70), 3, 3, largest=200)
    tints = {(di + 1, dj + 1): colors.VISITED_TINT for di, dj in picked}
    with board_group(_block_in_words(label, t)):
        board.draw_cells(grid, colors.WHITE, tints | {(1, 1): colors.CURRENT}, plain=False)
        for di, dj in OFFSETS:
            cell = di + 1, dj + 1
            color = colors.WHITE if (di, dj) == (0, 0) else colors.BLACK
            text(label((di, dj)), *grid.at(cell).middle, 100, color, align="centre", bold=True)
            if outlined and (di, dj) in picked:
                board.outline_cell(grid, cell)
        for k in range(3):
            x, y = grid.at((k, k)).middle
            text(f"di = {k - 1}", grid.x - 20, y, 40, colors.GREY, align="right")
            text(f"dj = {k - 1}", x, grid.y - 36, 40, colors.GREY, align="centre")
