"""Rewrite a program's syntax tree so that it logs what it does as it runs.

The added calls go to an `EventLog`, which the code finds in the global named by `LOG_VARIABLE`.
They return their argument, or a stand-in that acts like it, so the code computes what it always
did. Line numbers are kept.
"""

import ast
from collections.abc import Sequence
from functools import lru_cache
from types import CodeType
from typing import Any, NamedTuple

from sweeplib.student_code.program import compile_source, parse
from sweeplib.support.source import Source
from sweeplib.support.syntax_tree import Comprehension, find_nodes, lines_of, replaced
from sweeplib.support.variables import names_read, names_set
from sweeplib.tracing.aims import Aim, find_aims
from sweeplib.tracing.board_syntax import BoardSyntax
from sweeplib.tracing.statements import StatementDescriber
from sweeplib.tracing.trace import Scope, ScopeKind, Statement

LOG_VARIABLE = "__event_log__"


class InstrumentedCode(NamedTuple):
    """The compiled program, and the lists to which its events refer, as `Trace` has them."""

    code: CodeType
    scopes: list[Scope]
    statements: list[Statement]
    subscripts: list[str]


@lru_cache(maxsize=32)  # the lesson's loop and its mistakes are traced again and again
def instrument(source: Source) -> InstrumentedCode:
    """Raises `InputError` for a syntax error."""
    compile_source(source.text, source)  # some, such as a stray `return`, show only now
    tree = parse(source)
    rewriter = _Rewriter(tree)
    code = compile_source(ast.fix_missing_locations(rewriter.visit(tree)), source)
    return InstrumentedCode(code, rewriter.scopes, rewriter.statements, rewriter.subscripts)


