"""Nothing is lost: not to a new export, a failure, a kill or a second export."""

import errno
import itertools
import os
import pkgutil
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import ROOT, TIMEOUT, bitmap, names, pixels
from PIL import Image

from sweeplib.export.checksums import is_unedited_export
from sweeplib.export.formats import FORMATS
from sweeplib.export.output import ExportWriter
from sweeplib.export.staging import changing, recover
from sweeplib.player import Caption
from sweeplib.scene.items import Scene
from sweeplib.support.errors import InputError

# Dies without any clearing up, as in a kill, just before its n-th change to the disk.
DYING = """
import os, sys
from pathlib import Path
from sweeplib.export.output import ExportWriter
from sweeplib.export.staging import recover
from sweeplib.player import Caption
from sweeplib.export.bitmap import Bitmap
import filelock, numpy, zlib_ng.zlib_ng, concurrent.futures.thread

def export(folder, numbers=(2, 3, 4)):
    with ExportWriter(folder, "s") as output:
        for number in numbers:
            blue = Bitmap(numpy.full((4, 4), 0xFF, numpy.uint32))
            output.add(number, blue, 144, Caption("t"), number)
        output.finish(numbered=len(numbers) > 1)

def export_one(folder):
    export(folder, [1])

def die_at(left):
    def hook(event, arguments):
        nonlocal left
        writes = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
        if writes or event in ("os.rename", "os.remove", "os.mkdir", "os.rmdir"):
            if (left := left - 1) < 0:
                os.kill(os.getpid(), 9)
    sys.addaudithook(hook)

for line in sys.stdin:
    job, left, folder = line.rstrip().split(" ", 2)
    if not (child := os.fork()):
        die_at(int(left))
        globals()[job](Path(folder))
        os._exit(0)
    print(os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), flush=True)
"""


@pytest.fixture(scope="module")
def killed(tmp_path_factory):
    """Runs a function of DYING in a process that is killed. False if it finished before."""
    if not hasattr(os, "fork"):
        pytest.skip("the kills need fork")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    env = os.environ | {"TMPDIR": str(tmp_path_factory.mktemp("drafts"))}
    with subprocess.Popen([sys.executable, "-B", "-c", DYING], env=env, **pipes) as server:

        def run(job, changes, folder):
            print(job, changes, folder, file=server.stdin, flush=True)
            status = int(server.stdout.readline())
            assert status in (0, -9)
            return status == -9

        yield run


def add(output, numbers, color="red", kind="png"):
    for number in numbers:
        image = Image.new("RGB", (4, 4), color)
        picture = bitmap(image)
        if kind == "svg":
            picture = Scene(4, 4, 0xFF000000 + pixels(image)[0, 0, 0].item(), ())
        output.add(number, picture, 144, Caption("t"), number)


def export(folder, numbers, color="red", kind="png", name="s", command="", lang="en", **options):
    with ExportWriter(folder, name, kind, lang, command=command) as output:
        add(output, numbers, color, kind)
        return output.finish(**{"numbered": True, **options})


def contents(folder):
    paths = folder.rglob("*")
    return {path.relative_to(folder): path.is_dir() or path.read_bytes() for path in paths}


def earlier_export(folder, whose="edited"):
    """Frames 1 to 3 and s.png, among files that no export of PNGs may touch."""
    command = "another" if whose == "another command's" else ""
    export(folder, [1, 2, 3], command=command)
    export(folder, [1], command=command, numbered=False)
    export(folder, [1], kind="svg")
    (folder / "s/notes.txt").write_text("mine")
    if whose == "edited":
        for name in "s/s-0003.png", "s.png":
            (folder / name).write_text("edited")
    return contents(folder)


of_each_earlier_export = pytest.mark.parametrize("whose", ["ours", "edited", "another command's"])
MOVES = 8  # of frames 2 to 4 over frames 1 to 3: three out, two of hidden folders, and three in


