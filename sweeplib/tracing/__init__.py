"""Run a program, and record what it does with its boards. There is one way to do that:

    source ──instrument──▶ run ──▶ trace ──▶ visits

- instrument.py rewrites the source, so that it logs events (event_log.py) as it runs. It learns
  from board_syntax.py where cells are used, from aims.py which cell each loop is about, and from
  statements.py and line_roles.py how to write a line with its values.
- record.py runs that code and gives a `Trace` (trace.py), which is plain data. Its callers are
  program_trace.py for a whole program, sketch_trace.py for a sketch's generator, student_trace.py
  for a student's count_bombs, and lesson_loop.py for the slides' loop and its mistakes.
- A student's file is traced by jobs.py, in the sandbox. confined.py sends it there, and has
  trace_check.py look at what comes back.
- run.py reads a trace, and needs nothing else. passes.py nests its events, visits.py cuts them
  into visits, and board_history.py says what the boards held. visit_report.py, worked_lines.py and
  listing.py give the facts, the working and the code of one visit.

A trace knows no bombs. That word belongs to the views.
"""
