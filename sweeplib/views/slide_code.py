"""Draw the code of a traced step on its slide, its working, and the legend along the bottom."""

from sweeplib.drawing import colors, marks
from sweeplib.drawing.board import flag_written
from sweeplib.drawing.grid import Box, Grid
from sweeplib.drawing.layer import layer
from sweeplib.drawing.panels import BODY, draw_code, wrap_code
from sweeplib.drawing.text import (
    CODE_CHAR_WIDTH,
    code_columns,
    draw_code_line,
    draw_paragraph,
    text,
)
from sweeplib.tracing.worked_lines import WorkedLine
from sweeplib.views.slide_layout import Panel, lay_out_slide
from sweeplib.views.steps import LastStep, Step
from sweeplib.views.story import Story

_FOOTER_Y = 1004
_LEGEND_X = 890
_GAP_BELOW_CODE = 28
_LEAST_WORKED_ROWS = 5
_LARGEST_CELL = 144  # the panel is the same for any cell_size
_SMALLEST_WORKED_TEXT = 24  # pixels; a longer line loses its middle


@layer()
def draw_loop_code(step: Step) -> None:
    """Draw the code that ran, and beneath it this visit's values or a summary of all the visits."""
    story, source = step.story, step.story.run.trace.source
    panel = lay_out_slide(step, _LARGEST_CELL).panel
    if not panel:
        text(step.detail, BODY.x, _FOOTER_Y, 36, width=BODY.w)
        return

    def number_in_notebook_cell(line: int) -> int:
        """In a plain file, this is `line` itself."""
        _, number = source.in_cell(line)
        return number

    def row_count(choice: int) -> int:
        return len(wrap_code(listings[choice], panel.box.w, panel.code_size))

    most_rows = int((panel.box.h - _GAP_BELOW_CODE) // panel.line_height) - _LEAST_WORKED_ROWS
    if story.speaks_of_bombs:
        most_rows = 11 if isinstance(step, LastStep) else 8
    elif isinstance(step, LastStep) and not step.fault:  # its summary is one line
        most_rows += _LEAST_WORKED_ROWS - 2
    listings = story.listings(step.n)
    choice = max((k for k in range(len(listings)) if row_count(k) <= most_rows), default=0)
    is_short = story.speaks_of_bombs and len(listings[choice]) <= 6
    height = panel.tall_line_height if is_short else panel.line_height
    code_bottom = draw_code(
        listings[choice],
        panel.box._replace(h=most_rows * panel.line_height),
        story.current_line(step.n),
        step.faulty_lines,
        size=panel.code_size,
        height=height,
        numbering=number_in_notebook_cell if source.is_file else None,
    )
    marks.draw_rule(panel.box.x, code_bottom + _GAP_BELOW_CODE / 2, panel.box.w)
    below = panel.box.inset(top=code_bottom + _GAP_BELOW_CODE - panel.box.y)
    if isinstance(step, LastStep):
        draw_paragraph(step.detail, below, panel.summary_size)
    else:
        _draw_working(story, story.working(step.n), panel._replace(box=below, line_height=height))


def _draw_working(story: Story, rows: list[WorkedLine], panel: Panel) -> None:
    """If there are more rows than room, the last ones, which decide the visit, are shown."""
    box, height = panel.box, panel.line_height
    label_width = 6 * panel.label_size
    width = box.w - label_width - 16
    most_columns = int(width / _SMALLEST_WORKED_TEXT / CODE_CHAR_WIDTH)
    for k, row in enumerate(rows[-int(box.h // height) :]):
        y = box.y + (k + 0.5) * height
        text(
            story.label(row), box.x, y, panel.label_size, colors.GREY, bold=True, width=label_width
        )
        if row.raises:
            color = colors.WRONG
        elif row.kind == "change":
            color = colors.CURRENT if story.speaks_of_bombs else colors.WRITTEN
        else:
            color = colors.BLACK
        worked = row.text
        if code_columns(worked) > most_columns:
            worked = f"{worked[: most_columns // 2]}…{worked[1 - most_columns // 2 :]}"
        draw_code_line(worked, box.right - width, y, panel.code_size, color, width=width)


@layer()
def draw_loop_legend(step: Step) -> None:
    """Draw the values of the loop's variables, and a key to the marks on the boards."""
    marks.draw_rule(BODY.x, 968, BODY.w)
    if isinstance(step, LastStep):
        return
    t, speaks_of_bombs = step.story.t, step.story.speaks_of_bombs
    draw_code_line(step.detail, BODY.x, _FOOTER_Y, 40, width=_LEGEND_X - BODY.x - 30)

    def label(swatch: Box, words: str) -> Box:
        """Draw the words to the right of a swatch, and return the box of the next one."""
        gap = 110 if speaks_of_bombs else 92
        return swatch._replace(x=swatch.x + gap + text(words, swatch.x + 56, _FOOTER_Y, 34))

    swatch = Box(_LEGEND_X, _FOOTER_Y - 20, 40, 40)
    marks.fill_box(swatch, colors.CURRENT)
    marks.outline_box(swatch, colors.CURRENT, 5)
    swatch = label(swatch, t("current cell", "自分のマス"))

    marks.fill_box(swatch, colors.VISITED_TINT)
    marks.outline_box(swatch, colors.VISITED, 5)
    if speaks_of_bombs:
        swatch = label(swatch, t("visited cell", "調べるマス"))
    else:
        swatch = label(swatch, t("visited", "調べる"))
        marks.fill_box(swatch, colors.WRITTEN_TINT)
        flag_written(Grid(swatch.x, swatch.y, swatch.w, range(1), range(1), 1, 1), (0, 0))
        swatch = label(swatch, t("written", "書き込み"))

    marks.draw_hatching([swatch], 40)
    marks.draw_cross(swatch.middle, 22)
    label(swatch, t("off the board", "盤面外"))
