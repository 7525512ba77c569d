"""Read the board in a workbook.

A small file can describe gigabytes of cells. So it is read in a worker process, with limits on
memory and time.
"""

import io
import subprocess
import unicodedata
from collections.abc import Iterator
from functools import partial
from zipfile import ZipFile

from sweeplib.boards import Board
from sweeplib.boardtext.lines import split_cells
from sweeplib.boardtext.marks import BOMBS, MARKS, is_circle
from sweeplib.boardtext.sheet import Sheet, SheetCell
from sweeplib.boardtext.sheet_board import NOTHING_TYPED, board_on
from sweeplib.support import workers
from sweeplib.support.errors import InputError, brief
from sweeplib.support.language import Message

_SECONDS = 30
_TOO_LARGE = Message(
    "this workbook is too large once it is unpacked: "
    "copy the board alone into a new sheet, and save that as CSV.",
    "ブックの中身が大きすぎます。盤面だけを新しいシートにコピーし、CSV で保存してください。",
)


def read_workbook(data: bytes, max_bytes: int) -> Board:
    """`max_bytes` limits the unpacked size."""
    job = partial(_send_board, data, max_bytes)
    worker = workers.run_in_worker(job, workers.is_over_memory_limit, stderr=subprocess.DEVNULL)
    if worker.was_stopped:
        raise InputError(*_TOO_LARGE)
    if "board" in worker.status:
        return worker.status["board"]
    if "fault" in worker.status:
        raise worker.status["fault"]
    raise InputError(  # the library raised an error of its own
        "this file cannot be read as a workbook: "
        "save the sheet as an ordinary .xlsx, .ods or CSV, without a password.",
        "表計算ソフトのファイルとして読めません。"
        "シートを通常の .xlsx、.ods、CSV のどれかで、パスワードを付けずに保存してください。",
    )


def _send_board(data: bytes, max_bytes: int) -> None:
    """The worker's job."""
    workers.limit_memory()
    try:
        with workers.time_limit(_SECONDS):
            workers.send_status(board=_only_board(_visible_sheets(data, max_bytes)))
    except InputError as error:
        workers.send_status(fault=error)


def _visible_sheets(data: bytes, max_bytes: int) -> Iterator[Sheet]:
    from sweeplib.boardtext import ods, xls, xlsx  # their libraries are slow to import

    if not data.startswith(b"PK"):
        return xls.visible_sheets(data)
    archive = ZipFile(io.BytesIO(data))
    if sum(member.file_size for member in archive.infolist()) > max_bytes:
        raise InputError(*_TOO_LARGE)
    if "content.xml" in archive.namelist():
        return ods.visible_sheets(archive)
    return xlsx.visible_sheets(data)


def _only_board(sheets: Iterator[Sheet]) -> Board:
    """The first sheet's board. Later sheets may hold notes, or the same board with its counts."""
    used = [sheet for sheet in sheets if any(map(_is_used, sheet.cells.values()))]
    if not used:
        raise InputError(*NOTHING_TYPED)
    boards: dict[str, Board] = {}
    for sheet in used:
        try:
            boards[sheet.name] = board_on(sheet)
        except InputError as error:
            if len(used) == 1:
                raise
            if not boards or any(map(_may_hold_bomb, sheet.cells.values())):
                name = brief(sheet.name)
                en = f"{error.en} This is the sheet {name}: to read another, hide it."
                ja = f"{error.ja}別のシートを読むなら、この {name} を非表示にしてください。"
                raise InputError(en, ja, line=error.line) from None
    first, *others = boards
    for other in others:
        if boards[other] != boards[first]:
            raise InputError(
                f"the sheets {brief(first)} and {brief(other)} hold different boards: "
                "hide every sheet but the one to read.",
                f"シート {brief(first)} と {brief(other)} に別々の盤面があります。"
                "読むシート以外を非表示にしてください。",
            )
    return boards[first]


def _is_used(cell: SheetCell) -> bool:
    return cell.value is not None or cell.lacks_result or bool(cell.fill)


def _may_hold_bomb(cell: SheetCell) -> bool:
    marks = set(split_cells(unicodedata.normalize("NFKC", str(cell.value)), ""))
    return is_circle(str(cell.value)) or (marks <= MARKS and not marks.isdisjoint(BOMBS))