def test_the_same_command_leaves_one_clean_set(tmp_path):
    export(tmp_path, range(1, 6))
    mine = ["kept1-s-0002.png", "notes.txt", "s-final.png", "t-0001.png"]
    for name in mine:
        shutil.copy(tmp_path / "s/s-0001.png", tmp_path / "s" / name)
    said = export(tmp_path, [1, 2], "blue")
    assert (
        said == f"Removed 3 other frames of the earlier export.\nSaved 2 frames in {tmp_path / 's'}"
    )
    assert names(tmp_path) == ["s"]
    assert names(tmp_path / "s") == sorted([*mine, "s-0001.png", "s-0002.png"])


@pytest.mark.parametrize("kind", ["png", "svg"])
@pytest.mark.parametrize("change", ["command", "edit", "copy"])
def test_any_other_set_of_frames_is_kept_whole(tmp_path, kind, change):
    frames, kept = tmp_path / "s", tmp_path / "kept1-s"
    export(tmp_path, range(1, 6), kind=kind, command="other" if change == "command" else "")
    if change == "edit":
        (frames / f"s-0004.{kind}").write_text("edited")
    elif change == "copy":
        shutil.copy(frames / f"s-0001.{kind}", frames / f"s-0099.{kind}")
    before = contents(frames)
    (frames / "notes.txt").write_text("mine")
    said = export(tmp_path, [2], "blue", kind)
    assert said == f"Kept {len(before)} earlier frames in {kept}\nSaved {frames / f's-0002.{kind}'}"
    assert contents(kept) == before
    assert names(frames) == ["notes.txt", f"s-0002.{kind}"]


@pytest.mark.parametrize("kind", FORMATS)
def test_another_commands_file_is_kept_though_it_looks_the_same(tmp_path, kind):
    export(tmp_path, [1], kind=kind, command="a", numbered=False)
    first, kept = (tmp_path / f"s.{kind}").read_bytes(), tmp_path / f"kept1-s.{kind}"
    said = export(tmp_path, [1], kind=kind, command="b", lang="ja", numbered=False)
    assert said.startswith(f"前からあった s.{kind} は、別の名前で残しました: {kept}\n")
    assert kept.read_bytes() == first and is_unedited_export(kept)


@pytest.mark.parametrize(("numbered", "name"), [(True, "s"), (False, "s.png")])
def test_going_to_and_fro_keeps_each_export_once(tmp_path, numbered, name):
    said = [export(tmp_path, [1], command=command, numbered=numbered) for command in "ABABAB"]
    assert names(tmp_path) == [f"kept1-{name}", f"kept2-{name}", name]
    assert [text.split("kept")[-1][0] for text in said[1:]] == list("12121")
    export(tmp_path, [1], "blue", command="B", numbered=numbered)
    assert "kept3" in export(tmp_path, [1], command="A", numbered=numbered)


def test_a_set_is_no_copy_of_one_that_has_lost_a_frame(tmp_path):
    for command in "ABA":
        export(tmp_path, [1, 2], command=command)
    (tmp_path / "kept1-s/s-0002.png").unlink()
    assert "kept3-s" in export(tmp_path, [1, 2], command="B")


def test_an_added_frame_joins_only_its_own_commands(tmp_path):
    frames = tmp_path / "s"
    export(tmp_path, [1, 2, 3], command="other")
    others = contents(frames)
    for number in 7, 2, 5, 5:
        export(tmp_path, [number], keep_others=True)
    assert (names(tmp_path), contents(tmp_path / "kept1-s")) == (["kept1-s", "s"], others)
    (frames / "s-0002.png").write_text("edited")
    assert export(tmp_path, [8], keep_others=True) == f"Saved {frames / 's-0008.png'}"
    assert "Kept 1 earlier frame in" in export(tmp_path, [2], keep_others=True)
    assert (tmp_path / "kept2-s/s-0002.png").read_text() == "edited"
    assert names(frames) == [f"s-000{number}.png" for number in (2, 5, 7, 8)]


