"""The deck follows the board, and gives no answer before its question."""

import re
from functools import cache

import pytest
from helpers import COUNTS, LESSON, load_render_loop
from reading import SeenBoard, code, every, frames, groups, labels_of, table, words

from sweeplib import count_bombs, make_board, neighbors, random_bombs
from sweeplib.drawing.colors import CURRENT, VISITED_TINT
from sweeplib.lesson import Lesson, topics
from sweeplib.scene.items import Text

FIVE_BY_SIX = {"h": 5, "w": 6, "bombs": ((0, 0), (0, 4), (1, 1), (2, 5), (4, 2))}


@cache
def deck(**stars):
    return {frame.caption.title: frame for frame in frames("lesson", **stars)}


def pair(topic):
    return (deck()[f"{topic}: {part}"].picture for part in ("predict", "answer"))


def test_a_question_hides_its_answer_and_the_next_slide_gives_it():
    titles = list(deck())
    for k, title in enumerate(titles):
        if title.endswith("predict"):
            assert titles[k + 1] == title.replace("predict", "answer")
            answer = groups(deck()[titles[k + 1]].picture, "paragraph")[-1].text
            assert answer not in deck()[title].caption.alt + " ".join(words(deck()[title].picture))
    asked, told = pair("The values of di")
    assert "di =  1" in code(told) and "di =  1" not in code(asked)
    asked, told = map(SeenBoard, pair("Four directions"))
    assert not asked.painted(VISITED_TINT)
    assert told.painted(VISITED_TINT) == [(0, 1), (1, 0), (1, 2), (2, 1)]
    asked, told = pair("Corner, edge and middle")
    assert "Edge [0][1]: ?" in words(asked) and "Edge [0][1]: 5" in words(told)
    assert [len(groups(each, "cross")) for each in (asked, told)] == [0, 5 + 3]
    asked, told = pair("Reading off the board")
    assert code(asked)[1::2] == ["→ ?"] * 2
    assert code(told)[1::2] == ["→ cell[2][0]", "→ IndexError"]
    assert SeenBoard(told).labels == {} and "a row number, not a bomb" in " ".join(words(told))
    asked, told = pair("The nine visits of [2][1]")
    assert {*(word for row in table(asked)[1:] for word in row[2:])} == {""}
    assert table(told)[3] == ["③", "-1, 1", "1, 2", "yes", "yes", "1"]
    assert (2, 1) not in SeenBoard(asked).labels and SeenBoard(told).labels[2, 1] == "2"
    asked, told = (SeenBoard(each).labels for each in pair("The whole board"))
    assert set(asked) == {(1, 2), (2, 0), (2, 1)} and told == labels_of(COUNTS)
    asked, told = (SeenBoard(each).labels for each in pair("Exit question"))
    assert asked == labels_of(COUNTS) and told == labels_of([[0, 1, 1], [2, 3, -1], [-1, -1, 2]])


@pytest.mark.parametrize("stars", [{}, {"h": 4, "w": 4, "bombs": ((0, 0), (3, 2), (1, 3))}])
def test_no_count_is_shown_before_it_is_asked_for(stars):
    slides = deck(**stars)
    for title in list(slides)[: list(slides).index("The whole board: predict")]:
        if groups(slides[title].picture, "board") and not title.startswith("Four directions"):
            seen = SeenBoard(slides[title].picture)
            counted = [cell for cell, label in seen.labels.items() if label != "-1"]
            assert counted in ([], seen.painted(CURRENT)), title


def test_it_traces_a_cell_where_the_addition_shows():
    for seed in range(20):
        lesson = Lesson(make_board(4, 6, random_bombs(4, 6, 6, seed)))
        i, j = lesson.cell
        assert min(i, j, lesson.counts[i][j]) > 0 and len(neighbors(4, 6, i, j)) < 8


def test_the_whole_program_runs():
    exec("\n".join(code(deck()["The whole program"].picture)), names := {})
    for board in LESSON, make_board(3, 5, [(0, 0), (0, 1), (2, 4)]):
        assert names["count_bombs"]([*map(list, board)]) == count_bombs(board)


@pytest.mark.parametrize("number", [9, 14, 15, 20, 21])
def test_boards_fill_their_slides(number):
    assert SeenBoard([*deck().values()][number - 1].picture).origin.w >= 140


def test_the_experiments_name_both_ways_of_working():
    shown = " ".join(code(deck()["Your turn: change a ★ value"].picture))
    assert "playground.html" in shown and "sweeplib run" in shown


def test_the_notes_follow_a_teachers_board():
    slides = deck(h=2, w=4, bombs=((0, 3), (1, 1), (1, 3)))
    said = {title: frame.caption.notes for title, frame in slides.items()}
    assert "Corner 3, edge 5." in said["Corner, edge and middle: answer"]
    assert "found at ③ ④ ⑥, so the count is 3" in said["The nine visits of [1][2]: answer"]
    assert "1 1 3 * / 1 * 3 *" in said["The whole board: answer"]
    assert "by 1: [0][1], [0][2]." in said["Exit question: answer"]


def test_the_deck_without_bombs():
    said = "\n".join(frame.caption.notes for frame in deck(bombs=()).values())
    assert "No visit finds a bomb, so the count is 0" in said and "another board" in said


