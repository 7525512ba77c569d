"""Rewrite a syntax tree so that the code reports what it does as it runs.

The added calls go to a `Recorder` named `RECORDER`. They hand back their argument, or something
that acts like it, so the code computes what it always did. Line numbers are kept.
"""

import ast
import copy
from typing import Any, NamedTuple

from sweeplib.support.syntax_tree import find_nodes, lines_of, names_always_read
from sweeplib.tracing.neighbor_read import find_neighbor_read

RECORDER = "__recorder__"


class Site(NamedTuple):
    """A test, a value or an assignment whose working can be shown, and the variables it uses."""

    node: ast.expr | ast.Assign | ast.AugAssign
    names: tuple[str, ...]
    tally: str = ""  # the variable that it adds to, unless that is an index


class Instrumenter(ast.NodeTransformer):
    def __init__(self) -> None:
        self.sites: list[Site] = []
        self.loops: list[range] = []  # the lines of each loop
        self._indices: set[str] = set()
        self._while_counter = ""

    def visit_Module(self, node: ast.Module) -> ast.AST:
        for part in ast.walk(node):
            if isinstance(part, ast.Subscript):
                self._indices.update(names_always_read(part.slice))
            elif isinstance(part, ast.While):
                self._indices.update(names_always_read(part.test))
        for statement in node.body:  # the top level's own loops are no part of the function
            if find_nodes(statement, ast.FunctionDef | ast.Lambda):
                self.generic_visit(statement)
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        loop, read = self._loop(node), find_neighbor_read(node)
        self.generic_visit(node)
        node.iter = _call("each", loop, node.iter)
        if read:
            place = ast.parse(f"lambda: {ast.unparse(read.place)}", mode="eval").body
            report = ast.Expr(_call("aim", ast.increment_lineno(place, node.lineno - 1)))
            node.body.insert(0, ast.copy_location(report, node))
        return node

    def visit_While(self, node: ast.While) -> ast.AST:
        """The first variable in the test stands in for the counter of a for loop."""
        loop, names = self._loop(node), names_always_read(node.test)
        counter = ast.Name(names[0], ast.Load()) if names else ast.Constant(None)
        outer, self._while_counter = self._while_counter, names[0] if names else ""
        self._visit_branch(node)
        self._while_counter = outer
        turn = ast.With([ast.withitem(_call("turn", loop, counter))], node.body)
        node.body = [ast.copy_location(turn, node)]
        return node

    def visit_If(self, node: ast.If) -> ast.AST:
        self._visit_branch(node)
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        node.value = node.value and self._noted(node.value)
        return node

    def visit_Assign(self, node: ast.Assign | ast.AugAssign) -> ast.AST:
        if self._while_counter and _updated(node) == self._while_counter:
            return node  # what a for loop would do unseen
        start = self._start(node)
        self.generic_visit(node)
        node.value = _call("done", start, node.value)
        return node

    def visit_AugAssign(self, node: ast.AugAssign) -> list[ast.AST]:
        if isinstance(node.target, ast.Name):
            return [self.visit_Assign(node)]
        start = ast.copy_location(ast.Expr(self._start(node)), node)  # the target may raise
        return [start, self.generic_visit(node)]

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        outer = node.value if isinstance(node.value, ast.Subscript) else node
        node.slice = self.visit(node.slice)
        if outer is not node:
            outer.slice = self.visit(outer.slice)
        watcher = "row" if outer is node else "grid"
        outer.value = _call(watcher, self.visit(outer.value), isinstance(node.ctx, ast.Load))
        return node

    def _visit_comprehension(self, node: ast.ListComp | ast.SetComp | ast.GeneratorExp) -> ast.AST:
        for clause in node.generators:
            clause.iter = _call("each", self._loop(node), self.visit(clause.iter))
            clause.ifs = [self._noted(test) for test in clause.ifs]
        node.elt = self._noted(node.elt)
        return node

    visit_ListComp = visit_SetComp = visit_GeneratorExp = _visit_comprehension

    def _visit_branch(self, node: ast.If | ast.While) -> None:
        test, node.test = self._noted(node.test), ast.Constant(None)
        self.generic_visit(node)
        node.test = test

    def _noted(self, node: ast.expr) -> ast.expr:
        """Each side of an `and` or an `or` is noted by itself, as Python may skip it."""
        if isinstance(node, ast.BoolOp):
            node.values = [self._noted(value) for value in node.values]
            return node
        start = self._start(node)
        return _call("done", start, self.visit(node))

    def _start(self, node: ast.expr | ast.Assign | ast.AugAssign) -> ast.expr:
        names = names_always_read(node)
        tally = "" if _updated(node) in self._indices else _updated(node)
        self.sites.append(Site(copy.deepcopy(node), names, tally))
        values = ast.Tuple([ast.Name(name, ast.Load()) for name in names], ast.Load())
        return ast.copy_location(_call("start", len(self.sites) - 1, values), node)

    def _loop(self, node: ast.stmt | ast.expr) -> int:
        self.loops.append(lines_of(node))
        return len(self.loops) - 1


def _call(method: str, *arguments: Any) -> ast.expr:
    function = ast.Attribute(ast.Name(RECORDER, ast.Load()), method, ast.Load())
    nodes = [a if isinstance(a, ast.expr) else ast.Constant(a) for a in arguments]
    call = ast.Call(function, nodes, [])
    placed = [node for node in nodes if hasattr(node, "lineno")]
    return ast.copy_location(call, placed[-1]) if placed else call


def _updated(node: ast.AST) -> str:
    """n, for ``n += 1`` or ``n = n + 1``."""
    match node:
        case ast.AugAssign(ast.Name(name)):
            return name
        case ast.Assign([ast.Name(name)], value) if name in names_always_read(value):
            return name
    return ""
