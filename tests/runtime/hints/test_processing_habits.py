"""Each habit from Processing gets its line and a cure, and the cure makes the sketch run."""

import re
from typing import NamedTuple

import pytest
from helpers import ROOT, SKETCHES, write

from sweeplib.playground.running_sketch import RunningSketch
from sweeplib.runtime.sketch_file import SketchFile

JAPANESE_QUOTES = str.maketrans("“”", "「」")
JAPANESE = re.compile("[ぁ-ヺ]")
MODULE_MODE = """\
import py5
x = 0
def setup():
    py5.size(200, 200)
def draw():
    i = 1
    {}
py5.run_sketch()
"""
IMPORTED_MODE = MODULE_MODE.replace("import py5", "").replace("py5.run_sketch()", "")
IMPORTED_MODE = IMPORTED_MODE.replace("py5.", "")
LINE = 7


class Habit(NamedTuple):
    written: str
    cure: str  # what the message says, in both languages
    cured: str
    frame: str = MODULE_MODE


HABITS = [
    Habit("fill(255)", "py5.fill", "py5.fill(255)"),
    Habit("noStroke()", "py5.no_stroke", "py5.no_stroke()"),
    Habit("py5.noStroke()", "py5.no_stroke", "py5.no_stroke()"),
    Habit("noStroke()", "no_stroke", "no_stroke()", IMPORTED_MODE),
    Habit("i = mouseX", "py5.mouse_x", "i = py5.mouse_x"),
    Habit("i = mouseX", "mouse_x", "i = mouse_x", IMPORTED_MODE),
    Habit("i = width", "py5.width", "i = py5.width"),
    Habit("py5.text_align(CENTER)", "py5.CENTER", "py5.text_align(py5.CENTER)"),
    Habit("if mousePressed: pass", "py5.is_mouse_pressed", "if py5.is_mouse_pressed: pass"),
    Habit("if py5.mousePressed: pass", "py5.is_mouse_pressed", "if py5.is_mouse_pressed: pass"),
    Habit("i = map(1, 0, 3, 0, 200)", "py5.remap", "i = py5.remap(1, 0, 3, 0, 200)"),
    Habit("i = py5.map(1, 0, 3, 0, 200)", "py5.remap", "i = py5.remap(1, 0, 3, 0, 200)"),
    Habit("i = map(1, 0, 3, 0, 200)", "remap", "i = remap(1, 0, 3, 0, 200)", IMPORTED_MODE),
    Habit("rect(py5.width, 0, 9, 9)", "“py5.”", "rect(width, 0, 9, 9)", IMPORTED_MODE),
    Habit("i++", "“i += 1”", "i += 1"),
    Habit("i--;", "“i -= 1”", "i -= 1;"),
    Habit("if i > 0 && i < 3: pass", "“and”", "if i > 0 and i < 3: pass"),
    Habit("if i < 0 || i > 3: pass", "“or”", "if i < 0 or i > 3: pass"),
    Habit("if !(i < 0): pass", "“not”", "if not (i < 0): pass"),
    Habit("i = true", "True", "i = True"),
    Habit("int n = 3;", "“n = ...”", "n = 3;"),
    Habit("i = py5.frameRate", "py5.get_frame_rate()", "i = py5.get_frame_rate()"),
    Habit("py5.frameRate(9)", "py5.frame_rate", "py5.frame_rate(9)"),
    Habit("py5.fill(#FF0000)", '"#FF0000"', 'py5.fill("#FF0000")'),
    Habit("i = Math.abs(-1)", "abs(x)", "i = abs(-1)"),
    Habit("i = [1, 2][2 / 2]", "//", "i = [1, 2][2 // 2]"),
    Habit('i = "n = " + 1', "str(x)", 'i = "n = " + str(1)'),
    Habit("i = x > 0 ? 1 : 2", " else b”", "i = 1 if x > 0 else 2"),
    Habit("py5.fill(255)  // 白(背景)", "#", "py5.fill(255)  # 白(背景)"),
    Habit("i = 3  // rows (try 5)", "#", "i = 3  # rows (try 5)"),
    Habit("i = 3  // don't", "#", "i = 3  # don't"),
    Habit("i = new int[3];", "“[0] * w”", "i = [0] * 3"),
    Habit("c = [[0], [1]]; é = c[i, 0]", "c[i][0]", "c = [[0], [1]]; é = c[i][0]"),
    Habit("c = [[0], [1]]; c[i, 0] += 1", "c[i][0]", "c = [[0], [1]]; c[i][0] += 1"),
    Habit("c = (0, 1); print(c())", "()", "c = (0, 1); print(c)"),
    Habit("i = py5.width()", "py5.width ", "i = py5.width"),
    Habit("c = (0, 1); i = c(0)", "[ ]", "c = (0, 1); i = c[0]"),
    Habit("i = [1].length", "len(x)", "i = len([1])"),
    Habit("// a comment", "#", "# a comment"),
    Habit("// 縦、横の順。", "#", "# 縦、横の順。"),
    Habit("i = 3  // 行の数、★を変える。", "#", "i = 3  # 行の数、★を変える。"),
    Habit("i = 3  // the number of rows", "#", "i = 3  # the number of rows"),
    Habit("i = 3  // rows", "#", "i = 3  # rows"),
    Habit("/* a comment */", "#", "# a comment"),
    Habit("x += 1", "“global x”", "global x; x += 1"),
    Habit('py5.fill("red")', '"#FF0000"', 'py5.fill("#FF0000")'),
    Habit("py5.text(“hi”, 5, 15)", '"', 'py5.text("hi", 5, 15)'),
]


