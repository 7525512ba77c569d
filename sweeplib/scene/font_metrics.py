"""The widths of characters, read straight from an OpenType font with the standard library.

Only what is asked for is read, so a font of 65,000 glyphs opens at once, in a browser too.
"""

from bisect import bisect_left
from collections.abc import Iterator
from functools import cache
from struct import unpack_from

_PAIR, _EXTENSION = 2, 9  # kinds of GPOS lookup
_X_ADVANCE = 4  # the bit of a value record that moves the next glyph


class FontMetrics:
    """Lengths are shares of the text size."""

    def __init__(self, data: bytes) -> None:
        self._data = data
        self._tables = {
            data[at : at + 4].decode(): self._long(at + 8)
            for at in range(12, 12 + 16 * self._short(4), 16)
        }
        self._em = self._short(self._tables["head"] + 18)
        self._last_width = self._short(self._tables["hhea"] + 34) - 1
        self._kerning = [list(self._pair_tables(lookup)) for lookup in self._kern_lookups()]
        cmap = self._tables["cmap"]
        maps = [cmap + self._long(cmap + 8 + 8 * k) for k in range(self._short(cmap + 2))]
        self._maps = {self._short(at): at for at in maps}
        self.glyph, self.kerning = cache(self._glyph), cache(self._kern)

    def advance(self, glyph: int) -> float:
        return self._short(self._tables["hmtx"] + 4 * min(glyph, self._last_width)) / self._em

    def _glyph(self, char: str) -> int:
        """Its number, or 0 for the box that stands for a missing one."""
        code = ord(char)
        if at := self._maps.get(12):
            groups = range(at + 16, at + 16 + 12 * self._long(at + 12), 12)
            k = bisect_left(groups, code, key=lambda group: self._long(group + 4))
            if k == len(groups) or code < (first := self._long(groups[k])):
                return 0
            return self._long(groups[k] + 8) + code - first
        if not (at := self._maps.get(4)):
            return 0
        span = self._short(at + 6)
        ends = range(at + 14, at + 14 + span, 2)
        k = bisect_left(ends, code, key=self._short)
        if k == len(ends) or code < (first := self._short(ends[k] + span + 2)):
            return 0
        delta, link = self._short(ends[k] + 2 * span + 2), ends[k] + 3 * span + 2
        if self._short(link) and not (code := self._short(self._follow(link) + 2 * (code - first))):
            return 0
        return (code + delta) & 0xFFFF

    def _kern(self, left: int, right: int) -> float:
        """What is added to the advance of `left` when `right` follows it."""
        total = 0
        for tables in self._kerning:
            values = (self._pair(table, left, right) for table in tables)
            total += next((value for value in values if value is not None), 0)
        return total / self._em

    def _kern_lookups(self) -> list[int]:
        if not (gpos := self._tables.get("GPOS")):
            return []
        features, lookups = gpos + self._short(gpos + 6), gpos + self._short(gpos + 8)
        numbers = {
            self._short(entry)
            for at in self._records(features, 6)
            if self._data[at : at + 4] == b"kern"
            for entry in self._records(features + self._short(at + 4) + 2, 2)
        }
        return [lookups + self._short(lookups + 2 + 2 * number) for number in sorted(numbers)]

    def _pair_tables(self, lookup: int) -> Iterator[int]:
        for entry in self._records(lookup + 4, 2):
            kind, at = self._short(lookup), lookup + self._short(entry)
            if kind == _EXTENSION:
                kind, at = self._short(at + 2), at + self._long(at + 4)
            if kind == _PAIR:
                yield at

    def _pair(self, at: int, left: int, right: int) -> int | None:
        """None where the table does not hold the pair."""
        form, coverage, fields, fields2 = unpack_from(">4H", self._data, at)
        index = self._covered(at + coverage, left)
        if index is None:
            return None
        size = 2 * (fields.bit_count() + fields2.bit_count())
        if form == 1:
            record = self._find(at + self._short(at + 10 + 2 * index), 2 + size, right)
            if record is None or self._short(record) != right:
                return None
            value = record + 2
        else:
            row = self._class(at + self._short(at + 8), left)
            column = self._class(at + self._short(at + 10), right)
            value = at + 16 + (row * self._short(at + 14) + column) * size
        if not fields & _X_ADVANCE:
            return 0
        return unpack_from(">h", self._data, value + 2 * (fields % _X_ADVANCE).bit_count())[0]

    def _covered(self, at: int, glyph: int) -> int | None:
        """The glyph's place in a coverage table, which lists either glyphs or ranges."""
        if self._short(at) == 1:
            record = self._find(at + 2, 2, glyph)
            return (record - at - 4) // 2 if record and self._short(record) == glyph else None
        if (record := self._find(at + 2, 6, glyph, key=2)) and self._short(record) <= glyph:
            return self._short(record + 4) + glyph - self._short(record)
        return None

    def _class(self, at: int, glyph: int) -> int:
        if self._short(at) == 1:
            k = glyph - self._short(at + 2)
            return self._short(at + 6 + 2 * k) if 0 <= k < self._short(at + 4) else 0
        record = self._find(at + 2, 6, glyph, key=2)
        return self._short(record + 4) if record and self._short(record) <= glyph else 0

    def _find(self, at: int, size: int, glyph: int, key: int = 0) -> int | None:
        """The first of some sorted records whose field at `key` is at least `glyph`."""
        records = self._records(at, size)
        k = bisect_left(records, glyph, key=lambda record: self._short(record + key))
        return records[k] if k < len(records) else None

    def _records(self, at: int, size: int) -> range:
        """Where the records stand that follow their count."""
        return range(at + 2, at + 2 + size * self._short(at), size)

    def _follow(self, at: int) -> int:
        return at + self._short(at)

    def _short(self, at: int) -> int:
        return self._data[at] << 8 | self._data[at + 1]

    def _long(self, at: int) -> int:
        return self._short(at) << 16 | self._short(at + 2)
