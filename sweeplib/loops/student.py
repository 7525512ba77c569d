"""Load and call a ``count_bombs`` that someone else wrote, and that may do anything."""

import builtins
import os
import sys
import traceback
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from pathlib import Path
from types import CodeType, ModuleType
from typing import Any, NamedTuple

from sweeplib.boards import Board
from sweeplib.errors import InputError, brief
from sweeplib.loops.recorder import EndlessError
from sweeplib.pysource import describe, last_line_in

Counter = Callable[[Board], Any]


class Crash(NamedTuple):
    """Why a run gave no board."""

    kind: str
    line: int | None
    en: str
    ja: str


class _AskedForInputError(BaseException):
    pass


def crash_of(error: BaseException, filename: str) -> Crash:
    if isinstance(error, KeyboardInterrupt):
        raise error
    kind, words = type(error).__name__, describe(error)
    if isinstance(error, EndlessError):
        words = "the loop does not end.", "ループが終わりません。"
    elif isinstance(error, _AskedForInputError):
        words = (
            "input() waits for typing: remove it, as the board comes as the argument.",
            "input() は入力を待ちます。盤面は引数で渡されるので、消してください。",
        )
    elif isinstance(error, SystemExit):
        words = (
            "exit() ends the program before there is an answer: remove it.",
            "exit() で答えの前にプログラムが終わります。消してください。",
        )
    return Crash(kind, last_line_in(error, filename), *words)


@contextmanager
def muted() -> Iterator[None]:
    """Leftover print calls go nowhere."""
    with (
        open(os.devnull, "w", encoding="utf-8") as nowhere,
        redirect_stdout(nowhere),
        redirect_stderr(nowhere),
    ):
        yield


def load_counter(code: CodeType, names: dict[str, Any]) -> Counter:
    """Run the file's top level, with `names` defined, and return its count_bombs."""

    def refuse_input(*_: object) -> str:
        raise _AskedForInputError

    module = sys.modules["student_loop"] = ModuleType("student_loop")  # dataclasses look it up
    names = {name: value for name, value in names.items() if name != "__name__"}
    stand_ins = {"input": refuse_input, "exit": sys.exit, "quit": sys.exit}
    vars(module).update(names, __file__=code.co_filename, __builtins__=vars(builtins) | stand_ins)
    sys.path.append(folder := str(Path(code.co_filename).parent))
    try:
        exec(code, vars(module))
    except Exception as error:
        # A trial call at the end of the file may crash. The same fault shows up on our boards.
        if all(f.name != "count_bombs" for f in traceback.extract_tb(error.__traceback__)):
            raise
    finally:
        sys.path.remove(folder)
    counter = vars(module).get("count_bombs")
    if not callable(counter):
        raise InputError(
            "there is no function count_bombs: define it with `def count_bombs(cell):`.",
            "関数 count_bombs がありません。`def count_bombs(cell):` で定義してください。",
        )
    return counter


def answer(counter: Counter, cell: Board) -> Board:
    """What `counter` makes of `cell`: the board it returns, or else `cell`, filled in."""
    h, w = len(cell), len(cell[0])
    result = counter(cell)
    if isinstance(result, str) or not hasattr(result, "__iter__"):
        result = cell
    result = result.tolist() if hasattr(result, "tolist") else list(result)
    if len(result) != h or any(not hasattr(row, "__len__") or len(row) != w for row in result):
        raise InputError(
            f"the answer must be a {h}×{w} board, a list of rows, but it is {brief(result)}.",
            f"答えは {h}×{w} の盤面（行のリスト）のはずですが、{brief(result)} です。",
        )
    return [row if type(row) is list else list(row) for row in result]
