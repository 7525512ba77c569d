"""An export replaces what the same command wrote, however that is spelt, and nothing else."""

import shlex
import shutil

import pytest
from helpers import ROOT, SKETCHES, names, wait_for, write
from solutions import PLAIN

from sweeplib.cli import main
from sweeplib.desktop import launch

SKETCH = """
    import py5
    shade = 10  # ★
    def draw():
        py5.background(shade)
"""


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "project"
    for name in "a/s.py", "b/s.py", "sketches/own.py":
        write(folder / name, SKETCH)
    for name in "1.py", "2.py", "class/1.py", "class/2.py":
        write(folder / name, PLAIN)
    shutil.make_archive(folder / "class", "zip", folder / "class")
    monkeypatch.chdir(folder)
    return folder


@pytest.fixture
def command_of(monkeypatch):
    """The text that a command line gives to its export, which is not started."""
    found = []
    monkeypatch.setattr(launch, "export", lambda job: found.append(job.command))
    monkeypatch.setattr(launch, "run", lambda job, _: found.append(job.command))
    monkeypatch.setattr(launch, "build_page", lambda build, *_: found.append(build.args[-1]))
    monkeypatch.setattr("sweeplib.support.terminal.handle_interrupts", lambda: None)
    monkeypatch.setattr("sweeplib.support.terminal.prepare_terminal", lambda: None)

    def run(line):
        with pytest.raises(SystemExit):
            main(shlex.split(line))
        return found.pop()

    return run


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("export a/s.py", "export b/../a/s"),
        ("export a/s.py", "export '{project}/a/s.py' --out '{project}/exports'"),
        ("export own", "export sketches/own.py"),
        ("export visits", "export '{sketches}/visits.py' --out some/where"),
        ("export visits", "export visits --scale 2 --crop --transparent --timeout 5"),
        ("export visits --set h=4", "run visits --set h=4 --fullscreen"),
        ("export visits --set h=4 --set w=5", "export visits --set w=５ --set h=3 --set h=4"),
        ("export visits --set bombs=[(0,1)]", "export visits --set 'bombs = [(0, 1),]'"),
        ("export visits --lang ja", "export visits --set lang=ja"),
        ("export visits --board b.txt", "export visits --board '{project}/b.txt'"),
        ("export visits --frames 1-3,last", "export visits --frames last,3,1-2,2"),
        ("export visits --frames 4-last", "export visits --frames 9,5-last,4,last"),
        ("export own --loop 1.py", "export own --set loop=../1.py"),
        ("export own --loop class.zip/1.py", "export own --loop '{project}/class.zip/1.py'"),
        ("playground own --board b.txt", "playground sketches/own.py --board a/../b.txt"),
    ],
)
def test_the_same_command_spelt_otherwise(project, command_of, first, second):
    second = second.format(project=project, sketches=SKETCHES)
    assert command_of(first) == command_of(second)


def test_different_commands(project, command_of):
    options = ["", "--set h=4", "--set h=5", "--set w=4", "--board 1.txt", "--board 2.txt"]
    options += ["--lang ja", "--lang en", "--frames 5", "--frames 5-6", "--frames 5,7"]
    options += ["--frames 5-7", "--frames last", "--frames 5-last", "--frames 5,last"]
    options += ["--loop 1.py", "--loop 2.py", "--loop class.zip/1.py", "--loop class.zip/2.py"]
    lines = [f"export a/s.py {option}" for option in options] + ["export b/s.py", "export visits"]
    options = ["", "visits", "visits game", "game visits", "a/s.py", "b/s.py", "--lang ja"]
    options += ["--exercise count", "--exercise life", "--board 1.txt", "--board 2.txt"]
    lines += [f"playground {option}" for option in options]
    commands = [command_of(line) for line in lines]
    shutil.copy(SKETCHES / "visits.py", project / "sketches")
    commands.append(command_of("export visits"))
    assert len(set(commands)) == len(commands)


def test_it_is_not_the_working_folder_that_counts(project, command_of, monkeypatch):
    from_above = command_of("export a/s.py")
    monkeypatch.chdir(project / "a")
    assert command_of("export s.py --out ../exports") == from_above
    monkeypatch.chdir(project / "b")
    assert command_of("export s.py --out ../exports") != from_above


def test_a_moved_project_keeps_its_commands(project, command_of, monkeypatch):
    lines = ["export own --board b.txt --loop class.zip/1.py", "export visits", "playground own"]
    before = [command_of(line) for line in lines]
    monkeypatch.chdir(shutil.copytree(project, project.parent / "授業/1組"))
    assert [command_of(line) for line in lines] == before


def test_an_edit_replaces_and_another_sketch_does_not(sweeplib, project):
    def export(folder):
        path, options = project / folder / "s.py", ["--format=svg", "--out", project / "exports"]
        return sweeplib("export", path, *options).stdout

    picture, kept = project / "exports/s.svg", project / "exports/kept1-s.svg"
    export("a")
    first = picture.read_bytes()
    write(project / "a/s.py", SKETCH.replace("10", "20"))
    assert export("a") == f"Saved {picture}\n"
    edited = picture.read_bytes()
    assert export("b") == f"Kept the earlier s.svg as {kept}\nSaved {picture}\n"
    assert kept.read_bytes() == edited != first
    assert b"s.py" not in edited and b"project" not in edited


def test_the_windows_keys_keep_another_commands_frames(sweeplib, window, tmp_path):
    one_cell = "--set", "only_cell=(1,1)", "--set", "autoplay=False"
    frames, kept = tmp_path / "exports/visits", tmp_path / "exports/kept1-visits"
    sweeplib("export", "visits", "--frames", "1-3")
    before = [path.read_bytes() for path in sorted(frames.iterdir())]
    shown = window("visits", *one_cell)
    for number in 1, 2:
        shown.reaches(f"{number} / 9")
        shown.press("s")
        wait_for(lambda: shown.output.count("Saved") == number)  # noqa: B023
        shown.press("Right")
    assert names(frames) == ["visits-0001.png", "visits-0002.png"]
    shown.press("e")
    wait_for(lambda: "Saved 9 frames" in shown.output)
    assert f"Kept 3 earlier frames in {kept}" in shown.output
    assert sweeplib("export", "visits", *one_cell).stdout == f"Saved 9 frames in {frames}\n"
    assert [path.read_bytes() for path in sorted(kept.iterdir())] == before
    assert names(tmp_path / "exports") == ["kept1-visits", "visits"]


@pytest.mark.slow
@pytest.mark.parametrize(("file_format", "suffix"), [("pdf", ".pdf"), ("svg", "")])
def test_the_answer_keys_have_their_own_name(sweeplib, tmp_path, file_format, suffix):
    for pages in "sheets", "keys":
        sweeplib("export", "worksheet", "--format", file_format, "--set", f"pages={pages}")
    assert set(names(tmp_path / "exports")) == {f"worksheet{suffix}", f"worksheet-keys{suffix}"}


def test_so_they_have_when_a_released_sketch_is_edited(sweeplib, tmp_path):
    text = (ROOT / "tests/released/sketches/worksheet.py").read_text("utf-8")
    for pages in "sheets", "keys":
        path = write(tmp_path / "test.py", text.replace('pages = "both"', f'pages = "{pages}"'))
        sweeplib("export", path, "--format=svg")
    assert "Answer key" not in (tmp_path / "exports/test/test-0001.svg").read_text("utf-8")
    assert "Answer key" in (tmp_path / "exports/test-keys/test-keys-0001.svg").read_text("utf-8")
