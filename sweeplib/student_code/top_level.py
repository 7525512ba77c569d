"""What the syntax of a file's top-level statements says about how they run."""

import ast

from sweeplib.support.syntax_tree import find_nodes

CAUGHT_FUNCTION = "__caught__"  # the name of the global that `with_caught_errors_noted` calls
_EXIT_FUNCTIONS = {"exit", "quit", "sys.exit", "os._exit"}


def without_main_test(statement: ast.stmt) -> list[ast.stmt]:
    """The statements under ``if __name__ == "__main__":``. Any other stands for itself."""
    match statement:
        case ast.If(ast.Compare(ast.Name("__name__"), [ast.Eq()], [ast.Constant("__main__")])):
            return statement.body
    return [statement]


def never_goes_on(statement: ast.stmt) -> bool:
    """Whether the next line is never reached, whatever is typed for an input() in this one."""
    match statement:
        case ast.Expr(ast.Call(function)):
            return ast.unparse(function) in _EXIT_FUNCTIONS
        case ast.While(ast.Constant(value)):
            return bool(value) and not find_nodes(statement, ast.Break)
        case ast.Try(body, handlers):
            return all(never_goes_on(block[-1]) for block in [body, *(h.body for h in handlers)])
    return False


def with_caught_errors_noted(statement: ast.stmt) -> ast.stmt:
    """If it is a `try`, change it so that each `except` first calls `CAUGHT_FUNCTION`."""
    if isinstance(statement, ast.Try):
        for handler in statement.handlers:
            call = ast.Expr(ast.Call(ast.Name(CAUGHT_FUNCTION, ast.Load()), [], []))
            handler.body.insert(0, ast.fix_missing_locations(ast.copy_location(call, handler)))
    return statement
