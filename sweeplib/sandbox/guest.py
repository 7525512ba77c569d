"""The program inside the sandbox. world.wit declares what it can ask of its host.

The top level runs once, during the build, which then saves Python's memory. Every instance starts
from that memory, with no files at all. So all that a job needs of sweeplib is imported here.
"""

import gc
import json
import os
import sys
import zlib
from contextlib import nullcontext
from importlib import import_module
from pathlib import Path

import wit_world

from sweeplib.sandbox.importer import TextImporter
from sweeplib.student_code.stubs import OthersWorkError, students_builtins
from sweeplib.support.errors import InputError

_JOB_MODULES = [
    "sweeplib.marking.jobs",
    "sweeplib.marking.causes.diagnosis",
    "sweeplib.tracing.jobs",
]
# Any other module of the standard library is compiled again in each instance that imports it.
_OFTEN_IMPORTED = [
    "_ast_unparse",
    "collections",
    "copy",
    "dataclasses",
    "heapq",
    "pprint",
    "random",
    "string",
]
_ONLY_IMPORTABLE_NOW = ["selectors"]  # it tries out a wait, which the host forbids

for _name in _JOB_MODULES + _OFTEN_IMPORTED + _ONLY_IMPORTABLE_NOW:
    import_module(_name)

_LIBRARY_FOLDER = Path(json.__file__).parent.parent
_STANDARD_LIBRARY = {
    path.relative_to(_LIBRARY_FOLDER).as_posix(): zlib.compress(path.read_bytes(), 1)
    for path in _LIBRARY_FOLDER.rglob("*.py")
}
gc.freeze()  # or the collector would go through all this in each instance
gc.set_threshold(50_000)


def _read_standard_module(path: str) -> bytes | None:
    packed = _STANDARD_LIBRARY.get(path)
    return zlib.decompress(packed) if packed else None


def _read_helper(path: str) -> str | None:
    """The host answers with the text, null if there is no such file, or false if it refuses."""
    text = json.loads(wit_world.read_helper(path))
    if text is False:
        raise OthersWorkError(name=path)
    return text


def _report(**progress: object) -> None:
    wit_world.report(_to_json(progress))


def _to_json(value: object) -> str:
    """Half of a surrogate pair, which no UTF-8 can hold, becomes a question mark."""
    text = json.dumps(value, ensure_ascii=False, check_circular=False, separators=(",", ":"))
    return text.encode(errors="replace").decode()


class WitWorld:
    def run(self, job: str) -> str:
        """Call a function, and return the JSON of a `replies.Reply`."""
        module, function, arguments = json.loads(job)
        sys.meta_path.append(TextImporter(_read_standard_module, {}))
        sys.meta_path.append(
            TextImporter(_read_helper, {"__builtins__": students_builtins(nullcontext)})
        )
        for descriptor in 1, 2:  # they lead nowhere, but writing to them would cost no fuel
            os.close(descriptor)
        os.system = lambda command: 0  # it is missing here, and students use it to clear the screen
        try:
            value = getattr(sys.modules[module], function)(_report, **arguments)
            return _to_json({"value": value})
        except InputError as error:
            return _to_json({"error": [error.en, error.ja, error.line]})
        except MemoryError:
            return '{"stopped": "memory"}'
        except KeyboardInterrupt:  # the playground takes it for its own time limit
            return '{"stopped": "unfinished"}'
        except BaseException:  # the student's code has broken something that the job needs
            return '{"stopped": "ended"}'