class _Rewriter(ast.NodeTransformer):
    """Each method learns all that it needs from a node before it rewrites the node's parts."""

    def __init__(self, tree: ast.Module) -> None:
        self._syntax = BoardSyntax(tree)
        self._describer = StatementDescriber(tree, self._syntax)
        self._aims = find_aims(tree, self._syntax)
        self._recursive_functions = _recursive_functions(tree)
        self._current_scope: int | None = None
        self._while_counters: Sequence[str] = ()  # of the while loop that is being rewritten
        self.scopes: list[Scope] = []
        self.statements: list[Statement] = []
        self.subscripts = [use.board_name for use in self._syntax.uses.values()]
        # Copies, as a row's variable refers to parts of another statement, which get rewritten.
        self._rows = {node: _getter(use.board, use.row) for node, use in self._syntax.uses.items()}

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        has_docstring = ast.get_docstring(node) is not None
        docstring = node.body[:1] if has_docstring else []
        lines = set(lines_of(node)).difference(*map(lines_of, docstring)) | {node.lineno}
        variables = [each.arg for each in node.args.args if each.arg not in self._syntax.names]
        outer_scope, self._current_scope = self._current_scope, None
        scope = self._add_scope("function", node, sorted(lines), variables)
        body = self._rewrite_body(scope, node, node.body)
        self._current_scope = outer_scope
        node.body = [
            *docstring,
            _log_statement(node, "call", scope, *_names(variables)),
            _try_finally(node, body, _log_statement(node, "end_call", scope)),
        ]
        return node

    def visit_For(self, node: ast.For) -> ast.AST:
        variables = _target_variables(node.target)
        scope = self._add_scope("for", node, lines_of(node), variables)
        node.iter = _log_call("passes", scope, self.visit(node.iter))
        enter = _log_statement(node, "enter", scope, *_names(variables))
        node.body = [enter, *self._rewrite_body(scope, node, node.body)]
        node.orelse = self._rewrite_block(node.orelse)
        return node

    def visit_While(self, node: ast.While) -> list[ast.AST]:
        """A pass begins before the test, which may be the bounds check or read the cell."""
        counters = [name for name in _names_in_order(node.test) if name in names_set(node)]
        scope = self._add_scope("while", node, lines_of(node), counters)
        aim = self._aims.get(node)
        if aim and aim.position == 0:
            tested = names_read(node.test)
            checks_aim = tested & names_read(aim.use.row) and tested & names_read(aim.use.column)
            self.scopes[scope] = self.scopes[scope]._replace(test_checks_aim=bool(checks_aim))

        outer_counters, self._while_counters = self._while_counters, counters
        start = [_log_call("enter_while", scope, _getter(*_names(counters)))]
        if aim and aim.position == 0:
            start.append(_aim_call(scope, aim))
        node.test = ast.BoolOp(ast.And(), [*start, self._logged_test(node.test)])
        node.body = self._rewrite_body(scope, node, node.body, first_position=1)
        self._while_counters = outer_counters
        node.orelse = [_log_statement(node, "done", scope), *self._rewrite_block(node.orelse)]
        return [
            _log_statement(node, "begin_loop", scope),
            _try_finally(node, [node], _log_statement(node, "end_while", scope)),
        ]

    def _visit_comprehension(self, node: Comprehension) -> ast.AST:
        if any(clause.is_async for clause in node.generators):
            return node
        outer_scope = self._current_scope
        for clause in node.generators:
            variables = _target_variables(clause.target)
            scope = self._add_scope("comprehension", clause, lines_of(node), variables)
            clause.iter = _log_call("passes", scope, self.visit(clause.iter))
            self._current_scope = scope
            start = [_log_call("enter", scope, *_names(variables))]
            if aim := self._aims.get(clause):
                start.append(_aim_call(scope, aim))
            clause.ifs = [*start, *map(self._logged_test, clause.ifs)]
        if isinstance(node, ast.DictComp):
            node.key, node.value = self.visit(node.key), self._logged_test(node.value)
        else:
            node.elt = self._logged_test(node.elt)
        self._current_scope = outer_scope
        return node

    visit_ListComp = visit_SetComp = visit_DictComp = visit_GeneratorExp = _visit_comprehension

    def visit_If(self, node: ast.If) -> ast.AST:
        node.test = self._logged_test(node.test)
        node.body = self._rewrite_block(node.body)
        node.orelse = self._rewrite_block(node.orelse)
        return node

    def visit_Return(self, node: ast.Return) -> ast.AST:
        if node.value:
            node.value = self._logged_test(node.value)
        return node

    def visit_Expr(self, node: ast.Expr) -> list[ast.AST]:
        before = []
        if isinstance(node.value, ast.Call):
            start = self._start_call(self._describer.describe_call(node.value))
            before.append(ast.copy_location(ast.Expr(start), node))
        return [*before, *self._rewrite_simple_statement(node)]

    def _visit_assignment(self, node: ast.Assign | ast.AugAssign) -> list[ast.AST]:
        statement = self._describer.describe_assignment(node)
        assigned = set(statement.assigned)
        if assigned and assigned <= set(self._while_counters) & set(statement.variables):
            # A for loop advances its counter without a logged line, too.
            return self._rewrite_simple_statement(node)
        number = len(self.statements)
        start = ast.copy_location(ast.Expr(self._start_call(statement)), node)
        result = _log_statement(node, "assigned", number, *_names(statement.assigned))
        return [start, *self._rewrite_simple_statement(node), result]

    visit_Assign = visit_AugAssign = _visit_assignment

    def _rewrite_simple_statement(self, node: ast.stmt) -> list[ast.AST]:
        """The statement, and after it a look at any board that it may have changed or renamed."""
        after = []
        if lists := self._syntax.lists_changed_by(node):
            after.append(_log_statement(node, "compare", _getter(*lists)))
        if self._syntax.may_rename_board(node):
            after.append(_log_statement(node, "find_names"))
        return [self.generic_visit(node), *after]

    visit_AnnAssign = visit_Delete = _rewrite_simple_statement

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        """Replace the ``x[i]`` of ``x[i][j]`` by a stand-in that logs the use of its cell."""
        if node not in self._syntax.uses or isinstance(node.ctx, ast.Del):
            return self.generic_visit(node)
        subscript = self._describer.subscript_numbers[node]
        is_read = isinstance(node.ctx, ast.Load)
        row = node.value
        if isinstance(row, ast.Subscript):
            node.value = _log_call("row", subscript, is_read, row.value, self.visit(row.slice))
        else:
            node.value = _log_call("named_row", subscript, is_read, row, self._rows[node])
        node.slice = self.visit(node.slice)
        return node

    def _rewrite_body(
        self, scope: int, node: ast.stmt, body: list[ast.stmt], first_position: int = 0
    ) -> list[ast.stmt]:
        """The body of a scope, with its aim. `first_position` is that of its first statement."""
        aim = self._aims.get(node)
        outer_scope, self._current_scope = self._current_scope, scope
        rewritten: list[ast.stmt] = []
        for position, statement in enumerate(body, first_position):
            if aim and aim.position == position:
                rewritten.append(ast.copy_location(ast.Expr(_aim_call(scope, aim)), statement))
            rewritten += self._rewrite_block([statement])
        self._current_scope = outer_scope
        return rewritten

    def _rewrite_block(self, block: list[ast.stmt]) -> list[ast.stmt]:
        module = ast.Module(block, [])
        self.generic_visit(module)
        return module.body

    def _logged_test(self, node: ast.expr) -> ast.expr:
        """An expression that has the value of `node`, and logs its evaluation."""
        if isinstance(node, ast.BoolOp):  # each operand by itself, as Python may skip it
            node.values = [self._logged_test(value) for value in node.values]
            return node
        if isinstance(node, ast.Constant | ast.Starred):
            return self.visit(node)
        start = self._start_call(self._describer.describe_test(node))
        return _log_call("result", start, self.visit(node))

    def _start_call(self, statement: Statement) -> ast.expr:
        """Add the statement to the list, and return the call that logs its start."""
        self.statements.append(statement)
        return _log_call("start", len(self.statements) - 1, *_names(statement.variables))

    def _add_scope(
        self, kind: ScopeKind, node: ast.AST, lines: Sequence[int], variables: list[str]
    ) -> int:
        """Add the scope to the list, and return its number."""
        is_recursive = node in self._recursive_functions
        scope = Scope(kind, list(lines), self._current_scope, variables, is_recursive)
        if aim := self._aims.get(node):
            scope = scope._replace(board_name=aim.use.board_name, cell_names=aim.index_names)
        if aim and aim.offsets:
            row, column = aim.offsets
            scope = scope._replace(
                cell_names=[row.base, column.base],
                has_offsets=True,
                wraps=row.wraps or column.wraps,
            )
        self.scopes.append(scope)
        return len(self.scopes) - 1


