"""Read a sketch's file again, and print what is new about it."""

from sweeplib.runtime.sketch_file import SketchFile
from sweeplib.support.language import printable
from sweeplib.support.terminal import print_error


def reload_and_report(file: SketchFile) -> None:
    """Prints each warning once, and the size of the --board file's board whenever that changes."""
    old_notices = {str(notice) for notice in file.notices}
    old_board = file.reading.board if file.reading else None
    file.read()
    for notice in file.notices:
        if str(notice) not in old_notices:
            print_error(notice.sentence(file.language))
    if file.board and file.reading and file.reading.board != old_board:
        for notice in file.reading.notices:
            print_error(notice.sentence(file.language))
        print(printable(f"{file.board.name}: {file.reading.summary(file.language)}"))
