"""Getting on with a terminal: its encodings, its Ctrl-C, its shell and its progress line."""

import io
import math
import os
import re
import shlex
import signal
import sys
import time
import unicodedata


def prepare_terminal() -> None:
    """Let ★ and Japanese through in any locale, and let Ctrl-C tidy up undisturbed."""
    interrupted_at = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal interrupted_at
        if time.monotonic() - interrupted_at > 2:  # a second press must not break into the tidying
            interrupted_at = time.monotonic()
            raise KeyboardInterrupt

    for number in signal.SIGINT, signal.SIGTERM:
        signal.signal(number, interrupt)
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if stream.encoding == "ascii" else stream.encoding
            stream.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)


def width(text: str) -> int:
    """Columns taken: a Japanese character takes two."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def command_line(words: list[str]) -> str:
    """A command that can be pasted into this system's shell."""
    if os.name == "nt":
        return " ".join(f'"{word}"' if re.search(r"[^\w=.\\/:-]", word) else word for word in words)
    return shlex.join(words)


def show_progress(done: int, total: int) -> None:
    """A counter that rewrites its line, and clears it at the end. Only a terminal gets it."""
    if sys.stderr.isatty():
        text = f"frame {done} of {total}" if done < total else ""
        print(f"\r{text:<32}\r", end="", file=sys.stderr, flush=True)
