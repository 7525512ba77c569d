from xml.etree import ElementTree

import numpy as np
import pytest
from helpers import bitmap, pixels
from PIL import Image, ImageSequence

from sweeplib.export.crop import drawn_area
from sweeplib.export.output import ExportWriter
from sweeplib.player import Caption
from sweeplib.scene.items import Box, Scene, Shape

SPOTS = [(10, 20, 30, 140), None, (50, 130, 60, 290)]  # together: 50×270 from (10, 20)


def spotted(spot, mode="RGB", paper="grey"):
    image = Image.new(mode, (100, 300), paper)
    if spot:
        image.paste("red", spot)
    return image


def export(folder, kind, pictures):
    with ExportWriter(folder, "s", kind, crop=True) as output:
        for number, picture in enumerate(pictures, 1):
            output.add(number, picture, 144, Caption("t"), number)
        output.finish(numbered=True)
    return sorted(folder.rglob(f"*.{kind}"))


@pytest.mark.parametrize(("mode", "paper"), [("RGB", "grey"), ("RGBA", (9, 9, 9, 0))])
def test_all_pngs_are_cut_to_one_box(tmp_path, mode, paper):
    frames = [spotted(spot, mode, paper) for spot in SPOTS]
    for path, frame in zip(export(tmp_path, "png", map(bitmap, frames)), frames, strict=True):
        assert np.array_equal(pixels(path, mode), pixels(frame, mode)[20:290, 10:60])


def test_a_gif_is_cut(tmp_path):
    frames = [spotted(spot) for spot in SPOTS]
    with Image.open(*export(tmp_path, "gif", map(bitmap, frames))) as gif:
        for shown, frame in zip(ImageSequence.Iterator(gif), frames, strict=True):
            assert np.array_equal(pixels(shown), pixels(frame)[20:290, 10:60])


def test_all_svgs_are_cut_to_one_box(tmp_path):
    boxes = Box(10, 20, 20, 120), Box(50.5, 130, 9, 160)
    scenes = [Scene(100, 300, 0xFFCCCCCC, (Shape("rect", b, 0xFFFF0000, None),)) for b in boxes]
    roots = [ElementTree.parse(path).getroot() for path in export(tmp_path, "svg", scenes)]
    sizes = [[root.get(name) for name in ("viewBox", "width", "height")] for root in roots]
    assert sizes == [["10 20 50 270", "50", "270"]] * 2


def test_an_empty_picture_stays_whole(tmp_path):
    assert pixels(*export(tmp_path, "png", [bitmap(spotted(None))])).shape == (300, 100, 3)


def test_ink_in_the_last_corner_is_no_margin():
    image = spotted((50, 200, 100, 300), paper="black")
    assert drawn_area(bitmap(image)._replace(background=0)) == (50, 200, 100, 300)


@pytest.mark.slow
def test_minesweeper_is_cut_to_its_board(sweeplib, tmp_path):
    sweeplib("export", "minesweeper", "--crop")
    assert pixels(tmp_path / "exports/minesweeper.png").shape == (151, 151, 3)
