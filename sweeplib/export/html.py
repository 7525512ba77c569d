"""Write a document as one HTML file, which plays its frames and makes no network request."""

import base64
from collections import Counter
from collections.abc import Iterator
from html import escape
from pathlib import Path

from sweeplib.export import html_page, svg
from sweeplib.export.checksum_comment import ChecksumComment
from sweeplib.export.document import Document, Page, frame_name
from sweeplib.export.html_page import VIEWER
from sweeplib.scene.caption import Caption
from sweeplib.scene.items import Group, Item, Scene, walk
from sweeplib.support.language import plural, translator

CHECKSUM = ChecksumComment(lambda text: b"<!-- %b -->\n" % text)
_FRAMES_MARKER = "<!-- frames -->"
_WIDE_RATIO = 1.25  # of width to height; a slide is wider, and a square picture is not
_SHORTEST_SHARED_GROUP = 200  # characters of markup; a shorter group is simply repeated


def write(document: Document, path: Path) -> None:
    scenes = [page.picture for page in document.pages if isinstance(page.picture, Scene)]
    viewer = _viewer_page(document, svg.font_css(scenes) + svg.STYLE)
    before_frames, after_frames = viewer.split(_FRAMES_MARKER)
    shared = _SharedGroups(scenes)
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(before_frames)
        file.writelines(_figure(document, page, shared) for page in document.each_page())
        file.write(f'<svg id="shared" aria-hidden="true"><defs>{shared.definitions}</defs></svg>')
        file.write(after_frames)


def _viewer_page(document: Document, picture_css: str) -> str:
    """The whole HTML page, with a marker where the frames go."""
    t = translator(document.lang)
    width, height = document.size
    count = len(document.pages)
    texts = {
        "zoom": t("Zoom in and scroll (Z)", "拡大してスクロール（Z）"),
        "full": t("Full screen (F)", "全画面（F）"),
        "hints": document.key_hints,
        "turn": t(
            "Turn your phone sideways for a larger picture.", "横向きにすると大きく見えます。"
        ),
    }
    save_all = t(
        f"Download {plural(count, 'PNG file')}?", f"PNG を {count} 枚ダウンロードしますか。"
    )
    print_css = (
        f"@page {{ size: {width / document.dpi:.3f}in {height / document.dpi:.3f}in; margin: 0 }}"
    )
    return html_page.build_page(
        title=document.name,
        lang=document.lang,
        css=f":root {{ --width: {width}; --height: {height} }}\n{print_css}\n"
        + html_page.read_files(VIEWER, "viewer.css"),
        body=html_page.fill_template(
            html_page.read_files(VIEWER, "viewer.html"),
            texts,
            fonts=picture_css,
            frames=_FRAMES_MARKER,
            player=html_page.player_markup(document.lang),
        ),
        script=html_page.read_files(VIEWER, "viewer.js"),
        data={
            "speed": document.speed,
            "isDeck": document.is_deck,
            "isWide": width > _WIDE_RATIO * height,
            "saveAll": save_all,
        },
    )


def _figure(document: Document, page: Page, shared: "_SharedGroups") -> str:
    """The <figure> element of one frame."""
    width, height = document.size
    size = f'width="{width}" height="{height}"'
    if isinstance(page.picture, Scene):
        scene = page.picture
        picture = (  # the inner <svg> cuts off what is drawn beyond the edges
            f'<svg {size} viewBox="0 0 {scene.width} {scene.height}" {svg.ROOT_ATTRIBUTES}'
            ' aria-hidden="true"><svg>'
            f"{svg.background_rect(scene)}{''.join(shared.markup(scene.items))}</svg></svg>"
        )
    else:
        data = base64.b64encode(page.picture.read_bytes()).decode()
        picture = f'<img {size} alt="" decoding="sync" src="data:image/png;base64,{data}">'
    return (
        f'<figure data-number="{page.number}" data-group="{page.group}"'
        f' data-title="{escape(page.caption.title)}"'
        f' data-file="{escape(frame_name(document.name, page.number))}">'
        f"{picture}{_description(page.caption)}</figure>\n"
    )


def _description(caption: Caption) -> str:
    """What a screen reader gets in place of the picture: a heading, and lines to move through."""
    heading, *lines = map(escape, caption.spoken.split("\n"))
    paragraphs = "".join(f"\n<p>{line}</p>" for line in lines)
    return f'<div class="description screen-reader-only"><h1>{heading}</h1>{paragraphs}</div>'


class _SharedGroups:
    """Writes a group that occurs several times only once, in <defs>, for each <use> to refer to."""

    def __init__(self, scenes: list[Scene]) -> None:
        self._use_counts: Counter[Group] = Counter()
        for scene in scenes:
            self._use_counts.update(item for item in walk(scene) if isinstance(item, Group))
        self._markup_of: dict[Group, str] = {}
        self._definitions: list[str] = []

    @property
    def definitions(self) -> str:
        """The content of <defs>, which is complete once every frame has been through `markup`."""
        return "\n".join(self._definitions)

    def markup(self, items: tuple[Item, ...]) -> Iterator[str]:
        for item in items:
            if not isinstance(item, Group):
                yield svg.markup([item])
            elif self._use_counts[item] == 1:
                yield from self.markup(item.items)
            else:
                yield self._markup_of.get(item) or self._define(item)

    def _define(self, group: Group) -> str:
        """Add the group to the definitions if it is long. Returns the markup that draws it."""
        markup = "".join(self.markup(group.items))
        if len(markup) >= _SHORTEST_SHARED_GROUP:
            name = f"part{len(self._definitions)}"
            self._definitions.append(f'<g id="{name}">{markup}</g>')
            markup = f'<use href="#{name}"/>'
        self._markup_of[group] = markup
        return markup
