"""``python -m sweeplib``."""

from sweeplib.cli import main

main()
