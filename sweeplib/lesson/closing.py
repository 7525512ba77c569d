"""Make the closing slides.

- `mistake`: "A classic mistake: …", for the mistake that is named
- `experiments`: "Your turn: change a ★ value"
- `exit_question`: "Exit question", a question and its answer

A ★ value is one that a sketch marks with ★ in a comment, for the reader to change.
"""

from dataclasses import replace

from sweeplib.boards import MAX_DRAWN_SIDE, Cell, bombs_of, differences, make_board
from sweeplib.counting import count_bombs
from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.text import draw_code_line, text
from sweeplib.lesson.deck import AREA, Lesson, Slide
from sweeplib.support.language import Translate, indices
from sweeplib.tracing.mistakes import find_mistake
from sweeplib.views.captions import join_lines, labelled
from sweeplib.views.mistakes import Comparison, draw_comparison


def mistake(lesson: Lesson, name: str) -> list[Slide]:
    """One slide with a wrong and a right result. `name` is any of the `mistakes` sketch's."""
    step = Comparison(find_mistake(name), lesson.board, lesson.lang)
    title = lesson.t("A classic mistake: ", "よくある誤り：") + step.title
    caption = replace(step.caption, title=title)
    return [Slide(caption, lambda: draw_comparison(step))]


def experiments(lesson: Lesson) -> list[Slide]:
    """One slide with the two ways to run the sketch, and changes to try in it."""
    t = lesson.t
    changes = _changes_to_try(lesson)
    ways = [
        (t("In a browser, open", "ブラウザで開く"), "playground.html → minesweeper"),
        (
            t("Or run this, then edit and save", "または、次を実行して編集・保存する"),
            "sweeplib run minesweeper",
        ),
    ]

    def paint() -> None:
        for box, (where, how) in zip(AREA._replace(h=176).columns(2, 30), ways, strict=True):
            marks.fill_box(box, colors.CURRENT_TINT)
            text(where, box.x + 24, box.y + 48, 42, bold=True)
            draw_code_line(how, box.x + 24, box.y + 122, 48, colors.CURRENT, width=box.w - 48)
        for k, (change, ask) in enumerate(changes):
            y = AREA.y + 264 + k * 122
            text("★", AREA.x + 24, y, 52, colors.VISITED)
            draw_code_line(change, AREA.x + 110, y, 52)
            text(ask, AREA.x + 760, y, 52, width=AREA.w - 780)

    return lesson.slide(
        t("Your turn: change a ★ value", "やってみよう：★ の値を変える"),
        t(
            "Predict first. Then change one value, with its control or in the code, and look.",
            "予想してから、画面の操作かコードの編集で 1 か所だけ変え、確かめましょう。",
        ),
        join_lines(
            *(labelled(where, how, t) for where, how in ways),
            *(labelled(f"★ {change}", ask, t) for change, ask in changes),
        ),
        t(
            "Hand out the page that “sweeplib playground” writes, or the folder from "
            "“sweeplib init --student”. Each holds the exercise, for those who finish early. "
            "The loop never changes: it takes its limits from h and w.",
            "「sweeplib playground」で作るページか、"
            "「sweeplib init --student」で作るフォルダを配ります。"
            "早く終わった生徒には、どちらにも入っている課題を勧めます。"
            "範囲は h と w で決まるので、ループを直す必要はありません。",
        ),
        paint,
    )


def _changes_to_try(lesson: Lesson) -> list[tuple[str, str]]:
    """Pairs of a line to type and a question about it. Each line changes the class's board."""
    t = lesson.t
    changes = []
    taller = max(lesson.h, 3) + 2  # students who have the sketch's own board start from 3
    if taller <= MAX_DRAWN_SIDE:
        ask = t("Must any other line change?", "ほかにも直すところはある？")
        changes.append((f"h = {taller}", ask))
    bombs = bombs_of(lesson.board)
    corner = (lesson.h - 1, lesson.w - 1) if bombs == [(0, 0)] else (0, 0)
    if bombs != [corner]:
        ask = t("How many cells show a 1?", "1 になるマスはいくつ？")
        changes.append((f"bombs = [{corner}]", ask))
    if count_bombs(lesson.board, 4) != lesson.counts:
        ask = t("Which counts go down?", "個数が減るのはどのマス？")
        changes.append(("directions = 4", ask))
    ask = t("What is the highest count you can make?", "個数は最大でいくつになる？")
    changes.append(("bombs = [ … ]", ask))
    return changes


def exit_question(lesson: Lesson) -> list[Slide]:
    """Ask which counts change when a bomb is added, or removed if every cell is one."""
    t = lesson.t
    cell = lesson.cell or (0, 0)
    name = indices(cell)
    bombs = set(bombs_of(lesson.board)) ^ {cell}  # adds the bomb, or removes it if it is there
    after = count_bombs(make_board(lesson.h, lesson.w, bombs))
    changed = [other for other in differences(lesson.counts, after) if other != cell]
    if cell in bombs:
        ask = t(
            f"A new bomb goes on {name}. Which counts change?",
            f"{name} に爆弾を足すと、個数が変わるのはどのマス？",
        )
        answer = _answer_for_new_bomb(changed, t)
    else:  # every cell was a bomb already, so the cell is [0][0]
        ask = t(
            f"The bomb on {name} is removed. What is its count?",
            f"{name} の爆弾を取ると、個数はいくつ？",
        )
        count = after[0][0]
        answer = t(f"{count}: one for each neighbour.", f"隣接するマスの数と同じ {count} です。")

    def paint(answered: bool) -> None:
        tints = dict.fromkeys(changed if answered else [], colors.VISITED_TINT)
        values = after if answered else lesson.counts
        grid = lesson.fit(AREA, cell)
        with lesson.showing(grid, values, tints | {cell: colors.CURRENT}, cell):
            for other in tints:
                board.outline_cell(grid, other)

    dark = {cell: colors.CURRENT}
    return lesson.question(
        t("Exit question", "まとめの問題"),
        ask,
        answer,
        board.board_in_words(lesson.counts, t, dark),
        t(
            "Being neighbours goes both ways, so the same two loops could add 1 around each bomb.",
            "隣接する関係は対称なので、「爆弾に隣接するマスに 1 を足す」書き方もできます。",
        ),
        paint,
        answer_shows=board.board_in_words(
            after, t, dict.fromkeys(changed, colors.VISITED_TINT) | dark
        ),
    )


def _answer_for_new_bomb(changed: list[Cell], t: Translate) -> str:
    if not changed:
        return t(
            "None: it has no neighbour that holds a count.",
            "変わりません。隣接するマスに、個数の入ったものがないからです。",
        )
    listed = t(", ", "、").join(map(indices, changed))
    return t(
        f"Each neighbour that is no bomb goes up by 1: {listed}.",
        f"隣接するマスのうち、爆弾でない {listed} が 1 ずつ増えます。",
    )
