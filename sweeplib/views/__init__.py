"""What each sketch shows: one module for each, with its steps, their captions and their drawing.

A step is one picture in the sequence that a `Player` moves through.
"""
