import sys

import numpy as np
from helpers import REFERENCE, SKETCHES, film, pixels, write
from real_py5 import draw_with_real_py5

ORIGINAL = """
    import py5
    from sweeplib import count_bombs, make_board
    cells = count_bombs(make_board(10, 10, [(1, 2), (2, 0)]))
    def setup():
        py5.size(500, 500)
        py5.text_align(py5.CENTER, py5.CENTER)
        py5.text_size(40)
    def draw():
        for i in range(10):
            for j in range(10):
                py5.fill(255)
                py5.rect(j * 50, i * 50, 50, 50)
                py5.fill(0)
                py5.text(cells[i][j], j * 50 + 25, i * 50 + 25)
"""


def test_the_port_equals_the_original(sweeplib, tmp_path):
    no_fonts = write(tmp_path / "fonts.conf", "<fontconfig></fontconfig>")
    done = sweeplib("export", "minesweeper", env={"FONTCONFIG_FILE": str(no_fonts)})
    differs = pixels(tmp_path / "exports/minesweeper.png") != pixels(
        REFERENCE / "original-board.png"
    )
    assert differs.mean() <= (0 if sys.platform == "linux" else 0.02)
    assert done.stderr == ""


def test_ten_by_ten_is_not_shrunk_and_more_is(tmp_path):
    jobs = {
        "original": (write(tmp_path / "original.py", ORIGINAL), {}, [1]),
        "port": (SKETCHES / "minesweeper.py", {"h": 10, "w": 10}, [1]),
        "wide": (SKETCHES / "minesweeper.py", {"h": 10, "w": 20, "bombs": []}, [1]),
    }
    draw_with_real_py5(jobs, tmp_path)
    original, port, wide = (pixels(tmp_path / f"{name}-1.png") for name in jobs)
    assert np.array_equal(port, original)
    assert wide[3, 478].min() == 255
    assert np.unique(wide[260:]).tolist() == [204]


def test_scale_redraws_and_transparent_drops_the_background(sweeplib, tmp_path):
    sweeplib("export", "minesweeper", "--scale", 2, "--transparent")
    large = pixels(tmp_path / "exports/minesweeper.png", "RGBA")
    assert large.shape == (1000, 1000, 4)
    assert (large[-1, -1, 3], large[10, 10].tolist()) == (0, [255] * 4)
    digit, small = large[10:90, 10:90, 0], pixels(REFERENCE / "original-board.png")[5:45, 5:45, 0]
    soft = [np.mean((part > 0) & (part < 255)) for part in (digit, small)]
    assert 0 < soft[0] < 0.7 * soft[1]  # an enlarged copy would keep its share of soft pixels


def test_neighbors_listing(capsys):
    film("neighbors", lang="ja")
    original = (REFERENCE / "original-console.txt").read_text(encoding="utf-8")
    assert capsys.readouterr().out.startswith(original)
    film("neighbors", lang="ja", i=0)
    assert capsys.readouterr().out.count("-> 盤面外") == 3 + 1
