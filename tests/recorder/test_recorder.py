import ast
import runpy
from pathlib import Path

import numpy as np
import pytest

from sweeplib.drawing.current_py5 import font, group
from sweeplib.recorder import drawing_state
from sweeplib.recorder.calls import maths
from sweeplib.recorder.recorder import install_recorder
from sweeplib.recorder.unsupported import (
    UNSUPPORTED_VARIABLES,
    Unsupported,
    first_unsupported,
)
from sweeplib.scene import fonts
from sweeplib.scene.items import IDENTITY, Box, Group, Scene, Shape, Stroke, Text
from sweeplib.support.errors import InputError

WHITE, BLACK, RED = 0xFFFFFFFF, 0xFF000000, 0xFFFF0000


@pytest.fixture
def recorder():
    return install_recorder()


@pytest.fixture
def py5(recorder):
    return recorder.module


def run(recorder, code):
    with recorder.drawing(1):
        exec(f"import py5\nfrom py5 import *\n{code}", {})
    return recorder.picture()


def test_a_beginners_rectangle(recorder):
    rect = Shape("rect", Box(10, 20, 30, 40), WHITE, Stroke(BLACK))
    assert run(recorder, "rect(10, 20, 30, 40)") == Scene(100, 100, 0xFFCCCCCC, (rect,))


def test_every_name_of_py5_is_recorded_or_refused(py5):
    reference = Path(fonts.font_file("default")).parents[2] / "py5_tools" / "reference.py"
    real = runpy.run_path(str(reference))
    assert sorted(py5.__all__) == sorted(n for n in real["PY5_ALL_STR"] if n[0] != "_")
    assert set(real["PY5_DYNAMIC_VARIABLES"]) <= {*vars(py5), *UNSUPPORTED_VARIABLES}


def test_maths_takes_keywords_by_py5s_names(py5):
    module = ast.parse((fonts.font_file("default").parents[1] / "mixins/math.py").read_bytes())
    real = {
        node.name: [argument.arg for argument in node.args.args[1:]]
        for node in ast.walk(module)
        if isinstance(node, ast.FunctionDef) and node.name in maths.__all__
    }
    assert real["atan2"] == ["y", "x"]
    for name, parameters in real.items():
        values = [0.5, 0.25, 0.75, 2, 3][: len(parameters)]
        if keywords := dict(reversed([*zip(parameters, values, strict=True)])):
            assert getattr(py5, name)(**keywords) == getattr(py5, name)(*values), name
    assert py5.atan2(1, x=2) == py5.atan2(1, 2)
    with pytest.raises(TypeError, match="angle"):
        py5.sin(value=1)


def test_constants_are_py5s(py5):
    module = ast.parse((fonts.font_file("default").parents[1] / "__init__.py").read_bytes())
    real = {
        line.targets[0].id: line.value
        for line in module.body
        if isinstance(line, ast.Assign) and isinstance(line.targets[0], ast.Name)
    }
    ours = {name: value for name, value in vars(py5).items() if name.isupper()}
    assert ours == {name: eval(ast.unparse(real[name]), {"np": np}) for name in ours}


def test_style_and_items_outlast_a_frame_but_the_transform_does_not(recorder):
    run(recorder, "fill(255, 0, 0); translate(5, 5); square(0, 0, 9)")
    first, second = run(recorder, "square(0, 0, 9)").items
    assert (first.matrix, second.matrix, second.fill) == ((1, 0, 0, 1, 5, 5), IDENTITY, RED)
    assert run(recorder, "background(0, 10)") == Scene(100, 100, BLACK, ())


def test_a_rectangle_over_everything_is_a_background_unless_it_is_faint(recorder):
    assert len(run(recorder, "circle(5, 5, 5); fill(0, 9); rect(0, 0, 100, 100)").items) == 2
    picture = run(recorder, "fill(0); rect(0, 0, 100, 100)")
    assert (picture.background, len(picture.items)) == (BLACK, 1)


