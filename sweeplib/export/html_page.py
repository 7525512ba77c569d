"""Assemble a self-contained HTML page, for the HTML export and for the playground.

Both have the player: the controls that step through frames. Its files are in viewer/.
"""

import base64
import hashlib
import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template

from sweeplib.support.language import translator

VIEWER = Path(__file__).with_name("viewer")


def read_files(folder: Path, *names: str) -> str:
    """The text of these files, joined by newlines."""
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def fill_template(template: str, words: Mapping[str, str], **markup: str) -> str:
    """The template with each $name replaced: from `words`, escaped, or from `markup`, as it is."""
    escaped = {name: escape(text) for name, text in words.items()}
    return Template(template).substitute(escaped, **markup)


def player_markup(lang: str) -> str:
    """The markup of the player's controls."""
    t = translator(lang)
    labels = {
        "steps": t("Steps", "ステップの操作"),
        "step": t("Step", "ステップ"),
        "first": t("First", "最初へ"),
        "back": t("Back", "戻る"),
        "play": t("Play", "再生"),
        "pause": t("Pause", "一時停止"),
        "next": t("Next", "進む"),
        "last": t("Last", "最後へ"),
    }
    return fill_template(read_files(VIEWER, "player.html"), labels)


def json_element(name: str, value: object) -> str:
    """A <script> element that holds `value` as JSON. "<" is escaped, so no text can close it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>\n'


def build_page(
    title: str,
    lang: str,
    css: str,
    body: str,
    script: str,
    data: object,
    end: str = "",
    script_sources: str = "",
) -> str:
    """The text of a whole HTML file.

    `script` runs after the player's scripts, and gets `data` in a constant of that name. `end` is
    markup that follows the script, so it may still be loading when the script starts.

    The page's Content Security Policy allows no network request, and no other script except from
    the sources in `script_sources`.
    """
    head_script = 'document.documentElement.className = "live";'
    body_script = "\n".join(
        [
            '"use strict";',
            read_files(VIEWER, "player.js", "save.js"),
            'const data = JSON.parse(byId("data").textContent);',
            script,
        ]
    )
    policy = (
        "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "
        f"script-src {_hash_source(head_script)} {_hash_source(body_script)} {script_sources}"
    )
    return (
        f'<!doctype html>\n<html lang="{lang}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<link rel="icon" href="data:,">\n<title>{escape(title)}</title>\n'
        f"<style>\n{read_files(VIEWER, 'player.css')}\n{css}</style>\n"
        f"<script>{head_script}</script>\n</head>\n"
        f"<body>\n{body}{json_element('data', data)}<script>{body_script}</script>\n"
        f"{end}</body>\n</html>\n"
    )


def _hash_source(script: str) -> str:
    """The entry of a Content Security Policy that allows exactly this script."""
    digest = hashlib.sha256(script.encode()).digest()
    return f"'sha256-{base64.b64encode(digest).decode()}'"
