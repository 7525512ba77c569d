import os
import sys

from helpers import load_render_loop, write


def test_a_module_saved_twice_in_a_moment_is_read_afresh_and_libraries_stay_cached(
    tmp_path, monkeypatch
):
    monkeypatch.setattr(sys, "dont_write_bytecode", False)
    sketch = write(tmp_path / "s.py", "import py5\nfrom own.shade import GREY\ndef draw(): pass")
    for grey in 10, 20:
        os.utime(write(tmp_path / "own/shade.py", f"GREY = {grey}"), (1, 1))
        assert load_render_loop(sketch).sketch.names["GREY"] == grey
    assert list(tmp_path.rglob("*.pyc")) == []
    assert not sys.dont_write_bytecode
