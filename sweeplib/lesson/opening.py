"""Make the opening slides.

- `title`: "Two loops for all the cells around [i][j]"
- `three_games`: "Three games, one question"
- `eight_ifs`: "Eight ifs, or two loops"
"""

from sweeplib import othello
from sweeplib.boards import OFFSETS, bombs_only, make_board
from sweeplib.counting import count_bombs, neighbors
from sweeplib.drawing import board, colors
from sweeplib.drawing.grid import fit_grid
from sweeplib.drawing.text import draw_paragraph, text
from sweeplib.lesson.deck import AREA, LEFT, RIGHT, Lesson, Slide, draw_snippet
from sweeplib.views.captions import code_in_words, join_lines, labelled
from sweeplib.views.othello import draw_othello, move_steps
from sweeplib.views.shogi import draw_shogi, shogi_steps


def title(lesson: Lesson) -> list[Slide]:
    """The title slide: the class's board with only its bombs, and the goal of the lesson."""
    t = lesson.t
    values = bombs_only(lesson.board)
    question = t(
        "How does a program know which number goes in each cell?",
        "それぞれのマスに入る数は、\nどう求めるのでしょう？",
    )

    def paint() -> None:
        lesson.draw_board(LEFT, values, focus=lesson.cell or (0, 0))
        draw_paragraph(question, RIGHT.inset(44, 130), 56, bold=True)
        draw_snippet([lesson.di_line, lesson.dj_line], RIGHT.inset(top=380), size=52)

    return lesson.slide(
        t("Two loops for all the cells around [i][j]", "二重ループで、隣接するマスを調べる"),
        t(
            "Today: visit every neighbour of a cell, without falling off the board.",
            "今日の目標：二次元配列で、隣接するマスを盤面からはみ出さずに調べる。",
        ),
        join_lines(
            board.board_in_words(values, t),
            question.replace("\n", ""),
            code_in_words(t("Two loops", "二重ループ"), [lesson.di_line, lesson.dj_line], t),
        ),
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
    """One slide with a Minesweeper, an Othello and a shogi board side by side."""
    t = lesson.t
    # A fixed example, because the class is asked about its own board later.
    example = make_board(4, 4, [(0, 1), (1, 3), (2, 2), (3, 0)])
    i, j = 1, 2
    values = bombs_only(example)
    values[i][j] = count_bombs(example)[i][j]
    tints = dict.fromkeys(neighbors(4, 4, i, j), colors.VISITED_TINT)
    tints[i, j] = colors.CURRENT
    labels = [
        (t("Minesweeper", "マインスイーパー"), t("How many bombs?", "爆弾はいくつ？")),
        (t("Othello", "オセロ"), t("Which discs flip?", "どの石が裏返る？")),
        (t("Shogi", "将棋"), t("Where can it move?", "どこへ動ける？")),
    ]
    othello_steps = move_steps(othello.start(), othello.BLACK, (2, 3), lesson.lang)
    first_flip = next(step for step in othello_steps if step.flips)
    gold_moves = shogi_steps("G", (4, 4), {(3, 3): "p", (1, 4): "k"}, lesson.lang)[-1]
    boards = [
        board.board_in_words(values, t, tints),
        first_flip.board_in_words,
        gold_moves.board_in_words,
    ]
    shows = []
    for (game, question), board_in_words in zip(labels, boards, strict=True):
        shows += [labelled(game, question, t), board_in_words]

    def paint() -> None:
        columns = AREA.columns(3, 70)
        for box, (game, question) in zip(columns, labels, strict=True):
            text(game, box.middle[0], box.y + 24, 48, align="centre", bold=True)
            text(question, box.middle[0], box.bottom - 20, 42, align="centre")
        minesweeper_box, othello_box, shogi_box = (box.inset(0, 76, 0, 70) for box in columns)
        grid = fit_grid(minesweeper_box, 4, 4, largest=138)
        with board.board_layers(grid, values, t, tints):
            board.outline_cell(grid, (i, j), colors.BLACK)
        draw_othello(first_flip, fit_grid(othello_box, 8, 8, largest=70))
        draw_shogi(gold_moves, fit_grid(shogi_box, 9, 9, largest=62))

    return lesson.slide(
        t("Three games, one question", "3 つのゲームに共通する問い"),
        t(
            "Each one asks: what is in the cells around this one?",
            "どれも「隣接するマスに何があるか」を調べています。",
        ),
        join_lines(*shows),
        t(
            "Ask for other games on a grid. The sketches othello and shogi show the same loop.",
            "マス目を使うほかのゲームも挙げてもらいます。othello と shogi も同じループです。",
        ),
        paint,
    )


def eight_ifs(lesson: Lesson) -> list[Slide]:
    """One slide with an `if` for each neighbour, beside the two loops that replace them."""
    t = lesson.t

    def index(name: str, offset: int) -> str:
        return f"[{name}{offset:+}]" if offset else f"[{name}]"

    ifs = [
        f"if cell{index('i', di)}{index('j', dj)} == -1: n += 1"
        for di, dj in OFFSETS
        if (di, dj) != (0, 0)
    ]
    loops = [lesson.di_line, lesson.dj_line, "    if cell[i+di][j+dj] == -1:", "      n += 1"]
    ways = [
        (t("One if for each neighbour", "1 マスずつ if を書く"), ifs),
        (t("Two loops", "二重ループ"), loops),
    ]

    def paint() -> None:
        for box, (heading, lines) in zip(AREA.columns(2, 40), ways, strict=True):
            text(heading, box.x + 48, box.y + 30, 48, bold=True)
            draw_snippet(lines, box.inset(top=90))

    return lesson.slide(
        t("Eight ifs, or two loops", "8 個の if と二重ループ"),
        t(
            "The ifs differ only in what is added to i and j. Let loops supply those numbers.",
            "8 個の if の違いは、i と j に足す数だけ。その数をループで作ります。",
        ),
        join_lines(*(code_in_words(heading, lines, t) for heading, lines in ways)),
        t(
            "Have the class find what changes from line to line. The loops also visit the centre, "
            "which is harmless: we only count for cells that are no bomb. Edges come later.",
            "行ごとの違いを探してもらいます。ループは中央も調べますが、数えるのは爆弾でないマスだけ"
            "なので結果は同じです。盤面の端はあとで扱います。",
        ),
        paint,
    )
