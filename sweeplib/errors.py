"""The released names of `sweeplib.support.errors`, for users' programs that import them."""

from sweeplib.support.errors import (
    InputError,
    brief,
    in_japanese,
    is_whole,
    one_of,
    unreadable,
    whole_number,
)

__all__ = ["InputError", "brief", "in_japanese", "is_whole", "one_of", "unreadable", "whole_number"]
