"""The script that a worker process starts with. It is run by its path, and never imported.

It loads the sweeplib that it is part of, which is the parent's. The worker's `sys.path` may lead
to another copy, or to none.
"""

import os
import sys
from importlib.util import module_from_spec, spec_from_file_location

if __name__ == "__main__":
    package_folder = os.path.dirname(os.path.dirname(__file__))
    spec = spec_from_file_location("sweeplib", os.path.join(package_folder, "__init__.py"))
    assert spec and spec.loader
    sys.modules["sweeplib"] = module_from_spec(spec)
    spec.loader.exec_module(sys.modules["sweeplib"])

    from sweeplib.support.workers import worker_main

    worker_main()
