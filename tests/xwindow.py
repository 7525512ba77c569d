"""Drive a real window on a virtual screen."""

import re
import subprocess
import sys

from helpers import environment, pixels, wait_for
from PIL import ImageGrab


class XWindow:
    def __init__(self, display, folder, name, arguments):
        self.display, self.log = display, folder / "log.txt"
        self.has_focus = False
        with self.log.open("wb") as log:
            self.process = subprocess.Popen(
                [sys.executable, *map(str, arguments)],
                cwd=folder,
                env=environment(DISPLAY=display),
                stdout=log,
                stderr=log,
            )
        try:
            self.id = wait_for(
                lambda: self._xdotool("search", "--onlyvisible", "--name", f"^{name}")
            )
        except BaseException:
            self.close()
            raise

    def _xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        env = environment(DISPLAY=self.display)
        return subprocess.run(command, env=env, capture_output=True, text=True).stdout.strip()

    @property
    def title(self):
        return self._xdotool("getwindowname", self.id)

    @property
    def geometry(self):
        text = self._xdotool("getwindowgeometry", "--shell", self.id)
        return tuple(
            int(re.search(rf"^{k}=(.*)", text, re.M)[1]) for k in ("X", "Y", "WIDTH", "HEIGHT")
        )

    @property
    def output(self):
        return self.log.read_text(encoding="utf-8")

    def picture(self):
        x, y, w, h = self.geometry
        return pixels(ImageGrab.grab((x, y, x + w, y + h), xdisplay=self.display))

    def click(self, x, y):
        self._xdotool("mousemove", "--window", self.id, round(x), round(y), "click", 1)
        self.has_focus = True

    def press(self, *keys):
        if not self.has_focus:
            self.click(2, 2)  # there is no window manager to give it
        self._xdotool("key", *keys)

    def resize(self, w, h):
        self._xdotool("windowsize", self.id, w, h)

    def reaches(self, counter):
        wait_for(lambda: self.title.endswith(f" {counter}"))

    def close(self):
        self.process.kill()
        self.process.wait()
