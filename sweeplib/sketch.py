"""Everything a sketch needs. Import this before py5: it provides Java and the window."""

from sweeplib.runner import java, launch

if not java.is_started():
    launch.host_main_script()

from sweeplib.boards import BOMB, check_directions, drawn_board, random_bombs
from sweeplib.drawing.comparison import draw_comparison
from sweeplib.drawing.games import OTHELLO_GRID, draw_othello, draw_shogi
from sweeplib.drawing.slide import (
    draw_headline,
    draw_loop_board,
    draw_loop_code,
    draw_loop_legend,
    loop_cell_at,
)
from sweeplib.drawing.small import (
    check_centre,
    draw_caption,
    draw_field,
    draw_order,
    draw_visit,
    zoom_to_fit,
)
from sweeplib.drawing.text import text as draw_text
from sweeplib.drawing.worksheet import (
    draw_bug_task,
    draw_counting_task,
    draw_sheet_header,
    draw_trace_task,
)
from sweeplib.language import translator
from sweeplib.player import Caption, Player
from sweeplib.steps.comparison import Comparison, mistake_steps
from sweeplib.steps.loop import visit_steps
from sweeplib.steps.othello import othello_steps
from sweeplib.steps.shogi import shogi_steps
from sweeplib.steps.worksheet import PRINT_DPI, paper_size, worksheets

__all__ = [
    "BOMB",
    "OTHELLO_GRID",
    "PRINT_DPI",
    "Caption",
    "Comparison",
    "Player",
    "check_centre",
    "check_directions",
    "draw_bug_task",
    "draw_caption",
    "draw_comparison",
    "draw_counting_task",
    "draw_field",
    "draw_headline",
    "draw_loop_board",
    "draw_loop_code",
    "draw_loop_legend",
    "draw_order",
    "draw_othello",
    "draw_sheet_header",
    "draw_shogi",
    "draw_text",
    "draw_trace_task",
    "draw_visit",
    "drawn_board",
    "loop_cell_at",
    "mistake_steps",
    "othello_steps",
    "paper_size",
    "random_bombs",
    "shogi_steps",
    "translator",
    "visit_steps",
    "worksheets",
    "zoom_to_fit",
]
