"""The one way to stop code on the desktop: it runs in a worker process, which can be ended.

The worker sets its own time limits with `time_limit`. They are kept by faulthandler, whose timer is no
Python code: it fires during input(), a sleep or 9**9**9 alike, and writes down where the code was.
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
from typing import Any, NamedTuple, NoReturn

TEMPORARY_PREFIX = "sweeplib-scratch-"
_worker: dict[str, Any] = {}  # in a worker: its scratch folder, and its open files there


class WorkerResult(NamedTuple):
    status: int
    notes: dict[str, Any]  # the latest of each that the worker left with `send_status`
    stuck_at: list[tuple[str, int]]  # from the outside in; empty unless time ran out
    was_stopped: bool  # by its time limit, or by `give_up`


def run_in_worker(
    job: Callable[[], object], give_up: Callable[[dict[str, Any]], bool] | None = None, **popen: Any
) -> WorkerResult:
    """Run `job`, which must pickle, in a worker. `give_up` sees its notes as they come."""
    import subprocess  # these two are slow to import, and a worker needs neither
    import tempfile

    for old in Path(tempfile.gettempdir()).glob(f"{TEMPORARY_PREFIX}*"):  # left by a killed run
        with suppress(OSError):
            if time.time() - old.stat().st_mtime > 7 * 24 * 3600:
                _remove(old)
    with tempfile.TemporaryDirectory(prefix=TEMPORARY_PREFIX, ignore_cleanup_errors=True) as name:
        folder, notes = Path(name), dict[str, Any]()
        (folder / "job").write_bytes(pickle.dumps(job))
        # -P keeps a user's random.py in the current folder from shadowing Python's own.
        start = f"from {__name__} import work; work()"
        command = [sys.executable, "-P", "-c", start, name, str(os.getpid())]
        with (folder / "notes").open("w+b") as file, subprocess.Popen(command, **popen) as worker:
            try:
                # Ctrl-C in the middle of poll() or wait() can leave Popen locked for ever.
                # No interrupt reaches another thread.
                waiting = threading.Thread(target=worker.wait, daemon=True)
                waiting.start()
                while waiting.is_alive() and not (give_up and give_up(_read(file, notes))):
                    waiting.join(0.05)
                given_up = waiting.is_alive()
            finally:
                worker.kill()
                status = worker.wait()
            stuck_at = _stuck_at(folder / "stuck")
            return WorkerResult(status, _read(file, notes), stuck_at, given_up or bool(stuck_at))


def work() -> NoReturn:
    """A worker's whole life."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the supervisor's to answer
    folder = Path(sys.argv[1])
    _worker.update(folder=folder, notes=(folder / "notes").open("ab", buffering=0))
    _worker.update(stuck=(folder / "stuck").open("wb"))
    threading.Thread(target=_follow, args=[int(sys.argv[2])], daemon=True).start()
    pickle.loads((folder / "job").read_bytes())()
    exit_worker(0)


def worker_folder() -> Path:
    """In a worker: a folder that goes when the worker does."""
    return _worker["folder"]


def send_status(**facts: object) -> None:
    """In a worker: tell the supervisor something that must outlast a sudden end."""
    _worker["notes"].write(pickle.dumps(facts))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """In a worker: end the process if the block takes longer. A later block ends the limit."""
    faulthandler.dump_traceback_later(seconds, exit=True, file=_worker["stuck"])
    try:
        yield
    finally:
        faulthandler.cancel_dump_traceback_later()


def exit_worker(status: int) -> NoReturn:
    """End a worker. Python's own exit would wait for other threads, perhaps for ever."""
    try:
        sys.stdout.flush()
        sys.stderr.flush()
    finally:
        os._exit(status)


def _follow(supervisor: int) -> None:
    """A worker does not outlive a supervisor that was killed."""
    if sys.platform == "win32":
        import _winapi

        handle = _winapi.OpenProcess(_winapi.SYNCHRONIZE, False, supervisor)
        _winapi.WaitForSingleObject(handle, _winapi.INFINITE)
    else:
        while os.getppid() == supervisor:
            time.sleep(0.1)
    _remove(worker_folder())
    os._exit(1)


def _remove(folder: Path) -> None:
    import shutil

    shutil.rmtree(folder, ignore_errors=True)


def _read(file: Any, notes: dict[str, Any]) -> dict[str, Any]:
    while True:
        start = file.tell()
        try:
            notes.update(pickle.load(file))
        except (EOFError, pickle.UnpicklingError):  # no more, or one that is half written
            file.seek(start)
            return notes


def _stuck_at(dump: Path) -> list[tuple[str, int]]:
    """faulthandler lists the innermost call first, and escapes all but ASCII in file names."""

    def plain(name: str) -> str:
        escape = r"\\(?:x([89a-f][0-9a-f])|u([0-9a-f]{4})|U([0-9a-f]{8}))"
        unescaped = re.sub(escape, lambda m: chr(int(m[m.lastindex or 0], 16)), name)
        return name if os.path.exists(name) else unescaped

    text = dump.read_text(encoding="ascii", errors="replace") if dump.exists() else ""
    return [(plain(name), int(n)) for name, n in re.findall(r'File "(.*)", line (\d+)', text)][::-1]
