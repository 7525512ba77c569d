"""Word the title of a visit in a count of bombs: "⑧ Below: a bomb → add 1"."""

from typing import NamedTuple

from sweeplib.boards import BOMB, Board, Cell, is_on_board
from sweeplib.support.language import Translate, indices
from sweeplib.tracing.run import Run
from sweeplib.tracing.values import Value, as_code
from sweeplib.tracing.visit_report import VisitReport, report_of
from sweeplib.tracing.visits import Visit
from sweeplib.views.plain_titles import numbered_direction


class _Change(NamedTuple):
    place: Cell | str  # a cell, or the name of a variable that holds a count
    old: Value
    new: Value


def bomb_title(run: Run, visit: Visit, given: Board, t: Translate) -> str:
    """`given` is the board before the run."""
    report = report_of(run, visit)
    assert report
    title = numbered_direction(report, t)
    if outcome := _describe_outcome(report, visit, _changes(run, visit), given, t):
        title += t(": ", "：") + outcome
    return title


def _changes(run: Run, visit: Visit) -> list[_Change]:
    """What the visit gave another value: cells, and then variables."""
    writes = [access for access in run.accesses(visit) if access.kind == "write"]
    changes = [_Change(write.reached or write.indices, write.old, write.new) for write in writes]
    changes += [_Change(*update) for update in run.updates(visit)]
    return [change for change in changes if change.old != change.new]


def _describe_outcome(
    report: VisitReport, visit: Visit, changes: list[_Change], given: Board, t: Translate
) -> str:
    """What the visit found and did, or "" if nothing is known of it."""
    target = indices(report.target)
    read = indices(report.read) if report.read else ""
    change = _describe_change(report, changes, t)
    change_or_none = change if changes or visit.is_cut_short else t(" → no change", " → そのまま")
    is_bomb = report.found == BOMB

    # A loop that does not skip bombs counts its own cell as one, and that should show.
    is_centre = report.cell == report.target == visit.indices and not (is_bomb and changes)
    if is_centre and report.outcome in ("used", "skipped", "unread"):
        return t("the cell itself", "自分のマス") + change_or_none
    match report.outcome:
        case "crash":
            return f"{read} → {report.error}" if read else report.error
        case "unclear":
            return target if report.is_target_known else ""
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

    was_bomb = _is_bomb_on(given, report.target)
    changes_target = [each.place for each in changes] == [report.target]
    if changes_target and _is_bomb_on(given, report.cell) and not was_bomb:
        return t("next to a bomb", "爆弾に隣接") + change
    if is_bomb:
        return t("a bomb", "爆弾") + change
    if was_bomb:
        found = as_code(report.found)
        return t(f"reads {found} there", f"参照した値は {found}") + change
    return t("no bomb", "爆弾ではない") + change_or_none


def _describe_change(report: VisitReport, changes: list[_Change], t: Translate) -> str:
    """A suffix such as " → add 1", or "" unless the visit changed one number."""
    if len(changes) != 1:
        return ""
    place, old, new = changes[0]
    if not isinstance(old, int | float) or not isinstance(new, int | float):
        return ""
    amount = f"{abs(new - old):g}"
    if new < old:
        action = t(f"subtract {amount}", f"{amount} 減らす")
        preposition = "from"
    else:
        action = t(f"add {amount}", f"{amount} 増やす")
        preposition = "to"
    if place == report.cell:
        return f" → {action}"
    name = place if isinstance(place, str) else indices(place)
    return t(f" → {action} {preposition} {name}", f" → {name} を {action}")


def _is_bomb_on(board: Board, cell: Cell) -> bool:
    i, j = cell
    return is_on_board(board, cell) and board[i][j] == BOMB
