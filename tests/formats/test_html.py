import os
import shutil

import pytest
from helpers import wait_for, write
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.pointer_input import PointerInput


@pytest.fixture(scope="module")
def browser():
    chromium, driver = shutil.which("chromium"), shutil.which("chromedriver")
    if not (chromium and driver):
        pytest.skip("browser tests need chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = chromium
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " no-sandbox"
    for flag in flags.split():
        options.add_argument(f"--{flag}")
    with webdriver.Chrome(options, webdriver.ChromeService(driver)) as chrome:
        yield chrome


def test_controls(sweeplib, tmp_path, browser):
    sweeplib("export", "visits", "--format", "html", "--lang", "ja", "--set", "speed=50")
    browser.get((tmp_path / "exports/visits.html").as_uri())

    def at():
        return int(browser.find_element("id", "counter").text.split()[0])

    keys = [
        Keys.RIGHT,
        Keys.PAGE_DOWN,
        Keys.DOWN,
        Keys.LEFT,
        Keys.PAGE_UP,
        Keys.END,
        Keys.UP,
        Keys.HOME,
    ]
    for key, number in zip(keys, [2, 3, 10, 9, 8, 64, 55, 1], strict=True):
        ActionChains(browser).send_keys(key).perform()
        assert at() == number
    browser.find_element("id", "next").click()
    assert "真上" in browser.find_element("css selector", "[aria-live]").get_property("textContent")
    finger = ActionChains(browser, devices=[PointerInput("touch", "finger")])
    finger.click_and_hold(browser.find_element("tag name", "main")).move_by_offset(-120, 0)
    finger.release().perform()
    wait_for(lambda: at() == 3)
    browser.find_element("id", "slider").click()
    assert 28 < at() < 37
    ActionChains(browser).send_keys(" ").perform()
    wait_for(lambda: at() == 64)
    shown = browser.find_element("css selector", "img:not([hidden])")
    wait_for(lambda: shown.get_property("naturalWidth") == 500)
    assert browser.execute_script("return performance.getEntriesByType('resource')") == []


def test_users_text_stays_text(sweeplib, tmp_path, browser):
    words = '"></script><script>document.title="run"</script> & $name'
    text = (
        f"from sweeplib.sketch import Player\nimport py5\np = Player([{words!r}])\ndef draw(): pass"
    )
    sweeplib("export", write(tmp_path / "a&lt;b.py", text), "--format", "html")
    browser.get((tmp_path / "exports/a&lt;b.html").as_uri())
    assert (browser.title, browser.find_element("id", "caption").text) == ("a&lt;b", words)
