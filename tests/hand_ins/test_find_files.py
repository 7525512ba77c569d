import io
import shutil
import zipfile
from pathlib import Path

import pytest
from helpers import marks_of, names, notebook, write
from solutions import PLAIN

from sweeplib.hand_ins import find_files, zip_files
from sweeplib.support.errors import InputError


def packed(members, method=zipfile.ZIP_DEFLATED):
    with zipfile.ZipFile(data := io.BytesIO(), "w", method) as archive:
        for name, content in members.items():
            archive.writestr(name, content)
    return data.getvalue()


@pytest.fixture
def unpack(tmp_path):
    def texts_by_name(data):
        (path := tmp_path / "class.zip").write_bytes(data)
        found = find_files.find_submissions([path])
        return {
            submission.name.removeprefix(str(path)): submission.error.en
            if submission.error
            else submission.read()
            for submission in found
        }

    return texts_by_name


@pytest.mark.parametrize("encoding", ["cp932", "utf-8"])
def test_japanese_names_with_no_flag_to_say_so(unpack, encoding):
    name = "1組/表ソ山田.py".encode(encoding)
    data = packed({"x" * len(name): PLAIN}).replace(b"x" * len(name), name)
    assert unpack(data) == {"/1組/表ソ山田.py": PLAIN}


def test_folders_and_zips_inside(unpack):
    members = {"a/": "", "a/x.py": "1", "b\\x.py": "2", "c.ZIP": packed({"x.py": "3"}), "d.png": ""}
    found = unpack(packed(members | {"__MACOSX/a/._x.py": "", "a/X.py": "4"}))
    assert "no Python file" in found.pop("/d.png")
    assert found == {"/a/x.py": "1", "/a/X.py": "4", "/b/x.py": "2", "/c.ZIP/x.py": "3"}


def test_no_name_in_a_zip_writes_a_file(unpack, tmp_path):
    outside = ["../../up.py", str(tmp_path / "absolute.py"), "..\\..\\back.py", "C:drive.py"]
    assert list(unpack(packed(dict.fromkeys(outside, "1"))).values()) == ["1"] * 4
    assert names(tmp_path) == ["class.zip"]


def test_what_cannot_be_unpacked_gets_its_row(unpack):
    good = packed({"a.py": PLAIN}, zipfile.ZIP_STORED)
    locked = bytearray(good)
    locked[good.index(b"PK\1\2") + 8] |= 1
    assert "password" in unpack(locked)["/a.py"]
    assert "damaged" in unpack(good[:-30])[""]
    assert "damaged" in unpack(good.replace(b"range", b"rangE"))["/a.py"]
    assert "empty" in unpack(packed({}))[""]


def test_size_count_and_depth_are_bounded(unpack, monkeypatch):
    monkeypatch.setattr(zip_files, "ZIP_MB", 1)
    monkeypatch.setattr(zip_files, "ZIP_FILES", 5)
    found = unpack(packed({"a.py": "#" * 600_000, "b.py": "#" * 600_000, "c.py": "1"}))
    assert ["over the limit" in text for text in found.values()] == [False, True, False]
    assert "over the limit" in unpack(packed({f"{n}.py": "" for n in range(6)}))[""]
    deep = packed({"a.py": ""})
    for _ in range(3):
        deep = packed({"z.zip": deep})
    assert "over the limit" in unpack(deep)["/z.zip/z.zip/z.zip"]


@pytest.mark.parametrize("is_zipped", [False, True])
def test_no_student_vanishes(tmp_path, is_zipped):
    environment = ["pyvenv.cfg", "Scripts/activate_this.py", "Lib/os.py", "bin/pip"]
    for name in environment:
        write(tmp_path / "class/1" / name, PLAIN)
        write(tmp_path / "class/2/env" / name, PLAIN)
        write(tmp_path / "class/7/venv" / name, PLAIN)
        write(tmp_path / "class/8" / name, PLAIN)
    with_code = ["0.py", "1/my_loop.py", "2/lib/my_loop.py", "3/my_loop.py のコピー"]
    for name in with_code:
        write(tmp_path / "class" / name, PLAIN)
    write(tmp_path / "class/4/my_loop.ipynb のコピー", "").write_text(notebook(PLAIN))
    write(tmp_path / "class/4/my_loop.ipynb - Colab.pdf", "%PDF")
    write(tmp_path / "class/5/.DS_Store", "")
    for empty in "6", "1/exports":
        (tmp_path / "class" / empty).mkdir()
    handed_in = tmp_path / "class"
    if is_zipped:
        handed_in = Path(shutil.make_archive(handed_in, "zip", handed_in))
    assert {name: verdict for name, (verdict, _) in marks_of(handed_in).items()} == (
        dict.fromkeys([*with_code, "4/my_loop.ipynb のコピー"], "right")
        | dict.fromkeys(["4/my_loop.ipynb - Colab.pdf", "5", "6", "7", "8"], "not_checked")
    )


@pytest.fixture
def archive(tmp_path):
    members = {"a/x.py": "1", "a/photo.png": "", "ab.zip": packed({"x.py": "2"}), "c.zip": "?"}
    (tmp_path / "class.zip").write_bytes(packed(members))
    return tmp_path / "class.zip"


@pytest.mark.parametrize(("part", "text"), [("a", "1"), ("a/x.py", "1"), ("ab.zip/x.py", "2")])
def test_one_solution_of_a_zip(archive, part, text):
    assert find_files.single_submission(archive / part).read() == text


@pytest.mark.parametrize(
    ("part", "words"),
    [
        ("", r"2 files of code: name one, such as .*class\.zip/a/x\.py"),
        ("a/y.py", "no solution at"),
        ("a/photo.png", "no Python file"),
        ("c.zip/x.py", "damaged"),
    ],
)
def test_what_is_not_one_solution(archive, part, words):
    with pytest.raises(InputError, match=words):
        find_files.single_submission(archive / part)
