"""Worksheets to print, then their answer keys: sweeplib export worksheet --format pdf"""

from sweeplib.sketch import PRINT_DPI, Player, paper_size, worksheets
from sweeplib.sketch import draw_bug_task, draw_counting_task, draw_sheet_header, draw_trace_task
import py5  # keep this after sweeplib.sketch

h = 4  # ★ rows: try 5
w = 6  # ★ columns: try 8
bombs = None  # ★ None scatters them anew for each copy: try [(1, 2), (2, 0)]
seed = 1  # ★ another number gives another set of sheets
copies = 1  # ★ try one for each student: neighbours then have different boards
paper = "A4"  # ★ or "Letter"
pages = "both"  # ★ or "sheets", or "keys"
lang = "en"  # ★ try "ja"

page_width, page_height = paper_size(paper)
player = Player(worksheets(h, w, bombs, seed, copies, lang, pages), lang=lang, dpi=PRINT_DPI)


def setup() -> None:
    py5.size(page_width, page_height)


def draw() -> None:
    sheet = player.step
    py5.background(255)
    draw_sheet_header(sheet)
    draw_counting_task(sheet)
    draw_trace_task(sheet)
    draw_bug_task(sheet)


py5.run_sketch()
