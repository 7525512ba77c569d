"""Exercise files that students were handed, each as the commit in its name wrote it."""

from pathlib import Path

import pytest
from helpers import write

HERE = Path(__file__).parent


@pytest.mark.parametrize("commit", ["630f1fe", "99ec0e6", "366e027"])
def test_it_is_checked_once_solved(sweeplib, tmp_path, commit):
    starter = HERE / f"starter-{commit}.py"
    assert "not_attempted" in sweeplib("check", starter, status=1).stdout
    before, _, after = starter.read_text(encoding="utf-8").rpartition("pass")
    indent = before.rpartition("\n")[2]
    solution = [
        "places = [(a, b) for a in range(len(cell)) for b in range(len(cell[0]))]",
        "bombs = [(a, b) for a, b in places if cell[a][b] == -1]",
        "for y, x in set(places) - set(bombs):",
        "    cell[y][x] = sum(abs(a - y) < 2 and abs(b - x) < 2 for a, b in bombs)",
        "return cell",
    ]
    text = before + f"\n{indent}".join(solution) + after
    assert "right on all" in sweeplib("check", write(tmp_path / "my_loop.py", text)).stdout
