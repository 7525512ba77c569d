"""Answers the page's requests. It runs in Pyodide, and in the build for the first pictures.

The files lie in one folder as `sweeplib init` leaves them: sketches/, and the exercise beside it.
"""

import io
import json
import time
from base64 import b64decode
from collections.abc import Callable, Iterator
from contextlib import (
    AbstractContextManager,
    contextmanager,
    nullcontext,
    redirect_stderr,
    redirect_stdout,
)
from functools import partial
from pathlib import Path
from typing import Any

from sweeplib.playground import star_controls
from sweeplib.playground.running_sketch import Reply, RunningSketch
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.errors import InputError
from sweeplib.support.language import printable, translator
from sweeplib.support.source import Source

Limit = Callable[[int], AbstractContextManager[Any]]  # that many times a run's usual time
REPLAY = "replay/walkthrough.py"  # not the student's copy, which may be edited or left out
_CHECK_PATIENCE = 5
_KEPT_OUTPUT = 15_000  # characters


class Session:
    def __init__(self, folder: Path, lang: str, limit: Limit) -> None:
        self.folder, self.lang, self._limit = folder, lang, limit
        self._show: RunningSketch | None = None  # the latest that worked
        self._texts: dict[str, str] = {}

    def answer(self, request: dict[str, Any]) -> Reply:
        """`do` is run, draw, set, check or open. `name` is the open file; `texts` has them all."""
        self._write(request["texts"])
        source = Source(request["texts"][request["name"]], str(self.folder / request["name"]))
        self._file = SketchFile(Path(source.filename), system_lang=self.lang)
        reply: Reply = {}
        printed = _Printed(self.lang)
        try:
            limit = nullcontext() if request["do"] == "check" else self._limit(1)  # it has its own
            with redirect_stdout(printed), redirect_stderr(printed), limit:
                for part in getattr(self, f"_{request['do']}")(source, request):
                    reply |= part  # what comes before a fault still reaches the page
        except BaseException as error:
            reply["fault"] = self._worded(self._file.explain(error), source)
        if request["do"] == "run":
            reply["notices"] = [self._worded(notice, source) for notice in self._file.notices]
        return reply | {"output": printed.text()}

    def _run(self, source: Source, request: dict[str, Any]) -> Iterator[Reply]:
        if wish := request["exercise"]:
            from sweeplib.playground import exercise_view  # not needed for the first picture

            board = wish["board"] or exercise_view.FIRST_BOARD
            if not wish["replay"]:
                self._show = None
                picture, fault = exercise_view.compare(source, board, self.lang)
                yield picture | {"fault": fault and self._worded(fault, source)}
                return
            settings = exercise_view.replay_settings(source, board)
            self._file = SketchFile(self.folder / REPLAY, settings, lang=self.lang)
        else:
            yield {"stars": star_controls.describe(source)}
        before = self._show if self._show and self._show.file.path == self._file.path else None
        if before and not request["afresh"]:
            before.stand(**request["at"])
        yield self._view(RunningSketch(self._file, None if request["afresh"] else before), source)

    def _draw(self, source: Source, request: dict[str, Any]) -> Iterator[Reply]:
        if show := self._show:
            self._file = show.file
            show.stand(**request["at"])
            before = show.position()
            if "leap" in request:
                show.leap(request["leap"])
            for event in request["events"]:
                show.hear(**event)
            yield self._view(show, source) | {"moved": show.position() != before}

    def _set(self, source: Source, request: dict[str, Any]) -> Iterator[Reply]:
        yield star_controls.changed(source, **request["change"])

    def _check(self, source: Source, request: dict[str, Any]) -> Iterator[Reply]:
        from sweeplib.playground import exercise_view

        yield {
            "verdict": exercise_view.check(source, self.lang, partial(self._limit, _CHECK_PATIENCE))
        }

    def _open(self, source: Source, request: dict[str, Any]) -> Iterator[Reply]:
        from sweeplib.student_code.submission import submission_text

        text = submission_text(b64decode(request["bytes"]), request["filename"])
        if not text.strip():
            raise InputError(
                "this file has no code in it: choose another.",
                "このファイルにはコードがありません。別のファイルを選んでください。",
            )
        yield {"text": text, "isExercise": star_controls.is_exercise(text)}

    def _view(self, show: RunningSketch, source: Source) -> Reply:
        reply, self._show = show.view() | {"isLive": True}, show
        if fault := show.sketch.player and show.sketch.player.fault:
            reply["fault"] = self._worded(show.file.explain(fault), source)
        return reply

    def _worded(self, fault: InputError, source: Source) -> Reply:
        """A fault in the open file is shown on its line. One elsewhere names its file."""
        is_here = not fault.place or Path(fault.place).resolve() == Path(source.filename).resolve()
        words = fault.words(self.lang) if is_here else fault.sentence(self.lang)
        line = fault.line if is_here else None
        where = translator(self.lang)(f"Line {line}", f"{line} 行目")
        return {"words": printable(words), "line": line, "where": where}

    def _write(self, texts: dict[str, str]) -> None:
        for name, text in texts.items():
            if self._texts.get(name) != text:
                (self.folder / name).write_text(text, encoding="utf-8", errors="replace")
        self._texts = texts


class _Printed(io.TextIOBase):
    """Keeps only the end of what is printed, however much that is."""

    def __init__(self, lang: str) -> None:
        self._text, self._lang = "", lang

    def write(self, text: str) -> int:
        self._text += text
        if len(self._text) > 2 * _KEPT_OUTPUT:
            self._text = self._text[-_KEPT_OUTPUT - 1 :]
        return len(text)

    def text(self) -> str:
        cut = translator(self._lang)(
            "(Much was printed. This is the end of it.)\n",
            "（出力が多いため、最後の部分だけを表示します）\n",
        )
        return cut * (len(self._text) > _KEPT_OUTPUT) + printable(self._text[-_KEPT_OUTPUT:])


def serve(lang: str, set_alarm: Callable[[int], None], seconds: int) -> Callable[[str], str]:
    """In the page's worker: a function from a request to its reply, both as JSON."""
    from sweeplib.scene import fonts

    for face in fonts.FONTS:
        fonts.use_font_data(face, Path("/fonts", face).read_bytes())
    time.sleep = _sleep  # type: ignore[assignment]
    session = Session(Path("/lesson"), lang, partial(_alarmed, set_alarm, seconds))
    return lambda request: json.dumps(session.answer(json.loads(request)))


def _sleep(seconds: float) -> None:
    """Pyodide's own also spins, but where the alarm cannot reach it."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


@contextmanager
def _alarmed(set_alarm: Callable[[int], None], seconds: int, times: int) -> Iterator[None]:
    """The worker's alarm arrives as a KeyboardInterrupt, wherever the code then is."""
    set_alarm(seconds := seconds * times)
    try:
        yield
    except KeyboardInterrupt as interrupt:
        raise InputError(
            f"this did not finish in {seconds} s and was stopped: look for a loop that never ends.",
            f"{seconds} 秒たっても終わらないので止めました。"
            "終わらないループがないか確かめてください。",
        ).with_traceback(interrupt.__traceback__) from None
    finally:
        set_alarm(0)
