"""Many sketches drawn by one Java, which is slow to start."""

import json
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from helpers import TIMEOUT, environment

from sweeplib.export import png
from sweeplib.support.workers import run_in_worker, time_limit


def draw_with_real_py5(jobs, folder, snapped=True):
    """`jobs` is {name: (sketch, stars, frames)}. Writes NAME-FRAME.png and NAME.json.

    Java moves strokes onto the pixel grid. To compare with shapes, which have none, turn that off.
    """
    env = environment(PYTHONPATH=str(Path(__file__).parent))
    assert run_in_worker(partial(_draw, jobs, folder, snapped), env=env).exit_code == 0


def _draw(jobs, folder, snapped):
    from sweeplib.desktop import java
    from sweeplib.runtime.loaded_sketch import load_sketch
    from sweeplib.runtime.render_loop import RenderLoop
    from sweeplib.runtime.sketch_file import SketchFile

    with time_limit(TIMEOUT):
        java.start(headless=True)
    import py5

    from sweeplib.desktop.canvas import HeadlessCanvas

    class Unsnapped(HeadlessCanvas):
        @contextmanager
        def drawing(self, frame_count):
            with super().drawing(frame_count):
                py5.hint(py5.ENABLE_STROKE_PURE)
                yield

    for name, (path, stars, numbers) in jobs.items():
        with time_limit(TIMEOUT):
            canvas = (HeadlessCanvas if snapped else Unsnapped)(folder, 1, False)
            canvas.seed()
            loop = RenderLoop(load_sketch(SketchFile(path, stars)), canvas, name)
            loop.setup()
            for number in numbers:
                loop.draw(number)
                data = png.encode(canvas.picture().strips(), 144)
                (folder / f"{name}-{number}.png").write_bytes(data)
        answers = loop.sketch.hooks.functions.get("answers")
        (folder / f"{name}.json").write_text(json.dumps(answers, default=float))
