"""Windows, macOS and screen readers, as far as stand-ins on Linux can show them."""

import os
import shutil
import sys
from importlib.util import find_spec
from pathlib import Path

import numpy as np
import pytest
from helpers import at_start, names, pixels, wait_for, write
from PIL import Image

from sweeplib.desktop import java
from sweeplib.support import terminal

# Python runs this at start-up. py5 then takes its macOS way, whose event loop never returns.
MACOS = """
    import platform, sys, time, types
    from unittest.mock import MagicMock
    from sweeplib.desktop import java, platforms, window_state

    def become(policy):
        print(policy, "before Java" * ("py5" not in sys.modules))

    kit = sys.modules["AppKit"] = MagicMock(NSApplicationActivationPolicyRegular="regular")
    kit.NSApplication.sharedApplication().setActivationPolicy_ = become
    sys.modules["Foundation"] = MagicMock()
    sys.modules["PyObjCTools"] = tools = MagicMock()
    tools.AppHelper.runConsoleEventLoop = lambda: time.sleep(100)
    java.sys = platforms.sys = types.SimpleNamespace(platform="darwin")
    platform.system = lambda: "Darwin"
"""


def test_on_macos_python_becomes_an_application_and_gets_keys(window, tmp_path):
    shown = window("visits", "--set", "autoplay=False", PYTHONPATH=at_start(tmp_path, MACOS))
    shown.reaches("1 / 64")
    shown.press("Right")
    shown.reaches("2 / 64")
    shown.press("Escape")
    assert (shown.process.wait(20), shown.output) == (0, "regular before Java\n")


def test_on_macos_a_window_that_cannot_open_ends_with_a_message(refusal, display, tmp_path):
    silent = """
    window_state.OPENING_SECONDS = 1
    import jpype
    jpype.JProxy = lambda *_, real=jpype.JProxy, **__: real("java.lang.Runnable", {"run": int})
    """
    env = {"PYTHONPATH": at_start(tmp_path, MACOS + silent), "DISPLAY": display}
    assert "the window could not open" in refusal("run", "visits", env=env)


# Java gets the options that it would on a Windows whose screen has that many dots to an inch.
WINDOWS = """
    import ctypes, types
    from sweeplib.desktop import java, platforms

    class User32:
        dpi = 96  # until the program says that it scales by itself
        def SetProcessDpiAwarenessContext(self, context):
            if context.value == ctypes.c_void_p(-4).value:
                self.dpi = {dpi}
        def GetDpiForSystem(self):
            return self.dpi

    def load(name, real=ctypes.CDLL):
        return User32() if name == "user32.dll" else real(name)

    platforms.ctypes = types.SimpleNamespace(**vars(ctypes) | dict(CDLL=load))
    java.sys = types.SimpleNamespace(platform="win32")
"""


@pytest.mark.parametrize("percent", [125, 175])
def test_on_a_scaled_windows_screen(window, tmp_path, percent):
    text = """
        from sweeplib.sketch import Player
        import py5
        player = Player("a")
        def setup():
            py5.size(400, 200)
        def draw():
            py5.background(255)
            py5.no_stroke()
            py5.fill(0)
            py5.circle(100, 80, 120)
        def mouse_pressed(event):
            print(py5.mouse_x, py5.mouse_y, event.get_x(), event.get_y(), py5.width)
    """
    write(tmp_path / "own.py", text)
    scale = percent / 100
    shown = window("own", PYTHONPATH=at_start(tmp_path, WINDOWS.format(dpi=96 * scale)))
    row, columns = round(80 * scale), [round(100 * scale), round(300 * scale)]
    wait_for(lambda: shown.picture()[row, columns, 0].tolist() == [0, 255])  # circle, background
    assert shown.geometry[2:] == (400 * scale, 200 * scale)
    # A stretched picture would repeat some of its rows, or blur the circle's edge.
    circle = shown.picture()[round(25 * scale) : round(60 * scale), :, 0]
    assert len(np.unique(circle, axis=0)) == len(circle)
    assert np.isin(shown.picture()[row, :, 0], range(9, 247)).sum() <= 2
    assert (shown.picture()[-round(21 * scale), 1] < 100).all()  # the key hints are scaled too
    shown.click(320 * scale, 120 * scale)
    wait_for(lambda: shown.output.endswith("\n"))
    assert shown.output == "320 120 320 120 400\n"
    shown.press("s")
    wait_for(lambda: "own-0001.png" in shown.output)
    assert pixels(tmp_path / "exports/own/own-0001.png").shape == (200, 400, 3)
    write(tmp_path / "own.py", text.replace("400, 200", "1920, 1080"))
    wait_for(lambda: shown.geometry[2] > 900)
    assert shown.geometry[3] <= 768 - 100 * scale


def test_a_screen_readers_setting_does_not_stop_the_window(window, tmp_path):
    setting = "assistive_technologies=com.sun.java.accessibility.AccessBridge"
    write(tmp_path / ".accessibility.properties", setting)
    home = f"from sweeplib.desktop import java\njava._OPTIONS += ['-Duser.home={tmp_path}']"
    shown = window("visits", "--set", "autoplay=False", PYTHONPATH=at_start(tmp_path, home))
    shown.reaches("1 / 64")
    assert shown.output == ""


def test_on_windows_no_option_for_java_holds_japanese(monkeypatch):
    folder = Path(r"C:\Users\山田\AppData\Local\Temp\scratch")
    monkeypatch.setenv("TMP", "")
    monkeypatch.setenv("JAVA_HOME", "no-java")
    monkeypatch.setattr(java, "worker_folder", lambda: folder)
    monkeypatch.setattr(sys, "platform", "win32")
    assert "".join(java.options(headless=True)).isascii()
    assert os.environ["TMP"] == str(folder)


@pytest.mark.slow
def test_a_japanese_home_temporary_folder_and_installation(sweeplib, tmp_path):
    home = tmp_path / "山田"
    site = Path(find_spec("jpype").origin).parent.parent
    for package in "py5", "jpype", "noto_cjk_sans_jp_regular":
        shutil.copytree(site / package, home / "site" / package)
    shutil.copy(site / "org.jpype.jar", home / "site")
    for folder in "data", "一時":
        (home / folder).mkdir()
    Image.new("RGB", (4, 4), "red").save(home / "data/赤.png")
    text = (
        "import py5\ndef draw():\n py5.image(py5.load_image('赤.png'), 0, 0); py5.text('爆', 9, 19)"
    )
    env = {"HOME": home, "TMPDIR": home / "一時", "PYTHONPATH": home / "site", "LC_ALL": "C"}
    sweeplib("export", write(home / "s.py", text), env={k: str(v) for k, v in env.items()})
    picture = pixels(tmp_path / "exports/s.png")
    assert (picture[0, 0].tolist(), picture[9:, 9:].max() > 240) == ([255, 0, 0], True)
    assert names(home / "一時") == []


def test_the_language_of_a_mac_whose_editor_sets_none(monkeypatch, tmp_path):
    plist = (
        "<plist><dict><key>AppleLanguages</key><array><string>ja-JP</string></array></dict></plist>"
    )
    write(tmp_path / "Library/Preferences/.GlobalPreferences.plist", plist)
    monkeypatch.setattr(os, "environ", {"HOME": str(tmp_path)})
    assert terminal.system_language() == "en"
    monkeypatch.setattr(sys, "platform", "darwin")
    assert terminal.system_language() == "ja"
