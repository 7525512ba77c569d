"""This is where the captions of a visit are worded: its title, its detail line and its alt text.

A visit is one iteration of the loops over di and dj. What happened in it is decided in
`tracing/visit_report.py`; this module only puts that into English and Japanese. It also words the
last step of a loop, and has the phrases that other views share, such as the names of directions,
and the parts of alt texts.
"""

from collections.abc import Sequence

from sweeplib.boards import BOMB, Cell, circled
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Message, Translate, indices, plural
from sweeplib.support.source import Source
from sweeplib.tracing.loop_run import LoopRun, Visit
from sweeplib.tracing.visit_report import VisitReport

_DIRECTIONS = {
    (-1, -1): Message("upper left", "左上"),
    (-1, 0): Message("above", "真上"),
    (-1, 1): Message("upper right", "右上"),
    (0, -1): Message("left", "左"),
    (0, 0): Message("centre", "中央"),
    (0, 1): Message("right", "右"),
    (1, -1): Message("lower left", "左下"),
    (1, 0): Message("below", "真下"),
    (1, 1): Message("lower right", "右下"),
}


def direction_name(offset: Cell, t: Translate) -> str:
    """The name of an offset: "upper left" for (-1, -1), and "2 up, 1 right" for (-2, 1)."""
    if offset in _DIRECTIONS:
        return t(*_DIRECTIONS[offset])
    di, dj = offset
    parts = []
    if di < 0:
        parts.append(t(f"{-di} up", f"上 {-di}"))
    elif di > 0:
        parts.append(t(f"{di} down", f"下 {di}"))
    if dj < 0:
        parts.append(t(f"{-dj} left", f"左 {-dj}"))
    elif dj > 0:
        parts.append(t(f"{dj} right", f"右 {dj}"))
    return t(", ", "・").join(parts)


def join_sentences(t: Translate, *parts: str) -> str:
    """Join the parts that are not empty, adding a full stop to each that has no closing mark."""
    finished = []
    for part in parts:
        if not part:
            continue
        if part[-1] not in ".。?？":
            part += t(".", "。")
        finished.append(part)
    return t(" ", "").join(finished)


def join_lines(*parts: str) -> str:
    """Join the parts of an alt text that are not empty, each on a line of its own."""
    return "\n".join(part for part in parts if part)


def labelled(label: str, words: str, t: Translate) -> str:
    """Such as "ni, nj: 1, 0" or "inside? yes"."""
    if label.endswith(("?", "？")):
        return label + t(" ", "") + words
    return label + t(": ", "：") + words


def code_in_words(label: str, lines: Sequence[str], t: Translate) -> str:
    """Code for alt text: a label, then each line with its indent. It is "" if there are none."""
    return join_lines(label + t(":", "："), *lines) if lines else ""


def table_in_words(table: Sequence[Sequence[str]], t: Translate) -> str:
    """A table for alt text: a line for each row, in which each value follows its column's name.

    The first row has those names, and the first column has the name of each row.
    """
    _, *column_names = table[0]
    lines = []
    for row_name, *values in table[1:]:
        cells = [
            labelled(name, value or t("blank", "空欄"), t)
            for name, value in zip(column_names, values, strict=True)
        ]
        lines.append(join_sentences(t, f"{row_name} {t('; ', '、').join(cells)}"))
    return join_lines(t("A table:", "表："), *lines)


def counter_values(visit: Visit) -> str:
    i, j = visit.cell
    di, dj = visit.offset
    return f"i = {i}, j = {j}, di = {di}, dj = {dj}"


def visit_title(visit: VisitReport, t: Translate) -> str:
    """The number, direction and outcome of a visit, such as "⑧ Below: a bomb → add 1"."""
    if visit.is_target_known:
        heading = direction_name(visit.offset, t).capitalize()
    else:
        heading = t(f"From {indices(visit.cell)}", f"{indices(visit.cell)} から")
    title = f"{circled(visit.number)} {heading}"
    if outcome := _describe_outcome(visit, t):
        title += t(": ", "：") + outcome
    return title


def _describe_outcome(visit: VisitReport, t: Translate) -> str:
    """What the visit found and did, or "" if nothing is known of it."""
    target = indices(visit.target)
    read = indices(visit.read) if visit.read else ""
    change = _describe_change(visit, t)
    # `changes` is None if they are not known, and [] if there were none.
    change_or_none = t(" → no change", " → そのまま") if visit.changes == [] else change
    match visit.outcome:
        case "crash":
            return f"{read} → {visit.error}" if read else visit.error
        case "unclear":
            return target if visit.is_target_known else ""
        case "off":
            return t("off the board → not read", "盤面外 → 参照しない")
        case "skipped":
            return t("skipped → not read", "条件で除外 → 参照しない")
        case "unread":
            return t("not read", "参照しない")
        case "wrap":
            return t(f"{target} wraps round to {read}", f"{target} は反対側の {read}") + change
        case "stray":
            return t(f"reads {read} instead", f"代わりに {read} を参照") + change
        case "centre":
            return t("the cell itself", "自分のマス") + change_or_none
        case "bomb":
            return t("a bomb", "爆弾") + change
        case "empty":
            return t("no bomb", "爆弾ではない") + change_or_none
        case "adds":
            return t("next to a bomb", "爆弾に隣接") + change
        case "altered":
            found = brief(visit.found, 12)
            return t(f"reads {found} there", f"参照した値は {found}") + change


