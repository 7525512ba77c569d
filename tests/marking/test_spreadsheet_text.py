import csv
import subprocess
from xml.etree import ElementTree

import pytest
from helpers import TIMEOUT

from sweeplib.marking.spreadsheet_text import as_text_cell

VALUES = [
    *["1-12", "0105", "1E05", "1e-5", "1.e5", "１－１２", "０１０５", "１２", "１Ｅ０５", "1/2"],
    *["1 1/2", "1.10", "1,200", "(12)", "12-", "5%", "５％", "$5", "¥500", "500円", " 12"],
    *["202601050012", "12345678901234567890", "12:30", "12：30", "9 AM", "9:30pm", "1-2-3"],
    *["2026-04-01T09:00", "Jun 3", "12-May", "MARCH1", "Sept 2026", "Monday, May 4, 2026"],
    *["1月2日", "2026年4月1日", "令和8年4月1日", "令和元年5月1日", "R8.4.1", "H31/4/1"],
    *["12時30分", "午後3:00", "TRUE", "false", "ＴＲＵＥ", "#N/A", "#DIV/0!"],
    *["=1+1", "+1", "-1", "@A1", "＝1+1", " =1+1", '="a"&"b"', '=1","=2'],
]
NAMES = [
    *["", "山田 花子", "12 Aoi", "12 Junko", "3 Mayu", "May", "1-A 12", "1A12", "1-E", "A12"],
    *["S12", "1年2組3番", "12番", "12 金子", "Trueman", "O'Neil", 'a","=1+1', "class/1-12.py"],
]
WHOLE_NUMBERS = ["0", "7", "1205", "20260105001"]


@pytest.mark.parametrize("text", VALUES)
def test_what_a_spreadsheet_would_change_is_marked_as_text(text):
    assert as_text_cell(text) == "'" + text


@pytest.mark.parametrize("text", NAMES + WHOLE_NUMBERS)
def test_an_ordinary_name_stays_plain(text):
    assert as_text_cell(text) == text


@pytest.mark.usefixtures("libreoffice")
@pytest.mark.parametrize("language", [1033, 1041], ids=["English", "Japanese"])
def test_libreoffice_changes_none_of_them(tmp_path, language):
    texts = [as_text_cell(text) for text in VALUES + NAMES if text]
    unprotected = ["1-12", "0105", "1E05", "12:30"]
    with (tmp_path / "a.csv").open("w", encoding="utf-8-sig", newline="") as file:
        writer = csv.writer(file, quoting=csv.QUOTE_ALL)
        writer.writerows([text] for text in texts + WHOLE_NUMBERS + unprotected)
    # Commas, quotes, UTF-8; and as in Excel, quoted cells are converted too, dates included.
    options = f"--infilter=CSV:44,34,76,1,,{language},false,true"
    profile = f"-env:UserInstallation={(tmp_path / 'profile').as_uri()}"
    command = ["soffice", profile, "--headless", options, "--convert-to", "fods", "a.csv"]
    subprocess.run(command, cwd=tmp_path, check=True, timeout=TIMEOUT)

    cells = ElementTree.parse(tmp_path / "a.fods").findall(".//{*}table-row/{*}table-cell")
    value_type = "{urn:oasis:names:tc:opendocument:xmlns:office:1.0}value-type"
    is_text = [cell.get(value_type) == "string" for cell in cells]
    shown = ["".join(cell.find("{*}p").itertext()) for cell in cells]
    assert shown[: -len(unprotected)] == texts + WHOLE_NUMBERS
    assert all(is_text[: len(texts)]) and not any(is_text[-len(unprotected) + 1 :])
