"""The constants of py5 that the recorded calls, the keys and `size()` need.

The recorder makes each upper-case name here an attribute of its py5 module.
"""

import math

PI, HALF_PI, THIRD_PI, QUARTER_PI = math.pi, math.pi / 2, math.pi / 3, math.pi / 4
TWO_PI = TAU = math.tau
RAD_TO_DEG, DEG_TO_RAD = 180 / math.pi, math.pi / 180
EPSILON = 0.0001
MAX_FLOAT, MIN_FLOAT, MAX_INT, MIN_INT = 3.4028235e38, -3.4028235e38, 2**31 - 1, -(2**31)

RGB, ARGB, HSB = 1, 2, 3
BLEND = 1
CORNER, CORNERS, RADIUS, CENTER, DIAMETER = 0, 1, 2, 3, 3
BASELINE, TOP, BOTTOM = 0, 101, 102
SQUARE, ROUND, PROJECT, MITER, BEVEL = 1, 2, 4, 8, 32
OPEN, CLOSE, CHORD, PIE = 1, 2, 2, 3
POINTS, LINES, TRIANGLES, TRIANGLE_STRIP, TRIANGLE_FAN = 3, 5, 9, 10, 11
QUAD, QUADS, QUAD_STRIP, POLYGON = 16, 17, 18, 20

LEFT, UP, RIGHT, DOWN = 37, 38, 39, 40
SHIFT, CONTROL, ALT = 16, 17, 18
BACKSPACE, TAB, ENTER, RETURN, ESC, DELETE, CODED = "\b", "\t", "\n", "\r", "\x1b", "\x7f", "\uffff"
ARROW, CROSS, TEXT, WAIT, HAND, MOVE = 0, 1, 2, 3, 12, 13

JAVA2D = "processing.awt.PGraphicsJava2D"
HIDDEN = "py5.core.graphics.HiddenPy5GraphicsJava2D"
P2D, P3D = "processing.opengl.PGraphics2D", "processing.opengl.PGraphics3D"
PDF, SVG = "processing.pdf.PGraphicsPDF", "processing.svg.PGraphicsSVG"
