"""Read characters' glyphs, widths and kerning from an OpenType font, with the standard library.

Only what is asked for is read, so a font of 65,000 glyphs opens at once, in a browser too.

A table, subtable or record is passed around as its position in the file, in bytes. A comment beside
each read gives the field's name in the OpenType specification. A field that points to another table
holds an offset from the start of its own table.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from struct import unpack_from
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from mmap import mmap

_PAIR_ADJUSTMENT = 2  # a type of GPOS lookup
_EXTENSION = 9  # a type of GPOS lookup that only points to a subtable of another type
# The bits of a valueFormat say which fields a value record has. Each field takes two bytes.
_X_ADVANCE = 0b100  # the field that moves the next glyph
_FIELDS_BEFORE_X_ADVANCE = 0b011


class FontMetrics:
    """One font's measurements. Lengths are fractions of the text size."""

    def __init__(self, data: "bytes | mmap") -> None:
        self._data = data
        self._tables = self._read_table_directory()
        self._units_per_em = self._uint16(self._tables["head"] + 18)  # unitsPerEm
        self._width_count = self._uint16(self._tables["hhea"] + 34)  # numberOfHMetrics
        self._kerning_lookups = [
            list(self._pair_subtables(lookup)) for lookup in self._find_kerning_lookups()
        ]
        self._character_maps = self._find_character_maps()
        self.glyph = cache(self._glyph)
        self.kerning = cache(self._kerning)

    def advance(self, glyph: int) -> float:
        """The glyph's width. Glyphs beyond the list of widths share its last one."""
        record = self._tables["hmtx"] + 4 * min(glyph, self._width_count - 1)
        return self._uint16(record) / self._units_per_em  # advanceWidth

    def _read_table_directory(self) -> dict[str, int]:
        """The position of each table, by its tag."""
        count = self._uint16(4)  # numTables
        records = range(12, 12 + 16 * count, 16)  # each: tableTag, checksum, offset, length
        return {self._tag(record): self._uint32(record + 8) for record in records}

    # From characters to glyphs: the cmap table

    def _find_character_maps(self) -> dict[int, int]:
        """The position of a cmap subtable for each format that the font has."""
        cmap = self._tables["cmap"]
        subtables = {}
        for record in self._records(cmap + 2, size=8):  # numTables
            subtable = cmap + self._uint32(record + 4)  # subtableOffset
            subtables[self._uint16(subtable)] = subtable  # format
        return subtables

    def _glyph(self, char: str) -> int:
        """The number of the character's glyph, or 0 for the box that stands for a missing one."""
        if subtable := self._character_maps.get(12):
            return self._glyph_in_format_12(subtable, ord(char))
        if subtable := self._character_maps.get(4):
            return self._glyph_in_format_4(subtable, ord(char))
        return 0

    def _glyph_in_format_12(self, subtable: int, code: int) -> int:
        """This format has sorted groups of characters, each with consecutive glyphs."""
        count = self._uint32(subtable + 12)  # numGroups
        groups = range(subtable + 16, subtable + 16 + 12 * count, 12)
        i = bisect_left(groups, code, key=lambda group: self._uint32(group + 4))  # endCharCode
        if i == len(groups):
            return 0
        start_code = self._uint32(groups[i])  # startCharCode
        if code < start_code:
            return 0
        return self._uint32(groups[i] + 8) + code - start_code  # startGlyphID

    def _glyph_in_format_4(self, subtable: int, code: int) -> int:
        """This format has sorted segments of characters, described by four parallel arrays."""
        array_size = self._uint16(subtable + 6)  # segCountX2
        end_codes = subtable + 14  # endCode[]
        start_codes = end_codes + array_size + 2  # startCode[], after two bytes of padding
        deltas = start_codes + array_size  # idDelta[]
        range_offsets = deltas + array_size  # idRangeOffset[]

        i = bisect_left(range(end_codes, end_codes + array_size, 2), code, key=self._uint16)
        if 2 * i >= array_size:
            return 0
        start_code = self._uint16(start_codes + 2 * i)
        if code < start_code:
            return 0
        delta = self._uint16(deltas + 2 * i)
        range_offset = self._uint16(range_offsets + 2 * i)
        if not range_offset:
            return (code + delta) & 0xFFFF
        glyphs = range_offsets + 2 * i + range_offset  # this offset counts from its own position
        glyph = self._uint16(glyphs + 2 * (code - start_code))  # glyphIdArray[]
        return (glyph + delta) & 0xFFFF if glyph else 0

    # Kerning: the GPOS table

    def _find_kerning_lookups(self) -> list[int]:
        """The positions of the lookups that belong to a "kern" feature."""
        gpos = self._tables.get("GPOS")
        if not gpos:
            return []
        feature_list = gpos + self._uint16(gpos + 6)  # featureListOffset
        lookup_list = gpos + self._uint16(gpos + 8)  # lookupListOffset
        indices: set[int] = set()
        for record in self._records(feature_list, size=6):  # featureCount
            if self._tag(record) == "kern":  # featureTag
                feature = feature_list + self._uint16(record + 4)  # featureOffset
                indices.update(self._uint16_array(feature + 2))  # lookupListIndices[]
        offsets = lookup_list + 2  # lookupOffsets[]
        return [lookup_list + self._uint16(offsets + 2 * i) for i in sorted(indices)]

    def _pair_subtables(self, lookup: int) -> Iterator[int]:
        """The positions of the lookup's subtables that adjust pairs of glyphs."""
        for offset in self._uint16_array(lookup + 4):  # subtableOffsets[]
            subtable = lookup + offset
            lookup_type = self._uint16(lookup)  # lookupType
            if lookup_type == _EXTENSION:
                lookup_type = self._uint16(subtable + 2)  # extensionLookupType
                subtable += self._uint32(subtable + 4)  # extensionOffset
            if lookup_type == _PAIR_ADJUSTMENT:
                yield subtable

    def _kerning(self, left: int, right: int) -> float:
        """The length that is added to the advance of glyph `left` when `right` follows it."""
        total = 0
        for subtables in self._kerning_lookups:
            for subtable in subtables:
                adjustment = self._pair_adjustment(subtable, left, right)
                if adjustment is not None:
                    total += adjustment
                    break  # in each lookup, only the first subtable that has the pair applies
        return total / self._units_per_em

    def _pair_adjustment(self, subtable: int, left: int, right: int) -> int | None:
        """The pair's kerning in font units, or None if the subtable does not have the pair."""
        # format, coverageOffset, valueFormat1, valueFormat2
        pair_format, coverage, left_fields, right_fields = unpack_from(">4H", self._data, subtable)
        index = self._coverage_index(subtable + coverage, left)
        if index is None:
            return None
        values_size = 2 * (left_fields.bit_count() + right_fields.bit_count())
        if pair_format == 1:  # for each left glyph, a list of right glyphs
            pair_set = subtable + self._uint16(subtable + 10 + 2 * index)  # pairSetOffsets[]
            record = self._find_record(pair_set, 2 + values_size, right)
            if record is None or self._uint16(record) != right:  # secondGlyph
                return None
            values = record + 2  # valueRecord1
        else:  # a matrix, with a row or a column for each class of glyphs
            left_classes = subtable + self._uint16(subtable + 8)  # classDef1Offset
            right_classes = subtable + self._uint16(subtable + 10)  # classDef2Offset
            column_count = self._uint16(subtable + 14)  # class2Count
            row = self._glyph_class(left_classes, left)
            column = self._glyph_class(right_classes, right)
            values = subtable + 16 + (row * column_count + column) * values_size  # class1Records[]
        if not left_fields & _X_ADVANCE:
            return 0
        fields_before = (left_fields & _FIELDS_BEFORE_X_ADVANCE).bit_count()
        return self._int16(values + 2 * fields_before)  # xAdvance

    def _coverage_index(self, coverage: int, glyph: int) -> int | None:
        """The glyph's index in a coverage table, or None if it is not there."""
        if self._uint16(coverage) != 1:  # format: 1 lists glyphs, and 2 lists ranges
            record = self._find_range(coverage + 2, glyph)  # rangeCount
            if record is None:
                return None
            start_index = self._uint16(record + 4)  # startCoverageIndex
            return start_index + glyph - self._uint16(record)  # startGlyphID
        record = self._find_record(coverage + 2, 2, glyph)  # glyphCount
        if record is None or self._uint16(record) != glyph:
            return None
        glyphs = coverage + 4  # glyphArray[]
        return (record - glyphs) // 2

    def _glyph_class(self, class_table: int, glyph: int) -> int:
        """The glyph's class in a class definition table. One that is not there is in class 0."""
        if self._uint16(class_table) != 1:  # format: 1 lists consecutive glyphs, and 2 lists ranges
            record = self._find_range(class_table + 2, glyph)  # classRangeCount
            return 0 if record is None else self._uint16(record + 4)  # class
        i = glyph - self._uint16(class_table + 2)  # startGlyphID
        if 0 <= i < self._uint16(class_table + 4):  # glyphCount
            return self._uint16(class_table + 6 + 2 * i)  # classValues[]
        return 0

    # Arrays and numbers. An array is given by the position of its count, which its records follow.

    def _find_range(self, array: int, glyph: int) -> int | None:
        """The record whose range holds the glyph. Each has startGlyphID, endGlyphID and a value."""
        record = self._find_record(array, 6, glyph, key_offset=2)
        if record is None or glyph < self._uint16(record):
            return None
        return record

    def _find_record(self, array: int, size: int, glyph: int, key_offset: int = 0) -> int | None:
        """The first record of a sorted array whose field at `key_offset` is at least `glyph`."""
        records = self._records(array, size)
        i = bisect_left(records, glyph, key=lambda record: self._uint16(record + key_offset))
        return records[i] if i < len(records) else None

    def _records(self, array: int, size: int) -> range:
        """The positions of the array's records, which take `size` bytes each."""
        return range(array + 2, array + 2 + size * self._uint16(array), size)

    def _uint16_array(self, array: int) -> list[int]:
        return [self._uint16(record) for record in self._records(array, size=2)]

    def _tag(self, position: int) -> str:
        return self._data[position : position + 4].decode()

    def _int16(self, position: int) -> int:
        return unpack_from(">h", self._data, position)[0]

    def _uint16(self, position: int) -> int:
        return self._data[position] << 8 | self._data[position + 1]

    def _uint32(self, position: int) -> int:
        return self._uint16(position) << 16 | self._uint16(position + 2)
