"""Drive a real window on a virtual screen."""

import re
import subprocess
import sys

from helpers import environment, pixels, wait_for
from PIL import ImageGrab
from Xlib import display as xlib
from Xlib.protocol.event import ClientMessage

RED = [0xB0, 0x00, 0x20]  # the head of an error


class XWindow:
    """Found by its name at each use, as a new window takes the place of a stuck one."""

    def __init__(self, display, folder, name, arguments, python=sys.executable, **env):
        self.display, self.name, self.log = display, name, folder / "log.txt"
        self.has_focus = False
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [python, *map(str, arguments)],
                cwd=folder,
                env=environment(DISPLAY=display, **env),
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
        try:
            wait_for(self._xdotool)
        except BaseException:
            self.close()
            raise

    def _xdotool(self, *arguments):
        search = ["xdotool", "search", "--onlyvisible", "--name", f"^{self.name}"]
        command, env = [*search, *map(str, arguments)], environment(DISPLAY=self.display)
        return subprocess.run(command, env=env, capture_output=True, text=True).stdout.strip()

    @property
    def title(self):
        return self._xdotool("getwindowname")

    @property
    def geometry(self):
        text = wait_for(lambda: self._xdotool("getwindowgeometry", "--shell"))
        return tuple(
            int(re.search(rf"^{k}=(.*)", text, re.M)[1]) for k in ("X", "Y", "WIDTH", "HEIGHT")
        )

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def picture(self):
        x, y, w, h = self.geometry
        return pixels(ImageGrab.grab((x, y, x + w, y + h), xdisplay=self.display))

    def click(self, x, y, button=1):
        self._xdotool(
            "mousemove", "--window", "%1", round(x), round(y), "click", "--window", 0, button
        )

    def focus(self):
        """There is no window manager to give it. The left button would move a deck on."""
        self.click(2, 2, button=2)
        self.has_focus = True

    def press(self, *keys):
        if not self.has_focus:
            self.focus()
        self._xdotool("key", "--window", 0, *keys)

    def ask_to_close(self):
        """Send what a window manager's close button sends."""
        server = xlib.Display(self.display)
        window = server.create_resource_object("window", int(self._xdotool()))
        kind, wish = map(server.intern_atom, ("WM_PROTOCOLS", "WM_DELETE_WINDOW"))
        window.send_event(
            ClientMessage(window=window, client_type=kind, data=(32, [wish] + [0] * 4))
        )
        server.sync()
        server.close()

    def resize(self, w, h):
        self._xdotool("windowsize", w, h)

    def reaches(self, counter):
        wait_for(lambda: self.title.endswith(f" {counter}"))

    def close(self):
        self.process.terminate()
        self.process.communicate()


def corner_is(shown, color):
    wait_for(lambda: shown.picture()[1, 1].tolist() == color)
