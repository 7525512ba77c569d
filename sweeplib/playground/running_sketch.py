"""A running sketch as the page sees it: events go in, and one picture at a time comes out."""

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

_LARGEST_PICTURE = 4_000_000  # characters: showing more would make the page stall
_MOUSE = [f"mouse_{word}" for word in ("pressed", "released", "clicked", "moved", "dragged")]
_MOUSE += ["mouse_wheel", "mouse_x", "mouse_y", "is_mouse_pressed"]
_KEYS = ["key_pressed", "key_released", "key_typed", "is_key_pressed", "key", "key_code"]
_CLOCK = ["millis", "second", "time"]


def pictured(scene: Scene, alt: str) -> Reply:
    if len(drawing := svg.inline_svg(scene)) > _LARGEST_PICTURE:
        raise InputError(
            "this picture has too many shapes for a browser: draw fewer, or begin draw() with "
            "py5.background().",
            "図形が多すぎて表示できません。描く量を減らすか、draw() の最初で py5.background() を"
            "呼び出してください。",
        )
    return {"svg": drawing, "alt": alt}


class RunningSketch:
    def __init__(self, file: SketchFile, before: "RunningSketch | None" = None) -> None:
        """`before` is an earlier version of the sketch, whose step this one goes on at."""
        self.file, self.recorder = file, install_recorder()
        self.sketch = sketch = load_sketch(file)
        self.render_loop = RenderLoop(sketch, self.recorder, file.name)
        self.render_loop.setup()
        if before:
            sketch.take_over(before.sketch)

    def stand(self, index: int, playing: bool) -> None:
        """Be where the page's player is."""
        if player := self.sketch.player:
            player.go(index)
            player.playing = playing

    def position(self) -> object:
        """All that the page's player has to follow, if the sketch changes it."""
        player = self.sketch.player
        return player and (id(player.steps), player.index, player.playing, player.speed)

    def leap(self, way: int) -> None:
        if player := self.sketch.player:
            player.next_group() if way > 0 else player.previous_group()

    def hear(self, name: str, values: dict[str, Any], details: dict[str, Any]) -> None:
        """Set py5's `values`, and call the sketch's function with an event that has `details`."""
        set_py5_names(**values)
        getters = {f"get_{key}": lambda value=value: value for key, value in details.items()}
        with self.recorder.drawing(self.render_loop.drawn):
            self.sketch.call(name, SimpleNamespace(**getters))

    def view(self) -> Reply:
        """Draw the step that the player is at, or else the next frame."""
        sketch, render_loop, player = self.sketch, self.render_loop, self.sketch.player
        if player or not render_loop.has_stopped:
            render_loop.draw(player.number if player else render_loop.drawn + 1)
            py5 = self.recorder.module
            set_py5_names(pmouse_x=py5.mouse_x, pmouse_y=py5.mouse_y)
        frame = render_loop.frame(render_loop.drawn)
        moves = sketch.mentions(*_CLOCK) if player else not render_loop.has_stopped
        return pictured(frame.picture, frame.caption.alt if player else render_loop.name) | {
            "rate": sketch.hooks.frame_rate if moves else 0,
            "hearsMouse": any(map(sketch.has, _MOUSE)) or sketch.mentions(*_MOUSE),
            "hearsKeys": any(map(sketch.has, _KEYS)) or sketch.mentions(*_KEYS),
            "player": player
            and {
                "count": len(player.steps),
                "index": player.index,
                "playing": player.playing,
                "speed": player.speed,
                "isDeck": player.is_deck,
            },
        }
