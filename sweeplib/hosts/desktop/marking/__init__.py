"""`sweeplib check`: judge handed-in files in processes that can be stopped."""

from pathlib import Path


def check(paths: list[Path], lang: str, csv: Path | None = None) -> int:
    """Print the verdicts, and return the exit status."""
    from sweeplib.hosts.desktop.marking.command import run  # which no worker has to import

    return run(paths, lang, csv)
