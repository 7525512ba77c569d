"""`sweeplib check`: try students' files on many boards, and say what is wrong.

`command` runs the whole: it finds the files (`find_files`, `zip_files`), has them judged in
worker processes (`processes`, `worker`, `retry`) and prints or saves the results (`text_report`,
`csv_report`).

`judge` makes the verdict for one file, a `result.MarkingResult`, from the boards in `cases`.
For a wrong answer it asks `diagnosis` for the cause, which may be a classic mistake or one of the
`beginner_errors`, confirmed by trying `fixes`. The playground calls `judge` directly, in a browser.
"""
