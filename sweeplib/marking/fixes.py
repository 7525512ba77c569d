"""Small changes to a student's code, each of which would fix one beginner's error.

They are guesses. `beginner_errors` names an error only after its fix has been tried and has worked.
"""

import ast
from collections.abc import Callable, Iterator
from itertools import combinations
from typing import Any, NamedTuple

from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import find_nodes

_LOOP = ast.For | ast.While
_MAX_SIZE_USES = 8  # only the first so many uses of a size are tried, in every combination
_MAX_SIZES_CHANGED = 4  # in one fix


class Fix(NamedTuple):
    mistake: str  # the name of the error that it would fix
    line: int
    # The whole file, changed. Try it before taking the next fix, which may change the same tree.
    tree: ast.Module
    # The line is plainly wrong, so report it even if the fixed code still fails on other boards.
    is_obvious: bool = False


class _SizeUse(NamedTuple):
    """An expression whose value is the board's height or width."""

    node: ast.expr
    is_height: bool
    other_size: str  # the code for the width if this is the height, and the other way round


def statement_fixes(source: Source) -> Iterator[Fix]:
    """Every fix that changes, moves or adds a statement."""
    yield from _fix_equals_plus(source)
    yield from _fix_double_equals(source)
    yield from _fix_early_return(source)
    yield from _fix_missing_return(source)
    yield from _fix_count_not_reset(source)


def size_fixes(source: Source) -> Iterator[Fix]:
    """Put the width for the height, or the height for the width, in one or more places."""
    use_count = min(len(_find_size_uses(source.parse())), _MAX_SIZE_USES)
    for change_count in range(1, _MAX_SIZES_CHANGED + 1):
        for indices in combinations(range(use_count), change_count):
            tree = source.parse()
            uses = _find_size_uses(tree)
            chosen = [uses[index] for index in indices]
            for use in chosen:
                _replace_node(use.node, ast.parse(use.other_size, mode="eval").body)
            changes_both_sizes = {use.is_height for use in chosen} == {True, False}
            # "one_size": the height is used for both sizes, or the width is.
            mistake = "swapped_size" if changes_both_sizes else "one_size"
            yield Fix(mistake, chosen[0].node.lineno, tree)


def _fix_equals_plus(source: Source) -> Iterator[Fix]:
    """Change every `n =+ 1` to `n += 1`, in one fix."""
    tree = source.parse()
    lines = []
    for node in list(ast.walk(tree)):
        match node:
            case ast.Assign(targets=[target], value=ast.UnaryOp(op=ast.UAdd(), operand=value)):
                lines.append(node.lineno)
                addition = ast.AugAssign(target, ast.Add(), value)  # type: ignore[arg-type]
                _replace_node(node, addition)
    if lines:
        first_line = min(lines)
        yield Fix("equals_plus", first_line, tree, is_obvious="=+" in source.line(first_line))


def _fix_double_equals(source: Source) -> Iterator[Fix]:
    """Change the statement `a == b` to `a = b`."""
    for tree, _, node in _each_in_new_tree(source, lambda node: isinstance(node, ast.Expr)):
        match node.value:
            case ast.Compare(ast.Name() | ast.Subscript() as target, [ast.Eq()], [value]):
                target.ctx = ast.Store()
                _replace_node(node, ast.Assign([target], value))
                yield Fix("double_equals", node.lineno, tree, is_obvious=True)


def _fix_early_return(source: Source) -> Iterator[Fix]:
    """Take a `return` out of a loop, in each of three ways."""
    returns = _each_in_new_tree(source, lambda node: isinstance(node, ast.Return))
    for tree, function, node in returns:
        loops = [loop for loop in find_nodes(function, _LOOP) if node in ast.walk(loop)]
        if not loops:
            continue
        returned = node.value
        is_unconditional = any(node in loop.body for loop in loops)

        # It was meant to come after the loop.
        function.body.append(ast.Return(returned))
        _replace_node(node, ast.Pass())
        yield Fix("early_return", node.lineno, tree, is_obvious=is_unconditional)

        # It was meant to go on with the next iteration.
        _replace_node(node, ast.Continue())
        yield Fix("early_return", node.lineno, tree)

        # It returns one cell's count, which was meant to be stored in the board.
        cell_loops = loops[:2]
        if returned and function.args.args and all(type(loop) is ast.For for loop in cell_loops):
            board = function.args.args[0].arg
            indices = "".join(f"[{ast.unparse(loop.target)}]" for loop in cell_loops)
            _replace_node(node, ast.parse(f"{board}{indices} = {ast.unparse(returned)}").body[0])
            function.body.pop()  # the `return` that was added above
            yield Fix("early_return", node.lineno, tree)


