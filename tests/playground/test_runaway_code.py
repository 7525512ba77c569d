"""Code that does not end, in the page. By its name, this is the last file to use `student`."""

import pytest


@pytest.fixture(scope="module", autouse=True)
def closing_the_browsers(shared_pages):
    """WebKit lets a worker that was ended spin on, until the browser closes."""
    yield
    shared_pages.close()


@pytest.mark.parametrize(
    "code, said",
    [
        ("while True: print('x' * 999)  # endless", "Line 1this did not finish"),
        ("input()", "Line 1input() waits"),
        ("x = [' ' * 10**7 for _ in range(999)]", "Line 1MemoryError"),
        ("sum(range(10**12))  # endless", "Python was restarted"),
    ],
)
def test_runaway_code_is_stopped_and_the_next_edit_runs(student, code, said):
    original = student.code
    student.paste(f"{code}\n{original}")
    assert said in student.text("#fault")
    assert len(student.text("#output")) <= 20_000
    assert student.code == f"{code}\n{original}"
    student.paste(original.replace("h = 3", "h = 4"))
    assert (len(student.picture), student.text("#fault")) == (12, "")
