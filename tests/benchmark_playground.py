"""The playground's figures, in Chromium. `measure` is for benchmark.py; this also runs alone.

uv run python tests/benchmark_playground.py exports/playground.html
"""

import sys
import tempfile
from pathlib import Path
from statistics import median

from browsers import PATIENCE, Student, chromium
from helpers import wait_for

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
    }).observe(pictureView.element, {childList: true});
    editor.replaceText(text);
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


if __name__ == "__main__":
    for name, seconds in measure(Path(sys.argv[1])).items():
        print(f"{name:18}{seconds:6.3f} s")
