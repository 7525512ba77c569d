"""Tell a poor attempt from no attempt, by what the code holds."""

import ast

from sweeplib.student_code.submission import has_addition


def does_any_work(tree: ast.AST) -> bool:
    """Whether the code adds anything up, or builds or changes a list in a function or a loop."""
    for node in ast.walk(tree):
        match node:
            case ast.FunctionDef() | ast.For() | ast.While() if _builds_or_changes_list(node):
                return True
    return has_addition(tree)


def is_placeholder(statement: ast.stmt) -> bool:
    """True for a line that works nothing out: `pass`, `raise`, `return cell` or `n = 0`."""
    match statement:
        case ast.Pass() | ast.Raise() | ast.Return(None | ast.Name()):
            return True
    return isinstance(getattr(statement, "value", None), ast.Constant)


def _builds_or_changes_list(tree: ast.AST) -> bool:
    for node in ast.walk(tree):
        match node:
            case ast.Subscript(ctx=ast.Store()) | ast.ListComp() | ast.Slice():
                return True
            case ast.Call(ast.Attribute()):  # such as row.append(x) or row.reverse()
                return True
    return False
