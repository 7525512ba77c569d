"""Python starts in a WebKit that, like that of iPadOS 18, cannot run Pyodide's call trampoline.

The stand-in fails where the iPad's tab would crash: once that WebAssembly module is put to use.
"""

import json
import shutil

import pytest
from browsers import Student, webkit
from solutions import PLAIN

FAULTY_WEBKIT = """
WebAssembly.Instance = new Proxy(WebAssembly.Instance, {
  construct(target, args) {
    const instance = new target(...args);
    if (instance.exports.trampoline_call) postMessage({failure: "the tab has crashed"});
    return instance;
  },
});
"""


@pytest.fixture(scope="module")
def safari(tmp_path_factory):
    if not (shutil.which("WebKitWebDriver") and shutil.which("Xvfb")):
        pytest.skip("the WebKit tests need WebKitWebDriver and Xvfb")
    with webkit(tmp_path_factory.mktemp("home")) as browser:
        yield browser


def open_on_ipad(browser, html, folder):
    start = '"workerScript":"'
    assert html.count(start) == 1
    page = folder / "playground.html"
    page.write_text(html.replace(start, start + json.dumps(FAULTY_WEBKIT)[1:-1]), "utf-8")
    student = Student(browser, f"{page.as_uri()}#my_loop")
    student.load_page()
    return student


def test_python_starts_and_checks(safari, built, tmp_path):
    student = open_on_ipad(safari, built["en"].read_text("utf-8"), tmp_path)
    student.paste(PLAIN + "    return cell\n")
    student.click("#check")
    assert (student.text("#verdict strong"), student.text("#fault")) == ("✓ Right", "")


def test_without_the_cure_the_stand_in_crashes(safari, built, tmp_path):
    html = built["en"].read_text("utf-8")
    without_cure = html.replace("return withoutTrampoline(", "return (load => load())(")
    assert "the tab has crashed" in open_on_ipad(safari, without_cure, tmp_path).text("#fault")
