"""Format results for the terminal: one file in detail, or a row for each file of a class."""

import textwrap
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest
from pathlib import Path

from sweeplib.boards import BOMB, Board, bombs_of
from sweeplib.marking.result import VERDICTS_IN_JAPANESE, MarkingResult, Verdict, with_sentence
from sweeplib.student_code.goal import Goal
from sweeplib.support.errors import brief
from sweeplib.support.language import Message, plural, printable, translator
from sweeplib.support.terminal import command_line, display_width

_MAX_NAME_WIDTH = 60  # one long name must not push every row to the right
_MAX_CELL_LENGTH = 8
_GAP_BETWEEN_BOARDS = 4
_MAX_EDIT_LINES = 40


def name_column_width(names: list[str]) -> int:
    return min(max(map(display_width, names), default=0), _MAX_NAME_WIDTH)


def format_row(name: str, result: MarkingResult, lang: str, name_width: int) -> str:
    """One line with the file's name, its verdict and its message."""
    labels = [_verdict_label(verdict, lang) for verdict in VERDICTS_IN_JAPANESE]
    verdict_width = max(map(display_width, labels))
    columns = [
        _padded(name, name_width),
        _padded(_verdict_label(result.verdict, lang), verdict_width),
        _message(result, lang),
    ]
    return printable("  ".join(columns)).replace("\n", " ")


def format_totals(results: list[MarkingResult], skipped_count: int, lang: str) -> str:
    """The lines below the rows. `skipped_count` is the number of sweeplib's own files."""
    t = translator(lang)
    counts = Counter(result.verdict for result in results)
    lines = []
    if skipped_count:
        lines.append(
            t(
                f"Passed over {skipped_count} of sweeplib's own sketches and exports, unedited.",
                f"sweeplib が作ったままのスケッチや画像 {skipped_count} 件は除外しました。",
            )
        )
    right = counts["right"]
    line = t(f"{right} of {len(results)} right", f"{len(results)} 件中 {right} 件が正解")
    others = t(", ", "、").join(
        t(f"{counts[verdict]} {verdict}", f"{ja} {counts[verdict]} 件")
        for verdict, ja in VERDICTS_IN_JAPANESE.items()
        if counts[verdict] and verdict != "right"
    )
    if others:
        line += t(f" ({others})", f"（{others}）")
    line += t(".", "。")
    if counts["wrong"]:
        line += t(" Check a file by itself to see more.", "詳しくは 1 ファイルずつ調べてください。")
    lines.append(line)
    return "\n".join(lines)


def format_saved(csv: Path, kept: Path | None, lang: str) -> str:
    t = translator(lang)
    lines = [t(f"Saved {csv}", f"{csv} に保存しました")]
    if kept:
        lines.append(
            t(
                f"Kept the earlier {csv.name} as {kept}",
                f"前からあった {csv.name} は、別の名前で残しました: {kept}",
            )
        )
    return printable("\n".join(lines))


def format_details(name: str, result: MarkingResult, goal: Goal, lang: str) -> str:
    """The verdict, the line at fault, its edit, the smallest failing board and how to watch it."""
    t = translator(lang)
    lines = [f"{name}  {_verdict_label(result.verdict, lang)}  {_message(result, lang)}"]
    if result.code:
        lines += ["", f"    {result.code}"]
    if result.edit:
        heading = t(
            "This edit makes it right on every board:", "こう直すと、全盤面で正しくなります:"
        )
        lines += ["", heading, *_format_edit(result.edit)]
    if result.board and result.expected:
        boards = [
            [t("expected", "正しい結果"), *_format_board(result.expected, goal)],
            [t("your program", "あなたのプログラムの結果")],
        ]
        if result.actual:
            boards[-1] += _format_board(result.actual, goal)
        else:
            boards[-1].append(t("(no answer)", "（結果なし）"))
        if not goal.directions:  # else the right answer shows where the bombs were
            boards.insert(0, [t("given", "元の盤面"), *_format_board(result.board, goal)])
        lines += ["", _smallest_board_heading(result.board, goal, lang), *_side_by_side(boards)]
    if result.board and goal.directions and result.can_replay:
        lines += [
            "",
            t("Watch it step by step:", "1 ステップずつトレースするには:"),
            "    " + _walkthrough_command(name, result.board, goal.directions, lang),
        ]
    return printable("\n".join(lines))


def _message(result: MarkingResult, lang: str) -> str:
    """The verdict's words, which the playground gives too, and any advice for the command line."""
    if name := result.other_exercise:
        advice = Message(
            f"mark it with --exercise {name}", f"--exercise {name} を指定して採点してください"
        )
        result = with_sentence(result, advice)
    return result.message(lang)


def _format_edit(edit: Sequence[str]) -> list[str]:
    """The lines of the diff, without the indentation that they all share."""
    shown = edit[:_MAX_EDIT_LINES]
    code = textwrap.dedent("\n".join(line[2:] for line in shown)).split("\n")
    lines = [f"  {line[0]} {text}" for line, text in zip(shown, code, strict=True)]
    if len(edit) > len(shown):
        lines.append("    …")
    return lines


def _smallest_board_heading(board: Board, goal: Goal, lang: str) -> str:
    t = translator(lang)
    size = f"{len(board)}×{len(board[0])}"
    if not goal.has_bombs:
        return t(
            f"The smallest board that fails is {size}:",
            f"正しい結果にならない最小の盤面は {size} です:",
        )
    bombs = len(bombs_of(board))
    return t(
        f"The smallest board that fails is {size}, with {plural(bombs, 'bomb')} (*):",
        f"正しい結果にならない最小の盤面は {size}、爆弾（*）は {bombs} 個です:",
    )


def _verdict_label(verdict: Verdict, lang: str) -> str:
    t = translator(lang)
    return t(verdict, VERDICTS_IN_JAPANESE[verdict])


def _padded(text: str, width: int) -> str:
    return text + " " * (width - display_width(text))


def _side_by_side(columns: list[list[str]]) -> list[str]:
    widths = [max(map(display_width, column)) + _GAP_BETWEEN_BOARDS for column in columns]
    return [
        "    " + "".join(map(_padded, texts, widths)).rstrip()
        for texts in zip_longest(*columns, fillvalue="")
    ]


def _format_board(board: Board, goal: Goal) -> list[str]:
    def format_cell(value: object) -> str:
        if goal.has_bombs and value == BOMB:
            return "*"
        return brief(value, _MAX_CELL_LENGTH)

    rows = [[format_cell(value) for value in row] for row in board]
    width = max(len(text) for row in rows for text in row)
    return [" ".join(text.rjust(width) for text in row) for row in rows]


def _walkthrough_command(name: str, board: Board, directions: int, lang: str) -> str:
    """The command that shows the file's function at work on `board`."""
    arguments = ["sweeplib", "run", "walkthrough", "--loop", name]
    bombs = str(bombs_of(board)).replace(" ", "")
    for setting in f"h={len(board)}", f"w={len(board[0])}", f"bombs={bombs}":
        arguments += ["--set", setting]
    if directions == 4:
        arguments += ["--set", "directions=4"]
    if lang == "ja":
        arguments += ["--lang", "ja"]
    return command_line(arguments)
