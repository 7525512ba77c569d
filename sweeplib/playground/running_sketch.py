"""Runs a sketch for the playground: passes it the page's events, and draws one picture at a time.

A sketch may have a `Player`, a list of steps of which it draws the current one. The page has the
buttons and the timer for it, and sends its position with each request. See session.py for the
fields of requests and replies.
"""

import sys
from types import SimpleNamespace
from typing import Any

from sweeplib.export import svg
from sweeplib.recorder.recorder import install_recorder
from sweeplib.runtime.loaded_sketch import load_sketch
from sweeplib.runtime.render_loop import RenderLoop
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.scene.items import Scene
from sweeplib.support.errors import InputError
from sweeplib.support.py5_globals import set_py5_names

Reply = dict[str, Any]

# py5's functions that write the picture to the disk. In the page they only give a notice.
SAVING_FUNCTIONS = ("save", "save_frame")

_MAX_SVG_CHARACTERS = 4_000_000  # showing more would make the page stall
_MOUSE_NAMES = (
    "mouse_pressed",
    "mouse_released",
    "mouse_clicked",
    "mouse_moved",
    "mouse_dragged",
    "mouse_wheel",
    "mouse_x",
    "mouse_y",
    "pmouse_x",
    "pmouse_y",
    "mouse_button",
    "is_mouse_pressed",
)
_KEY_NAMES = ("key_pressed", "key_released", "key_typed", "is_key_pressed", "key", "key_code")
_CLOCK_NAMES = ("millis", "second", "time")


def picture_reply(scene: Scene, alt: str) -> Reply:
    """Return the recorded shapes as SVG, with their description for a screen reader."""
    markup = svg.inline_svg(scene)
    if len(markup) > _MAX_SVG_CHARACTERS:
        raise InputError(
            "this picture has too many shapes for a browser: draw fewer.",
            "図形が多すぎて表示できません。描く量を減らしてください。",
        )
    return {"svg": markup, "alt": alt, "isOverlay": scene.background is None}


class RunningSketch:
    def __init__(self, file: SketchFile, previous: "RunningSketch | None" = None) -> None:
        """Load the sketch and set it up. It goes on at the step of its `previous` version."""
        self.file = file
        self.recorder = install_recorder()
        set_py5_names(**dict.fromkeys(SAVING_FUNCTIONS, self._add_saving_notice))
        self.sketch = load_sketch(file)
        self.render_loop = RenderLoop(self.sketch, self.recorder, file.name)
        self.render_loop.setup()
        if previous:
            self.sketch.resume_from(previous.sketch)

    def set_position(self, index: int, playing: bool) -> None:
        """Move the sketch's player to where the page's is."""
        if player := self.sketch.player:
            player.go(index)
            player.playing = playing

    def player_state(self) -> object:
        """Return a value that changes whenever the page's player has to follow the sketch's."""
        player = self.sketch.player
        if not player:
            return None
        return id(player.steps), player.index, player.playing, player.speed

    def skip_group(self, direction: int) -> None:
        """Go to the next (+1) or previous (-1) group of steps."""
        player = self.sketch.player
        if not player:
            return
        if direction > 0:
            player.next_group()
        else:
            player.previous_group()

    def handle_event(self, name: str, values: dict[str, Any], details: dict[str, Any]) -> None:
        """Handle a mouse or key event, by calling the sketch's function of that name.

        `values` are set first, as py5's variables, such as mouse_x. The function's event object
        has a getter for each of the `details`, such as get_x().
        """
        set_py5_names(**values)
        getters = {f"get_{key}": lambda value=value: value for key, value in details.items()}
        with self.recorder.drawing(self.render_loop.last_drawn):
            self.sketch.call(name, SimpleNamespace(**getters))

    def draw(self) -> Reply:
        """Draw the step that the player is at, or else the next frame, and return the picture."""
        render_loop = self.render_loop
        player = self.sketch.player
        if player:
            self._draw_frame(player.number)
        elif not render_loop.has_stopped:
            self._draw_frame(render_loop.last_drawn + 1)

        # Text that changes in every frame cannot be read aloud.
        render_loop.wants_captions = bool(player) or render_loop.has_stopped
        frame = render_loop.frame(render_loop.last_drawn)
        if player:
            is_animated = self.sketch.uses_name(*_CLOCK_NAMES)
            reply = picture_reply(frame.picture, frame.caption.spoken)
            reply["player"] = {
                "count": len(player.steps),
                "index": player.index,
                "playing": player.playing,
                "speed": player.speed,
                "isDeck": player.is_deck,
            }
        else:
            is_animated = not render_loop.has_stopped
            reply = picture_reply(frame.picture, frame.caption.alt or render_loop.name)
            reply["player"] = None
        reply["frameRate"] = self.sketch.hooks.frame_rate if is_animated else 0
        reply["usesMouse"] = self._uses_any(_MOUSE_NAMES)
        reply["usesKeys"] = self._uses_any(_KEY_NAMES)
        return reply

    def _draw_frame(self, number: int) -> None:
        self.render_loop.draw(number)
        py5 = self.recorder.module
        set_py5_names(pmouse_x=py5.mouse_x, pmouse_y=py5.mouse_y)

    def _add_saving_notice(self, *_: object, **__: object) -> None:
        """Put a notice about the calling line first among the file's notices, once."""
        caller = sys._getframe(1)
        notice = InputError(
            "this line saves nothing in a browser: choose File, then Save the picture.",
            "ブラウザーでは、この行は何も保存しません。「ファイル」から図を保存してください。",
            place=caller.f_code.co_filename,
            line=caller.f_lineno,
        )
        others = [other for other in self.file.notices if other.en != notice.en]
        self.file.notices = [notice, *others]

    def _uses_any(self, names: tuple[str, ...]) -> bool:
        """Whether the sketch has a function with one of these names, or its code mentions one."""
        return any(self.sketch.has_function(name) for name in names) or self.sketch.uses_name(
            *names
        )