def _fix_missing_return(source: Source) -> Iterator[Fix]:
    """End a function that has no `return` by returning one of its variables."""
    for tree, function, node in _each_in_new_tree(source, _assigns_to_variable):
        if node in function.body and not find_nodes(function, ast.Return):
            function.body.append(ast.Return(ast.Name(node.targets[0].id, ast.Load())))
            yield Fix("no_return", node.lineno, tree)


def _fix_count_not_reset(source: Source) -> Iterator[Fix]:
    """Repeat `count = 0` at the start of a loop that comes after it in the same function."""
    for _, function, assignment in _each_in_new_tree(source, _assigns_to_variable):
        if ast.unparse(assignment.value) != "0":
            continue
        loops = _each_in_new_tree(source, lambda node: isinstance(node, _LOOP))
        for tree, function_of_loop, loop in loops:
            # The two are in different trees, so the functions are compared by their lines.
            if function_of_loop.lineno == function.lineno and loop.lineno > assignment.lineno:
                loop.body.insert(0, assignment)
                yield Fix("not_reset", assignment.lineno, tree)


def _find_size_uses(tree: ast.Module) -> list[_SizeUse]:
    """The uses of a board's height or width, in the order of the text.

    Any parameter of any function may be the board.
    """
    uses: list[_SizeUse] = []
    for function in find_nodes(tree, ast.FunctionDef):
        for parameter in function.args.args:
            uses += _size_uses_in(function, board=parameter.arg)
    return sorted(uses, key=lambda use: (use.node.lineno, use.node.col_offset))


def _size_uses_in(function: ast.FunctionDef, board: str) -> Iterator[_SizeUse]:
    height = f"len({board})"
    width = f"len({board}[0])"
    # Maps each way to write a size, such as `h` after `h = len(cell)`, to `height` or `width`.
    sizes = {height: height, width: width}
    for target, value in _assigned_pairs(function):
        if value in sizes:
            sizes[target] = sizes[value]
    for node in find_nodes(function, ast.Name | ast.Call):
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            continue
        size = sizes.get(ast.unparse(node))
        if size == height:
            yield _SizeUse(node, is_height=True, other_size=width)
        elif size == width:
            yield _SizeUse(node, is_height=False, other_size=height)


def _assigned_pairs(function: ast.FunctionDef) -> Iterator[tuple[str, str]]:
    """The code of each target and of its value. `h, w = a, b` gives two pairs."""
    for assignment in find_nodes(function, ast.Assign):
        for target in assignment.targets:
            for name, value in zip(_elements(target), _elements(assignment.value), strict=False):
                yield ast.unparse(name), ast.unparse(value)


def _elements(node: ast.expr) -> list[ast.expr]:
    """The items of a tuple or a list, or else the node alone."""
    return getattr(node, "elts", [node])


def _each_in_new_tree(
    source: Source, is_wanted: Callable[[ast.AST], bool]
) -> Iterator[tuple[ast.Module, ast.FunctionDef, Any]]:
    """Yield (tree, function, node) for each wanted node inside a function.

    The source is parsed anew for each, so the caller may change the tree.
    """

    def find_wanted(tree: ast.Module) -> list[tuple[ast.FunctionDef, ast.AST]]:
        found = []
        for function in find_nodes(tree, ast.FunctionDef):
            found += [(function, node) for node in ast.walk(function) if is_wanted(node)]
        return found

    for index in range(len(find_wanted(source.parse()))):
        tree = source.parse()
        function, node = find_wanted(tree)[index]
        yield tree, function, node


def _assigns_to_variable(node: ast.AST) -> bool:
    return isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name)


def _replace_node(node: ast.AST, replacement: ast.AST) -> None:
    """Turn `node` into `replacement` where it stands in its tree, keeping its line and column."""
    node.__class__ = type(replacement)
    vars(node).update(ast.iter_fields(replacement))
