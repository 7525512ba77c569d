"""One item of each kind, the thin and the small among them."""

import py5


def setup():
    py5.size(400, 120)
    py5.background(255)
    py5.line(20, 20, 60, 100)
    py5.no_stroke()
    py5.fill(255, 232, 168)
    py5.rect(80, 30, 60, 60)
    py5.fill(0, 90, 156)
    py5.circle(180, 60, 10)
    py5.triangle(210, 90, 240, 30, 270, 90)
    py5.fill(0)
    py5.text_size(24)
    py5.text("8", 290, 70)
    py5.text("マス", 330, 70)


py5.run_sketch()
