"""A sketch of seeded random calls, one to a tile, that uses the whole recorded subset.

What the calls return is kept in `answers`.
"""

import math
import random

import py5

from sweeplib.drawing.current_py5 import font

TILE, ACROSS = 120, 5
WORDS = ["AVATAR To", "office 17", "a  b <c> & d", "two\nlines", "隣接するマス", "★ é ①", "1\t2"]
PROSE = ["The two loops visit every cell around it.", "Incomprehensibilities  abound\n\nhere"]
answers = []
dice = random.Random()
pick = dice.choice


def spot(count=1):
    return [pick([dice.randint, dice.uniform])(-40, 40) for _ in range(2 * count)]


def rows(count, points):
    return [spot(points) for _ in range(count)]


def box():
    return [*(n / 2 for n in spot()), *(pick([1, 1, 1, -1]) * dice.uniform(12, 36) for _ in "wh")]


def paint():
    """The arguments of a colour, in a new mode."""
    tops = pick([(255,), (1,), (100,), (360, 100, 100), (360, 100, 100, 1), (10, 20, 30, 40)])
    py5.color_mode(py5.RGB, 255)
    py5.color_mode(pick([py5.RGB, py5.HSB]), *tops)
    tops = tops * 4 if len(tops) == 1 else (*tops, 255)
    parts = [pick([float, int])(dice.uniform(0, 1.1) * top) for top in tops[:3]]
    grey, alpha = (
        dice.uniform(0, 0.8) * tops[0],
        pick([float, round])(dice.uniform(0.5, 1) * tops[3]),
    )
    digits, packed = f"{dice.getrandbits(24):06x}", 0xFF000000 + dice.getrandbits(24)
    mixed = py5.lerp_color(py5.color(*parts), f"#{digits}", dice.uniform(-0.2, 1.2))
    whole = [f"#{digits}", f"#{digits.upper()}C0", f"#{digits[:3]}", f"#{digits[:3]}b", packed]
    color = [pick([*whole, py5.color(*parts), mixed, grey, int(grey)])]
    return pick([color, [*color, alpha], parts, [*parts, alpha]])


def is_skewed():
    o, x, y = ((py5.screen_x(*at), py5.screen_y(*at)) for at in [(0, 0), (99, 0), (0, 99)])
    side = math.dist(o, x)
    return abs(side - math.dist(o, y)) + abs(side * math.sqrt(2) - math.dist(x, y)) > 0.01


def style():
    py5.fill(*paint())
    py5.stroke(*paint())
    py5.stroke_weight(pick([1, 2, 3.5, 7]))
    cap = pick([py5.ROUND, py5.SQUARE, py5.PROJECT])
    py5.stroke_cap(py5.ROUND if is_skewed() else cap)  # Java does not skew a line's flat ends
    py5.stroke_join(pick([py5.MITER, py5.BEVEL, py5.ROUND]))
    modes = [py5.CORNER, py5.CORNERS, py5.CENTER, py5.RADIUS]
    py5.rect_mode(pick(modes))
    py5.ellipse_mode(pick(modes))
    py5.curve_tightness(pick([0, 0, -1, 0.6]))
    pick([py5.no_fill, py5.no_stroke, *[lambda: py5.blend_mode(py5.BLEND)] * 4])()


def transform():
    for _ in range(dice.randrange(3)):
        call, *values = pick(
            [
                (py5.rotate, dice.uniform(-7, 7)),
                (py5.scale, dice.uniform(0.7, 1.2)),
                (py5.scale, pick([-1, 1.2]), 0.8),
                (py5.shear_x, dice.uniform(-0.4, 0.4)),
                (py5.shear_y, dice.uniform(-0.4, 0.4)),
            ]
        )
        call(*values)


def fine_pen():
    """Programs differ in how a wide pen takes a hairpin bend."""
    py5.stroke_weight(pick([1, 1.5]))
    py5.stroke_join(py5.ROUND)


def arc():
    start = dice.uniform(-8, 8)
    mode = pick([[], [py5.OPEN], [py5.CHORD], [py5.PIE]])
    py5.arc(*box(), start, start + dice.uniform(-0.5, 7), *mode)


def points():
    py5.stroke_cap(pick([py5.ROUND, py5.ROUND, py5.SQUARE]))  # off the grid, PROJECT would tilt
    py5.point(*spot())
    py5.points(rows(3, 1))
    with py5.begin_shape(py5.POINTS):
        py5.vertices(rows(3, 1))


def pieces():
    kinds = "LINES LINES TRIANGLES TRIANGLE_STRIP TRIANGLE_FAN QUADS QUAD_STRIP"
    with py5.begin_shape(getattr(py5, pick(kinds.split()))):
        py5.vertices(rows(4, 1))
        py5.stroke(*paint())
        py5.vertices(rows(dice.randrange(5), 1))


def path():
    fine_pen()
    py5.begin_shape()
    py5.vertex(*spot())
    for _ in range(3):
        call, points = pick([(py5.vertex, 1), (py5.bezier_vertex, 3), (py5.quadratic_vertex, 2)])
        call(*spot(points))
    py5.bezier_vertices(rows(1, 3))
    py5.quadratic_vertices(rows(1, 2))
    py5.end_shape(*pick([[], [py5.CLOSE]]))


