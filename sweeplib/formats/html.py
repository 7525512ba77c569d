"""One HTML file that plays the frames and asks the network for nothing."""

import base64
from html import escape
from importlib.resources import files
from pathlib import Path
from string import Template

from sweeplib.formats.pages import Document
from sweeplib.language import translator
from sweeplib.player import key_hints


def write(document: Document, path: Path) -> None:
    t = translator(document.lang)
    words = {
        "name": document.name,
        "lang": document.lang,
        "speed": str(document.speed),
        "first": t("First", "最初へ"),
        "back": t("Back", "戻る"),
        "play": t("Play", "再生"),
        "pause": t("Pause", "停止"),
        "next": t("Next", "進む"),
        "last": t("Last", "最後へ"),
        "slider": t("Frame", "コマ"),
        "hints": key_hints(document.lang),
    }
    viewer = files(__package__).joinpath("viewer.html").read_text(encoding="utf-8")
    before, after = (
        Template(part).substitute({key: escape(word) for key, word in words.items()})
        for part in viewer.split("<!-- frames -->")
    )
    with path.open("w", encoding="utf-8", newline="\n") as file:
        file.write(before)
        for page in document.pages:
            picture = base64.b64encode(page.png.read_bytes()).decode()
            file.write(
                f'<img hidden loading="lazy" alt="{escape(page.caption.alt)}"'
                f' data-title="{escape(page.caption.title)}" data-file="{escape(page.png.name)}"'
                f' data-group="{page.group}" src="data:image/png;base64,{picture}">\n'
            )
        file.write(after)
