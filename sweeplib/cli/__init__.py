"""The `sweeplib` command: arguments in, messages out."""

from sweeplib.cli.commands import main

__all__ = ["main"]
