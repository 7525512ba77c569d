"""Judge files in worker processes, within bounds that a busy machine does not move."""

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
from sweeplib.marking.result import MarkingResult, result_of
from sweeplib.marking.retry import Attempt, judge_with_retries
from sweeplib.marking.worker import judge_harmless, judge_one
from sweeplib.support import workers

CPU_SECONDS = 30
MEMORY_MB = 500
DISK_MB = 100
IDLE_LOOKS = 300  # in a row, a twentieth of a second or more apart
_MOST_SHARING, _SHARED_SECONDS = 10, 3
_SETTINGS = {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"}  # the same run every time


def judge_files(paths: Sequence[Path]) -> Generator[MarkingResult, None, None]:
    all_cases()  # once, before the threads ask for them
    at_once = min(8, os.cpu_count() or 1)
    size = min(_MOST_SHARING, math.ceil(len(paths) / at_once)) or 1
    shares = [[path.absolute() for path in paths[k : k + size]] for k in range(0, len(paths), size)]
    cancelled, pool = Event(), ThreadPoolExecutor(at_once)
    try:
        for results in pool.map(partial(_judge_share, cancelled), shares):
            yield from results
    finally:
        cancelled.set()
        pool.shutdown(cancel_futures=True)


def _judge_share(cancelled: Event, paths: list[Path]) -> list[MarkingResult]:
    """Whatever the shared process leaves undone, for any reason, gets a process of its own."""
    done: dict[Path, MarkingResult] = {}
    if paths[1:]:
        watch = _Watch(cancelled, min(_SHARED_SECONDS, CPU_SECONDS))
        done = watch.run(partial(judge_harmless, paths, all_cases())).notes.get("results", {})
    return [
        done.get(path) or _judge_file(cancelled, path) for path in paths if not cancelled.is_set()
    ]


def _judge_file(cancelled: Event, path: Path) -> MarkingResult:
    def attempt(skipped_lines: list[int]) -> Attempt:
        watch = _Watch(cancelled, CPU_SECONDS)
        ending = watch.run(partial(judge_one, path, all_cases(), skipped_lines))
        if "result" in ending.notes:
            return Attempt(ending.notes["result"])
        result = watch.result or (_waited() if ending.was_stopped else _ended())
        if cancelled.is_set():
            return Attempt(result)
        return Attempt(result, ending.notes.get("line"))

    return judge_with_retries(attempt)


class _Watch:
    """Looks at what a worker has used. It goes by processor time, never by the clock."""

    def __init__(self, cancelled: Event, cpu_seconds: int) -> None:
        self.result: MarkingResult | None = None
        self._cancelled, self._limit = cancelled, cpu_seconds
        self._idle, self._seconds = 0, 0.0

    def run(self, job: Callable[[], None]) -> workers.WorkerResult:
        quiet = dict.fromkeys(["stdin", "stdout", "stderr"], DEVNULL)
        return workers.run_in_worker(job, self._gives_up, env=os.environ | _SETTINGS, **quiet)

    def _gives_up(self, notes: dict[str, Any]) -> bool:
        if "pid" in notes:
            with suppress(psutil.Error, OSError):
                self.result = self._overrun(psutil.Process(notes["pid"]), notes["folder"])
        return bool(self.result) or self._cancelled.is_set()

    def _overrun(self, process: Any, folder: Path) -> MarkingResult | None:
        seconds = sum(process.cpu_times()[:2])
        self._idle = self._idle + 1 if seconds - self._seconds < 0.05 else 0
        self._seconds = self._seconds if self._idle else seconds
        if seconds > self._limit:
            return _used(f"{self._limit} s of processor time", f"CPU 時間を {self._limit} 秒")
        if process.memory_info().rss > MEMORY_MB * 10**6:
            return _used(f"{MEMORY_MB} MB of memory", f"メモリを {MEMORY_MB} MB ")
        if sum(file.stat().st_size for file in folder.rglob("*")) > DISK_MB * 10**6:
            return _used(f"{DISK_MB} MB of disk", f"ディスクを {DISK_MB} MB ")
        return _waited() if self._idle > IDLE_LOOKS else None


def _used(en: str, ja: str) -> MarkingResult:
    words = (
        f"it was stopped after using {en}: look for an endless loop or a huge value.",
        f"{ja}使ったため、止めました。無限ループや大きすぎる値がないか確かめてください。",
    )
    return result_of("cannot_run", [words])


def _waited() -> MarkingResult:
    words = (
        "it made no progress, so it was stopped: see if it waits for something, or check it again.",
        "処理が進まないため、止めました。何かを待っていないか確かめて、もう一度調べてください。",
    )
    return result_of("not_checked", [words])


def _ended() -> MarkingResult:
    words = (
        "it ended Python before giving an answer: run the file by itself to see why.",
        "答えを出す前に Python が終了しました。ファイルを単独で実行してみてください。",
    )
    return result_of("cannot_run", [words])
