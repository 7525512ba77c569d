"""Find the user's own line for whatever their code raised."""

import traceback
from collections.abc import Callable, Iterable

from sweeplib.runtime.hints.error_messages import in_words
from sweeplib.support.errors import InputError

Location = tuple[str, int | None]  # a file name and a line


def innermost_user_line(spots: Iterable[Location], is_users: Callable[[str], bool]) -> Location:
    """The innermost of these, given from the outside in, that lies in a user's file."""
    return [("", None), *((name, line) for name, line in spots if line and is_users(name))][-1]


def explain_error(error: BaseException, is_users: Callable[[str], bool]) -> InputError:
    """The record of `error`. `is_users` tells the user's files, by name, from libraries."""
    if isinstance(error, KeyboardInterrupt):
        raise error
    if isinstance(error, InputError) and error.place:
        return error
    frames = list(traceback.walk_tb(error.__traceback__))
    spots: list[Location] = [(frame.f_code.co_filename, line) for frame, line in frames]
    if isinstance(error, SyntaxError):
        spots.append((error.filename or "", error.lineno))
    users = [(frame, line) for frame, line in frames if is_users(frame.f_code.co_filename)]
    frame, line = users[-1] if users else (None, 0)
    fault = error if isinstance(error, InputError) else InputError(*in_words(error, frame, line))
    fault.kind = type(error).__name__
    return fault.at(*innermost_user_line(spots, is_users))
