"""The sandbox: a Python in WebAssembly, from which a student's code cannot reach the computer.

`cache` has it made once, by `build`, and keeps it. `instance` starts a new copy of it for each job.
`guest` and `importer` run inside it. `replies` checks what comes out.
"""
