"""An object on a slide, such as a shape, a group or a table, and its id and name."""

from itertools import count
from typing import NamedTuple

from sweeplib.export.pptx.markup import escaped
from sweeplib.scene.items import Box
from sweeplib.support.language import translator

_JAPANESE_NAMES = {
    "rect": "四角形",
    "ellipse": "楕円",
    "figure": "図形",
    "text": "テキスト",
    "code": "プログラム",
    "table": "表",
    "title": "タイトル",
    "counter": "スライド番号",
    "picture": "図",
    "mat": "余白",
}


class SlideObject(NamedTuple):
    xml: str
    bounds: Box
    can_be_grouped: bool = True  # PowerPoint keeps tables and placeholders out of groups


class ObjectNamer:
    """Gives each object of one slide its own id, and a name for the selection pane."""

    def __init__(self, lang: str) -> None:
        self._numbers = count(1)
        self._t = translator(lang)

    def next_name(self, kind: str, alt: str = "", name_ja: str = "") -> str:
        """The element with the next object's id, its alt text, and a name like "Rect 3"."""
        number = next(self._numbers)
        object_id = number + 1  # 1 is the id of the slide's tree of shapes
        name = self._t(kind.capitalize(), name_ja or _JAPANESE_NAMES.get(kind, kind))
        description = f' descr="{escaped(alt)}"' if alt else ""
        return f'<p:cNvPr id="{object_id}" name="{escaped(name)} {number}"{description}/>'
