"""The modules of sweeplib that are copied into another Python: the page's, and the sandbox's."""

from pathlib import Path

_LIBRARY = Path(__file__).parents[1]
# The last of these holds the solutions of the packaged exercises.
_FOLDERS_LEFT_OUT = "desktop/", "sketches/", "marking/exercises/"


def portable_modules() -> dict[str, bytes]:
    """Each module's text, by a path such as "sweeplib/boards.py"."""
    modules = {}
    for path in sorted(_LIBRARY.rglob("*.py")):
        name = path.relative_to(_LIBRARY).as_posix()
        if not name.startswith(_FOLDERS_LEFT_OUT):
            modules[f"sweeplib/{name}"] = path.read_bytes()
    return modules
