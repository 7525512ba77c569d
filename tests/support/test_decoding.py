"""A sketch and a handed-in file are decoded alike. tests/boardtext has the boards."""

import pytest

from sweeplib.hand_ins.submitted_file import Submission
from sweeplib.support.errors import InputError
from sweeplib.support.source import read_line, read_source

READERS = {
    "sketch": lambda path: read_source(path).text,
    "submission": lambda path: Submission(str(path), path).read(),
}
JAPANESE = "# 爆弾の表示\nname = 'ソース'\n"
each_reader = pytest.mark.parametrize("read", READERS.values(), ids=READERS)


@each_reader
@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *((JAPANESE, name) for name in ("utf-8", "utf-8-sig", "cp932", "utf-16", "utf-32")),
        *(("\ufeff" + JAPANESE, name) for name in ("utf-16-le", "utf-16-be")),
        ("# coding: shift_jis\n" + JAPANESE, "cp932"),
        ("# coding: shift_jis\n" + JAPANESE, "utf-8"),
        ("name = 'café – €'\n", "cp1252"),
        *(("", name) for name in ("utf-8", "utf-8-sig", "utf-16", "utf-32")),
    ],
)
def test_files_as_editors_save_them(tmp_path, caplog, read, text, encoding):
    path = tmp_path / "file.py"
    path.write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert read(path) == text.removeprefix("\ufeff")
    assert caplog.text == ""


@each_reader
def test_a_picture_is_refused(tmp_path, read):
    path = tmp_path / "file.py"
    path.write_bytes(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)))
    with pytest.raises(InputError, match=r"not (a text file|UTF-8 text)"):
        read(path)


@each_reader
@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be"])
def test_utf16_with_no_byte_order_mark_is_refused_with_the_cure(tmp_path, read, encoding):
    path = tmp_path / "file.py"
    path.write_bytes(JAPANESE.encode(encoding))
    with pytest.raises(InputError, match=r"(as|encoding) UTF-8"):
        read(path)


def test_a_line_is_quoted_from_a_shift_jis_file(tmp_path):
    (tmp_path / "s.py").write_bytes(JAPANESE.encode("cp932"))
    assert read_line(str(tmp_path / "s.py"), 2) == "name = 'ソース'"
    assert read_line(str(tmp_path / "gone.py"), 2) == ""
