import re
import shlex

import pytest
from helpers import ROOT, SKETCHES, load_render_loop, names, write

from sweeplib.cli.arguments import make_parser

PAGES = [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]
README = (ROOT / "README.md").read_text("utf-8")
# Bare words, and quoted ones with nothing that PowerShell 5.1 or a POSIX shell would expand.
IN_ANY_SHELL = re.compile(r'uv( +([\w=./-]+|"[\w=,()\[\]]+"))+( +# .*)?', re.ASCII)


def commands(page):
    blocks = re.findall(r"```sh\n(.*?)```", page.read_text("utf-8"), re.S)
    return [line.strip() for line in "".join(blocks).splitlines() if line.strip()]


def test_links_and_pictures_exist():
    for page in PAGES:
        for target in re.findall(r'(?:\]\(|src=")(?!https:)([^)"]+)', page.read_text("utf-8")):
            name, _, anchor = target.partition("#")
            path = page.parent / name if name else page
            assert path.is_file(), (page.name, target)
            if anchor:
                text = re.sub("[,.]", "", path.read_text("utf-8").lower())
                headings = re.findall("^#+ (.*)", text, re.M)
                assert anchor.replace("-", " ") in headings, (page.name, target)


@pytest.mark.parametrize("name", ["README.md", "docs/ja.md"])
def test_the_first_pages_commands_can_be_pasted_into_powershell(name):
    lines = commands(ROOT / name)
    assert len(lines) > 5
    assert [line for line in lines if not IN_ANY_SHELL.fullmatch(line)] == []


def test_every_command_is_one_that_sweeplib_has():
    lines = [shlex.split(line, comments=True) for page in PAGES for line in commands(page)]
    ours = [words[words.index("sweeplib") + 1 :] for words in lines if "sweeplib" in words]
    assert all(make_parser("en").parse_args(words).command for words in ours)


@pytest.mark.parametrize(
    ("old", "new", "ending"),
    [
        ("range(-1, 2)", "range(-2, 3)", "differs from the lesson's count"),
        ("ni, nj = i + di, j + dj", "ni, nj = (i + di) % h, (j + dj) % w", "differs from"),
        ("if 0 <= ni < h and 0 <= nj < w:", "if True:", "IndexError"),
    ],
)
def test_the_readmes_experiments(tmp_path, old, new, ending):
    assert f"`{new}`" in README
    text = (SKETCHES / "visits.py").read_text("utf-8").replace(old, new)
    last = load_render_loop(write(tmp_path / "visits.py", text)).sketch.player.steps[-1]
    assert ending in last.caption.alt


@pytest.mark.slow
def test_the_example_sketch_exports(sweeplib, tmp_path):
    code = re.search(r"```python\n(.*?)```", (ROOT / "docs/own-sketch.md").read_text("utf-8"), re.S)
    sweeplib("export", write(tmp_path / "own.py", code[1]), "--set", "directions=4")
    assert len(names(tmp_path / "exports/own")) == 4


def test_every_path_on_the_architecture_page_exists():
    text = (ROOT / "docs/architecture.md").read_text("utf-8")
    paths = set(re.findall(r"\b[a-z_]+/[a-z_./]*(?:/|\.(?:py|txt|toml|md|sh))(?![\w])", text))
    assert len(paths) > 50
    missing = [p for p in paths if not (ROOT / p).exists() and not (ROOT / "sweeplib" / p).exists()]
    assert missing == []
