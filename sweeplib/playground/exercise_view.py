"""The exercise in the page: the checker's verdict, and the student's board beside the right one."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from sweeplib.boards import Board, Cell, board_size, bombs_of, differences, make_board
from sweeplib.counting import count_bombs
from sweeplib.drawing import board as layers
from sweeplib.drawing import colors
from sweeplib.drawing.grid import fit
from sweeplib.drawing.text import text
from sweeplib.marking.judge import judge
from sweeplib.marking.result import MarkingResult
from sweeplib.marking.retry import Attempt, judge_with_retries
from sweeplib.playground.running_sketch import Reply, pictured
from sweeplib.recorder.recorder import install_recorder
from sweeplib.scene.items import Box
from sweeplib.support.errors import InputError
from sweeplib.support.language import Translate, plural, translator
from sweeplib.support.source import Source
from sweeplib.tracing.mistakes import MISTAKES
from sweeplib.tracing.student_trace import result_on

FIRST_BOARD = make_board(3, 3, [(1, 2), (2, 0)])
_WIDTH, _HEIGHT = 1200, 760


def check(source: Source, lang: str, limit: Callable[[], AbstractContextManager[Any]]) -> Reply:
    t, result = translator(lang), _judged(source, limit)
    titles = {
        "right": t("✓ Right", "✓ 正解"),
        "wrong": t("× Not right yet", "× まだ正しくありません"),
        "not_attempted": t("Not attempted yet", "まだ書かれていません"),
        "cannot_run": t("It cannot run", "実行できません"),
        "not_checked": t("Not checked", "判定できません"),
    }
    shown = t(
        "The picture shows the smallest board that fails. Replay your loop to see why.",
        "図は、正しく数えられない最小の盤面です。トレースして原因を探しましょう。",
    )
    board = result.board if result.verdict == "wrong" else None
    message = re.sub(r"^[a-z](?=[a-z]* )", lambda first: first[0].upper(), result.message(lang))
    why = [t(*m.why) for m in MISTAKES if m.name == result.mistake]
    return {
        "word": result.verdict,
        "title": titles[result.verdict],
        "lines": [message, *why, *[shown] * bool(board)],
        "line": result.line,
        "board": board,
    }


def _judged(source: Source, limit: Callable[[], AbstractContextManager[Any]]) -> MarkingResult:
    def attempt(skipped_lines: list[int]) -> Attempt:
        progress: dict[str, Any] = {}
        try:
            with limit():
                return Attempt(judge(source, skip=skipped_lines, tell=progress.update))
        except InputError as timeout:
            result = progress.get("result") or MarkingResult("cannot_run", timeout.en, timeout.ja)
            return Attempt(result, progress.get("line"))

    return judge_with_retries(attempt)


def replay_settings(source: Source, board: Board) -> dict[str, Any]:
    """The ★ values with which `walkthrough` follows this code on this board."""
    h, w = board_size(board)
    return {"h": h, "w": w, "bombs": bombs_of(board), "loop": source.filename, "autoplay": False}


def compare(source: Source, board: Board, lang: str) -> tuple[Reply, InputError | None]:
    """The picture, and what stopped the student's code if it gave no result."""
    t, right, fault = translator(lang), count_bombs(board), None
    try:
        actual: list[list[Any]] = result_on(source, board)
        wrong = differences(actual, right)
        same = t("The same on this board", "この盤面では一致")
        differs = t(f"Wrong in {plural(len(wrong), 'cell')}", f"{len(wrong)} マスが違います")
        outcome = differs if wrong else same
    except InputError as error:
        actual, wrong, fault = [[value or None for value in row] for row in board], [], error
        outcome = t("No result", "結果なし")
    titles = (
        t("Your program's result", "あなたのプログラムの結果"),
        t("The right answer", "正しい結果"),
    )
    sides = Box(30, 0, _WIDTH - 60, _HEIGHT).columns(2, 20)
    color = colors.WRONG if wrong or fault else colors.CURRENT
    recorder = install_recorder()
    recorder.open(_WIDTH, _HEIGHT)
    with recorder.drawing(1):
        recorder.module.background(255)
        _draw_side(sides[0], titles[0], actual, wrong, t)
        _draw_side(sides[1], titles[1], right, [], t)
        text(outcome, sides[0].middle[0], _HEIGHT - 60, 40, color, align="centre", bold=True)
    said = [titles[0], outcome, layers.board_in_words(actual, t)]
    said += [titles[1], layers.board_in_words(right, t)]
    return pictured(recorder.picture(), "\n".join(said)), fault


def _draw_side(side: Box, title: str, values: Board, wrong: list[Cell], t: Translate) -> None:
    text(title, side.middle[0], 70, 42, align="centre", bold=True, width=side.w)
    grid = fit(side.inset(55, 185, 55, 125), *board_size(values), largest=220)
    with layers.showing(grid, values, t, dict.fromkeys(wrong, colors.WRONG_TINT)):
        layers.flag_wrong(grid, wrong)
        layers.draw_indices(grid, 30)
