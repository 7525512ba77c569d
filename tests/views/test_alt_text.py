"""A screen reader gets what each picture says, and no answer that the picture keeps back."""

import re
from functools import cache

import pytest
import solutions
from helpers import SKETCHES, load_render_loop, write
from reading import SeenBoard, code, edited, every, extent, frames, groups, labels_of, table

from sweeplib import random_bombs
from sweeplib.drawing import colors
from sweeplib.scene.items import Group, Shape, Text
from sweeplib.shogi import KINDS

each_language = pytest.mark.parametrize("lang", ["en", "ja"])
OTHER_BOARD = {"h": 4, "w": 5, "bombs": ((0, 0), (1, 3), (3, 2))}
CASES = [(path.stem, {}) for path in sorted(SKETCHES.glob("*.py"))] + [
    ("lesson", OTHER_BOARD),
    ("mistakes", {"mistake": "no_bounds_check"}),
    ("walkthrough", {"directions": 4, "only_cell": (1, 1)}),
    ("figure", {"counts": False, "focus": (0, 1), "ask": ((1, 1),)}),
]
# The key to a picture's colours, a mere ornament, and labels that are said in other words.
NOT_SAID = {"current cell", "visited cell", "off the board", "自分のマス", "調べるマス", "盤面外"}
NOT_SAID |= {"visited", "written", "調べる", "書き込み"}
NOT_SAID |= {"?", "Variant 1-1", "プリント No.1-1"}


@cache
def pictures(name, **stars):
    if name == "original":  # it has no words to translate
        del stars["lang"]
    return frames(name, **stars)


def squeezed(text):
    return re.sub(r"[\s・]", "", text).lower()


def phrases(parent):
    """Each title, paragraph, line of code and label, but for what stands on a board or a table."""
    for item in parent.items:
        if isinstance(item, Text):
            yield item.text
        elif isinstance(item, Group) and item.name not in ("board", "map", "table", "counter"):
            yield from [item.text] if item.text else phrases(item)


def unsaid_phrases(frame):
    spoken = squeezed(frame.caption.spoken)
    shown = set(phrases(frame.picture)) - NOT_SAID
    return [phrase for phrase in shown if squeezed(phrase) not in spoken]


def heard_boards(spoken):
    """For each board that is read out by rows, what stands in each cell that is not blank."""
    boards = []
    for rows in re.findall(r"(?:board, \*[^:]*: |の盤面（[^）]*）：)([^.。]*)", spoken):
        labels = {}
        for i, row in enumerate(rows.split(" / ")):
            for j, word in enumerate(row.split()):
                if word != "_":
                    labels[i, j] = "-1" if word == "*" else word
        boards.append(labels)
    return boards


def seen_boards(picture):
    """The same for the boards of numbers that a picture shows."""
    boards = []
    for number, board in enumerate(groups(picture, "board")):
        if "di = " not in board.text and not groups(board, "piece"):
            seen = SeenBoard(picture, number)
            ring = [seen.place(text) for text in every(board, Text) if text.text == "!"]
            labels = {cell: label for cell, label in seen.labels.items() if cell not in ring}
            if labels:
                boards.append(labels)
    return boards


def heard_cells(spoken, label):
    lines = [line for line in spoken.splitlines() if line.startswith(label)]
    return {(int(i), int(j)) for i, j in re.findall(r"\[(\d)\]\[(\d)\]", "".join(lines))}


@each_language
@pytest.mark.parametrize(("name", "stars"), CASES)
def test_every_title_sentence_and_line_of_code_is_said(name, stars, lang):
    for frame in pictures(name, lang=lang, **stars):
        assert unsaid_phrases(frame) == [], frame.caption.title
        assert frame.caption.spoken.splitlines().count(frame.caption.title) == 1