def test_on_a_transparent_picture_background_clears(recorder):
    recorder.open(30, 20, transparent=True)
    assert run(recorder, "circle(5, 5, 5); background(255)") == Scene(30, 20, None, ())


def test_groups_nest_and_close_after_an_error(recorder, py5):
    with (
        pytest.raises(ZeroDivisionError),
        group("board", "alt"),
        group("cell", "1", Box(0, 0, 9, 9)),
    ):
        py5.text(1, 2, 3)
        py5.text(1 / 0, 2, 3)
    cell = Group("cell", (Text("1", 2, 3, 12, "default", WHITE),), "1", Box(0, 0, 9, 9))
    assert recorder.picture().items == (Group("board", (cell,), "alt"),)


def test_a_hatch_is_one_item_and_a_text_box_one_paragraph(recorder):
    hatch, paragraph = run(
        recorder,
        "with begin_shape(LINES): vertices([(0, 0), (9, 9), (0, 5), (5, 9)])\n"
        "text('', 0, 0); text('one two three', 0, 0, 45, 50)",
    ).items
    assert [segment.kind for segment in hatch.segments] == list("MLML")
    assert (paragraph.name, paragraph.text) == ("paragraph", "one two three")
    assert [line.text for line in paragraph.items] == ["one two", "three"]


def test_a_point_has_the_shape_of_its_cap(recorder):
    caps = "stroke_weight(4)\nfor cap in ROUND, SQUARE, PROJECT: stroke_cap(cap); point(9, 9)"
    dots = [Shape(kind, Box(7, 7, 4, 4), BLACK, None) for kind in ("ellipse", "rect")]
    assert list(run(recorder, caps).items) == dots


def test_what_the_default_font_lacks_is_drawn_whole_in_the_regular_face(recorder, py5):
    py5.text("é", 0, 0)
    py5.text("a 爆弾", 0, 0)
    py5.text_font(py5.create_font(str(fonts.font_file("code")), 20))
    py5.text("a", 0, 0)
    py5.text_font(font("bold"), 9)
    py5.text("a\0", 0, 0)
    assert [(line.text, line.face, line.size) for line in recorder.picture().items] == [
        ("é", "default", 12), ("a 爆弾", "regular", 12), ("a", "code", 20), ("a\ufffd", "bold", 9)
    ]  # fmt: skip


def test_numpys_numbers_are_numbers_and_nan_draws_nothing(recorder, py5):
    py5.fill(np.int64(255), np.float32(0), np.uint8(0))
    py5.rect(*np.arange(4))
    py5.text(np.int64(3), np.float64(1), 2)
    py5.circle(py5.asin(2), 0, 9)
    py5.line(0, 0, py5.log(0), 0)
    rect, text = recorder.picture().items
    assert (rect.box, rect.fill, text.text) == ((0, 1, 2, 3), RED, "3")


def test_numbers_that_run_away_leave_the_scene_finite(recorder, py5):
    (rect,) = run(
        recorder, "for _ in range(999): scale(9)\nsquare(0, 0, 9); circle(0, 0, 1e99)"
    ).items
    assert np.isfinite(rect.matrix).all()
    with pytest.raises(ValueError, match="64 bits"):
        py5.random_int(2**70)


@pytest.mark.parametrize("seed", [0, 7, 2**200 + 3])
def test_chance_follows_numpy(py5, seed):
    py5.random_seed(seed)
    real = np.random.default_rng(seed)
    assert py5.random_int(2**40) == real.integers(0, 2**40, endpoint=True)
    assert [py5.random_gaussian() for _ in range(20_000)] == pytest.approx(real.normal(size=20_000))


