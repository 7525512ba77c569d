"""Turn the value of --exercise into an `Exercise`. A teacher's file is run in a worker process."""

import os
import sys
from functools import partial
from pathlib import Path
from subprocess import DEVNULL
from typing import Any

from sweeplib.hand_ins.submitted_file import Submission
from sweeplib.marking.exercise import DEFAULT_EXERCISE, Exercise
from sweeplib.marking.solved_file import SolvedFile, packaged_exercise, packaged_names
from sweeplib.runtime.faults import innermost_user_line
from sweeplib.student_code.goal import COUNTING_FUNCTION
from sweeplib.student_code.stopping import stopped_error
from sweeplib.student_code.stubs import NullModule
from sweeplib.student_code.submission import python_source
from sweeplib.support import workers
from sweeplib.support.errors import InputError
from sweeplib.support.py5_globals import install_as_py5

SOLUTION_SECONDS = 20  # for all the boards, twice
_RECURSION_LIMIT = 2500


def choose_exercise(name_or_path: str | None, lang: str) -> Exercise:
    """Raises `InputError` for a solved file that cannot serve. `lang` is for a packaged task."""
    if path := own_solved_file(name_or_path):
        return _read_in_worker(path)
    return packaged_exercise(name_or_path or DEFAULT_EXERCISE, lang)


def own_solved_file(name_or_path: str | None) -> Path | None:
    """The absolute path of the teacher's file, or None if the exercise is a packaged one."""
    if name_or_path is None or name_or_path in packaged_names():
        return None
    for path in name_or_path, f"{name_or_path}.py":
        if os.path.isfile(path):
            return Path(path).absolute()
    names = ", ".join(packaged_names())
    raise InputError(
        f"there is no exercise {name_or_path!r}: give a solved file's path, or one of {names}.",
        f"{name_or_path!r} という課題はありません。解答ファイルのパスか、"
        f"次の名前を指定してください: {names}",
    )


def _read_in_worker(path: Path) -> Exercise:
    outcome = workers.run_in_worker(
        partial(_send_exercise, path, SOLUTION_SECONDS),
        workers.is_over_memory_limit,
        env=os.environ | {"PYTHONHASHSEED": "0", "OPENBLAS_NUM_THREADS": "1"},  # the same each time
        stdin=DEVNULL,
        stdout=DEVNULL,
        stderr=DEVNULL,
    )
    if "exercise" in outcome.status:
        return outcome.status["exercise"]
    if "fault" in outcome.status:
        raise outcome.status["fault"]
    if outcome.stuck_at:
        error = InputError(
            f"the solution did not finish in {SOLUTION_SECONDS} s and was stopped: "
            "look for an endless loop, a wait or a huge value.",
            f"解答が {SOLUTION_SECONDS} 秒たっても終わらないので止めました。"
            "無限ループ、待ち時間、大きすぎる値がないか確かめてください。",
        )
    elif outcome.was_stopped or "is_out_of_memory" in outcome.status:
        error = stopped_error("memory")
    else:
        error = stopped_error("ended")
    _, stuck_line = innermost_user_line(outcome.stuck_at, lambda name: name == str(path))
    raise error.at(str(path), stuck_line or outcome.status.get("line"))


def _send_exercise(path: Path, seconds: int) -> None:
    """This runs in the worker, and sends the status "exercise" or "fault"."""
    folder = workers.worker_folder() / "files"  # for any that the solution writes
    folder.mkdir()
    os.chdir(folder)
    sys.setrecursionlimit(_RECURSION_LIMIT)
    null_module: Any = NullModule()  # for a sketch that the file imports
    install_as_py5(null_module)
    sys.modules["sweeplib.sketch"] = null_module
    workers.limit_memory()
    try:
        with workers.time_limit(seconds):
            text = Submission(str(path), path).read()
            source = python_source(text, str(path), COUNTING_FUNCTION)
            solved = SolvedFile(source, lambda line: workers.send_status(line=line))
            exercise = solved.exercise()
            solved.require_same_answers(exercise)
        workers.send_status(exercise=exercise)
    except InputError as fault:
        workers.send_status(fault=fault.at(str(path)))
    except MemoryError:
        workers.send_status(is_out_of_memory=True)
