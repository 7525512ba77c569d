"""Put a command into a text by which its exports are known: only the same one may replace them.

The text names what was asked for, and not what the files held, so editing a file does not change
it. Neither does spelling the command otherwise, or moving the folder that holds it all.
Exported files carry an id made from the text, so after a change here they would all be kept.
"""

import math
from argparse import Namespace
from pathlib import Path

from sweeplib.runtime.catalog import PACKAGED_FOLDER
from sweeplib.runtime.frame_selection import LAST, FrameSelection
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.files import route


def export_command(args: Namespace, file: SketchFile, frames: FrameSelection | None) -> str:
    """For `export`, and for the S and E keys of `run`."""
    values = {"lang": args.lang} | file.settings
    if args.loop:  # the value in `settings` may be the one file of a folder or a zip
        values["loop"] = route(args.out, args.loop)
    elif isinstance(values.get("loop"), str):
        values["loop"] = route(args.out, file.path.parent / values["loop"])
    parts = {
        "sketch": _sketch(args.out, file.path),
        "values": sorted(values.items()),
        "board": route(args.out, args.board) if args.board else None,
        "frames": _joined_spans(frames) if frames else None,
    }
    return ascii(parts)


def playground_command(args: Namespace, sketches: list[Path], solved_file: Path | None) -> str:
    parts = {
        "sketches": [_sketch(args.out, path) for path in sketches],
        "exercise": route(args.out, solved_file) if solved_file else args.exercise,
        "board": route(args.out, args.board) if args.board else None,
        "lang": args.lang,
    }
    return ascii(parts)


def _sketch(out: Path, path: Path) -> str:
    """A packaged sketch is the same one wherever sweeplib is installed."""
    if path.parent.resolve() == PACKAGED_FOLDER.resolve():
        return f"packaged: {path.name}"
    return route(out, path)


def _joined_spans(frames: FrameSelection) -> list[tuple[float, float]]:
    """The same for 1-3,last as for last,3,1-2. `last` gets no number, which an edit may change."""
    spans = [
        (math.inf if first == LAST else first, math.inf if end == LAST else end)
        for first, end in frames.spans
    ]
    joined: list[tuple[float, float]] = []
    for first, end in sorted(spans):
        if joined and first <= joined[-1][1] + 1:
            first, earlier_end = joined.pop()
            end = max(end, earlier_end)
        joined.append((first, end))
    return joined