def _aim_call(scope: int, aim: Aim) -> ast.expr:
    board, *indices = aim.use
    if not aim.offsets:
        return _log_call("aim", scope, _getter(board, *indices, *indices, *indices))
    row, column = aim.offsets
    cell = _names([row.base, column.base])
    return _log_call("aim", scope, _getter(board, *indices, row.sum, column.sum, *cell))


def _getter(*values: ast.expr) -> ast.expr:
    """A lambda that gives these values. The log calls it, and ignores any error."""

    def safe_subscript(node: ast.expr) -> ast.expr | None:
        if not isinstance(node, ast.Subscript):
            return None
        parts = replaced(node.value, safe_subscript), replaced(node.slice, safe_subscript)
        return _log_call("item", *parts)

    def as_read(node: ast.expr) -> ast.expr:
        return ast.parse(ast.unparse(node), mode="eval").body

    body = replaced(ast.Tuple([as_read(value) for value in values], ast.Load()), safe_subscript)
    no_parameters = ast.arguments([], [], None, [], [], None, [])
    return ast.Lambda(no_parameters, body)


def _log_call(method: str, *arguments: Any) -> ast.expr:
    """A call of that `EventLog` method. Each argument is a syntax node or a constant."""
    function = ast.Attribute(ast.Name(LOG_VARIABLE, ast.Load()), method, ast.Load())
    nodes = [value if isinstance(value, ast.expr) else ast.Constant(value) for value in arguments]
    call = ast.Call(function, nodes, [])
    located = [node for node in nodes if hasattr(node, "lineno")]
    return ast.copy_location(call, located[-1]) if located else call


def _log_statement(located_at: ast.stmt, method: str, *arguments: Any) -> ast.stmt:
    return _on_first_line(ast.Expr(_log_call(method, *arguments)), located_at)


def _try_finally(located_at: ast.stmt, body: list[ast.stmt], last: ast.stmt) -> ast.stmt:
    return ast.copy_location(ast.Try(body, [], [], [last]), located_at)


def _on_first_line(statement: ast.stmt, located_at: ast.stmt) -> ast.stmt:
    """Python reports an error in a method call at the call's last line."""
    statement.lineno = statement.end_lineno = located_at.lineno
    statement.col_offset = statement.end_col_offset = located_at.col_offset
    return statement


def _names(variables: Sequence[str]) -> list[ast.expr]:
    return [ast.Name(name, ast.Load()) for name in variables]


def _names_in_order(node: ast.expr) -> list[str]:
    names = sorted(find_nodes(node, ast.Name), key=lambda name: (name.lineno, name.col_offset))
    return list(dict.fromkeys(name.id for name in names))


def _target_variables(target: ast.expr) -> list[str]:
    return [name for name in _names_in_order(target) if name in names_set(target)]


def _recursive_functions(tree: ast.Module) -> set[ast.AST]:
    """The functions that call themselves, directly or through others."""
    functions = find_nodes(tree, ast.FunctionDef)
    called: dict[str, set[str]] = {function.name: set() for function in functions}
    for function in functions:
        for call in find_nodes(function, ast.Call):
            match call.func:
                case ast.Name(name) | ast.Attribute(ast.Name("self"), name) if name in called:
                    called[function.name].add(name)
    for _ in functions:
        for names in called.values():
            names.update(*[called[name] for name in names])
    return {function for function in functions if function.name in called[function.name]}
