"""Drive a real window on a virtual screen."""

import subprocess
import sys
import time
from contextlib import suppress

from helpers import environment, pixels, wait_for
from PIL import ImageGrab
from Xlib import X, error
from Xlib import display as xlib
from Xlib.protocol.event import ClientMessage

RED = [0xB0, 0x00, 0x20]  # the head of an error


class XWindow:
    """Found by its name at each use, as a new window takes the place of a stuck one."""

    def __init__(self, display, folder, name, arguments, **env):
        self.display, self.name, self.log = display, name, folder / "log.txt"
        self.has_focus, self.server = False, xlib.Display(display)
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, *map(str, arguments)],
                cwd=folder,
                env=environment(DISPLAY=display, **env),
                stdin=subprocess.PIPE,
                stdout=log,
                stderr=log,
            )
        try:
            wait_for(lambda: self.title)
        except BaseException:
            self.close()
            raise

    def _ask(self, question):
        """None while there is no such window."""
        for window in self.server.screen().root.query_tree().children:
            with suppress(error.BadWindow, error.BadDrawable):
                is_ours = (window.get_wm_name() or "").startswith(self.name)
                if is_ours and window.get_attributes().map_state == X.IsViewable:
                    return question(window)
        return None

    @property
    def _window(self):
        return wait_for(lambda: self._ask(lambda window: window))

    def _xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        subprocess.run(command, env=environment(DISPLAY=self.display), check=True)

    @property
    def title(self):
        return self._ask(lambda window: window.get_wm_name()) or ""

    @property
    def geometry(self):
        box = wait_for(lambda: self._ask(lambda window: window.get_geometry()))
        return box.x, box.y, box.width, box.height

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def picture(self):
        x, y, w, h = self.geometry
        return pixels(ImageGrab.grab((x, y, x + w, y + h), xdisplay=self.display))

    def click(self, x, y, button=1):
        left, top, _, _ = self.geometry
        self._xdotool("mousemove", left + round(x), top + round(y), "click", button)

    def focus(self):
        """There is no window manager to give it. The left button would move a deck on."""
        self.click(2, 2, button=2)
        self.has_focus = True

    def press(self, *keys):
        if not self.has_focus:
            self.focus()
        self._xdotool("key", *keys)

    def ask_to_close(self):
        """Send what a window manager's close button sends."""
        window = self._window
        kind, wish = map(self.server.intern_atom, ("WM_PROTOCOLS", "WM_DELETE_WINDOW"))
        window.send_event(
            ClientMessage(window=window, client_type=kind, data=(32, [wish] + [0] * 4))
        )
        self.server.sync()

    def move(self, x, y):
        self._xdotool("windowmove", "--sync", self._window.id, x, y)

    def resize(self, w, h):
        self._xdotool("windowsize", self._window.id, w, h)

    def drag_corner(self, sizes):
        """Give the window those sizes in quick succession, as a square."""
        window = self._window
        for size in sizes:
            window.configure(width=size, height=size)
            self.server.sync()
            time.sleep(0.004)

    def reaches(self, counter):
        wait_for(lambda: self.title.endswith(f" {counter}"))

    def close(self):
        self.process.terminate()
        self.process.communicate()
        self.server.close()


def corner_is(shown, color):
    wait_for(lambda: shown.picture()[1, 1].tolist() == color)
