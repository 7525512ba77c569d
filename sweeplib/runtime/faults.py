"""Turn an exception from a user's code into an `InputError` that points at the user's line."""

import traceback
from collections.abc import Callable, Iterable
from types import FrameType
from typing import NamedTuple

from sweeplib.runtime.hints.error_messages import describe_error
from sweeplib.support.errors import InputError
from sweeplib.support.source import read_line


class Location(NamedTuple):
    filename: str
    line: int | None


def explain_error(
    error: BaseException,
    is_users_file: Callable[[str], bool],
    line_of_file: Callable[[str, int], str] = read_line,
) -> InputError:
    """The record of `error`. `is_users_file` tells a user's file name from a library's."""
    if isinstance(error, KeyboardInterrupt):
        raise error
    if isinstance(error, InputError) and error.place:
        return error

    calls: list[tuple[str, int | None]] = []
    users_frame: FrameType | None = None
    users_line = 0
    for frame, line in traceback.walk_tb(error.__traceback__):
        calls.append((frame.f_code.co_filename, line))
        if is_users_file(frame.f_code.co_filename):
            users_frame, users_line = frame, line
    if isinstance(error, SyntaxError):
        calls.append((error.filename or "", error.lineno))

    if isinstance(error, InputError):
        fault = error
    else:
        code = line_of_file(users_frame.f_code.co_filename, users_line) if users_frame else ""
        fault = InputError(*describe_error(error, users_frame, users_line, code))
    fault.kind = type(error).__name__
    fault.raised = _picklable_class(error)
    if type(error) is NameError or isinstance(error, ImportError):
        fault.missing_name = error.name or ""
    return fault.at(*innermost_user_line(calls, is_users_file))


def innermost_user_line(
    calls: Iterable[tuple[str, int | None]], is_users_file: Callable[[str], bool]
) -> Location:
    """The last of `calls`, which are file names with lines, that is in a user's file."""
    found = Location("", None)
    for filename, line in calls:
        if line and is_users_file(filename):
            found = Location(filename, line)
    return found


def _picklable_class(error: BaseException) -> type[BaseException]:
    """A fault is sent to another process, which cannot import a class of the user's own."""
    for candidate in type(error).__mro__:
        package = candidate.__module__.partition(".")[0]
        if package in ("builtins", "sweeplib") and issubclass(candidate, BaseException):
            return candidate
    return BaseException