def _describe_change(visit: VisitReport, t: Translate) -> str:
    """A suffix such as " → add 1", or "" unless the visit is known to have changed one number."""
    if not visit.changes or len(visit.changes) > 1:
        return ""
    place, old, new = visit.changes[0]
    if type(old) not in (int, float) or type(new) not in (int, float):
        return ""
    amount = f"{abs(new - old):g}"
    if new < old:
        action = t(f"subtract {amount}", f"{amount} 減らす")
        preposition = "from"
    else:
        action = t(f"add {amount}", f"{amount} 増やす")
        preposition = "to"
    if place == visit.cell:
        return f" → {action}"
    name = place if isinstance(place, str) else indices(place)
    return t(f" → {action} {preposition} {name}", f" → {name} を {action}")


def visit_alt_text(
    run: LoopRun,
    n: int,
    visit: VisitReport,
    test: str,
    count: object,
    t: Translate,
    has_lessons_names: bool = True,
) -> str:
    """How the alt text of visit `n` begins: where it looks, what decides it, and the count.

    `test` is a sentence about the deciding test, or "". The values of di and dj are given only if
    the loop's counters have the lesson's names.
    """
    total = len(run.visits)
    opening = t(f"Visit {n + 1} of {total}: ", f"{total} 回中 {n + 1} 回目。")
    if has_lessons_names:
        di, dj = run.visits[n].offset
        opening += t(f"with di = {di}, dj = {dj}, ", f"di = {di}, dj = {dj} で、")
    cell = indices(visit.cell)
    if visit.is_target_known:
        target = indices(visit.visited)
        opening += t(f"cell {cell} looks at {target}", f"マス {cell} から {target} を調べる")
    else:
        opening += t(f"from cell {cell}", f"マス {cell} から調べる")
    parts = [opening, test]
    if count not in (None, BOMB):
        parts.append(t(f"The count is {count}", f"個数は {count}"))
    return join_sentences(t, *parts)


def result_of_test(test: str, result: object, t: Translate) -> str:
    return t(f"The test {test} is {result}", f"条件 {test} は {result}")


def result_of_bomb_test(cell: Cell, is_bomb: bool, t: Translate) -> str:
    test = f"cell{indices(cell)} == -1"
    return t(f"Here {test} is {is_bomb}", f"ここで {test} は {is_bomb}")


def no_visits_error(cell: Cell, run: LoopRun) -> InputError:
    """The error for a sketch whose `only_cell` is a cell from which the loop makes no visits."""
    i, j = cell
    reason = Message("", "")
    if run.board[i][j] == BOMB:
        reason = Message(", as it skips bombs", "（爆弾のマスは除外します）")
    other = run.visits[0].cell
    return InputError(
        f"the loop makes no visits from {cell}{reason.en}: choose another cell, such as {other}.",
        f"{cell} からは隣接するマスを調べません{reason.ja}。{other} など別のマスにしてください。",
        star="only_cell",
    )


def end_title(
    fault: InputError | None, differing: int, t: Translate, source: Source | None = None
) -> str:
    """The title of a loop's last step: it stopped with `fault`, it differs, or it is done."""
    if fault and fault.line:
        en, ja = (source or Source("", "")).where(fault.line)
        return t(f"Stopped at {en}", f"{ja}で止まりました")
    if fault:
        return t("Stopped", "止まりました")
    if differing:
        # It does not say "wrong", because the rule may have been changed on purpose.
        return t(
            f"This differs from the lesson's count in {plural(differing, 'cell')}",
            f"授業の数え方と {differing} マスで結果が異なります",
        )
    return t("Done: every cell is counted", "完成：すべてのマスを数えた")


def visit_summary(visits: int, off_board: int | None, t: Translate) -> str:
    """How many visits a loop made, and how many of them were off the board.

    It never says "0 off the board", because the code may have left those out without a trace.
    """
    made = t(plural(visits, "visit"), f"調べたのは {visits} 回")
    if not off_board:
        return made
    return made + t(f", {off_board} off the board", f"、そのうち盤面外は {off_board} 回")
