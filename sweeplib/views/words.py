"""Phrases that several kinds of step share."""

from sweeplib.boards import BOMB, OFFSETS, Cell, order_mark
from sweeplib.core.source import Source
from sweeplib.errors import InputError
from sweeplib.language import Translate, indices, plural
from sweeplib.loops.run import Run, Visit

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
    """ "upper left" for (-1, -1). An offset beyond the eight neighbours stays as numbers."""
    return t(*_DIRECTIONS[offset]) if offset in _DIRECTIONS else str(offset)


def sentences(t: Translate, *parts: str) -> str:
    """Each part with a full stop, unless it has an ending of its own."""
    return t(" ", "").join(p if p[-1] in ".。?？" else p + t(".", "。") for p in parts if p)


def counters(visit: Visit) -> str:
    return "i = {}, j = {}, di = {}, dj = {}".format(*visit.cell, *visit.offset)


def visit_title(
    run: Run,
    n: int,
    asked: Cell | None,
    reached: Cell | None,
    added: float,
    t: Translate,
    error: str = "",
) -> str:
    """ "⑧ Below: a bomb → add 1". `error` is the name of what a visit that crashes raised."""
    at, far = (indices(cell) if cell else "" for cell in (asked, reached))
    add = t(f" → add {added}", f" → {added} 増やす") if added else ""
    if added < 0:
        add = t(f" → subtract {-added}", f" → {-added} 減らす")
    same = add or t(" → no change", " → そのまま")
    outcome = {
        "crash": f"{at} → {error}" if at else error,
        "wrap": t(f"{at} wraps round to {far}", f"{at} は反対側の {far}") + add,
        "stray": t(f"reads {at} instead", f"代わりに {at} を参照") + add,
        "off": t("off the board → not read", "盤面外 → 参照しない"),
        "skipped": t("skipped → not read", "条件で除外 → 参照しない"),
        "centre": t("the cell itself", "自分のマス") + same,
        "bomb": t("a bomb", "爆弾") + add,
        "adds": t("next to a bomb", "爆弾に隣接") + add,
        "empty": t("no bomb", "爆弾ではない") + same,
        "unclear": at,
    }[run.verdict(n)]
    offset = run.visits[n].offset
    number = f"{order_mark(offset)} " if offset in OFFSETS else ""
    return f"{number}{direction_name(offset, t).capitalize()}{t(': ', '：')}{outcome}"


def visit_alt(
    run: Run,
    n: int,
    title: str,
    test: tuple[str, object] | None,
    count: object,
    t: Translate,
    has_lessons_names: bool = True,
) -> str:
    """What a visit's picture teaches, to be spoken: di and dj, the deciding test, the count."""
    visit, total = run.visits[n], len(run.visits)
    (di, dj), name, target = visit.offset, indices(visit.cell), indices(visit.target)
    offsets = t(f"with di = {di}, dj = {dj}, ", f"di = {di}, dj = {dj} で、") * has_lessons_names
    return sentences(
        t,
        t(
            f"Visit {n + 1} of {total}: {offsets}cell {name} looks at {target}",
            f"{total} 回中 {n + 1} 回目。{offsets}マス {name} から {target} を調べる",
        ),
        t("The test {} is {}", "条件 {} は {}").format(*test) if test else "",
        title,
        t(f"The count is {count}", f"個数は {count}") if count not in (None, BOMB) else "",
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


def summary(run: Run, t: Translate) -> str:
    """Silent if none was off the board: the code may have left those out unseen."""
    visits, off = len(run.visits), run.off_board
    made = t(plural(visits, "visit"), f"調べたのは {visits} 回")
    return made + t(f", {off} off the board", f"、そのうち盤面外は {off} 回") * bool(off)
