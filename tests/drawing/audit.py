"""Draw sketches with many ★ values in one process, and print every flaw in their text.

Run as: python audit.py '[["visits", {"h": 5}], ...]'
"""

import ast
import sys
from itertools import combinations

from sweeplib.catalog import PACKAGED
from sweeplib.runner import java
from sweeplib.runner.sketchfile import SketchFile


def main():
    java.start(headless=True)
    import py5

    from sweeplib.runner.canvas import applet
    from sweeplib.runner.capture import Capture
    from sweeplib.runner.loaded import load

    real_text, drawn = py5.text, []

    def measuring_text(string, x, y):
        graphics = applet().g
        font, size = graphics.g2.getFont(), graphics.g2.getFont().getSize2D()
        if string.strip():
            xs, ys = [], []
            for u, v in (x, y - 0.72 * size), (x + py5.text_width(string), y):
                xs.append(graphics.screenX(u, v))
                ys.append(graphics.screenY(u, v))
            boxed = any(not font.canDisplay(ord(char)) for char in string)
            drawn.append((string, size, boxed, min(xs), min(ys), max(xs), max(ys)))
        real_text(string, x, y)

    py5.text = measuring_text
    frames = 0
    for name, settings in ast.literal_eval(sys.argv[1]):
        sketch = load(SketchFile(PACKAGED / f"{name}.py", settings))
        capture = Capture(sketch)
        capture.canvas.stand_in_for_window(PACKAGED)
        capture.setup()
        total = len(sketch.player.steps) if sketch.player else 1
        numbers = range(1, total + 1) if total < 30 else [*range(1, total, total // 11), total]
        for number in numbers:
            drawn.clear()
            capture.draw(number)
            frames += 1
            for flaw in flaws(drawn, *capture.canvas.size):
                print("FLAW", name, str(settings)[:70], number, flaw)
    print("FRAMES", frames)


def flaws(drawn, width, height):
    for string, size, boxed, left, top, right, bottom in drawn:
        if boxed:
            yield f"no glyph: {string}"
        if left < 0 or top < 0 or right > width or bottom > height:
            yield f"clipped: {string}"
        if size < (9 if width == 500 else 20):
            yield f"tiny ({size:.0f} px): {string}"
    for (a, _, _, l1, t1, r1, b1), (b, _, _, l2, t2, r2, b2) in combinations(drawn, 2):
        if min(r1, r2) - max(l1, l2) > 1.5 and min(b1, b2) - max(t1, t2) > 1.5:
            yield f"overlap: {a} / {b}"


if __name__ == "__main__":
    main()
    java.leave(0)