def run(folder, text):
    """The file after one frame, and its fault if it had one."""
    path = folder / "mine.py"
    path.write_text(text, encoding="utf-8")
    file = SketchFile(path)
    try:
        RunningSketch(file).draw()
    except Exception as error:
        return file, file.explain(error)
    return file, None


@pytest.mark.parametrize("habit", HABITS, ids=lambda habit: habit.written)
def test_the_line_and_a_cure_that_works(tmp_path, habit):
    _, fault = run(tmp_path, habit.frame.format(habit.written))
    assert fault.line == LINE
    assert habit.cure in fault.en and not JAPANESE.search(fault.en)
    assert habit.cure.translate(JAPANESE_QUOTES) in fault.ja and JAPANESE.search(fault.ja)
    assert "in quotes" not in fault.en and "input method" not in fault.en
    file, fault = run(tmp_path, habit.frame.format(habit.cured))
    assert (fault, file.notices) == (None, [])


@pytest.mark.parametrize(
    ("java", "values"),
    [
        ("for (int di = -1; di < 2; di++) {", [-1, 0, 1]),
        ("for(di=0;di<=h;di++)", [0, 1, 2]),
        ("for (int di = h; di > 0; di--) {", [2, 1]),
        ("for (int di = h - 1; di >= 0; di--) {", [1, 0]),
    ],
)
def test_a_for_loop_is_given_in_python(tmp_path, java, values):
    _, fault = run(tmp_path, MODULE_MODE.format(java))
    python = re.search("“(.*):”", fault.en)[1]
    assert python in fault.ja and eval(f"[di {python}]", {"h": 2}) == values


def test_a_top_level_loops_counter_gets_no_advice_to_be_global(tmp_path):
    text = MODULE_MODE.format("print(k); k = 1").replace("x = 0", "for k in [1]: pass")
    assert "global" not in run(tmp_path, text)[1].en


@pytest.mark.parametrize(
    ("written", "words"),
    [
        ("i = 7 // ２", "full-width digit"),
        ("i = [0][1]", "below the list's length"),
        ("i = (7 // 2", "count the brackets"),
        ('i = "a && b" +', "cannot read this line"),
        ("i = blue_sky", "check its spelling"),
        ("i = list(map(1, 2))", "TypeError: 'int' object is not iterable"),
    ],
)
def test_other_errors_are_not_blamed_on_processing(tmp_path, written, words):
    assert words in run(tmp_path, MODULE_MODE.format(written))[1].en


