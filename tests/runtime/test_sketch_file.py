"""An edit that the command line overrides gets a notice."""

import pytest
from helpers import write
from reading import edited

from sweeplib.runtime.sketch_file import SketchFile


def notices_after(folder, old, new, **options):
    file = SketchFile(edited(folder, "visits"), **options)
    file.read()
    assert file.notices == []
    edited(folder, "visits", old, new)
    file.read()
    return file.notices


def test_the_notice_names_the_option_and_the_line(tmp_path):
    board = write(tmp_path / "b.txt", "..*\n*..")
    for option, options in ("--set", {"settings": {"h": 4}}), ("--board", {"board": board}):
        (notice,) = notices_after(tmp_path, "h = 3", "h = 5", **options)
        assert notice.line == 7
        assert f"{option} overrides h" in notice.en and option in notice.ja


@pytest.mark.parametrize(
    ("old", "new"), [("w = 3", "w = 5"), ("h = 3", "h = 4"), ("rows", "lines")]
)
def test_an_edit_that_shows_gets_none(tmp_path, old, new):
    assert notices_after(tmp_path, old, new, settings={"h": 4}) == []


def test_a_text_that_cannot_be_read_keeps_no_earlier_notice(tmp_path):
    file = SketchFile(write(tmp_path / "mine.py", "def mousePressed(): pass"))
    file.read()
    assert file.notices
    write(file.path, "def mouse_pressed(")
    with pytest.raises(SyntaxError):
        file.read()
    assert file.notices == []
