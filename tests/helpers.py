import csv
import io
import json
import os
import subprocess
import tempfile
import time
from contextlib import contextmanager, redirect_stdout
from pathlib import Path
from textwrap import dedent

import numpy as np
import pytest
from PIL import Image

from sweeplib import make_board
from sweeplib.export.bitmap import Bitmap

ROOT = Path(__file__).parent.parent
SKETCHES = ROOT / "sketches"
REFERENCE = ROOT / "tests" / "reference"
TIMEOUT = 120
LESSON = make_board(3, 3, [(1, 2), (2, 0)])
COUNTS = [[0, 1, 1], [1, 2, -1], [-1, 2, 1]]


def environment(**changes):
    """No screen, and a Java that would not work if it were used."""
    inherited = {name: value for name, value in os.environ.items() if name != "DISPLAY"}
    fixed = {"JAVA_HOME": "/no/such/java", "PYTHONUTF8": "1", "LC_ALL": "C.UTF-8"}
    return {**inherited, **fixed, **changes}


def load_render_loop(sketch, **stars):
    """A packaged sketch, by name, or any by path, set up on a recorder in this process."""
    from sweeplib.recorder.recorder import install_recorder
    from sweeplib.runtime.loaded_sketch import load_sketch
    from sweeplib.runtime.render_loop import RenderLoop
    from sweeplib.runtime.sketch_file import SketchFile

    recorder = install_recorder()
    recorder.seed()
    path = SKETCHES / f"{sketch}.py" if isinstance(sketch, str) else sketch
    made = RenderLoop(load_sketch(SketchFile(path, stars)), recorder, path.stem)
    made.setup()
    return made


def scene(sketch, number=1, **stars):
    """One frame of it."""
    made = load_render_loop(sketch, **stars)
    made.draw(number)
    return made.frame(number).picture


def through_json(trace):
    """The trace as it is after it has come out of the sandbox."""
    from sweeplib.sandbox.replies import Outcome
    from sweeplib.tracing.confined import checked_result

    reply = json.dumps({"value": [trace, None, ""]}, allow_nan=False)
    return checked_result(Outcome(reply, []), trace.source.filename).trace


def notebook(*cells):
    """The text of a notebook with those code cells."""
    code = [{"cell_type": "code", "source": cell.splitlines(True)} for cell in cells]
    return json.dumps({"cells": [{"cell_type": "markdown", "source": "def no("}, *code]})


def marks_of(path, *options):
    """The verdict and the message of each file that `check` finds there, by its path inside."""
    from sweeplib.marking.command import check

    with tempfile.TemporaryDirectory() as folder, redirect_stdout(io.StringIO()):
        check([path], "en", Path(folder, "marks.csv"), *options)
        with open(Path(folder, "marks.csv"), encoding="utf-8-sig", newline="") as file:
            rows = list(csv.DictReader(file))
    return {
        Path(row["file"]).relative_to(path).as_posix(): (row["verdict"], row["message"])
        for row in rows
    }


def slow_case(*values):
    """One case of a parametrized test that is marked slow."""
    return pytest.param(*values, marks=pytest.mark.slow)


def pixels(picture, mode="RGB"):
    if isinstance(picture, Image.Image):
        return np.asarray(picture.convert(mode))
    with Image.open(picture) as image:
        return pixels(image, mode)


def bitmap(image):
    """A Pillow image as a frame. Its last pixel has the colour of its background."""
    values = np.frombuffer(image.convert("RGBA").tobytes("raw", "BGRA"), np.uint32)
    rows = values.reshape(image.height, image.width)
    return Bitmap(rows, image.mode == "RGBA", background=int(values[-1]) & 0xFFFFFF)


def write(path, text):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(dedent(text).lstrip("\n"), encoding="utf-8")
    return path


def at_start(folder, code):
    """A PYTHONPATH with which each Python, a worker too, runs that code first."""
    return str(write(folder / "start/sitecustomize.py", code).parent)


def with_frame_limit(folder, seconds):
    """A PYTHONPATH with which a window gives each frame only that long."""
    return at_start(
        folder, f"import sweeplib.desktop.window_state as m; m.FRAME_SECONDS = {seconds}"
    )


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
