"""Imports run one way, and only some layers may touch py5."""

import ast

from helpers import ROOT

LAYERS = [
    "cli",
    "arguments",
    "sketch",
    "catalog",
    "runner",
    "lesson",
    "drawing",
    "checking",
    "steps",
    "loops",
    "formats",
]


def test_imports_run_downward():
    def depth(name):
        return LAYERS.index(name) if name in LAYERS else len(LAYERS)

    for path in (ROOT / "sweeplib").rglob("*.py"):
        own = path.relative_to(ROOT / "sweeplib").parts[0].removesuffix(".py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(node, ast.ImportFrom) and own != "__main__":
                top, *rest = [*node.module.split("."), node.names[0].name]
                assert top != "sweeplib" or depth(rest[0]) >= depth(own), (path, node.module)
            elif isinstance(node, ast.Import):
                module = node.names[0].name
                assert module != "py5" or own in ("runner", "drawing"), path
                assert module != "jpype" or own == "runner", path
