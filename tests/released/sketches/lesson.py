"""A slide deck for a 50-minute class: sweeplib run lesson --fullscreen"""

from sweeplib.sketch import Player, draw_headline, drawn_board
from sweeplib.lesson import Lesson, topics
import py5  # keep this after sweeplib.sketch

h = 3  # ★ rows: try 5; every number, picture and note follows your board
w = 3  # ★ columns: try 8
bombs = [(1, 2), (2, 0)]  # ★ (row, column) of each bomb: add one
lang = "en"  # ★ try "ja"

lesson = Lesson(drawn_board(h, w, bombs), lang)

# The table of contents. Move or delete lines as you like.
slides = [
    *topics.title(lesson),
    *topics.three_games(lesson),
    *topics.start_at_minus_one(lesson),  # a question is two slides: predict, then answer
    *topics.eight_ifs(lesson),
    *topics.visiting_order(lesson),
    *topics.four_directions(lesson),
    *topics.corner_edge_middle(lesson),
    *topics.wrap_around(lesson),
    *topics.bounds_check(lesson),
    *topics.nine_visits(lesson),
    *topics.finished_board(lesson),
    *topics.whole_program(lesson),
    *topics.mistake(lesson, "upper_bound_only"),
    *topics.mistake(lesson, "short_range"),
    *topics.experiments(lesson),
    *topics.exit_question(lesson),
]
player = Player(slides, speed=0.2, lang=lang)


def setup() -> None:
    py5.size(1920, 1080)


def draw() -> None:
    slide = player.step
    py5.background(255)
    draw_headline(slide.caption.title, player.counter)
    slide.paint()


py5.run_sketch()
