import os
import subprocess
import sys

import pytest
from helpers import environment, load_render_loop, slow_case, write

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


def test_only_a_sketchs_neighbour_can_hide_a_library(tmp_path, monkeypatch):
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


HARMFUL = "raise RuntimeError('a neighbour was taken for a library')"
PACKAGES = {
    "numpy",
    "PIL",
    "fpdf",
    "pptx",
    "lxml",
    "fontTools",
    "uharfbuzz",
    "filelock",
    "py5_tools",
}
ABSENT_BUT_TRIED = {"brotli", "defusedxml", "cryptography", "matplotlib", "colour"}


@pytest.mark.parametrize(
    "file_format", ["svg", "html", slow_case("pdf"), slow_case("pptx"), slow_case("gif")]
)
def test_no_neighbour_hides_what_an_export_imports(sweeplib, tmp_path, file_format):
    for name in {*sys.stdlib_module_names, *PACKAGES, *ABSENT_BUT_TRIED, "py5", "sweeplib"}:
        write(tmp_path / f"class/{name}.py", HARMFUL)
    write(tmp_path / "class/numbers.py", "import random\nBOMBS = random.randint(7, 7)")
    write(tmp_path / "class/html.py", "from numbers import *\ndef title(): return f'{BOMBS} bombs'")
    text = """
        import py5, random, statistics
        import numbers as mine
        from html import title
        def draw():
            py5.text(title(), 9, 9)
            print(mine.BOMBS, title(), random.choice([1]), statistics.mean([2]))
    """
    done = sweeplib("export", write(tmp_path / "class/s.py", text), "--format", file_format)
    assert (done.stdout.splitlines()[0], done.stderr) == ("7 7 bombs 1 2", "")


def test_a_sketch_and_a_package_may_have_a_librarys_name(tmp_path):
    write(tmp_path / "email/__init__.py", "")
    write(tmp_path / "email/parts.py", "from . import text\nWORD = text.WORD")
    write(tmp_path / "email/text.py", "WORD = 'own'")
    text = """
        import py5, random, email.parts
        def choice(): return random.choice([email.parts.WORD])
        def draw(): pass
    """
    assert load_render_loop(write(tmp_path / "random.py", text)).sketch.names["choice"]() == "own"


def test_a_slip_in_a_neighbour_with_a_librarys_name_is_reported(refusal, tmp_path):
    write(tmp_path / "class/code.py", "A = 1\nB = (")
    path = write(tmp_path / "class/s.py", "import py5\nfrom code import A\ndef draw(): pass")
    assert "code.py, line 2" in refusal("export", path, "--format", "svg")


def test_the_folder_that_python_itself_puts_first_hides_nothing(sweeplib, tmp_path):
    for name in "random", "numbers", "html", "csv", "string", "token", "argparse", "copy":
        write(tmp_path / f"{name}.py", HARMFUL)
    write(tmp_path / "s.py", "import sweeplib.sketch\nimport py5\ndef draw(): pass")
    sweeplib("export", "s.py", "--format", "svg")
    command = [sys.executable, "s.py"]  # as a Run button does
    done = subprocess.run(command, cwd=tmp_path, env=environment(), capture_output=True, timeout=60)
    assert b"sweeplib export" in done.stderr
