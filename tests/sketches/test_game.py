"""game.py, played through the events that a window or a page sends."""

import pytest
from helpers import SKETCHES
from reading import edited, every

from sweeplib.playground.running_sketch import RunningSketch
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.scene.items import Text

LEFT, RIGHT = 37, 39  # py5's mouse buttons
WALL = {"h": 3, "w": 4, "bombs": [(0, 2), (2, 2)]}


class Game:
    def __init__(self, path=SKETCHES / "game.py", **stars):
        self.running = RunningSketch(SketchFile(path, stars))
        self.names = self.running.sketch.names
        self.running.draw()

    def press(self, x, y, button=LEFT):
        self.running.handle_event(
            "mouse_pressed", {"mouse_x": x, "mouse_y": y, "mouse_button": button}, {}
        )
        self.running.draw()

    def click(self, i, j, button=LEFT):
        size = self.names["size"]
        self.press(j * size + size // 2, i * size + size // 2, button)

    def press_bar(self):
        self.press(250, 470)

    @property
    def texts(self):
        return every(self.running.render_loop.frame(1).picture, Text)

    @property
    def bar(self):
        return self.texts[-1].text

    @property
    def board(self):
        """Row by row, with a dot for a closed cell."""
        size, h, w = (self.names[name] for name in ("size", "h", "w"))
        marks = {(text.y // size, text.x // size): text.text for text in self.texts[:-1]}
        return " ".join("".join(marks.get((i, j)) or "." for j in range(w)) for i in range(h))


def test_a_number_opens_alone_and_a_zero_opens_its_neighbours():
    game = Game(**WALL)
    assert game.board == ".... .... ...."
    game.click(1, 3)
    assert game.board == ".... ...2 ...."
    game.click(0, 0)
    assert game.board == "01.. 02.2 01.."


def test_the_sketchs_own_loop_decides_what_a_zero_opens(tmp_path):
    game = Game(edited(tmp_path, "game", "dj in range(-1, 2)", "dj in [0]"), **WALL)
    game.click(0, 0)
    assert game.board == "0... 0... 0..."


def test_a_flag_keeps_its_cell_closed_until_a_right_click_takes_it_away():
    game = Game(**WALL)
    game.click(0, 2, RIGHT)
    game.click(0, 2)
    game.click(0, 2)
    assert (game.board, game.bar[:7]) == ("..▲. .... ....", "Opening")
    game.click(0, 2, RIGHT)
    assert (game.board, game.bar[:7]) == (".... .... ....", "Opening")


def test_the_bar_switches_to_flags_for_a_finger():
    game = Game(**WALL)
    game.press_bar()
    game.click(2, 2)
    assert (game.board, game.bar[:13]) == (".... .... ..▲.", "Setting flags")
    game.press_bar()
    game.click(1, 2)
    game.click(2, 2)
    assert game.board == ".... ..2. ..▲."
    game.press_bar()
    game.click(2, 2)
    assert game.board == ".... ..2. ...."


@pytest.mark.parametrize(("lang", "lost"), [("en", "You lose."), ("ja", "残念！")])
def test_a_bomb_ends_the_game_and_the_bar_starts_a_new_one(lang, lost):
    game = Game(lang=lang, **WALL)
    game.click(0, 2)
    game.click(0, 0)
    assert game.board == "..●. .... ..●." and game.bar.startswith(lost)
    game.press_bar()
    assert game.board == ".... .... ...." and not game.bar.startswith(lost)


def test_opening_the_last_safe_cell_wins():
    game = Game(**WALL)
    for cell in (0, 0), (1, 2), (0, 3), (1, 3):
        game.click(*cell)
    assert game.bar.startswith("Opening")
    game.click(2, 3)
    assert game.board == "01●1 0222 01●1" and game.bar.startswith("You win!")


def test_a_click_beside_the_board_does_nothing():
    game = Game(**WALL)
    game.press(10, 430)
    game.press(-10, 10)
    assert game.board == ".... .... ...."


def test_a_new_game_scatters_the_bombs_afresh():
    game = Game()
    first = game.names["cell"]
    game.click(*next((i, row.index(-1)) for i, row in enumerate(first) if -1 in row))
    assert game.board.count("●") == 9
    game.press_bar()
    assert game.names["cell"] != first


def test_one_click_opens_the_largest_board():
    game = Game(h=100, w=100, count=0)
    game.click(50, 50)
    assert game.bar.startswith("You win!")
