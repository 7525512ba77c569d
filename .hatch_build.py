"""Make an editable install that needs no .pth file.

iCloud marks everything in a synced .venv as hidden, and Python skips a hidden .pth file. Hidden
modules are imported as usual. So the install gets a small package that loads the project's own.
"""

import tempfile
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface

_REDIRECT = """\
# An editable install: this puts the package in the project's folder in its own place.
import sys
from importlib.util import module_from_spec, spec_from_file_location

spec = spec_from_file_location(__name__, {path!a})
sys.modules[__name__] = module_from_spec(spec)
spec.loader.exec_module(sys.modules[__name__])
"""


class EditableInstallHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version != "editable":
            return
        self._folder = tempfile.TemporaryDirectory()  # lasts as long as the hook
        redirect = Path(self._folder.name, "redirect.py")
        path = Path(self.root, "sweeplib", "__init__.py")
        redirect.write_text(_REDIRECT.format(path=str(path)), encoding="ascii")
        build_data["force_include_editable"] = {str(redirect): "sweeplib/__init__.py"}
