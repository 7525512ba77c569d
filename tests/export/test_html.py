"""The HTML export, used in a browser as a presenter would."""

import base64
import io
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest
from browsers import changed_page, device, finger, read_aloud
from helpers import TIMEOUT, environment, pixels, wait_for, write
from PIL import Image
from pypdf import PdfReader
from selenium.webdriver import ActionChains, Keys


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    made = {}

    def export(*arguments):
        if arguments not in made:
            folder = tmp_path_factory.mktemp("html")
            command = [sys.executable, "-m", "sweeplib", "export", *arguments, "--format", "html"]
            subprocess.run(command, cwd=folder, env=environment(), check=True, timeout=TIMEOUT)
            (made[arguments],) = folder.glob("exports/*.html")
        return made[arguments]

    return export


class Viewer:
    def __init__(self, browser, path, address=""):
        self.browser = browser
        browser.get("about:blank")
        browser.get(path.as_uri() + address)
        wait_for(lambda: self.shown)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    @property
    def shown(self):
        return self.browser.execute_script(
            "return [...document.querySelectorAll('figure')]"
            ".filter(f => f.checkVisibility()).map(f => +f.dataset.number)"
        )

    def reaches(self, number):
        wait_for(lambda: self.shown == [number], 20)
        assert self.find("#counter").get_property("textContent").split()[0] == str(number)

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()

    def drag(self, across, down):
        touch = finger(self.browser).click_and_hold(self.find("main"))
        touch.move_by_offset(across, down).release().perform()

    def tap(self, selector):
        finger(self.browser).click(self.find(selector)).perform()

    @contextmanager
    def full_screen(self):
        is_full = "return !!document.fullscreenElement"
        self.keys("f")
        wait_for(lambda: self.browser.execute_script(is_full))
        yield
        self.keys("f")
        wait_for(lambda: not self.browser.execute_script(is_full))

    @property
    def bar_opacity(self):
        return self.find("footer").value_of_css_property("opacity")

    def brings_the_bar_up(self, gesture):
        """The page does the watching, as on a busy machine the bar may fade before a test looks."""
        self.browser.execute_script(
            "window.barWasUp = false; const bar = document.querySelector('footer');"
            "new MutationObserver(() => { barWasUp ||= getComputedStyle(bar).opacity === '1'; })"
            ".observe(bar, {attributes: true})"
        )
        gesture()
        wait_for(lambda: self.browser.execute_script("return barWasUp"), 10)


@pytest.fixture
def visits(browser, exported):
    browser.set_window_size(1100, 800)
    return Viewer(browser, exported("visits", "--lang", "ja", "--set", "speed=50"))


def test_keys_buttons_and_playing(visits):
    keys = [Keys.RIGHT, Keys.PAGE_DOWN, Keys.DOWN, Keys.LEFT, Keys.PAGE_UP, Keys.END, Keys.UP]
    for key, number in zip([*keys, Keys.HOME], [2, 3, 10, 9, 8, 64, 55, 1], strict=True):
        visits.keys(key)
        visits.reaches(number)
    visits.keys(" ")
    visits.reaches(64)
    assert visits.browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_a_control_reached_by_keyboard_keeps_its_own_keys(visits):
    visits.find("#next").send_keys("  ")
    visits.reaches(3)
    visits.find("#slider").send_keys(Keys.UP)  # one on, where the page's ↑ goes a cell back
    visits.reaches(4)
    visits.keys(Keys.PAGE_DOWN)
    visits.reaches(5)


@pytest.fixture
def slides(browser, exported):
    browser.set_window_size(1366, 800)
    return Viewer(browser, exported("lesson"), "#10")


@pytest.mark.parametrize("control", ["#slider", "#back", "#first", "#zoom", "#caption"])
def test_a_clickers_keys_after_a_use_of_the_mouse(slides, control):
    slides.find(control).click()
    start = int(slides.find("#counter").text.split()[0])
    for key, moved in (Keys.PAGE_DOWN, 1), (" ", 2), (Keys.PAGE_UP, 1), (Keys.RIGHT, 2):
        if control != "#zoom" or key != Keys.RIGHT:  # that moves a zoomed slide
            slides.keys(key)
            slides.reaches(start + moved)


