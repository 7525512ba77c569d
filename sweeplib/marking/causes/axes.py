"""Tell which variables and expressions in a student's code belong to the rows and the columns."""

import ast
import re
from collections.abc import Iterator
from itertools import pairwise

from sweeplib.marking.causes.editable_code import EditableCode, is_call_of


class Axes:
    """`counterpart` is a guess, by which edits are proposed. `is_size` and `is_index` are facts."""

    def __init__(self, code: EditableCode) -> None:
        self.heights: list[str] = []  # each way in which the code can say it, such as `h`
        self.widths: list[str] = []
        self._counterparts: dict[str, str] = {}
        self._indices = {ast.unparse(node.slice) for node in code.nodes(ast.Subscript)}
        self._find_sizes(code)
        for first, second in _variables_made_in_pairs(code):
            if first != second and not {first, second} & self._counterparts.keys():
                self._counterparts[first] = second
                self._counterparts[second] = first

    def counterpart(self, text: str) -> str:
        """The same expression for the other axis: `j + dj` for `i + di`."""
        if text in self._counterparts:
            return self._counterparts[text]
        return re.sub(r"\w+", lambda word: self._counterparts.get(word[0], word[0]), text)

    def is_size(self, text: str) -> bool:
        return text in self.heights or text in self.widths

    def is_index(self, text: str) -> bool:
        """Whether the code has this expression between [ and ]."""
        return text in self._indices

    def _find_sizes(self, code: EditableCode) -> None:
        for board in _boards(code):
            height, width = f"len({board})", f"len({board}[0])"
            self.heights.append(height)
            self.widths.append(width)
            self._counterparts |= {height: width, width: height}
        for assignment in code.nodes(ast.Assign):
            pairs = zip(_items(assignment.targets[0]), _items(assignment.value), strict=False)
            for target, value in pairs:
                for sizes in self.heights, self.widths:
                    if ast.unparse(value) in sizes:
                        sizes.append(ast.unparse(target))


def _boards(code: EditableCode) -> list[str]:
    """The parameters that the code uses as a list of rows."""
    parameters = {node.arg for node in code.nodes(ast.arg)}
    found = set()
    for node in code.nodes(ast.Subscript | ast.Call):
        match node:
            case ast.Subscript(ast.Subscript(ast.Name(name))):
                found.add(name)
            case ast.Call(ast.Name("len"), [ast.Subscript(ast.Name(name))]):
                found.add(name)
    return sorted(found & parameters)


def _variables_made_in_pairs(code: EditableCode) -> Iterator[tuple[str, str]]:
    """Such as `i` and `j` of two nested loops, or `h` and `w` of two assignments in a row."""
    for node in code.nodes(ast.stmt):
        match node:
            case ast.Assign([ast.Tuple([ast.Name(first), ast.Name(second)])]):
                yield first, second
            case ast.For(ast.Tuple([ast.Name(first), ast.Name(second)])) if not is_call_of(
                node.iter, "enumerate"
            ):
                yield first, second
            case ast.For():
                inner_loops = [each for each in ast.walk(node) if isinstance(each, ast.For)][1:]
                if inner_loops:
                    yield counter_of(node), counter_of(inner_loops[0])
            case ast.FunctionDef():
                after_board = [parameter.arg for parameter in node.args.args[1:]]
                yield from zip(after_board[::2], after_board[1::2], strict=False)
    for one, following in pairwise(code.nodes(ast.Assign)):
        if following.lineno == one.lineno + 1 and type(one.value) is type(following.value):
            yield ast.unparse(one.targets[0]), ast.unparse(following.targets[0])


def counter_of(loop: ast.For) -> str:
    """The loop's variable, or the first of them, as after `enumerate`."""
    return ast.unparse(_items(loop.target)[0])


def _items(node: ast.expr) -> list[ast.expr]:
    """The items of a tuple, or else the node alone."""
    if isinstance(node, ast.Tuple) and node.elts:
        return node.elts
    return [node]
