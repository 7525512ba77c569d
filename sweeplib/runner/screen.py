"""Find out whether a window can open, before Java is started for one."""

import ctypes
import os
import sys

_X_LIBRARIES = ("libX11.so.6", "libXext.so.6", "libXi.so.6", "libXrender.so.1", "libXtst.so.6")


def why_no_window() -> str:
    """The reason, or "" if a window can open."""
    if sys.platform in ("win32", "darwin"):
        return ""
    if not os.environ.get("DISPLAY"):
        return "No display found"
    libraries = []
    for name in _X_LIBRARIES:
        try:
            libraries.append(ctypes.CDLL(name))
        except OSError:
            return f"No display without the system library {name} (install it to get a window)"
    x11 = libraries[0]
    x11.XOpenDisplay.restype = ctypes.c_void_p
    connection = x11.XOpenDisplay(None)
    if not connection:
        return f"No display answers at {os.environ['DISPLAY']}"
    x11.XCloseDisplay(ctypes.c_void_p(connection))
    return ""
