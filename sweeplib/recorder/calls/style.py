"""py5's functions for colours and strokes, and `push_style` and `pop_style`."""

from typing import Any

from sweeplib.recorder import color_math
from sweeplib.recorder.calls.argument_checks import argument_error, check_constant, takes_numbers
from sweeplib.recorder.constants import BLEND, HSB, MITER, PROJECT, RGB, ROUND
from sweeplib.recorder.drawing_state import CallGroup, WithBlock
from sweeplib.recorder.unsupported import Unsupported
from sweeplib.scene.items import Color, Stroke, channels
from sweeplib.support.errors import InputError

_COLOR_ARGUMENTS = 'a grey, three numbers or a string like "#FF8000", and perhaps an alpha'
_MAX_STYLES = 10_000


class StyleCalls(CallGroup):
    def background(self, *color: Any) -> None:
        self._state.clear(self._to_color("background", color))

    def clear(self) -> None:
        self._state.clear(0)

    def fill(self, *color: Any) -> None:
        style = self._state.style
        style.fill = style.text_fill = self._to_color("fill", color)

    def no_fill(self) -> None:
        self._state.style.fill = None

    def stroke(self, *color: Any) -> None:
        style = self._state.style
        _, weight, cap, join = style.stroke_settings
        style.stroke_settings = Stroke(self._to_color("stroke", color), weight, cap, join)
        style.stroke = style.stroke_settings

    def no_stroke(self) -> None:
        self._state.style.stroke = None

    @takes_numbers(1)
    def stroke_weight(self, weight: float) -> None:
        if weight < 0:
            raise argument_error("stroke_weight", "a number from 0 up", [weight])
        color, _, cap, join = self._state.style.stroke_settings
        self._set_stroke_settings(Stroke(color, weight, cap, join))

    def stroke_cap(self, cap: int, /) -> None:
        cap = check_constant("stroke_cap", cap)
        settings = self._state.style.stroke_settings
        if cap == ROUND:
            settings = settings._replace(cap="round")
        elif cap == PROJECT:
            settings = settings._replace(cap="square")
        else:
            settings = settings._replace(cap="butt")
        self._set_stroke_settings(settings)

    def stroke_join(self, join: int, /) -> None:
        join = check_constant("stroke_join", join)
        settings = self._state.style.stroke_settings
        if join == MITER:
            settings = settings._replace(join="miter")
        elif join == ROUND:
            settings = settings._replace(join="round")
        else:
            settings = settings._replace(join="bevel")
        self._set_stroke_settings(settings)

    def blend_mode(self, mode: int, /) -> None:
        if mode != BLEND:
            raise Unsupported("blend_mode")

    def push_style(self) -> WithBlock:
        if len(self._state.style_stack) == _MAX_STYLES:
            raise unpaired_error("push_style", "pop_style")
        self._state.style_stack.append(self._state.style.copy())
        return WithBlock(self.pop_style)

    def pop_style(self) -> None:
        state = self._state
        if not state.style_stack:
            raise unpaired_error("pop_style", "push_style")
        text_fill = state.style.text_fill
        state.style = state.style_stack.pop()
        if state.style.fill is None:  # Processing does not bring back a fill that is off
            state.style.text_fill = text_fill

    def color_mode(self, mode: int, /, *maxima: Any) -> None:
        if check_constant("color_mode", mode) not in (RGB, HSB):
            raise Unsupported("color_mode")
        are_numbers = all(hasattr(maximum, "__float__") for maximum in maxima)
        if len(maxima) not in (0, 1, 3, 4) or not are_numbers:
            expected = "RGB or HSB, and 0, 1, 3 or 4 numbers"
            raise argument_error("color_mode", expected, [mode, *maxima])
        if len(maxima) == 1:
            maxima *= 4
        style = self._state.style
        given = tuple(map(float, maxima))
        unchanged = style.color_mode.maxima[len(given) :]
        style.color_mode = color_math.ColorMode(mode == HSB, given + unchanged)

    def color(self, *color: Any) -> int:
        if len(color) == 2 and isinstance(color[1], float) and isinstance(color[0], int | str):
            # With a float for alpha, Java takes the first argument for a grey.
            grey = float(_to_signed(_one_color("color", color[0])))
            color = grey, color[1]
        return _to_signed(self._to_color("color", color))

    def lerp_color(self, start: Any, stop: Any, amount: float, mode: Any = None, /) -> int:
        color_mode = self._state.style.color_mode
        if mode is not None:
            color_mode = color_math.ColorMode(is_hsb=mode == HSB)
        start = _one_color("lerp_color", start)
        stop = _one_color("lerp_color", stop)
        return _to_signed(color_math.interpolate(start, stop, amount, color_mode))

    def hex_color(self, color: int) -> str:
        return f"#{color & 0xFFFFFF:06X}{color >> 24 & 255:02X}"

    def red(self, color: Any, /) -> float:
        return self._rgba_channel("red", color, 0)

    def green(self, color: Any, /) -> float:
        return self._rgba_channel("green", color, 1)

    def blue(self, color: Any, /) -> float:
        return self._rgba_channel("blue", color, 2)

    def alpha(self, color: Any, /) -> float:
        return self._rgba_channel("alpha", color, 3)

    def hue(self, color: Any, /) -> float:
        return self._hsb_channel("hue", color, 0)

    def saturation(self, color: Any, /) -> float:
        return self._hsb_channel("saturation", color, 1)

    def brightness(self, color: Any, /) -> float:
        return self._hsb_channel("brightness", color, 2)

    def _rgba_channel(self, call: str, color: Any, index: int) -> float:
        """Red, green, blue or alpha (`index` 0 to 3), on the scale of the colour mode."""
        maximum = self._state.style.color_mode.maxima[index]
        return channels(_one_color(call, color))[index] * maximum / 255

    def _hsb_channel(self, call: str, color: Any, index: int) -> float:
        """Hue, saturation or brightness (`index` 0 to 2), on the scale of the colour mode."""
        maximum = self._state.style.color_mode.maxima[index]
        return color_math.to_hsb(_one_color(call, color))[index] * maximum

    def _to_color(self, call: str, color: tuple[Any, ...]) -> Color:
        """The colour that the arguments of a call such as `fill` mean in the colour mode."""
        try:
            return color_math.from_arguments(call, self._state.style.color_mode, *color)
        except TypeError:
            raise argument_error(call, _COLOR_ARGUMENTS, color) from None

    def _set_stroke_settings(self, settings: Stroke) -> None:
        """Change the weight, cap or join. A stroke that is off stays off."""
        style = self._state.style
        style.stroke_settings = settings
        if style.stroke:
            style.stroke = settings


def unpaired_error(call: str, partner: str) -> InputError:
    return InputError(
        f"{call}() is called more often than {partner}(): use them in pairs.",
        f"{call}() の回数が {partner}() より多くなっています。2 つを対にして使ってください。",
    )


def _one_color(call: str, color: Any) -> Color:
    """The colour that a single argument means: a hex string, or an int from `color()`."""
    try:
        return color_math.from_hex_or_int(call, color)
    except TypeError:
        raise argument_error(call, "a colour made by color()", [color]) from None


def _to_signed(color: Color) -> int:
    """The colour as Java holds it, in a signed 32-bit int."""
    return color - 2**32 if color >= 2**31 else color
