"""Read the facts that Python, or JPype, gives only in the text of an exception.

Every SyntaxError has the same type and fields, for example, so only its text says that a colon is
missing. All reading of such texts is in this module. Only the choice of a hint depends on it: if
a version of Python rewords a text, the user sees the same error with a more general hint or none.
tests/runtime/hints/test_python_wording.py provokes each text, and fails when that happens.
"""

import re
from enum import Enum, auto
from typing import NamedTuple

_MAX_TEXT_LENGTH = 300


class Problem(Enum):
    """What went wrong, where the exception's type does not say."""

    # SyntaxError
    MISSING_COLON = auto()
    ASSIGNMENT_AS_COMPARISON = auto()
    UNCLOSED_STRING = auto()
    UNBALANCED_BRACKETS = auto()
    MISSING_INDENT = auto()
    MISALIGNED_INDENT = auto()
    MISSING_COMMA = auto()
    # TypeError
    TUPLE_CALLED = auto()
    LIST_CALLED = auto()
    OTHER_VALUE_CALLED = auto()
    NOT_ITERABLE = auto()
    FLOAT_INDEX = auto()
    TUPLE_INDEX = auto()
    OTHER_NON_INTEGER_INDEX = auto()
    TEXT_PLUS_NUMBER = auto()
    NONE_FLOOR_DIVIDED = auto()
    # Other types
    NO_LENGTH_ATTRIBUTE = auto()
    WRONG_COUNT_TO_UNPACK = auto()
    LIST_INDEX_OUT_OF_RANGE = auto()
    NO_INPUT_TO_READ = auto()
    NO_THREADS = auto()


NOT_CALLABLE = {Problem.TUPLE_CALLED, Problem.LIST_CALLED, Problem.OTHER_VALUE_CALLED}

# For each type of exception, patterns to find in its text. The first that is found decides.
_PATTERNS: dict[type[BaseException], dict[Problem, str]] = {
    SyntaxError: {
        Problem.MISSING_COLON: "expected ':'",
        Problem.ASSIGNMENT_AS_COMPARISON: "meant '=='",
        Problem.UNCLOSED_STRING: "unterminated .*string",
        Problem.UNBALANCED_BRACKETS: "never closed|unmatched|does not match opening",
        Problem.MISSING_INDENT: "expected an indented",
        Problem.MISALIGNED_INDENT: "unexpected indent|unindent",
        Problem.MISSING_COMMA: "forgot a comma",
    },
    TypeError: {
        Problem.TUPLE_CALLED: "'tuple' object is not callable",
        Problem.LIST_CALLED: "'list' object is not callable",
        Problem.OTHER_VALUE_CALLED: "not callable",
        Problem.NOT_ITERABLE: "not iterable",
        Problem.FLOAT_INDEX: "indices must be integers.*float",
        Problem.TUPLE_INDEX: "indices must be integers.*, not '?tuple",
        Problem.OTHER_NON_INTEGER_INDEX: "indices must be integers",
        Problem.TEXT_PLUS_NUMBER: r"can only concatenate str|for \+: .(int|float). and .str.",
        Problem.NONE_FLOOR_DIVIDED: "for //: 'NoneType'",
    },
    # Its field `name` will not do: Python 3.11 leaves that empty for `x.length = 3`.
    AttributeError: {Problem.NO_LENGTH_ATTRIBUTE: "has no attribute 'length'"},
    ValueError: {Problem.WRONG_COUNT_TO_UNPACK: "values to unpack"},
    IndexError: {Problem.LIST_INDEX_OUT_OF_RANGE: "^list "},
    EOFError: {Problem.NO_INPUT_TO_READ: "reading a line"},
    RuntimeError: {Problem.NO_THREADS: "can't start new thread"},
}
_NO_MATCHING_OVERLOAD = r"No matching overloads found for (?:\*static\* )?[\w.]+\.(\w+)(\(.*?\))"


class RejectedJavaCall(NamedTuple):
    """A call of a Java method that has no form for the arguments given."""

    method: str  # as Java spells it: "strokeWeight"
    argument_types: str  # "(str,int)"
    has_text_argument: bool


def identify_problem(error: BaseException) -> Problem | None:
    """The problem that the text of `error` describes, or None if it is none of those known."""
    for error_type, patterns in _PATTERNS.items():
        if not isinstance(error, error_type):
            continue
        # The whole text of a SyntaxError holds the file's name too.
        text = str(error.msg if isinstance(error, SyntaxError) else error)
        for problem, pattern in patterns.items():
            if re.search(pattern, text):
                return problem
    return None


def unbound_variable(error: UnboundLocalError) -> str:
    """The variable's name, or "" if it is not found. Python gives this error no `name`."""
    quoted = re.search(r"'(\w+)'", str(error))
    return quoted[1] if quoted else ""


def rejected_java_call(error: BaseException) -> RejectedJavaCall | None:
    """The call that JPype refused, if that is what `error` reports."""
    found = re.search(_NO_MATCHING_OVERLOAD, first_line(error))
    if not found:
        return None
    method, argument_types = found.groups()
    return RejectedJavaCall(method, argument_types, has_text_argument="str" in argument_types)


def first_line(error: BaseException) -> str:
    """The first line of the error's text, cut to a length that can be shown."""
    return str(error).strip().split("\n")[0][:_MAX_TEXT_LENGTH]