def test_the_slider_can_be_dragged(slides):
    ActionChains(slides.browser).drag_and_drop_by_offset(
        slides.find("#slider"), 500, -200
    ).perform()
    slides.reaches(24)
    assert slides.browser.switch_to.active_element == slides.find("main")


@pytest.mark.parametrize("across, down", [(15, 0), (0, 15), (-11, -11)])
def test_a_click_or_a_tap_that_drifts_advances(slides, across, down):
    mouse = ActionChains(slides.browser).click_and_hold(slides.find("main"))
    mouse.move_by_offset(across, down).release().perform()
    slides.reaches(11)
    slides.drag(2 * across, 2 * down)
    slides.reaches(12)


@pytest.fixture
def fading_soon(browser, exported, tmp_path):
    """The slides, with a bar that stays up for less time."""
    browser.set_window_size(1366, 800)
    sooner = {"FOOTER_VISIBLE_MS = 2500": "FOOTER_VISIBLE_MS = 500"}
    return Viewer(browser, changed_page(exported("lesson"), tmp_path / "a.html", sooner), "#10")


def test_in_full_screen_the_bar_stays_under_a_resting_mouse(fading_soon):
    slides = fading_soon
    with slides.full_screen():
        ActionChains(slides.browser).move_to_element(slides.find("#back")).click().perform()
        slides.reaches(9)
        time.sleep(1.2)  # it would have faded by now
        assert slides.bar_opacity == "1"
        ActionChains(slides.browser).click().perform()
        slides.reaches(8)
        slides.keys(Keys.PAGE_UP)  # the presenter has taken up a clicker
        wait_for(lambda: slides.bar_opacity == "0")
        ActionChains(slides.browser).click().perform()
        slides.reaches(6)
        ActionChains(slides.browser).move_to_element(slides.find("main")).perform()
        wait_for(lambda: slides.bar_opacity == "0")


def test_in_full_screen_a_tap_on_the_faded_bar_never_gives_a_later_slide_away(fading_soon):
    slides = fading_soon
    with device(slides.browser, 1180, 820), slides.full_screen():
        slides.tap("#back")
        slides.reaches(9)
        wait_for(lambda: slides.bar_opacity == "0")
        slides.tap("#back")
        slides.reaches(8)
        slides.keys(Keys.PAGE_UP)
        wait_for(lambda: slides.bar_opacity == "0")
        slides.brings_the_bar_up(lambda: slides.tap("#last"))
        slides.reaches(7)


def test_in_full_screen_a_finger_brings_the_bar_up_but_not_by_stepping(slides):
    with device(slides.browser, 1180, 820), slides.full_screen():
        slides.keys(Keys.PAGE_DOWN)
        wait_for(lambda: slides.bar_opacity == "0")
        slides.drag(0, -15)
        slides.reaches(12)
        assert slides.bar_opacity == "0"
        slides.brings_the_bar_up(lambda: slides.drag(0, -120))
        slides.keys("z")
        wait_for(lambda: slides.bar_opacity == "0")
        slides.brings_the_bar_up(lambda: slides.drag(-30, 0))  # which the browser takes, to scroll
        slides.reaches(12)


UNREACHABLE_CONTROLS = """
    const isHit = (control, across, down) => {
      const {x, y, width, height} = control.getBoundingClientRect();
      return control.contains(document.elementFromPoint(x + across * width, y + down * height));
    };
    return [...document.querySelectorAll('footer :is(button, input, #counter)')]
      .filter(control => control.checkVisibility())
      .filter(control => !isHit(control, 0.2, 0.2) || !isHit(control, 0.8, 0.8))
      .map(control => control.id);
"""


