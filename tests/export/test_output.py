"""Nothing is lost: not to a new export, a failure, a kill or a second export."""

import errno
import itertools
import json
import os
import shutil
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from helpers import TIMEOUT, bitmap, names, pixels
from PIL import Image

from sweeplib.export.formats import FORMATS
from sweeplib.export.output import ExportWriter
from sweeplib.export.staging import recover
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
import numpy, zlib_ng.zlib_ng, concurrent.futures.thread

def export(folder):
    with ExportWriter(folder, "s") as output:
        for number in 2, 3, 4:
            blue = Bitmap(numpy.full((4, 4), 0xFF, numpy.uint32))
            output.add(number, blue, 144, Caption("t"), number)
        output.finish(numbered=True)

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
def killed():
    """Runs "export" or "recover" in a process that is killed. False if it finished before."""
    if not hasattr(os, "fork"):
        pytest.skip("the kills need fork")
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-B", "-c", DYING], **pipes) as server:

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


def export(folder, numbers, color="red", kind="png", name="s", **options):
    with ExportWriter(folder, name, kind) as output:
        add(output, numbers, color, kind)
        return output.finish(**{"numbered": True, **options})


def contents(folder):
    paths = folder.rglob("*")
    return {path.relative_to(folder): path.is_dir() or path.read_bytes() for path in paths}


def earlier_export(folder):
    export(folder, [1, 2, 3])
    (folder / "s/s-0003.png").write_text("edited")
    return contents(folder)


def test_only_untouched_frames_of_ours_are_removed(tmp_path):
    frames = tmp_path / "s"
    export(tmp_path, range(1, 6))
    (frames / "notes.txt").write_text("mine")
    shutil.copy(frames / "s-0001.png", frames / "s-0099.png")
    for edited in "s-0002.png", "s-0004.png":
        Image.new("RGB", (4, 4), "blue").save(frames / edited)
    said = export(tmp_path, [1, 2])
    assert "kept1-s-0002.png" in said and "Removed 2 other frames" in said
    kept = ["kept1-s-0002.png", "notes.txt", "s-0001.png", "s-0002.png", "s-0004.png", "s-0099.png"]
    assert (names(tmp_path), names(frames)) == (["s"], kept)
    export(tmp_path, [3], keep_others=True)
    assert names(frames) == sorted([*kept, "s-0003.png"])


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
        assert f"Kept your own file as {kept}" in export(tmp_path, [1], "red", kind, numbered=False)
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


@pytest.mark.parametrize("failing_move", range(6))
def test_a_failure_while_swapping_is_undone(tmp_path, monkeypatch, failing_move):
    before = earlier_export(tmp_path)
    replace, calls = os.replace, itertools.count()

    def unreliable(source, target):
        if next(calls) == failing_move:
            raise OSError(errno.ENOSPC, "No space left on device")
        replace(source, target)

    monkeypatch.setattr(os, "replace", unreliable)
    with pytest.raises(InputError, match="No space"):
        export(tmp_path, [2, 3, 4], "blue")
    assert contents(tmp_path) == before


@pytest.mark.slow
def test_after_a_kill_at_any_point_one_export_is_whole(tmp_path, killed):
    before = earlier_export(tmp_path / "done")
    assert not killed("export", 999, tmp_path / "done")
    after, ends = contents(tmp_path / "done"), []
    for changes in range(999):
        folder = tmp_path / str(changes)
        earlier_export(folder)
        if not killed("export", changes, folder):
            break
        for patience in itertools.count():  # the recovery is killed too, ever later
            if not killed("recover", patience, folder):
                break
        ends.append([before, after].index(contents(folder)))
    assert ends == sorted(ends) and ends.count(0) > 12 and ends.count(1) > 3


def test_folders_made_for_a_killed_export_go_with_it(tmp_path, killed):
    for changes in itertools.count():
        shutil.rmtree(tmp_path / "a", ignore_errors=True)
        assert killed("export", changes, tmp_path / "a/b")
        if any(tmp_path.glob("a/b/*/*.png")):
            break
    recover(tmp_path / "a/b")
    assert names(tmp_path) == []


