"""Run one job in a new instance of the sandbox, within limits that no clock decides.

The instance is given no folder, no socket and no variable of the environment. Its work is measured
in wasmtime's fuel, of which one instruction uses about one unit.
"""

import json
import os
import threading
import time
from typing import Any

import wasmtime
from wasmtime.component import Component, Linker

from sweeplib.sandbox import cache
from sweeplib.sandbox.engine import THREAD_STACK_BYTES, make_engine
from sweeplib.sandbox.replies import Job, Outcome, ReadHelper, stopped_reply
from sweeplib.student_code.stopping import StopReason
from sweeplib.support.errors import InputError
from sweeplib.support.workers import MEMORY_MB

FUEL = 200_000_000_000
MOST_REQUESTS = 200_000  # from the instance to its host, which burn next to no fuel
MOST_REQUEST_SIZE = 5_000_000  # characters or bytes, in all of them

_POLL_SECONDS = 0.1  # on Windows, Ctrl-C cannot end a wait that has no timeout
_CLOCK = "wasi:clocks/monotonic-clock@0.2.9"
_RANDOM = "wasi:random/random@0.2.9"
_REFUSED = "the instance waits, or asks too much of its host"
# wasmtime tells why it stopped an instance only in words, which include the innermost C functions.
_REASONS_BY_WORDS: dict[str, StopReason] = {
    "all fuel consumed": "unfinished",
    _REFUSED: "unfinished",
    "pthread_cond_wait": "unfinished",  # a wait for a lock or a queue, with no other thread
    "call stack exhausted": "recursion",
    "too much data": "memory",
}


class Sandbox:
    """Making one may have to wait for the build, and then says so. Threads can share it."""

    def __init__(self, lang: str) -> None:
        self._engine = make_engine()
        self._component = cache.load_or_build(self._load, lang)

    def run(self, job: Job, read_helper: ReadHelper) -> Outcome:
        """It runs on a thread that has a large stack, and that Ctrl-C need not wait for."""
        instance = _Instance(self._engine, self._component, read_helper)
        threading.stack_size(THREAD_STACK_BYTES)
        thread = threading.Thread(target=instance.run, args=[job], daemon=True)
        thread.start()
        while thread.is_alive():
            thread.join(_POLL_SECONDS)
        return Outcome(instance.reply, instance.reports)

    def _load(self, build: bytes) -> Component:
        """Loading it by its path would be quicker, but not every drive lets a file be run."""
        try:
            return Component.deserialize(self._engine, build)
        except wasmtime.WasmtimeError as error:  # as when it was compiled for another processor
            reason = str(error).strip().splitlines()[-1].strip()
            raise InputError(
                f"this computer cannot start the Python for students' code ({reason}): "
                "use the playground, or another computer.",
                f"このコンピューターでは、生徒のコード用の Python を起動できません（{reason}）。"
                "プレイグラウンドか、別のコンピューターを使ってください。",
            ) from None


class _Instance:
    def __init__(
        self, engine: wasmtime.Engine, component: Component, read_helper: ReadHelper
    ) -> None:
        self.reply = stopped_reply("ended")
        self.reports: list[str] = []
        self._engine = engine
        self._component = component
        self._read_helper = read_helper
        self._request_count = 0
        self._request_size = 0

    def run(self, job: Job) -> None:
        with wasmtime.Store(self._engine) as store:
            store.set_fuel(FUEL)
            store.set_limits(memory_size=MEMORY_MB * 10**6)
            store.set_wasi(wasmtime.WasiConfig())
            try:
                run = self._linker().instantiate(store, self._component).get_func(store, "run")
                assert run
                self.reply = run(store, json.dumps(job))
            except wasmtime.WasmtimeError as error:
                self.reply = stopped_reply(_reason_for(error))

    def _linker(self) -> Linker:
        linker = Linker(self._engine)
        linker.add_wasip2()
        linker.allow_shadowing = True
        with linker.root() as root:
            root.add_func("report", self._on_report)
            root.add_func("read-helper", self._on_read_helper)
            with root.add_instance(_CLOCK) as clock:  # waiting would burn no fuel
                clock.add_func("now", self._on_clock)
                clock.add_func("resolution", self._on_resolution)
                clock.add_func("subscribe-duration", _refuse_to_wait)
                clock.add_func("subscribe-instant", _refuse_to_wait)
            with root.add_instance(_RANDOM) as random:  # nor would making a great many of these
                random.add_func("get-random-bytes", self._on_random_bytes)
        return linker

    def _on_report(self, store: object, progress: str) -> None:
        self._count_request(len(progress))
        self.reports.append(progress)

    def _on_read_helper(self, store: object, path: str) -> str:
        self._count_request(len(path))
        return json.dumps(self._read_helper(path))

    def _on_clock(self, store: object) -> int:
        self._count_request()
        return time.perf_counter_ns()

    def _on_resolution(self, store: object) -> int:
        self._count_request()
        return 1  # nanosecond

    def _on_random_bytes(self, store: object, count: int) -> bytes:
        self._count_request(count)
        return os.urandom(count)

    def _count_request(self, size: int = 0) -> None:
        self._request_count += 1
        self._request_size += size
        if self._request_count > MOST_REQUESTS or self._request_size > MOST_REQUEST_SIZE:
            raise wasmtime.WasmtimeError(_REFUSED)


def _refuse_to_wait(*_: Any) -> None:
    raise wasmtime.WasmtimeError(_REFUSED)


def _reason_for(error: wasmtime.WasmtimeError) -> StopReason:
    text = str(error)
    for words, reason in _REASONS_BY_WORDS.items():
        if words in text:
            return reason
    return "ended"
