import signal

import numpy as np
import programs
from helpers import (
    REFERENCE,
    ROOT,
    SKETCHES,
    names,
    pixels,
    wait_for,
    with_frame_limit,
    write,
)
from reading import edited
from solutions import MISTAKEN, PLAIN
from xwindow import RED, corner_is

PAUSED = ["--set", "autoplay=False"]


def test_the_run_button_shows_the_original_and_ctrl_c_is_quiet(window):
    shown = window("minesweeper", direct=True)
    wait_for(lambda: np.array_equal(shown.picture(), pixels(REFERENCE / "original-board.png")))
    shown.process.send_signal(signal.SIGINT)
    assert (shown.process.wait(20), shown.output) == (130, "")


def test_keys(window, sweeplib, tmp_path):
    shown = window("visits", "--set", "speed=30")
    shown.reaches("64 / 64")  # it played by itself
    moves = {
        "Home": 1,
        "Right": 2,
        "Next": 3,
        "Down": 10,
        "Left": 9,
        "Prior": 8,
        "End": 64,
        "Up": 55,
    }
    for key, number in moves.items():
        shown.press(key)
        shown.reaches(f"{number} / 64")
    saved = tmp_path / "exports/visits"
    shown.press("s")
    wait_for(lambda: str(saved / "visits-0055.png") in shown.output)
    assert names(saved) == ["visits-0055.png"]
    on_screen, in_file = shown.picture(), pixels(saved / "visits-0055.png")
    assert np.array_equal(on_screen[:450], in_file[:450])
    assert on_screen[490].mean() < 100 and in_file[490].min() == 255  # the strip is not exported
    shown.press("e")
    wait_for(lambda: "64 frames" in shown.output)
    sweeplib("export", "visits", "--set", "speed=30", "--out", "plain")
    for file in (tmp_path / "plain/visits").iterdir():
        assert file.read_bytes() == (saved / file.name).read_bytes()
    shown.press("space")
    shown.reaches("64 / 64")
    shown.press("Escape")
    assert shown.process.wait(20) == 0


def test_saving_keeps_the_step_and_errors_pass(window, tmp_path):
    text = (SKETCHES / "visits.py").read_text(encoding="utf-8")
    path = write(tmp_path / "sketches/visits.py", text)
    shown = window("visits", *PAUSED)
    shown.reaches("1 / 64")
    shown.press("Down", "Right")
    shown.reaches("11 / 64")
    slips = [
        ("h = 3", "h = ３", "line 7: 「３」 is a full-width digit"),
        ("h = 3", "h = 2", "line 9: the bomb (2, 0)"),
        ("py5.background(204)", "oops()", "NameError"),
        ("h = 3", "raise SystemExit\nh = 3", "exit"),
    ]
    for old, new, words in slips:
        write(path, text.replace(old, new))
        corner_is(shown, RED)
        assert words in shown.output.splitlines()[-1]
        write(path, text)
        corner_is(shown, [204] * 3)
    write(path, text.replace("h = 3", "open('../stuck', 'w').close()\nwhile True: pass"))
    wait_for((tmp_path / "stuck").exists)
    bigger = text.replace("w = 3", "w = 4").replace("size(500, 500)", "size(640, 520)")
    write(tmp_path / "new.tmp", bigger).replace(path)
    shown.reaches("11 / 91")
    wait_for(lambda: shown.geometry[2:] == (640, 520))


def test_a_plain_sketch_follows_its_sibling_module(window, tmp_path):
    text = "import py5, shade\ndef setup():\n py5.size(200, 200)\n py5.background(shade.GREY)\n"
    write(tmp_path / "plain.py", text + "def key_pressed(e): print(e.get_key())\npy5.run_sketch()")
    write(tmp_path / "shade.py", "GREY = 10")
    shown = window("plain")
    corner_is(shown, [10] * 3)
    write(tmp_path / "shade.py", "GREY = 20")
    corner_is(shown, [20] * 3)
    write(tmp_path / "other.py", "GREY = (")
    write(tmp_path / "shade.py", "from other import GREY")
    corner_is(shown, RED)
    write(tmp_path / "other.py", "GREY = 30")
    corner_is(shown, [30] * 3)
    shown.press("q")
    wait_for(lambda: shown.output.endswith("\nq\n"))


