"""Wherever messages and marks stand in the editor, the text is what was typed.

A beginner waits between keys, so each key here meets the message that the last one caused.
"""

import pytest
from browsers import only_in_chromium
from helpers import wait_for
from selenium.webdriver import ActionChains, Keys
from solutions import PLAIN

LOOP = "for di in range(-1, 2)"


def put_caret_after(student, words):
    student.select(words)
    student.keys(Keys.RIGHT)


def wait_for_message(student):
    return wait_for(lambda: student.message_in_code)


def test_a_colon_typed_above_its_message_keeps_the_line_break(student):
    student.open("visits")
    original = student.code
    put_caret_after(student, f"{LOOP}:")
    student.keys(Keys.BACKSPACE)
    assert ":" in wait_for_message(student)
    student.keys(":")
    assert (student.code, student.text("#fault")) == (original, "")


def test_a_comment_typed_slowly_above_a_message_swallows_nothing(student):
    student.paste("import py5\nx = 1 / 0\ny = 2\n")
    put_caret_after(student, "1 / 0")
    for key in " #a":
        wait_for_message(student)
        student.keys(key)
    assert student.code == "import py5\nx = 1 / 0 #a\ny = 2\n"


@pytest.mark.parametrize(
    ("after", "keys", "typed"),
    [
        ("b = 1 / 0", [Keys.ENTER, "x"], "a = 1\nb = 1 / 0\nx\nc = 3"),
        ("b = 1 / 0", [Keys.DELETE, "x"], "a = 1\nb = 1 / 0xc = 3"),
        ("b = 1 / 0", [Keys.RIGHT, "x"], "a = 1\nb = 1 / 0\nxc = 3"),
        ("b = 1 / 0", [Keys.DOWN, "x"], "a = 1\nb = 1 / 0\nc = 3x"),
        ("b = 1 / 0", ["\u3000", "x"], "a = 1\nb = 1 / 0\u3000x\nc = 3"),
        ("b = 1 / 0\n", [Keys.BACKSPACE, "x"], "a = 1\nb = 1 / 0xc = 3"),
        ("a = 1", ["x"], "a = 1x\nb = 1 / 0\nc = 3"),
        ("a = 1\n", ["x"], "a = 1\nxb = 1 / 0\nc = 3"),
        ("c = 3", [Keys.UP, Keys.END, "x"], "a = 1\nb = 1 / 0x\nc = 3"),
    ],
)
def test_keys_on_each_side_of_a_message(student, after, keys, typed):
    student.paste("a = 1\nb = 1 / 0\nc = 3")
    put_caret_after(student, after)
    wait_for_message(student)
    student.keys(*keys)
    assert student.code == typed


def test_typing_over_a_selection_that_spans_a_message(student):
    student.paste("a = 1\nb = 1 / 0\nc = 3\nd = 4")
    wait_for_message(student)
    student.retype("/ 0\nc", "x")
    assert student.code == "a = 1\nb = 1 x = 3\nd = 4"


def test_a_click_on_the_message_puts_the_caret_in_its_line(student):
    student.paste("a = 1\nb = 1 / 0\nc = 3")
    wait_for_message(student)
    line = student.find(".faulty")
    assert line.size["height"] > 2 * student.find(".cm-line").size["height"]
    ActionChains(student.browser).click(line).perform()
    student.keys("x")
    assert student.code == "a = 1\nb = 1 / 0x\nc = 3"


def test_typing_at_the_end_of_a_line_that_a_control_or_a_verdict_has_marked(student):
    student.click("[aria-label='h: more']")
    code, marked_line = student.code, student.text(".cm-line.changed")
    put_caret_after(student, marked_line)
    student.keys("!")
    assert student.code == code.replace(marked_line, f"{marked_line}!")

    student.open("my_loop")
    wrong = PLAIN.replace("+= 1", "+= one")
    student.paste(wrong)
    student.click("#check")
    wait_for_message(student)
    put_caret_after(student, "+= one")
    student.keys("s")
    assert student.code == wrong.replace("+= one", "+= ones")


@only_in_chromium
def test_japanese_typed_above_a_message(student):
    student.paste("b = 1 / 0  # \nc = 3")
    put_caret_after(student, "# ")
    wait_for_message(student)
    for reading in "ば", "ばく", "ばくだん":
        typing = {"text": reading, "selectionStart": len(reading), "selectionEnd": len(reading)}
        student.browser.execute_cdp_cmd("Input.imeSetComposition", typing)
    student.browser.execute_cdp_cmd("Input.insertText", {"text": "爆弾"})
    student.settle()
    assert student.code == "b = 1 / 0  # 爆弾\nc = 3"
