"""The slide that sets a mistaken loop beside the right one."""

from sweeplib.drawing import board, colors, marks
from sweeplib.drawing.geometry import Box, fit
from sweeplib.drawing.panels import LINE_HEIGHT, draw_code
from sweeplib.drawing.slide import BODY
from sweeplib.drawing.text import paragraph, text
from sweeplib.drawing.visit import draw_crash
from sweeplib.language import translator
from sweeplib.loops.listing import listing
from sweeplib.steps.comparison import Comparison

_CODE_Y = 752


def draw_comparison(step: Comparison) -> None:
    t, trace, mistake = translator(step.lang), step.trace, step.mistake
    left, right = BODY.inset(-10, 0, -10).columns(2, 16)
    text(t("Wrong: ", "誤り：") + step.outcome, BODY.x, 172, 42, colors.WRONG, bold=True)
    text(t("Right", "正しい"), right.x + 10, 172, 42, colors.CURRENT, bold=True)

    crash = trace.visits[-1] if trace.crash else None
    focus = crash.cell if crash else step.wrap[0] if step.wrap else step.wrong[0]
    h, w = len(trace.board), len(trace.board[0])
    areas = (Box(side.x + 60, 252, side.w - 90, 484) for side in (left, right))
    ring = bool(crash or step.wrap)
    grid, right_grid = (
        fit(a, h, w, largest=150, ring=ring, smallest=60, focus=focus) for a in areas
    )
    board.draw_board(grid, trace.outcome(), dict.fromkeys(step.wrong, colors.WRONG_TINT))
    board.flag_wrong(grid, step.wrong)
    if crash and (look := trace.look(len(trace.visits) - 1)):
        draw_crash(grid, look.asked)
        board.step_arrow(grid, crash.cell, crash.target)
        if look.asked != crash.target:
            board.detour_arrow(grid, crash.target, look.asked)
    if step.wrap:
        board.detour_arrow(grid, *step.wrap)
    board.draw_board(right_grid, step.right, dict.fromkeys(step.wrong, colors.CURRENT_TINT))
    for each in grid, right_grid:
        board.draw_indices(each, 30)

    faulty = mistake.faulty_lines
    numbers = faulty if len(faulty) > 1 else [faulty[0], faulty[0] + 1]
    left, right = (side._replace(y=_CODE_Y, h=2 * LINE_HEIGHT) for side in (left, right))
    draw_code(listing(mistake.wrong, numbers), left, faulty=faulty)
    for k in range(len(faulty)):
        marks.block(right._replace(y=_CODE_Y + k * LINE_HEIGHT, h=LINE_HEIGHT), colors.CURRENT_TINT)
    draw_code(listing(mistake.right, numbers), right)

    marks.rule(BODY.x, 880, BODY.w)
    end = paragraph(step.why, Box(BODY.x, 890, BODY.w, 114), 40)
    part = t(f"Part of the {h}×{w} board is shown.", f"{h}×{w} の盤面の一部を示しています。")
    remark = f"{step.remark} {'' if grid.shows_all else part}".strip()
    text(remark, BODY.x, end + 22, 30, colors.GREY, width=BODY.w)
