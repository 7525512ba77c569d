"""Run a job in a worker process, which is the one way to stop a user's code on the desktop.

The parent calls `run_in_worker`. The job may call `send_status`, `time_limit` and the others.
Time limits use faulthandler, whose timer is not Python code: it fires even during input(), a sleep
or 9**9**9, writes a traceback, and ends the process.

The two processes share a temporary folder, which holds the job, the status and that traceback.
"""

import faulthandler
import os
import pickle
import re
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple, NoReturn

from sweeplib.support.errors import InputError
from sweeplib.support.language import Message

MEMORY_MB = 500  # that a student's code may use
_JOB_FILE, _STATUS_FILE, _TRACEBACK_FILE = "job", "status", "traceback"
_START_SCRIPT = Path(__file__).with_name("start_worker.py")
_POLL_SECONDS = 0.05


class WorkerResult(NamedTuple):
    exit_code: int
    status: dict[str, Any]  # the latest value of each name that the worker gave to `send_status`
    stuck_at: list[tuple[str, int]]  # if time ran out: each call's file and line, outermost first
    was_stopped: bool  # by its time limit, or by `give_up`


def run_in_worker(
    job: Callable[[], object], give_up: Callable[[dict[str, Any]], bool] | None = None, **popen: Any
) -> WorkerResult:
    """Run `job`, which must pickle, and wait for it. Other arguments go to `subprocess.Popen`.

    `give_up` is called again and again with the status so far. If it returns True, the worker is
    killed.
    """
    import subprocess  # these two are slow to import, and a worker needs neither

    from sweeplib.support import temporary

    pickled_job = pickle.dumps(job)
    with temporary.temporary_folder() as folder:
        try:
            (folder / _JOB_FILE).write_bytes(pickled_job)
        except OSError as error:
            raise temporary.cannot_write_temporary_files(error) from None
        status: dict[str, Any] = {}
        # -P keeps the modules beside the script from shadowing others of the same name.
        command = [sys.executable, "-P", str(_START_SCRIPT), str(folder), str(os.getpid())]
        with (
            (folder / _STATUS_FILE).open("w+b") as status_file,
            subprocess.Popen(command, **popen) as worker,
        ):
            try:
                # Ctrl-C in the middle of poll() or wait() can leave Popen locked for ever.
                # So wait in another thread, which Ctrl-C never interrupts.
                waiting = threading.Thread(target=worker.wait, daemon=True)
                waiting.start()
                while waiting.is_alive():
                    if give_up:
                        _read_new_status(status_file, status)
                        if give_up(status):
                            break
                    waiting.join(_POLL_SECONDS)
                was_given_up = waiting.is_alive()
            finally:
                worker.kill()
                exit_code = worker.wait()
            _read_new_status(status_file, status)
        stuck_at = _read_traceback(folder / _TRACEBACK_FILE)
        return WorkerResult(exit_code, status, stuck_at, was_given_up or bool(stuck_at))


class _MemoryLimit(NamedTuple):
    pid: int
    most_bytes: int
    filename: str


class MemoryCheck:
    """A `give_up` for `run_in_worker`, which enforces the worker's `memory_limit`."""

    def __init__(self) -> None:
        self.fault: InputError | None = None  # set once the worker is over the limit

    def __call__(self, status: dict[str, Any]) -> bool:
        limit = status.get("memory_limit")
        if limit:
            import psutil

            with suppress(psutil.Error):
                if psutil.Process(limit.pid).memory_info().rss > limit.most_bytes:
                    sentence = stopped_after_using(memory_in_words(MEMORY_MB))
                    self.fault = InputError(*sentence, place=limit.filename)
        return self.fault is not None


def memory_in_words(megabytes: int) -> Message:
    return Message(f"{megabytes} MB of memory", f"メモリを {megabytes} MB ")


def stopped_after_using(used: Message) -> Message:
    return Message(
        f"it was stopped after using {used.en}: look for an endless loop or a huge value.",
        f"{used.ja}使ったため、止めました。無限ループや大きすぎる値がないか確かめてください。",
    )


def _read_new_status(file: BinaryIO, status: dict[str, Any]) -> None:
    while True:
        start = file.tell()
        try:
            status.update(pickle.load(file))
        except (EOFError, pickle.UnpicklingError):  # there is no more, or it is half written
            file.seek(start)
            return


def _read_traceback(path: Path) -> list[tuple[str, int]]:
    if not path.exists():
        return []
    text = path.read_text(encoding="ascii", errors="replace")
    innermost_first = re.findall(r'File "(.*)", line (\d+)', text)
    return [(_unescaped(filename), int(line)) for filename, line in reversed(innermost_first)]


def _unescaped(filename: str) -> str:
    """Undo faulthandler's escaping of all but ASCII in a file name."""
    if os.path.exists(filename):  # a Windows path such as C:\xa1 only looks escaped
        return filename
    escape = r"\\(x[89a-f][0-9a-f]|u[0-9a-f]{4}|U[0-9a-f]{8})"
    return re.sub(escape, lambda match: chr(int(match[1][1:], 16)), filename)


# The rest runs in the worker.


class _WorkerFiles(NamedTuple):
    folder: Path
    status: BinaryIO
    traceback: BinaryIO


_files: _WorkerFiles  # set by `worker_main`


def worker_main() -> NoReturn:
    global _files
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent handles Ctrl-C
    folder, parent_id = Path(sys.argv[1]), int(sys.argv[2])
    _files = _WorkerFiles(
        folder,
        status=(folder / _STATUS_FILE).open("ab", buffering=0),
        traceback=(folder / _TRACEBACK_FILE).open("wb"),
    )
    threading.Thread(target=_exit_with_parent, args=[parent_id], daemon=True).start()
    job = pickle.loads((folder / _JOB_FILE).read_bytes())
    job()
    exit_worker(0)


def worker_folder() -> Path:
    """A temporary folder that is removed when the worker ends."""
    return _files.folder


def send_status(**values: object) -> None:
    """Send values to the parent. They reach it even if the worker is killed right afterwards."""
    _files.status.write(pickle.dumps(values))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """End the worker if the block takes longer. Not nestable: an inner one cancels the outer."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=_files.traceback)
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


@contextmanager
def memory_limit(filename: str) -> Iterator[None]:
    """Let the block add `MEMORY_MB` to the worker, if the parent watches with `MemoryCheck`.

    `filename` is that of the code to blame. The worker may already be large, with Java in it.
    """
    import psutil

    most_bytes = psutil.Process().memory_info().rss + MEMORY_MB * 10**6
    send_status(memory_limit=_MemoryLimit(os.getpid(), most_bytes, filename))
    try:
        yield
    finally:
        send_status(memory_limit=None)


def exit_worker(exit_code: int) -> NoReturn:
    """Python's own exit would wait for other threads, perhaps for ever."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(exit_code)


def _exit_with_parent(parent_id: int) -> None:
    """Wait until the parent is gone, as when it was killed, and then end the worker."""
    if sys.platform == "win32":
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, parent_id)
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == parent_id:
            time.sleep(0.1)
    import shutil  # slow to import, and seldom needed

    shutil.rmtree(worker_folder(), ignore_errors=True)
    os._exit(1)
