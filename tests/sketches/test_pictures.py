import sys

import numpy as np
import pytest
from helpers import REFERENCE, SKETCHES, load_render_loop, pixels, write
from real_py5 import draw_with_real_py5


@pytest.mark.slow
@pytest.mark.parametrize("name", ["original", "minesweeper"])
def test_the_port_has_the_pixels_of_the_processing_program(sweeplib, tmp_path, name):
    no_fonts = write(tmp_path / "fonts.conf", "<fontconfig></fontconfig>")
    done = sweeplib("export", name, env={"FONTCONFIG_FILE": str(no_fonts)})
    differs = pixels(tmp_path / f"exports/{name}.png") != pixels(REFERENCE / "original-board.png")
    assert differs.mean() <= (0 if sys.platform == "linux" else 0.02)
    assert done.stderr == ""


@pytest.mark.slow
def test_ten_by_ten_is_not_shrunk_and_more_is(tmp_path):
    jobs = {
        "original": (SKETCHES / "original.py", {"h": 10, "w": 10}, [1]),
        "port": (SKETCHES / "minesweeper.py", {"h": 10, "w": 10}, [1]),
        "wide": (SKETCHES / "minesweeper.py", {"h": 10, "w": 20, "bombs": []}, [1]),
    }
    draw_with_real_py5(jobs, tmp_path)
    original, port, wide = (pixels(tmp_path / f"{name}-1.png") for name in jobs)
    assert np.array_equal(port, original)
    assert wide[3, 478].min() == 255
    assert np.unique(wide[260:]).tolist() == [204]


@pytest.mark.slow
def test_scale_redraws_and_transparent_drops_the_background(sweeplib, tmp_path):
    sweeplib("export", "minesweeper", "--scale", 2, "--transparent")
    large = pixels(tmp_path / "exports/minesweeper.png", "RGBA")
    assert large.shape == (1000, 1000, 4)
    assert (large[-1, -1, 3], large[10, 10].tolist()) == (0, [255] * 4)
    digit, small = large[10:90, 10:90, 0], pixels(REFERENCE / "original-board.png")[5:45, 5:45, 0]
    soft = [np.mean((part > 0) & (part < 255)) for part in (digit, small)]
    assert 0 < soft[0] < 0.7 * soft[1]  # an enlarged copy would keep its share of soft pixels


def test_neighbors_listing(capsys):
    load_render_loop("neighbors", lang="ja")
    original = (REFERENCE / "original-console.txt").read_text(encoding="utf-8")
    assert capsys.readouterr().out.startswith(original)
    load_render_loop("neighbors", lang="ja", i=0)
    assert capsys.readouterr().out.count("-> 盤面外") == 3 + 1
