"""The one-time build, and what may go wrong with it."""

import errno
import resource
import shutil
import signal
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest
from helpers import (
    SKETCHES,
    TIMEOUT,
    at_start,
    environment,
    names,
    wait_for,
    with_frame_limit,
    write,
)
from solutions import PLAIN

from sweeplib.sandbox import cache
from sweeplib.sandbox.instance import Sandbox
from sweeplib.support.errors import InputError

ANNOUNCEMENT = "Preparing the Python in which students' code runs"


@pytest.fixture
def built():
    (path,) = cache.cache_folder().glob("*.cwasm")
    return path


@pytest.fixture
def folder(built, tmp_path, monkeypatch):
    """An empty cache. Beside it are a right answer, and a folder for temporary files."""
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("TMPDIR", str(tmp_path / "scratch"))
    (tmp_path / "scratch").mkdir()
    write(tmp_path / "mine.py", PLAIN)
    cache.cache_folder().mkdir(parents=True)
    return cache.cache_folder()


@pytest.fixture
def builds(built, monkeypatch):
    """Counts the builds, for which a copy of the real one stands in."""
    keys = []
    monkeypatch.setattr(
        cache, "_build", lambda key: (keys.append(key), shutil.copy(built, cache.cache_folder()))
    )
    return keys


def is_componentize(process):
    with suppress(psutil.Error):
        return "componentize" in process.cmdline()


def start(tmp_path, *arguments, **popen):
    command = [sys.executable, "-m", "sweeplib", *arguments]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    return subprocess.Popen(command, cwd=tmp_path, **pipes, **{"env": environment()} | popen)


@pytest.mark.parametrize("damage", ["emptied", "cut short", "one bit"])
def test_a_damaged_build_is_never_loaded(built, folder, builds, damage):
    data = bytearray(built.read_bytes())
    data[len(data) // 2] ^= 1
    (folder / built.name).write_bytes({"emptied": b"", "cut short": data[:9999]}.get(damage, data))
    for _ in range(2):
        assert cache.load_or_build(bytes, "en") == built.read_bytes()
    assert len(builds) == 1


def test_a_build_that_wasmtime_refuses_is_made_again(built, folder, builds):
    data = b"for another processor"
    (folder / cache._filename(cache._key(), data)).write_bytes(data)
    Sandbox("en")
    assert (len(builds), names(folder)[0]) == (1, built.name)


def test_and_if_that_does_not_help_there_is_one_message(folder, monkeypatch):
    def build(key):
        (folder / cache._filename(key, b"no use")).write_bytes(b"no use")

    monkeypatch.setattr(cache, "_build", build)
    with pytest.raises(InputError, match="this computer cannot start the Python"):
        Sandbox("en")


def test_old_and_half_written_builds_are_cleared(built, folder, builds):
    for name in "0123456789abcdef-00000000.cwasm", f".{built.name}.123":
        write(folder / name, "old")
    cache.load_or_build(len, "en")
    assert [name for name in names(folder) if name != "lock"] == [built.name]


def test_another_version_of_the_code_or_of_a_package_has_another_key(monkeypatch):
    keys = {cache._key()}
    monkeypatch.setattr(cache, "version", lambda package: "0")
    keys.add(cache._key())
    monkeypatch.setattr(cache, "portable_modules", lambda: {"a.py": b""})
    assert len(keys | {cache._key()}) == 3


def test_a_cache_that_cannot_be_made_gets_one_message(folder):
    folder.rmdir()
    folder.touch()
    with pytest.raises(InputError, match=r"cannot prepare .*the right to write to .*sandbox"):
        cache.load_or_build(len, "en")


@pytest.mark.slow
def test_two_first_uses_at_once_build_once_and_trip_no_time_limit(folder, tmp_path):
    log = tmp_path / "builds"
    counting = f"import sys\nif 'componentize' in sys.orig_argv: open({str(log)!r}, 'a').write('x')"
    env = environment(PYTHONPATH=at_start(tmp_path, counting))
    check = start(tmp_path, "check", "mine.py", env=env)
    options = "--loop=mine.py", "--format=svg", "--frames=1", "--timeout=5"
    export = start(tmp_path, "export", "walkthrough", *options, env=env)
    for command in check, export:
        _, errors = command.communicate(timeout=3 * TIMEOUT)
        assert (command.returncode, errors.count("\n"), ANNOUNCEMENT in errors) == (0, 1, True)
    assert (log.read_text(), names(tmp_path / "scratch")) == ("x", [])


@pytest.mark.slow
@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
@pytest.mark.parametrize(
    "arguments", ["check mine.py", "export walkthrough --loop=mine.py --format=svg"]
)
def test_a_kill_during_the_build_leaves_nothing(folder, tmp_path, how, arguments):
    with start(tmp_path, *arguments.split()) as command:
        process = psutil.Process(command.pid)
        wait_for(lambda: any(map(is_componentize, process.children(recursive=True))))
        children = process.children(recursive=True)
        command.send_signal(how)
        assert command.communicate(timeout=TIMEOUT)[1].count("\n") == 1

    def has_ended(child):
        return not child.is_running() or child.status() == psutil.STATUS_ZOMBIE

    wait_for(lambda: all(map(has_ended, children)) and not names(tmp_path / "scratch"))
    assert not list(folder.glob("*.cwasm*")) and not cache.is_being_built()


@pytest.mark.slow
@pytest.mark.parametrize("megabytes", [1, 35], ids=["while building", "while saving"])
def test_a_full_disk_gets_one_message_and_leaves_nothing(folder, tmp_path, megabytes):
    def limit_file_size():
        resource.setrlimit(resource.RLIMIT_FSIZE, (megabytes * 10**6,) * 2)

    with start(tmp_path, "check", "mine.py", preexec_fn=limit_file_size) as command:
        _, message = command.communicate(timeout=3 * TIMEOUT)[1].splitlines()
    assert command.returncode == 1 and "free space" in message
    assert f"os error {errno.EFBIG}" in message or "File too large" in message
    assert not list(folder.glob("*.cwasm*")) and not names(tmp_path / "scratch")


def test_an_open_window_waits_for_the_build_through_further_saves(folder, tmp_path, window):
    original = (SKETCHES / "walkthrough.py").read_text("utf-8")
    sketch = write(tmp_path / "walkthrough.py", original)
    limit = with_frame_limit(tmp_path, 5)
    shown = window("walkthrough", "--set=autoplay=False", sketch=sketch, PYTHONPATH=limit)
    wait_for(lambda: shown.title == "walkthrough 1 / 64")
    worker = psutil.Process(shown.process.pid).children()
    write(sketch, original.replace("loop = None", 'loop = "mine.py"'))
    wait_for(cache.is_being_built)
    write(tmp_path / "mine.py", PLAIN.replace("dj in range(-1, 2)", "dj in range(-1, 1)"))
    write(sketch, original.replace("loop = None", 'loop = "mine.py" '))
    wait_for(lambda: shown.title == "walkthrough 1 / 43", 3 * TIMEOUT)
    assert psutil.Process(shown.process.pid).children() == worker
