"""Marks the exercise for the playground, and draws the student's result beside the right one."""

import re
from collections.abc import Callable
from contextlib import AbstractContextManager
from typing import Any

from sweeplib.boards import Board, Cell, board_size, bombs_of, differences, make_board
from sweeplib.counting import count_bombs
from sweeplib.drawing import board as board_drawing
from sweeplib.drawing import colors
from sweeplib.drawing.grid import fit_grid
from sweeplib.drawing.text import text
from sweeplib.marking.judge import judge
from sweeplib.marking.result import MarkingResult
from sweeplib.marking.retry import Attempt, judge_with_retries
from sweeplib.playground.running_sketch import Reply, picture_reply
from sweeplib.recorder.recorder import install_recorder
from sweeplib.scene.items import Box
from sweeplib.support.errors import InputError
from sweeplib.support.language import Translate, plural, translator
from sweeplib.support.source import Source
from sweeplib.tracing.mistakes import MISTAKES
from sweeplib.tracing.student_trace import result_on

# Returns a context that raises InputError if the code in it takes too long.
AttemptTimeLimit = Callable[[], AbstractContextManager[Any]]

DEFAULT_BOARD = make_board(3, 3, [(1, 2), (2, 0)])  # shown unless a check has found one that fails
_WIDTH, _HEIGHT = 1200, 760


def check(source: Source, lang: str, time_limit: AttemptTimeLimit) -> Reply:
    """Mark the code, and return the verdict for the page: {kind, title, paragraphs, line, board}.

    `board` is the smallest one that the code gets wrong, or None.
    """
    t = translator(lang)
    result = _judge_in_time(source, time_limit)
    titles = {
        "right": t("✓ Right", "✓ 正解"),
        "wrong": t("× Not right yet", "× まだ正しくありません"),
        "not_attempted": t("Not attempted yet", "まだ書かれていません"),
        "cannot_run": t("It cannot run", "実行できません"),
        "not_checked": t("Not checked", "判定できません"),
    }
    failing_board = result.board if result.verdict == "wrong" else None
    paragraphs = [_capitalize_first_word(result.message(lang))]
    for mistake in MISTAKES:
        if mistake.name == result.mistake:
            paragraphs.append(t(*mistake.why))
    if failing_board:
        paragraphs.append(
            t(
                "The picture shows the smallest board that fails. Replay your loop to see why.",
                "図は、正しく数えられない最小の盤面です。トレースして原因を探しましょう。",
            )
        )
    return {
        "kind": result.verdict,
        "title": titles[result.verdict],
        "paragraphs": paragraphs,
        "line": result.line,
        "board": failing_board,
    }


def _capitalize_first_word(message: str) -> str:
    """Capitalize a plain English word, but not a name from the code, such as count_bombs."""
    if re.match(r"[a-z]+ ", message):
        return message[0].upper() + message[1:]
    return message


def _judge_in_time(source: Source, time_limit: AttemptTimeLimit) -> MarkingResult:
    def attempt(skipped_lines: list[int]) -> Attempt:
        progress: dict[str, Any] = {}
        try:
            with time_limit():
                return Attempt(
                    judge(source, skipped_lines=skipped_lines, report_progress=progress.update)
                )
        except InputError as timeout:
            result = progress.get("result") or MarkingResult("cannot_run", timeout.en, timeout.ja)
            return Attempt(result, progress.get("line"))

    return judge_with_retries(attempt)


def replay_settings(source: Source, board: Board) -> dict[str, Any]:
    """Return the ★ values with which the sketch `walkthrough` follows this code on this board."""
    h, w = board_size(board)
    return {"h": h, "w": w, "bombs": bombs_of(board), "loop": source.filename, "autoplay": False}


def draw_comparison(source: Source, board: Board, lang: str) -> tuple[Reply, InputError | None]:
    """Draw the student's result on `board` to the left of the right answer.

    Returns the picture, and the error that stopped the student's code if it gave no result.
    """
    t = translator(lang)
    expected = count_bombs(board)
    fault = None
    try:
        actual: list[list[Any]] = result_on(source, board)
        wrong_cells = differences(actual, expected)
        summary = _summary(len(wrong_cells), t)
    except InputError as error:
        fault = error
        actual = _bombs_only(board)
        wrong_cells = []
        summary = t("No result", "結果なし")
    actual_title = t("Your program's result", "あなたのプログラムの結果")
    expected_title = t("The right answer", "正しい結果")
    summary_color = colors.WRONG if wrong_cells or fault else colors.CURRENT

    left, right = Box(30, 0, _WIDTH - 60, _HEIGHT).columns(2, 20)
    left_x, _ = left.middle
    recorder = install_recorder()
    recorder.open(_WIDTH, _HEIGHT)
    with recorder.drawing(1):
        recorder.module.background(255)
        _draw_titled_board(left, actual_title, actual, wrong_cells, t)
        _draw_titled_board(right, expected_title, expected, [], t)
        text(summary, left_x, _HEIGHT - 60, 40, summary_color, align="centre", bold=True)
    alt_lines = [
        actual_title,
        summary,
        board_drawing.board_in_words(actual, t),
        expected_title,
        board_drawing.board_in_words(expected, t),
    ]
    return picture_reply(recorder.picture(), "\n".join(alt_lines)), fault


def _summary(wrong_count: int, t: Translate) -> str:
    if wrong_count == 0:
        return t("The same on this board", "この盤面では一致")
    return t(f"Wrong in {plural(wrong_count, 'cell')}", f"{wrong_count} マスが違います")


def _bombs_only(board: Board) -> list[list[Any]]:
    """Return the board with None, which is drawn blank, for each cell that has no bomb."""
    return [[None if value == 0 else value for value in row] for row in board]


def _draw_titled_board(
    box: Box, title: str, values: Board, wrong_cells: list[Cell], t: Translate
) -> None:
    middle_x, _ = box.middle
    text(title, middle_x, 70, 42, align="centre", bold=True, width=box.w)
    h, w = board_size(values)
    grid = fit_grid(box.inset(55, 185, 55, 125), h, w, largest=220)
    with board_drawing.board_layers(grid, values, t, dict.fromkeys(wrong_cells, colors.WRONG_TINT)):
        board_drawing.flag_wrong(grid, wrong_cells)
        board_drawing.draw_indices(grid, 30)
