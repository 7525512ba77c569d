"""Make the sandbox from the installed packages: Python with sweeplib in it, as machine code."""

import os
import sys
from pathlib import Path

from wasmtime.component import Component

from sweeplib.sandbox.engine import make_engine
from sweeplib.support import workers
from sweeplib.support.portable import portable_modules

WORLD = Path(__file__).with_name("world.wit")


def compile_sandbox() -> bytearray:
    """Call it in a worker process. It raises `OSError` if it fails."""
    folder = workers.worker_folder()
    for name, data in portable_modules().items():  # a copy, as the build writes beside its input
        path = folder / "source" / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    for library in "lib", "Lib":  # an empty virtual environment, as Unix and Windows spell it
        (folder / "packages" / library / "site-packages").mkdir(parents=True, exist_ok=True)
    environment = os.environ | dict.fromkeys(["TMPDIR", "TMP", "TEMP"], str(folder))
    environment["VIRTUAL_ENV"] = str(folder / "packages")  # else it takes in all that is installed
    environment["RUST_BACKTRACE"] = "0"  # so that its last line is the cause of a failure
    # A process of its own, as it lets no other thread run, not even the one that would end it.
    command = [sys.executable, "-P", "-c", "import componentize_py; componentize_py.script()"]
    command += ["--quiet", "--wit-path", str(WORLD), "componentize", "sweeplib.sandbox.guest"]
    command += ["--python-path", "source", "--output", "sandbox.wasm"]
    workers.run_program(command, cwd=folder, env=environment)
    return Component.from_file(make_engine(), folder / "sandbox.wasm").serialize()
