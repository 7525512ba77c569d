"""A student's work: kept in the browser, opened from a file, and handed in."""

import pytest
from browsers import device, finger, only_in_chromium
from helpers import wait_for, write
from selenium.webdriver import Keys
from selenium.webdriver.support.expected_conditions import alert_is_present
from solutions import PLAIN

COUNTING = PLAIN + "    return cell\n"


def test_opening_a_file_and_going_back(student, tmp_path):
    chosen = tmp_path / "my_loop (1).py"
    chosen.write_bytes(f"# 爆弾\n{COUNTING}".replace("\n", "\r\n").encode("cp932"))
    student.choose(chosen)
    wait_for(lambda: student.code == f"# 爆弾\n{COUNTING}")
    assert student.text("#tabs [aria-current]") == "Exercise"
    student.menu("original")
    student.browser.switch_to.alert.accept()
    wait_for(lambda: "pass" in student.code)


@pytest.mark.parametrize(
    "at, name, code, tab",
    [
        ("minesweeper", "12_山田.py", "def count_bombs(cell)\n", "my_loop"),
        ("minesweeper", "Figure-2.PY", "import py5\n", "figure"),
        ("minesweeper", "my_loop_2.py", "import py5\n", "my_loop"),
        ("minesweeper", "ＭｙＬｏｏｐ.txt", "import py5\n", "my_loop"),
        ("minesweeper", "minesweeper my_loop.py", "def count_bombs(cell)\n", "my_loop"),
        ("visits", "mine.py", "import py5\n", "visits"),
        ("my_loop", "mine.py", "import py5\n", "minesweeper"),
    ],
)
def test_a_renamed_file_finds_its_tab(student, tmp_path, at, name, code, tab):
    student.open(at)
    (tmp_path / name).write_text(code, "utf-8")
    student.choose(tmp_path / name)
    wait_for(lambda: student.code == code)
    edited = student.js("return files.filter(f => codeStore.isEdited(f)).map(f => f.stem)")
    assert edited == [tab]


@pytest.mark.parametrize(
    "name, text, said",
    [
        ("figure.svg", "<svg/>", "not a program"),
        ("a.py", "", "no code"),
        ("a.pde", "void setup() {}", "Processing's Java"),
    ],
)
def test_a_file_that_is_no_code_replaces_nothing(student, tmp_path, name, text, said):
    (tmp_path / name).write_text(text)
    student.choose(tmp_path / name)
    wait_for(lambda: said in student.text("#fault"))
    assert student.js("return files.filter(f => codeStore.isEdited(f))") == []


def test_another_tabs_edit_is_shown_and_not_written_back(student):
    kept = student.js(
        "writeWork(currentFile, {text: 'a', savedAt: 1});"
        "dispatchEvent(new StorageEvent('storage'));"
        "return readAllWork().map(work => [work.text, work.savedAt])"
    )
    assert (student.code, kept) == ("a", [["a", 1]])


def test_edited_work_is_replaced_only_after_asking(student, tmp_path):
    def choose_and_get_question():
        student.choose(write(tmp_path / "figure (1).py", "import py5"))
        return wait_for(lambda: alert_is_present()(student.browser))

    student.open("figure")
    student.paste("# mine")
    student.open("visits")
    question = choose_and_get_question()
    assert "tab figure. Replace it with figure (1).py?" in question.text
    question.dismiss()
    student.open("figure")
    assert student.code == "# mine"
    choose_and_get_question().accept()
    wait_for(lambda: student.code.strip() == "import py5")


def test_the_page_opens_on_the_tab_last_used(student):
    student.open("my_loop")
    student.paste(COUNTING)
    student.open("figure")
    with student.in_new_tab() as reloaded:
        assert reloaded.text("#tabs [aria-current]") == "figure"
        reloaded.js("localStorage.removeItem(codeStore.lastOpenKey)")
        reloaded.load_page()
        reloaded.find("#menu summary").click()
        assert reloaded.text("#menu [name=download]") == "Download my_loop.py"


