"""Keep a user's random.py or numbers.py from hiding Python's own while sweeplib is imported.

Python puts the script's folder, or with `-m` the current one, first in `sys.path`. So this module
may import nothing that Python has not loaded by then.
"""

import sys


def move_script_folder_last() -> None:
    if sys.path and not sys.flags.safe_path:
        sys.path.append(sys.path.pop(0))


class script_folder_last:  # a function would need contextlib
    """In the `with` block, the script's folder is searched last."""

    def __enter__(self) -> None:
        self._path_before = list(sys.path)
        move_script_folder_last()

    def __exit__(self, *_: object) -> None:
        sys.path[:] = self._path_before
