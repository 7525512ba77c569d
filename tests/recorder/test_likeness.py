"""The recorder and its formats are held to real py5."""

import contextlib
import json
from functools import wraps
from pathlib import Path

import pytest
from helpers import SKETCHES, load_render_loop, scene
from likeness import in_browser, on_paper, unlike
from PIL import Image
from real_py5 import draw_with_real_py5

from sweeplib.recorder.unsupported import UNSUPPORTED_NAMES
from sweeplib.scene.items import Text

SCRIBBLES, SPECIMEN = (Path(__file__).with_name(f"{name}.py") for name in ("scribbles", "specimen"))
SCRIBBLED = range(1, 17)
PACKAGED = {
    f"{path.stem}-{lang}": (path, {"lang": lang} if has_words else {})
    for path in sorted(SKETCHES.glob("*.py"))
    for has_words in ["\nlang = " in path.read_text(encoding="utf-8")]
    for lang in ("en", "ja")[: 1 + has_words]
}


def sample(name):
    """Frames from all through a sketch, and other ones in Japanese."""
    path, stars = PACKAGED[name]
    numbers = load_render_loop(path, **stars).numbers(None)
    step = 4 if path.stem == "lesson" else max(1, len(numbers) // 2)
    return numbers[step // 2 if name.endswith("ja") else 0 :: step]


@pytest.fixture(scope="module")
def drawn_by_real_py5(tmp_path_factory):
    folder = tmp_path_factory.mktemp("real")
    with contextlib.chdir(folder):  # and back: a sketch that is loaded moves to its own folder
        jobs = {name: (*PACKAGED[name], sample(name)) for name in PACKAGED}
    jobs |= {"scribbles": (SCRIBBLES, {}, SCRIBBLED), "specimen": (SPECIMEN, {}, [1])}
    draw_with_real_py5(jobs, folder, snapped=False)
    return folder


def scenes(path, numbers, **stars):
    made = load_render_loop(path, **stars)
    for number in numbers:
        made.draw(number)
        yield number, made.frame(number).picture


@pytest.mark.parametrize("name", PACKAGED)
def test_svg_of_a_packaged_sketch(name, drawn_by_real_py5, browser):
    path, stars = PACKAGED[name]
    for number, picture in scenes(path, sample(name), **stars):
        truth = Image.open(drawn_by_real_py5 / f"{name}-{number}.png")
        assert unlike(picture, in_browser(browser, picture), truth) is None, number


def test_svg_of_random_calls(drawn_by_real_py5, browser):
    for number, picture in scenes(SCRIBBLES, SCRIBBLED):
        truth = Image.open(drawn_by_real_py5 / f"scribbles-{number}.png")
        assert unlike(picture, in_browser(browser, picture), truth) is None, number


def test_pdf_of_random_calls(drawn_by_real_py5, tmp_path):
    for number, picture in scenes(SCRIBBLES, SCRIBBLED[:8]):
        truth = Image.open(drawn_by_real_py5 / f"scribbles-{number}.png")
        assert unlike(picture, on_paper(picture, tmp_path), truth) is None, number


def test_calls_return_what_py5_returns(drawn_by_real_py5):
    made = load_render_loop(SCRIBBLES)
    for number in SCRIBBLED:
        made.draw(number)
    truths = json.loads((drawn_by_real_py5 / "scribbles.json").read_text())
    assert len(truths) > 500
    for answer, truth in zip(made.sketch.hooks.functions["answers"], truths, strict=True):
        assert answer == (truth if isinstance(truth, str) else pytest.approx(truth, 1e-3, 2e-3))


def test_the_random_calls_leave_nothing_out():
    made, used = load_render_loop(SCRIBBLES), set()
    py5 = vars(made.surface.module)
    calls = {
        name for name in py5["__all__"] if name not in UNSUPPORTED_NAMES and callable(py5[name])
    }

    def noted(name, call):
        return wraps(call)(lambda *arguments: (used.add(name), call(*arguments))[1])

    py5.update({name: noted(name, py5[name]) for name in calls})
    for number in SCRIBBLED:
        made.draw(number)
    not_about_the_picture = """
        size full_screen pixel_density display_density smooth run_sketch exit_sketch loop no_loop
        redraw frame_rate get_frame_rate hot_reload_draw cursor no_cursor window_title window_move
        window_resizable year month day hour minute second millis println Py5Font create_font
    """
    assert calls - used == set(not_about_the_picture.split())


def recoloured(item):
    """An area only by a shade; a thin item, from black to red."""
    if isinstance(item, Text):
        return item._replace(fill=0xFFE00000)
    if item.stroke:
        return item._replace(stroke=item.stroke._replace(color=0xFFE00000))
    return item._replace(fill=item.fill ^ 8)


@pytest.mark.parametrize("k", range(6))
@pytest.mark.parametrize(
    "change",
    [
        lambda item: [],
        lambda item: [item._replace(matrix=(1, 0, 0, 1, 5, 0))],
        lambda item: [recoloured(item)],
    ],
    ids=["missing", "misplaced", "recoloured"],
)
def test_the_comparison_sees_one_wrong_item(change, k, drawn_by_real_py5, browser):
    picture, truth = scene(SPECIMEN), Image.open(drawn_by_real_py5 / "specimen-1.png")
    assert unlike(picture, in_browser(browser, picture), truth) is None
    items = *picture.items[:k], *change(picture.items[k]), *picture.items[k + 1 :]
    wrong = picture._replace(items=items)
    assert unlike(wrong, in_browser(browser, wrong), truth)