@pytest.mark.parametrize("name", ["lesson", "visits"])
def test_a_phone_has_all_its_controls_even_zoomed_in_full_screen(browser, exported, name):
    page = Viewer(browser, exported(name))
    with page.full_screen():
        page.keys("z")
        browser.execute_script("byId('counter').textContent = '1000 / 1000'")
        for screen in (280, 653), (360, 640), (450, 900), (521, 480), (653, 280), (568, 200):
            with device(browser, *screen):
                wait_for(lambda: page.bar_opacity == "1", 10)
                assert browser.execute_script(UNREACHABLE_CONTROLS) == [], screen
                buttons = "#back", "#next", "#zoom", "#full"
                assert all(page.find(button).is_displayed() for button in buttons)


@pytest.mark.parametrize("screen", [(1024, 768, False), (390, 750, True)])
def test_zoom_shows_half_a_slide_keeps_its_place_and_reaches_all(slides, screen):
    def part_in_view():
        """Its left, top, right and bottom, as fractions of the slide."""
        view, slide = slides.find("main"), slides.find(".shown svg").size
        left, top = view.get_property("scrollLeft"), view.get_property("scrollTop")
        right = left + view.get_property("clientWidth")
        bottom = top + view.get_property("clientHeight")
        width, height = slide["width"], slide["height"]
        return [
            round(min(1, x), 2)
            for x in (left / width, top / height, right / width, bottom / height)
        ]

    with device(slides.browser, *screen):
        whole_width = slides.find(".shown svg svg").size["width"]
        slides.keys("z")
        assert slides.find(".shown svg svg").size["width"] > 1.25 * whole_width
        left, top, right, bottom = part_in_view()
        assert left == 0 and right > 0.5 and top < 0.14 and bottom > 0.86  # the whole board
        slides.keys(*[Keys.RIGHT] * 5, *[Keys.DOWN] * 5, Keys.PAGE_DOWN)
        slides.reaches(11)
        assert part_in_view()[2:] == [1, 1]
        slides.keys(*[Keys.LEFT] * 5, *[Keys.UP] * 5)
        assert part_in_view()[:2] == [0, 0]


def test_an_upright_phone_is_told_to_turn_for_a_wide_picture(browser, exported):
    def has_hint(path, *screen):
        with device(browser, *screen):
            return Viewer(browser, path).find("#turn").is_displayed()

    assert has_hint(exported("lesson"), 390, 750)
    assert not has_hint(exported("lesson"), 750, 390)
    assert not has_hint(exported("worksheet"), 390, 750)


@pytest.mark.parametrize(
    "number, words",
    [(7, "(di + dj) % 2 != 0"), (18, "0 1 1 / 1 2 * / * 2 1"), (19, "if cell[ni][nj] == -1:")],
)
def test_a_screen_reader_gets_what_a_slide_shows(slides, number, words):
    slides.browser.execute_script(f"location.hash = {number}")
    slides.reaches(number)
    assert words in slides.find("[aria-live]").get_property("textContent")
    assert any(words in name for name in read_aloud(slides.browser))
    assert not slides.find("main").get_property("translate")


def test_a_screen_reader_gets_one_slide_as_a_heading_and_lines(browser, exported):
    page = Viewer(browser, exported("lesson"), "#3")
    nodes = browser.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
    headings = [n["name"]["value"] for n in nodes if n["role"]["value"] == "heading"]
    assert headings == ["The values of di: predict"]
    heard = read_aloud(browser)
    assert "  print(di)" in heard and "Predict: Which numbers does this loop print?" in heard
    assert "?" not in heard  # the picture's own pieces of text are not read as well
    assert not any("range stops before 2" in words for words in heard)  # nor is the answer
    assert page.find("#spoken").get_property("textContent").startswith(headings[0] + "\n")


def test_swipes(visits):
    visits.drag(-120, 0)
    visits.reaches(2)
    visits.drag(0, 120)
    finger(visits.browser).click(visits.find("#next")).perform()  # far to the left of the drag
    visits.reaches(3)


