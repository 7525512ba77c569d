"""The words of the deck and the worksheets follow the board."""

from helpers import write
from pptx import Presentation

from sweeplib import count_bombs
from sweeplib.language import translator
from sweeplib.loops.editions import trace_lesson
from sweeplib.steps.table import visit_table
from sweeplib.steps.worksheet import worksheets


def notes(sweeplib, folder, board):
    sweeplib("export", "lesson", "--format", "pptx", "--board", write(folder / "b", board))
    slides = Presentation(folder / "exports/lesson.pptx").slides
    return {s.shapes.title.text: s.notes_slide.notes_text_frame.text for s in slides}


def test_the_deck_on_a_teachers_board(sweeplib, tmp_path):
    said = notes(sweeplib, tmp_path, "...*\n.*.*\n")
    assert "Corner 3, edge 5." in said["Corner, edge and middle: answer"]
    assert "found at ⑨, so the count is 1" in said["The nine visits of [0][0]: answer"]
    assert "1 1 3 * / 1 * 3 *" in said["The whole board: answer"]
    assert "by 1: [0][1], [1][0]." in said["Exit question: answer"]
    assert "== 1" in said["Four directions: answer"]
    titles = list(said)
    for k, title in enumerate(titles):
        assert not title.endswith("predict") or titles[k + 1] == title.replace("predict", "answer")


def test_the_deck_without_bombs(sweeplib, tmp_path):
    said = notes(sweeplib, tmp_path, "...\n...\n...\n")
    assert "No visit finds a bomb, so the count is 0" in said["The nine visits of [0][0]: answer"]
    assert "another board" in said["A classic mistake: Upper bound only"]


def test_worksheets_differ_repeat_and_end_in_their_keys():
    pages = worksheets(4, 6, seed=7, copies=30)
    sheets, keys = pages[:30], pages[30:]
    assert [page.is_key for page in pages] == [False] * 30 + [True] * 30
    assert len({str(sheet.board) for sheet in sheets}) == len({s.variant for s in sheets}) == 30
    assert (
        worksheets(4, 6, seed=7, copies=2)[:2]
        == sheets[:2]
        != worksheets(4, 6, seed=8, copies=2)[:2]
    )
    for sheet, key in zip(sheets, keys, strict=True):
        assert vars(key) == vars(sheet) | {"is_key": True}
        i, j = sheet.cell
        table = visit_table(trace_lesson(sheet.board), sheet.cell, translator("en"))
        assert int(table[-1][-1]) == count_bombs(sheet.board)[i][j] > 0
        assert sheet.symptom.startswith("On the board above")
