"""What Linux, Windows and macOS each need before Java can start, or a window open."""

import ctypes
import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

from sweeplib.support.language import Message

ZOOM_PROPERTY = "sweeplib.zoom"  # Java's record of how much of the screen's scale is left to us
_PER_MONITOR_AWARE_V2 = -4
_UNSCALED_DPI = 96
_X_LIBRARIES = ("libX11.so.6", "libXext.so.6", "libXi.so.6", "libXrender.so.1", "libXtst.so.6")
_activities: list[object] = []  # macOS ends an activity when its object is freed


def why_no_window() -> Message | None:
    """The reason, in both languages, if no window can open."""
    if sys.platform in ("win32", "darwin"):
        return None
    if not (display := os.environ.get("DISPLAY")):
        return Message("No display found", "画面が見つかりません")
    libraries = []
    for name in _X_LIBRARIES:
        try:
            libraries.append(ctypes.CDLL(name))
        except OSError:
            return Message(
                f"No display without the system library {name} (install it to get a window)",
                f"画面を開くには、システムのライブラリ {name} のインストールが必要です",
            )
    x11 = libraries[0]
    x11.XOpenDisplay.restype = ctypes.c_void_p
    if not (connection := x11.XOpenDisplay(None)):
        return Message(f"No display answers at {display}", f"画面 {display} が応答しません")
    x11.XCloseDisplay(ctypes.c_void_p(connection))
    return None


def prepare_linux() -> list[str]:
    """Returns extra options for Java. On a system with no fonts, it would refuse even ours."""
    if locale.setlocale(locale.LC_CTYPE) in ("C", "POSIX"):
        os.environ["LC_ALL"] = "C.UTF-8"  # or Java cannot open a path with Japanese in it
    with suppress(OSError):
        fontconfig = ctypes.CDLL("libfontconfig.so.1")
        # The result is a struct whose first field is the number of fonts.
        fontconfig.FcConfigGetFonts.restype = ctypes.POINTER(ctypes.c_int)
        font_set = fontconfig.FcConfigGetFonts(None, 0)
        if font_set and font_set[0] > 0:
            return []
    return [f"-Dsun.awt.fontconfig={Path(__file__).with_name('fontconfig.properties')}"]


def prepare_windows(java_home: Path, has_window: bool) -> list[str]:
    """Do what java.exe and py5 each do when they start Java. Returns extra options for Java."""
    # awt.dll needs this library, which a new Windows lacks. Java's own copy is found only if it
    # has been loaded already. Should that fail, the system may still have one.
    with suppress(OSError):
        ctypes.CDLL(str(java_home / "bin" / "msvcp140.dll"))
    if not has_window:
        return []
    scale = _take_over_windows_scaling()
    # Windows lets a program bring its window to the front only after it has had some input,
    # so send a key that does nothing. Without that the window still opens, perhaps behind.
    with suppress(Exception):
        from win32com.client import Dispatch

        Dispatch("WScript.Shell").SendKeys("\0")
    # Processing draws 1 or 2 pixels to a unit, and Java would stretch those to any other scale.
    # So Java gets the whole number that Processing's editor gives it, and viewport.py the rest.
    density = 2 if scale > 1.5 else 1
    return [f"-Dsun.java2d.uiScale={density}", f"-D{ZOOM_PROPERTY}={scale / density}"]


def _take_over_windows_scaling() -> float:
    """Stop Windows from stretching our window. Returns the main screen's scale, such as 1.25.

    java.exe declares this in its manifest, and python.exe does not.
    """
    try:
        user32 = ctypes.CDLL("user32.dll")
        user32.SetProcessDpiAwarenessContext(ctypes.c_void_p(_PER_MONITOR_AWARE_V2))
        return user32.GetDpiForSystem() / _UNSCALED_DPI  # 1, if Windows still stretches
    except (OSError, AttributeError):  # Windows 10 before 2017 lacks these
        return 1


def prepare_macos(icon: Path) -> None:
    """Become an application, as py5 does when it starts Java itself, or the window gets no keys."""
    import AppKit
    import Foundation

    app = AppKit.NSApplication.sharedApplication()
    app.setActivationPolicy_(AppKit.NSApplicationActivationPolicyRegular)
    app.setApplicationIconImage_(AppKit.NSImage.alloc().initWithContentsOfFile_(str(icon)))
    awake = Foundation.NSActivityUserInitiated | Foundation.NSActivityLatencyCritical
    _activities.append(  # App Nap would slow a window that is behind the editor
        Foundation.NSProcessInfo.processInfo().beginActivityWithOptions_reason_(awake, "a sketch")
    )
