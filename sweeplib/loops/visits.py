"""Find the visits in a run's raw events, whatever the loop's variables are called.

A visit is a turn of the loop that touches the board while at least four counters are running:
the first two give the cell, the last two the neighbour. Code without such a loop, like eight
ifs in a row, gets a visit for each neighbour that it reads.
"""

from collections.abc import Callable
from typing import NamedTuple

from sweeplib.boards import Cell
from sweeplib.loops.instrument import Site
from sweeplib.loops.recorder import Recorder, Touch, Turn

_SAMPLE = 500  # touches that are enough to tell how a loop counts
_Aim = Callable[[int, int, int, int], Cell]
_AIMS: list[_Aim] = [
    lambda i, j, a, b: (i + a, j + b),  # for di in range(-1, 2)
    lambda i, j, a, b: (a, b),  # for row in range(i - 1, i + 2)
    lambda i, j, a, b: (i + b, j + a),  # columns first
    lambda i, j, a, b: (b, a),
    lambda i, j, a, b: (i + a - 1, j + b - 1),  # for k in range(3)
    lambda i, j, a, b: (i - a, j - b),
]


class Visit(NamedTuple):
    """One look from `cell` at `target`. The ranges point into the run's notes and touches."""

    cell: Cell
    target: Cell
    notes: range
    touches: range

    @property
    def offset(self) -> Cell:
        return self.target[0] - self.cell[0], self.target[1] - self.cell[1]


def find_visits(run: Recorder, sites: list[Site]) -> tuple[list[Visit], set[int]]:
    """The visits, and the loops that made them. Both are empty if the code has none to show."""
    cell_of = _cell_reader(run.touches)
    touching = {touch.turn.loop for touch in run.touches if len(touch.turn.counters) >= 4}
    loops = touching or {turn.loop for turn in run.turns if len(turn.counters) >= 4}
    turns = [turn for turn in run.turns if turn.loop in loops and len(turn.counters) >= 4]
    outer = {turn.outer.loop for turn in turns if turn.outer}
    turns = [turn for turn in turns if turn.loop not in outer]
    aim = _aim(run.touches, {turn.loop for turn in turns}, cell_of)
    visits = []
    for turn in turns:
        cell = cell_of(turn)
        notes = range(turn.first_note, turn.end_note)
        touches = range(turn.first_touch, turn.end_touch)
        visits.append(Visit(cell, aim(*cell, *turn.counters[-2:]), notes, touches))
    if visits and _plausible(run, visits, reach=2 if touching else 1):
        return visits, _offset_loops(turns)
    visits = _visits_by_reads(run, sites, cell_of)
    return visits if _plausible(run, visits, reach=1) else [], set()


def _cell_reader(touches: list[Touch]) -> Callable[[Turn], Cell]:
    """Whether the outermost loop runs over rows or over columns."""
    votes = 0
    for touch in [t for t in touches if t.is_write or len(t.turn.counters) < 4][:_SAMPLE]:
        first = touch.turn.counters[:2]
        votes += (touch.asked == first) - (touch.asked == first[::-1])
    i, j = (0, 1) if votes >= 0 else (1, 0)
    return lambda turn: (turn.counters[i], turn.counters[j])


def _aim(touches: list[Touch], loops: set[int], cell_of: Callable[[Turn], Cell]) -> _Aim:
    """The way of getting from the counters to the neighbour that explains every touch."""
    seen = [
        (touch.asked, cell_of(touch.turn), touch.turn.counters[-2:])
        for touch in touches[:_SAMPLE]
        if touch.turn.loop in loops
        and len(touch.turn.counters) >= 4
        and (touch.asked != cell_of(touch.turn) or not touch.is_write)
    ]
    looks = [look for look in seen if look[0] != look[1]] or seen
    fitting = (aim for aim in _AIMS if all(aim(*cell, *own) == asked for asked, cell, own in looks))
    return next(fitting, _AIMS[0])


def _plausible(run: Recorder, visits: list[Visit], reach: int) -> bool:
    return all(
        0 <= i < run.h and 0 <= j < run.w and abs(ni - i) <= reach and abs(nj - j) <= reach
        for (i, j), (ni, nj), _, _ in visits
    )


def _offset_loops(turns: list[Turn]) -> set[int]:
    """The innermost loops, and those between them and the loops over the cells."""
    loops = set()
    for turn in {turn.loop: turn for turn in turns}.values():
        while turn.outer and len(turn.outer.counters) >= 2:
            loops.add(turn.loop)
            turn = turn.outer
    return loops


def _visits_by_reads(
    run: Recorder, sites: list[Site], cell_of: Callable[[Turn], Cell]
) -> list[Visit]:
    def line(note: int) -> int:
        return sites[run.notes[note].site].node.lineno

    reads = [
        (k, touch)
        for k, touch in enumerate(run.touches)
        if not touch.is_write and len(touch.turn.counters) >= 2 and touch.note >= 0
        if touch.asked != cell_of(touch.turn)
    ]
    visits = []
    for k, touch in reads:
        turn, first, end = touch.turn, touch.note, touch.note + 1
        while first > turn.first_note and line(first - 1) == line(touch.note):
            first -= 1
        last = k + 1
        if end < turn.end_note and line(end) - line(touch.note) in (0, 1):
            if run.notes[touch.note].result is True:  # the line that the test lets through
                last += last < len(run.touches) and run.touches[last].is_write
                end += 1
        visits.append(Visit(cell_of(turn), touch.asked, range(first, end), range(k, last)))
    return visits
