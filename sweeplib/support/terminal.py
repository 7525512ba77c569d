"""Getting on with a terminal: its language, encodings, Ctrl-C, shell and progress line."""

import io
import math
import os
import re
import shlex
import signal
import sys
import time
import unicodedata
from contextlib import suppress

from sweeplib.support.language import printable, translator


def system_language() -> str:
    names = "LC_ALL", "LC_MESSAGES", "LANG"
    spoken = next(filter(None, map(os.environ.get, names)), "")
    if not spoken and sys.platform == "win32":
        import ctypes
        import locale

        spoken = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    elif not spoken and sys.platform == "darwin":  # an editor, unlike Terminal, sets no LANG
        import plistlib

        path = os.path.expanduser("~/Library/Preferences/.GlobalPreferences.plist")
        with suppress(OSError, ValueError, LookupError), open(path, "rb") as file:
            spoken = plistlib.load(file)["AppleLanguages"][0]
    return "ja" if spoken.lower().startswith("ja") else "en"


def prepare_terminal() -> None:
    """Let ★ and Japanese through in any locale."""
    for stream in sys.stdout, sys.stderr:
        if isinstance(stream, io.TextIOWrapper):
            encoding = "utf-8" if stream.encoding == "ascii" else stream.encoding
            stream.reconfigure(encoding=encoding, errors="backslashreplace", line_buffering=True)


def handle_interrupts() -> None:
    """Ctrl-C, a closed terminal and a polite kill all tidy up, and a second cannot disturb that."""
    interrupted_at = -math.inf

    def interrupt(*_: object) -> None:
        nonlocal interrupted_at
        if time.monotonic() - interrupted_at > 2:
            interrupted_at = time.monotonic()
            raise KeyboardInterrupt

    for name in "SIGINT", "SIGTERM", "SIGHUP":
        is_wanted = name != "SIGHUP" or signal.getsignal(getattr(signal, name, 2)) == signal.SIG_DFL
        if hasattr(signal, name) and is_wanted:  # nohup has asked for SIGHUP to be ignored
            signal.signal(getattr(signal, name), interrupt)


def print_error(sentence: str) -> None:
    print(printable(f"sweeplib: {sentence}"), file=sys.stderr)


def display_width(text: str) -> int:
    """Columns taken: a Japanese character takes two."""
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in text)


def command_line(words: list[str]) -> str:
    """A command that can be pasted into this system's shell."""
    words = ["uv", "run"] * ("UV_RUN_RECURSION_DEPTH" in os.environ) + words  # set by `uv run`
    if os.name == "nt":
        return " ".join(f'"{word}"' if re.search(r"[^\w=.\\/:-]", word) else word for word in words)
    return shlex.join(words)


def show_progress(done: int, total: int, lang: str, writing: bool = False) -> None:
    """A counter that rewrites its line, and clears it at the end. Only a terminal gets it."""
    if sys.stderr.isatty():
        t = translator(lang)
        doing = t("writing", "書き込み中") if writing else t("drawing", "描画中")
        text = f"{doing} {done} / {total or '?'}" if done != total else ""
        print(f"\r{text:<32}\r", end="", file=sys.stderr, flush=True)
