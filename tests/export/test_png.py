import io

import numpy as np
import pytest
from helpers import bitmap, pixels
from PIL import Image

from sweeplib.export import png


@pytest.mark.parametrize("shape", [(1, 1, 3), (7, 5, 3), (5, 7, 4), (301, 2000, 3)])
def test_png_is_lossless(shape):
    array = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    image = Image.fromarray(array)
    data = png.encode(bitmap(image).strips(), 144)
    Image.open(io.BytesIO(data)).verify()
    assert np.array_equal(pixels(io.BytesIO(data), image.mode), array)


def test_png_of_a_plain_frame_is_about_as_small_as_pillows():
    image, usual = Image.new("RGB", (1920, 1080), "grey"), io.BytesIO()
    image.save(usual, "PNG")
    assert len(png.encode(bitmap(image).strips(), 144)) < 1.5 * usual.tell()


@pytest.mark.parametrize("dpi", [144, 300])
def test_png_states_its_size_on_paper(dpi):
    with Image.open(io.BytesIO(png.encode([bitmap(Image.new("RGB", (2, 2)))], dpi))) as image:
        assert image.info["dpi"] == pytest.approx((dpi, dpi), abs=0.02)
