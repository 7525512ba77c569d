from contextlib import contextmanager
from xml.etree import ElementTree

from sweeplib.playground.exercise_view import check, draw_comparison
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source


def test_the_students_board_stands_left_of_the_right_one():
    source = Source("def count_bombs(cell):\n    cell[0][0] += 7\n    return cell", "my_loop.py")
    picture, fault = draw_comparison(source, [[0, -1]], "en")
    texts = ElementTree.fromstring(picture["svg"]).findall(".//{*}text")
    left, right = (
        {text.text for text in texts if (float(text.get("x")) < 600) == side}
        for side in (True, False)
    )
    assert {"Your program's result", "7", "Wrong in 1 cell"} <= left
    assert "The right answer" in right and "7" not in right and fault is None


def test_a_line_that_runs_out_of_time_outside_the_function_is_passed_over():
    @contextmanager
    def limit():
        try:
            yield
        except KeyboardInterrupt:
            raise InputError("too long.", "長すぎます。") from None

    def verdict(text):
        return check(Source(text, "my_loop.py"), "en", limit)["kind"]

    function = "def count_bombs(cell):\n    cell[0][0] += 7\n"
    assert verdict(f"{function}raise KeyboardInterrupt") == "wrong"
    assert verdict(f"{function}    raise KeyboardInterrupt") == "cannot_run"
