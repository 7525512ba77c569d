"""Run a sketch in a worker, and turn however that ends into one sentence and an exit status."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any

from sweeplib.desktop.export_job import ExportJob, reload_and_report
from sweeplib.export.staging import recover
from sweeplib.recorder.drawing_state import TooManyShapesError
from sweeplib.recorder.unsupported import Unsupported
from sweeplib.runtime.faults import innermost_user_line
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.errors import InputError
from sweeplib.support.language import translator
from sweeplib.support.source import Source
from sweeplib.support.terminal import prepare_terminal, print_error
from sweeplib.support.workers import WorkerResult, exit_worker, run_in_worker, send_status

WINDOW_SECONDS, OPENING_SECONDS = 10, 20
NO_WINDOW = InputError(
    "the window could not open: use `sweeplib export` to get pictures.",
    "ウィンドウを開けません。画像は `sweeplib export` で書き出せます。",
)


def export(job: ExportJob) -> int:
    """A document that cannot be recorded is drawn again by real py5, as pictures."""
    ending = guarded(job.run, job.file, job.out, job.timeout)
    fault, lang = ending.notes.get("fault"), ending.notes["lang"]
    if job.needs_java or not fault or fault.raised is InputError or "saved" in ending.notes:
        return finish(ending)
    t = translator(lang)
    if job.file_format == "svg":
        cure = t(" Export PNGs instead.", "PNG で書き出してください。")
        print_error(
            fault.sentence(lang) + cure * (fault.raised in (Unsupported, TooManyShapesError))
        )
        return 1
    ending = guarded(replace(job, pictures=True).run, job.file, job.out, job.timeout)
    if "saved" in ending.notes:
        outcome = t(" The pages were saved as pictures.", "各ページは画像として保存しました。")
        print_error(fault.sentence(lang) + outcome)
    return finish(ending)


def build_page(build: Callable[[], str], out: Path, lang: str) -> int:
    """The playground's first pictures are drawn here, so its sketches may run away too."""
    return finish(guarded(partial(_print, build), SketchFile(out, lang=lang), out))


def _print(build: Callable[[], str]) -> None:
    print(build())


def run(file: SketchFile, out: Path, full_screen: bool) -> int:
    """A window that is stuck is ended and opened again, to show why or to try the next save."""
    resume: dict[str, Any] = {}
    while True:
        job = partial(_open_window, file, out, full_screen, resume)
        ending = guarded(job, file, out, give_up=_SaveIgnored())
        status = finish(ending)
        resume |= {"fault": None} | ending.notes
        was_open = "place" in resume and not resume["opening"] and "closing" not in resume
        if not (ending.was_stopped and was_open):
            return status
        file.system_lang, file.source = resume["lang"], Source("", "")


def guarded(
    job: Callable[[], object],
    file: SketchFile,
    out: Path,
    timeout: int | None = None,
    give_up: Callable[[dict[str, Any]], bool] | None = None,
) -> WorkerResult:
    """Its notes hold the language of messages and, if something went wrong, the fault."""
    try:
        ending = run_in_worker(partial(_work, job, file), give_up)
    finally:
        recover(out)
    ending.notes.setdefault("lang", file.language)
    if ending.stuck_at and not ending.notes.get("opening"):
        seconds = timeout or WINDOW_SECONDS
        ending.notes["fault"] = InputError(
            f"the sketch did not finish a frame in {seconds} s and was stopped: look for a loop "
            "that never ends, input(), a long sleep or a huge number"
            + (", or allow longer with --timeout." if timeout else "."),
            f"{seconds} 秒たっても 1 コマを描き終えないので止めました。終わらないループ、input()、"
            "長い sleep、巨大な数の計算がないか確かめてください。"
            + ("遅いだけなら --timeout で延ばせます。" if timeout else ""),
        ).at(*innermost_user_line(ending.stuck_at, ending.notes.get("file", file).is_users))
    elif ending.stuck_at:
        ending.notes["fault"] = NO_WINDOW
    elif ending.status and not ending.was_stopped and "fault" not in ending.notes:
        ending.notes["fault"] = InputError(
            f"Python ended without warning (status {ending.status}): did memory run out?",
            f"Python が異常終了しました（コード {ending.status}）。メモリ不足かもしれません。",
        )
    return ending


def finish(ending: WorkerResult) -> int:
    if fault := ending.notes.get("fault"):
        print_error(fault.sentence(ending.notes["lang"]))
    return 1 if fault else 0


class _SaveIgnored:
    """Whether an open window has left a save unanswered for two seconds."""

    since = float("inf")

    def __call__(self, notes: dict[str, Any]) -> bool:
        ignored = notes.get("opening") is False and notes["watcher"].has_news()
        self.since = min(self.since, time.monotonic()) if ignored else float("inf")
        return time.monotonic() - self.since > 2


def _work(job: Callable[[], object], file: SketchFile) -> None:
    prepare_terminal()
    try:
        job()
    except BaseException as error:
        send_status(fault=file.explain(error), lang=file.language)
        exit_worker(1)


def _open_window(file: SketchFile, out: Path, full_screen: bool, resume: dict[str, Any]) -> None:
    from sweeplib.desktop import java

    if not resume:
        reload_and_report(file)
        file.compile()  # what can be refused without Java is refused at once
    java.start(headless=False)
    from sweeplib.desktop.window import Window

    Window(file, out, full_screen, resume).open()
