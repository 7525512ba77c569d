"""Make the slides that count the bombs on the class's board.

- `nine_visits`: "The nine visits of [i][j]", a question and its answer, then one visit in detail
- `finished_board`: "The whole board", a question and its answer
- `whole_program`: "The whole program"
"""

from functools import partial

from sweeplib.boards import BOMB, bombs_only, order_mark
from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import Values, board_in_words
from sweeplib.drawing.grid import Box, block_around
from sweeplib.drawing.panels import draw_code, draw_table
from sweeplib.drawing.text import text
from sweeplib.drawing.visit import number_visits
from sweeplib.lesson.deck import AREA, LEFT, Lesson, Slide
from sweeplib.support.language import indices
from sweeplib.support.source import Source
from sweeplib.tracing import lesson_loop as loop
from sweeplib.tracing.listing import listing
from sweeplib.views.bomb_story import function_story
from sweeplib.views.captions import code_in_words, join_lines, labelled, table_in_words
from sweeplib.views.slide_boards import draw_loop_board
from sweeplib.views.slide_code import draw_loop_code, draw_loop_legend
from sweeplib.views.steps import Step
from sweeplib.views.trace_table import visit_table, without_answers

_BOARD_BESIDE_TABLE = LEFT._replace(h=716)
_WIDE_BOARD_BESIDE_TABLE = _BOARD_BESIDE_TABLE._replace(w=960)


def nine_visits(lesson: Lesson) -> list[Slide]:
    """Ask for the table of one cell's visits, then show one of those visits with its code.

    There are no slides if every cell is a bomb.
    """
    t = lesson.t
    cell = lesson.cell
    if cell is None:
        return []
    i, j = cell
    name = indices(cell)
    count = lesson.counts[i][j]
    table = visit_table(lesson.board, cell, t)
    source = loop.lesson_source(edits=loop.for_one_cell(cell))
    trace, _ = loop.trace_variant(source, lesson.board)
    story = function_story(trace, lesson.board, None, lesson.lang)
    reports = story.reports_of_round(story.visits[0])
    bomb_visits = [report for report in reports if report.found == BOMB]
    off_board = sum(report.outcome == "off" for report in reports)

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
        places = block_around(cell)
        grid = lesson.fit(_BOARD_BESIDE_TABLE, cell, smallest=130, reach=places)
        if grid.size < 100:  # the table makes room
            grid = lesson.fit(_WIDE_BOARD_BESIDE_TABLE, cell, smallest=130, reach=places)
        grid = grid._replace(x=LEFT.x + 60)
        with lesson.showing(grid, values(answered), {cell: colors.CURRENT}, cell, places):
            number_visits(grid, reports)
        table_box = AREA._replace(h=706).inset(grid.box.right + 50 - AREA.x)
        if answered:
            bomb_rows = [report.number for report in bomb_visits]  # row 0 is the header
            draw_table(table, table_box, 44, bomb_rows)
        else:
            draw_table(without_answers(table), table_box, 44)

    if bomb_visits:
        where = " ".join(order_mark(report.offset) for report in bomb_visits)
        finding = t(f"A bomb is found at {where}", f"爆弾が見つかるのは {where} で")
        detailed_visit = bomb_visits[0]
    else:
        finding = t("No visit finds a bomb", "爆弾は見つからないので")
        detailed_visit = reports[-1]
    step = Step(story, detailed_visit.number - 1)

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
    line_of = partial(loop.line_number, program)
    skip, check = line_of(loop.BOMB_SKIP), line_of(loop.BOUNDS_CHECK)
    labels = [  # each with the numbers of its first and its last line
        (t("every cell", "すべてのマスについて"), line_of(loop.I_LOOP), line_of(loop.J_LOOP)),
        (t("skip bomb cells", "爆弾のマスは除外する"), skip, skip),
        (t("its nine visits", "9 か所を順に調べる"), line_of(loop.DI_LOOP), check - 1),
        (t("on the board?", "盤面内か？"), check, check),
        (t("a bomb? Add 1", "爆弾なら 1 増やす"), line_of(loop.BOMB_TEST), line_of(loop.ADDITION)),
    ]
    height = min(58, AREA.h // len(lines))  # no line may scroll out of view, away from its label
    labels_in_words = []
    for label, first, last in labels:
        code = [line.text for line in lines if first <= line.number <= last]
        labels_in_words.append(labelled(label, " ".join(map(str.strip, code)), t))

    def paint() -> None:
        draw_code(lines, AREA.inset(right=580), skip, size=44 * height / 58, height=height)
        for label, first, last in labels:
            rows = row_of[last] - row_of[first] + 1
            box = Box(1310, AREA.y + row_of[first] * height, 560, rows * height)
            marks.fill_box(box.inset(0, 5, box.w - 8, 5), colors.CURRENT)
            is_bold = first == skip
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
    source = loop.lesson_source()
    first, last = loop.line_number(source, loop.I_LOOP), loop.line_number(source, loop.ADDITION)
    loop_lines = [source.line(number) for number in range(first, last + 1)]
    head = ["def count_bombs(cell):", "    h, w = len(cell), len(cell[0])"]
    return Source("\n".join([*head, *loop_lines, "    return cell"]) + "\n", "")