@each_language
@pytest.mark.parametrize(("name", "stars"), CASES)
def test_the_boards_that_are_said_are_those_that_are_shown(name, stars, lang):
    for frame in pictures(name, lang=lang, **stars):
        spoken = frame.caption.spoken
        if name == "neighbors":
            assert "[[1, 2, 3], [4, 5, 6], [7, 8, 9]]" in spoken
            assert "② [0][1] = 2, ④ [1][0] = 4, ⑥ [1][2] = 6, ⑧ [2][1] = 8" in spoken
        elif name == "animate":
            heard = re.findall(r"(?m)^(\w+)(?:: A 4×4 board: |：4×4 の盤面：)([^.。]*)", spoken)
            seen = [SeenBoard(frame.picture, k).labels for k in range(2)]
            rows = [[row.split() for row in text.split(" / ")] for _, text in heard]
            assert [name for name, _ in heard] == ["count", "seen"]
            assert list(map(labels_of, rows)) == seen
        elif name in ("original", "minesweeper"):
            assert frame.caption.alt == "0 1 1\n1 2 -1\n-1 2 1"
        else:
            assert heard_boards(spoken) == seen_boards(frame.picture), frame.caption.title


@each_language
@pytest.mark.parametrize("name", ["lesson", "worksheet"])
def test_each_row_of_a_table_is_said_with_its_columns_names_and_its_blanks(name, lang):
    with_table = [frame for frame in pictures(name, lang=lang) if table(frame.picture)]
    assert len(with_table) >= 2
    for frame in with_table:
        header, *rows = table(frame.picture)
        for mark, *values in rows:
            (line,) = [line for line in frame.caption.alt.splitlines() if line.startswith(mark)]
            cells = [
                re.escape(column) + "[:：]? ?" + (re.escape(value) or "(blank|空欄)")
                for column, value in zip(header[1:], values, strict=True)
            ]
            assert re.fullmatch(f"{mark} {'(; |、)'.join(cells)}[.。]", line)


@each_language
def test_a_question_or_a_students_sheet_says_nothing_that_only_its_answer_shows(lang):
    slides = pictures("lesson", lang=lang)
    pairs = [
        (slide, slides[k + 1])
        for k, slide in enumerate(slides)
        if slide.caption.title.endswith(("predict", "予想"))
    ]
    pairs.append(pictures("worksheet", lang=lang))
    assert len(pairs) == 8
    for question, answer in pairs:
        shown = squeezed("".join(phrases(question.picture)))
        for phrase in map(squeezed, phrases(answer.picture)):
            if phrase not in shown and phrase != "di=-1":  # which is also a row of the block
                assert phrase not in squeezed(question.caption.spoken)


@pytest.mark.parametrize(
    ("lang", "wrong", "right"),
    [
        ("en", "The wrong code:", "The right code:"),
        ("ja", "誤ったプログラム：", "正しいプログラム："),
    ],
)
def test_a_mistakes_code_follows_the_label_that_says_which_it_is(lang, wrong, right):
    for frame in pictures("mistakes", lang=lang):
        left, other = sorted(groups(frame.picture, "code"), key=lambda block: block.box.x)
        assert "\n".join([wrong, *code(left)]) in frame.caption.alt
        assert "\n".join([right, *code(other)]) in frame.caption.alt
        # PowerPoint reads the objects in this order.
        order = [
            each.name for each in every(frame.picture, Group) if each.name in ("board", "code")
        ]
        assert order == ["board", "code", "board", "code"]


def test_the_cells_that_are_flagged_are_named():
    for frame in pictures("mistakes", lang="en"):
        named = "".join(re.findall("Marked as different.*", frame.caption.alt))
        assert heard_cells(named, "Marked") == set(SeenBoard(frame.picture).marked("flag"))


@pytest.mark.parametrize(
    ("lang", "labels"),
    [
        ("en", ["Black discs", "White discs", "Dots", ("Discs to flip", "Flipped")]),
        ("ja", ["黒の石", "白の石", ("黒が打てる", "白が打てる"), ("ここまでに", "裏返った")]),
    ],
)
def test_othello_names_each_disc_dot_and_flip(lang, labels):
    for frame in pictures("othello", lang=lang):
        board = SeenBoard(frame.picture)
        black, white, dots, flips = set(), set(), set(), set()
        for circle in every(board.group, Shape):
            size = round(extent(circle).w / board.origin.w, 2)
            if size == 0.76:
                (black if circle.fill == colors.BLACK else white).add(board.place(circle))
            elif size == 0.2:
                dots.add(board.place(circle))
            elif size == 0.3:
                flips.add(board.place(circle))
        heard = [heard_cells(frame.caption.alt, label) for label in labels]
        assert heard == [black, white, dots, flips]
        assert board.group.text in frame.caption.alt


