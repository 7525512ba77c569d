"""Import real py5, and leave out the slow steps that a sketch hardly ever needs."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from importlib import import_module

from sweeplib.support.deferred_imports import deferring
from sweeplib.support.workers import worker_folder

# py5 imports these at once, but uses them only to download files and to rewrite sketches.
_RARELY_USED = "requests", "autopep8"


def import_py5_tools() -> None:
    """The part of py5 that needs no Java."""
    with deferring(*_RARELY_USED):
        import_module("py5_tools")


def import_py5() -> None:
    """Java must be running."""
    usual = tempfile.tempdir
    tempfile.tempdir = str(worker_folder())  # py5 makes a temporary folder, and never removes it
    with deferring(*_RARELY_USED), _without_java_imports():
        import_module("py5")
    tempfile.tempdir = usual


@contextmanager
def _without_java_imports() -> Iterator[None]:
    """Keep JPype from searching every jar for each optional package that py5 does not find.

    After the block, a sketch can import Java's packages as usual.
    """
    from jpype.imports import _JImportLoader

    (finder,) = [each for each in sys.meta_path if isinstance(each, _JImportLoader)]
    sys.meta_path.remove(finder)
    try:
        yield
    finally:
        sys.meta_path.append(finder)