@only_in_chromium
def test_a_tablet_downloads_the_exercise_under_the_students_name(student, tmp_path):
    student.open("my_loop")
    student.paste(COUNTING)
    downloads = {"behavior": "allow", "downloadPath": str(tmp_path)}
    student.browser.execute_cdp_cmd("Browser.setDownloadBehavior", downloads)
    with device(student.browser, 768, 950):
        for selector in "#menu summary", "#menu [name=download]":
            wait_for(student.find(selector).is_displayed)
            finger(student.browser).click(student.find(selector)).perform()
        student.find("#student-name").send_keys("12 山田")
        finger(student.browser).click(student.find("#ask-name .primary")).perform()
        wait_for((tmp_path / "my_loop_12_山田.py").exists)
    assert (tmp_path / "my_loop_12_山田.py").read_text("utf-8") == f"# name: 12 山田\n{COUNTING}"


def test_a_download_has_the_last_use_of_a_control(student):
    student.catch_download()
    with student.slow_python():
        student.find("[aria-label='h: more']").click()
        student.menu("download")
    _, data = student.caught_download()
    assert b"\nh = 4 " in data


def test_the_page_says_whether_the_tab_has_changed_since_its_download(student):
    assert student.text("#download-state") == ""
    student.click("[aria-label='h: more']")
    assert student.text("#download-state") == "Not downloaded yet."
    student.download("download")
    assert student.text("#download-state") == "✓ Downloaded as it is."
    student.click("[aria-label='h: more']")
    assert student.text("#download-state") == "Changed since the download."
    student.click("#undo")
    with student.in_new_tab() as reloaded:
        assert reloaded.text("#download-state") == "✓ Downloaded as it is."
        reloaded.open("figure")
        assert reloaded.text("#download-state") == ""


@pytest.fixture
def hasty_student(student):
    """For a test that ends in a reload, and needs no Python."""
    with student.in_new_tab() as hasty:
        yield hasty


def test_the_next_student_starts_afresh_after_an_offer_to_download(hasty_student):
    student = hasty_student
    student.js("localStorage.setItem(`sweeplib ${location.pathname} my_old.py`, '# name: 12')")
    student.js("dispatchEvent(new StorageEvent('storage'))")
    student.paste(student.code.replace("h = 3", "h = 4"))
    edited_sketch = student.code
    student.open("my_loop")
    student.paste(f"# name: 12\n{PLAIN}")
    student.menu("new-student")
    student.keys(Keys.ENTER)  # on Cancel
    assert student.code == f"# name: 12\n{PLAIN}"

    student.menu("new-student")
    assert student.listed_work == ["minesweeper.py", "my_loop_12.py", "my_old_12.py"]
    student.catch_download()
    student.find("[aria-label='Download: minesweeper.py']").click()
    assert student.caught_download() == ("minesweeper.py", edited_sketch.encode())
    assert "✓ Downloaded" in student.text("dialog[open] li")
    student.find("#erase").click()
    wait_for(lambda: student.js("return window.saved === undefined"))  # the page is a new one
    student.settle()
    student.open("my_loop")
    assert student.code.startswith("# name:\n") and "pass" in student.code
    assert not student.find("#undo").is_enabled()
    assert student.js("return storedEntries()") == []


def test_code_output_and_pictures_are_kept_from_translation(student):
    kept = ".cm-content", "#output", "#stage", "#controls", "#symbols", "#tabs"
    assert not any(student.find(selector).get_property("translate") for selector in kept)
    assert student.find("#kept").get_property("translate")


def test_after_a_reload_the_work_is_there_and_no_picture_of_other_code_is_saved(student):
    student.click("#board [aria-label='bombs [0][0]']")
    code = student.code
    student.open("figure")
    student.paste(student.code.replace("w = 3", "w = ("))
    student.load_page(settle=False)
    student.catch_download()
    student.menu("save-png")  # before Python has started, when the picture is the original's
    wait_for(lambda: student.text("#notice").startswith("Nothing was saved"), 300)
    assert student.js("return saved") is None
    student.open("minesweeper")
    assert (student.code, student.picture[0]) == (code, "-1")


def test_the_page_warns_while_some_work_cannot_be_kept(student):
    assert student.text("#unkept") == "" and "this browser only" in student.text("#kept")
    student.js("window.room = Storage.prototype.setItem;"
               "Storage.prototype.setItem = () => { throw new Error('full') }")  # fmt: skip
    student.click("#board [aria-label='bombs [0][1]']")
    student.js("Storage.prototype.setItem = room")
    student.open("figure")
    student.click("#board [aria-label='bombs [0][1]']")  # this is kept, but the first is still not
    assert "cannot keep your work" in student.text("#unkept") and student.text("#kept") == ""
