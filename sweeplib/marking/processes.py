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

from sweeplib.marking.exercise import Exercise
from sweeplib.marking.result import MarkingResult, make_result
from sweeplib.marking.retry import Attempt, judge_with_retries
from sweeplib.marking.worker import judge_one, judge_self_contained
from sweeplib.support import workers
from sweeplib.support.language import Message
from sweeplib.support.workers import MEMORY_MB

CPU_SECONDS = 30
DISK_MB = 100
IDLE_POLLS = 300  # in a row, a twentieth of a second or more apart

_PROGRESS_SECONDS = 0.05  # a worker counts as idle until it has used this much more processor time
_MAX_WORKERS = 8
_MAX_BATCH_SIZE = 10
_BATCH_CPU_SECONDS = 3  # for each file
_ENVIRONMENT = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}  # the same run every time

_NO_PROGRESS = Message(
    "it made no progress, so it was stopped: see if it waits for something, or check it again.",
    "処理が進まないため、止めました。何かを待っていないか確かめて、もう一度調べてください。",
)
_PYTHON_ENDED = Message(
    "it ended Python before giving an answer: run the file by itself to see why.",
    "答えを出す前に Python が終了しました。ファイルを単独で実行してみてください。",
)


def judge_files(paths: Sequence[Path], exercise: Exercise) -> Generator[MarkingResult, None, None]:
    """Yield the result of each file, in order. Closing the generator stops the workers."""
    worker_count = min(_MAX_WORKERS, os.cpu_count() or 1)
    batches = _split_into_batches([path.absolute() for path in paths], worker_count)
    cancelled = Event()
    pool = ThreadPoolExecutor(worker_count)
    try:
        for results in pool.map(partial(_judge_batch, cancelled, exercise), batches):
            yield from results
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _split_into_batches(paths: list[Path], worker_count: int) -> list[list[Path]]:
    if not paths:
        return []
    size = min(_MAX_BATCH_SIZE, math.ceil(len(paths) / worker_count))
    return [paths[start : start + size] for start in range(0, len(paths), size)]


def _judge_batch(cancelled: Event, exercise: Exercise, paths: list[Path]) -> list[MarkingResult]:
    """Judge the files in one process. Any that it leaves undone gets a process of its own."""
    done: dict[Path, MarkingResult] = {}
    if len(paths) > 1:
        monitor = WorkerMonitor(cancelled, min(_BATCH_CPU_SECONDS, CPU_SECONDS))
        outcome = monitor.run(partial(judge_self_contained, paths, exercise))
        done = outcome.status.get("results", {})
    results = []
    for path in paths:
        if cancelled.is_set():
            break
        results.append(done[path] if path in done else _judge_alone(cancelled, exercise, path))
    return results


def _judge_alone(cancelled: Event, exercise: Exercise, path: Path) -> MarkingResult:
    """Judge one file, with a new process for each attempt."""

    def attempt(skipped_lines: list[int]) -> Attempt:
        monitor = WorkerMonitor(cancelled)
        outcome = monitor.run(partial(judge_one, path, exercise, skipped_lines))
        if "result" in outcome.status:
            return Attempt(outcome.status["result"])
        result = monitor.result_without_answer(outcome)
        if cancelled.is_set():
            return Attempt(result)
        return Attempt(result, outcome.status.get("line"))

    return judge_with_retries(attempt)


class WorkerMonitor:
    """Runs one worker and polls what it has used. It goes by processor time, never by the clock."""

    def __init__(self, cancelled: Event | None = None, cpu_seconds: int | None = None) -> None:
        self._limit_result: MarkingResult | None = None  # set if the worker went over a limit
        self._cancelled = cancelled or Event()
        self._cpu_limit = cpu_seconds or CPU_SECONDS  # for each file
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

    def result_without_answer(self, outcome: workers.WorkerResult) -> MarkingResult:
        """Why a worker ended without sending what it was to send."""
        if self._limit_result:
            return self._limit_result
        if outcome.was_stopped:
            return make_result("not_checked", [_NO_PROGRESS])
        return make_result("cannot_run", [_PYTHON_ENDED])

    def _should_stop(self, status: dict[str, Any]) -> bool:
        if "pid" in status:
            with suppress(psutil.Error, OSError):
                process = psutil.Process(status["pid"])
                self._limit_result = self._check_limits(process, status)
        return self._limit_result is not None or self._cancelled.is_set()

    def _check_limits(self, process: Any, status: dict[str, Any]) -> MarkingResult | None:
        """The result to give if the worker is over a limit, or else None."""
        times = process.cpu_times()
        seconds = times.user + times.system
        if seconds - self._seconds_at_last_progress < _PROGRESS_SECONDS:
            self._idle_polls += 1
        else:
            self._idle_polls = 0
            self._seconds_at_last_progress = seconds

        files_begun = len(status.get("results", {})) + 1
        if seconds > self._cpu_limit * files_begun:
            limit = self._cpu_limit
            return _over_limit(Message(f"{limit} s of processor time", f"CPU 時間を {limit} 秒"))
        if process.memory_info().rss > MEMORY_MB * 10**6:
            return _over_limit(workers.memory_in_words(MEMORY_MB))
        if sum(file.stat().st_size for file in status["folder"].rglob("*")) > DISK_MB * 10**6:
            return _over_limit(Message(f"{DISK_MB} MB of disk", f"ディスクを {DISK_MB} MB "))
        if self._idle_polls > IDLE_POLLS:
            return make_result("not_checked", [_NO_PROGRESS])
        return None


def _over_limit(used: Message) -> MarkingResult:
    return make_result("cannot_run", [workers.stopped_after_using(used)])