@pytest.mark.parametrize(
    ("code", "call"),
    [
        ("image(None, 0, 0)", "py5.image"),
        ("py5.load_pixels()", "py5.load_pixels"),
        ("pixels[0] = 1", "py5.pixels"),
        ("py5.np_pixels", "py5.np_pixels"),
        ("Py5Vector.random(2)", "py5.Py5Vector"),
        ("fill(css4_colors.RED)", "py5.css4_colors"),
        ("class Mine(Sketch): pass", "py5.Sketch"),
        ("blend_mode(MULTIPLY)", "py5.blend_mode"),
        ("begin_shape(LINE_LOOP)", "py5.LINE_LOOP"),
        ("create_font('Arial', 9)", "py5.create_font('Arial')"),
        ("translate(1, 2, 3)", "py5.translate() with 3 numbers"),
        ("text('a', 1, 2, 3)", "py5.text() with 3 numbers"),
        ("sin([1, 2])", "py5.sin() of an array"),
        ("try: tint(0)\nexcept Exception: pass", "py5.tint"),
        ("try: tint(0)\nexcept: pass", "py5.tint"),
    ],
)
def test_the_rest_is_refused_by_name(recorder, code, call):
    with pytest.raises(Unsupported) as caught:
        run(recorder, code)
    assert caught.value.call == call
    assert run(recorder, "def unused(picture: Py5Image | None): pass").items == ()


@pytest.mark.parametrize(
    "call",
    [
        "rect(1, 2, 3)", "rect('1', 2, 3, 4)", "circle(None, 2, 3)", "fill()", "fill((1, 2, 3))",
        "fill([1, 2, 3])", "fill('#12')", "fill(1, 2, 3, 4, 5)", "text(None, 1, 2)", "text('a')",
        "text(1, 2, 3, 4, 5)", "text_width(3)", "text_align('center')", "text_font('Arial')",
        "random_int(1.5)", "random('a')", "noise()", "red(1.5)", "color_mode(1, 2, 3)",
    ],
)  # fmt: skip
def test_wrong_arguments_are_shown(recorder, call):
    with pytest.raises(TypeError) as caught:
        run(recorder, call)
    assert str(caught.value).startswith(call.partition("(")[0] + "() takes ")
    assert str(caught.value).endswith(call)


@pytest.mark.parametrize(
    ("code", "cure"),
    [
        ("pop()", "push"),
        ("pop_style()", "push_style"),
        ("pop_matrix()", "push_matrix"),
        ("for _ in range(99): push_matrix()", "pop_matrix"),
        ("for _ in range(99_999): push_style()", "pop_style"),
        ("curve_vertex(1, 2)", "begin_shape"),
        ("begin_shape(); bezier_vertex(1, 2, 3, 4, 5, 6)", "vertex"),
        ("for _ in range(999): circle(1, 2, 3)", "background"),
        ("begin_shape()\nfor _ in range(999): vertex(1, 2)", "background"),
    ],
)
def test_misuse_and_piling_up_are_stopped_with_a_cure(recorder, monkeypatch, code, cure):
    monkeypatch.setattr(drawing_state, "MAX_PIECES", 500)
    with pytest.raises(InputError) as caught:
        run(recorder, code)
    assert f"{cure}()" in caught.value.en
    assert f"{cure}()" in caught.value.ja


def test_a_background_makes_room_again(recorder, monkeypatch):
    monkeypatch.setattr(drawing_state, "MAX_PIECES", 500)
    assert len(run(recorder, "for _ in range(999): background(0); circle(1, 2, 3)").items) == 1


@pytest.mark.parametrize(
    ("code", "found"),
    [
        ("import py5\ndef f():\n  py5.rect(); py5.tint(); py5.image()", ("py5.tint", 3)),
        ("import py5 as p\np.np_pixels", ("py5.np_pixels", 2)),
        ("from py5 import tint as t\nt(0)", ("py5.tint", 2)),
        ("from py5 import *\nsize(9, 9, P3D)", ("py5.P3D", 2)),
        ("def draw():\n  load_pixels()", ("py5.load_pixels", 2)),
        ("from py5 import *\nimport copy\ndef box(shape): copy.copy(shape)\nbox(1)", None),
        ("import py5\npicture: py5.Py5Image\nimage(other.tint)", None),
    ],
)
def test_the_rest_is_found_without_running(code, found):
    assert first_unsupported(ast.parse(code)) == found
