"""How many frames an export of each format holds."""

from sweeplib.support.errors import InputError

MAX_FRAMES = 10_000
MAX_DOCUMENT_FRAMES = 1000  # these writers hold every page in memory
MAX_GIF_PIXELS = 500_000_000  # and this one a byte for every pixel


def check_frame_count(count: int, file_format: str = "png", pixels: int = 1) -> None:
    limit = MAX_FRAMES if file_format in ("png", "svg") else MAX_DOCUMENT_FRAMES
    if file_format == "gif":
        limit = min(limit, MAX_GIF_PIXELS // pixels)
    if count > limit:
        raise InputError(
            f"{count:,} frames are more than the {limit:,} that this {file_format} export holds: "
            "choose some with --frames, like --frames 1-60,last.",
            f"{count:,} 枚は多すぎます。この {file_format} に書き出せるのは {limit:,} 枚までです。"
            "--frames 1-60,last のように --frames で選んでください。",
        )
