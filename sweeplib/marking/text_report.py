"""Results as text: the whole story for one file, or a row each for a class."""

from collections import Counter
from itertools import zip_longest
from pathlib import Path

from sweeplib.boards import BOMB, Board, bombs_of
from sweeplib.counting import count_bombs
from sweeplib.marking.result import VERDICTS, MarkingResult
from sweeplib.support.errors import brief
from sweeplib.support.language import plural, printable, translator
from sweeplib.support.terminal import command_line, display_width

_WIDEST_NAME = 60  # one long name must not push every row to the right


def column(names: list[str]) -> int:
    return min(max(map(display_width, names), default=0), _WIDEST_NAME)


def row(name: str, result: MarkingResult, lang: str, name_width: int) -> str:
    t = translator(lang)
    verdict_width = max(display_width(t(*words)) for words in VERDICTS.items())
    cells = _padded(name, name_width), _padded(_verdict(result, lang), verdict_width)
    return printable("  ".join([*cells, result.message(lang)])).replace("\n", " ")


def total(results: list[MarkingResult], ours: int, lang: str) -> str:
    t, counts = translator(lang), Counter(result.verdict for result in results)
    right, lines = counts["right"], []
    if ours:
        lines.append(
            t(
                f"Passed over {ours} of sweeplib's own sketches and exports, unedited.",
                f"sweeplib が作ったままのスケッチや画像 {ours} 件は除外しました。",
            )
        )
    others = t(", ", "、").join(
        t(f"{counts[verdict]} {verdict}", f"{ja} {counts[verdict]} 件")
        for verdict, ja in VERDICTS.items()
        if counts[verdict] and verdict != "right"
    )
    line = t(f"{right} of {len(results)} right", f"{len(results)} 件中 {right} 件が正解")
    line += (others and t(f" ({others})", f"（{others}）")) + t(".", "。")
    if counts["wrong"]:
        line += t(" Check a file by itself to see more.", "詳しくは 1 ファイルずつ調べてください。")
    return "\n".join([*lines, line])


def saved(csv: Path, lang: str) -> str:
    return printable(translator(lang)(f"Saved {csv}", f"{csv} に保存しました"))


def story(name: str, result: MarkingResult, lang: str) -> str:
    t = translator(lang)
    lines = [f"{name}  {_verdict(result, lang)}  {result.message(lang)}"]
    if result.code:
        lines += ["", f"    {result.code}"]
    if board := result.board:
        from sweeplib.tracing.mistakes import MISTAKES

        lines += [f"\n{t(*each.why)}" for each in MISTAKES if each.name == result.mistake]
        size, bombs = f"{len(board)}×{len(board[0])}", len(bombs_of(board))
        lines += [
            "",
            t(
                f"The smallest board that fails is {size}, with {plural(bombs, 'bomb')} (*):",
                f"正しい結果にならない最小の盤面は {size}、爆弾（*）は {bombs} 個です:",
            ),
            *_side_by_side(board, result.actual, lang),
            "",
            t("Watch it step by step:", "1 ステップずつトレースするには:"),
            "    " + _replay(name, board, lang),
        ]
    return printable("\n".join(lines))


def _verdict(result: MarkingResult, lang: str) -> str:
    return translator(lang)(result.verdict, VERDICTS[result.verdict])


def _padded(text: str, columns: int) -> str:
    return text + " " * (columns - display_width(text))


def _side_by_side(board: Board, actual: Board | None, lang: str) -> list[str]:
    def rows(counts: Board) -> list[str]:
        return [" ".join("*" if n == BOMB else brief(n, 8) for n in row) for row in counts]

    t = translator(lang)
    left = [t("expected", "正しい結果"), *rows(count_bombs(board))]
    right = [t("your program", "あなたのプログラムの結果")]
    right += rows(actual) if actual else [t("(no answer)", "（結果なし）")]
    columns = max(map(display_width, left)) + 4
    pairs = zip_longest(left, right, fillvalue="")
    return [f"    {_padded(a, columns)}{b}".rstrip() for a, b in pairs]


def _replay(name: str, board: Board, lang: str) -> str:
    words = ["sweeplib", "run", "walkthrough", "--loop", name]
    bombs = str(bombs_of(board)).replace(" ", "")
    for setting in f"h={len(board)}", f"w={len(board[0])}", f"bombs={bombs}":
        words += ["--set", setting]
    return command_line(words + ["--lang", "ja"] * (lang == "ja"))
