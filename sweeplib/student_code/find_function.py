"""Find the function that does the counting, whatever it is called and however it is called."""

import ast
from collections.abc import Iterator
from types import FunctionType
from typing import Any, NamedTuple

from sweeplib.boards import Board, differences
from sweeplib.counting import count_bombs
from sweeplib.student_code.program import MODULE, CountingFunction, StudentProgram
from sweeplib.student_code.step_limit import EndlessError
from sweeplib.support import variables
from sweeplib.support.errors import InputError
from sweeplib.support.syntax_tree import find_nodes

EXERCISE_FUNCTION = CountingFunction().name
SAMPLE_BOARDS: list[Board] = [
    [[0, 0, 0], [0, 0, -1], [-1, 0, 0]],
    [[-1, 0, 0, 0], [0, 0, -1, 0], [0, -1, 0, 0]],
    [[0, 0, -1], [-1, 0, 0], [0, 0, 0], [0, -1, -1]],
]
_FORMS = ["board", "board i j", "board h w", "i j board", "h w board"]
_FORMS += ["board i j h w", "board h w i j"]
_COLUMN_FIRST = str.maketrans("ijhw", "jiwh")
_COLUMN_NAMES = {"x", "col", "column", "w", "width", "cols", "yoko"}


class NoCountingFunctionError(InputError):
    """The file runs, but holds nothing that can be tried on a board."""


class _Merit(NamedTuple):
    right_boards: int
    counts: bool  # it gave a count, or fell over as counting loops do
    right_cells: int


def find_counting_function(program: StudentProgram) -> CountingFunction:
    """`count_bombs` if the file has written one, so that nothing else can pass in its place."""
    own = [name for name in _names(program) if _bare(name) == EXERCISE_FUNCTION]
    if not own:
        for statement, fault in program.passed_over:
            if EXERCISE_FUNCTION in names_bound_by(statement):
                raise fault
    elif not (
        _is_placeholder(_definition(program, EXERCISE_FUNCTION)) and best_other_function(program)
    ):
        forms = [form for name in own for form in _forms(program, name)]
        if not forms:
            raise NoCountingFunctionError(
                f"{EXERCISE_FUNCTION} must take (cell) or (cell, i, j) to be tested.",
                f"{EXERCISE_FUNCTION} の引数が (cell) でも (cell, i, j) でもないため、調べられません。",
            )
        return max(forms, key=lambda form: _merit(program, form)) if forms[1:] else forms[0]
    if counter := best_other_function(program):
        return counter
    for name in _others(program):  # one that looks the part, though it gives no counts
        node = _definition(program, name)
        if has_addition(node) and "-1" in ast.unparse(node):
            for form in _forms(program, name):
                return form
    if is_sketch(program):
        raise NoCountingFunctionError(
            "this is a sketch with no counting function.",
            "爆弾を数える関数のないスケッチです。",
        )
    for statement, fault in program.passed_over:
        if isinstance(statement, ast.FunctionDef | ast.ClassDef):
            raise fault
    raise NoCountingFunctionError(
        f"there is no function that counts bombs: put the loop in `def {EXERCISE_FUNCTION}(cell):`.",
        f"爆弾を数える関数がありません。繰り返しを `def {EXERCISE_FUNCTION}(cell):` の中に書いてください。",
    )


def best_other_function(program: StudentProgram) -> CountingFunction | None:
    """The best at counting, `count_bombs` aside. A helper cannot pass for the loop that uses it."""
    merits = {f: _merit(program, f) for name in _others(program) for f in _forms(program, name)}
    forms = [form for form, merit in merits.items() if merit.counts]
    whole = [form for form in forms if "i" not in form.takes and _fits_best(form, merits)]
    helpers = {
        getattr(part, "id", None) or getattr(part, "attr", None)
        for form in whole
        for part in ast.walk(_definition(program, form.name))
    }
    forms = [form for form in forms if form in whole or _bare(form.name) not in helpers]
    return max(forms, key=merits.__getitem__, default=None)


def signature(program: StudentProgram, counter: CountingFunction) -> str:
    """As its author wrote it: "around(board, r, c)"."""
    return f"{counter.name}({', '.join(_parameters(program.function(counter.name)))})"


def is_sketch(program: StudentProgram) -> bool:
    return "py5" in program.names or bool({"setup", "draw"} & _definitions(program).keys())


def has_addition(tree: ast.AST) -> bool:
    """Whether there is any adding up in it, as even a poor try at counting has."""
    for node in ast.walk(tree):
        match node:
            case ast.AugAssign() | ast.UAdd() | ast.Name("sum") | ast.Attribute(_, "count" | "sum"):
                return True
            case ast.For() | ast.While() | ast.FunctionDef():
                if find_nodes(node, ast.Add | ast.Sub):
                    return True
    return False


