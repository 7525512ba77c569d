"""Installations that differ from the one that the tests run in."""

import os
import re
import shutil
import subprocess
import sys
import sysconfig

import pytest
from helpers import ROOT, SKETCHES, TIMEOUT, environment, names


def sketches_in(folder):
    return {path.relative_to(folder) for path in folder.rglob("*.py")}


def install(version, site):
    """Build the wheel, "standard" or "editable", and unpack it."""
    command = [sys.executable, "-m", "hatchling", "build", "-t", f"wheel:{version}"]
    subprocess.run([*command, "-d", site.parent], cwd=ROOT, check=True, timeout=TIMEOUT)
    shutil.unpack_archive(next(site.parent.glob("*.whl")), site, "zip")
    return site


def run(folder, arguments, path, python=sys.executable):
    command = [python, "-m", "sweeplib", *arguments.split()]
    env = environment(PYTHONPATH=os.pathsep.join(map(str, path)))
    subprocess.run(command, cwd=folder, env=env, check=True, timeout=TIMEOUT)


@pytest.fixture
def without_sweeplib(tmp_path):
    """The options of `run` for a Python that has our dependencies, but cannot find sweeplib."""
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", tmp_path / "bare"], check=True)
    python = tmp_path / "bare/bin/python"
    (libraries := tmp_path / "libraries").mkdir()
    for entry in os.scandir(sysconfig.get_path("purelib")):
        if "sweeplib" not in entry.name:
            (libraries / entry.name).symlink_to(entry.path)
    return {"path": [libraries], "python": python}


def test_a_built_wheel_carries_all_it_needs(tmp_path):
    site = install("standard", tmp_path / "授業")
    assert sketches_in(site / "sweeplib/sketches") == sketches_in(SKETCHES)
    for arguments in "export shogi --format html", "init copy":
        run(tmp_path, arguments, [site])
    assert (tmp_path / "exports/shogi.html").is_file()
    assert (tmp_path / "copy/my_loop.py").is_file()


def test_an_editable_install_works_though_icloud_has_hidden_its_pth_file(
    tmp_path, without_sweeplib
):
    """Python skips a hidden .pth file, as it does one in a folder of PYTHONPATH."""
    without_sweeplib["path"].append(install("editable", tmp_path / "site"))
    run(tmp_path, "export figure --format svg", **without_sweeplib)
    assert names(tmp_path / "exports") == ["figure.svg"]


def test_a_worker_finds_the_package_that_only_the_current_folder_holds(tmp_path, without_sweeplib):
    run(ROOT, f"export figure --format svg --out {tmp_path / 'out'}", **without_sweeplib)
    assert names(tmp_path / "out") == ["figure.svg"]


@pytest.mark.skipif(not shutil.which("uv"), reason="needs uv")
def test_uv_run_trusts_the_systems_certificates_and_so_a_web_filter(tmp_path):
    """A test cannot add to the system's store, and uv obeys SSL_CERT_FILE whatever its setting."""
    shutil.copy(ROOT / "pyproject.toml", tmp_path)
    env = {name: value for name, value in os.environ.items() if not name.startswith(("UV", "SSL"))}

    def settings(*options):
        command = ["uv", "run", "--offline", "--show-settings", *options, "sweeplib"]
        done = subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, text=True, timeout=TIMEOUT
        )
        assert "warning" not in done.stderr
        return re.sub(r"\d+", "", done.stdout)  # they include the time

    assert settings() == settings("--system-certs")
    assert settings() != settings("--no-system-certs")
