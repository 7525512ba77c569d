import pytest
from helpers import load_render_loop, write


@pytest.mark.parametrize(
    ("code", "needs_own_pixels"),
    [
        ("py5.load_pixels()", True),
        ("py5.get_np_pixels()", True),
        ("py5.to_pil(0, 0, 9, 9)", True),
        ("py5.blend(0, 0, 1, 1, 0, 0, 1, 1, py5.ADD)", True),
        ("py5.apply_filter(py5.BLUR, 2)", True),
        ("py5.create_graphics(9, 9).set_pixels(0, 0, 0)", True),
        ("py5.get_graphics().load_pixels()", True),
        ("py5.pixels[py5.pixel_width]", False),
        ("py5.load_image('a.png').get_pixels(0, 0)", False),
        ("py5.apply_filter(py5.INVERT)", False),
        ("pixels = [].copy()", False),
    ],
)
@pytest.mark.parametrize("place", ["sketch", "imported mode", "neighbour"])
def test_which_sketches_count_their_pixels(tmp_path, code, needs_own_pixels, place):
    text = f"import py5\ndef draw():\n {code}"
    if place == "imported mode":
        text = text.replace("import py5", "").replace("py5.", "")
    elif place == "neighbour":
        write(tmp_path / "painter.py", text)
        text = "import py5\nfrom painter import draw"
    sketch = load_render_loop(write(tmp_path / "s.py", text)).sketch
    assert sketch.needs_own_pixels == needs_own_pixels