def spline():
    fine_pen()
    with pick([py5.begin_shape, py5.begin_closed_shape])():
        py5.curve_vertex(*spot())
        py5.curve_vertices(rows(dice.randint(3, 6), 1))


def holes():
    with py5.begin_closed_shape():
        py5.vertices([(-45, -45), (45, -45), (45, 45), (-45, 45)])
        with py5.begin_contour():
            py5.vertices(rows(3, 1))
        py5.begin_contour()
        py5.vertices(rows(3, 1))
        py5.end_contour()


def lettering():
    face = pick(["default", "default", "regular", "bold", "code"])
    py5.text_font(font(face), 20)
    py5.text_size(dice.uniform(13, 22))
    if dice.random() < 0.3:
        py5.text_leading(dice.uniform(14, 30))
    py5.text_align(
        pick([py5.LEFT, py5.CENTER, py5.RIGHT]),
        *pick([[], [py5.TOP], [py5.CENTER], [py5.BOTTOM], [py5.BASELINE]]),
    )
    words = pick([w for w in WORDS if face != "code" or (w.isascii() and "<" not in w)])
    answers.append([py5.text_width(words), py5.text_ascent(), py5.text_descent()])
    return words


def text():
    py5.text(pick([lettering()] * 4 + [dice.randint(-99, 9999), dice.uniform(-9, 9), True]), 0, 0)


def text_box():
    words = lettering()
    py5.rect_mode(py5.CENTER)
    py5.text(pick([*PROSE, words]), 0, 0, dice.uniform(60, 110), dice.uniform(30, 110))


FIGURES = [
    lambda: py5.rect(*box()),
    lambda: py5.rect(*box(), dice.uniform(2, 30)),
    lambda: py5.rect(*box(), *(pick([0, 5, 12, 99]) for _ in range(4))),
    lambda: py5.square(*box()[:3]),
    lambda: py5.ellipse(*box()),
    lambda: py5.circle(*box()[:3]),
    lambda: py5.line(*spot(2)),
    lambda: py5.lines(rows(3, 2)),
    lambda: py5.triangle(*spot(3)),
    lambda: py5.quad(*spot(4)),
    lambda: (fine_pen(), py5.bezier(*spot(4))),
    lambda: (fine_pen(), py5.curve(*spot(4))),
    *[points, arc, arc, arc, pieces, pieces, path, spline, holes, text, text, text, text_box],
]


def ask():
    color = py5.color(*paint())
    parts = py5.red, py5.green, py5.blue, py5.alpha, py5.hue, py5.saturation, py5.brightness
    answers.extend([py5.hex_color(color), [part(color) for part in parts]])
    x, (p, q, r, s) = dice.random(), spot(2)
    names = "sin cos tan asin acos atan degrees radians sq sqrt exp log floor ceil"
    answers.append([getattr(py5, name)(x) for name in names.split()])
    answers.append([py5.atan2(p, q), py5.constrain(p, -9, 9), py5.lerp(p, q, x), py5.mag(p, q)])
    answers.append([py5.dist(p, q, r, s), py5.norm(p, 1, 50), py5.remap(p, 1, 50, r, s)])
    curves = py5.bezier_point, py5.bezier_tangent, py5.curve_point, py5.curve_tangent
    answers.append([curve(p, q, r, s, x) for curve in curves])
    answers.append([py5.screen_x(p, q), py5.screen_y(p, q), py5.width, py5.frame_count])
    answers.append([py5.random(), py5.random(9), py5.random(-5, 5), py5.random_gaussian(3, 2)])
    answers.append([py5.random_int(), py5.random_int(1, 6), py5.random_choice([2, 3, 5, 7])])
    answers.append(py5.random_sample([1, 2, 3, 4, 5], 3, pick([True, False])))
    answers.append(py5.random_permutation([1, 2, 3, 4, 5]))
    answers.append([py5.noise(p / 8), py5.noise(p / 8, q / 8), py5.noise(p / 8, q / 8, r / 8)])


def setup():
    py5.size(1200, 1200)


def draw():
    dice.seed(py5.frame_count)
    if py5.frame_count % 4 == 0:
        py5.random_seed(py5.frame_count)
        py5.noise_seed(py5.frame_count)
        py5.noise_detail(dice.randint(1, 6), dice.uniform(0.2, 0.6))
    py5.clear()
    py5.color_mode(py5.RGB, 255)
    py5.background(*pick([[255], [235, 240, 250], ["#FFF8E8"], [240, 100]]))
    py5.translate(9, 9)
    py5.reset_matrix()
    py5.scale(2)  # compared at half size, where it matters less how Java rounds a letter's place
    for k, figure in enumerate(FIGURES):
        y, x = divmod(k, ACROSS)
        py5.push() if k % 2 else (py5.push_matrix(), py5.push_style())
        py5.translate((x + 0.5) * TILE, (y + 0.5) * TILE)
        transform()
        style()
        figure()
        if k % 8 == 0:
            ask()
        py5.pop() if k % 2 else (py5.pop_style(), py5.pop_matrix())
    with py5.push_matrix(), py5.push_style():  # tiny units, as in a graph
        py5.scale(3000)
        py5.stroke_weight(0.001)
        py5.circle(0.04, 0.04 + math.sin(py5.frame_count) / 200, 0.008)


py5.run_sketch()