def test_a_variable_that_hides_one_of_py5s_names(tmp_path):
    _, fault = run(tmp_path, IMPORTED_MODE.format("pass").replace("x = 0", "size = 40"))
    assert fault.line == 4 and "size is one of py5's own names" in fault.en


def test_a_variable_that_only_setup_knows(tmp_path):
    text = MODULE_MODE.format("print(y)").replace("200)", "200); y = 1")
    assert "“global y” at the top of setup()" in run(tmp_path, text)[1].en
    assert run(tmp_path, text.replace("py5.size", "global y; py5.size"))[1] is None


@pytest.mark.parametrize(
    ("old", "new", "line", "cure"),
    [
        ("x = 0", "x = 0\ndef mousePressed(): pass", 3, "mouse_pressed"),
        ("x = 0", "x = 0\ndef keyPressed(): pass", 3, "key_pressed"),
        ("i = 1", "i = 1; ++i", 6, "“i += 1”"),
        ("200)", "200); x = 5", 4, "“global x”"),
    ],
)
def test_a_habit_that_raises_nothing_gets_a_notice_and_runs(tmp_path, old, new, line, cure):
    file, fault = run(tmp_path, MODULE_MODE.format("py5.point(x, 0)").replace(old, new))
    (notice,) = file.notices
    assert (fault, notice.line) == (None, line)
    assert cure in notice.en and cure.translate(JAPANESE_QUOTES) in notice.ja


def test_no_sketch_of_ours_gets_a_notice():
    for path in [*SKETCHES.glob("*.py"), *ROOT.glob("tests/released/sketches/*.py")]:
        file = SketchFile(path)
        file.read()
        assert file.notices == [], path


@pytest.mark.slow
@pytest.mark.parametrize("format", ["svg", "png"])
def test_an_export_says_the_same_with_and_without_java(sweeplib, refusal, tmp_path, format):
    def export(written):
        return "export", write(tmp_path / "s.py", MODULE_MODE.format(written)), "--format", format

    assert "line 7: AttributeError: write py5.no_stroke" in refusal(*export("py5.noStroke()"))
    assert "line 7: TypeError: write py5.remap" in refusal(*export("map(1, 0, 3, 0, 9)"))
    assert '"#FF0000"' in refusal(*export('py5.fill("no such colour")'))
    assert "line 7: ++i changes nothing" in sweeplib(*export("++i")).stderr


@pytest.mark.parametrize("command", ["run", "export", "playground"])
def test_a_pde_is_called_java_and_points_to_the_page(refusal, tmp_path, command):
    write(tmp_path / "Mine.PDE", "// 縦、横の順\nvoid setup() {\n  size(100, 100);\n}")
    for lang in "en", "ja":
        said = refusal(command, "Mine.PDE", "--lang", lang)
        assert "Java" in said and (ROOT / re.search(r"docs/[\w-]+\.md", said)[0]).is_file()


@pytest.mark.parametrize(
    ("written", "false_cure"),
    [
        ("c = [5, 6]; c[1, 0]", "c[1][0]"),
        ("c = [[5], [6]]; c[:, 0]", "c[:][0]"),
        ("c = [[5], [6]]; d = {(0, 0): 1}; p = 0, 0; d[0, 0] + c[p]", "d[0][0]"),
        ("c = (5, 6); print(); c(1)", "drop"),
        ("c = (5, 6); c()", "comma"),
        ("import functools; c = functools.partial(sorted, 'ab', key=1); c()", "drop"),
    ],
)
def test_a_cure_for_brackets_is_not_given_where_it_would_not_work(tmp_path, written, false_cure):
    _, fault = run(tmp_path, MODULE_MODE.format(written))
    assert fault.kind == "TypeError" and false_cure not in fault.en
