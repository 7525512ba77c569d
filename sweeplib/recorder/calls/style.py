"""Colours, strokes, and saving them."""

from typing import Any

from sweeplib.recorder import color_math
from sweeplib.recorder.calls.argument_checks import constant, numbers, wrong
from sweeplib.recorder.constants import BLEND, HSB, MITER, PROJECT, RGB, ROUND
from sweeplib.recorder.drawing_state import Block, Calls
from sweeplib.recorder.unsupported import Unsupported
from sweeplib.scene.items import Color, Stroke, channels
from sweeplib.support.errors import InputError

_A_COLOR = 'a grey, three numbers or a string like "#FF8000", and perhaps an alpha'
_MOST_STYLES = 10_000


class Styles(Calls):
    def background(self, *color: Any) -> None:
        self._sheet.clear(self._mixed("background", color))

    def clear(self) -> None:
        self._sheet.clear(0)

    def fill(self, *color: Any) -> None:
        style = self._sheet.style
        style.fill = style.text_fill = self._mixed("fill", color)

    def no_fill(self) -> None:
        self._sheet.style.fill = None

    def stroke(self, *color: Any) -> None:
        style = self._sheet.style
        style.stroke = style.pen = Stroke(self._mixed("stroke", color), *style.pen[1:])

    def no_stroke(self) -> None:
        self._sheet.style.stroke = None

    @numbers(1)
    def stroke_weight(self, weight: float) -> None:
        if weight < 0:
            raise wrong("stroke_weight", "a number from 0 up", [weight])
        pen = self._sheet.style.pen
        self._take(Stroke(pen.color, weight, pen.cap, pen.join))

    def stroke_cap(self, cap: int, /) -> None:
        cap, pen = constant("stroke_cap", cap), self._sheet.style.pen
        self._take(
            pen._replace(cap="round" if cap == ROUND else "square" if cap == PROJECT else "butt")
        )

    def stroke_join(self, join: int, /) -> None:
        join, pen = constant("stroke_join", join), self._sheet.style.pen
        self._take(
            pen._replace(join="miter" if join == MITER else "round" if join == ROUND else "bevel")
        )

    def blend_mode(self, mode: int, /) -> None:
        if mode != BLEND:
            raise Unsupported("blend_mode")

    def push_style(self) -> Block:
        if len(self._sheet.styles) == _MOST_STYLES:
            raise unpaired("push_style", "pop_style")
        self._sheet.styles.append(self._sheet.style.saved())
        return Block(self.pop_style)

    def pop_style(self) -> None:
        sheet = self._sheet
        if not sheet.styles:
            raise unpaired("pop_style", "push_style")
        last, sheet.style = sheet.style, sheet.styles.pop()
        if sheet.style.fill is None:  # Processing does not bring back a fill that is off
            sheet.style.text_fill = last.text_fill

    def color_mode(self, mode: int, /, *tops: Any) -> None:
        if constant("color_mode", mode) not in (RGB, HSB):
            raise Unsupported("color_mode")
        if len(tops) not in (0, 1, 3, 4) or not all(hasattr(top, "__float__") for top in tops):
            raise wrong("color_mode", "RGB or HSB, and 0, 1, 3 or 4 numbers", [mode, *tops])
        style = self._sheet.style
        tops = tuple(map(float, tops * 4 if len(tops) == 1 else tops))
        style.palette = color_math.Palette(mode == HSB, tops + style.palette.tops[len(tops) :])

    def color(self, *color: Any) -> int:
        if len(color) == 2 and isinstance(color[1], float) and isinstance(color[0], int | str):
            color = float(_signed(_whole("color", color[0]))), color[1]  # Java takes it for a grey
        return _signed(self._mixed("color", color))

    def lerp_color(self, start: Any, stop: Any, amount: float, mode: Any = None, /) -> int:
        palette = self._sheet.style.palette if mode is None else color_math.Palette(mode == HSB)
        ends = _whole("lerp_color", start), _whole("lerp_color", stop)
        return _signed(color_math.between(*ends, amount, palette))

    def hex_color(self, color: int) -> str:
        return f"#{color & 0xFFFFFF:06X}{color >> 24 & 255:02X}"

    def red(self, color: Any, /) -> float:
        return self._channel("red", color, 0)

    def green(self, color: Any, /) -> float:
        return self._channel("green", color, 1)

    def blue(self, color: Any, /) -> float:
        return self._channel("blue", color, 2)

    def alpha(self, color: Any, /) -> float:
        return self._channel("alpha", color, 3)

    def hue(self, color: Any, /) -> float:
        return self._hsb("hue", color, 0)

    def saturation(self, color: Any, /) -> float:
        return self._hsb("saturation", color, 1)

    def brightness(self, color: Any, /) -> float:
        return self._hsb("brightness", color, 2)

    def _channel(self, call: str, color: Any, k: int) -> float:
        return channels(_whole(call, color))[k] * self._sheet.style.palette.tops[k] / 255

    def _hsb(self, call: str, color: Any, k: int) -> float:
        return color_math.hsb(_whole(call, color))[k] * self._sheet.style.palette.tops[k]

    def _mixed(self, call: str, color: tuple[Any, ...]) -> Color:
        try:
            return color_math.mixed(call, self._sheet.style.palette, *color)
        except TypeError:
            raise wrong(call, _A_COLOR, color) from None

    def _take(self, pen: Stroke) -> None:
        style = self._sheet.style
        style.pen, style.stroke = pen, style.stroke and pen


def unpaired(call: str, partner: str) -> InputError:
    return InputError(
        f"{call}() is called more often than {partner}(): use them in pairs.",
        f"{call}() の回数が {partner}() より多くなっています。2 つを対にして使ってください。",
    )


def _whole(call: str, color: Any) -> Color:
    try:
        return color_math.whole(call, color)
    except TypeError:
        raise wrong(call, "a colour made by color()", [color]) from None


def _signed(color: Color) -> int:
    """As Java holds a colour."""
    return color - (color >> 31 << 32)
