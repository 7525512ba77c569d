"""One HTML file that plays the frames and asks the network for nothing."""

import base64
from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path

from sweeplib.export import html_page, svg
from sweeplib.export.checksum_comment import ChecksumComment
from sweeplib.export.document import Document, Page, frame_name
from sweeplib.export.html_page import VIEWER
from sweeplib.scene.items import Group, Item, Scene, walk
from sweeplib.support.language import plural, translator

CHECKSUM = ChecksumComment(lambda text: b"<!-- %b -->\n" % text)
_FRAMES = "<!-- frames -->"
_WORTH_SHARING = 200  # characters


def write(document: Document, path: Path) -> None:
    scenes = [page.picture for page in document.pages if isinstance(page.picture, Scene)]
    before, after = _page(document, svg.font_css(scenes) + svg.STYLE).split(_FRAMES)
    shared = _Shared(scenes)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(before)
        file.writelines(_frame(document, page, shared) for page in document.each_page())
        file.write(f'<svg id="shared" aria-hidden="true"><defs>{shared.definitions}</defs></svg>')
        file.write(after)


def _page(document: Document, picture_css: str) -> str:
    t, (width, height), count = translator(document.lang), document.size, len(document.pages)
    words = {
        "zoom": t("Zoom in and scroll (Z)", "拡大してスクロール（Z）"),
        "full": t("Full screen (F)", "全画面（F）"),
        "hints": document.key_hints,
    }
    save_all = t(
        f"Download {plural(count, 'PNG file')}?", f"PNG を {count} 枚ダウンロードしますか。"
    )
    paper = (
        f"@page {{ size: {width / document.dpi:.3f}in {height / document.dpi:.3f}in; margin: 0 }}"
    )
    return html_page.page(
        title=document.name,
        lang=document.lang,
        css=f":root {{ --width: {width}; --height: {height} }}\n{paper}\n"
        + html_page.read(VIEWER, "viewer.css"),
        body=html_page.filled(
            html_page.read(VIEWER, "viewer.html"),
            words,
            fonts=picture_css,
            frames=_FRAMES,
            player=html_page.player(document.lang),
        ),
        script=html_page.read(VIEWER, "viewer.js"),
        data={"speed": document.speed, "isDeck": document.is_deck, "saveAll": save_all},
    )


def _frame(document: Document, page: Page, shared: "_Shared") -> str:
    size = 'width="{}" height="{}"'.format(*document.size)
    if isinstance(scene := page.picture, Scene):
        picture = (  # the inner <svg> cuts off what is drawn beyond the edges
            f'<svg {size} viewBox="0 0 {scene.width} {scene.height}" {svg.INHERITED}><svg>'
            f"{svg.backdrop(scene)}{''.join(shared.markup(scene.items))}</svg></svg>"
        )
    else:
        data = base64.b64encode(scene.read_bytes()).decode()
        picture = f'<img {size} alt="" decoding="sync" src="data:image/png;base64,{data}">'
    return (
        f'<figure role="img" aria-label="{escape(page.caption.alt)}" data-number="{page.number}"'
        f' data-group="{page.group}" data-title="{escape(page.caption.title)}"'
        f' data-file="{escape(frame_name(document.name, page.number))}">{picture}</figure>\n'
    )


class _Shared:
    """A group that several frames have in common is written once, and each refers to it."""

    def __init__(self, scenes: list[Scene]) -> None:
        self._uses = Counter(item for s in scenes for item in walk(s) if isinstance(item, Group))
        self._written: dict[Group, str] = {}
        self._parts: list[str] = []

    @property
    def definitions(self) -> str:
        return "\n".join(self._parts)

    def markup(self, items: tuple[Item, ...]) -> Iterator[str]:
        for item in items:
            if not isinstance(item, Group):
                yield svg.markup([item])
            elif self._uses[item] == 1:
                yield from self.markup(item.items)
            else:
                yield self._written.get(item) or self._define(item)

    def _define(self, group: Group) -> str:
        text = "".join(self.markup(group.items))
        if len(text) >= _WORTH_SHARING:
            name = f"part{len(self._parts)}"
            self._parts.append(f'<g id="{name}">{text}</g>')
            text = f'<use href="#{name}"/>'
        self._written[group] = text
        return text
