"""Read the visible sheets of an .ods workbook, which is XML in a zip file."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from xml.etree.ElementTree import Element, fromstring
from zipfile import ZipFile

from sweeplib.boardtext.lines import MAX_LINES
from sweeplib.boardtext.marks import ERROR_VALUE
from sweeplib.boardtext.sheet import SIDES, Sheet, SheetCell

Styles = dict[str, dict[str, str]]  # each style's properties, by its name


def visible_sheets(archive: ZipFile) -> Iterator[Sheet]:
    styles: Styles = {}
    root = Element("workbook")
    for name in "styles.xml", "content.xml":
        if name in archive.namelist():
            root.append(fromstring(archive.read(name)))
    for element in root.iter():  # drop the namespaces
        element.attrib = {name.rpartition("}")[2]: value for name, value in element.attrib.items()}
    for style in root.iterfind(".//{*}style"):
        properties = styles.get(style.get("parent-style-name", ""), {}).copy()
        for group in style:
            properties |= group.attrib
        styles[style.get("name", "")] = properties
    for table in root.iterfind(".//{*}spreadsheet/{*}table"):
        if styles.get(table.get("style-name", ""), {}).get("display") != "false":
            yield _sheet(table, styles)


def _sheet(table: Element, styles: Styles) -> Sheet:
    columns = dict(_numbered(table.iterfind(".//{*}table-column"), "number-columns-repeated"))
    rows = dict(_numbered(table.iterfind(".//{*}table-row"), "number-rows-repeated"))
    column_styles = {j: each.get("default-cell-style-name", "") for j, each in columns.items()}
    cells: dict[tuple[int, int], SheetCell] = {}
    for row, numbers in groupby(rows, key=lambda i: rows[i]):  # a repeated row is looked at once
        used = {}
        for j, element in _numbered(row, "number-columns-repeated"):
            name = element.get("style-name") or column_styles.get(j, "")
            if (cell := _cell(element, styles.get(name, {}))) != SheetCell():
                used[j] = cell
        cells |= {(i, j): cell for i in numbers for j, cell in used.items()}
    return Sheet(table.get("name", ""), cells, _hidden(rows), _hidden(columns))


def _numbered(elements: Iterable[Element], repeats: str) -> Iterator[tuple[int, Element]]:
    """Equal rows or cells are stored once. Of those beyond any board, only the last is given."""
    last = 0
    for element in elements:
        first, last = last + 1, last + int(element.get(repeats, 1))
        for number in [*range(first, min(last, MAX_LINES)), last]:
            yield number, element


def _hidden(lines: dict[int, Element]) -> set[int]:
    return {n for n, line in lines.items() if line.get("visibility") in ("collapse", "filter")}


def _cell(element: Element, style: dict[str, str]) -> SheetCell:
    paragraphs = ["".join(paragraph.itertext()) for paragraph in element.iterfind("{*}p")]
    value: object = " ".join(paragraphs) if paragraphs else element.get("string-value")
    shows_word = value in ("TRUE", "FALSE") or ERROR_VALUE.match(str(value))
    if element.get("value-type") == "float" and not shows_word:
        value = float(element.attrib["value"])
    elif element.get("value-type") == "boolean":
        value = element.get("boolean-value")
    lines = {side: style.get(f"border-{side}", style.get("border")) for side in SIDES}
    colour = style.get("background-color", "")
    return SheetCell(
        value,
        fill="" if colour.lower() in ("transparent", "#ffffff") else colour,
        borders=tuple(side for side, line in lines.items() if line not in (None, "none")),
        is_merged=element.tag.endswith("covered-table-cell"),
        lacks_result=value is None and "formula" in element.attrib,
    )
