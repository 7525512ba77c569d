"""Real faulty code provokes each text that is read, so a Python that rewords one fails here."""

import io

import pytest
from helpers import write

from sweeplib.runtime.hints.python_wording import Problem, identify_problem, unbound_variable

THREAD_WITH_NO_ROOM = """
import threading
before = threading.stack_size(2**60)
try:
    threading.Thread().start()
finally:
    threading.stack_size(before)
"""
FAULTY_CODE = [
    (Problem.MISSING_COLON, "if True\n  pass"),
    (Problem.ASSIGNMENT_AS_COMPARISON, "if x = 1: pass"),
    (Problem.UNCLOSED_STRING, "x = 'a"),
    (Problem.UNCLOSED_STRING, "x = '''a"),
    (Problem.UNBALANCED_BRACKETS, "x = (1"),
    (Problem.UNBALANCED_BRACKETS, "x = 1)"),
    (Problem.UNBALANCED_BRACKETS, "x = (1]"),
    (Problem.MISSING_INDENT, "if True:\npass"),
    (Problem.MISALIGNED_INDENT, "x = 1\n  y = 2"),
    (Problem.MISALIGNED_INDENT, "if True:\n    x = 1\n  y = 2"),
    (Problem.MISSING_COMMA, "x = [1 2]"),
    (Problem.TUPLE_CALLED, "x = (0, 1)\nx(1, 2)"),
    (Problem.LIST_CALLED, "x = [0]\nx(0)"),
    (Problem.OTHER_VALUE_CALLED, "size = 40\nsize(1, 2)"),
    (Problem.NOT_ITERABLE, "map(1, 0, 3, 0, 200)"),
    (Problem.FLOAT_INDEX, "x = [0]\nx[2 / 2]"),
    (Problem.TUPLE_INDEX, "x = [0]\nx[0, 0]"),
    (Problem.OTHER_NON_INTEGER_INDEX, "x = (0,)\nx['0']"),
    (Problem.TEXT_PLUS_NUMBER, "'n = ' + 1"),
    (Problem.TEXT_PLUS_NUMBER, "1 + ' bombs'"),
    (Problem.TEXT_PLUS_NUMBER, "1.5 + ' bombs'"),
    (Problem.NONE_FLOOR_DIVIDED, "rows = 3\nprint() // rows"),
    (Problem.NO_LENGTH_ATTRIBUTE, "[].length"),
    (Problem.NO_LENGTH_ATTRIBUTE, "[].length = 3"),
    (Problem.WRONG_COUNT_TO_UNPACK, "i, j = [1]"),
    (Problem.WRONG_COUNT_TO_UNPACK, "i, j = [1, 2, 3]"),
    (Problem.LIST_INDEX_OUT_OF_RANGE, "[0][1]"),
    (Problem.LIST_INDEX_OUT_OF_RANGE, "[0][1] = 2"),
    (Problem.NO_INPUT_TO_READ, "input()"),
    (Problem.NO_THREADS, THREAD_WITH_NO_ROOM),
]


def error_of(code, filename="own.py"):
    with pytest.raises(Exception) as caught:
        exec(compile(code, filename, "exec"), {})
    return caught.value


@pytest.mark.parametrize(("problem", "code"), FAULTY_CODE)
def test_real_code_provokes_the_problem(problem, code, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert identify_problem(error_of(code)) is problem


def test_every_problem_is_provoked():
    assert {problem for problem, _ in FAULTY_CODE} == set(Problem)


@pytest.mark.parametrize("code", ["x = = 1", "len(1)", "(0,)[1]", "[].size", "int('unmatched')"])
def test_other_errors_are_no_known_problem(code):
    assert identify_problem(error_of(code, "unindent.py")) is None


def test_the_unbound_variable_is_named():
    assert unbound_variable(error_of("def f():\n  count += 1\nf()")) == "count"


@pytest.mark.slow
def test_a_call_that_java_rejects_is_named(refusal, tmp_path):
    write(tmp_path / "s.py", "import py5\ndef setup():\n    py5.stroke_weight('a')")
    message = refusal("export", "s.py", "--format", "png")
    assert "stroke_weight() cannot take (str)" in message and '"#FF0000"' in message
