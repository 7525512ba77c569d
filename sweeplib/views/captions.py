"""The phrases that views share, in English and Japanese: directions, and the parts of alt texts."""

from collections.abc import Sequence

from sweeplib.boards import Cell
from sweeplib.support.language import Message, Translate

_DIRECTIONS = {
    (-1, -1): Message("upper left", "左上"),
    (-1, 0): Message("above", "真上"),
    (-1, 1): Message("upper right", "右上"),
    (0, -1): Message("left", "左"),
    (0, 0): Message("centre", "中央"),
    (0, 1): Message("right", "右"),
    (1, -1): Message("lower left", "左下"),
    (1, 0): Message("below", "真下"),
    (1, 1): Message("lower right", "右下"),
}


def direction_name(offset: Cell, t: Translate) -> str:
    """The name of an offset: "upper left" for (-1, -1), and "2 up, 1 right" for (-2, 1)."""
    if offset in _DIRECTIONS:
        return t(*_DIRECTIONS[offset])
    di, dj = offset
    parts = []
    if di < 0:
        parts.append(t(f"{-di} up", f"上 {-di}"))
    elif di > 0:
        parts.append(t(f"{di} down", f"下 {di}"))
    if dj < 0:
        parts.append(t(f"{-dj} left", f"左 {-dj}"))
    elif dj > 0:
        parts.append(t(f"{dj} right", f"右 {dj}"))
    return t(", ", "・").join(parts)


def join_sentences(t: Translate, *parts: str) -> str:
    """Join the parts that are not empty, adding a full stop to each that has no closing mark."""
    finished = []
    for part in parts:
        if not part:
            continue
        if part[-1] not in ".。?？":
            part += t(".", "。")
        finished.append(part)
    return t(" ", "").join(finished)


def join_lines(*parts: str) -> str:
    """Join the parts of an alt text that are not empty, each on a line of its own."""
    return "\n".join(part for part in parts if part)


def labelled(label: str, words: str, t: Translate) -> str:
    """Such as "ni, nj: 1, 0" or "inside? yes"."""
    if label.endswith(("?", "？")):
        return label + t(" ", "") + words
    return label + t(": ", "：") + words


def code_in_words(label: str, lines: Sequence[str], t: Translate) -> str:
    """Code for alt text: a label, then each line with its indent. It is "" if there are none."""
    return join_lines(label + t(":", "："), *lines) if lines else ""


def table_in_words(table: Sequence[Sequence[str]], t: Translate) -> str:
    """A table for alt text: a line for each row, in which each value follows its column's name.

    The first row has those names, and the first column has the name of each row.
    """
    _, *column_names = table[0]
    lines = []
    for row_name, *values in table[1:]:
        cells = [
            labelled(name, value or t("blank", "空欄"), t)
            for name, value in zip(column_names, values, strict=True)
        ]
        lines.append(join_sentences(t, f"{row_name} {t('; ', '、').join(cells)}"))
    return join_lines(t("A table:", "表："), *lines)
