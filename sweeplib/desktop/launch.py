"""Start a worker process for an export, a window or the playground's build, and wait for it.

However the worker ends, the user gets at most one error message, and the command an exit status.
"""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from sweeplib.desktop.export_job import ExportJob
from sweeplib.desktop.reload import reload_and_report
from sweeplib.desktop.window_state import CANNOT_OPEN, FRAME_SECONDS, WindowState
from sweeplib.export.formats import FORMATS
from sweeplib.export.staging import recover
from sweeplib.recorder.drawing_state import TooManyShapesError
from sweeplib.recorder.unsupported import Unsupported
from sweeplib.runtime.faults import innermost_user_line
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.errors import InputError
from sweeplib.support.language import translator
from sweeplib.support.source import Source
from sweeplib.support.terminal import prepare_terminal, print_error
from sweeplib.support.workers import WorkerResult, exit_at_once, run_in_worker, send_status

_SECONDS_TO_NOTICE_A_SAVE = 2


class _Outcome(NamedTuple):
    worker: WorkerResult
    fault: InputError | None
    lang: str  # of messages; the sketch may have changed it while it ran

    @property
    def has_saved(self) -> bool:
        return "saved" in self.worker.status


def export(job: ExportJob) -> int:
    """If the recorder cannot draw a document's pages, real py5 draws them again as bitmaps."""
    outcome = _run_job(job.run, job.file, job.out, job.timeout)
    fault = outcome.fault
    # Real py5 would not help with bad input, which we refuse with a plain InputError.
    if job.needs_java or outcome.has_saved or not fault or fault.raised is InputError:
        return _report(outcome)

    t = translator(outcome.lang)
    message = fault.sentence(outcome.lang)
    if not FORMATS[job.file_format].takes_bitmaps:
        if fault.raised in (Unsupported, TooManyShapesError):
            message += t(" Export PNGs instead.", "PNG で書き出してください。")
        print_error(message)
        return 1
    outcome = _run_job(replace(job, pictures=True).run, job.file, job.out, job.timeout)
    if outcome.has_saved:
        message += t(" The pages were saved as pictures.", "各ページは画像として保存しました。")
        print_error(message)
    return _report(outcome)


def build_page(build: Callable[[], str], out: Path, lang: str) -> int:
    """`build` needs a worker too, as it runs each sketch to get its first picture."""
    return _report(_run_job(partial(_print_result, build), SketchFile(out, lang=lang), out))


def run(export_job: ExportJob, full_screen: bool) -> int:
    """Show the sketch of `export_job`, which is the job that the E key does.

    A window that is stuck is ended and opened again, to show why or to try the next save.
    """
    file = export_job.file
    state = WindowState()
    while True:
        job = partial(_open_window, export_job, full_screen, state)
        outcome = _run_job(job, file, export_job.out, give_up=_IgnoredSaveCheck())
        exit_status = _report(outcome)
        state = state.after(outcome.worker.status)
        was_open = state.position and not state.is_opening and not state.is_closing
        if not (outcome.worker.was_stopped and was_open):
            return exit_status
        state = replace(state, is_reopened=True, is_opening=None, fault=outcome.fault)
        # The sketch's text may have changed, so its language is the one that the window last had.
        file.system_lang = outcome.lang
        file.source = Source("", "")


def _run_job(
    job: Callable[[], object],
    file: SketchFile,
    out: Path,
    timeout: int | None = None,
    give_up: Callable[[dict[str, Any]], bool] | None = None,
) -> _Outcome:
    """`timeout` is an export's --timeout. It is only named in the message: the job enforces it."""
    try:
        worker = run_in_worker(partial(_in_worker, job, file), give_up)
    finally:
        recover(out)
    fault = _fault_of(worker, file, timeout)
    return _Outcome(worker, fault, worker.status.get("lang", file.language))


def _fault_of(worker: WorkerResult, file: SketchFile, timeout: int | None) -> InputError | None:
    if worker.stuck_at and worker.status.get("is_opening"):
        return CANNOT_OPEN
    if worker.stuck_at:
        running = worker.status.get("file", file)  # the playground's build runs several
        return _timed_out(timeout).at(*innermost_user_line(worker.stuck_at, running.is_users_file))
    if "fault" in worker.status:
        return worker.status["fault"]
    if worker.exit_code and not worker.was_stopped:
        return InputError(
            f"Python ended without warning (status {worker.exit_code}).",
            f"Python が異常終了しました（コード {worker.exit_code}）。",
        )
    return None


def _timed_out(timeout: int | None) -> InputError:
    seconds = timeout or FRAME_SECONDS
    return InputError(
        f"the sketch did not finish a frame in {seconds} s and was stopped: look for a loop "
        "that never ends, input(), a long sleep or a huge number"
        + (", or allow longer with --timeout." if timeout else "."),
        f"{seconds} 秒たっても絵を描き終えないので止めました。終わらないループ、input()、"
        "長い sleep、巨大な数の計算がないか確かめてください。"
        + ("遅いだけなら --timeout で延ばせます。" if timeout else ""),
    )


def _report(outcome: _Outcome) -> int:
    """Print the fault, if there is one, and return the exit status."""
    if not outcome.fault:
        return 0
    print_error(outcome.fault.sentence(outcome.lang))
    return 1


class _IgnoredSaveCheck:
    """True once an open window has not reloaded a saved file for a while: its sketch is stuck."""

    def __init__(self) -> None:
        self._ignored_since: float | None = None

    def __call__(self, status: dict[str, Any]) -> bool:
        is_open = status.get("is_opening") is False
        if not is_open or not status["watcher"].has_changes():
            self._ignored_since = None
            return False
        if self._ignored_since is None:
            self._ignored_since = time.monotonic()
        if time.monotonic() - self._ignored_since <= _SECONDS_TO_NOTICE_A_SAVE:
            return False
        from sweeplib.sandbox.cache import is_being_built  # few sketches need any of it

        if is_being_built():  # ending the window would only start that again
            self._ignored_since = None
            return False
        return True


# The rest runs in the worker.


def _in_worker(job: Callable[[], object], file: SketchFile) -> None:
    prepare_terminal()
    try:
        job()
    except BaseException as error:
        send_status(fault=file.explain(error), lang=file.language)
        exit_at_once(1)


def _print_result(job: Callable[[], str]) -> None:
    print(job())


def _open_window(export_job: ExportJob, full_screen: bool, state: WindowState) -> None:
    from sweeplib.desktop import java

    file = export_job.file
    if not state.is_reopened:
        reload_and_report(file)
        file.compile()  # a syntax error is reported at once, without the wait for Java
    java.start(headless=False)
    from sweeplib.desktop.window import Window  # this imports py5, which needs Java

    Window(export_job, full_screen, state).open()
