"""The playground's figures, in Chromium. `measure` is for benchmark.py; this also runs alone.

uv run python tests/benchmark_playground.py exports/playground.html

It takes about a quarter of an hour, as one sketch runs for ten minutes.
"""

import sys
import tempfile
import time
from pathlib import Path
from statistics import median

import psutil
from animations import BALL, LIFE, NO_BACKGROUND
from browsers import PATIENCE, Student, chromium
from helpers import wait_for
from selenium.webdriver import ActionChains

_LONG_RUN_SECONDS = 600
_SAMPLE_SECONDS = 5
_SAMPLES = 6
_AFTER_PYODIDE = "postMessage({progress: 0.8});"
_WATCH = """
    window.times = {};
    new MutationObserver(() => {
      const record = (name, happened) => {
        if (happened) times[name] ??= performance.now() / 1000;
      };
      if (!times.picture && document.querySelector("main:has(#stage svg) #editor *")) {
        requestAnimationFrame(() => setTimeout(record, 0, "picture", true));
      }
      record("pyodide", document.getElementById("progress")?.value === 0.8);
      record("ready", document.body?.dataset.state === "settled");
    }).observe(document, {subtree: true, childList: true, attributes: true});
"""
_EDIT = """
    const [text, done] = arguments, began = performance.now();
    new MutationObserver((_, observer) => {
      observer.disconnect();
      requestAnimationFrame(() => done((performance.now() - began) / 1000));
    }).observe(pictureView.element, {childList: true, subtree: true});
    editor.replaceText(text);
"""
_COUNT_FRAMES = """
    window.frameCount = 0;
    pictureView.show = reply => {
      PictureView.prototype.show.call(pictureView, reply);
      frameCount++;
    };
"""


def measure(page: Path, rounds: int = 3) -> dict[str, float]:
    """Medians in seconds. Each start is in a new browser, so nothing is compiled beforehand."""
    text = page.read_text(encoding="utf-8")
    assert text.count(_AFTER_PYODIDE) == 1
    with tempfile.TemporaryDirectory() as folder:
        bare = Path(folder, "bare.html")  # the same page, whose worker stops at Python's first sum
        stop = f"pyodide.runPython('1 + 1'); return {_AFTER_PYODIDE}"
        bare.write_text(text.replace(_AFTER_PYODIDE, stop), encoding="utf-8")
        starts = [(_time_start(bare, "pyodide"), _time_start(page, "ready")) for _ in range(rounds)]
    return {
        "first picture": median(whole["picture"] for _, whole in starts),
        "bare Pyodide": median(alone["pyodide"] for alone, _ in starts),
        "ready": median(whole["ready"] for _, whole in starts),
        **_time_edits(page),
    }


def _time_start(page, until):
    with chromium() as browser:
        browser.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": _WATCH})
        browser.get(page.absolute().as_uri())
        wait = "const look = () => times[arguments[0]] ? arguments[1](times) : setTimeout(look, 99)"
        browser.set_script_timeout(PATIENCE)
        return browser.execute_async_script(f"{wait}; look()", until)


def _time_edits(page):
    """Time from a change of the code to the frame that shows it, with no typing pause."""
    figures = {}
    with chromium() as browser:
        student = Student(browser, page.absolute().as_uri())
        student.load_page()
        for name in "visits", "walkthrough":
            student.open(name)
            code = student.code.replace("autoplay = True", "autoplay = False")
            student.paste(code)
            wait_for(lambda: student.js("return document.fonts.size") == 6)  # all is loaded
            texts = [code.replace("w = 3", f"w = {3 + k % 2}", 1) for k in range(1, 12)]
            times = [browser.execute_async_script(_EDIT, text) for text in texts]
            figures[f"edit {name}"] = median(times)
    return figures


def report_animations(page: Path) -> None:
    with chromium() as browser:
        student = _open_counting_frames(browser, page)
        for name, code in ("bouncing ball", BALL), ("30×30 Life", LIFE):
            student.paste(code)
            print(f"  {name}: {_frames_a_second(student):.1f} frames a second")

        student.paste(NO_BACKGROUND)
        ends_at = time.monotonic() + _LONG_RUN_SECONDS
        first_pace = _frames_a_second(student)
        print(f"  no background(), at first: {first_pace:.1f} frames a second; {_size(student)}")
        time.sleep(ends_at - time.monotonic())
        last_pace = _frames_a_second(student)
        print(f"  after ten minutes: {last_pace:.1f} frames a second; {_size(student)}")

        busy = _time_typing(student)
        student.paste(NO_BACKGROUND + "    py5.no_loop()\n")
        print(
            f"  typing four characters then: {busy:.2f} s; if still: {_time_typing(student):.2f} s"
        )

    with chromium() as browser:  # a shared machine's own speed drifts in ten minutes
        student = _open_counting_frames(browser, page)
        student.paste(NO_BACKGROUND)
        new_pace = _frames_a_second(student)
    print(f"  last pace against the first, ratio {last_pace / first_pace:.2f}")
    print(f"  last pace against that of a new browser just after, ratio {last_pace / new_pace:.2f}")


def _open_counting_frames(browser, page):
    student = Student(browser, page.absolute().as_uri())
    student.load_page()
    student.js(_COUNT_FRAMES)
    return student


def _frames_a_second(student):
    paces = []
    for _ in range(_SAMPLES):
        student.js("frameCount = 0; window.countedFrom = performance.now()")
        time.sleep(_SAMPLE_SECONDS)
        paces.append(student.js("return 1000 * frameCount / (performance.now() - countedFrom)"))
    return median(paces)


def _size(student):
    """The picture's elements, and the resident memory of the processes that hold the page."""
    elements = student.js("return document.querySelectorAll('#stage *').length")
    student.browser.execute_cdp_cmd("HeapProfiler.collectGarbage", {})
    driver = psutil.Process(student.browser.service.process.pid)
    renderers = [
        process
        for process in driver.children(recursive=True)
        if "--type=renderer" in " ".join(process.cmdline())
    ]
    megabytes = sum(process.memory_info().rss for process in renderers) / 1e6
    return f"{elements} elements, {megabytes:.0f} MB"


def _time_typing(student):
    student.select("import")
    began = time.monotonic()
    ActionChains(student.browser).send_keys("abcd").perform()
    assert student.code.startswith("abcd")
    return time.monotonic() - began


if __name__ == "__main__":
    for name, seconds in measure(Path(sys.argv[1])).items():
        print(f"{name:18}{seconds:6.3f} s")
    report_animations(Path(sys.argv[1]))
