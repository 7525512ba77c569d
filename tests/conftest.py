import os
import shutil
import subprocess
import sys

import pytest
from helpers import TIMEOUT, environment, virtual_screen
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture
def sweeplib(tmp_path):
    """Run the command in an empty folder, with no screen, and check its exit status."""

    def run(*arguments, status=0, stdin=b"", env=None):
        done = subprocess.run(
            [sys.executable, "-m", "sweeplib", *map(str, arguments)],
            cwd=tmp_path,
            env=environment(**(env or {})),
            input=stdin,
            capture_output=True,
            timeout=TIMEOUT,
        )
        done.stdout, done.stderr = (
            stream.decode().replace("\r\n", "\n") for stream in (done.stdout, done.stderr)
        )
        assert done.returncode == status, done.stderr
        return done

    return run


@pytest.fixture
def refusal(sweeplib):
    """Run a command that must fail with exactly one line, and return that line."""

    def run(*arguments, status=1, **options):
        message = sweeplib(*arguments, status=status, **options).stderr
        assert message.count("\n") == 1, message
        return message

    return run


@pytest.fixture(scope="session")
def display():
    """A laptop-sized virtual screen."""
    if not (shutil.which("Xvfb") and shutil.which("xdotool")):
        pytest.skip("window tests need Xvfb and xdotool")
    with virtual_screen("1366x768") as name:
        yield name


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("SWEEPLIB_NO_SKIPS"):
        report.outcome = "failed"
    return report
