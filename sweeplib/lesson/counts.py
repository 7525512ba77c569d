"""The loop at work: one cell's nine visits, then the whole board."""

from sweeplib.boards import OFFSETS, bombs_of
from sweeplib.drawing import board, colors
from sweeplib.drawing.panels import draw_table
from sweeplib.drawing.slide import draw_loop_board, draw_loop_code, draw_loop_legend
from sweeplib.language import indices, plural
from sweeplib.lesson.deck import AREA, LEFT, RIGHT, Lesson, Slide
from sweeplib.loops.trace import uncounted
from sweeplib.steps.loop import EndStep, VisitStep
from sweeplib.steps.table import visit_table, visits_of
from sweeplib.steps.words import board_in_words, order_mark


def nine_visits(lesson: Lesson) -> list[Slide]:
    """A question, its answer, and the visit that finds a bomb in close-up."""
    t, cell, trace = lesson.t, lesson.cell, lesson.trace
    if cell is None:
        return []
    visits = visits_of(trace, cell)
    found = [n for n in visits if trace.verdict(n) == "bomb"]
    off = sum(trace.verdict(n) == "off" for n in visits)
    where = " ".join(order_mark(trace.visits[n].offset) for n in found)
    name, count = indices(cell), lesson.counts[cell[0]][cell[1]]

    def paint(answered: bool) -> None:
        values = uncounted(lesson.board)
        values[cell[0]][cell[1]] = count if answered else None
        grid = lesson.draw_board(
            LEFT, values, {cell: colors.CURRENT}, cell, ring=True, smallest=120
        )
        for di, dj in OFFSETS:
            color = colors.INK if di or dj else colors.PAPER
            board.badge(grid, (cell[0] + di, cell[1] + dj), order_mark((di, dj)), color)
        picked = [visits.index(n) + 1 for n in found if answered]
        draw_table(visit_table(trace, cell, t, 9 if answered else 0), RIGHT, 40, picked)

    step = VisitStep(trace, found[0] if found else visits[-1], lesson.lang)

    def paint_close_up() -> None:
        draw_loop_board(step)
        draw_loop_code(step)
        draw_loop_legend(step)

    finds = t(f"A bomb is found at {where}", f"爆弾が見つかるのは {where} で")
    if not found:
        finds = t("No visit finds a bomb", "爆弾は見つからないので")
    pair = lesson.question(
        t(f"The nine visits of {name}", f"{name} の 9 回を追う"),
        t(
            "Which visits are off the board, which find a bomb, and what is the count?",
            "盤面の外はどれ？ 爆弾が見つかるのはどれ？ 最後の数はいくつ？",
        ),
        t(
            f"{finds}, so the count is {count}. Visits off the board: {off}.",
            f"{finds}、数は {count} です。盤面の外は {off} 回でした。",
        ),
        t(f"Cell {name} and a table of its visits.", f"マス {name} と、その 9 回の表。"),
        t(
            "Go down the table, a row for each student. Off the board, the bomb test never runs.",
            "1 人 1 行ずつ答えてもらいます。盤面の外では、爆弾かどうかの判定は実行されません。",
        ),
        paint,
    )
    return [*pair, Slide(step.caption, paint_close_up)]


def finished_board(lesson: Lesson) -> list[Slide]:
    t, bombs = lesson.t, len(bombs_of(lesson.board))
    summary = EndStep(lesson.trace, lesson.lang).detail.rstrip(".。")

    def paint(answered: bool) -> None:
        lesson.draw_board(AREA, lesson.counts if answered else uncounted(lesson.board))

    return lesson.question(
        t("The whole board", "盤面全体を数える"),
        t(
            "Two more loops do this for every cell. Fill in the counts.",
            "同じことを全部のマスで行います。空いているマスに数を書きましょう。",
        ),
        t(
            f"{summary}. Bombs are skipped and keep their -1.",
            f"{summary}。爆弾のマスは飛ばすので -1 のままです。",
        ),
        t(
            f"The {lesson.h}×{lesson.w} board with {plural(bombs, 'bomb')}.",
            f"爆弾が {bombs} 個ある {lesson.h}×{lesson.w} の盤面。",
        ),
        board_in_words(lesson.counts, lesson.lang),
        paint,
    )