def midway(folder, killed):
    """Kill an export once its first new frame is in place."""
    for changes in itertools.count():
        shutil.rmtree(folder, ignore_errors=True)
        before = earlier_export(folder)
        assert killed("export", changes, folder)
        if names(folder / "s") == ["kept1-s-0003.png", "s-0002.png"]:
            return before


def test_the_next_export_of_any_sketch_restores(tmp_path, killed):
    before = midway(tmp_path, killed)
    export(tmp_path, [1], name="other", numbered=False)
    (tmp_path / "other.png").unlink()
    assert contents(tmp_path) == before


def test_a_frame_edited_after_the_kill_is_not_taken_back(tmp_path, killed):
    midway(tmp_path, killed)
    (tmp_path / "s/s-0002.png").write_text("later")
    recover(tmp_path)
    assert names(tmp_path / "s") == ["s-0001.png", "s-0002.png", "s-0003.png"]
    assert (tmp_path / "s/s-0002.png").read_text() == "later"


@pytest.mark.parametrize("moves", range(7))
def test_leftovers_of_the_first_release_are_mended(tmp_path, moves):
    out, staging = tmp_path / "out", tmp_path / "out/.unfinished-0a1b2c3d"
    export(out, [1, 2, 3])
    export(tmp_path / "new", [1, 2, 3], "blue")
    whole = contents(out if moves <= 3 else tmp_path / "new")
    (tmp_path / "new/s").rename(staging)
    frames = names(staging)
    steps = [(out / "s" / name, staging / f"old-{name}") for name in frames]
    for step in [*steps, *((staging / name, out / "s" / name) for name in frames)][:moves]:
        os.replace(*step)
    recover(out)
    assert contents(out) == whole


def test_a_folder_that_is_only_named_like_a_leftover_stays(tmp_path):
    (tmp_path / ".unfinished-projects").mkdir()
    recover(tmp_path)
    assert names(tmp_path) == [".unfinished-projects"]


def test_a_journal_moves_nothing_from_outside_its_folder(tmp_path):
    staging = tmp_path / "out/.unfinished-0a1b2c3d"
    staging.mkdir(parents=True)
    (tmp_path / "mine").write_text("mine")
    (staging / "journal").write_text(json.dumps([[[staging.name, "x"], ["..", "mine"], 0]]))
    recover(tmp_path / "out")
    assert (names(tmp_path), names(tmp_path / "out")) == (["mine", "out"], [])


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


def test_recovery_waits_for_a_process_that_is_still_dying(tmp_path, monkeypatch):
    dying = ExportWriter(tmp_path / "out", "s")
    monkeypatch.setattr(time, "sleep", lambda _: dying._staging._own_lock.release())
    recover(tmp_path / "out")
    assert names(tmp_path) == []


def test_old_leftovers_are_cleared_on_any_drive(tmp_path, killed, drive):
    before = midway(tmp_path, killed)
    for path in tmp_path.rglob("*"):
        os.utime(path, (0, 0))
    recover(tmp_path)
    assert contents(tmp_path) == before


def test_many_exports_at_once_all_finish(tmp_path, drive):
    def one(k):
        if k % 4 == 3:
            with ExportWriter(tmp_path / "a/b", "s"):  # gives up, and removes the folders if it can
                return "Saved"
        return export(tmp_path / "a/b", range(1, 9), (k, 0, 0))

    with ThreadPoolExecutor(8) as pool:
        assert all(said.startswith("Saved") for said in pool.map(one, range(24), timeout=TIMEOUT))
    assert names(tmp_path / "a/b") == ["s"]
    reds = [pixels(path)[0, 0, 0] for path in (tmp_path / "a/b/s").iterdir()]
    assert reds == reds[:1] * 8


@pytest.mark.parametrize("held_move", range(6))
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


def test_a_locked_file_is_explained_and_kept(tmp_path, monkeypatch):
    def locked(source, target):
        raise PermissionError(13, "in use by another process", str(source), None, str(target))

    (tmp_path / "s.pptx").write_text("earlier")
    monkeypatch.setattr(os, "replace", locked)
    with pytest.raises(InputError, match=r"replace .*\bs\.pptx: if it is open in PowerPoint"):
        export(tmp_path, [1], kind="pptx")
    assert [path.read_text() for path in tmp_path.iterdir()] == ["earlier"]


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
