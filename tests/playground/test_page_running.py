"""Sketches that keep running in the page, and take the mouse and the keys."""

import io
from xml.etree import ElementTree

import pytest
from animations import NO_BACKGROUND
from browsers import finger, only_in_chromium
from helpers import load_render_loop, wait_for, write
from likeness import unlike
from PIL import Image
from real_py5 import draw_with_real_py5
from selenium.webdriver import ActionChains, Keys

# Each frame adds some of every kind of element, and is moved on by a transform.
TRAIL = """\
import py5
def setup():
    py5.size(400, 300)
    py5.background("#ffe9a8")
def draw():
    n = py5.frame_count
    py5.translate(45 * n - 30, 10)
    py5.stroke_weight(n)
    py5.stroke(0, 90, 156, 200)
    py5.fill(200, 30 * n, 0, 120)
    py5.rect(0, 0, 60, 40)
    py5.ellipse(20, 80, 60, 30)
    py5.stroke_cap(py5.ROUND if n % 2 else py5.PROJECT)
    py5.stroke_join(py5.MITER if n % 2 else py5.BEVEL)
    py5.line(0, 120, 20, 140)
    py5.no_fill()
    py5.triangle(0, 190, 30, 190, 10, 160)
    py5.fill(0)
    py5.text_size(28)
    py5.text_align([py5.LEFT, py5.CENTER, py5.RIGHT][n % 3])
    py5.text(f"{n}x", 20, 220 + n % 2 * 40)
    if n == 8:
        py5.no_loop()
"""
KEYS = """\
import py5
def draw(): py5.no_loop()
def key_pressed(): print("down", py5.key)
def key_released(): print("up", py5.key, py5.is_key_pressed)
"""


@pytest.fixture(scope="module")
def trail_by_real_py5(tmp_path_factory):
    folder = tmp_path_factory.mktemp("trail")
    job = write(folder / "trail.py", TRAIL), {}, range(1, 9)
    draw_with_real_py5({"trail": job}, folder, snapped=False)
    return Image.open(folder / "trail-8.png")


def test_a_trail_looks_as_in_py5_and_is_saved_whole(student, trail_by_real_py5, tmp_path):
    student.paste(TRAIL)
    wait_for(lambda: student.picture == ["8x"])
    loop = load_render_loop(write(tmp_path / "trail.py", TRAIL))
    for number in range(1, 9):
        loop.draw(number)
    whole_scene = loop.frame(8).picture
    _, data = student.download("save-png")
    assert unlike(whole_scene, Image.open(io.BytesIO(data)), trail_by_real_py5) is None
    box = "return document.querySelector(arguments[0]).getBoundingClientRect().toJSON()"
    assert student.js(box, "#stage canvas") == student.js(box, "#stage svg")
    _, data = student.download("save-svg")
    assert len(ElementTree.fromstring(data).findall("{*}image")) == 1

    student.paste(TRAIL.replace("    n = ", "    py5.background(0)\n    n = "))
    wait_for(lambda: student.picture == ["8x"])
    assert not student.find("#stage canvas").is_displayed()


def test_shapes_do_not_pile_up(student):
    student.paste(NO_BACKGROUND)
    wait_for(lambda: int(student.picture[0]) > 10)
    assert student.js("return document.querySelectorAll('#stage svg *').length") == 200


def test_a_still_picture_stays_as_shapes_under_the_mouse(student):
    student.paste(
        "import py5\ndef setup(): py5.text('still', 9, 20)\ndef mouse_pressed(): print('click')"
    )
    student.click("#stage")
    assert (student.text("#output"), student.picture) == ("click\n", ["still"])


def test_run_restarts_a_sketch_that_an_error_has_stopped(student):
    student.paste(
        "import py5\nclicks = []\n"
        "def draw():\n    py5.background(0)\n    py5.text(len(clicks), 9, 20)\n"
        "def mouse_pressed():\n    clicks.append(1)\n    1 / (2 - len(clicks))"
    )
    student.click("#stage")
    student.click("#stage")
    assert "ZeroDivisionError" in student.text("#fault")
    student.click("#run")
    assert (student.text("#fault"), student.picture) == ("", ["0"])
    student.click("#stage")
    wait_for(lambda: student.picture == ["1"])


def test_run_goes_back_to_the_first_step(student):
    student.open("visits")
    student.paste(student.code.replace("autoplay = True", "autoplay = False"))
    student.click("#last")
    student.click("#run")
    assert student.text("#counter") == "1 / 64"


def test_animation_mouse_keys_and_print(student):
    student.paste(
        "import py5\n"
        "def setup(): py5.size(200, 100)\n"
        "def draw():\n"
        "    py5.background(0)\n"
        "    py5.text(py5.frame_count, 9, 20)\n"
        "    if py5.frame_count == 5: py5.no_loop()\n"
        "def mouse_pressed(): print(round(py5.mouse_x, -1), round(py5.mouse_y, -1))\n"
        "def key_pressed(): print('<b>', py5.key_code == py5.UP or py5.key)\n"
    )
    wait_for(lambda: student.picture == ["5"])
    student.click("#stage")
    student.keys("a", Keys.UP)
    assert student.text("#output") == "100 50\n<b> a\n<b> True\n"


