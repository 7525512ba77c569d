"""The part of py5 that the recorder implements.

Each public method of the `...Calls` classes, and each name in `maths.__all__`, becomes the py5
function of that name.
"""
