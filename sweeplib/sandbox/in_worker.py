"""Run one job of the sandbox in a process of its own, for a caller that may have started Java."""

from functools import partial

from sweeplib.sandbox.replies import Job, Outcome, ReadHelper, stopped_reply
from sweeplib.support import workers
from sweeplib.support.errors import InputError
from sweeplib.support.terminal import prepare_terminal


def run_in_own_process(job: Job, read_helper: ReadHelper, lang: str) -> Outcome:
    """The job has its own limits, so neither it nor a first build counts toward a frame's time."""
    with workers.outside_time_limit():
        worker = workers.run_in_worker(partial(_send_outcome, job, read_helper, lang))
    if "fault" in worker.status:
        raise worker.status["fault"]
    return worker.status.get("outcome") or Outcome(stopped_reply("ended"), [])


def _send_outcome(job: Job, read_helper: ReadHelper, lang: str) -> None:
    from sweeplib.sandbox.instance import Sandbox  # which loads wasmtime

    prepare_terminal()
    try:
        workers.send_status(outcome=Sandbox(lang).run(job, read_helper))
    except InputError as fault:
        workers.send_status(fault=fault)
