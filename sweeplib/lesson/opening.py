"""Where the loop is used, and what it saves."""

from sweeplib import othello
from sweeplib.boards import OFFSETS, make_board
from sweeplib.counting import count_bombs, neighbors
from sweeplib.drawing import board, colors
from sweeplib.drawing.grid import fit
from sweeplib.drawing.text import paragraph, text
from sweeplib.lesson.deck import AREA, LEFT, RIGHT, Lesson, Slide, draw_lines
from sweeplib.tracing.trace import bombs_only
from sweeplib.views.othello import draw_othello, move_steps
from sweeplib.views.shogi import draw_shogi, shogi_steps


def title(lesson: Lesson) -> list[Slide]:
    t = lesson.t

    def paint() -> None:
        lesson.draw_board(LEFT, bombs_only(lesson.board), focus=lesson.cell or (0, 0))
        question = t(
            "How does a program know which number goes in each cell?",
            "それぞれのマスに入る数は、\nどう求めるのでしょう？",
        )
        paragraph(question, RIGHT.inset(44, 130), 56, bold=True)
        draw_lines([lesson.di_line, lesson.dj_line], RIGHT.inset(top=380), size=52)

    return lesson.slide(
        t("Two loops for all the cells around [i][j]", "二重ループで、隣接するマスを調べる"),
        t(
            "Today: visit every neighbour of a cell, without falling off the board.",
            "今日の目標：二次元配列で、隣接するマスを盤面からはみ出さずに調べる。",
        ),
        t("A Minesweeper board with only its bombs.", "爆弾だけを置いたマインスイーパーの盤面。"),
        t(
            "Ask who knows Minesweeper. A bomb is stored as -1; any other cell counts the bombs "
            "next to it. In cell[i][j], i is the row and j the column, both from 0.",
            "遊んだ経験を聞きます。盤面は二次元配列 cell で表します。"
            "爆弾は -1、ほかのマスは隣接する爆弾の個数です。"
            "cell[i][j] の i は行、j は列で、どちらも 0 から数えます。",
        ),
        paint,
    )


def three_games(lesson: Lesson) -> list[Slide]:
    t, cell = lesson.t, (1, 2)
    example = make_board(4, 4, [(0, 1), (1, 3), (2, 2), (3, 0)])  # the class's own is asked later
    values = bombs_only(example)
    values[cell[0]][cell[1]] = count_bombs(example)[cell[0]][cell[1]]
    around = dict.fromkeys(neighbors(4, 4, *cell), colors.VISITED_TINT)
    labels = [
        (t("Minesweeper", "マインスイーパー"), t("How many bombs?", "爆弾はいくつ？")),
        (t("Othello", "オセロ"), t("Which discs flip?", "どの石が裏返る？")),
        (t("Shogi", "将棋"), t("Where can it move?", "どこへ動ける？")),
    ]
    steps = move_steps(othello.start(), othello.BLACK, (2, 3), lesson.lang)
    gold = shogi_steps("G", (4, 4), {(3, 3): "p", (1, 4): "k"}, lesson.lang)[-1]

    def paint() -> None:
        columns = AREA.columns(3, 70)
        for box, (game, asks) in zip(columns, labels, strict=True):
            text(game, box.middle[0], box.y + 24, 48, align="centre", bold=True)
            text(asks, box.middle[0], box.bottom - 20, 42, align="centre")
        mines, discs, pieces = (box.inset(0, 76, 0, 70) for box in columns)
        grid = fit(mines, 4, 4, largest=138)
        with board.showing(grid, values, t, around | {cell: colors.CURRENT}):
            board.outline(grid, cell, colors.INK)
        draw_othello(next(s for s in steps if s.flips), fit(discs, 8, 8, largest=70))
        draw_shogi(gold, fit(pieces, 9, 9, largest=62))

    return lesson.slide(
        t("Three games, one question", "3 つのゲームに共通する問い"),
        t(
            "Each one asks: what is in the cells around this one?",
            "どれも「隣接するマスに何があるか」を調べています。",
        ),
        t("A Minesweeper, an Othello and a shogi board.", "マインスイーパー、オセロ、将棋の盤面。"),
        t(
            "Ask for other games on a grid. The sketches othello and shogi show the same loop.",
            "マス目を使うほかのゲームも挙げてもらいます。othello と shogi も同じループです。",
        ),
        paint,
    )


def eight_ifs(lesson: Lesson) -> list[Slide]:
    t = lesson.t

    def index(name: str, offset: int) -> str:
        return f"[{name}{offset:+}]" if offset else f"[{name}]"

    ifs = [f"if cell{index('i', a)}{index('j', b)} == -1: n += 1" for a, b in OFFSETS if a or b]
    loops = [lesson.di_line, lesson.dj_line]
    loops += ["    if cell[i+di][j+dj] == -1:", "      n += 1"]

    def paint() -> None:
        headings = (
            t("One if for each neighbour", "1 マスずつ if を書く"),
            t("Two loops", "二重ループ"),
        )
        for box, heading, lines in zip(AREA.columns(2, 40), headings, (ifs, loops), strict=True):
            text(heading, box.x + 48, box.y + 30, 48, bold=True)
            draw_lines(lines, box.inset(top=90))

    return lesson.slide(
        t("Eight ifs, or two loops", "8 個の if と二重ループ"),
        t(
            "The ifs differ only in what is added to i and j. Let loops supply those numbers.",
            "8 個の if の違いは、i と j に足す数だけ。その数をループで作ります。",
        ),
        t("Eight if lines beside two nested loops.", "8 行の if と二重ループのコード。"),
        t(
            "Have the class find what changes from line to line. The loops also visit the centre, "
            "which is harmless: we only count for cells that are no bomb. Edges come later.",
            "行ごとの違いを探してもらいます。ループは中央も調べますが、数えるのは爆弾でないマスだけ"
            "なので結果は同じです。盤面の端はあとで扱います。",
        ),
        paint,
    )
