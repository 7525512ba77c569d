"""What Linux and macOS each need before a window can open."""

import ctypes
import locale
import os
import sys
from contextlib import suppress
from pathlib import Path

_X_LIBRARIES = ("libX11.so.6", "libXext.so.6", "libXi.so.6", "libXrender.so.1", "libXtst.so.6")


def why_no_window() -> tuple[str, str] | None:
    """The reason, in both languages, if no window can open."""
    if sys.platform in ("win32", "darwin"):
        return None
    if not (display := os.environ.get("DISPLAY")):
        return "No display found", "画面が見つかりません"
    libraries = []
    for name in _X_LIBRARIES:
        try:
            libraries.append(ctypes.CDLL(name))
        except OSError:
            return (
                f"No display without the system library {name} (install it to get a window)",
                f"画面を開くには、システムのライブラリ {name} のインストールが必要です",
            )
    x11 = libraries[0]
    x11.XOpenDisplay.restype = ctypes.c_void_p
    if not (connection := x11.XOpenDisplay(None)):
        return f"No display answers at {display}", f"画面 {display} が応答しません"
    x11.XCloseDisplay(ctypes.c_void_p(connection))
    return None


def prepare_linux() -> list[str]:
    """Returns options for Java, which refuses even the fonts it is handed if it finds no other."""
    if locale.setlocale(locale.LC_CTYPE) in ("C", "POSIX"):
        os.environ["LC_ALL"] = "C.UTF-8"  # or Java cannot open a path with Japanese in it
    with suppress(OSError):
        fontconfig = ctypes.CDLL("libfontconfig.so.1")
        fontconfig.FcConfigGetFonts.restype = ctypes.POINTER(ctypes.c_int)  # begins with its count
        if (fonts := fontconfig.FcConfigGetFonts(None, 0)) and fonts[0] > 0:
            return []
    return [f"-Dsun.awt.fontconfig={Path(__file__).with_name('fontconfig.properties')}"]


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


_activities: list[object] = []  # one lasts only as long as it is held
