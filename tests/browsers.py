"""Drive a built playground as a student would, in Chromium or WebKit."""

import json
import os
import re
import shutil
from contextlib import contextmanager

import pytest
from helpers import virtual_screen, wait_for
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.actions.pointer_input import PointerInput

from sweeplib.export.html_page import _hash_source

SCRIPT = re.compile("<script>(.*?)</script>", re.DOTALL)
PATIENCE = 300  # Python starts slowly on a busy machine
# For a test that needs a finger or the DevTools protocol, which WebKitGTK's driver lacks.
only_in_chromium = pytest.mark.parametrize("student", ["chromium"], indirect=True)
only_in_webkit = pytest.mark.parametrize("student", ["webkit"], indirect=True)
# With this in its worker, WebKit fails where the tab of an iPad with iPadOS 18 would crash: once
# Pyodide's call trampoline, a WebAssembly module, is put to use.
FAULT_OF_IPADOS = """
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(target, args) {
    const instance = new target(...args);
    if (instance.exports.trampoline_call) postMessage({failure: "the tab has crashed"});
    return instance;
  },
});
"""


def changed_page(page, copy, changes):
    """Write a copy of a page, with each of those texts exchanged."""
    html = page.read_text("utf-8")
    scripts = re.findall(SCRIPT, html)
    for old, new in changes.items():
        assert html.count(old) == 1, old
        html = html.replace(old, new)
    for old, new in zip(scripts, re.findall(SCRIPT, html), strict=True):
        html = html.replace(_hash_source(old), _hash_source(new))  # the page runs no other script
    copy.write_text(html, "utf-8")
    return copy


def in_worker(script):
    """The change to a playground that has its worker run that script first."""
    start = '"workerScript":"'
    return {start: start + json.dumps(script)[1:-1]}


def chromium():
    """Headless, and asking the network for nothing of its own."""
    if not (shutil.which("chromium") and shutil.which("chromedriver")):
        pytest.skip("browser tests need chromium and chromedriver")
    options = webdriver.ChromeOptions()
    options.binary_location = shutil.which("chromium")
    flags = "headless disable-gpu disable-quic no-first-run disable-background-networking"
    flags += " disable-component-update disable-sync window-size=1366,768"
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " no-sandbox"
    for flag in flags.split():
        options.add_argument(f"--{flag}")
    return webdriver.Chrome(options, webdriver.ChromeService(shutil.which("chromedriver")))


@contextmanager
def webkit(home):
    """Safari's engine, on a virtual screen. `home` takes its files and its downloads."""
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("the WebKit tests need WebKitWebDriver and Xvfb")
    with virtual_screen("1400x900") as display:
        folders = dict.fromkeys(["HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"], str(home))
        environment = {**os.environ, **folders, "DISPLAY": display, "NO_AT_BRIDGE": "1"}
        environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        service = webdriver.WebKitGTKService(shutil.which("WebKitWebDriver"), env=environment)
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
            yield browser


@contextmanager
def device(browser, width, height, touch=True):
    """Have Chromium take that screen, by default with a finger for its pointer."""
    metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": touch}
    browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
    browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": touch})
    try:
        yield
    finally:
        browser.execute_cdp_cmd("Emulation.setTouchEmulationEnabled", {"enabled": False})
        browser.execute_cdp_cmd("Emulation.clearDeviceMetricsOverride", {})


def read_aloud(browser):
    """The names and texts that Chromium gives to a screen reader."""
    nodes = browser.execute_cdp_cmd("Accessibility.getFullAXTree", {})["nodes"]
    return [node["name"]["value"] for node in nodes if not node["ignored"] and "name" in node]


def finger(browser):
    return ActionChains(browser, devices=[PointerInput("touch", "finger")])


