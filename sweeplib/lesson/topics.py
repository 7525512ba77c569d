"""All the topics that the `lesson` sketch can list. Each takes a `Lesson` and returns slides."""

from sweeplib.lesson.closing import exit_question, experiments, mistake
from sweeplib.lesson.counts import finished_board, nine_visits, whole_program
from sweeplib.lesson.edges import bounds_check, corner_edge_middle, wrap_around
from sweeplib.lesson.offsets import four_directions, start_at_minus_one, visiting_order
from sweeplib.lesson.opening import eight_ifs, three_games, title

__all__ = [
    "bounds_check",
    "corner_edge_middle",
    "eight_ifs",
    "exit_question",
    "experiments",
    "finished_board",
    "four_directions",
    "mistake",
    "nine_visits",
    "start_at_minus_one",
    "three_games",
    "title",
    "visiting_order",
    "whole_program",
    "wrap_around",
]
