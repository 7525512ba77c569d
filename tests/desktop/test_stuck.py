"""A sketch that does not come back costs neither the window nor the way out of it."""

import time

import psutil
import pytest
from helpers import wait_for, with_frame_limit, write
from xwindow import RED, corner_is

SKETCH = """
    from sweeplib.sketch import Player
    import py5, time
    player = Player("abc")
    def setup():
        py5.size(200, 200)
    def draw():
        py5.background({grey})
        {line}
    def exiting():
        print("goodbye")
    py5.run_sketch()
"""


def save(folder, grey=10, stuck_in=""):
    line = f"open('stuck', 'w').close(); {stuck_in}" if stuck_in else "pass"
    write(folder / "slow.py", SKETCH.format(grey=grey, line=line))
    if stuck_in:
        wait_for((folder / "stuck").exists)
        (folder / "stuck").unlink()


def at_second_step(window, folder, **env):
    save(folder)
    opened = window("slow", **env)
    opened.reaches("1 / 3")
    opened.press("Right")
    opened.reaches("2 / 3")
    return opened


@pytest.fixture
def shown(window, tmp_path):
    return at_second_step(window, tmp_path)


def test_a_good_save_recovers_at_the_same_step(shown, tmp_path):
    for grey, call in enumerate(["9**9**9", "input()", "time.sleep(99)"], 20):
        save(tmp_path, stuck_in=call)
        save(tmp_path, grey)
        corner_is(shown, [grey] * 3)
        shown.reaches("2 / 3")
    assert shown.output == ""


def test_with_no_save_the_window_tells_where_and_waits_for_one(window, tmp_path):
    shown = at_second_step(window, tmp_path, PYTHONPATH=with_frame_limit(tmp_path, 3))
    # With no window manager, Java sometimes takes a new window to be at 0, 0 until it is moved.
    shown.move(120, 80)
    shown.press("Right")
    shown.reaches("3 / 3")  # so frames have been drawn since the move
    shown.press("Left")
    shown.reaches("2 / 3")
    before = shown.geometry
    save(tmp_path, stuck_in="9**9**9")
    corner_is(shown, RED)
    assert shown.output.count("\n") == 1
    assert "slow.py, line 8: the sketch did not finish" in shown.output
    assert shown.geometry == before
    save(tmp_path, 30)
    corner_is(shown, [30] * 3)
    shown.reaches("2 / 3")


@pytest.mark.parametrize("stuck_in", ["", "9**9**9"])
@pytest.mark.parametrize("way", ["Escape", "button"])
def test_esc_and_the_close_button(shown, tmp_path, way, stuck_in):
    if stuck_in:
        save(tmp_path, stuck_in=stuck_in)
    shown.ask_to_close() if way == "button" else shown.press(way)
    assert shown.process.wait(8) == 0  # sooner than the time limit, which would open it again
    assert shown.output == ("" if stuck_in else "goodbye\n")


def test_a_sketch_may_keep_esc_for_itself(window, tmp_path):
    text = "import py5\ndef draw(): pass\ndef key_pressed(): py5.intercept_escape(); print('kept')"
    write(tmp_path / "keeps.py", text)
    shown = window("keeps")
    wait_for(lambda: shown.press("Escape") or "kept" in shown.output)
    time.sleep(1)
    assert shown.process.poll() is None


def test_the_worker_goes_with_a_killed_supervisor(shown):
    (worker,) = psutil.Process(shown.process.pid).children()
    shown.process.kill()
    wait_for(lambda: not worker.is_running() or worker.status() == psutil.STATUS_ZOMBIE)
    wait_for(lambda: shown.title == "")
