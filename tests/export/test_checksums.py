import shutil
from xml.etree import ElementTree

import pytest
from helpers import ROOT
from PIL import Image
from pptx import Presentation
from pypdf import PdfReader, PdfWriter

from sweeplib.export.checksums import add_checksum, command_id, command_id_of, is_unedited_export
from sweeplib.export.formats import FORMATS


def made(folder, kind):
    path = folder / f"a.{kind}"
    if kind == "pptx":
        Presentation().save(path)
    elif kind in ("svg", "html"):
        path.write_text(f"<{kind}></{kind}>\n")
    else:
        Image.new("RGB", (4, 4), "red").save(path, **{"loop": 0} if kind == "gif" else {})
    return path


@pytest.mark.parametrize("kind", FORMATS)
def test_a_stamped_file_is_known_and_still_valid(tmp_path, kind):
    path = made(tmp_path, kind)
    assert not is_unedited_export(path)
    add_checksum(path, command="a command")
    assert command_id_of(path) == command_id("a command") != command_id("another")
    if kind == "pdf":
        assert len(PdfReader(path, strict=True).pages) == 1
        assert path.read_bytes().rstrip().endswith(b"%%EOF")
    elif kind == "pptx":
        assert Presentation(path).core_properties.identifier.startswith("sweeplib ")
    elif kind in ("svg", "html"):
        assert ElementTree.parse(path).getroot().tag == kind
    else:
        with Image.open(path) as image:
            assert image.convert("RGB").getpixel((3, 3)) == (255, 0, 0)


@pytest.mark.parametrize("kind", ["png", "gif", "pdf", "svg", "html"])
def test_any_change_is_seen(tmp_path, kind):
    path = made(tmp_path, kind)
    add_checksum(path)
    data = path.read_bytes()
    flips = [data[:k] + bytes([data[k] ^ 64]) + data[k + 1 :] for k in range(0, len(data), 7)]
    for changed in [*flips, data + b"x", data[:-2], data[:5], b""]:
        path.write_bytes(changed)
        assert not is_unedited_export(path)


def test_an_annotation_appended_to_a_pdf_is_seen(tmp_path):
    path = made(tmp_path, "pdf")
    add_checksum(path)
    writer = PdfWriter(path, incremental=True)
    writer.pages[0].rotate(90)
    writer.write(path)
    assert not is_unedited_export(path)


@pytest.mark.parametrize("edit", ["slide", "property", "cut"])
def test_an_edited_deck_is_seen_though_it_keeps_its_properties(tmp_path, edit):
    path = made(tmp_path, "pptx")
    add_checksum(path)
    deck = Presentation(path)
    if edit == "slide":
        deck.slides.add_slide(deck.slide_layouts[0])
    else:
        deck.core_properties.author = "me"
    deck.save(path)
    if edit == "cut":
        path.write_bytes(path.read_bytes()[:-30])
    assert not is_unedited_export(path)


def test_a_renamed_file_is_its_owners(tmp_path):
    for kind in "pdf", "pptx", "png":
        add_checksum(made(tmp_path, kind))
    assert not is_unedited_export(tmp_path / "a.png", 2)
    for kind in "pdf", "pptx":
        assert not is_unedited_export(shutil.copy(tmp_path / f"a.{kind}", tmp_path / f"b.{kind}"))


@pytest.mark.parametrize("name", ["released-0007.png", "released.pdf", "released.pptx"])
def test_exports_of_earlier_releases_are_known_and_have_no_command(name):
    assert is_unedited_export(ROOT / "tests/export" / name, 7)
    assert command_id_of(ROOT / "tests/export" / name, 7) == b""
