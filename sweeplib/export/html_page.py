"""What the HTML export and the playground share: the player, and a page that asks for nothing."""

import base64
import hashlib
import json
from collections.abc import Mapping
from html import escape
from pathlib import Path
from string import Template

from sweeplib.support.language import translator

VIEWER = Path(__file__).with_name("viewer")


def read(folder: Path, *names: str) -> str:
    return "\n".join((folder / name).read_text(encoding="utf-8") for name in names)


def filled(template: str, words: Mapping[str, str], **markup: str) -> str:
    """Each $name replaced by its words, which stay text, or by its markup."""
    return Template(template).substitute({key: escape(w) for key, w in words.items()}, **markup)


def player(lang: str) -> str:
    t = translator(lang)
    words = {
        "steps": t("Steps", "ステップの操作"),
        "step": t("Step", "ステップ"),
        "first": t("First", "最初へ"),
        "back": t("Back", "戻る"),
        "play": t("Play", "再生"),
        "pause": t("Pause", "一時停止"),
        "next": t("Next", "進む"),
        "last": t("Last", "最後へ"),
    }
    return filled(read(VIEWER, "player.html"), words)


def as_json(name: str, value: object) -> str:
    """An element that carries data. No text inside can end it."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")
    return f'<script type="application/json" id="{name}">{text}</script>\n'


def page(
    title: str,
    lang: str,
    css: str,
    body: str,
    script: str,
    data: object,
    end: str = "",
    may_run: str = "",
) -> str:
    """`script` follows the player's and sees `data`; `end` may still be arriving when it starts.

    The policy lets no other script run, but from the sources in `may_run`, and allows no request.
    """
    early = 'document.documentElement.className = "live";'
    script = "\n".join(
        [
            '"use strict";',
            read(VIEWER, "player.js", "save.js"),
            'const data = JSON.parse(byId("data").textContent);',
            script,
        ]
    )
    policy = (
        "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'; "
        f"script-src {_fingerprint(early)} {_fingerprint(script)} {may_run}"
    )
    return (
        f'<!doctype html>\n<html lang="{lang}">\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        f'<link rel="icon" href="data:,">\n<title>{escape(title)}</title>\n'
        f"<style>\n{read(VIEWER, 'player.css')}\n{css}</style>\n<script>{early}</script>\n</head>\n"
        f"<body>\n{body}{as_json('data', data)}<script>{script}</script>\n{end}</body>\n</html>\n"
    )


def _fingerprint(script: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(script.encode()).digest()).decode()}'"