def names_bound_by(statement: ast.stmt) -> set[str]:
    """The names that a top-level statement sets."""
    if isinstance(statement, ast.FunctionDef | ast.ClassDef):
        return {statement.name}
    imported = {(n.asname or n.name).partition(".")[0] for n in find_nodes(statement, ast.alias)}
    return imported | variables.names_set(statement)


def _names(program: StudentProgram) -> list[str]:
    """The file's own functions and methods, and a `count_bombs` from anywhere but sweeplib."""
    names = []
    for name, found in program.functions.items():
        if name == EXERCISE_FUNCTION and found is not count_bombs:
            names.append(name)
        elif isinstance(found, type) and found.__module__ == MODULE:
            methods = [k for k, v in vars(found).items() if _plain(v) and not k.startswith("__")]
            names += [f"{name}.{method}" for method in methods]
        elif (plain := _plain(found)) and plain.__module__ == MODULE:
            names.append(name)
    return names


def _others(program: StudentProgram) -> list[str]:
    """The last first. One that was not written to answer for any board is no wrong answer."""
    return [
        name
        for name in reversed(_names(program))
        if name != EXERCISE_FUNCTION
        if not _has_another_job(program, name)
        or any(
            _merit(program, form).right_boards == len(SAMPLE_BOARDS)
            for form in _forms(program, name)
        )
    ]


def _has_another_job(program: StudentProgram, name: str) -> bool:
    """Whether it is a generator, or a sketch's function that is not about a board given to it.

    That one has no loop and no index, or works on the sketch's own variables.
    """
    node = _definition(program, name)
    if find_nodes(node, ast.Yield | ast.YieldFrom):
        return True
    if not is_sketch(program):
        return False
    if not find_nodes(node, ast.For | ast.While | ast.comprehension | ast.Subscript):
        return True
    shared = variables.top_level_variables(program.tree) | variables.declared_global(program.tree)
    own = variables.parameters(node) | variables.names_set(node)
    return any(n.id in shared - own for n in find_nodes(node, ast.Name))


def _plain(function: Any) -> FunctionType | None:
    """The function inside a method or a decorator."""
    function = getattr(function, "__func__", function)
    function = getattr(function, "__wrapped__", function)
    return function if isinstance(function, FunctionType) else None


def _parameters(function: Any) -> tuple[str, ...]:
    """Those that must be given."""
    if not (plain := _plain(function)):
        return ("cell",)
    code = plain.__code__
    required = code.co_varnames[: code.co_argcount - len(plain.__defaults__ or ())]
    required = required[hasattr(function, "__self__") :]
    takes_any = code.co_flags & 4 or plain.__defaults__  # *args
    return required or (("cell",) if takes_any else ())


def _forms(program: StudentProgram, name: str) -> Iterator[CountingFunction]:
    parameters = _parameters(program.function(name))
    forms = [form for form in _FORMS if len(form.split()) == len(parameters)]
    if _COLUMN_NAMES & {*parameters[:2]}:
        forms += [form.translate(_COLUMN_FIRST) for form in forms if form != "board"]
    for form in sorted(forms, key=lambda form: -len({*form.split()} & {*parameters})):
        yield CountingFunction(name, tuple(form.split()))


def _merit(program: StudentProgram, counter: CountingFunction) -> _Merit:
    boards = cells = 0
    counts = False
    for board in SAMPLE_BOARDS:
        got, right = program.answer(counter, board), count_bombs(board)
        if isinstance(got, InputError):
            node = _definition(program, counter.name)
            loops = bool(find_nodes(node, ast.For | ast.While))
            counts |= (
                got.raised in (IndexError, EndlessError) and loops and "-1" in ast.unparse(node)
            )
        else:
            boards += got == right
            cells += len(board) * len(board[0]) - len(differences(got, right))
            bare = program.answer(counter, [[0] * len(row) for row in board])
            changed = differences(got, board if isinstance(bare, InputError) else bare)
            counts |= any(got[i][j] > 0 for i, j in changed)
    return _Merit(boards, counts, cells)


def _fits_best(form: CountingFunction, merits: dict[CountingFunction, _Merit]) -> bool:
    return form == max((f for f in merits if f.name == form.name), key=merits.__getitem__)


def _definitions(program: StudentProgram) -> dict[str, ast.FunctionDef]:
    return {node.name: node for node in find_nodes(program.tree, ast.FunctionDef)}


def _definition(program: StudentProgram, name: str) -> ast.AST:
    """An empty tree for a function that has no `def` in the file."""
    return _definitions(program).get(_bare(name), ast.Module([], []))


def _bare(name: str) -> str:
    """A method's name without its class."""
    return name.rpartition(".")[2]


def _is_placeholder(node: ast.AST) -> bool:
    """The exercise as it was handed out, with its `pass`."""
    return bool(find_nodes(node, ast.Pass)) and not has_addition(node)
