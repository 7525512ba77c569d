"""Judge files in worker processes, and stop a worker that uses too much.

The limits are on processor time, memory and disk, so that a busy machine changes no verdict.
"""

import math
import os
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from subprocess import DEVNULL
from threading import Event
from typing import Any

import psutil

from sweeplib.marking.cases import all_cases
from sweeplib.marking.result import MarkingResult, make_result
from sweeplib.marking.retry import Attempt, judge_with_retries
from sweeplib.marking.worker import judge_one, judge_self_contained
from sweeplib.support import workers
from sweeplib.support.language import Message

CPU_SECONDS = 30
MEMORY_MB = 500
DISK_MB = 100
IDLE_POLLS = 300  # in a row, a twentieth of a second or more apart

_PROGRESS_SECONDS = 0.05  # a worker counts as idle until it has used this much more processor time
_MAX_WORKERS = 8
_MAX_BATCH_SIZE = 10
_BATCH_CPU_SECONDS = 3
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}  # the same run every time

_NO_PROGRESS = Message(
    "it made no progress, so it was stopped: see if it waits for something, or check it again.",
    "処理が進まないため、止めました。何かを待っていないか確かめて、もう一度調べてください。",
)
_PYTHON_ENDED = Message(
    "it ended Python before giving an answer: run the file by itself to see why.",
    "答えを出す前に Python が終了しました。ファイルを単独で実行してみてください。",
)


def judge_files(paths: Sequence[Path]) -> Generator[MarkingResult, None, None]:
    """Yield the result of each file, in order. Closing the generator stops the workers."""
    all_cases()  # fill its cache once, before the threads ask for it
    worker_count = min(_MAX_WORKERS, os.cpu_count() or 1)
    batches = _split_into_batches([path.absolute() for path in paths], worker_count)
    cancelled = Event()
    pool = ThreadPoolExecutor(worker_count)
    try:
        for results in pool.map(partial(_judge_batch, cancelled), batches):
            yield from results
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _split_into_batches(paths: list[Path], worker_count: int) -> list[list[Path]]:
    if not paths:
        return []
    size = min(_MAX_BATCH_SIZE, math.ceil(len(paths) / worker_count))
    return [paths[start : start + size] for start in range(0, len(paths), size)]


def _judge_batch(cancelled: Event, paths: list[Path]) -> list[MarkingResult]:
    """Judge the files in one process. Any that it leaves undone gets a process of its own."""
    done: dict[Path, MarkingResult] = {}
    if len(paths) > 1:
        monitor = _WorkerMonitor(cancelled, min(_BATCH_CPU_SECONDS, CPU_SECONDS))
        outcome = monitor.run(partial(judge_self_contained, paths, all_cases()))
        done = outcome.status.get("results", {})
    results = []
    for path in paths:
        if cancelled.is_set():
            break
        results.append(done[path] if path in done else _judge_alone(cancelled, path))
    return results


def _judge_alone(cancelled: Event, path: Path) -> MarkingResult:
    """Judge one file, with a new process for each attempt."""

    def attempt(skipped_lines: list[int]) -> Attempt:
        monitor = _WorkerMonitor(cancelled, CPU_SECONDS)
        outcome = monitor.run(partial(judge_one, path, all_cases(), skipped_lines))
        if "result" in outcome.status:
            return Attempt(outcome.status["result"])
        if monitor.limit_result:
            result = monitor.limit_result
        elif outcome.was_stopped:
            result = make_result("not_checked", [_NO_PROGRESS])
        else:
            result = make_result("cannot_run", [_PYTHON_ENDED])
        if cancelled.is_set():
            return Attempt(result)
        return Attempt(result, outcome.status.get("line"))

    return judge_with_retries(attempt)


class _WorkerMonitor:
    """Runs one worker and polls what it has used. It goes by processor time, never by the clock."""

    def __init__(self, cancelled: Event, cpu_seconds: int) -> None:
        self.limit_result: MarkingResult | None = None  # set if the worker went over a limit
        self._cancelled = cancelled
        self._cpu_limit = cpu_seconds
        self._idle_polls = 0
        self._seconds_at_last_progress = 0.0

    def run(self, job: Callable[[], None]) -> workers.WorkerResult:
        return workers.run_in_worker(
            job,
            self._should_stop,
            env=os.environ | _ENVIRONMENT,
            stdin=DEVNULL,
            stdout=DEVNULL,
            stderr=DEVNULL,
        )

    def _should_stop(self, status: dict[str, Any]) -> bool:
        if "pid" in status:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(status["pid"])
                self.limit_result = self._check_limits(process, status["folder"])
        return self.limit_result is not None or self._cancelled.is_set()

    def _check_limits(self, process: Any, folder: Path) -> MarkingResult | None:
        """The result to give if the worker is over a limit, or else None."""
        times = process.cpu_times()
        seconds = times.user + times.system
        if seconds - self._seconds_at_last_progress < _PROGRESS_SECONDS:
            self._idle_polls += 1
        else:
            self._idle_polls = 0
            self._seconds_at_last_progress = seconds

        if seconds > self._cpu_limit:
            limit = self._cpu_limit
            return _over_limit(Message(f"{limit} s of processor time", f"CPU 時間を {limit} 秒"))
        if process.memory_info().rss > MEMORY_MB * 10**6:
            return _over_limit(Message(f"{MEMORY_MB} MB of memory", f"メモリを {MEMORY_MB} MB "))
        if sum(file.stat().st_size for file in folder.rglob("*")) > DISK_MB * 10**6:
            return _over_limit(Message(f"{DISK_MB} MB of disk", f"ディスクを {DISK_MB} MB "))
        if self._idle_polls > IDLE_POLLS:
            return make_result("not_checked", [_NO_PROGRESS])
        return None


def _over_limit(used: Message) -> MarkingResult:
    sentence = Message(
        f"it was stopped after using {used.en}: look for an endless loop or a huge value.",
        f"{used.ja}使ったため、止めました。無限ループや大きすぎる値がないか確かめてください。",
    )
    return make_result("cannot_run", [sentence])
