import os
import sys

from helpers import load_render_loop, write

from sweeplib.student_code.program import StudentProgram
from sweeplib.student_code.stubs import captured_output
from sweeplib.support.source import read_source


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


def test_only_a_sketchs_neighbour_hides_a_library(tmp_path, monkeypatch):
    """A class's folder may hold any name, and must not change what another student imports."""
    monkeypatch.delitem(sys.modules, "this", raising=False)
    write(tmp_path / "this.py", "s = 'beside'")
    path = write(tmp_path / "s.py", "import py5\nfrom this import s\ndef draw(): pass")
    with captured_output():
        assert StudentProgram(read_source(path)).globals["s"].startswith("Gur Mra bs Clguba")
    del sys.modules["this"]
    assert load_render_loop(path).sketch.names["s"] == "beside"


def test_two_students_each_get_their_own_helper(tmp_path):
    programs = []
    for name in "ab":
        write(tmp_path / name / "helper.py", f"NAME = {name!r}")
        path = write(tmp_path / name / "s.py", "def f():\n import helper\n return helper.NAME\nf()")
        programs.append(StudentProgram(read_source(path)))
    assert [program.functions["f"]() for program in programs] == ["a", "b"]
    assert "helper" not in sys.modules
