"""Write a scene's "table" group as a native PowerPoint table, which a teacher can type in."""

from sweeplib.export.pptx.markup import emu, fill_xml, line_xml
from sweeplib.export.pptx.text import SINGLE_SPACING, RunStyle, paragraphs_xml, texts_in
from sweeplib.scene.items import Box, Group, Shape, Text


def table_cells(table: Group) -> list[list[Group]]:
    """The cells, row by row. Empty unless the group holds only equally long rows of cells."""
    rows = []
    for row in table.items:
        if not isinstance(row, Group):
            return []
        cells = [cell for cell in row.items if isinstance(cell, Group) and cell.box]
        if not cells or len(cells) != len(row.items):
            return []
        rows.append(cells)
    if any(len(cells) != len(rows[0]) for cells in rows):
        return []
    return rows


def table_xml(rows: list[list[Group]], scale: float, lang: str) -> str:
    """The <a:graphic> element for the result of `table_cells`."""
    columns = "".join(f'<a:gridCol w="{emu(_box_of(cell).w * scale)}"/>' for cell in rows[0])
    content = "".join(_row_xml(row, scale, lang) for row in rows)
    return (
        '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table">'
        f'<a:tbl><a:tblPr firstRow="1"/><a:tblGrid>{columns}</a:tblGrid>{content}</a:tbl>'
        "</a:graphicData></a:graphic>"
    )


def _row_xml(row: list[Group], scale: float, lang: str) -> str:
    cells = "".join(_cell_xml(cell, row, scale, lang) for cell in row)
    return f'<a:tr h="{emu(_box_of(row[0]).h * scale)}">{cells}</a:tr>'


def _cell_xml(cell: Group, row: list[Group], scale: float, lang: str) -> str:
    """A blank cell is styled like the first text of its row, ready to be filled in."""
    box = _box_of(cell)
    sample = _first_text([cell, *row])
    style = RunStyle.from_text(sample, scale) if sample else RunStyle(box.h * scale / 2)
    style = style._replace(size=min(style.size, box.h * scale / SINGLE_SPACING))
    style = style.shrunk_to_fit(cell.text, box.w * scale)
    paragraphs = paragraphs_xml(cell.text, style, lang, sample.align if sample else "centre")

    rect = next((item for item in cell.items if isinstance(item, Shape)), None)
    stroke = rect.stroke if rect else None
    borders = "".join(line_xml(stroke, scale, f"a:ln{side}") for side in "LRTB")
    fill = fill_xml(rect.fill if rect else None)
    return (
        f"<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>{paragraphs}</a:txBody>"
        f'<a:tcPr marL="0" marR="0" marT="0" marB="0" anchor="ctr">{borders}{fill}</a:tcPr>'
        "</a:tc>"
    )


def _first_text(cells: list[Group]) -> Text | None:
    for cell in cells:
        if texts := texts_in(cell):
            return texts[0]
    return None


def _box_of(cell: Group) -> Box:
    assert cell.box  # `table_cells` has checked it
    return cell.box
