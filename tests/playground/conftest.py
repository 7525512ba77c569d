import http.server
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, suppress
from functools import partial
from types import SimpleNamespace
from unittest.mock import patch

import pytest
from browsers import FAULT_OF_IPADOS, Student, changed_page, chromium, in_worker, webkit
from helpers import TIMEOUT, environment

from sweeplib.playground import download, npm_packages
from sweeplib.support.errors import InputError
from sweeplib.support.language import LANGUAGES

# Changes to the shared pages. They wait less for more typing, before they run the code and before
# they mark an error. And they stop code after one second if it has the comment "# endless".
LESS_WAITING = {
    "TYPING_PAUSE_MS = 400": "TYPING_PAUSE_MS = 100",
    "FAULT_DELAY_MS = 1500": "FAULT_DELAY_MS = 200",
    "const replyJson =": (
        "self.isEndless = JSON.stringify(event.data).includes('# endless')"
        " && !event.data.skippedLines; const replyJson ="
    ),
    "function setAlarm(seconds) {": (
        "function setAlarm(seconds) { if (self.isEndless) seconds = Math.min(seconds, 1);"
    ),
}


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

    def build(lang, folder):
        command = ["-m", "sweeplib", "playground", "--lang", lang, "--runtime", runtime_folder]
        subprocess.run(
            [sys.executable, *command], cwd=folder, env=environment(), check=True, timeout=TIMEOUT
        )
        return folder / "exports/playground.html"

    with ThreadPoolExecutor() as pool:
        jobs = {lang: pool.submit(build, lang, tmp_path_factory.mktemp(lang)) for lang in LANGUAGES}
    return {lang: job.result() for lang, job in jobs.items()}


class SharedPages:
    """Python starts slowly in a page. So each browser opens one, which all the tests use."""

    def __init__(self, page, folder):
        self.page, self.folder = page, folder
        self.students, self.browsers = {}, ExitStack()

    def student_in(self, name):
        if name not in self.students:
            self.students[name] = self._open(name)
        return self.students[name]

    def close(self):
        self.students.clear()
        self.browsers.close()

    def _open(self, name):
        if name == "chromium":
            browser, changes = chromium(), LESS_WAITING
        else:
            browser, changes = webkit(self.folder), LESS_WAITING | in_worker(FAULT_OF_IPADOS)
        page = changed_page(self.page, self.folder / f"{name}.html", changes)
        student = Student(self.browsers.enter_context(browser), page.as_uri())
        student.browser.set_window_size(1366, 900)
        student.load_page()
        if name == "chromium":
            student.log_of_loading = student.browser.get_log("browser")
        return student


@pytest.fixture(scope="session")
def shared_pages(built, tmp_path_factory):
    with closing(SharedPages(built["en"], tmp_path_factory.mktemp("home"))) as pages:
        yield pages


@pytest.fixture(params=["chromium", "webkit"])
def student(request, shared_pages):
    """At `minesweeper`, with every file as it was handed out, and nothing stored."""
    student = shared_pages.student_in(request.param)
    yield student
    student.start_afresh()  # which also stops any animation while other tests run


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
