"""Minesweeper to play. Opening a 0 opens its neighbours, with the same loop."""

from sweeplib.sketch import count_bombs, drawn_board, random_bombs, translator
import py5  # keep this after sweeplib.sketch

h = 8  # ★ rows: try 5
w = 9  # ★ columns: try 8
count = 9  # ★ bombs: try 15
bombs = []  # ★ or place them yourself: try [(1, 2), (2, 0)]
lang = "en"  # ★ try "ja"
t = translator(lang)


def new_game() -> None:
    global cell, opened, flags, flagging, result
    places = bombs or random_bombs(h, w, count)
    cell = count_bombs(drawn_board(h, w, places))  # -1 is a bomb
    opened, flags = set(), set()  # of (i, j)
    flagging, result = False, ""  # result stays empty until the game is over


new_game()
size = min(500 // w, 440 // h)  # the bar begins at y = 440


def open_cell(row: int, column: int) -> None:
    to_open = [(row, column)]
    while to_open:
        i, j = to_open.pop()
        if cell[i][j] == 0 and (i, j) not in opened:  # no bomb around it: open its neighbours too
            for di in range(-1, 2):
                for dj in range(-1, 2):
                    if 0 <= i + di < h and 0 <= j + dj < w:  # on the board?
                        to_open.append((i + di, j + dj))
        opened.add((i, j))


def setup() -> None:
    py5.size(500, 500)
    py5.text_align(py5.CENTER, py5.CENTER)
    py5.no_loop()  # draw again only after a click


def draw() -> None:
    py5.background(204)
    py5.text_size(size * 0.7)
    for i in range(h):
        for j in range(w):
            py5.fill(255 if (i, j) in opened else 160)
            py5.rect(j * size, i * size, size, size)
            mark = "▲" if (i, j) in flags else ""
            if result and cell[i][j] == -1:  # at the end, every bomb shows
                mark = "●"
            elif (i, j) in opened:
                mark = str(cell[i][j])
            py5.fill(0)
            py5.text(mark, j * size + size / 2, i * size + size / 2)
    bar = t("Opening cells. Tap here to set flags.", "マスを開きます。旗はここを押す")
    if flagging:
        bar = t("Setting flags. Tap here to open cells.", "旗を立てます。開くにはここを押す")
    if result:
        bar = result + t(" Tap here for a new game.", "もう一度はここを押す")
    py5.rect(0, 440, 500, 60)
    py5.fill(255)
    py5.text_size(26)
    py5.text(bar, 250, 470)


def mouse_pressed() -> None:
    global flagging, result
    i, j = py5.mouse_y // size, py5.mouse_x // size
    if py5.mouse_y >= 440 and result:
        new_game()
    elif py5.mouse_y >= 440:
        flagging = not flagging
    elif 0 <= i < h and 0 <= j < w and not result:
        if (i, j) in flags:
            flags.remove((i, j))
        elif flagging or py5.mouse_button == py5.RIGHT:
            flags.add((i, j))
        else:
            open_cell(i, j)
            if cell[i][j] == -1:
                result = t("You lose.", "残念！")
            elif len(opened) + sum(row.count(-1) for row in cell) == h * w:
                result = t("You win!", "クリア！")
    py5.redraw()


py5.run_sketch()
