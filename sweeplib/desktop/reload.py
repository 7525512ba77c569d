"""In a worker process: read a sketch's file, and print what is new since the last reading."""

from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.language import printable
from sweeplib.support.terminal import print_error
from sweeplib.support.workers import send_status


def reload_and_report(file: SketchFile) -> None:
    """Prints each warning once, and the size of the --board file's board whenever that changes."""
    old_notices = {str(notice) for notice in file.notices}
    old_board = file.reading.board if file.reading else None
    file.read()
    send_status(lang=file.language)  # for the message that the command prints if we get stuck
    for notice in file.notices:
        if str(notice) not in old_notices:
            print_error(notice.sentence(file.language))
    if file.board and file.reading and file.reading.board != old_board:
        for notice in file.reading.notices:
            print_error(notice.sentence(file.language))
        print(printable(f"{file.board.name}: {file.reading.summary(file.language)}"))
