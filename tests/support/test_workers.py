import subprocess
import sys

import pytest

# Ctrl-C lands after the first, second, … call that the waiting supervisor makes into C.
INTERRUPTED = """
import itertools, sys, time
from functools import partial
from sweeplib.support.workers import run_in_worker

def interrupt(frame, event, _):
    if event == "c_return" and next(calls) == chosen:
        raise KeyboardInterrupt

for chosen in range(30):
    calls = itertools.count()
    try:
        run_in_worker(partial(time.sleep, 60), lambda notes: sys.setprofile(interrupt))
    except KeyboardInterrupt:
        print("ended")
"""


@pytest.mark.slow
def test_ctrl_c_ends_the_wait_at_any_moment():
    done = subprocess.run([sys.executable, "-c", INTERRUPTED], capture_output=True, timeout=30)
    assert done.stdout.split() == [b"ended"] * 30, done.stderr
