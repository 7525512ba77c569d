import pytest
from helpers import slow_case, wait_for, write

SKETCH = "import py5\ndef draw():\n    py5.background(255)\n    py5.text({!r}, 20, 60)"
NOTICE = "s.py: the font has no 💣 (U+1F4A3)"


@pytest.mark.parametrize("file_format", [slow_case("png"), slow_case("gif"), "pdf"])
def test_an_export_names_what_the_font_lacks(sweeplib, tmp_path, file_format):
    export = "export", "s.py", "--format", file_format, "--frames", "1-2"
    write(tmp_path / "s.py", SKETCH.format("爆 💣\ufe0f"))
    (line,) = sweeplib(*export).stderr.splitlines()
    assert f"{NOTICE}: " in line
    write(tmp_path / "s.py", SKETCH.format("爆\u3000●\n★\té"))
    assert sweeplib(*export).stderr == ""


def test_an_svg_leaves_it_to_the_viewers_fonts(sweeplib, tmp_path):
    done = sweeplib("export", write(tmp_path / "s.py", SKETCH.format("💣")), "--format", "svg")
    assert done.stderr == "" and "💣" in (tmp_path / "exports/s.svg").read_text(encoding="utf-8")


def test_a_window_says_it_once_for_each_save(window, tmp_path):
    write(tmp_path / "s.py", SKETCH.format("💣"))
    shown = window("s")
    wait_for(lambda: NOTICE in shown.output)
    write(tmp_path / "s.py", SKETCH.format("🚩"))
    wait_for(lambda: "the font has no 🚩 (U+1F6A9): " in shown.output)
    assert shown.output.count("\n") == 2