def test_frames_whose_names_differ_in_case_are_in_the_way(tmp_path):
    """As on Windows and macOS, after exporting S.py."""
    export(tmp_path, [1], name="S", command="other")
    (tmp_path / "S").rename(tmp_path / "s")
    export(tmp_path, [1])
    assert names(tmp_path / "kept1-s") == ["S-0001.png"]


def test_one_picture_and_a_folder_of_frames_are_not_in_each_others_way(tmp_path):
    for command, numbered in ("a", False), ("b", True), ("a", False):
        export(tmp_path, [1], command=command, numbered=numbered)
    assert (names(tmp_path), names(tmp_path / "s")) == (["s", "s.png"], ["s-0001.png"])


def test_exports_of_releases_that_stored_no_command_are_kept(tmp_path):
    (tmp_path / "released").mkdir()
    for kind, name in (
        ("png", "released-0007.png"),
        ("pdf", "released.pdf"),
        ("pptx", "released.pptx"),
    ):
        folder = "released" if kind == "png" else ""
        earlier = ROOT / "tests/export" / name
        shutil.copy(earlier, tmp_path / folder)
        export(tmp_path, [7], kind=kind, name="released")
        assert (
            tmp_path / f"kept1-{os.path.join(folder, name)}"
        ).read_bytes() == earlier.read_bytes()


@pytest.mark.parametrize("kind", FORMATS)
def test_a_file_is_replaced_if_untouched_and_else_kept(tmp_path, kind):
    path = tmp_path / f"s.{kind}"
    for color in "red", "blue":
        assert export(tmp_path, [1], color, kind, numbered=False) == f"Saved {path}"
    assert names(tmp_path) == [path.name]
    for k in 1, 2:
        edited = path.read_bytes().replace(b"sweeplib ", b"sweeplob ")[:-k]
        path.write_bytes(edited)
        kept = tmp_path / f"kept{k}-s.{kind}"
        said = export(tmp_path, [1], "red", kind, numbered=False)
        assert f"Kept the earlier s.{kind} as {kept}" in said
        assert kept.read_bytes() == edited


def test_a_finished_text_is_an_export_like_any_other(tmp_path):
    for text in "one", "二":
        with ExportWriter(tmp_path, "s", "html") as output:
            output.finish_text(text)
    assert [path.read_text("utf-8")[0] for path in tmp_path.iterdir()] == ["二"]


def test_svg_and_png_frames_share_a_folder(tmp_path):
    export(tmp_path, [1, 2])
    export(tmp_path, [1, 2, 3], kind="svg")
    export(tmp_path, [3], kind="svg")
    assert names(tmp_path / "s") == ["s-0001.png", "s-0002.png", "s-0003.svg"]


@of_each_earlier_export
@pytest.mark.parametrize("call", ["os.mkdir", "shutil.copyfile", "os.replace"])
def test_a_disk_that_is_full_at_any_point_changes_nothing(tmp_path, monkeypatch, whose, call):
    before = earlier_export(tmp_path, whose)
    real = pkgutil.resolve_name(call)

    def unreliable(path, *arguments):
        is_needed = call != "os.mkdir" or not os.path.exists(path)
        if is_needed and next(calls) == failing_call:
            raise OSError(errno.ENOSPC, "No space left on device")
        real(path, *arguments)

    monkeypatch.setattr(call, unreliable)
    for failing_call in range(99):  # noqa: B007
        calls = itertools.count()
        try:
            export(tmp_path, [2, 3, 4], "blue")
            break
        except InputError as error:
            assert "No space" in str(error) and contents(tmp_path) == before
    assert 3 <= failing_call < 98 and "s-0004.png" in names(tmp_path / "s")


