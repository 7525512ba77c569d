"""Processing's colour arithmetic: greys, RGB and HSB on any scale, hex strings and packed ints.

A `Color` is an int of the form 0xAARRGGBB.
"""

import operator
import re
from array import array
from colorsys import hsv_to_rgb, rgb_to_hsv
from functools import lru_cache
from typing import Any, NamedTuple

from sweeplib.scene.items import Color, channels
from sweeplib.support.errors import InputError, brief

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)


class ColorMode(NamedTuple):
    """What `py5.color_mode` sets: RGB or HSB, and the largest value of each channel."""

    is_hsb: bool = False
    maxima: tuple[float, ...] = (255, 255, 255, 255)  # the last is alpha's


def to_hsb(color: Color) -> tuple[float, float, float]:
    """Hue, saturation and brightness, each from 0 to 1."""
    red, green, blue, _ = channels(color)
    return rgb_to_hsv(red / 255, green / 255, blue / 255)


def from_hex_or_int(call: str, value: Any) -> Color:
    """The colour that a string like "#RRGGBB" or a 32-bit int means.

    Raises InputError for a colour's name, and TypeError for anything else. `call` is the name of
    the py5 function, for the message.
    """
    if isinstance(value, str):
        if not value.startswith("#"):  # real py5 knows "red" only if matplotlib is installed
            raise InputError(
                f'{call}() cannot take {brief(value, 30)}: write numbers, or text like "#FF0000".',
                f'{call}() に {brief(value, 30)} は使えません。色は数か "#FF0000" の形で書きます。',
            )
        return _from_hex(value)
    number = operator.index(value)
    if not -(2**31) <= number < 2**32:
        raise TypeError
    return number & 0xFFFFFFFF


@lru_cache(maxsize=4096, typed=True)
def from_arguments(call: str, mode: ColorMode, *values: Any) -> Color:
    """The colour that `fill(*values)` means. Raises TypeError if the values mean none."""
    if not 1 <= len(values) <= 4:
        raise TypeError
    max_grey, _, _, max_alpha = mode.maxima
    if len(values) in (2, 4):
        parts, alpha = values[:-1], values[-1]
    else:
        parts, alpha = values, max_alpha
    opacity = _fraction(alpha, max_alpha)

    if len(parts) == 3:
        red, green, blue = map(_fraction, parts, mode.maxima)
        if mode.is_hsb:  # they were hue, saturation and brightness
            red, green, blue = hsv_to_rgb(red, green, blue)
        return _pack(_to_byte(red), _to_byte(green), _to_byte(blue), _to_byte(opacity))

    value = parts[0]
    if isinstance(value, str) or hasattr(value, "__index__"):
        value = from_hex_or_int(call, value)
        own_alpha = value >> 24
        if own_alpha or value > max_grey:  # a packed colour, and not a grey
            return (value & 0xFFFFFF) | (int(_float32(own_alpha * opacity)) << 24)
    grey = _to_byte(_fraction(value, max_grey))
    return _pack(grey, grey, grey, _to_byte(opacity))


def interpolate(start: Color, stop: Color, amount: float, mode: ColorMode) -> Color:
    """The colour that lies `amount` (0 to 1) of the way from `start` to `stop`."""
    amount = _fraction(amount, 1)
    parts = [a + (b - a) * amount for a, b in zip(channels(start), channels(stop), strict=True)]
    if mode.is_hsb:
        hsb = [a + (b - a) * amount for a, b in zip(to_hsb(start), to_hsb(stop), strict=True)]
        parts[:3] = [255 * fraction for fraction in hsv_to_rgb(*hsb)]
    red, green, blue, alpha = [int(part + 0.5) for part in parts]
    return _pack(red, green, blue, alpha)


def _from_hex(text: str) -> Color:
    """Read "#RGB", "#RGBA", "#RRGGBB" or "#RRGGBBAA"."""
    if not _HEX.fullmatch(text):
        raise TypeError
    digits = text[1:]
    if len(digits) <= 4:
        digits = "".join(2 * digit for digit in digits)
    alpha = digits[6:] or "ff"
    return int(alpha + digits[:6], 16)


def _pack(red: int, green: int, blue: int, alpha: int) -> Color:
    return alpha << 24 | red << 16 | green << 8 | blue


def _fraction(value: float, maximum: float) -> float:
    """`value / maximum`, kept within 0 to 1."""
    value = _float32(value)
    if value > 0 and maximum > 0:
        return _float32(min(value, maximum) / maximum)
    return 0


def _to_byte(fraction: float) -> int:
    return int(_float32(255 * fraction))


def _float32(value: float) -> float:
    """Round to a Java float, so that 0.2 × 255 comes to 51 and not to just under."""
    return array("f", [value])[0]
