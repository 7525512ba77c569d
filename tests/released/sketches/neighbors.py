"""The order in which the two loops visit the cells around [i][j], in 8 and in 4 directions."""

from sweeplib.sketch import check_centre, draw_field, draw_visiting_order, translator
import py5  # keep this after sweeplib.sketch

i = 1  # ★ your row: try 0, and some visits fall off the board
j = 1  # ★ your column: try 2
cell_size = 50  # ★ in pixels: try 40
lang = "en"  # ★ try "ja"

field = [
    [1, 2, 3],
    [4, 5, 6],
    [7, 8, 9],
]
h, w = check_centre(field, i, j)
t = translator(lang)


def look_around(directions: int) -> list[tuple[int, int]]:
    """Print each visit, and return the places that were visited."""
    visited = []
    for di in range(-1, 2):
        for dj in range(-1, 2):
            if directions == 8 or (di + dj) % 2 != 0:
                visited.append((i + di, j + dj))
                if 0 <= i + di < h and 0 <= j + dj < w:
                    print(i + di, j + dj, "->", field[i + di][j + dj])
                else:
                    print(i + di, j + dj, "->", t("off the board", "盤面外"))
    return visited


print(t("All around", "周囲チェック"))
eight = look_around(8)
print()
print(t("Four directions only", "４方向のみチェック"))
four = look_around(4)


def setup() -> None:
    py5.size(500, 500)
    py5.no_loop()


def draw() -> None:
    py5.background(204)
    draw_field(field, i, j, cell_size)
    draw_visiting_order(field, i, j, eight, t("8 directions", "8 方向"), x=14)
    draw_visiting_order(field, i, j, four, t("4 directions", "4 方向"), x=258)


py5.run_sketch()
