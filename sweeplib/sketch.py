"""Everything a sketch needs. Import this before py5: it provides Java and the window."""

from sweeplib.support.script_folder import move_script_folder_last, script_folder_last

with script_folder_last():
    from sweeplib.runtime.main_script import sketch_run_by_python

    _script = sketch_run_by_python()

if _script:
    move_script_folder_last()
    from sweeplib.cli.run_script import run_script

    run_script(_script)  # does not return

from sweeplib.boards import BOMB, Board, drawn_board, random_bombs
from sweeplib.counting import count_bombs, neighbors
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import draw_caption, draw_headline
from sweeplib.drawing.text import text
from sweeplib.player import Caption, Player
from sweeplib.shogi import Position
from sweeplib.support.language import translator
from sweeplib.tracing.sketch_trace import Visits
from sweeplib.views.figure import Figure, draw_in_cell
from sweeplib.views.mistakes import Comparison, draw_comparison, mistake_steps
from sweeplib.views.neighbors import check_centre, draw_field, draw_visiting_order
from sweeplib.views.othello import OTHELLO_GRID, Rays, draw_othello, othello_steps
from sweeplib.views.shogi import Reaches, draw_shogi, shogi_steps
from sweeplib.views.slide_boards import draw_loop_board, loop_cell_at
from sweeplib.views.slide_code import draw_loop_code, draw_loop_legend
from sweeplib.views.visits import Replay, board_view
from sweeplib.views.walkthrough import program_steps, visit_steps
from sweeplib.views.worksheet import (
    PRINT_DPI,
    draw_bug_task,
    draw_counting_task,
    draw_sheet_header,
    draw_trace_task,
    paper_size,
    worksheets,
)

draw_text = layer()(text)

__all__ = [
    "BOMB",
    "OTHELLO_GRID",
    "PRINT_DPI",
    "Board",
    "Caption",
    "Comparison",
    "Figure",
    "Player",
    "Position",
    "Rays",
    "Reaches",
    "Replay",
    "Visits",
    "board_view",
    "check_centre",
    "count_bombs",
    "draw_bug_task",
    "draw_caption",
    "draw_comparison",
    "draw_counting_task",
    "draw_field",
    "draw_headline",
    "draw_in_cell",
    "draw_loop_board",
    "draw_loop_code",
    "draw_loop_legend",
    "draw_othello",
    "draw_sheet_header",
    "draw_shogi",
    "draw_text",
    "draw_trace_task",
    "draw_visiting_order",
    "drawn_board",
    "loop_cell_at",
    "mistake_steps",
    "neighbors",
    "othello_steps",
    "paper_size",
    "program_steps",
    "random_bombs",
    "shogi_steps",
    "translator",
    "visit_steps",
    "worksheets",
]