@each_language
@pytest.mark.parametrize("piece", ["G", "+r"])
def test_shogi_names_each_piece_and_each_cell_that_is_reached(piece, lang):
    for frame in pictures("shogi", lang=lang, piece=piece):
        alt = frame.caption.alt
        board = SeenBoard(frame.picture)
        own, enemy = set(), set()
        for drawn in groups(board.group, "piece"):
            (text,) = every(drawn, Text)
            (kind,) = [kind for kind in KINDS.values() if kind.kanji == text.text]
            i, j = board.place(drawn)
            assert f"{kind.name} on [{i}][{j}]" in alt or f"[{i}][{j}] の{kind.name_ja}" in alt
            faces_up = text.matrix[0] > 0
            (own if faces_up == piece.isupper() else enemy).add((i, j))
        assert heard_cells(alt, ("Own", "味方の駒")) == own - {(4, 4)}
        assert heard_cells(alt, ("Enemy", "相手の駒：")) == enemy
        reached = heard_cells(alt, ("Cells that", "ここまでに", "動けるマス"))
        assert reached == set(board.painted(colors.CURRENT_TINT))


def test_the_largest_worksheet_has_its_whole_board():
    bombs = random_bombs(16, 30, 99, 1)
    sheet, _ = frames("worksheet", h=16, w=30, bombs=bombs)
    assert heard_boards(sheet.caption.alt) == [dict.fromkeys(bombs, "-1")]


def test_an_error_is_said_with_its_line(tmp_path):
    last = frames(edited(tmp_path, "visits", "+= 1", "+= one"))[-1]
    assert "The line that failed: cell[i][j] += one" in last.caption.alt
    assert unsaid_phrases(last) == []


def test_a_students_loop_is_said_with_its_line_numbers(tmp_path):
    program = write(tmp_path / "mine.py", next(iter(solutions.STEPPING.values())))
    first = next(load_render_loop("walkthrough", loop=str(program)).frames(None))
    numbered = re.findall(r"^(\d+) +(.*)", first.caption.alt, re.MULTILINE)
    lines = program.read_text(encoding="utf-8").splitlines()
    assert numbered and all(lines[int(number) - 1].strip() == text for number, text in numbered)


def test_a_sketch_with_no_alt_text_gets_the_text_that_can_be_seen(tmp_path):
    sketch = """
        from sweeplib.sketch import Player, draw_caption
        import py5
        player = Player(["Guess"])
        def setup():
            py5.size(500, 500)
        def draw():
            py5.text("the answer", 20, 50)
            py5.rect(0, 0, 200, 100)
            for j in range(3):
                py5.text(j, 20 + 30 * j, 70)
            py5.text("beyond the edge", 600, 50)
            py5.fill(0, 0)
            py5.text("transparent", 20, 200)
            py5.rect(0, 0, 200, 100)
            draw_caption(player.step, "Which is next?")
        """
    (frame,) = frames(write(tmp_path / "own.py", sketch))
    assert frame.caption.spoken == "Guess\n0 1 2\nWhich is next?"


@pytest.mark.slow
def test_a_png_export_asks_for_no_caption(sweeplib, tmp_path):
    sketch = """
        from sweeplib.sketch import Player
        import py5
        class Step:
            @property
            def caption(self):
                print("asked")
        player = Player([Step()])
        def draw():
            py5.background(255)
        """
    path = write(tmp_path / "own.py", sketch)
    assert "asked" not in sweeplib("export", path).stdout
    assert "asked" in sweeplib("export", path, "--format", "svg").stdout
