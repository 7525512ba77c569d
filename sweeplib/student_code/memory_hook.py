"""Lets the desktop bound the memory of a student's code, which a sketch runs for `--loop`.

The modules that run that code must also load in a browser, so they cannot watch a process.
"""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

# Given a file's name, returns the context in which to run its code. A desktop worker replaces this
# with `support.workers.memory_limit`. In a browser, all of Python has a limit.
limit: Callable[[str], AbstractContextManager[object]] = nullcontext