def test_the_picture_stays_put_whatever_is_printed_or_goes_wrong(student):
    student.paste(
        "import py5\nclicks = []\ndef setup(): py5.size(900, 900)\ndef draw(): py5.no_loop()\n"
        "def mouse_pressed():\n    clicks.append(1)\n    print('line\\n' * 9)\n"
        "    py5.save_frame()\n    1 / (2 - len(clicks))"
    )
    box = student.find("#stage").rect
    for shown in "#notice", "#fault":
        student.click("#stage")
        assert student.text("#output") and student.text(shown)
        assert student.find("#stage").rect == box


@only_in_chromium
def test_a_finger_lands_with_no_path(student):
    student.paste(
        "import py5\n"
        "def draw(): py5.no_loop()\n"
        "def mouse_pressed(): print(py5.mouse_x > 0, py5.mouse_x - py5.pmouse_x)\n"
    )
    finger(student.browser).click(student.find("#stage")).perform()
    assert wait_for(lambda: student.text("#output")) == "True 0\n"


@only_in_chromium
def test_the_game_is_played_by_touch(student):
    def tap(x, y):
        place = student.js(
            "const point = new DOMPoint(...arguments);"
            "const {x, y} = point.matrixTransform(pictureView.svg.getScreenCTM());"
            "return [Math.round(x), Math.round(y)]",
            x,
            y,
        )
        touch = finger(student.browser)
        touch.w3c_actions.pointer_action.move_to_location(*place).click()
        touch.perform()

    student.open("game")
    student.paste(student.code.replace("bombs = []", "bombs = [(0, 0)]"))
    tap(250, 470)
    tap(25, 25)
    wait_for(lambda: "▲" in student.picture)
    tap(250, 470)
    tap(250, 250)
    wait_for(lambda: student.picture[-1].startswith("You win!"))
    tap(250, 470)
    wait_for(lambda: "0" not in student.picture)


@pytest.mark.parametrize(
    "handler", ["def mouse_pressed(): print(py5.mouse_button == py5.RIGHT)", ""]
)
@only_in_chromium
def test_a_right_click_opens_no_menu(student, handler):
    student.paste(f"import py5\ndef draw(): py5.no_loop()\n{handler}")
    student.js("oncontextmenu = event => { window.hasMenu = !event.defaultPrevented; }")
    ActionChains(student.browser).context_click(student.find("#stage")).perform()
    student.settle()
    assert student.js("return hasMenu") is False
    assert student.text("#output") == ("True\n" if handler else "")


@only_in_chromium
def test_on_a_mac_a_click_with_ctrl_is_a_right_click(student):
    student.paste("def draw(): no_loop()\ndef mouse_pressed(): print(mouse_button == RIGHT)")
    for platform in "Win32", "MacIntel":
        description = {"value": platform, "configurable": True}
        student.js("Object.defineProperty(navigator, 'platform', arguments[0])", description)
        keys = ActionChains(student.browser).key_down(Keys.CONTROL)
        keys.click(student.find("#stage")).key_up(Keys.CONTROL).perform()
        student.settle()
    student.js("delete navigator.platform")
    assert student.text("#output") == "False\nTrue\n"


def test_a_key_is_released_when_the_picture_loses_the_focus(student):
    student.paste(KEYS)
    student.click("#stage")
    ActionChains(student.browser).key_down("a").perform()
    student.js("byId('run').focus()")
    ActionChains(student.browser).key_up("a").perform()
    student.settle()
    assert student.text("#output") == "down a\nup a False\n"


def test_a_key_is_released_while_ctrl_is_down(student):
    student.paste(KEYS)
    student.click("#stage")
    keys = ActionChains(student.browser).key_down("a").key_down(Keys.CONTROL)
    keys.key_up("a").key_up(Keys.CONTROL).perform()
    student.settle()
    assert student.text("#output") == "down a\nup a False\n"


@pytest.mark.parametrize("modifier", ["ctrlKey", "metaKey"])
@pytest.mark.parametrize("selector", [".cm-content", "#stage", "input[aria-label=h]"])
def test_the_save_key_does_not_reach_the_browser(student, selector, modifier):
    press = "return arguments[0].dispatchEvent(new KeyboardEvent('keydown', arguments[1]))"
    key = {"key": "s", modifier: True, "bubbles": True, "cancelable": True}
    assert student.js(press, student.find(selector), key) is False


def test_saving_a_frame_gets_a_notice_and_the_sketch_goes_on(student):
    student.paste(KEYS + "def key_typed(): py5.save_frame('shot.png')")
    student.click("#stage")
    student.keys("s")
    assert student.text("#notice").startswith("Line 5this line saves nothing in a browser")
    assert (student.text("#fault"), student.text("#output")) == ("", "down s\nup s False\n")