@pytest.mark.slow
@of_each_earlier_export
@pytest.mark.parametrize("job", ["export", "export_one"])
def test_after_a_kill_at_any_point_one_export_is_whole(tmp_path, killed, whose, job):
    before = earlier_export(tmp_path / "done", whose)
    shutil.copytree(tmp_path / "done", tmp_path / "before")
    assert not killed(job, 999, tmp_path / "done")
    after, ends = contents(tmp_path / "done"), []
    for changes in range(999):
        folder = shutil.copytree(tmp_path / "before", tmp_path / str(changes))
        if not killed(job, changes, folder):
            break
        for patience in range(999):  # the recovery is killed too, ever later
            if not killed("recover", patience, folder):
                break
        ends.append([before, after].index(contents(folder)))
    assert ends == sorted(ends) and ends.count(0) > 12 and ends.count(1) > 3


def midway(folder, killed):
    """Kill an export once two of the earlier frames have left their place."""
    for changes in range(999):
        shutil.rmtree(folder, ignore_errors=True)
        before = earlier_export(folder)
        assert killed("export", changes, folder)
        if not (folder / "s/s-0002.png").exists():
            return before


def test_the_next_export_of_any_sketch_restores(tmp_path, killed):
    before = midway(tmp_path, killed)
    export(tmp_path, [1], name="other", numbered=False)
    (tmp_path / "other.png").unlink()
    assert contents(tmp_path) == before


def test_a_frame_saved_after_the_kill_is_not_replaced(tmp_path, killed):
    before = midway(tmp_path, killed)
    (tmp_path / "s/s-0002.png").write_text("later")
    recover(tmp_path)
    assert (tmp_path / "s/s-0002.png").read_text() == "later"
    (tmp_path / "s/kept1-s-0002.png").replace(tmp_path / "s/s-0002.png")
    assert contents(tmp_path) == before


@pytest.mark.parametrize("name", [".unfinished-0a1b2c3d", ".replacing-projects"])
def test_an_earlier_releases_leftovers_and_the_users_own_folders_stay(tmp_path, name):
    (tmp_path / name).mkdir()
    (tmp_path / name / "replaced-s-0001.png").write_text("mine")
    recover(tmp_path)
    export(tmp_path, [1])
    assert (names(tmp_path), names(tmp_path / name)) == ([name, "s"], ["replaced-s-0001.png"])


@pytest.mark.skipif(sys.platform == "win32", reason="makes symbolic links")
@pytest.mark.parametrize(("link", "target"), [("", "mine"), ("earlier", "mine/earlier")])
def test_recovery_moves_nothing_from_outside_its_folder(tmp_path, link, target):
    (tmp_path / "mine/earlier").mkdir(parents=True)
    (tmp_path / "mine/earlier/notes.txt").write_text("mine")
    path = tmp_path / "out/.replacing-0a1b2c3d" / link
    path.parent.mkdir(parents=True)
    path.symlink_to(tmp_path / target)
    recover(tmp_path / "out")
    assert names(tmp_path / "mine/earlier") == ["notes.txt"]


@pytest.fixture(params=["locks", "no locks"])
def drive(request, monkeypatch):
    def unsupported(*_):
        raise OSError(errno.ENOLCK, "No locks available")

    if request.param == "no locks":
        monkeypatch.setattr(pytest.importorskip("fcntl"), "flock", unsupported)


def test_a_live_export_is_left_alone(tmp_path, drive):
    with ExportWriter(tmp_path / "out", "s") as slow:
        add(slow, [1, 2], "blue")
        recover(tmp_path / "out")
        export(tmp_path / "out", [1, 2, 3])
        slow.finish(numbered=True)
    assert names(tmp_path / "out") == ["s"]
    assert [tuple(pixels(p)[0, 0]) for p in (tmp_path / "out/s").iterdir()] == [(0, 0, 255)] * 2


def test_a_folder_that_another_export_is_changing_is_left_alone(tmp_path, drive):
    with changing(tmp_path):
        (tmp_path / ".replacing-0a1b2c3d").mkdir()
        with pytest.raises(TimeoutError), changing(tmp_path, timeout=0):
            pass
        assert (tmp_path / ".replacing-0a1b2c3d").exists()


