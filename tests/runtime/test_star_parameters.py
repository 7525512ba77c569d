import pytest
from helpers import write

from sweeplib.runtime.faults import explain_error
from sweeplib.runtime.frame_selection import parse_frames
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.runtime.star_parameters import find_stars, parse_setting, with_star_values
from sweeplib.support.errors import InputError
from sweeplib.support.source import Source

SKETCH = """
    if False: import py5
    a, b = 1, 2  # ★ two at once
    c: int = 1 // 0  # ★ replaced before it is worked out
    # ★ above
    d = [
        4,
    ]
    not_one = "# ★"
    total = a + b + c + d[0]
"""


def test_overrides_take_effect_where_the_assignment_stands(tmp_path):
    file = SketchFile(write(tmp_path / "s.py", SKETCH), {"a": 10, "c": 30, "d": [40]})
    file.read()
    program, names = file.compile()
    exec(program.code, names)
    assert list(file.stars) == ["a", "b", "c", "d"]
    assert names["total"] == 82


def test_values_are_kept_as_written():
    stars = find_stars(Source('語 = "é"; b = [  # ★ 行\n  "語",\n]; c = 1\nd = ("") # ★', "s"))
    assert [star.value for star in stars.values()] == ['"é"', '[  # ★ 行\n  "語",\n]', '""']


@pytest.mark.parametrize(
    ("text", "value"),
    [("5", 5), ("５", 5), ("ja", "ja"), ("+R", "+R"), ("[(0,1)]", [(0, 1)]), ("a=b", "a=b")],
)
def test_settings(text, value):
    assert parse_setting(f"x={text}") == ("x", value)


@pytest.mark.parametrize(
    ("text", "numbers"),
    [("0026", [26]), ("10-12", [10, 11, 12]), ("last,5, 1,5", [1, 5, 64]), ("63-last", [63, 64])],
)
def test_frames(text, numbers):
    assert parse_frames(text).numbers(64) == numbers


@pytest.mark.parametrize("text", ["", "5-2", "-1", "1,,2", "last-3", "two", "9" * 5000])
def test_bad_frames(text):
    with pytest.raises(ValueError, match="--frames"):
        parse_frames(text)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("h = 1０", "full-width digit"),
        ("b = [(1，2)]", "full-width comma"),
        ("b = [(1、2)]", "full-width comma"),
        ("h =\u30003", "full-width space"),
        ("h = = '３'  # ，", "cannot read this line"),
    ],
)
def test_input_method_errors_are_named(line, words):
    with pytest.raises(SyntaxError) as caught:
        Source(line, "<sketch>").parse()
    assert words in explain_error(caught.value, bool).en


def test_rewriting_changes_the_values_alone():
    before = 'é, b = "é", 2  # ★\nc: int = [\n  1,\n]  # ★ 行\nc = 5\nd = 1\n'
    after = with_star_values(Source(before, "s"), {"é": "語", "b": (1, 2), "c": None, "d": 9})
    assert after == 'é, b = "語", (1, 2)  # ★\nc: int = None  # ★ 行\nc = 5\nd = 1\n'


@pytest.mark.parametrize(
    ("before", "values", "after"),
    [
        ("h, w = 3, 4", ["3", "4"], "h, w = 3, 5"),
        ("h, w = [3, 4]", ["3", "4"], "h, w = [3, 5]"),
        ("h = w = 1 + 2", ["1 + 2", "1 + 2"], "h, w = 1 + 2, 5"),
    ],
)
def test_names_that_share_a_line_are_set_one_by_one(before, values, after):
    source = Source(f"{before}  # ★", "s")
    assert [star.value for star in find_stars(source).values()] == values
    assert with_star_values(source, {"w": 5}) == f"{after}  # ★"


def test_a_value_that_is_not_written_out_is_not_rewritten():
    with pytest.raises(InputError, match="a line of its own"):
        with_star_values(Source("h, w = size  # ★", "s"), {"w": 5})


def value_set(folder, written, typed):
    path = write(folder / "s.py", f"x = {written}  # ★")
    file = SketchFile(path, dict([parse_setting(f"x={typed}")]))
    file.read()
    return file.overrides["x"]


@pytest.mark.parametrize(
    ("written", "typed", "value"),
    [
        *[("True", word, False) for word in ("false", "FALSE", "no", "off", "ｆａｌｓｅ")],
        *[("False", word, True) for word in ("true", "Yes", "on")],
        *[(written, "none", None) for written in ("True", "None", "(5, 2)", "3")],
        ("None", "null", None),
        ("None", "false", False),
        ("1 > 0", "off", False),
        ("None", "short_range", "short_range"),
        ("'a' * 2", "b", "b"),
        ("'yes'", "no", "no"),
        ("'some'", "none", "none"),
        ("True", "'false'", "false"),
    ],
)
def test_a_bare_word_is_read_by_what_the_parameter_holds(tmp_path, written, typed, value):
    found = value_set(tmp_path, written, typed)
    assert (found, type(found)) == (value, type(value))


@pytest.mark.parametrize(
    ("written", "typed", "cure"),
    [("True", "flase", "True"), ("3", "five", "3"), ("3", "off", "3"), ("[(1, 2)]", "a", "(1, 2)")],
)
def test_any_other_word_is_refused_where_no_string_stands(tmp_path, written, typed, cure):
    with pytest.raises(InputError) as refusal:
        value_set(tmp_path, written, typed)
    for words in refusal.value.en, refusal.value.ja:
        assert cure in words and f"""--set "x='{typed}'\"""" in words
