"""`sweeplib check`: try students' files on many boards, and say what is wrong.

An `exercise.Exercise` is made from a solved file (`solved_file`, `choose_exercise`) and the boards
of `cases`. Students get its `starter`.

`command` runs the whole: it finds the files (`find_files`, `zip_files`, `unedited_files`), has
them judged in worker processes (`processes`, `worker`, `retry`) and prints or saves the results
(`text_report`, `csv_report`).

`judge` makes the verdict for one file, a `result.MarkingResult`, and asks `causes` why an answer
is wrong. The playground calls `judge` directly, in a browser. The command also makes sure that a
file does not fail for want of a `newer_python`, or for being meant for an `other_exercise`.
"""
