"""Tell whether Python was started on a sketch, as by `python visits.py` or a Run button."""

import linecache
import re
import sys
import traceback

_IMPORTS_PY5 = re.compile(r"^\s*(import [\w, ]*\bpy5\b|from py5 )", re.MULTILINE)


def sketch_run_by_python() -> str | None:
    """The path of the main script, if that is a sketch which has not imported py5 yet.

    A sketch is a script that imports py5, itself or in a module on the way to this call.
    """
    if "py5" in sys.modules:  # sweeplib is running the sketch, or the sketch does without it
        return None
    imports_py5 = False
    for frame, _ in traceback.walk_stack(None):
        if _IMPORTS_PY5.search("".join(linecache.getlines(frame.f_code.co_filename))):
            imports_py5 = True
        # A debugger is a __main__ too, so stop at the innermost one.
        if frame.f_globals.get("__name__") == "__main__":
            return frame.f_globals.get("__file__") if imports_py5 else None
    return None
