import numpy as np
import pytest
from helpers import pixels
from PIL import Image
from pypdf import PdfReader


@pytest.mark.slow
def test_gif(sweeplib, tmp_path):
    sweeplib("export", "visits", "--format", "gif")
    sweeplib("export", "visits", "--frames", "last")
    path, delays, corners = tmp_path / "exports/visits.gif", [], set()
    with Image.open(path) as gif:
        assert (gif.n_frames, gif.info["loop"]) == (64, 0)
        for n in range(64):
            gif.seek(n)
            delays.append(gif.info["duration"])
            corners.add((*pixels(gif)[0, 0], *pixels(gif)[-1, -1]))
        error = pixels(gif).astype(int) - pixels(tmp_path / "exports/visits/visits-0064.png")
    assert delays == [500] * 63 + [3000]
    assert corners == {(204, 204, 204, 255, 255, 255)}
    assert np.abs(error).mean() < 0.2
    assert path.stat().st_size < 1_000_000


@pytest.mark.slow
def test_pdf_is_lossless(sweeplib, tmp_path):
    for file_format in "pdf", "png":
        sweeplib("export", "figure", "--format", file_format, "--pictures")
    (page,) = PdfReader(tmp_path / "exports/figure.pdf").pages
    assert np.array_equal(pixels(page.images[0].image), pixels(tmp_path / "exports/figure.png"))
