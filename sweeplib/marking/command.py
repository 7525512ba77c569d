"""The `check` command: find the submissions, have them judged, and report the results."""

import re
import tempfile
from contextlib import closing, suppress
from pathlib import Path

from sweeplib.marking import csv_report, text_report
from sweeplib.marking.find_files import find_submissions
from sweeplib.marking.processes import judge_files
from sweeplib.marking.result import MarkingResult, make_result, message_of
from sweeplib.marking.submitted_file import Submission
from sweeplib.student_code.submission import read_submission
from sweeplib.support.errors import InputError
from sweeplib.support.workers import TEMPORARY_PREFIX


def check(paths: list[Path], lang: str, csv: Path | None = None) -> int:
    """Print the verdicts, and return the exit status: 0 if there are some and all are right.

    One file that is named by itself is reported in detail. Otherwise each file gets one row.
    """
    if csv:
        csv_report.check_target(csv)
    with tempfile.TemporaryDirectory(prefix=TEMPORARY_PREFIX) as temporary_folder:
        found = find_submissions(paths, Path(temporary_folder))
        if _is_one_named_file(paths, found):
            submissions = found
            results = _judge_and_print(submissions, lang, in_detail=True)
        else:
            found = [file for file in found if not _is_our_csv(file)]
            submissions = [file for file in found if not _is_unedited_sketch_or_export(file)]
            results = _judge_and_print(submissions, lang, in_detail=False)
            print(text_report.format_totals(results, len(found) - len(submissions), lang))
    if csv:
        names = [submission.name for submission in submissions]
        csv_report.write(csv, zip(names, results, strict=True), lang)
        print(text_report.format_saved(csv, lang))
    verdicts = {result.verdict for result in results}
    return 0 if verdicts == {"right"} else 1


def _judge_and_print(
    submissions: list[Submission], lang: str, in_detail: bool
) -> list[MarkingResult]:
    """Print each result as soon as it is known, and return them all."""
    name_width = text_report.name_column_width([submission.name for submission in submissions])
    runnable_paths = [submission.path for submission in submissions if not submission.error]
    results = []
    with closing(judge_files(runnable_paths)) as judged:
        for submission in submissions:
            if submission.error:
                result = make_result("not_checked", [message_of(submission.error)])
            else:
                result = next(judged)
            results.append(result)
            if in_detail:
                print(text_report.format_details(submission.name, result, lang))
            else:
                print(text_report.format_row(submission.name, result, lang, name_width))
    return results


def _is_one_named_file(paths: list[Path], found: list[Submission]) -> bool:
    """Whether the command line names one file, as against a folder or a zip that holds one."""
    if len(paths) != 1 or len(found) != 1:
        return False
    return paths[0] in (found[0].path, Path(found[0].name))


def _is_unedited_sketch_or_export(file: Submission) -> bool:
    """Whether sweeplib made this file. An export counts only while it is in `exports`."""
    with suppress(InputError, OSError):
        if not file.error and file.path.suffix == ".py":
            from sweeplib.runtime.catalog import is_unedited_sketch

            return is_unedited_sketch(read_submission(file.path).text)
        if "exports" in file.path.parts:  # anywhere else, it may be all that a student handed in
            from sweeplib.export.checksums import is_unedited_export

            numbered = re.search(r"-(\d{4,9})$", file.path.stem)
            frame_number = int(numbered[1]) if numbered else 1
            return is_unedited_export(file.path, frame_number)
    return False


def _is_our_csv(file: Submission) -> bool:
    """Whether this is the CSV of an earlier `check`."""
    with suppress(OSError):
        is_csv = file.path.suffix.lower() == ".csv" and file.path.is_file()
        return is_csv and file.path.stat().st_size > 0 and csv_report.is_replaceable(file.path)
    return False
