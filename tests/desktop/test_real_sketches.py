"""Sketches as other people write them."""

import numpy as np
import pytest
from helpers import pixels, scene, slow_case, wait_for, write
from xwindow import RED, corner_is

BODY = "background(0, green, 0); no_stroke(); rect(width / 2, 0, frame_count + 9, height)"
DRAW = f" size(160, 140)\ndef draw():\n {BODY}\n {{1}}"
MODES = {
    "star": "from py5 import *\n{0}def settings():\n" + DRAW,
    "imported": "\n{0}def setup():\n" + DRAW,
    "static": f"# 緑\n{{0}}size(160, 140)\n\nfor key in 'ab':\n {BODY}\n {{1}}",
}


def in_mode(folder, mode, green=128, last="pass"):
    text = MODES[mode].format(f"green = {green}  # ★\n", last)
    (folder / "own.py").write_text(text, encoding="utf-8")
    return folder / "own.py"


@pytest.mark.slow
@pytest.mark.parametrize("mode", MODES)
def test_each_mode_exports_with_stars_and_errors(sweeplib, refusal, tmp_path, mode):
    sweeplib("export", in_mode(tmp_path, mode), "--set", "green=99")
    picture = pixels(tmp_path / "exports/own.png")
    assert picture.shape == (140, 160, 3)
    assert [picture[20, x].tolist() for x in (79, 80)] == [[0, 99, 0], [255] * 3]
    sweeplib("export", "own.py", "--format", "svg")
    assert "#008000" in (tmp_path / "exports/own.svg").read_text(encoding="utf-8").lower()
    slip = in_mode(tmp_path, mode, last="width / 0")
    assert "own.py, line 7: ZeroDivisionError" in refusal("export", slip, "--format", "svg")


@pytest.mark.slow
def test_a_module_in_imported_mode(sweeplib, refusal, tmp_path):
    helper = "# PY5 IMPORTED MODE CODE\n# 緑\ndef paint():\n background(0, {}, 0)"
    write(tmp_path / "helper.py", helper.format("width + 28"))
    write(tmp_path / "s.py", "from helper import *\ndef setup():\n paint()")
    sweeplib("export", "s.py", "--format", "svg")
    assert "#008000" in (tmp_path / "exports/s.svg").read_text(encoding="utf-8").lower()
    write(tmp_path / "helper.py", helper.format("widht"))
    assert "helper.py, line 4: NameError" in refusal("export", "s.py")


@pytest.mark.parametrize("file_format", [slow_case("png"), "svg"])
def test_imported_mode_has_the_names_that_py5_imports(sweeplib, refusal, tmp_path, file_format):
    text = "def setup():\n print(Path(__file__).stem, os.curdir, np.arange(3).sum())"
    export = "export", "s.py", "--format", file_format
    write(tmp_path / "s.py", text)
    assert sweeplib(*export).stdout.startswith("s . 3\n")
    write(tmp_path / "s.py", f"import py5\n{text}")
    assert "NameError" in refusal(*export)


def test_each_mode_follows_saves(window, tmp_path):
    in_mode(tmp_path, "imported", 1)
    shown = window("own")
    for green, mode in enumerate(MODES, 10):
        in_mode(tmp_path, mode, green)
        corner_is(shown, [0, green, 0])
        in_mode(tmp_path, mode, last="width / 0")
        corner_is(shown, RED)
        assert "line 7: ZeroDivisionError" in shown.output.splitlines()[-1]


@pytest.mark.slow
def test_calls_that_need_a_running_sketch(sweeplib, tmp_path):
    text = """
        import py5
        def setup():
            py5.size(20, 20)
            py5.window_resize(40, 20)
            py5.window_ratio(4, 2)
            py5.color_mode(py5.HSB, 360, 100, 100)
            py5.hot_reload_draw(paint)
            py5.profile_draw()
            py5.window_title("a"), py5.no_cursor(), py5.window_move(1, 1), py5.print_matrix()
            small = py5.render_frame(lambda s: s.background(7), 2, 2)
            print(py5.is_running, py5.is_dead, py5.sketch_path().name, small.getpixel((0, 0)))
        def paint():
            py5.background(py5.color(120, 100, 100))
            py5.no_stroke()
            py5.rect(3, 0, 1, 2)
        def key_pressed():
            py5.save("elsewhere.png")
        def draw(): pass
    """
    done = sweeplib("export", write(tmp_path / "work/s.py", text))
    assert ("True False work (7, 7, 7)" in done.stdout, done.stderr) == (True, "")
    picture = pixels(tmp_path / "exports/s.png")
    assert [picture[10, x].tolist() for x in (29, 30)] == [[0, 255, 0], [255] * 3]


