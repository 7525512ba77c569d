"""The one place that changes what `import py5` gives, py5's global names, or its classes.

A sketch looks up `py5.size` each time that it calls it, so a replacement takes effect at once.
"""

import sys
from collections.abc import Callable
from typing import Any


def install_as_py5(module: Any) -> None:
    """From now on `import py5` gives `module`, and starts no Java."""
    sys.modules["py5"] = module


def set_py5_names(**names: object) -> None:
    """Replace or add functions and variables in the module that `import py5` gives."""
    vars(sys.modules["py5"]).update(names)


def replace_py5_method(owner: type, name: str, wrap: Callable[[Any], Any]) -> None:
    """Replace a method of one of real py5's classes by `wrap(the present method)`."""
    setattr(owner, name, wrap(getattr(owner, name)))
