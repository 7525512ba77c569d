"""Processing's colour arithmetic: greys, RGB and HSB on any scale, hex strings and packed ints."""

import operator
import re
from array import array
from colorsys import hsv_to_rgb, rgb_to_hsv
from functools import lru_cache
from typing import Any, NamedTuple

from sweeplib.scene.items import Color, channels
from sweeplib.support.errors import InputError, brief

_HEX = re.compile(r"#([0-9a-f]{3,4}|[0-9a-f]{6}|[0-9a-f]{8})", re.IGNORECASE)


class Palette(NamedTuple):
    """What `color_mode` sets."""

    hsb: bool = False
    tops: tuple[float, ...] = (255, 255, 255, 255)


def packed(red: int, green: int, blue: int, alpha: int) -> Color:
    return alpha << 24 | red << 16 | green << 8 | blue


def hsb(color: Color) -> tuple[float, float, float]:
    red, green, blue, _ = channels(color)
    return rgb_to_hsv(red / 255, green / 255, blue / 255)


def whole(call: str, value: Any) -> Color:
    """A colour given in one piece: "#RRGGBB" or an int. Anything else is a TypeError."""
    if isinstance(value, str):
        if not value.startswith("#"):  # real py5 knows "red" only if matplotlib is installed
            raise InputError(
                f'{call}() cannot take {brief(value, 30)}: write numbers, or text like "#FF0000".',
                f'{call}() に {brief(value, 30)} は使えません。色は数か "#FF0000" の形で書きます。',
            )
        if _HEX.fullmatch(value):
            digits = value[1:] if len(value) > 5 else "".join(2 * digit for digit in value[1:])
            return int((digits[6:] or "ff") + digits[:6], 16)
    elif -(2**31) <= (number := operator.index(value)) < 2**32:
        return number & 0xFFFFFFFF
    raise TypeError


@lru_cache(maxsize=1 << 12, typed=True)
def mixed(call: str, palette: Palette, *values: Any) -> Color:
    """The colour that `fill(*values)` means."""
    if not 1 <= len(values) <= 4:
        raise TypeError
    *parts, alpha = values if len(values) % 2 == 0 else (*values, palette.tops[3])
    opacity = _share(alpha, palette.tops[3])
    if len(parts) == 3:
        shares = [_share(part, top) for part, top in zip(parts, palette.tops, strict=False)]
        if palette.hsb:
            shares = list(hsv_to_rgb(*shares))
        return packed(*map(_byte, [*shares, opacity]))
    grey = parts[0]
    if isinstance(grey, str) or hasattr(grey, "__index__"):
        grey = whole(call, grey)
        if grey >> 24 or grey > palette.tops[0]:
            return grey & 0xFFFFFF | int(_single((grey >> 24) * opacity)) << 24
    level = _byte(_share(grey, palette.tops[0]))
    return packed(level, level, level, _byte(opacity))


def between(start: Color, stop: Color, amount: float, palette: Palette) -> Color:
    amount = _share(amount, 1)
    parts = [a + (b - a) * amount for a, b in zip(channels(start), channels(stop), strict=True)]
    if palette.hsb:
        shares = (a + (b - a) * amount for a, b in zip(hsb(start), hsb(stop), strict=True))
        parts[:3] = (255 * share for share in hsv_to_rgb(*shares))
    return packed(*(int(part + 0.5) for part in parts))


def _share(value: float, top: float) -> float:
    value = _single(value)
    return _single(min(value, top) / top) if value > 0 and top > 0 else 0


def _byte(share: float) -> int:
    return int(_single(255 * share))


def _single(value: float) -> float:
    """As Java's floats hold it: 0.2 × 255 must come to 51, not to just under."""
    return array("f", [value])[0]
