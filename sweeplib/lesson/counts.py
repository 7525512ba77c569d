"""Make the slides that count the bombs on the class's board.

- `nine_visits`: "The nine visits of [i][j]", a question and its answer, then one visit in detail
- `finished_board`: "The whole board", a question and its answer
- `whole_program`: "The whole program"
"""

from sweeplib.boards import order_mark
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import Values, board_in_words
from sweeplib.drawing.grid import Box, block_around
from sweeplib.drawing.panels import draw_code, draw_table
from sweeplib.drawing.text import text
from sweeplib.drawing.visit import number_visits
from sweeplib.lesson.deck import AREA, LEFT, Lesson, Slide
from sweeplib.support.language import indices
from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import lines_of
from sweeplib.tracing.listing import listing
from sweeplib.tracing.loop_parts import find_loops, find_parts
from sweeplib.tracing.trace import bombs_only
from sweeplib.tracing.variants import lesson_source
from sweeplib.views.captions import code_in_words, join_lines, labelled, table_in_words
from sweeplib.views.loop_steps import VisitStep
from sweeplib.views.trace_table import visit_table, without_answers
from sweeplib.views.walkthrough import draw_loop_board, draw_loop_code, draw_loop_legend


def nine_visits(lesson: Lesson) -> list[Slide]:
    """Ask for the table of one cell's visits, then show one of those visits with its code.

    There are no slides if every cell is a bomb.
    """
    t = lesson.t
    cell = lesson.cell
    trace = lesson.trace
    if cell is None:
        return []
    i, j = cell
    name = indices(cell)
    count = lesson.counts[i][j]
    table = visit_table(lesson.board, cell, t)
    # These three hold positions in `trace.visits`.
    visits = [n for n, visit in enumerate(trace.visits) if visit.cell == cell]
    bomb_visits = [n for n in visits if trace.reports.outcome(n) == "bomb"]
    off_board_visits = [n for n in visits if trace.reports.outcome(n) == "off"]
    off_board = len(off_board_visits)

    def values(answered: bool) -> Values:
        shown = bombs_only(lesson.board)
        shown[i][j] = count if answered else None
        return shown

    def shows(answered: bool) -> str:
        return join_lines(
            board_in_words(values(answered), t, {cell: colors.CURRENT}),
            t(
                f"The nine places around {name} are numbered ① to ⑨, row by row.",
                f"{name} のまわり 9 か所に、行ごとに ① から ⑨ の番号。",
            ),
            table_in_words(table if answered else without_answers(table), t),
        )

    def paint(answered: bool) -> None:
        grid = lesson.fit(LEFT._replace(h=716), cell, smallest=130, reach=block_around(cell))
        grid = grid._replace(x=LEFT.x + 60)
        with lesson.showing(grid, values(answered), {cell: colors.CURRENT}, cell):
            number_visits(grid, trace.reports.of_cell(cell))
        table_box = AREA._replace(h=706).inset(grid.box.right + 50 - AREA.x)
        if answered:
            bomb_rows = [visits.index(n) + 1 for n in bomb_visits]  # row 0 is the header
            draw_table(table, table_box, 44, bomb_rows)
        else:
            draw_table(without_answers(table), table_box, 44)

    if bomb_visits:
        where = " ".join(order_mark(trace.visits[n].offset) for n in bomb_visits)
        finding = t(f"A bomb is found at {where}", f"爆弾が見つかるのは {where} で")
        detailed_visit = bomb_visits[0]
    else:
        finding = t("No visit finds a bomb", "爆弾は見つからないので")
        detailed_visit = visits[-1]
    step = VisitStep(trace, detailed_visit, lesson.lang, hide_other_counts=True)

    def paint_visit() -> None:
        draw_loop_board(step)
        draw_loop_code(step)
        draw_loop_legend(step)

    question_and_answer = lesson.question(
        t(f"The nine visits of {name}", f"マス {name} のまわり 9 か所を順に調べる"),
        t(
            "Follow the loops through the nine places around this cell. "
            "Which are off the board, which hold a bomb, and what is the count?",
            "ループの動きを ① から ⑨ まで 1 回ずつ追って（トレース）、表を埋めましょう。\n"
            "盤面外になるのはどれ？ 爆弾が見つかるのはどれ？ 個数はいくつ？",
        ),
        t(
            f"{finding}, so the count is {count}. Visits off the board: {off_board}.",
            f"{finding}、個数は {count} です。盤面外は {off_board} 回でした。",
        ),
        shows(answered=False),
        t(
            "Go down the table, a row for each student. Off the board, the bomb test never runs.",
            "1 人 1 行ずつ答えてもらいます。盤面外では、爆弾かどうかの判定は実行されません。",
        ),
        paint,
        answer_shows=shows(answered=True),
    )
    return [*question_and_answer, Slide(step.caption, paint_visit)]


