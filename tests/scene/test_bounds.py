import numpy as np
import pytest
from likeness import in_browser

from sweeplib.recorder.recorder import Recorder
from sweeplib.scene.bounds import painted_bounds


def drawn(code):
    recorder = Recorder()
    recorder.open(200, 200)
    exec(f"background(255); fill(0); stroke_weight(10)\n{code}", dict(vars(recorder.module)))
    return recorder.picture()


@pytest.mark.parametrize(
    "code",
    [
        "rect(20, 30, 40, 50)",
        "rect(-20, 150, 90, 90); circle(500, 9, 9)",
        "translate(100, 100); rotate(0.5); rect(0, 0, 40, 20)",
        "no_stroke(); translate(100, 100); rotate(0.5); ellipse(0, 0, 90, 20)",
        "triangle(60, 100, 140, 90, 140, 115)",
        "stroke_cap(PROJECT); line(50, 50, 120, 90)",
        "no_fill(); bezier(50, 100, 50, 0, 150, 190, 150, 100)",
        "text_size(50); text_align(CENTER); text('Ågy', 100, 100)",
        "text_size(50); text(' 爆弾。 ', 10, 100)",
        "square(50, 50, 9); no_stroke(); fill(255); square(0, 100, 99)",
    ],
)
def test_bounds_hug_the_ink(browser, code):
    picture = drawn(code)
    ys, xs = np.nonzero(np.asarray(in_browser(browser, picture).convert("L")) < 250)
    box = painted_bounds(picture)
    ink = xs.min(), ys.min(), xs.max() + 1, ys.max() + 1
    assert (box.x, box.y, box.right, box.bottom) == pytest.approx(ink, abs=1.5)


@pytest.mark.parametrize(
    "code", ["", "text(' ', 9, 9)", "circle(-50, 9, 9)", "stroke(0, 0); fill(255); square(9, 9, 9)"]
)
def test_nothing_to_see(code):
    assert painted_bounds(drawn(code)) is None