def test_old_leftovers_are_cleared_on_any_drive(tmp_path, killed, drive):
    before = midway(tmp_path, killed)
    for path in tmp_path.rglob("*"):
        os.utime(path, (0, 0))
    recover(tmp_path)
    assert contents(tmp_path) == before


def test_many_exports_at_once_all_finish(tmp_path, drive):
    def one(k):
        if k % 4 == 3:
            with ExportWriter(tmp_path / "a/b", "s"):  # gives up
                return "Saved"
        return export(tmp_path / "a/b", range(1, 9), (k, 0, 0))

    with ThreadPoolExecutor(8) as pool:
        assert all(said.startswith("Saved") for said in pool.map(one, range(24), timeout=TIMEOUT))
    assert names(tmp_path / "a/b") == ["s"]
    reds = [pixels(path)[0, 0, 0] for path in (tmp_path / "a/b/s").iterdir()]
    assert reds == reds[:1] * 8


def test_different_exports_at_once_are_all_kept_whole(tmp_path, drive):
    def one(k):
        export(tmp_path, range(1, 9), (k, 0, 0), command=str(k))

    with ThreadPoolExecutor(8) as pool:
        list(pool.map(one, range(12), timeout=TIMEOUT))
    reds = [[pixels(path)[0, 0, 0] for path in each.iterdir()] for each in tmp_path.iterdir()]
    assert sorted(reds) == [[k] * 8 for k in range(12)]


@pytest.mark.parametrize("held_move", range(MOVES))
def test_a_virus_scanners_moment_is_waited_out(tmp_path, monkeypatch, held_move):
    for name in "calm", "scanned":
        earlier_export(tmp_path / name)
    export(tmp_path / "calm", [2, 3, 4], "blue")
    replace, calls = os.replace, itertools.count()

    def held_for_two_tries(source, target):
        if next(calls) in (held_move, held_move + 1):
            raise PermissionError(13, "in use by another process")
        replace(source, target)

    monkeypatch.setattr(os, "replace", held_for_two_tries)
    export(tmp_path / "scanned", [2, 3, 4], "blue")
    assert contents(tmp_path / "scanned") == contents(tmp_path / "calm")


@pytest.mark.parametrize("command", ["the same", "another"])
@pytest.mark.parametrize(("kind", "name"), [("pptx", "s.pptx"), ("png", "s/s-0002.png")])
def test_a_file_that_is_held_open_is_explained_and_kept(tmp_path, monkeypatch, command, kind, name):
    export(tmp_path, [1, 2, 3], kind=kind, command="the same")
    before, replace = contents(tmp_path), os.replace

    def held_open(source, target):
        if tmp_path / name in (source, target):
            raise PermissionError(13, "in use by another process", str(source), None, str(target))
        replace(source, target)

    monkeypatch.setattr(os, "replace", held_open)
    monkeypatch.setattr("time.sleep", lambda seconds: None)
    with pytest.raises(InputError) as refusal:
        export(tmp_path, [1, 2, 3], "blue", kind, command=command)
    assert f"cannot replace {tmp_path / name}: if it is open in PowerPoint" in str(refusal.value)
    assert contents(tmp_path) == before


def test_a_file_or_folder_in_the_way_is_explained(tmp_path):
    (tmp_path / "s").write_text("mine")
    (tmp_path / "s.gif").mkdir()
    for folder, kind, cause in ("", "png", "file"), ("s", "png", "file"), ("", "gif", "folder"):
        with pytest.raises(InputError, match=f"a {cause} is in the way"):
            export(tmp_path / folder, [1], kind=kind)
    assert names(tmp_path) == ["s", "s.gif"]


def test_importing_needs_no_bitmap_library():
    code = "import sys, sweeplib.export.output; print({'numpy', 'PIL'} & {*sys.modules})"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
