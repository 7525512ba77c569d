"""Format results for the terminal: one file in detail, or a row for each file of a class."""

from collections import Counter
from itertools import zip_longest
from pathlib import Path

from sweeplib.boards import BOMB, Board, bombs_of
from sweeplib.counting import count_bombs
from sweeplib.marking.result import VERDICTS_IN_JAPANESE, MarkingResult, Verdict
from sweeplib.support.errors import brief
from sweeplib.support.language import plural, printable, translator
from sweeplib.support.terminal import command_line, display_width

_MAX_NAME_WIDTH = 60  # one long name must not push every row to the right
_MAX_COUNT_LENGTH = 8
_GAP_BETWEEN_BOARDS = 4


def name_column_width(names: list[str]) -> int:
    return min(max(map(display_width, names), default=0), _MAX_NAME_WIDTH)


def format_row(name: str, result: MarkingResult, lang: str, name_width: int) -> str:
    """One line with the file's name, its verdict and its message."""
    labels = [_verdict_label(verdict, lang) for verdict in VERDICTS_IN_JAPANESE]
    verdict_width = max(map(display_width, labels))
    columns = [
        _padded(name, name_width),
        _padded(_verdict_label(result.verdict, lang), verdict_width),
        result.message(lang),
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


def format_saved(csv: Path, lang: str) -> str:
    t = translator(lang)
    return printable(t(f"Saved {csv}", f"{csv} に保存しました"))


def format_details(name: str, result: MarkingResult, lang: str) -> str:
    """The verdict, the line at fault, the smallest failing board and a command to watch it."""
    t = translator(lang)
    lines = [f"{name}  {_verdict_label(result.verdict, lang)}  {result.message(lang)}"]
    if result.code:
        lines += ["", f"    {result.code}"]
    if board := result.board:
        from sweeplib.tracing.mistakes import MISTAKES

        for mistake in MISTAKES:
            if mistake.name == result.mistake:
                lines += ["", t(*mistake.why)]
        size = f"{len(board)}×{len(board[0])}"
        bombs = len(bombs_of(board))
        lines += [
            "",
            t(
                f"The smallest board that fails is {size}, with {plural(bombs, 'bomb')} (*):",
                f"正しい結果にならない最小の盤面は {size}、爆弾（*）は {bombs} 個です:",
            ),
            *_expected_beside_actual(board, result.actual, lang),
            "",
            t("Watch it step by step:", "1 ステップずつトレースするには:"),
            "    " + _walkthrough_command(name, board, lang),
        ]
    return printable("\n".join(lines))


def _verdict_label(verdict: Verdict, lang: str) -> str:
    t = translator(lang)
    return t(verdict, VERDICTS_IN_JAPANESE[verdict])


def _padded(text: str, width: int) -> str:
    return text + " " * (width - display_width(text))


def _expected_beside_actual(board: Board, actual: Board | None, lang: str) -> list[str]:
    t = translator(lang)
    left = [t("expected", "正しい結果"), *map(_format_counts, count_bombs(board))]
    right = [t("your program", "あなたのプログラムの結果")]
    if actual:
        right += map(_format_counts, actual)
    else:
        right.append(t("(no answer)", "（結果なし）"))
    left_width = max(map(display_width, left)) + _GAP_BETWEEN_BOARDS
    return [
        f"    {_padded(left_line, left_width)}{right_line}".rstrip()
        for left_line, right_line in zip_longest(left, right, fillvalue="")
    ]


def _format_counts(row: list[int]) -> str:
    return " ".join("*" if count == BOMB else brief(count, _MAX_COUNT_LENGTH) for count in row)


def _walkthrough_command(name: str, board: Board, lang: str) -> str:
    """The command that shows the file's function at work on `board`."""
    arguments = ["sweeplib", "run", "walkthrough", "--loop", name]
    bombs = str(bombs_of(board)).replace(" ", "")
    for setting in f"h={len(board)}", f"w={len(board[0])}", f"bombs={bombs}":
        arguments += ["--set", setting]
    if lang == "ja":
        arguments += ["--lang", "ja"]
    return command_line(arguments)
