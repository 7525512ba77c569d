"""Word the title of a visit in the program's own names: "cell[2][1] is 1 → n: 3 → 4"."""

from sweeplib.boards import circled
from sweeplib.support.language import Translate, indices
from sweeplib.tracing.run import Access, Run, Update
from sweeplib.tracing.values import as_code, is_shown
from sweeplib.tracing.visit_report import VisitReport, report_of
from sweeplib.tracing.visits import Visit
from sweeplib.tracing.worked_lines import WorkedLine
from sweeplib.views.captions import direction_name

_MOST_PARTS = 2  # reads, and likewise effects; the working has the others


def plain_title(
    run: Run, visit: Visit, working: list[WorkedLine], t: Translate, is_numbered: bool
) -> str:
    """A visit of the lesson's shape begins with its direction, and its number if it has one."""
    report = report_of(run, visit)
    found = _describe_finding(run, visit, report, t)
    done = _describe_effects(run, visit, working, t)
    words = " → ".join(filter(None, [found, done])) or _describe_last_line(working, t)
    if report and (visit.has_direction or visit.yielded_offset):
        heading = direction_name(report.offset, t).capitalize()
        if is_numbered:
            heading = numbered_direction(report, t)
        return t(": ", "：").join(filter(None, [heading, words]))
    return words or t("No cell is used", "マスを使わない")


def numbered_direction(report: VisitReport, t: Translate) -> str:
    """Such as "⑧ Below", or "⑧ From [0][2]" if it is not known where the visit went."""
    heading = direction_name(report.offset, t).capitalize()
    if not report.is_target_known:
        heading = t(f"From {indices(report.cell)}", f"{indices(report.cell)} から")
    return f"{circled(report.number)} {heading}"


def _describe_finding(run: Run, visit: Visit, report: VisitReport | None, t: Translate) -> str:
    """What the visit read, but for the cells that it set, or why it did not get to its target."""
    accesses = run.accesses(visit)
    if run.error_in(visit) and accesses and accesses[-1].kind == "miss":
        return _cell_name(accesses[-1])
    if report and visit.board is not None and visit.indices:
        name = next(iter(run.names_of(visit.board, visit.stop)), "")
        place = name + indices(visit.indices)
        if report.outcome == "off":
            return t(f"{place} is off the board", f"{place} は盤面外")
        if report.outcome == "skipped":
            return t(f"{place} is skipped", f"{place} は条件で除外")
        if report.outcome == "unread":
            return t(f"{place} is not read", f"{place} は参照しない")

    written = {(access.board, access.reached) for access in accesses if access.sets_cell}
    reads: dict[str, Access] = {}
    for access in accesses:
        if access.kind == "read" and (access.board, access.reached) not in written:
            reads.setdefault(_cell_name(access), access)
    in_order = list(reads.values())
    if visit.has_direction:  # its target comes first
        in_order.sort(key=lambda read: (read.indices != visit.indices, read.board != visit.board))
    return _joined([_describe_read(read, t) for read in in_order], t)


def _describe_read(read: Access, t: Translate) -> str:
    place, value = _cell_name(read), as_code(read.old)
    if read.reached and read.reached != read.indices:
        reached = indices(read.reached)
        return t(
            f"{place} wraps round to {reached}, which is {value}",
            f"{place} は反対側の {reached} で {value}",
        )
    return t(f"{place} is {value}", f"{place} は {value}")


def _describe_effects(run: Run, visit: Visit, working: list[WorkedLine], t: Translate) -> str:
    """The error, or the changes to cells and counts, or else a call or assignment at the end."""
    if error := run.error_in(visit):
        return error
    settings = [access for access in run.accesses(visit) if access.sets_cell]
    writes = [access for access in settings if access.kind == "write"]
    by_cell: dict[str, Update] = {}  # from its first value in the visit to its last
    for setting in writes or settings:
        name = _written_name(setting, t)
        by_cell[name] = by_cell.get(name, Update(name, setting.old, None))._replace(new=setting.new)
    changes = list(by_cell.values())
    changes += [each for each in run.updates(visit) if is_shown(each.old) and is_shown(each.new)]
    if changes:
        return _joined([_describe_change(change, t) for change in changes], t)
    last = working[-1] if working else None
    if last and last.raises:  # and the program caught it
        return last.result
    if last and last.kind in ("call", "assignment") and not last.role:
        return last.in_short or last.worked
    return ""


def _describe_change(change: Update, t: Translate) -> str:
    name, old, new = change.name, as_code(change.old), as_code(change.new)
    if change.old == change.new and old == new and not isinstance(change.old, list | tuple):
        return t(f"{name} stays {old}", f"{name} は {old} のまま")
    return f"{name}: {old} → {new}"


def _describe_last_line(working: list[WorkedLine], t: Translate) -> str:
    if not working:
        return ""
    last = working[-1]
    if last.result:
        return t(f"{last.worked} is {last.result}", f"{last.worked} は {last.result}")
    return last.worked


def _written_name(write: Access, t: Translate) -> str:
    if write.reached and write.reached != write.indices:
        reached = indices(write.reached)
        return _cell_name(write) + t(f" (wraps round to {reached})", f"（反対側の {reached}）")
    return _cell_name(write)


def _cell_name(access: Access) -> str:
    return access.name + indices(access.indices)


def _joined(parts: list[str], t: Translate) -> str:
    shown = parts if len(parts) <= _MOST_PARTS else [*parts[:_MOST_PARTS], "…"]
    return t(", ", "、").join(shown)
