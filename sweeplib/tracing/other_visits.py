"""Two other choices of visits: those that a sketch yields, and one for each neighbour read."""

from bisect import bisect_right
from collections.abc import Sequence

from sweeplib.tracing.trace import Event, Trace
from sweeplib.tracing.visits import Visit, assign_numbers, place_by_accesses


def yielded_visits(trace: Trace, yields: Sequence[int], visits: Sequence[Visit]) -> list[Visit]:
    """A visit for each `yield i, j, di, dj`: the one in which it stands, up to the yield."""
    starts = [visit.start for visit in visits]
    found = []
    after_last_yield = 0
    for index in yields:
        _, i, j, di, dj = trace.events[index]
        visit = Visit(index, index + 1, None, (i, j), is_from_cell=True, yielded_offset=(di, dj))
        before = bisect_right(starts, index)
        if before and index < visits[before - 1].stop:
            whole = visits[before - 1]
            visit.start, visit.inside = max(whole.start, after_last_yield), whole.inside
            rest = trace.events[visit.stop : whole.stop]
            visit.is_cut_short = whole.is_cut_short or any(event[0] != "yield" for event in rest)
            if whole.has_direction or whole.indices == (i + di, j + dj):
                visit.board, visit.target, visit.indices = whole.board, whole.target, whole.indices
            else:
                place_by_accesses(trace, visit)
        found.append(visit)
        after_last_yield = visit.stop
    assign_numbers(found)
    return found


def visits_by_reads(trace: Trace, visits: Sequence[Visit]) -> list[Visit]:
    """For code with no loop over the neighbours, like eight ifs: each read of another cell.

    Such a visit has the read's line, and the statement on the next line if the read guards it.
    """
    found: list[Visit] = []
    for whole in visits:
        if not whole.cell_names or whole.is_from_cell:
            continue
        line, line_start = 0, whole.start
        visit = None
        for index in range(whole.start, whole.stop):
            event = trace.events[index]
            if event[0] == "start" and trace.statements[event[1]].line != line:
                statement = trace.statements[event[1]]
                if statement.kind == "test" or statement.line != line + 1:
                    visit = None
                line, line_start = statement.line, index
            if _reads_other_cell(event, whole):
                _, _, board, i, j, *_ = event
                start = max(line_start, found[-1].stop if found else 0)
                visit = Visit(start, index, whole.inside, whole.cell, board, (i, j), (i, j), True)
                found.append(visit)
            if visit:
                visit.stop = index + 1
    if any(abs(step) > 1 for visit in found for step in visit.offset):
        return []  # those are no neighbours
    assign_numbers(found)
    return found


def _reads_other_cell(event: Event, visit: Visit) -> bool:
    return event[0] in ("read", "miss") and (event[3], event[4]) != visit.cell
