"""The parts of a deck, and the file that holds them.

python-pptx's own `add_slide` searches every part for each new name, so slides go in as plain parts.
"""

from pathlib import Path
from typing import Any

from sweeplib.export.pptx.markup import NAMESPACES, language_tag
from sweeplib.export.pptx.master import Master
from sweeplib.export.pptx.template import restyle

PICTURE = "rId3"  # a slide's relations are to its layout, its notes and its picture, in that order
_TITLE_ONLY = 5
_TEMPLATES_OWN = "thumbnail", "printerSettings", "extended-properties"


class Package:
    def __init__(self, name: str, lang: str, master: Master) -> None:
        from pptx import Presentation
        from pptx.opc.constants import RELATIONSHIP_TYPE
        from pptx.oxml import parse_xml

        self._deck = deck = Presentation()
        self._package, self._count = deck.part.package, 0
        self._pictures: dict[bytes, Any] = {}
        for owner in self._package, deck.part:
            for relation in list(owner._rels.values()):
                if relation.reltype.endswith(_TEMPLATES_OWN):
                    owner._rels.pop(relation.rId)
        about = deck.core_properties
        about.title, about.language = name[:255], language_tag(lang)
        about.last_modified_by = about.comments = ""
        self._layout = deck.slide_layouts[_TITLE_ONLY].part
        self._notes_master = deck.notes_master.part
        restyle(deck, master, lang)
        self._slide_list = deck.element.get_or_add_sldIdLst()
        # Keynote refuses a deck with notes whose master is not listed.
        listed = deck.part.relate_to(self._notes_master, RELATIONSHIP_TYPE.NOTES_MASTER)
        entry = f'<p:notesMasterId r:id="{listed}"/>'
        self._slide_list.addprevious(
            parse_xml(f"<p:notesMasterIdLst {NAMESPACES}>{entry}</p:notesMasterIdLst>")
        )

    def add(self, slide_xml: str, notes_xml: str, png: bytes = b"") -> None:
        from pptx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
        from pptx.oxml import parse_xml

        self._count = n = self._count + 1
        slide = self._part(f"slides/slide{n}.xml", CONTENT_TYPE.PML_SLIDE, slide_xml.encode())
        notes = self._part(
            f"notesSlides/notesSlide{n}.xml", CONTENT_TYPE.PML_NOTES_SLIDE, notes_xml.encode()
        )
        _relate(slide, self._layout, RELATIONSHIP_TYPE.SLIDE_LAYOUT)
        _relate(slide, notes, RELATIONSHIP_TYPE.NOTES_SLIDE)
        _relate(notes, self._notes_master, RELATIONSHIP_TYPE.NOTES_MASTER)
        _relate(notes, slide, RELATIONSHIP_TYPE.SLIDE)
        if png:
            picture = self._part(f"media/image{n}.png", CONTENT_TYPE.PNG, png)
            _relate(slide, self._pictures.setdefault(png, picture), RELATIONSHIP_TYPE.IMAGE)
        listed = _relate(self._deck.part, slide, RELATIONSHIP_TYPE.SLIDE)
        self._slide_list.append(
            parse_xml(f'<p:sldId {NAMESPACES} id="{255 + n}" r:id="{listed}"/>')
        )

    def save(self, path: Path) -> None:
        self._package.save(str(path))

    def _part(self, name: str, content_type: str, data: bytes) -> Any:
        from pptx.opc.package import Part
        from pptx.opc.packuri import PackURI

        return Part(PackURI(f"/ppt/{name}"), content_type, self._package, data)


def _relate(source: Any, target: Any, kind: str) -> str:
    """`relate_to`, without its search for an equal relation."""
    return source.rels._add_relationship(kind, target)
