"""Describe a test, an assignment or a call for a trace, so that its values can be put in later."""

import ast

from sweeplib.support.syntax_tree import find_nodes, names_always_read, paired_targets, replaced
from sweeplib.support.variables import names_set
from sweeplib.tracing.board_syntax import BoardSyntax
from sweeplib.tracing.line_roles import LineRoles
from sweeplib.tracing.trace import Formula, Piece, Statement, StatementKind
from sweeplib.tracing.values import as_code, is_shown, plain

# Stands on each side of a piece's number while a formula is text. Code can hold no such character.
_SEPARATOR = "\0"
_OPERATORS = {ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.Div: "/", ast.FloorDiv: "//"}
_OPERATORS |= {ast.Mod: "%", ast.Pow: "**", ast.LShift: "<<", ast.RShift: ">>", ast.MatMult: "@"}
_OPERATORS |= {ast.BitOr: "|", ast.BitAnd: "&", ast.BitXor: "^"}


class StatementDescriber:
    """For the nodes of one syntax tree, which must not have been rewritten yet."""

    def __init__(self, tree: ast.Module, syntax: BoardSyntax) -> None:
        self.subscript_numbers = {node: number for number, node in enumerate(syntax.uses)}
        self._syntax = syntax
        self._roles = LineRoles(tree)
        self._index_variables: set[str] = set()
        for node in find_nodes(tree, ast.Subscript):
            self._index_variables.update(names_always_read(node.slice))

    def describe_test(self, test: ast.expr) -> Statement:
        variables = self._variables(test)
        formula = Formula("", self._pieces(test, variables), self._roles.role_of(test))
        chooses_directions = self._roles.chooses_directions(test)
        return Statement("test", test.lineno, variables, [], [formula], chooses_directions)

    def describe_call(self, call: ast.Call) -> Statement:
        variables = self._variables(call)
        formula = Formula("", self._pieces(call, variables))
        return Statement("call", call.lineno, variables, [], [formula])

    def describe_assignment(self, node: ast.Assign | ast.AugAssign) -> Statement:
        variables = self._variables(node)
        if isinstance(node, ast.Assign):
            pairs = paired_targets(node)
            sign = " = "
        else:
            pairs = [(node.target, node.value)]
            sign = f" {_OPERATORS[type(node.op)]}= "
        assigned = [name for target, _ in pairs for name in _variables_in_target(target)]
        formulas = []
        for target, value in pairs:
            pieces = self._pieces(value, variables)
            if _variables_in_target(target) and isinstance(node, ast.Assign):
                name = ast.unparse(target).strip("()")
                formulas.append(Formula(name, pieces, self._roles.role_of(target)))
            else:
                left = [*self._pieces(target, variables), Piece(sign)]
                formulas.append(Formula("", left + pieces, self._roles.role_of(target), len(left)))

        kind: StatementKind = "assignment"
        if any(target in self._syntax.uses for target, _ in pairs):
            kind = "write"
        elif len(assigned) == 1 and assigned[0] in set(variables) - self._index_variables:
            kind = "update"
        return Statement(kind, node.lineno, variables, assigned, formulas)

    def _variables(self, node: ast.AST) -> list[str]:
        """The variables whose values are put in. A board, a function or a list keeps its name."""
        keep_name = set(self._syntax.names)
        for part in ast.walk(node):
            match part:
                case ast.Call(ast.Name("len"), [ast.Name(name)]):
                    keep_name.update(["len", name])
                case ast.Call(ast.Name(name)) | ast.Subscript(ast.Name(name)):
                    keep_name.add(name)
                case ast.Attribute(ast.Name(name)):
                    keep_name.add(name)
                case ast.comprehension(target):
                    keep_name.update(names_set(target))
                case ast.arg(name):
                    keep_name.add(name)
        return [name for name in names_always_read(node) if name not in keep_name]

    def _pieces(self, node: ast.expr, variables: list[str]) -> list[Piece]:
        operations = find_nodes(node, ast.BinOp)
        bracketed = [operation.right for operation in operations]
        bracketed += [each.left for each in operations if isinstance(each.op, ast.Pow)]
        bracketed += [operation.operand for operation in find_nodes(node, ast.UnaryOp)]
        filled_in: list[Piece] = []

        def placeholder(part: ast.expr) -> ast.expr | None:
            match part:
                case ast.Name(name, ast.Load()) if name in variables:
                    piece = Piece(name, variable=variables.index(name))
                case ast.Subscript() if part in self.subscript_numbers:
                    piece = Piece(ast.unparse(part), subscript=self.subscript_numbers[part])
                case ast.Constant(str(text)) if is_shown(plain(text)):
                    piece = Piece(as_code(text))  # quoted as the values beside it are
                case ast.JoinedStr():  # an f-string would quote the separator
                    return part
                case _:
                    return None
            filled_in.append(piece._replace(needs_brackets=part in bracketed))
            return ast.Name(f"{_SEPARATOR}{len(filled_in) - 1}{_SEPARATOR}", ast.Load())

        pieces = []
        for k, text in enumerate(ast.unparse(replaced(node, placeholder)).split(_SEPARATOR)):
            if k % 2 == 1:
                pieces.append(filled_in[int(text)])
            elif text:
                pieces.append(Piece(text))
        return pieces


def _variables_in_target(target: ast.expr) -> list[str]:
    """i and j, for ``i, j = ...``. None at all unless it has only variables."""
    parts = target.elts if isinstance(target, ast.Tuple) else [target]
    names = [part.id for part in parts if isinstance(part, ast.Name)]
    return names if len(names) == len(parts) else []
