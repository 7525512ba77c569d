"""Python starts in a WebKit that, like that of iPadOS 18, cannot run Pyodide's call trampoline."""

from browsers import FAULT_OF_IPADOS, Student, changed_page, in_worker, only_in_webkit
from solutions import PLAIN


@only_in_webkit
def test_python_starts_and_checks(student):
    assert FAULT_OF_IPADOS in student.js("return data.workerScript")
    student.open("my_loop")
    student.paste(PLAIN + "    return cell\n")
    student.click("#check")
    assert (student.text("#verdict strong"), student.text("#fault")) == ("✓ Right", "")


@only_in_webkit
def test_without_the_cure_the_stand_in_crashes(student, built, tmp_path):
    changes = {"return withoutTrampoline(": "return (load => load())("} | in_worker(FAULT_OF_IPADOS)
    page = changed_page(built["en"], tmp_path / "playground.html", changes)
    with student.in_new_tab(page.as_uri()):
        uncured = Student(student.browser, page.as_uri())
        uncured.settle()
        assert "the tab has crashed" in uncured.text("#fault")