def finished_board(lesson: Lesson) -> list[Slide]:
    """Ask for the counts of all the other cells."""
    t = lesson.t
    given = bombs_only(lesson.board)
    if lesson.cell:  # the class has traced this one
        i, j = lesson.cell
        given[i][j] = lesson.counts[i][j]

    def paint(answered: bool) -> None:
        lesson.draw_board(AREA, lesson.counts if answered else given)

    return lesson.question(
        t("The whole board", "盤面全体を数える"),
        t(
            "Two more loops do this for every cell. Fill in the blanks.",
            "同じことをすべてのマスで行います。空欄に入る個数を求めましょう。",
        ),
        t(
            "Each count comes from the same nine visits.\nBombs are skipped and keep their -1.",
            "どのマスも、同じ 9 か所を調べて数えます。\n爆弾のマスは除外するので -1 のままです。",
        ),
        board_in_words(given, t),
        board_in_words(lesson.counts, t),
        paint,
        answer_shows=board_in_words(lesson.counts, t),
    )


def whole_program(lesson: Lesson) -> list[Slide]:
    """One slide with the real loop, labelled, inside the function that the exercise asks for."""
    t = lesson.t
    program = _as_exercise_solution()
    lines = listing(program, range(1, program.text.count("\n") + 1))
    row_of = {line.number: row for row, line in enumerate(lines)}
    parts = find_parts(program.parse())
    skip = parts.bomb_skip
    check = parts.bounds_check
    test = parts.bomb_test
    last_before_check = lines[row_of[check.lineno] - 1].number
    labels = [  # each with the numbers of its first and its last line
        (t("every cell", "すべてのマスについて"), parts.loops.i.lineno, parts.loops.j.lineno),
        (t("skip bomb cells", "爆弾のマスは除外する"), skip.lineno, skip.lineno),
        (t("its nine visits", "9 か所を順に調べる"), parts.loops.di.lineno, last_before_check),
        (t("on the board?", "盤面内か？"), check.lineno, check.lineno),
        (t("a bomb? Add 1", "爆弾なら 1 増やす"), test.lineno, lines_of(test)[-1]),
    ]
    height = min(58, AREA.h // len(lines))  # no line may scroll out of view, away from its label
    labels_in_words = []
    for label, first, last in labels:
        code = [line.text for line in lines if first <= line.number <= last]
        labels_in_words.append(labelled(label, " ".join(map(str.strip, code)), t))

    def paint() -> None:
        draw_code(lines, AREA.inset(right=580), skip.lineno, size=44 * height / 58, height=height)
        for label, first, last in labels:
            rows = row_of[last] - row_of[first] + 1
            box = Box(1310, AREA.y + row_of[first] * height, 560, rows * height)
            marks.fill_box(box.inset(0, 5, box.w - 8, 5), colors.CURRENT)
            is_bold = first == skip.lineno
            text(label, box.x + 32, box.middle[1], 44, bold=is_bold, width=box.w - 32)

    return lesson.slide(
        t("The whole program", "プログラム全体"),
        t(
            "Skip the bombs' own cells, or counting would overwrite their -1.",
            "爆弾のマスを除外しないと、数えるときに -1 が書き換わってしまいます。",
        ),
        join_lines(
            code_in_words(t("The code", "プログラム"), [line.text for line in lines], t),
            t("Its parts are labelled:", "各部分の説明："),
            *labels_in_words,
        ),
        t(
            "cell is a list of rows. This is what the exercise in my_loop.py asks for, so take the "
            "slide down before the class starts on it.",
            "cell は二次元配列（行のリスト）です。my_loop.py の課題の解答例になるので、"
            "課題に取り組む間は表示しないでください。",
        ),
        paint,
    )


def _as_exercise_solution() -> Source:
    """The four loops of `count_bombs`, inside a function that counts in the board it is given."""
    source = lesson_source()
    loop_lines = [source.line(number) for number in lines_of(find_loops(source.parse()).i)]
    head = ["def count_bombs(cell):", "    h, w = len(cell), len(cell[0])"]
    return Source("\n".join([*head, *loop_lines, "    return cell"]) + "\n", "")