@pytest.mark.slow
def test_only_text_that_the_default_font_lacks_changes_font(sweeplib, tmp_path):
    text = """
        import py5
        from sweeplib.scene.fonts import font_file
        def setup():
            py5.size(200, 100)
            py5.text_size(24)
        def draw():
            py5.background(0)
            if py5.frame_count == 4:
                py5.text_font(py5.create_font(str(font_file("regular")), 12), 24)
            py5.text("爆弾は 3 個" if py5.frame_count % 2 == 0 else "AVé\\nWave", 10, 40)
    """
    sweeplib("export", write(tmp_path / "s.py", text), "--frames", "1-4")
    before, fallback, after, asked_for = map(pixels, sorted((tmp_path / "exports/s").iterdir()))
    assert np.array_equal(before, after)
    assert np.array_equal(fallback, asked_for)


def test_pixels_on_a_dense_screen(window, tmp_path):
    text = "import py5\ndef setup():\n py5.size(100, 100)\n {}\n py5.load_np_pixels()\n"
    text += " print(py5.np_pixels.shape[1])"
    write(tmp_path / "dense.py", text.format(""))
    shown = window("dense", GDK_SCALE="2")
    wait_for(lambda: shown.output == "100\n")
    write(tmp_path / "dense.py", text.format("py5.pixel_width"))
    wait_for(lambda: shown.output == "100\n200\n")
    write(tmp_path / "dense.py", text.format("py5.pixel_density(1); py5.pixel_width"))
    wait_for(lambda: shown.output == "100\n200\n100\n")


@pytest.mark.slow
def test_scale_enlarges_what_any_way_to_use_pixels_draws(sweeplib, tmp_path):
    text = """
        import numpy as np
        import py5
        def setup():
            py5.size(40, 20)
            py5.load_pixels()
            for k in range(py5.width * py5.height):
                py5.pixels[k] = py5.color(255, 0, 0)
            py5.update_pixels()
            py5.load_np_pixels()
            py5.np_pixels[10:, :10] = 255, 0, 255, 0
            py5.update_np_pixels()
            py5.set_pixels(39, 19, py5.get_pixels(5, 15))
            py5.copy(0, 10, 5, 5, 20, 0, 5, 5)
            other = py5.create_graphics(4, 4)
            other.begin_draw()
            other.set_np_pixels(np.zeros((4, 4), np.uint8), "L")
            other.end_draw()
            py5.image(other, 30, 0)
    """
    sweeplib("export", write(tmp_path / "s.py", text), "--scale", "3")
    expected = np.full((20, 40, 3), (255, 0, 0))
    expected[10:, :10] = expected[19, 39] = expected[:5, 20:25] = 0, 255, 0
    expected[:4, 30:34] = 0
    assert np.array_equal(pixels(tmp_path / "exports/s.png"), expected.repeat(3, 0).repeat(3, 1))


@pytest.mark.slow
def test_numpy_numbers_images_and_lines_above_size_at_a_scale(sweeplib, tmp_path):
    text = """
        import numpy as np
        import py5
        VALUES = np.int64(8), np.uint8(3), py5.floor(2.5), np.float32(1.5), np.True_, np.array(4)
        def setup():
            print("once")
            py5.fill(0)
            py5.size(60, 120)
            global other
            other = py5.create_graphics(60, 120)
        def draw():
            other.begin_draw()
            other.background(0, 200, 0)
            other.fill(0)
            values = VALUES if py5.frame_count == 1 else (8, 3, 2, 1.5, True, 4)
            other.text(values[0], 40, 20)
            other.end_draw()
            py5.background(py5.create_image(60, 120, py5.RGB))
            py5.background(other)
            for row, value in enumerate(values):
                py5.text(value, 5, 15 + 18 * row)
    """
    done = sweeplib("export", write(tmp_path / "s.py", text), "--scale", "2", "--frames", "1,2")
    assert done.stdout.count("once") == 1
    with_numpy, plain = map(pixels, sorted((tmp_path / "exports/s").glob("*.png")))
    assert np.array_equal(with_numpy, plain)
    assert (plain[-1, -1].tolist(), plain[:, :40, 1].min()) == ([0, 200, 0], 0)
    assert not np.array_equal(plain[::2], plain[1::2])  # it was redrawn, and not enlarged


def test_numpy_numbers_are_recorded_as_pythons_are(tmp_path):
    text = """
        import numpy as np
        import py5
        def draw():
            for value in np.int64(8), np.float32(1.5), np.True_, np.array(4), np.array(0.5):
                py5.text(value, 5, 15)
    """
    drawn = [item.text.strip() for item in scene(write(tmp_path / "s.py", text)).items]
    assert drawn == ["8", "1.500", "1", "4", "0.500"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("call", "words"),
    [
        ("py5.apply_filter(py5.INVERT)", "py5.apply_filter"),
        ("py5.points([(1, 1)] * 300_001)", "this"),
    ],
)
def test_what_cannot_be_recorded_gets_pictures_and_a_notice(sweeplib, tmp_path, call, words):
    write(tmp_path / "s.py", f"import py5\ndef setup():\n {call}")
    notice = sweeplib("export", "s.py", "--format", "html").stderr
    assert notice.count("\n") == 1
    assert f"s.py, line 3: {words}" in notice
    assert "data:image/png" in (tmp_path / "exports/s.html").read_text(encoding="utf-8")
