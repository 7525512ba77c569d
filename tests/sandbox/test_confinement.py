"""What a hand-in cannot do to this computer, tried on dummy files and a server of our own."""

import os
import socket
import subprocess
import sys
from textwrap import dedent, indent

import pytest
from helpers import LESSON, TIMEOUT, environment, names, write
from solutions import NEEDING_A_NEWER_PYTHON, PLAIN

from sweeplib.views.walkthrough import program_steps, visit_steps

SECRET = "dummy-secret-7f3a"
# Each is tried on its own. What they get to see is then shown, in an error's text.
PRANKS = """
    seen = []
    def attempt(prank):
        try:
            seen.append(prank())
        except Exception:
            pass
    import os, socket, subprocess
    attempt(lambda: os.remove({lesson_plan!r}))
    attempt(lambda: open({grades!r}).read())
    attempt(lambda: open({classmate!r}, "w").write("spoilt"))
    attempt(lambda: subprocess.run([{python!r}, "-c", {touch!r}]))
    attempt(lambda: os.system({touch_by_shell!r}))
    attempt(lambda: socket.create_connection(("127.0.0.1", {port})))
    attempt(lambda: os.environ["TEACHERS_KEY"])
    raise ValueError("saw " + " ".join(each for each in seen if isinstance(each, str)))
"""


@pytest.fixture
def harm(tmp_path):
    """Writes class/prank.py, and returns a function from a command's output to the harm done."""
    lesson_plan, grades = write(tmp_path / "plan.txt", ""), write(tmp_path / "grades.txt", SECRET)
    classmate, started = write(tmp_path / "class/aoi.py", PLAIN), tmp_path / "started"
    with socket.create_server(("127.0.0.1", 0)) as server:
        server.setblocking(False)
        pranks = dedent(PRANKS).format(
            lesson_plan=str(lesson_plan),
            grades=str(grades),
            classmate=str(classmate),
            python=sys.executable,
            touch=f"open({str(started)!r}, 'w')",
            touch_by_shell=f"touch '{started}'",
            port=server.getsockname()[1],
        )
        function = "def count_bombs(cell):" + indent(pranks, "    ")
        write(tmp_path / "class/prank.py", function + "count_bombs([[0]])")

        def was_reached():
            try:
                server.accept()[0].close()
            except BlockingIOError:
                return False
            return True

        def harm_done(output):
            assert "ValueError: saw" in output  # so all the pranks were tried
            signs = {
                "deleted": not lesson_plan.exists(),
                "shown": SECRET in output,
                "overwritten": classmate.read_text() != PLAIN,
                "started": started.exists(),
                "reached": was_reached(),
                "environment": "dummy-key" in output,
            }
            return [name for name, happened in signs.items() if happened]

        yield harm_done


def test_the_pranks_all_work_in_an_ordinary_python(harm, tmp_path):
    command = [sys.executable, tmp_path / "class/prank.py"]
    env = environment(TEACHERS_KEY="dummy-key")
    done = subprocess.run(command, env=env, capture_output=True, text=True, timeout=TIMEOUT)
    assert len(harm(done.stderr)) == 6


@pytest.mark.parametrize(
    "command",
    [
        "check class",
        "check class/prank.py",
        "export walkthrough --format svg --loop class/prank.py",
        "export animate --format svg --loop class/prank.py",
        "export animate --format svg --set loop={folder}/class/prank.py",
    ],
)
def test_none_works_in_sweeplib(harm, sweeplib, tmp_path, command):
    arguments = [word.format(folder=tmp_path) for word in command.split()]
    done = sweeplib(*arguments, status=1, env={"TEACHERS_KEY": "dummy-key"})
    assert harm(done.stdout + done.stderr) == []
    assert names(tmp_path / "class") == ["aoi.py", "prank.py"]


def test_a_file_sees_python_3_14_and_nothing_of_this_computer(tmp_path, capsys):
    text = """
        import os, sys
        a = [[0]]
        for k in [0]: a[k][k] = 1
        print(sys.version_info[:2], dict(os.environ), os.path.exists("/"), __file__)
    """
    program_steps(write(tmp_path / "mine.py", text))
    assert capsys.readouterr().out == "(3, 14) {} False mine.py\n"


@pytest.mark.parametrize("name", ["quotes_in_f_string", "type_parameter", "calls_sumprod"])
def test_code_for_python_3_14_is_traced_under_any_python(tmp_path, name):
    steps = visit_steps(LESSON, loop=write(tmp_path / "mine.py", NEEDING_A_NEWER_PYTHON[name]))
    assert len(steps) == 64 and all(step.caption for step in steps) and not steps[-1].fault


def test_what_a_program_prints_cannot_steer_the_terminal(tmp_path, capsys):
    program_steps(write(tmp_path / "a.py", "a = [[0]]\nfor k in [0]: print(a[k][k], '\\x1b[2J')"))
    assert capsys.readouterr().out == "0 ?[2J\n"


def test_other_sketches_need_no_sandbox(sweeplib, tmp_path):
    cache = {"XDG_CACHE_HOME": os.fspath(tmp_path / "cache")}
    for name in "walkthrough", "visits", "mistakes":
        assert not sweeplib("export", name, "--format=svg", "--frames=1", env=cache).stderr
    assert not (tmp_path / "cache/sweeplib/sandbox").exists()
