"""Rewrite a syntax tree so that the code logs what it does as it runs.

The added calls go to an `EventLog`, which the code finds in the global named by `LOG_VARIABLE`.
They return their argument, or a proxy that acts like it, so the code computes what it always did.
Line numbers are kept.
"""

import ast
import copy
from typing import Any, NamedTuple

from sweeplib.support.syntax_tree import find_nodes, lines_of, names_always_read
from sweeplib.tracing.neighbor_read import find_neighbor_read

LOG_VARIABLE = "__event_log__"


class TracedNode(NamedTuple):
    """A test, an expression or an assignment of the source, each evaluation of which is logged."""

    node: ast.expr | ast.Assign | ast.AugAssign
    names: tuple[str, ...]  # the variables that it reads
    # n, for ``n += 1`` or ``n = n + 1``, unless n is an index or is tested by a while loop
    count_variable: str = ""


class Instrumenter(ast.NodeTransformer):
    """`visit(tree)` does the rewriting, and fills the two lists to which the events refer."""

    def __init__(self) -> None:
        self.traced_nodes: list[TracedNode] = []
        self.loop_lines: list[range] = []  # by the loop's number
        self._index_variables: set[str] = set()
        self._while_counter = ""  # of the while loop that is being rewritten

    def visit_Module(self, node: ast.Module) -> ast.AST:
        for part in ast.walk(node):
            if isinstance(part, ast.Subscript):
                self._index_variables.update(names_always_read(part.slice))
            elif isinstance(part, ast.While):
                self._index_variables.update(names_always_read(part.test))
        for statement in node.body:  # the top level's own loops are no part of the function
            if find_nodes(statement, ast.FunctionDef | ast.Lambda):
                self.generic_visit(statement)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        loop = self._add_loop(node)
        read = find_neighbor_read(node)
        self.generic_visit(node)
        node.iter = _log_call("iterate", loop, node.iter)
        if read:
            getter = ast.parse(f"lambda: {ast.unparse(read.grid_and_indices)}", mode="eval").body
            ast.increment_lineno(getter, node.lineno - 1)
            statement = ast.Expr(_log_call("set_read_indices", getter))
            node.body.insert(0, ast.copy_location(statement, node))
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        """The first variable in the test is taken as the loop's counter."""
        loop = self._add_loop(node)
        names = names_always_read(node.test)
        outer_counter = self._while_counter
        self._while_counter = names[0] if names else ""
        self._visit_branch(node)
        self._while_counter = outer_counter

        counter = ast.Name(names[0], ast.Load()) if names else ast.Constant(None)
        body = ast.With([ast.withitem(_log_call("while_iteration", loop, counter))], node.body)
        node.body = [ast.copy_location(body, node)]
        return node

    def visit_If(self, node: ast.If) -> ast.AST:
        self._visit_branch(node)
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value:
            node.value = self._logged(node.value)
        return node

    def visit_Assign(self, node: ast.Assign | ast.AugAssign) -> ast.AST:
        if self._while_counter and _updated_variable(node) == self._while_counter:
            return node  # a for loop advances its counter without a logged line, too
        start = self._start_call(node)
        self.generic_visit(node)
        node.value = _log_call("finish_evaluation", start, node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        if isinstance(node.target, ast.Name):
            return [self.visit_Assign(node)]
        # The call is a statement of its own, as the target is evaluated first and may raise.
        start = ast.copy_location(ast.Expr(self._start_call(node)), node)
        return [start, self.generic_visit(node)]

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        is_read = isinstance(node.ctx, ast.Load)
        node.slice = self.visit(node.slice)
        if isinstance(node.value, ast.Subscript):  # x[i][j]
            row = node.value
            row.slice = self.visit(row.slice)
            row.value = _log_call("wrap_grid", self.visit(row.value), is_read)
        else:
            node.value = _log_call("wrap_row", self.visit(node.value), is_read)
        return node

    def _visit_comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp) -> ast.AST:
        for clause in node.generators:
            clause.iter = _log_call("iterate", self._add_loop(node), self.visit(clause.iter))
            clause.ifs = [self._logged(test) for test in clause.ifs]
        node.elt = self._logged(node.elt)
        return node

    visit_ListComp = visit_SetComp = visit_GeneratorExp = _visit_comprehension

    def _visit_branch(self, node: ast.If | ast.While) -> None:
        test = self._logged(node.test)
        node.test = ast.Constant(None)  # so that generic_visit does not rewrite the test again
        self.generic_visit(node)
        node.test = test

    def _logged(self, node: ast.expr) -> ast.expr:
        """An expression that has the value of `node`, and logs its evaluation."""
        if isinstance(node, ast.BoolOp):  # each operand by itself, as Python may skip it
            node.values = [self._logged(value) for value in node.values]
            return node
        start = self._start_call(node)
        return _log_call("finish_evaluation", start, self.visit(node))

    def _start_call(self, node: ast.expr | ast.Assign | ast.AugAssign) -> ast.expr:
        """Add `node` to the traced nodes, and return the call that starts an evaluation of it."""
        names = names_always_read(node)
        updated = _updated_variable(node)
        count_variable = "" if updated in self._index_variables else updated
        node_index = len(self.traced_nodes)
        self.traced_nodes.append(TracedNode(copy.deepcopy(node), names, count_variable))
        values = ast.Tuple([ast.Name(name, ast.Load()) for name in names], ast.Load())
        return ast.copy_location(_log_call("start_evaluation", node_index, values), node)

    def _add_loop(self, node: ast.stmt | ast.expr) -> int:
        """Store the loop's lines, and return its number."""
        self.loop_lines.append(lines_of(node))
        return len(self.loop_lines) - 1


def _log_call(method: str, *arguments: Any) -> ast.expr:
    """A call of that `EventLog` method. Each argument is a syntax node or a constant."""
    function = ast.Attribute(ast.Name(LOG_VARIABLE, ast.Load()), method, ast.Load())
    nodes = [value if isinstance(value, ast.expr) else ast.Constant(value) for value in arguments]
    call = ast.Call(function, nodes, [])
    located = [node for node in nodes if hasattr(node, "lineno")]
    return ast.copy_location(call, located[-1]) if located else call


def _updated_variable(node: ast.AST) -> str:
    """The name n, for ``n += 1`` or ``n = n + 1``. Empty for anything else."""
    match node:
        case ast.AugAssign(ast.Name(name)):
            return name
        case ast.Assign([ast.Name(name)], value) if name in names_always_read(value):
            return name
    return ""
