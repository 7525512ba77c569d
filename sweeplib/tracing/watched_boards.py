"""Keep track of a running program's boards: which lists they are, their names, and their cells."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from sweeplib.tracing.trace import Event, Rows
from sweeplib.tracing.values import Value, plain

_ROW_TYPES = list, tuple, str


@dataclass(slots=True, eq=False)
class WatchedBoard:
    number: int
    table: Any  # the program's own list
    rows: list[Any]  # its rows when they were last looked at; holding them keeps their ids unique
    values: Rows  # its cells, as the events so far have left them


def is_table(value: Any) -> bool:
    """Whether it is a list of equally long lists, tuples or strings."""
    if type(value) not in (list, tuple) or not value:
        return False
    if not all(type(row) in _ROW_TYPES for row in value):
        return False
    return len(value[0]) > 0 and all(len(row) == len(value[0]) for row in value)


class WatchedBoards:
    """It adds "names" and "change" events to `events`. `names` are those that boards may have."""

    def __init__(self, names: Iterable[str], events: list[Event]) -> None:
        self.first_values: list[Rows] = []  # by the board's number
        self.named: dict[str, WatchedBoard] = {}
        self._names = dict.fromkeys(names)
        self._events = events
        self._by_id: dict[int, WatchedBoard] = {}
        # Where each row stands, by its id. After [[0] * w] * h, one list stands in several places.
        self._places_of_row: dict[int, list[tuple[WatchedBoard, int]]] = {}

    def watch(self, table: Any) -> WatchedBoard | None:
        """The board that `table` is, or None if it is none."""
        board = self._by_id.get(id(table))
        if board or not is_table(table):
            return board
        values = [list(map(plain, row)) for row in table]
        board = WatchedBoard(len(self.first_values), table, list(table), values)
        self.first_values.append([row[:] for row in values])
        self._by_id[id(table)] = board
        for i, row in enumerate(table):
            self._places_of_row.setdefault(id(row), []).append((board, i))
        return board

    def is_like_a_board(self, table: Any) -> bool:
        """Whether it is a table that is not watched, of the same size as a named board."""
        if id(table) in self._by_id or not is_table(table):
            return False
        sizes = [(len(board.values), len(board.values[0])) for board in self.named.values()]
        return (len(table), len(table[0])) in sizes

    def find_names(self, variables: Mapping[str, Any], *more_names: str) -> None:
        """Look up what each name stands for. A name that is not in `variables` keeps its board."""
        self._names.update(dict.fromkeys(more_names))
        named = dict(self.named)
        for name in self._names:
            first, *attributes = name.split(".")
            if first not in variables:
                continue
            value = variables[first]
            for attribute in attributes:
                value = getattr(value, "__dict__", {}).get(attribute)
            if board := self.watch(value):
                named[name] = board
            else:
                named.pop(name, None)
        self._rename(named)

    def add_name(self, name: str, board: WatchedBoard) -> None:
        self._rename(self.named | {name: board})

    def finish(self, global_variables: Mapping[str, Any]) -> None:
        """Look at all boards a last time. One that has a global name loses its local ones."""
        for board in list(self.named.values()):
            self.compare(board.table)
        self.find_names(global_variables)
        lasting = [board for name, board in self.named.items() if name in global_variables]
        self._rename(
            {
                name: board
                for name, board in self.named.items()
                if name in global_variables or board not in lasting
            }
        )

    def set_cell(self, board: WatchedBoard, i: int, j: int, value: Value) -> None:
        """Take in a write that has been logged, and log it for other places of the same row."""
        board.values[i][j] = value
        for other, other_i in self._places_of_row[id(board.rows[i])]:
            self._change(other, other_i, j % len(other.values[0]), value)

    def compare(self, changed: Any) -> None:
        """If `changed` is a board or a row of one, log each of its cells that has a new value."""
        for board, i in list(self._places_of_row.get(id(changed), [])):
            self._compare_rows(board, [i])
        if board_itself := self._by_id.get(id(changed)):
            self._compare_rows(board_itself, range(len(board_itself.rows)))

    def _compare_rows(self, board: WatchedBoard, indices: Iterable[int]) -> None:
        table = board.table
        has_same_size = len(table) == len(board.rows) and is_table(table)
        if not has_same_size or len(table[0]) != len(board.values[0]):
            self._start_again(board)
            return
        for i in indices:
            row = table[i]
            if row is not board.rows[i]:
                self._places_of_row[id(board.rows[i])].remove((board, i))
                self._places_of_row.setdefault(id(row), []).append((board, i))
                board.rows[i] = row
            elif type(row) is str:
                continue
            for j, value in enumerate(row):
                self._change(board, i, j, plain(value))

    def _start_again(self, board: WatchedBoard) -> None:
        """A list that has changed its size is a new board, or none while its rows differ."""
        if self._by_id.get(id(board.table)) is not board:
            return
        del self._by_id[id(board.table)]
        for i, row in enumerate(board.rows):
            self._places_of_row[id(row)].remove((board, i))
        resized = self.watch(board.table)
        named = {name: resized if old is board else old for name, old in self.named.items()}
        self._rename({name: each for name, each in named.items() if each})

    def _change(self, board: WatchedBoard, i: int, j: int, new: Value) -> None:
        old = board.values[i][j]
        if old != new or type(old) is not type(new):
            board.values[i][j] = new
            self._events.append(("change", board.number, i, j, old, new))

    def _rename(self, named: dict[str, WatchedBoard]) -> None:
        if named != self.named:
            self.named = named
            self._events.append(("names", {name: board.number for name, board in named.items()}))
