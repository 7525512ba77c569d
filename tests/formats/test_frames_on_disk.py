import io
import os
import shutil
import threading

import numpy as np
import pytest
from helpers import names, pixels
from PIL import Image

from sweeplib.formats import png
from sweeplib.formats.output import Output
from sweeplib.formats.pages import Document
from sweeplib.player import Caption


def export(folder, numbers, color="red", as_file=""):
    output = Output(folder, "s")
    try:
        for number in numbers:
            output.add(number, Image.new("RGB", (4, 4), color), 144, Caption("t"), number)
        document = Document("s", output.pages, (4, 4), 144, 1, "en", False)
        return output.finish_file(as_file, document) if as_file else output.finish_frames()
    finally:
        output.discard()


@pytest.mark.parametrize("shape", [(1, 1, 3), (7, 5, 3), (5, 7, 4)])
def test_png_is_lossless(shape):
    array = np.random.default_rng(0).integers(0, 256, shape, np.uint8)
    image = Image.fromarray(array)
    data = png.encode(image, 1, 144)
    Image.open(io.BytesIO(data)).verify()
    assert np.array_equal(pixels(io.BytesIO(data), image.mode), array)


def test_png_of_a_plain_frame_is_about_as_small_as_pillows():
    image, usual = Image.new("RGB", (1920, 1080), "grey"), io.BytesIO()
    image.save(usual, "PNG")
    assert len(png.encode(image, 1, 144)) < 1.5 * usual.tell()


def test_only_untouched_frames_of_ours_are_removed(tmp_path):
    frames = tmp_path / "s"
    export(tmp_path, range(1, 6))
    (frames / "notes.txt").write_text("mine")
    shutil.copy(frames / "s-0001.png", frames / "s-0099.png")
    for edited in "s-0002.png", "s-0004.png":
        Image.new("RGB", (4, 4), "blue").save(frames / edited)
    said = export(tmp_path, [1, 2])
    assert "kept1-s-0002.png" in said and "Removed 2 other frames" in said
    kept = ["kept1-s-0002.png", "notes.txt", "s-0001.png", "s-0002.png", "s-0004.png", "s-0099.png"]
    assert (names(tmp_path), names(frames)) == (["s"], kept)


@pytest.mark.parametrize("failing_move", range(6))
def test_a_failure_while_swapping_is_undone(tmp_path, monkeypatch, failing_move):
    export(tmp_path, [1, 2, 3])
    before = {path: path.read_bytes() for path in (tmp_path / "s").iterdir()}
    replace, calls = os.replace, iter(range(99))

    def unreliable(source, target):
        if next(calls) == failing_move:
            raise OSError(28, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", unreliable)
    with pytest.raises(ValueError, match="No space"):
        export(tmp_path, [2, 3, 4], "blue")
    assert {path: path.read_bytes() for path in (tmp_path / "s").iterdir()} == before


def test_discarding_from_another_thread_waits_for_the_swap(tmp_path, monkeypatch):
    export(tmp_path, [1, 2, 3])
    output, replace = Output(tmp_path, "s"), os.replace
    for number in 1, 2:
        output.add(number, Image.new("RGB", (4, 4)), 144, Caption("t"), number)
    ctrl_c = threading.Thread(target=output.discard)

    def interrupted(source, target):
        replace(source, target)
        if ctrl_c.ident is None:
            ctrl_c.start()
            ctrl_c.join(0.2)

    monkeypatch.setattr(os, "replace", interrupted)
    output.finish_frames()
    ctrl_c.join()
    assert names(tmp_path / "s") == ["s-0001.png", "s-0002.png"]


def test_a_still_replaces_its_own_picture_and_keeps_any_other(tmp_path):
    (tmp_path / "s.png").write_text("mine")
    for color in "red", "blue":
        export(tmp_path, [1], color, as_file="png")
    assert names(tmp_path) == ["kept1-s.png", "s.png"]
    assert (tmp_path / "kept1-s.png").read_text() == "mine"


def test_a_locked_file_is_explained_and_kept(tmp_path, monkeypatch):
    def locked(*_):
        raise PermissionError(13, "in use by another process")

    (tmp_path / "s.pptx").write_text("earlier")
    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(ValueError, match="open in PowerPoint"):
        export(tmp_path, [1], as_file="pptx")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]