class Student:
    def __init__(self, browser, address):
        self.browser, self.address = browser, address

    def load_page(self, settle=True):
        self.browser.get("about:blank")
        self.browser.get(self.address)
        if settle:
            self.settle()

    @contextmanager
    def in_new_tab(self, address=None):
        """Open the page again, as after a reload. The first tab keeps its running Python."""
        first_tab = self.browser.current_window_handle
        self.browser.switch_to.new_window("tab")
        try:
            hasty = HastyStudent(self.browser, address or self.address)
            hasty.load_page()
            yield hasty
        finally:
            self.browser.close()
            self.browser.switch_to.window(first_tab)

    def start_afresh(self):
        """Go to `minesweeper`, with every file as it was handed out, and nothing stored."""
        self.js(
            """localStorage.clear();
            codeStore.unsavedFiles.clear();
            codeStore.load();
            editor.savedViews.clear();
            editor.file = null;
            exercisePanel.checks.clear();
            exercisePanel.views.clear();
            delete HTMLAnchorElement.prototype.click;  // as it was before catch_download
            history.replaceState(null, "", "#minesweeper");
            showFile(files[0]);"""
        )
        self.settle()

    def leave(self):
        """All pages on the disk share one storage, so the next test would find this one's work."""
        self.js("localStorage.clear()")
        self.browser.get("about:blank")

    def js(self, code, *arguments):
        return self.browser.execute_script(code, *arguments)

    def find(self, selector):
        return self.browser.find_element("css selector", selector)

    def click(self, selector):
        self.find(selector).click()
        self.settle()

    def text(self, selector):
        """Return the element's text, or "" if it is hidden."""
        script = "const e = document.querySelector(arguments[0]);"
        return self.js(f"{script} return e?.getClientRects().length ? e.textContent : ''", selector)

    def settle(self):
        """Wait until the picture is that of the code."""
        wait_for(lambda: self.js("return document.body.dataset.state") == "settled", PATIENCE)

    def open(self, tab):
        self.find(f"#tabs a[href='#{tab}']").click()
        wait_for(lambda: self.js("return currentFile.stem") == tab)
        self.settle()

    @property
    def code(self):
        return self.js("return editor.text")

    @property
    def message_in_code(self):
        """The error's message that stands under a line, or ""."""
        return self.js("return document.querySelector('.faulty')?.dataset.message ?? ''")

    @property
    def listed_work(self):
        """The file names in the dialog that is open."""
        names = self.browser.find_elements("css selector", "dialog[open] li code")
        return [name.text for name in names]

    @property
    def picture(self):
        """The texts in the picture."""
        return self.js(
            "return [...document.querySelectorAll('#stage text')].map(t => t.textContent)"
        )

    def paste(self, text):
        """Replace all the code."""
        self.js("editor.replaceText(arguments[0])", text)
        self.settle()

    def select(self, words):
        """Select the first place where the words are in the code."""
        start = self.code.index(words)
        selection = {"anchor": start, "head": start + len(words)}
        self.js("editor.view.focus(); editor.view.dispatch(arguments[0])", {"selection": selection})

    def keys(self, *keys):
        ActionChains(self.browser).send_keys(*keys).perform()
        self.settle()

    def retype(self, old, new):
        self.select(old)
        self.keys(new or Keys.DELETE)

    @contextmanager
    def slow_python(self):
        """Hold back Python's replies until the block ends, as a slow device would."""
        self.js(
            """const client = requestQueue.workerClient;
            const held = new Promise(resolve => { window.letGo = resolve; });
            client.send = async request => {
              const reply = await WorkerClient.prototype.send.call(client, request);
              await held;
              return reply;
            };"""
        )
        try:
            yield
        finally:
            self.js("letGo(); delete requestQueue.workerClient.send")
        self.settle()

    def menu(self, item):
        self.find("#menu summary").click()
        self.find(f"#menu [name={item}]").click()

    def choose(self, path):
        """Open that file, as the File menu does."""
        # No command may follow the choice, as it would dismiss a question that the page asks.
        self.js(
            "const chooser = byId('chooser'); chooser.hidden = false;"
            "chooser.addEventListener('change', () => { chooser.hidden = true; })"
        )
        self.find("#chooser").send_keys(str(path))

    def download(self, item):
        """Choose that item of the menu, and return the name and bytes of the file it saves."""
        self.catch_download()
        self.menu(item)
        return self.caught_download()

    def hand_in(self, *keys):
        """Download the exercise, typing those keys when its name is shown."""
        self.catch_download()
        self.menu("download")
        ActionChains(self.browser).send_keys(*keys, Keys.ENTER).perform()
        return self.caught_download()

    def catch_download(self):
        """Keep the page's next download in its variable `saved`."""
        self.js(
            """window.saved = null;
            HTMLAnchorElement.prototype.click = function () {
              const name = this.download;
              lastBlob.arrayBuffer().then(b => { saved = [name, [...new Uint8Array(b)]]; });
            };
            window.makeAddress ??= URL.createObjectURL;
            URL.createObjectURL = blob => makeAddress(window.lastBlob = blob);"""
        )

    def caught_download(self):
        name, data = wait_for(lambda: self.js("return saved"))
        return name, bytes(data)


class HastyStudent(Student):
    """Waits for the editor alone, as Python starts slowly."""

    def settle(self):
        wait_for(lambda: self.js("return typeof editor === 'object' && editor !== null"))
