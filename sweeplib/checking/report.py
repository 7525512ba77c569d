"""Results as text: the whole story for one file, or a row each for a class."""

from pathlib import Path

from sweeplib.boards import Board, bombs_of
from sweeplib.boardtext import format_board
from sweeplib.checking.result import Result
from sweeplib.counting import count_bombs
from sweeplib.language import plural, printable, translator
from sweeplib.loops.mistakes import find_mistake
from sweeplib.pysource import read_source
from sweeplib.terminal import command_line, width


def row(path: Path, result: Result, lang: str, name_width: int = 0) -> str:
    t = translator(lang)
    name = printable(str(path))
    name += " " * (name_width - width(name))
    if result.passed:
        verdict = t(
            f"ok     right on all {result.passed} boards", f"正解    全 {result.passed} 盤面"
        )
        return f"{name}  {verdict}"
    parts = []
    if result.board:
        size = _size(result.board)
        parts.append(t(f"fails on a {size} board", f"{size} の盤面で失敗"))
    if result.error:
        parts.append(_at_line(result, lang) + t(*result.error).rstrip(".。"))
    if result.mistake:
        parts.append(t("likely: ", "原因の候補: ") + t(*find_mistake(result.mistake).title))
    return printable(f"{name}  {t('WRONG', '不正解')}  {t('; ', '／').join(parts)}")


def total(right: int, count: int, lang: str) -> str:
    t = translator(lang)
    hint = t(
        " Check a file by itself to see why it fails.", "詳しくは 1 ファイルずつ調べてください。"
    )
    return t(f"{right} of {count} right.", f"{count} 件中 {right} 件が正解。") + hint * (
        right < count
    )


def story(path: Path, result: Result, lang: str) -> str:
    t = translator(lang)
    if result.passed:
        return row(path, result, lang)
    lines = [f"{path}  {t('WRONG', '不正解')}"]
    if board := result.board:
        size, bombs = _size(board), len(bombs_of(board))
        lines += [
            "",
            t(
                f"The smallest board that fails is {size}, with {plural(bombs, 'bomb')} (*):",
                f"失敗する最小の盤面は {size}、爆弾（*）は {bombs} 個です:",
            ),
            *_side_by_side(board, result.actual, lang),
        ]
    if result.error or result.line:
        wraps = "a negative index reads the far edge.", "負の添字で反対側の端を読んでいます。"
        lines += ["", _at_line(result, lang) + t(*(result.error or wraps))]
    if result.line:
        lines.append("    " + read_source(path).line(result.line).strip())
    if result.mistake:
        mistake = find_mistake(result.mistake)
        lines += ["", t("Likely mistake: ", "原因の候補: ") + t(*mistake.title), t(*mistake.why)]
    if board:
        lines += ["", t("Watch it step by step:", "1 ステップずつ見るには:")]
        lines.append("    " + _replay(path, board, lang))
    return "\n".join(map(printable, lines))


def _at_line(result: Result, lang: str) -> str:
    return translator(lang)(f"line {result.line}: ", f"{result.line} 行目: ") if result.line else ""


def _size(board: Board) -> str:
    return f"{len(board)}×{len(board[0])}"


def _side_by_side(board: Board, actual: list[list[str]] | None, lang: str) -> list[str]:
    t = translator(lang)
    left = [t("expected", "正しい答え"), *format_board(count_bombs(board)).split("\n")]
    rows = [" ".join(cells) for cells in actual] if actual else [t("(no answer)", "（答えなし）")]
    right = [t("actual", "実際の答え"), *rows, *[""] * len(board)]
    column = max(map(width, left)) + 4
    pairs = zip(left, right, strict=False)
    return [f"    {a}{' ' * (column - width(a))}{b}".rstrip() for a, b in pairs]


def _replay(path: Path, board: Board, lang: str) -> str:
    words = ["sweeplib", "run", "walkthrough", "--loop", str(path)]
    bombs = str(bombs_of(board)).replace(" ", "")
    for setting in f"h={len(board)}", f"w={len(board[0])}", f"bombs={bombs}":
        words += ["--set", setting]
    return command_line(words + ["--lang", "ja"] * (lang == "ja"))
