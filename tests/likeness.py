"""Pictures from a browser and a PDF viewer, and where one differs from real py5's."""

import io
import shutil
import subprocess
from base64 import b64decode, b64encode

import numpy as np
import pytest
from helpers import TIMEOUT
from PIL import Image, ImageChops, ImageDraw, ImageFilter

from sweeplib.export import pdf, svg
from sweeplib.export.document import Document, Page
from sweeplib.player import Caption
from sweeplib.scene import fonts
from sweeplib.scene.geometry import corners, transform_point
from sweeplib.scene.items import Text, walk

EVEN, EDGE = 3, 48  # of 255
_RENDER = """
const [source, done] = arguments, image = new Image();
image.onerror = () => done(null);
image.onload = () => {
  const canvas = document.createElement("canvas");
  [canvas.width, canvas.height] = [image.width, image.height];
  canvas.getContext("2d").drawImage(image, 0, 0);
  done(canvas.toDataURL());
};
image.src = source;
"""


def in_browser(browser, scene):
    """The scene's SVG file as an <img> shows it, where it can reach nothing outside itself."""
    source = "data:image/svg+xml;base64," + b64encode(svg.svg_file(scene).encode()).decode()
    png = browser.execute_async_script(_RENDER, source)
    assert png, "the browser refused the SVG"
    return Image.open(io.BytesIO(b64decode(png.partition(",")[2])))


def on_paper(scene, folder):
    """The scene's PDF as Poppler shows it."""
    if not shutil.which("pdftoppm"):
        pytest.skip("looking at a PDF needs pdftoppm")
    pdf.write(document([scene], dpi=72), folder / "page.pdf")
    # Drawn large and reduced, or Poppler would fatten thin lines to whole pixels.
    command = ["pdftoppm", "-r", "144", folder / "page.pdf"]
    done = subprocess.run(command, capture_output=True, check=True, timeout=TIMEOUT)
    assert not done.stderr
    return Image.open(io.BytesIO(done.stdout)).reduce(2)


def document(pictures, dpi=144, size=None):
    pages = [Page(k, picture, Caption(f"page {k}"), k) for k, picture in enumerate(pictures, 1)]
    return Document("test", pages, size or pictures[0][:2], dpi, 2, "en", False)


def unlike(scene, picture, truth):
    """The first spot at which a picture of the scene differs from the true one, or None.

    Each program rounds the place of a letter in its own way, so text is compared at half size.
    """
    picture, truth = picture.convert("RGB"), truth.convert("RGB")
    assert picture.size == truth.size
    lettered = Image.new("1", picture.size)
    for item in walk(scene):
        if isinstance(item, Text) and (ink := fonts.glyph_bounds(item)):
            edge = [
                transform_point(corner, item.matrix)
                for corner in corners(ink.inset(-3, -3, -3, -3))
            ]
            ImageDraw.Draw(lettered).polygon(edge, 1)
    if spot := _differing(Image.composite(truth, picture, lettered), truth):
        return spot
    spot = _differing(picture.reduce(2), truth.reduce(2))
    return spot and (2 * spot[0], 2 * spot[1])


def _differing(*pictures):
    """After a slight blur, an even area must have one colour in both pictures.

    Any other pixel must be near the colours that are within a pixel of it in the other picture.
    """
    a, b = (picture.filter(ImageFilter.BoxBlur(1)) for picture in pictures)
    apart = np.asarray(ImageChops.difference(a, b))
    rows, columns, colours = np.unravel_index(np.flatnonzero(apart > EVEN), apart.shape)
    steps = np.mgrid[-1:2, -1:2].reshape(2, 9, 1)
    near = (rows + steps[0]).clip(0, a.height - 1), (columns + steps[1]).clip(0, a.width - 1)
    around = [np.asarray(picture)[*near, colours].astype(np.int16) for picture in (a, b)]
    wrong = (np.ptp(around[0], axis=0) == 0) & (np.ptp(around[1], axis=0) == 0)
    for first, second in around, around[::-1]:
        wrong |= np.maximum(second.min(0) - first[4], first[4] - second.max(0)) > EDGE
    return (int(columns[wrong][0]), int(rows[wrong][0])) if wrong.any() else None
