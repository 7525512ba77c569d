"""Each line of a sketch runs once, wherever its size() stands."""

import pytest
from helpers import load_render_loop, write

from sweeplib.playground.running_sketch import RunningSketch
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.errors import InputError

SKETCHES = {
    "constant": "def setup():\n print('x')\n py5.size(200, 50)",
    "one line": "def setup(): print('x'); py5.size(200, 50); py5.fill(0)",
    "computed": "n = []\ndef setup():\n n.append(print('x'))\n py5.size(200 * len(n), 50)",
    "local": "def setup():\n w = print('x') or 200\n py5.size(w, 50)",
    "by a helper": (
        "w = 1\ndef load():\n global w\n w *= 200\n print('x')\n"
        "def setup():\n load()\n py5.size(w, 50)"
    ),
    "in a branch": "def setup():\n print('x')\n if 0: py5.size(9, 9)\n else: py5.size(200, 50)",
    "settings": "def settings():\n print('x')\n py5.size(200, 50)\ndef setup(): py5.fill(0)",
    "settings calls": "def s(): py5.size(200, 50)\ndef settings():\n s()\n print('x')",
    "before density": "def setup():\n py5.size(200, 50)\n print('x')\n py5.pixel_density(1)",
    "nested": (
        "def main():\n w = 200\n def setup():\n  print('x')\n  py5.size(w, 50)\n"
        " py5.run_sketch()\nmain()"
    ),
    "imported": "from base import setup",
    "static": "from py5 import *\nprint('x')\nsize(200, 50)",
    "static computed": "from py5 import *\nfor w in [200]:\n print('x')\n size(w, 50)\n fill(0)",
}


@pytest.mark.parametrize("name", SKETCHES)
def test_a_line_above_size_runs_once(tmp_path, capsys, name):
    write(tmp_path / "base.py", f"import py5\n{SKETCHES['local']}")
    path = write(tmp_path / "s.py", f"import py5\n{SKETCHES[name]}")
    running = RunningSketch(SketchFile(path))
    running.draw()
    assert capsys.readouterr().out == "x\n"
    assert running.sketch.hooks.size[:2] == (200, 50)
    assert running.recorder.module.width == 200


@pytest.mark.parametrize("width", ["W", "int('200')"])
def test_what_is_set_above_size_holds(tmp_path, width):
    text = f"""
        import py5
        W = 200
        def setup():
            py5.background(7)
            py5.fill(9)
            py5.no_loop()
            py5.size({width}, 50)
            py5.rect(1, 1, 2, 2)
    """
    loop = load_render_loop(write(tmp_path / "s.py", text))
    picture = loop.surface.picture()
    assert (picture.background, picture.items[0].fill) == (0xFF070707, 0xFF090909)
    assert not loop.sketch.hooks.looping


def test_a_line_above_a_plain_size_knows_the_width(tmp_path, capsys):
    text = "import py5\ndef setup():\n print(py5.width)\n py5.size(200, 50)"
    load_render_loop(write(tmp_path / "s.py", text))
    assert capsys.readouterr().out == "200\n"


def test_a_sketch_may_call_its_own_setup(tmp_path, capsys):
    text = "import py5\ndef setup():\n py5.size(9, 9)\n return 'x'\ndef draw(): print(setup())"
    load_render_loop(write(tmp_path / "s.py", text)).draw(1)
    assert capsys.readouterr().out == "x\n"


def test_a_second_size_is_refused(tmp_path):
    text = "import py5\ndef setup():\n py5.size(9, 9)\n py5.size(8, 8)"
    with pytest.raises(InputError, match="once"):
        load_render_loop(write(tmp_path / "s.py", text))
