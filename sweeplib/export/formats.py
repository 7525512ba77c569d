"""The table of export formats. Each one is written by the module `sweeplib.export.<name>`.

That module has a `CHECKSUM`, which says where a file of its format keeps one (see checksums.py).
If the format has a file for each frame, the module also has

    write_frame(path, picture, caption, dpi, lang)
    crop_file(path, edges, dpi)

and if it has one file for all frames, it has

    write(document, path)
"""

from importlib import import_module
from types import ModuleType
from typing import NamedTuple

from sweeplib.support.errors import InputError
from sweeplib.support.language import Message


class Format(NamedTuple):
    name: str  # as given to --format; it is also the file's suffix
    has_file_per_frame: bool = False
    takes_scenes: bool = True  # shapes and text, which are recorded without Java
    takes_bitmaps: bool = True  # which real py5 draws
    has_captions: bool = False  # a place for a title and alt text
    can_be_cropped: bool = False
    can_be_transparent: bool = True
    most_frames: int = 1000  # a writer of one file holds every page in memory
    most_pixels: int | None = None  # of all frames together

    @property
    def module(self) -> ModuleType:
        """Imported on first use, as some writers take long to import."""
        return import_module(f"sweeplib.export.{self.name}")


_TABLE = [
    Format(
        "png", has_file_per_frame=True, takes_scenes=False, can_be_cropped=True, most_frames=10_000
    ),
    Format(
        "svg",
        has_file_per_frame=True,
        takes_bitmaps=False,
        has_captions=True,
        can_be_cropped=True,
        most_frames=10_000,
    ),
    Format(
        "gif",
        takes_scenes=False,
        can_be_cropped=True,
        can_be_transparent=False,
        most_pixels=500_000_000,
    ),
    Format("pdf"),
    Format("pptx", has_captions=True),
    Format("html", has_captions=True),
]
FORMATS = {each.name: each for each in _TABLE}
MOST_FRAMES = max(each.most_frames for each in _TABLE)


def check_frame_count(count: int, format_name: str, pixels_per_frame: int) -> None:
    """Refuse more frames than an export of that format can hold."""
    file_format = FORMATS[format_name]
    limit = file_format.most_frames
    if file_format.most_pixels:
        limit = min(limit, file_format.most_pixels // pixels_per_frame)
    if count > limit:
        raise too_many_frames(
            count, limit, Message(f"this {format_name} export", f"この {format_name} に")
        )


def too_many_frames(count: int, limit: int, export: Message) -> InputError:
    return InputError(
        f"{count:,} frames are more than the {limit:,} that {export.en} holds: "
        "choose some with --frames, like --frames 1-60,last.",
        f"{count:,} 枚は多すぎます。{export.ja}書き出せるのは {limit:,} 枚までです。"
        "--frames 1-60,last のように --frames で選んでください。",
    )