def test_the_address_names_the_frame(browser, exported):
    page = Viewer(browser, exported("walkthrough", "--frames", "3,26,40"), "#26")
    page.reaches(26)
    spoken = page.find("[aria-live]").get_property("textContent")
    assert all(words in spoken for words in ("di = 1", "dj = 0", "== -1 is True", "count is 1")), (
        spoken
    )
    page.keys(Keys.RIGHT)
    wait_for(lambda: browser.current_url.endswith("#40"))
    browser.refresh()
    page.reaches(40)


def test_a_deck_goes_one_slide_on_and_never_plays(browser, exported):
    page = Viewer(browser, exported("lesson"))
    page.keys(" ")
    page.reaches(2)
    page.find("main").click()
    page.reaches(3)
    assert not page.find("#play").is_displayed()
    assert browser.execute_script("return player.playing") is False


def test_full_screen_and_a_phone_held_sideways(browser, exported):
    page = Viewer(browser, exported("lesson"))
    page.find("#full").click()
    wait_for(lambda: browser.execute_script("return !!document.fullscreenElement"))
    page.keys(" ")
    page.reaches(2)
    page.keys("f")
    wait_for(lambda: browser.execute_script("return !document.fullscreenElement"))
    with device(browser, 844, 390):
        wait_for(lambda: page.find(".shown svg").size["height"] == 390)
        assert page.find("main").size["width"] > 390 * 16 / 9


def test_a_tall_page_zooms_and_scrolls(browser, exported):
    page = Viewer(browser, exported("worksheet"))
    page.find("#zoom").click()
    page.keys(Keys.DOWN)
    wait_for(lambda: page.find("main").get_property("scrollTop") > 0)
    page.reaches(1)


def test_all_frames_show_in_print_and_without_scripts(browser, exported):
    path = exported("walkthrough", "--frames", "3,26,40")
    page = Viewer(browser, path)
    printed = browser.execute_cdp_cmd("Page.printToPDF", {"preferCSSPageSize": True})
    sheets = PdfReader(io.BytesIO(base64.b64decode(printed["data"]))).pages
    for number, sheet in zip([3, 26, 40], sheets, strict=True):
        assert f"{number}/64" in sheet.extract_text().replace(" ", "")
    browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": True})
    try:
        browser.refresh()
        assert page.shown == [3, 26, 40]
    finally:
        browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": False})


@pytest.mark.parametrize("options", [(), ("--pictures",)])
def test_saving_all_asks_first(browser, exported, tmp_path, options):
    page = Viewer(browser, exported("walkthrough", "--frames", "3,26,40", *options))
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    page.keys("e")
    assert "3 PNG files" in browser.switch_to.alert.text
    browser.switch_to.alert.dismiss()
    page.keys(Keys.RIGHT, "s")
    (saved,) = wait_for(lambda: list(tmp_path.glob("*.png")))
    assert (saved.name, Image.open(saved).size) == ("walkthrough-0026.png", (1920, 1080))
    colours = {tuple(pixel) for pixel in pixels(saved)[::8, ::8].reshape(-1, 3).tolist()}
    assert {(0, 0x5A, 0x9C), (0xF0, 0xF0, 0xF0)} <= colours  # the current cell, and a shared hatch


@pytest.mark.slow
def test_a_long_walkthrough_is_small(exported):
    assert exported("walkthrough", "--set", "h=5", "--set", "w=6").stat().st_size <= 4_000_000


def test_users_text_stays_text(sweeplib, tmp_path, browser):
    words = '"></script><script>document.title="run"</script> & $name <!-- frames -->'
    text = f"""
        from sweeplib.sketch import Player
        import py5
        p = Player([{words!r}])
        def draw():
            py5.text(p.step, 0, 50)
        """
    sweeplib("export", write(tmp_path / "a&lt;b.py", text), "--format", "html")
    page = Viewer(browser, tmp_path / "exports/a&lt;b.html")
    assert browser.title == "a&lt;b"
    assert page.find("h1").get_property("textContent") == words
    assert page.find("#caption").text == page.find("text").get_property("textContent") == words
