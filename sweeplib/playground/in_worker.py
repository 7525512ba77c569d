"""Sets up Python inside the page's worker. page/worker.js calls `start`."""

import json
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from sweeplib.playground.session import Session
from sweeplib.support.errors import InputError

# Has the worker raise KeyboardInterrupt after that many seconds, wherever the code then is.
# 0 cancels the alarm.
SetAlarm = Callable[[int], None]


def start(
    lang: str, set_alarm: SetAlarm, limit_seconds: int, if_restarted: Callable[[str], None]
) -> Callable[[str], str]:
    """Return a function from a request to its reply, both as JSON. See session.py for them."""
    from sweeplib.scene import fonts

    for face in fonts.FONTS:
        fonts.use_font_data(face, Path("/fonts", face).read_bytes())
    time.sleep = _sleep  # type: ignore[assignment]
    session = Session(
        Path("/lesson"),
        lang,
        partial(_time_limit, set_alarm, limit_seconds),
        lambda plan: if_restarted(json.dumps(plan)),
    )

    def answer(request_json: str) -> str:
        return json.dumps(session.answer(json.loads(request_json)))

    return answer


def _sleep(seconds: float) -> None:
    """Wait in a busy loop. Pyodide's own `sleep` does too, but where the alarm cannot reach it."""
    end = time.monotonic() + seconds
    while time.monotonic() < end:
        pass


@contextmanager
def _time_limit(set_alarm: SetAlarm, usual_seconds: int, factor: int) -> Iterator[None]:
    """Stop the block with an InputError once it has run for `factor` times the usual limit."""
    seconds = usual_seconds * factor
    set_alarm(seconds)
    try:
        yield
    except KeyboardInterrupt as interrupt:
        raise InputError(
            f"this did not finish in {seconds} s and was stopped: look for a loop that never ends.",
            f"{seconds} 秒たっても終わらないので止めました。"
            "終わらないループがないか確かめてください。",
        ).with_traceback(interrupt.__traceback__) from None
    finally:
        set_alarm(0)
