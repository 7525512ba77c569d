"""Lines, paragraphs, code and tables: each is one object, which a teacher can type in."""

from itertools import groupby, pairwise

from sweeplib.export.pptx.labels import text_box
from sweeplib.export.pptx.markup import emu, fill, line
from sweeplib.export.pptx.text import MIDDLE, Look, body, paragraphs, properties, run, slack
from sweeplib.scene.fonts import LEFT_SHARE, left_edge, text_width
from sweeplib.scene.items import Box, Group, Shape, Text
from sweeplib.scene.wrapping import wrap_text

_SINGLE = 1.2  # PowerPoint's single line spacing, as a share of the size
_CODE_SPACING = 1.4
_ABOVE_BASELINE = 0.8  # of a line whose spacing is given in points


def texts_in(group: Group) -> list[Text]:
    return [item for item in group.items if isinstance(item, Text)]


def single_line(text: Text, look: Look, lang: str) -> tuple[Box, str]:
    """A box, before the text's matrix, with room to spare at the end that is free."""
    letters, height = text_box(text), text.size * _SINGLE
    width = letters.w * slack(text.text, text.face) * 1.1 + text.size / 2
    x = text.x - width * LEFT_SHARE[text.align]
    box = Box(x, letters.middle[1] - height / 2, width, height)
    return box, body(paragraphs(text.text, look, lang, text.align), wraps=True)


def paragraph(group: Group, room: Box, look: Look, lang: str) -> tuple[Box, str]:
    """It wraps into no more lines than were drawn, even in a wider font."""
    lines = texts_in(group)
    first, last = lines[0], lines[-1]
    pitch = min((b.y - a.y for a, b in pairwise(lines)), default=0)
    pitch = max(pitch, first.size / 2) if pitch else first.size * _SINGLE
    top, bottom = first.y - MIDDLE * first.size - pitch / 2, last.y - MIDDLE * last.size + pitch / 2
    wider = slack(max((drawn.text for drawn in lines), key=len), first.face)
    if len(wrap_text(group.text, room.w / wider, first.face, first.size)) > len(lines):
        look = look._replace(size=look.size / wider)
    share = min(round(pitch / first.size / _SINGLE * 100), 999) * 1000
    spacing = f'<a:lnSpc><a:spcPct val="{share}"/></a:lnSpc>'
    content = paragraphs(group.text, look, lang, first.align, spacing)
    if abs((top + bottom) / 2 - room.middle[1]) < 1:
        return room, body(content, wraps=True)
    return room._replace(y=top, h=bottom - top), body(content, "t", wraps=True, grows=True)


def code(lines: list[Group], scale: float, fixed: bool) -> tuple[Box, str]:
    """Each line stays at the height of its band, where its tint and its marks are."""
    written = [(row, pieces) for row in lines if (pieces := texts_in(row))]
    left = min(_start(row, pieces[0]) for row, pieces in written)
    right = max(text_box(pieces[-1]).right for _, pieces in written)
    size = written[0][1][0].size
    bands = [row.box for row in lines if row.box]
    height = min(size * _CODE_SPACING, *(band.h for band in bands))
    top = bottom = bands[0].middle[1] - height / 2
    content = ""
    for row, band in zip(lines, bands, strict=True):
        gap, bottom = band.middle[1] - height / 2 - bottom, band.middle[1] + height / 2
        spacing = _points("lnSpc", height * scale) + _points("spcBef", gap * scale)
        end = properties("", Look(size * scale, "code", fixed=fixed), "en", "endParaRPr")
        content += f'<a:p><a:pPr algn="l">{spacing}</a:pPr>{_runs(row, scale, fixed) or end}</a:p>'
    lift = height * (_ABOVE_BASELINE - 0.5) - size * MIDDLE
    box = Box(left, top - lift, (right - left) * 1.1 + size, bottom - top)
    return box, body(content, "t", wraps=True)


def table(rows: list[list[Group]], scale: float, lang: str) -> str:
    widths = "".join(f'<a:gridCol w="{emu(c.box.w * scale)}"/>' for c in rows[0] if c.box)
    content = "".join(
        f'<a:tr h="{emu(row[0].box.h * scale)}">'
        + "".join(_cell(cell, cell.box, scale, lang, row) for cell in row if cell.box)
        + "</a:tr>"
        for row in rows
        if row[0].box
    )
    return (
        '<a:graphic><a:graphicData uri="http://schemas.openxmlformats.org/drawingml/2006/table">'
        f'<a:tbl><a:tblPr firstRow="1"/><a:tblGrid>{widths}</a:tblGrid>{content}</a:tbl>'
        "</a:graphicData></a:graphic>"
    )


def _cell(cell: Group, box: Box, scale: float, lang: str, row: list[Group]) -> str:
    """A blank cell is ready to be filled in like its neighbours."""
    model = next((text for other in (cell, *row) for text in texts_in(other)), None)
    look = Look.of(model, scale) if model else Look(box.h * scale / 2)
    look = look._replace(size=min(look.size, box.h * scale / _SINGLE), fixed=False)
    look = look.fitted(cell.text, box.w * scale)
    shape = next((item for item in cell.items if isinstance(item, Shape)), None)
    stroke, color = (shape.stroke, shape.fill) if shape else (None, None)
    edges = "".join(line(stroke, scale, f"a:ln{side}") for side in "LRTB")
    words = paragraphs(cell.text, look, lang, model.align if model else "centre")
    return (
        f"<a:tc><a:txBody><a:bodyPr/><a:lstStyle/>{words}</a:txBody>"
        f'<a:tcPr marL="0" marR="0" marT="0" marB="0" anchor="ctr">{edges}{fill(color)}</a:tcPr>'
        "</a:tc>"
    )


def _start(row: Group, first: Text) -> float:
    indent = row.text[: len(row.text) - len(row.text.lstrip())]
    return left_edge(first) - text_width(indent, "code", first.size)


def _runs(row: Group, scale: float, fixed: bool) -> str:
    """One run for each stretch of one colour."""
    runs, start = "", 0
    for color, same in groupby(texts_in(row), lambda piece: piece.fill):
        end = start
        for piece in same:
            end = row.text.find(piece.text, end) + len(piece.text)
        runs += run(row.text[start:end], Look(piece.size * scale, "code", color, fixed), "en")
        start = end
    return runs


def _points(tag: str, pixels: float) -> str:
    return f'<a:{tag}><a:spcPts val="{max(0, min(round(pixels * 50), 158_400))}"/></a:{tag}>'
