"""Check many files, each in a process of its own, so that none can stop the others."""

import glob
import json
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sweeplib.checking.result import Result
from sweeplib.errors import InputError

FILE_SECONDS = 30
_AT_ONCE = 8  # more than the cores, so that the waits for endless loops overlap


def python_files(paths: list[Path]) -> list[Path]:
    """The files named, and the solutions in and below the folders named."""
    found: list[Path] = []
    for path in paths:
        if path.is_dir():
            files = [file for file in sorted(path.rglob("*.py")) if _is_solution(file, path)]
        else:  # Windows leaves *.py for the program to expand
            files = [path] if path.exists() else sorted(map(Path, glob.glob(str(path))))
        if not files:
            raise InputError(f"there is no solution at {path}: name a .py file or a folder.")
        found += files
    return list(dict.fromkeys(found))


def _is_solution(file: Path, folder: Path) -> bool:
    """Not part of an environment, nor one of the sketches that `init` handed out."""
    parts = file.relative_to(folder).parts
    if any(part.startswith(".") or part in ("site-packages", "__MACOSX") for part in parts):
        return False
    try:
        text = file.read_bytes()
    except OSError:
        return True  # its row will say so
    return b"def count_bombs" in text or b"import py5" not in text


def check_files(files: list[Path]) -> Iterator[Result]:
    pool = ThreadPoolExecutor(_AT_ONCE)
    try:
        yield from pool.map(check_file, files)
    finally:
        pool.shutdown(cancel_futures=True)


def check_file(path: Path) -> Result:
    with tempfile.TemporaryDirectory() as folder:
        report = Path(folder) / "result.json"
        # -P keeps a student's random.py in the current folder from shadowing Python's own.
        python = [sys.executable, "-P", "-m", "sweeplib.checking.trial"]
        nowhere = subprocess.DEVNULL
        try:
            subprocess.run(
                [*python, str(path.absolute()), str(report)],
                stdin=nowhere,
                stdout=nowhere,
                stderr=nowhere,
                timeout=FILE_SECONDS,
            )
            return Result(*json.loads(report.read_text(encoding="utf-8")))
        except subprocess.TimeoutExpired:
            error = (
                f"it took more than {FILE_SECONDS} s: look for a sleep or a very long loop.",
                f"{FILE_SECONDS} 秒たっても終わりません。sleep や長いループを確かめてください。",
            )
        except FileNotFoundError:
            error = (
                "it ended Python before giving an answer: run the file by itself to see why.",
                "答えを出す前に Python が終了しました。ファイルを単独で実行してみてください。",
            )
        return Result(error=error)
