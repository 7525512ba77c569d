"""Turn one sheet of a workbook into CSV, which is then read like any CSV file.

The library keeps every cell up to a sheet's farthest one, so a small file can take gigabytes. It
therefore runs in a worker process, with limits on memory and time.
"""

import csv
import io
import subprocess
import zipfile
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from sweeplib.boards import MAX_SIDE
from sweeplib.boardtext.lines import MAX_LINES
from sweeplib.support import workers
from sweeplib.support.errors import InputError, brief

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

_SECONDS = 30


class CsvSheet(NamedTuple):
    name: str
    csv_text: str  # from cell A1, with one line for each row
    sheet_count: int  # of the whole workbook


def first_sheet(data: bytes, max_bytes: int) -> CsvSheet:
    """The first sheet that is neither hidden nor empty. `max_bytes` limits the unpacked size."""
    job = partial(_send_first_sheet, data, max_bytes)
    worker = workers.run_in_worker(job, workers.MemoryCheck(), stderr=subprocess.DEVNULL)
    if worker.was_stopped:
        raise _too_large()
    if "fault" in worker.status:
        raise worker.status["fault"]
    if "sheet" not in worker.status:
        raise InputError(
            f"reading this workbook failed (status {worker.exit_code}): save the sheet as CSV.",
            f"ブックの読み込みに失敗しました（コード {worker.exit_code}）。"
            "シートを CSV で保存してください。",
        )
    sheet: CsvSheet = worker.status["sheet"]
    return sheet


def _send_first_sheet(data: bytes, max_bytes: int) -> None:
    """The worker's job."""
    try:
        with workers.time_limit(_SECONDS), workers.memory_limit(filename=""):
            workers.send_status(sheet=_read_first_sheet(data, max_bytes))
    except Exception as error:
        workers.send_status(fault=_explain(error))


def _explain(error: Exception) -> InputError:
    if isinstance(error, InputError):
        return error
    if isinstance(error, ImportError):
        return InputError(
            f"the library that reads workbooks does not load ({error}): "
            "reinstall sweeplib, or save the sheet as CSV.",
            f"ブックを読むライブラリを読み込めません（{error}）。"
            "sweeplib をインストールし直すか、シートを CSV で保存してください。",
        )
    if "Cell limit exceeded" in str(error):  # the library has no class for it
        return _too_large()
    return InputError(
        "this file cannot be read as a workbook: "
        "save the sheet as .xlsx, .ods or CSV, without a password.",
        "表計算ソフトのファイルとして読めません。"
        "シートを .xlsx、.ods、CSV のどれかで、パスワードを付けずに保存してください。",
    )


def _read_first_sheet(data: bytes, max_bytes: int) -> CsvSheet:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if _unpacked_size(data) > max_bytes:
        raise _too_large()
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(data))
    for each in workbook.sheets_metadata:
        if each.typ != SheetTypeEnum.WorkSheet or each.visible != SheetVisibleEnum.Visible:
            continue
        csv_text = _as_csv(workbook.get_sheet_by_name(each.name))
        if len(csv_text) > max_bytes:
            raise _too_large()
        if csv_text:
            return CsvSheet(each.name, csv_text, len(workbook.sheet_names))
    raise InputError(
        "no visible sheet has anything in its cells: write * in each cell that is a bomb.",
        "表示されているどのシートも、セルが空です。爆弾のセルに * を入れてください。",
    )


def _unpacked_size(data: bytes) -> int:
    if not zipfile.is_zipfile(io.BytesIO(data)):  # an .xls is not packed
        return len(data)
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        return sum(member.file_size for member in archive.infolist())


def _as_csv(sheet: "CalamineSheet") -> str:
    if not sheet.end:
        return ""
    last_row, last_column = sheet.end[0] + 1, sheet.end[1] + 1
    if max(last_row, last_column) > MAX_LINES:
        name = brief(sheet.name)
        raise InputError(
            f"the sheet {name} reaches row {last_row} and column {last_column}, and a board has "
            f"at most {MAX_SIDE} of each: keep only the board in it.",
            f"シート {name} は {last_row} 行目、{last_column} 列目まで使われていますが、"
            f"盤面は {MAX_SIDE} 行、{MAX_SIDE} 列までです。盤面だけを残してください。",
        )
    text = io.StringIO()
    rows = sheet.to_python(skip_empty_area=False)
    csv.writer(text).writerows(map(_cell_text, row) for row in rows)
    return text.getvalue()


def _cell_text(value: object) -> str:
    """On one line. The library gives a formula's saved result, and "" for an error like #REF!."""
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return " ".join(str(value).split())


def _too_large() -> InputError:
    return InputError(
        "this workbook is too large once it is unpacked: "
        "copy the board alone into a new sheet, and save that as CSV.",
        "ブックの中身が大きすぎます。盤面だけを新しいシートにコピーし、CSV で保存してください。",
    )
