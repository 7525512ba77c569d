"""From the paths on the command line to the rows on the screen and in the CSV."""

import re
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from sweeplib.marking import csv_report, text_report
from sweeplib.marking.find_files import Submission, find_submissions
from sweeplib.marking.processes import judge_files
from sweeplib.marking.result import MarkingResult, result_of
from sweeplib.student_code.submission import read_submission
from sweeplib.support.errors import InputError
from sweeplib.support.workers import TEMPORARY_PREFIX


def check(paths: list[Path], lang: str, csv: Path | None = None) -> int:
    """Print the verdicts, and return the exit status."""
    if csv:
        csv_report.check_target(csv)
    with tempfile.TemporaryDirectory(prefix=TEMPORARY_PREFIX) as scratch:
        entries = find_submissions(paths, Path(scratch))
        alone = len(entries) == 1 and paths in ([entries[0].path], [Path(entries[0].name)])
        entries = [entry for entry in entries if alone or not _is_our_csv(entry)]
        theirs = [entry for entry in entries if alone or not _is_our_own(entry)]
        column, results = (
            text_report.column([entry.name for entry in theirs]),
            list[MarkingResult](),
        )
        with closing(judge_files([e.path for e in theirs if not e.unchecked])) as judged:
            for name, _, unchecked in theirs:
                result = result_of("not_checked", [unchecked]) if unchecked else next(judged)
                results.append(result)
                print(
                    text_report.story(name, result, lang)
                    if alone
                    else text_report.row(name, result, lang, column)
                )
    if not alone:
        print(text_report.total(results, len(entries) - len(theirs), lang))
    if csv:
        csv_report.write(csv, zip((entry.name for entry in theirs), results, strict=True), lang)
        print(text_report.saved(csv, lang))
    return int({result.verdict for result in results} != {"right"})


def _is_our_own(entry: Submission) -> bool:
    """An unedited sketch, or an export that still lies where it was saved."""
    with suppress(InputError, OSError):
        if not entry.unchecked and entry.path.suffix == ".py":
            from sweeplib.runtime.catalog import is_unedited_sketch

            return is_unedited_sketch(read_submission(entry.path).text)
        if "exports" in entry.path.parts:  # anywhere else, it may be all that a student handed in
            from sweeplib.export.checksums import is_unedited_export

            frame = re.search(r"-(\d{4,9})$", entry.path.stem)
            return is_unedited_export(entry.path, int(frame[1]) if frame else 1)
    return False


def _is_our_csv(entry: Submission) -> bool:
    with suppress(OSError):
        is_csv = entry.path.suffix.lower() == ".csv" and entry.path.is_file()
        return is_csv and entry.path.stat().st_size > 0 and csv_report.is_ours(entry.path)
    return False
