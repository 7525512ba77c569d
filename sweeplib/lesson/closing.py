"""Mistakes, things to try, and a last question."""

from sweeplib.boards import BOMB, bombs_of, differences, make_board
from sweeplib.counting import count_bombs
from sweeplib.drawing import board, colors
from sweeplib.drawing.comparison import draw_comparison
from sweeplib.drawing.text import code, text
from sweeplib.language import indices
from sweeplib.lesson.deck import AREA, Lesson, Slide
from sweeplib.loops.mistakes import find_mistake
from sweeplib.player import Caption
from sweeplib.steps.comparison import Comparison


def mistake(lesson: Lesson, name: str) -> list[Slide]:
    """Any of the mistakes that the sketch `mistakes` shows."""
    step = Comparison(find_mistake(name), lesson.board, lesson.lang)
    title = lesson.t("A classic mistake: ", "よくある間違い：") + step.title
    caption = Caption(title, step.caption.alt, step.caption.notes)
    return [Slide(caption, lambda: draw_comparison(step))]


def experiments(lesson: Lesson) -> list[Slide]:
    t = lesson.t
    tries = [
        (
            "h = 5",
            t("Does the loop need to change?", "ループも直す必要がある？"),
        ),
        ("bombs = [(0, 0)]", t("How many cells show a 1?", "1 になるマスはいくつ？")),
        ("directions = 4", t("Which counts go down?", "数が減るのはどのマス？")),
        ("bombs = [ … ]", t("What is the highest count you can make?", "作れる最大の数はいくつ？")),
    ]

    def paint() -> None:
        code("sweeplib run minesweeper", AREA.x + 24, AREA.y + 50, 52, colors.CURRENT)
        for k, (change, ask) in enumerate(tries):
            y = AREA.y + 200 + k * 135
            text("★", AREA.x + 24, y, 52, colors.VISITED)
            code(change, AREA.x + 110, y, 52)
            text(ask, AREA.x + 760, y, 52, width=AREA.w - 780)

    return lesson.slide(
        t("Your turn: change a ★ value", "やってみよう：★ の値を変える"),
        t(
            "Predict, change one value, save, and look.",
            "予想してから 1 か所だけ変え、保存して確かめましょう。",
        ),
        " ".join(f"{change}: {ask}" for change, ask in tries),
        t(
            "`sweeplib init` gives each student the sketches, and my_loop.py for those who finish "
            "early. The loop never changes: it takes its limits from h and w.",
            "`sweeplib init` でスケッチを配れます。早く終わった人には my_loop.py を。"
            "範囲は h と w で決まるので、ループを直す必要はありません。",
        ),
        paint,
    )


def exit_question(lesson: Lesson) -> list[Slide]:
    t, cell = lesson.t, lesson.cell or (0, 0)
    name = indices(cell)
    after = count_bombs(make_board(lesson.h, lesson.w, set(bombs_of(lesson.board)) ^ {cell}))
    changed = [other for other in differences(lesson.counts, after) if other != cell]
    ask = t(
        f"A new bomb goes on {name}. Which counts change?",
        f"{name} に爆弾を足すと、数が変わるのはどのマス？",
    )
    listed = ", ".join(map(indices, changed))
    answer = t(
        f"Each neighbour that is no bomb goes up by 1: {listed}.",
        f"爆弾でない隣のマスが 1 ずつ増えます：{listed}",
    )
    if after[cell[0]][cell[1]] != BOMB:  # every cell was a bomb already
        ask = t(
            f"The bomb on {name} is removed. What is its count?",
            f"{name} の爆弾を取ると、数はいくつ？",
        )
        answer = t(f"{after[0][0]}: one for each neighbour.", f"隣の数と同じ {after[0][0]} です。")
    elif not changed:
        answer = t(
            "None: it has no neighbour that holds a count.",
            "変わりません。数の入った隣のマスがないからです。",
        )

    def paint(answered: bool) -> None:
        tints = dict.fromkeys(changed if answered else [], colors.VISITED_TINT)
        values = after if answered else lesson.counts
        grid = lesson.draw_board(AREA, values, tints | {cell: colors.CURRENT}, cell)
        for other in tints:
            board.outline(grid, other)

    return lesson.question(
        t("Exit question", "まとめの問題"),
        ask,
        answer,
        t(f"The board, with cell {name} picked out.", f"マス {name} に印をつけた盤面。"),
        t(
            "Being neighbours goes both ways, so the same two loops could add 1 around each bomb.",
            "隣どうしの関係は対称なので、「爆弾のまわりに 1 を足す」書き方もできます。",
        ),
        paint,
    )
