import os
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path
from textwrap import dedent

import numpy as np
from PIL import Image

from sweeplib import make_board

ROOT = Path(__file__).parent.parent
SKETCHES = ROOT / "sketches"
REFERENCE = ROOT / "tests" / "reference"
TIMEOUT = 120
LESSON = make_board(3, 3, [(1, 2), (2, 0)])
COUNTS = [[0, 1, 1], [1, 2, -1], [-1, 2, 1]]


def environment(**changes):
    """No screen, and a Java that would not work if it were used."""
    inherited = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    return {**inherited, "JAVA_HOME": "/no/such/java", "PYTHONUTF8": "1", **changes}


def pixels(picture, mode="RGB"):
    if isinstance(picture, Image.Image):
        return np.asarray(picture.convert(mode))
    with Image.open(picture) as image:
        return pixels(image, mode)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def names(folder):
    return sorted(path.name for path in folder.iterdir())


def wait_for(condition, seconds=40):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
    return result


@contextmanager
def virtual_screen(size):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-noreset"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield ":" + server.stdout.readline().decode().strip()
        finally:
            server.terminate()