def test_a_sketch_that_sets_pixels_is_not_shrunk(window, tmp_path):
    text = """
        import py5
        def setup():
            py5.size(py5.display_width, 200)
            py5.load_pixels()
            print(len(py5.pixels), py5.width * py5.height)
        py5.run_sketch()
    """
    write(tmp_path / "dots.py", text)
    shown = window("dots")
    wait_for(lambda: shown.output.endswith("\n"))
    assert shown.output == f"{1366 * 200} {1366 * 200}\n"


def test_an_endless_top_level_ends_the_run(refusal, display, tmp_path):
    path = write(tmp_path / "s.py", "import py5\nwhile True: pass")
    impatient = with_frame_limit(tmp_path, 1)
    assert "line 2" in refusal("run", path, env={"DISPLAY": display, "PYTHONPATH": impatient})


def test_a_wrong_value_at_the_start_ends_the_run(refusal, display):
    assert "(2, 0)" in refusal("run", "visits", "--set", "h=2", env={"DISPLAY": display})
    assert "cell_size" in refusal("run", "visits", "--set", "cell_size=0", env={"DISPLAY": display})


def test_a_slide_fits_scales_takes_clicks_and_follows_a_students_file(window, tmp_path):
    loop = write(tmp_path / "loop.py", PLAIN)
    shown = window("walkthrough", "--loop", "loop.py", *PAUSED)
    shown.reaches("1 / 64")
    _, _, w, h = shown.geometry
    assert w <= 1366 and h <= 700
    shown.click(505 * w / 1920, 594 * w / 1920)
    shown.reaches("37 / 64")
    shown.resize(640, 360)
    wait_for(lambda: shown.picture()[185, 180].tolist() == [0x00, 0x5A, 0x9C])
    shown.click(120, 150)
    shown.reaches("1 / 64")
    write(loop, MISTAKEN["no_bounds_check"])
    shown.reaches("1 / 22")


def test_animate_has_the_keys_and_follows_each_save_of_its_program(window, tmp_path):
    program = write(tmp_path / "life.py", programs.life())
    shown = window("animate", "--loop", "life.py", *PAUSED)
    shown.reaches("1 / 371")
    shown.focus()
    shown.press("Down")
    shown.reaches("10 / 371")
    write(program, programs.life(generations=1))
    shown.reaches("10 / 186")


def test_fullscreen(window):
    released = ROOT / "tests/released/sketches/lesson.py"
    shown = window("lesson", "--fullscreen", sketch=released)
    shown.reaches("1 / 24")
    assert shown.geometry == (0, 0, 1366, 768)
    shown.press("Next")
    shown.reaches("2 / 24")
    shown.press("space")
    shown.reaches("3 / 24")
    shown.click(400, 400)
    shown.reaches("4 / 24")


def test_clicking_plays_othello(window):
    shown = window("othello", "--set", "move=None", *PAUSED)
    shown.reaches("1 / 1")
    shown.click(175, 299)
    shown.reaches("1 / 9")


def test_a_still_picture_shows_at_each_new_size(window, tmp_path):
    text = "import py5\ndef setup():\n py5.size({0}, {0})\n py5.background({1})"
    write(tmp_path / "still.py", text.format(200, 1))
    shown = window("still")
    for side, grey in (300, 10), (150, 20), (400, 30):
        write(tmp_path / "still.py", text.format(side, grey))
        wait_for(lambda side=side: shown.geometry[2] == side)
        wait_for(lambda grey=grey: np.unique(shown.picture()).tolist() == [grey])


def has_strip(shown):
    return shown.picture()[-4].mean() < 100


