"""In a worker process: read a sketch's file, and print what is new since the last reading."""

from sweeplib.boardtext import board_summary
from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.language import printable
from sweeplib.support.terminal import print_error
from sweeplib.support.workers import send_status


def reload_and_report(file: SketchFile) -> None:
    """Prints each warning once, and the size of the --board file's board whenever that changes."""
    old_notices = {str(notice) for notice in file.notices}
    old_board = file.loaded_board
    file.read()
    send_status(lang=file.language)  # for the message that the command prints if we get stuck
    for notice in file.notices:
        if str(notice) not in old_notices:
            print_error(notice.sentence(file.language))
    if file.board and file.loaded_board and file.loaded_board != old_board:
        print(printable(f"{file.board.name}: {board_summary(file.loaded_board, file.language)}"))
