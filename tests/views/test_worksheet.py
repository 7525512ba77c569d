import re

import pytest
from helpers import COUNTS
from reading import SeenBoard, code, every, frames, groups, labels_of, table, title, words

from sweeplib import neighbors
from sweeplib.scene.items import Shape
from sweeplib.tracing.lesson_loop import run_variant
from sweeplib.views.worksheet import worksheets

BOARD = {"h": 3, "w": 3, "bombs": [(1, 2), (2, 0)], "seed": 1}


def test_the_sheet_holds_no_answers_and_the_key_all():
    sheet, key = (frame.picture for frame in frames("worksheet", **BOARD))
    assert SeenBoard(sheet).labels == {(1, 2): "-1", (2, 0): "-1"}
    assert "_ _ _ / _ _ * / * _ _" in SeenBoard(sheet).group.text
    assert SeenBoard(key).labels == labels_of(COUNTS)
    assert table(sheet)[:2] == table(key)[:2]
    assert [row[2:] for row in table(sheet)[2:]] == [[""] * 4] * 8
    assert [len(groups(page, "code")) for page in (sheet, key)] == [1, 2]
    mended = {line.strip() for line in code(groups(key, "code")[1])}
    assert mended and not mended & {line.strip() for line in code(sheet)}


def test_every_key_is_right():
    pages = worksheets(4, 6, seed=5, copies=6, pages="keys")
    for key, frame in zip(pages, frames("worksheet", seed=5, copies=6, pages="keys"), strict=True):
        (i, j), count = key.cell, 0
        assert f"cell [{i}][{j}]," in " ".join(words(frame.picture))
        for k, row in enumerate(table(frame.picture)[1:]):
            ni, nj = i + k // 3 - 1, j + k % 3 - 1
            inside = 0 <= ni < 4 and 0 <= nj < 6
            bomb = inside and key.board[ni][nj] == -1
            count += bomb
            answers = ["yes", "yes" if bomb else "no"] if inside else ["no", "–"]
            assert row[2:] == [f"{ni}, {nj}", *answers, str(count)]


def test_sheets_differ_repeat_and_trace_a_telling_cell():
    sheets = worksheets(4, 6, seed=7, copies=30, pages="sheets")
    assert len({str(sheet.board) for sheet in sheets}) == len({s.variant for s in sheets}) == 30
    again, other = (worksheets(4, 6, seed=seed, copies=2)[:2] for seed in (7, 8))
    assert again == sheets[:2] != other
    for sheet in sheets:
        i, j = sheet.cell
        assert min(i, j, sheet.counts[i][j]) > 0 and len(neighbors(4, 6, i, j)) < 8
        assert sheet.symptom.startswith("On the board above")


@pytest.mark.parametrize(("pages", "kinds"), [("both", "SSKK"), ("sheets", "SS"), ("keys", "KK")])
def test_pages(pages, kinds):
    titles = [title(frame.picture) for frame in frames("worksheet", copies=2, pages=pages)]
    assert "".join("K" if "key" in each else "S" for each in titles) == kinds


def test_the_japanese_sheet():
    said = words(frames("worksheet", lang="ja")[0].picture)
    assert "プリント No.1-1" in said and ["年", "組", "番", "氏名"] in map(str.split, said)
    assert "".join(said).count("なさい") == 3


def test_the_bug_does_what_the_sheet_says_and_the_key_circles_it():
    keys = worksheets(4, 6, copies=8, pages="keys")
    for key, frame in zip(keys, frames("worksheet", copies=8, pages="keys"), strict=True):
        if said := re.search(r"gives (\d) for cell \[(\d)\]\[(\d)\]", key.symptom):
            value, i, j = map(int, said.groups())
            counts, _ = run_variant(key.mistake.wrong, key.board)
            assert counts[i][j] == value != key.counts[i][j]
        tops = [s.box.y for s in every(frame.picture, Shape) if s.stroke and s.stroke.weight == 5]
        printed = groups(groups(frame.picture, "code")[0], "code line")
        circled = [line.text.strip() for line in printed if line.box.y in tops]
        assert circled == [key.mistake.wrong.line(n).strip() for n in key.mistake.faulty_lines]
    assert any("wrongly gives" in key.symptom for key in keys)