def test_the_japanese_uses_the_textbooks_terms():
    said = "".join(word for frame in deck(lang="ja").values() for word in words(frame.picture))
    for term in (
        "二次元配列",
        "トレース",
        "盤面内",
        "盤面外",
        "隣接するマス",
        "裏返る",
        "参照",
        "除外",
    ):
        assert term in said


@pytest.mark.parametrize("name", ["lesson", "worksheet", "walkthrough"])
def test_slides_and_sheets_do_not_play(name):
    assert load_render_loop(name).sketch.player.is_deck == (name != "walkthrough")


def slide(number, **stars):
    return [*deck(**stars).values()][number - 1].picture


@pytest.mark.parametrize("lang", ["en", "ja"])
@pytest.mark.parametrize(("h", "w"), [(5, 6), (5, 8), (4, 8)])
def test_up_to_five_by_eight_the_board_is_whole(h, w, lang):
    stars = {"h": h, "w": w, "bombs": tuple(random_bombs(h, w, 7, 1)), "lang": lang}
    for number in range(9, 19):
        picture = slide(number, **stars)
        assert groups(picture, "cut") == [], number
        for k in range(len(groups(picture, "board"))):
            assert len(SeenBoard(picture, k).fills) >= h * w, number


@pytest.mark.slow
def test_a_part_of_a_larger_board_is_marked_and_named():
    stars = {"h": 16, "w": 30, "bombs": tuple(random_bombs(16, 30, 99, 1))}
    for number in range(9, 17):
        picture = slide(number, **stars)
        assert len(SeenBoard(picture).fills) < 16 * 30
        assert groups(picture, "cut"), number
        assert "Part of the 16×30 board" in words(picture) or groups(picture, "map"), number


@pytest.mark.parametrize("number", [9, 10, 13, 14, 15])
def test_the_highlighted_cell_is_no_bomb(number):
    picture = slide(number, **FIVE_BY_SIX)
    for k in range(len(groups(picture, "board"))):
        (cell,) = SeenBoard(picture, k).painted(CURRENT)
        assert cell not in FIVE_BY_SIX["bombs"]


@pytest.mark.parametrize(
    "stars", [FIVE_BY_SIX, {"h": 3, "w": 3, "bombs": ((0, 0),)}, {"h": 1, "w": 4, "bombs": ()}]
)
def test_each_suggested_change_changes_the_counts(stars):
    def counts(h, w, bombs, directions=8):
        return count_bombs(make_board(h, w, bombs), directions)

    changes = [line for line in code(slide(22, **stars)) if re.fullmatch(r"\w+ = [^…]+", line)]
    assert len(changes) >= 2
    for change in changes:
        exec(change, {}, changed := dict(stars))
        assert counts(**changed) != counts(**stars), change


def test_tracing_is_put_in_words_and_the_finished_board_has_no_totals():
    assert "1 回ずつ追って（トレース）" in "".join(words(slide(14, lang="ja", **FIVE_BY_SIX)))
    assert "off the board" not in " ".join(words(slide(18)))


@pytest.mark.parametrize(
    ("lang", "limits"),
    [("en", "ni may be 0 to 4, and nj 0 to 5."), ("ja", "ni は 0 から 4、nj は 0 から 5 まで。")],
)
def test_the_bounds_that_are_taught_end_at_the_last_row_and_column(lang, limits):
    lesson = Lesson(make_board(5, 6, [(0, 0)]), lang)
    (slide,) = topics.bounds_check(lesson)
    picture = deck(**FIVE_BY_SIX, lang=lang)[slide.caption.title].picture
    assert any(limits in paragraph.text for paragraph in groups(picture, "paragraph"))
    assert limits in slide.caption.notes


@pytest.mark.parametrize("title", ["Nine visits, in reading order", "Four directions: answer"])
def test_the_offsets_are_written_beside_their_rows_and_above_their_columns(title):
    board = SeenBoard(deck()[title].picture)
    places = {text.text: board.place(text) for text in every(board.group, Text)}
    assert [places[f"di = {di}"] for di in (-1, 0, 1)] == [(0, -1), (1, -1), (2, -1)]
    assert [places[f"dj = {dj}"] for dj in (-1, 0, 1)] == [(-1, 0), (-1, 1), (-1, 2)]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_the_alt_text_gives_the_code_and_the_boards_that_a_slide_shows(lang):
    slides = list(deck(lang=lang).values())
    alt = {number: slide.caption.alt for number, slide in enumerate(slides, 1)}
    for number in 13, 19:
        assert all(line.strip() in alt[number] for line in code(slides[number - 1].picture))
    assert "(di + dj) % 2 != 0" in alt[7] and "-2 -1 0 / -1 0 1 / 0 1 2" in alt[7]
    assert "cell[-1][0]" in alt[11] and "cell[3][0]" in alt[11]
    assert "_ _ _ / _ _ * / * _ _" in alt[14]
    assert "_ _ _ / _ _ * / * 2 _" in alt[17] and "0 1 1" not in alt[17]
    assert "0 1 1 / 1 2 * / * 2 1" in alt[18]
    assert "if ni < h and nj < w:" in alt[20]
    assert "0 1 1 / 2 3 * / * * 2" in alt[24] and "2 3 *" not in alt[23]
