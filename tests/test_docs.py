import re

from helpers import ROOT, names, write

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]


def test_links_and_pictures_exist():
    for page in PAGES:
        for target in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text("utf-8")):
            assert (page.parent / target).is_file(), (page.name, target)


def test_the_example_sketch_exports(sweeplib, tmp_path):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/own-sketch.md").read_text("utf-8"), re.S)
    sweeplib("export", write(tmp_path / "own.py", code[1]), "--set", "directions=4")
    assert len(names(tmp_path / "exports/own")) == 4
