import http.server
import shutil
import subprocess
import sys
import threading
from contextlib import suppress
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from browsers import Student, webkit
from helpers import TIMEOUT, environment

from sweeplib.playground import download, npm_packages
from sweeplib.support.errors import InputError


@pytest.fixture(scope="session")
def runtime_folder():
    """The user's cache. Only npm may fill it: tests never turn to the CDN."""
    try:
        with patch.object(download, "_from_cdn", side_effect=OSError("npm is missing or failed")):
            npm_packages.load_packages(None, "en")
    except InputError as error:
        pytest.skip(f"the playground's tests need npm, or its runtime in the cache: {error}")
    return npm_packages.cache_folder()


@pytest.fixture(scope="session")
def built(tmp_path_factory, runtime_folder):
    """The usual playground, in Japanese and in English."""
    pages = {}
    for lang in "en", "ja":
        folder = tmp_path_factory.mktemp(lang)
        command = ["-m", "sweeplib", "playground", "--lang", lang, "--runtime", runtime_folder]
        subprocess.run(
            [sys.executable, *command], cwd=folder, env=environment(), check=True, timeout=TIMEOUT
        )
        pages[lang] = folder / "exports/playground.html"
    return pages


@pytest.fixture(scope="module", params=["chromium", "webkit"])
def student_in_browser(request, built, tmp_path_factory):
    """Each browser loads the page once for a file of tests, as Python starts slowly."""
    if request.param == "chromium":
        browser = request.getfixturevalue("browser")
        browser.set_window_size(1366, 900)
        yield from open_page(browser, built["en"])
    elif shutil.which("WebKitWebDriver") and shutil.which("Xvfb"):
        with webkit(tmp_path_factory.mktemp("home")) as browser:
            browser.set_window_size(1366, 900)
            yield from open_page(browser, built["en"])
    else:
        pytest.skip("the WebKit tests need WebKitWebDriver and Xvfb")


def open_page(browser, page):
    student = Student(browser, page.as_uri())
    student.load_page()
    yield student
    student.leave()


@pytest.fixture
def student(student_in_browser):
    """At `minesweeper`, with every file as it was handed out, and nothing stored."""
    student_in_browser.js(
        "localStorage.clear(); codeStore.unsavedFiles.clear(); codeStore.load();"
        "showFile(currentFile)"
    )
    student_in_browser.open("minesweeper")
    return student_in_browser


@pytest.fixture
def host(tmp_path):
    """A static host for the test's folder, on this machine."""
    requests = []

    class Handler(http.server.SimpleHTTPRequestHandler):
        def log_request(self, *_):
            requests.append(self.path)

        def handle(self):
            with suppress(ConnectionError):  # a client may stop reading
                super().handle()

    handler = partial(Handler, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield SimpleNamespace(address=f"http://127.0.0.1:{server.server_port}", requests=requests)
        server.shutdown()
