"""Assemble a .pptx file: a zip file, or package, of parts that are linked by relationships.

python-pptx's own `add_slide` searches every part for each new name, so slides go in as plain parts.
"""

from pathlib import Path
from typing import Any

from sweeplib.export.pptx.markup import NAMESPACES, language_tag
from sweeplib.export.pptx.master import Master
from sweeplib.export.pptx.template import restyle

# A slide's relationships are to its layout, its notes and its picture, in that order.
PICTURE_RELATIONSHIP = "rId3"
_TITLE_ONLY_LAYOUT = 5  # its index in python-pptx's template
_UNWANTED_TEMPLATE_PARTS = "thumbnail", "printerSettings", "extended-properties"
_FIRST_SLIDE_ID = 256  # the lowest that the format allows
_LONGEST_TITLE = 255  # characters, in the document's properties


class Package:
    """A deck that is being built. Call `add_slide` for each slide, then `save`."""

    def __init__(self, name: str, lang: str, master: Master) -> None:
        from pptx import Presentation

        self._deck = deck = Presentation()
        self._package = deck.part.package
        self._slide_count = 0
        self._picture_parts: dict[bytes, Any] = {}  # equal pictures are stored once
        self._remove_unwanted_parts()
        properties = deck.core_properties
        properties.title = name[:_LONGEST_TITLE]
        properties.language = language_tag(lang)
        properties.last_modified_by = properties.comments = ""
        self._layout = deck.slide_layouts[_TITLE_ONLY_LAYOUT].part
        self._notes_master = deck.notes_master.part
        restyle(deck, master, lang)
        self._slide_list = deck.element.get_or_add_sldIdLst()
        self._list_notes_master()

    def add_slide(self, slide_xml: str, notes_xml: str, png: bytes = b"") -> None:
        from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
        from pptx.oxml import parse_xml

        slide_id = _FIRST_SLIDE_ID + self._slide_count
        self._slide_count += 1
        number = self._slide_count
        slide = self._part(f"slides/slide{number}.xml", CONTENT_TYPE.PML_SLIDE, slide_xml.encode())
        notes = self._part(
            f"notesSlides/notesSlide{number}.xml", CONTENT_TYPE.PML_NOTES_SLIDE, notes_xml.encode()
        )
        _relate(slide, self._layout, RELATIONSHIP_TYPE.SLIDE_LAYOUT)
        _relate(slide, notes, RELATIONSHIP_TYPE.NOTES_SLIDE)
        _relate(notes, self._notes_master, RELATIONSHIP_TYPE.NOTES_MASTER)
        _relate(notes, slide, RELATIONSHIP_TYPE.SLIDE)
        if png:
            picture = self._part(f"media/image{number}.png", CONTENT_TYPE.PNG, png)
            _relate(slide, self._picture_parts.setdefault(png, picture), RELATIONSHIP_TYPE.IMAGE)
        relationship_id = _relate(self._deck.part, slide, RELATIONSHIP_TYPE.SLIDE)
        self._slide_list.append(
            parse_xml(f'<p:sldId {NAMESPACES} id="{slide_id}" r:id="{relationship_id}"/>')
        )

    def save(self, path: Path) -> None:
        self._package.save(str(path))

    def _remove_unwanted_parts(self) -> None:
        for source in self._package, self._deck.part:
            for relationship in list(source._rels.values()):
                if relationship.reltype.endswith(_UNWANTED_TEMPLATE_PARTS):
                    source._rels.pop(relationship.rId)

    def _list_notes_master(self) -> None:
        """Keynote refuses a deck with notes whose master is not listed."""
        from pptx.opc.constants import RELATIONSHIP_TYPE
        from pptx.oxml import parse_xml

        presentation = self._deck.part
        relationship_id = presentation.relate_to(self._notes_master, RELATIONSHIP_TYPE.NOTES_MASTER)
        element = f'<p:notesMasterId r:id="{relationship_id}"/>'
        self._slide_list.addprevious(
            parse_xml(f"<p:notesMasterIdLst {NAMESPACES}>{element}</p:notesMasterIdLst>")
        )

    def _part(self, name: str, content_type: str, data: bytes) -> Any:
        from pptx.opc.package import Part
        from pptx.opc.packuri import PackURI

        return Part(PackURI(f"/ppt/{name}"), content_type, self._package, data)


def _relate(source: Any, target: Any, kind: str) -> str:
    """Add a relationship and return its id. Unlike `relate_to`, this seeks no equal one first."""
    return source.rels._add_relationship(kind, target)
