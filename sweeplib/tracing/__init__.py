"""Run counting loops and record what they do: the lesson's, mistaken ones and students'.

A visit is one iteration of the loops over a cell's neighbours. There are two ways to observe a
loop, and each gives a `LoopRun` (loop_run.py), which is a list of visits with what they accessed:

- A sketch's loop yields each visit. generator_run.py runs it, with the help of paused_loop.py.
- An ordinary function is traced. instrument.py makes it log events (event_log.py), record.py runs
  it, and infer_visits.py finds the visits among the events. The result is a `Trace` (trace.py).
  variants.py does this for the lesson's loop and for its mistakes (mistakes.py). student_trace.py
  does it for a student's file, and has the inferred visits checked by validate.py.

Either way, visit_report.py makes the one report of a visit on which captions and marks are based.
listing.py and worked_lines.py prepare the code that a slide shows beside the board.
"""
