"""The `check` command: find the submissions, have them judged, and report the results."""

from contextlib import closing, suppress
from pathlib import Path

from sweeplib.marking import csv_report, text_report
from sweeplib.marking.choose_exercise import choose_exercise
from sweeplib.marking.exercise import Exercise
from sweeplib.marking.find_files import find_submissions
from sweeplib.marking.processes import judge_files
from sweeplib.marking.result import MarkingResult, make_result, message_of
from sweeplib.marking.starter import student_name
from sweeplib.marking.submitted_file import Submission
from sweeplib.student_code.submission import read_submission
from sweeplib.support.errors import InputError
from sweeplib.support.language import Message
from sweeplib.support.temporary import temporary_folder

_UNEDITED = Message(
    "this is sweeplib's own file, unedited, and no answer to the exercise.",
    "sweeplib が作ったままのファイルで、課題の解答ではありません。",
)


def check(
    paths: list[Path], lang: str, csv: Path | None = None, exercise_name: str | None = None
) -> int:
    """Print the verdicts, and return the exit status: 0 if there are some and all are right.

    One file that is named by itself is reported in detail. Otherwise each file gets one row.
    """
    if csv:
        csv_report.check_target(csv)
    exercise = choose_exercise(exercise_name, lang)
    with temporary_folder() as unpack_folder:
        found = find_submissions(paths, unpack_folder)
        if _is_one_named_file(paths, found):
            submissions = found
            results = _judge_and_print(submissions, exercise, lang, in_detail=True)
        else:
            from sweeplib.marking.unedited_files import choose_rows

            found = [file for file in found if not csv_report.is_marks_file(file.path)]
            submissions = choose_rows(found, paths)
            results = _judge_and_print(submissions, exercise, lang, in_detail=False)
            print(text_report.format_totals(results, len(found) - len(submissions), lang))
        if csv:
            rows = [
                csv_report.MarksRow(submission.name, result, _student_of(submission))
                for submission, result in zip(submissions, results, strict=True)
            ]
            kept = csv_report.write(csv, rows, exercise.name, lang)
            print(text_report.format_saved(csv, kept, lang))
    verdicts = {result.verdict for result in results}
    return 0 if verdicts == {"right"} else 1


def _judge_and_print(
    submissions: list[Submission], exercise: Exercise, lang: str, in_detail: bool
) -> list[MarkingResult]:
    """Print each result as soon as it is known, and return them all."""
    name_width = text_report.name_column_width([submission.name for submission in submissions])
    runnable_paths = [file.path for file in submissions if not file.error and not file.is_unedited]
    results = []
    with closing(judge_files(runnable_paths, exercise)) as judged:
        for submission in submissions:
            if submission.is_unedited:
                result = make_result("not_attempted", [_UNEDITED])
            elif submission.error:
                result = make_result("not_checked", [message_of(submission.error)])
            else:
                result = next(judged)
            results.append(result)
            if in_detail:
                print(text_report.format_details(submission.name, result, exercise.goal, lang))
            else:
                print(text_report.format_row(submission.name, result, lang, name_width))
    return results


def _student_of(submission: Submission) -> str:
    if not submission.error:
        with suppress(InputError):
            return student_name(read_submission(submission.path).text)
    return ""


def _is_one_named_file(paths: list[Path], found: list[Submission]) -> bool:
    """Whether the command line names one file, as against a folder or a zip that holds one."""
    if len(paths) != 1 or len(found) != 1:
        return False
    return paths[0] in (found[0].path, Path(found[0].name))
