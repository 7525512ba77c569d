"""Phrases that several kinds of step share."""

from sweeplib.boards import BOMB, Cell, circled
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Translate, indices, plural
from sweeplib.support.source import Source
from sweeplib.tracing.loop_run import LoopRun, Visit
from sweeplib.tracing.visit_report import VisitReport

_DIRECTIONS = {
    (-1, -1): ("upper left", "左上"),
    (-1, 0): ("above", "真上"),
    (-1, 1): ("upper right", "右上"),
    (0, -1): ("left", "左"),
    (0, 0): ("centre", "中央"),
    (0, 1): ("right", "右"),
    (1, -1): ("lower left", "左下"),
    (1, 0): ("below", "真下"),
    (1, 1): ("lower right", "右下"),
}


def direction_name(offset: Cell, t: Translate) -> str:
    """ "upper left" for (-1, -1), and "2 up, 1 right" for (-2, 1)."""
    if offset in _DIRECTIONS:
        return t(*_DIRECTIONS[offset])
    (di, dj), parts = offset, []
    if di:
        parts.append(t(f"{-di} up", f"上 {-di}") if di < 0 else t(f"{di} down", f"下 {di}"))
    if dj:
        parts.append(t(f"{-dj} left", f"左 {-dj}") if dj < 0 else t(f"{dj} right", f"右 {dj}"))
    return t(", ", "・").join(parts)


def sentences(t: Translate, *parts: str) -> str:
    """Each part with a full stop, unless it has an ending of its own."""
    return t(" ", "").join(p if p[-1] in ".。?？" else p + t(".", "。") for p in parts if p)


def counters(visit: Visit) -> str:
    return "i = {}, j = {}, di = {}, dj = {}".format(*visit.cell, *visit.offset)


def visit_title(visit: VisitReport, t: Translate) -> str:
    """ "⑧ Below: a bomb → add 1"."""
    target, read = indices(visit.target), indices(visit.read) if visit.read else ""
    change = _change(visit, t)
    same = t(" → no change", " → そのまま") if visit.changes == [] else change
    found = brief(visit.found, 12)
    outcome = {
        "crash": f"{read} → {visit.error}" if read else visit.error,
        "unclear": target if visit.is_target_known else "",
        "off": t("off the board → not read", "盤面外 → 参照しない"),
        "skipped": t("skipped → not read", "条件で除外 → 参照しない"),
        "unread": t("not read", "参照しない"),
        "wrap": t(f"{target} wraps round to {read}", f"{target} は反対側の {read}") + change,
        "stray": t(f"reads {read} instead", f"代わりに {read} を参照") + change,
        "centre": t("the cell itself", "自分のマス") + same,
        "bomb": t("a bomb", "爆弾") + change,
        "empty": t("no bomb", "爆弾ではない") + same,
        "adds": t("next to a bomb", "爆弾に隣接") + change,
        "altered": t(f"reads {found} there", f"参照した値は {found}") + change,
    }[visit.outcome]
    heading = direction_name(visit.offset, t).capitalize()
    if not visit.is_target_known:
        heading = t(f"From {indices(visit.cell)}", f"{indices(visit.cell)} から")
    parts = filter(None, [heading, outcome])
    return f"{circled(visit.number)} {t(': ', '：').join(parts)}"


def _change(visit: VisitReport, t: Translate) -> str:
    """ " → add 1". Silent unless the visit is known to have changed just one number."""
    if not visit.changes or len(visit.changes) > 1:
        return ""
    place, old, new = visit.changes[0]
    if not {type(old), type(new)} <= {int, float}:
        return ""
    amount = f"{abs(new - old):g}"
    en, ja = f"add {amount}", f"{amount} 増やす"
    if new < old:
        en, ja = f"subtract {amount}", f"{amount} 減らす"
    if place != visit.cell:
        name = place if isinstance(place, str) else indices(place)
        en, ja = f"{en} {'from' if new < old else 'to'} {name}", f"{name} を {ja}"
    return " → " + t(en, ja)


def visit_alt(
    run: LoopRun,
    n: int,
    visit: VisitReport,
    test: str,
    count: object,
    t: Translate,
    has_lessons_names: bool = True,
) -> str:
    """What a visit's picture teaches, to be spoken: di and dj, the deciding test, the count."""
    total, (di, dj) = len(run.visits), run.visits[n].offset
    name, target = indices(visit.cell), indices(visit.visited)
    offsets = t(f"with di = {di}, dj = {dj}, ", f"di = {di}, dj = {dj} で、")
    looks = t(f"cell {name} looks at {target}", f"マス {name} から {target} を調べる")
    if not visit.is_target_known:
        looks = t(f"from cell {name}", f"マス {name} から調べる")
    opening = t(f"Visit {n + 1} of {total}: ", f"{total} 回中 {n + 1} 回目。")
    return sentences(
        t,
        opening + (offsets if has_lessons_names else "") + looks,
        test,
        visit_title(visit, t),
        t(f"The count is {count}", f"個数は {count}") if count not in (None, BOMB) else "",
    )


def result_of_test(test: str, result: object, t: Translate) -> str:
    return t(f"The test {test} is {result}", f"条件 {test} は {result}")


def no_visits_from(cell: Cell, run: LoopRun) -> InputError:
    """For a ★ `only_cell` that would leave no step."""
    is_bomb, other = run.board[cell[0]][cell[1]] == BOMB, run.visits[0].cell
    en, ja = (", as it skips bombs", "（爆弾のマスは除外します）") if is_bomb else ("", "")
    return InputError(
        f"the loop makes no visits from {cell}{en}: choose another cell, such as {other}.",
        f"{cell} からは隣接するマスを調べません{ja}。{other} など別のマスにしてください。",
        star="only_cell",
    )


def differs(count: int, t: Translate) -> str:
    """A changed rule is no mistake, so this does not say "wrong"."""
    return t(
        f"This differs from the lesson's count in {plural(count, 'cell')}",
        f"授業の数え方と {count} マスで結果が異なります",
    )


def end_title(
    fault: InputError | None, differing: int, t: Translate, source: Source | None = None
) -> str:
    if fault and fault.line:
        en, ja = (source or Source("", "")).where(fault.line)
        return t(f"Stopped at {en}", f"{ja}で止まりました")
    if fault:
        return t("Stopped", "止まりました")
    if differing:
        return differs(differing, t)
    return t("Done: every cell is counted", "完成：すべてのマスを数えた")


def summary(visits: int, off_board: int | None, t: Translate) -> str:
    """Silent if none was off the board: the code may have left those out unseen."""
    made = t(plural(visits, "visit"), f"調べたのは {visits} 回")
    if not off_board:
        return made
    return made + t(f", {off_board} off the board", f"、そのうち盤面外は {off_board} 回")
