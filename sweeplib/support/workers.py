"""Run a job in a worker process, which is the one way to stop a sketch or a solved file.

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

MEMORY_MB = 500  # that a user's code may take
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
                _kill_program(status.get("program_id"))
        stuck_at = _read_traceback(folder / _TRACEBACK_FILE)
        return WorkerResult(exit_code, status, stuck_at, was_given_up or bool(stuck_at))


def is_over_memory_limit(status: dict[str, Any]) -> bool:
    """A `give_up` for `run_in_worker`, which enforces the worker's `limit_memory`."""
    if "memory_limit" not in status:
        return False
    import psutil

    worker_id, most_bytes = status["memory_limit"]
    with suppress(psutil.Error):
        return psutil.Process(worker_id).memory_info().rss > most_bytes
    return False


def _kill_program(program_id: int | None) -> None:
    """End the program that a worker was waiting for in `run_program`, if any."""
    if program_id:
        import psutil

        with suppress(psutil.Error):
            program = psutil.Process(program_id)
            program.kill()
            program.wait(_POLL_SECONDS)  # so that it writes no more to the worker's folder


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
_ending = threading.Lock()  # so that the job's end cannot cut short the clean-up after a kill
_limit_seconds: float | None = None  # inside `time_limit`
_program_id: int | None = None  # inside `run_program`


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
    _ending.acquire()
    exit_at_once(0)


def worker_folder() -> Path:
    """A temporary folder that is removed when the worker ends."""
    return _files.folder


def send_status(**values: object) -> None:
    """Send values to the parent. They reach it even if the worker is killed right afterwards."""
    _files.status.write(pickle.dumps(values))


@contextmanager
def time_limit(seconds: float) -> Iterator[None]:
    """End the worker if the block takes longer. Not nestable: an inner one cancels the outer."""
    _set_time_limit(seconds)
    try:
        yield
    finally:
        _set_time_limit(None)


@contextmanager
def outside_time_limit() -> Iterator[None]:
    """The block may take any time. A `time_limit` around it then starts afresh."""
    seconds = _limit_seconds
    if seconds is None:
        yield
        return
    _set_time_limit(None)
    try:
        yield
    finally:
        _set_time_limit(seconds)


def _set_time_limit(seconds: float | None) -> None:
    global _limit_seconds
    _limit_seconds = seconds
    if seconds is None:
        faulthandler.cancel_dump_traceback_later()
    else:
        faulthandler.dump_traceback_later(seconds, exit=True, file=_files.traceback)


def limit_memory() -> None:
    """Let the worker grow by `MEMORY_MB`, if the parent watches with `is_over_memory_limit`."""
    import psutil

    most_bytes = psutil.Process().memory_info().rss + MEMORY_MB * 10**6
    send_status(memory_limit=(os.getpid(), most_bytes))


def run_program(command: list[str], **popen: Any) -> None:
    """Run a program that ends when the worker does. Raises `OSError` with its last words."""
    global _program_id
    from subprocess import DEVNULL, PIPE, STDOUT, Popen

    with Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=STDOUT, **popen) as program:
        _program_id = program.pid
        send_status(program_id=program.pid)
        output, _ = program.communicate()
    _program_id = None
    send_status(program_id=None)
    if program.returncode:
        lines = output.decode(errors="replace").strip().splitlines()
        raise OSError(lines[-1].strip() if lines else f"status {program.returncode}")


def exit_at_once(exit_code: int) -> NoReturn:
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

    _ending.acquire()
    _kill_program(_program_id)
    shutil.rmtree(worker_folder(), ignore_errors=True)
    os._exit(1)