def test_a_save_that_an_option_overrides_says_so(window, tmp_path):
    path = edited(tmp_path, "minesweeper")
    shown = window("minesweeper", "--set", "h=4", sketch=path)
    wait_for(lambda: shown.picture()[175, 3].min() == 255)
    assert not has_strip(shown)
    edited(tmp_path, "minesweeper", "h = 3", "h = 5")
    wait_for(lambda: has_strip(shown))
    assert "line 6: --set overrides h" in shown.output
    edited(tmp_path, "minesweeper")
    wait_for(lambda: not has_strip(shown))


def test_a_habit_from_processing_shows_over_the_running_sketch(window, tmp_path):
    text = "import py5\ndef setup(): py5.size(500, 300)\ndef draw(): py5.background(255)\n"
    write(tmp_path / "mine.py", text + "def mousePressed(): pass")
    shown = window("mine")
    corner_is(shown, [255] * 3)
    wait_for(lambda: has_strip(shown))
    assert "line 4: py5 calls mouse_pressed" in shown.output


def test_the_game_takes_both_mouse_buttons(window):
    shown = window("game", "--set", "h=2", "--set", "w=5", "--set", "bombs=[(0,4)]")
    wait_for(lambda: shown.picture()[5, 5].tolist() == [160] * 3)
    shown.click(450, 50, button=3)
    wait_for(lambda: shown.picture()[10:90, 410:490].min() == 0)  # a flag
    shown.click(50, 50)
    wait_for(lambda: shown.picture()[105, 305].tolist() == [255] * 3)
    assert shown.picture()[105, 405].tolist() == [160] * 3


def test_setup_runs_once_and_resizing_keeps_what_the_user_has_done(window, tmp_path):
    text = """
        import py5
        bombs = []
        def setup():
            bombs.append(1)
            print("setup", len(bombs), py5.display_width)
            py5.size(200 * len(bombs), 200)
            py5.background(10)
            py5.no_stroke()
        def draw(): pass
        def mouse_pressed():
            bombs.append(1)
            py5.rect(100, 100, 100, 100)
            print(len(bombs))
    """
    write(tmp_path / "mine.py", text)
    shown = window("mine")
    corner_is(shown, [10] * 3)
    shown.click(5, 5)
    wait_for(lambda: shown.picture()[150, 150].min() == 255)
    shown.resize(400, 400)
    wait_for(lambda: shown.picture()[:, :, 0].diagonal()[[190, -190]].tolist() == [10, 255])
    shown.click(5, 5)
    wait_for(lambda: shown.output.endswith("3\n"))
    write(tmp_path / "mine.py", text.replace("200 *", "300 *").replace("(10)", "(20)"))
    corner_is(shown, [20] * 3)
    wait_for(lambda: shown.geometry[2] == 300)
    assert shown.output == "setup 1 1366\n2\n3\nsetup 1 1366\n"


def test_a_window_stays_open_and_painted_while_its_corner_is_dragged(window, tmp_path):
    text = """
        import py5
        def setup():
            py5.size(200, 200)
        def draw():
            py5.background(50)
    """
    write(tmp_path / "grey.py", text)
    shown = window("grey")
    corner_is(shown, [50] * 3)
    shown.drag_corner([*range(200, 400)] * 10 + [400])
    wait_for(lambda: shown.geometry[2] == 400)
    wait_for(lambda: (shown.picture() == 50).all())
    assert (shown.process.poll(), shown.output) == (None, "")


def test_a_resized_still_picture_is_drawn_sharp_from_a_new_start(window, tmp_path):
    text = """
        import py5
        greys = [0]
        def setup():
            greys.append(len(greys) * 50)
            py5.size(200, 200)
            py5.background(greys[-1])
            py5.no_stroke()
            py5.rect(100, 0, 100, 200)
    """
    write(tmp_path / "still.py", text)
    shown = window("still")
    corner_is(shown, [50] * 3)
    shown.resize(400, 400)
    wait_for(lambda: shown.geometry[2] == 400)
    wait_for(lambda: shown.picture()[300, 199:201, 0].tolist() == [50, 255])
