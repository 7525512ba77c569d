"""The sketch `animate` shows any plain program's loop, in the program's own names."""

import ast
import re
import subprocess
import sys

import programs
import pytest
from helpers import (
    SKETCHES,
    TIMEOUT,
    load_render_loop,
    names,
    scene,
    slow_case,
    through_json,
    write,
)
from reading import SeenBoard, code, every, extent, groups, labels_of, points, title, words

from sweeplib.drawing import colors
from sweeplib.scene.fonts import text_width
from sweeplib.scene.items import Shape, Text
from sweeplib.sketch import program_steps
from sweeplib.support.errors import InputError
from sweeplib.tracing import program_trace
from sweeplib.tracing.run import Run
from sweeplib.views.steps import LastStep, steps_of
from sweeplib.views.story import Story


@pytest.fixture
def steps(tmp_path, unconfined):
    return lambda text, **stars: program_steps(write(tmp_path / "mine.py", text), **stars)


@pytest.fixture
def picture(tmp_path, unconfined):
    """A frame, counted from 1. 0 is the last."""

    def of(text, number, **stars):
        return scene("animate", number, loop=str(write(tmp_path / "mine.py", text)), **stars)

    return of


@pytest.fixture
def low_limit(monkeypatch, unconfined):
    monkeypatch.setattr(program_trace, "MOST_TURNS", 5000)


def boards(step):
    """Each board's rows as text, by its names."""
    return {
        " ".join(board.names): [" ".join(label.text for label in row) for row in board.values]
        for board in step.boards
    }


def titles(steps):
    return [step.title for step in steps]


def test_life_has_the_board_that_is_read_beside_the_one_that_is_written(picture):
    first = picture(programs.life(), 1)
    read, written = SeenBoard(first, 0), SeenBoard(first, 1)
    assert read.labels == labels_of(programs.GLIDER) and set(written.labels.values()) == {"0"}
    assert "cell" in words(read.group) and "new" in words(written.group)
    assert extent(read.group).right < extent(written.group).x < groups(first, "code")[0].box.x
    assert (read.origin.y, read.origin.w) == (written.origin.y, written.origin.w)
    assert (read.arrows, read.marked("cross")) == ([((0, 0), (-1, -1))], [(-1, -1)])
    assert title(first) == "① Upper left: cell[-1][-1] is off the board"


def test_a_visit_marks_its_cells_and_shows_its_line_with_values(picture):
    visit, write_after = (picture(programs.life(), number) for number in (63, 55))
    assert title(visit) == "⑧ Below: cell[2][1] is 1 → n: 3 → 4"
    seen = SeenBoard(visit)
    assert (seen.painted(colors.CURRENT), seen.painted(colors.VISITED_TINT)) == ([(1, 1)], [(2, 1)])
    assert (seen.order["①"], seen.order["⑧"]) == ((0, 0), (2, 1))
    assert {"0 <= 1 + 1 < 4 … True", "n: 3 → 4"} < set(code(visit))
    assert title(write_after) == "new[1][0]: 0 → 1"
    assert SeenBoard(write_after, 1).marked("written") == [(1, 0)]


@pytest.mark.parametrize("lang", ["en", "ja"])
def test_life_goes_through_both_generations_and_nothing_says_bomb(steps, lang):
    *visits, last = every_step = steps(programs.life(), lang=lang)
    assert len(visits) == 2 * (20 * 9 + 5)
    assert boards(visits[185])["cell"] == ["0 0 0 0 0", "1 0 1 0 0", "0 1 1 0 0", "0 1 0 0 0"]
    assert visits[185].title[0] == "①" and visits[185].detail.startswith("generation = 1, i = 0")
    assert boards(last) == {"cell": ["0 0 0 0 0", "0 0 1 0 0", "1 0 1 0 0", "0 1 1 0 0"]}
    assert not any(re.search("bomb|爆弾", step.caption.spoken) for step in every_step[::7])


def test_minus_one_is_a_number_like_any_other(picture):
    shown = picture(programs.PATHS.replace("[[1]", "[[-1]"), 1)
    assert SeenBoard(shown).labels[0, 0] == "-1" and not groups(shown, "bomb")


@pytest.mark.parametrize(
    ("lang", "label"), [("en", "cell and new are one list"), ("ja", "cell と new は同じリスト")]
)
def test_two_names_for_one_list_are_one_board_and_say_so(picture, lang, label):
    (board,) = groups(picture(programs.EXAMPLES["one_list"], 1, lang=lang), "board")
    assert label in words(board)


def test_rows_that_boards_share_change_together(steps):
    shallow = "a = [[0, 0]] * 2\nb = a[:]\nfor j in range(2):\n    b[0][j] = a[1][j - 1] + 1"
    assert boards(steps(shallow)[0]) == {"a": ["1 0", "1 0"], "b": ["1 0", "1 0"]}


def test_each_call_of_a_recursion_is_a_step(steps):
    *visits, last = steps(programs.FLOOD)
    assert titles(visits[:4]) == [
        "cell[0][0]: 0 → 2",
        "① Above: cell[-1][0] is off the board",
        "② Below: cell[1][0]: 0 → 2",
        "① Above: cell[0][0] is 2",
    ]
    assert len(visits) == 1 + 3 * 4 and boards(last) == {"cell": ["2 2 1", "2 1 0"]}


def test_the_packaged_programs_do_what_they_say(capsys):
    flood, maze, blur = (
        program_steps(SKETCHES / f"loops/{n}.py") for n in ("flood", "maze", "blur")
    )
    assert boards(flood[-1])["seen"] == ["0 0 1 ?", "0 0 1 1", "1 1 0 0", "? 1 0 0"]
    assert capsys.readouterr().out == "S → G: 7\n"
    assert maze[2].title == '③ Right: maze[0][1] is ".", steps[0][0] is 0 → steps[0][1]: "" → 1'
    assert list(boards(maze[2])) == ["maze", "steps"]  # its DIRECTIONS are no board
    assert boards(blur[-1])["blurred"][:2] == ["63 85 85 63", "85 113 113 85"]
    assert titles(load_render_loop("animate").sketch.player.steps) == titles(flood)


def test_a_ray_goes_cell_by_cell_up_to_the_edge(steps, picture):
    to_the_edge = programs.RAY.replace('"●○○..."', '"○○○..."')
    assert titles(steps(to_the_edge)[3:7]) == [
        'Left: board[1][2] is "○" → flips.append((1, 2))',
        '2 left: board[1][1] is "○" → flips.append((1, 1))',
        '3 left: board[1][0] is "○" → flips.append((1, 0))',
        "4 left: board[1][-1] is off the board",
    ]
    seen = SeenBoard(picture(programs.RAY, 5))
    assert (seen.arrows, seen.order) == ([((1, 2), (1, 1))], {})
    assert {t.fill for t in every(seen.group, Text) if t.text == "●"} == {colors.BLACK}
    assert boards(steps(programs.RAY)[-1])["board"][1] == "● ● ● ● . ."


def test_a_table_of_path_counts_has_a_step_for_each_cell(picture):
    shown = picture(programs.PATHS, 28)
    assert title(shown) == "ways[3][7] is 120, ways[4][6] is 210 → ways[4][7]: 1 → 330"
    seen = SeenBoard(shown)
    assert (seen.painted(colors.VISITED_TINT), seen.marked("written")) == (
        [(3, 7), (4, 6)],
        [(4, 7)],
    )
    assert "ways[4][7] = 120 + 210" in code(shown) and not seen.arrows


def test_a_comprehension_has_visits_and_its_result_is_shown(steps):
    *visits, last = steps(programs.SUMS_BY_COMPREHENSION)
    assert titles(visits[4:6]) == [
        "① Centre: grid[0][1] is 2",
        "② Right: grid[0][2] is off the board",
    ]
    assert boards(last) == {"grid": ["1 2", "3 4"], "sums": ["10 6", "7 4"]}


def test_a_negative_index_is_shown_wrapping_round(picture):
    lesson_shape = picture(programs.EXAMPLES["no_check"], 2)
    assert title(lesson_shape).startswith("② Above: cell[-1][0] wraps round to [3][0], which is 0")
    assert SeenBoard(lesson_shape).arrows[1] == ((-1, 0), (3, 0))
    any_shape = picture(programs.PATHS.replace("range(1, w)", "range(w)"), 1)
    assert SeenBoard(any_shape).arrows == [((1, -1), (1, 7))]


def test_at_most_three_boards_are_shown_with_those_in_use_among_them(steps):
    text = """
        a, b, c, d = ([[k]] for k in range(4))
        for k in [0]:
            a[k][k] = b[k][k] + c[k][k]
        for k in [0]:
            d[k][k] = 9
    """
    first, second, _ = steps(text)
    assert sorted(boards(first)) == ["a", "b", "c"]
    assert len(boards(second)) == 3 and boards(second)["d"] == ["9"]


@pytest.mark.parametrize(
    ("change", "result"),
    [
        ('maze[i] = maze[i][:1] + "*"', ["a *", "c *"]),
        ("maze[i] = list(maze[i]); maze[i].reverse()", ["b a", "d c"]),
        ("maze[i] = list(maze[i]); operator.setitem(maze[i], 0, 7)", ["7 b", "7 d"]),
        ("maze[i:i + 1] = ['xy']", ["x y", "x y"]),
        ("maze.append('ef')", ["a b", "c d", "e f", "e f"]),
    ],
)
def test_a_change_with_no_two_indices_is_shown_too(steps, change, result):
    text = f"import operator\nmaze = ['ab', 'cd']\nfor i in range(2):\n    x = maze[i][i]; {change}"
    *_, second, last = steps(text)
    assert boards(second) == boards(last) == {"maze": result}


def test_a_board_in_an_object_and_one_built_row_by_row(steps):
    text = """
        class Game:
            def __init__(self):
                self.cell = []
                for i in range(2):
                    self.cell.append([i, i])
                self.cell[0][0] = 5
            def double(self):
                for i, row in enumerate(self.cell):
                    for j in range(2):
                        row[j] *= 2
        if __name__ == "__main__":
            Game().double()
    """
    first, *_, last = steps(text)
    assert first.title == "self.cell[0][0]: 5 → 10"
    assert boards(last) == {"self.cell": ["10 0", "2 2"]}


def test_a_parameters_name_does_not_stay_on_another_board(steps):
    text = """
        def corner(a):
            return a[0][len(a) - 1]
        a, b = [[1]], [[2]]
        corner(b)
        for k in [0]:
            b[k][k] = 3
    """
    assert boards(steps(text)[0]) == {"a": ["1"], "b": ["3"]}


def test_a_closing_assignment_does_not_look_like_a_missing_copy(steps):
    text = "a = [[1]]\nb = [[0]]\nfor k in [0]:\n    b[k][k] = a[k][k] + 1\na = b"
    assert boards(steps(text)[-1]) == {"a": ["2"]}
    assert boards(steps(text.replace("[[0]]", "a"))[-1]) == {"a b": ["2"]}


@pytest.mark.parametrize(
    ("body", "cell", "expected"),
    [
        ("c[i][j] += a[i][k] * b[k][j]", (0, 1), "a[0][1] is 2, b[1][1] is 8 → c[0][1]: 6 → 22"),
        ("c[i][j] += a[k][j]", (1, 1), "a[1][1] is 4 → c[0][1]: 2 → 6"),
        ("c[j][k] += a[j][i] + a[i][k]", (1, 1), "a[1][0] is 3, a[0][1] is 2 → c[1][1]: 0 → 5"),
    ],
)
def test_a_sweep_of_a_small_matrix_has_no_directions(steps, body, cell, expected):
    loops = "for i in range(2):\n for j in range(2):\n  for k in range(2):\n   "
    visits = steps(f"a, b, c = [[1, 2], [3, 4]], [[5, 6], [7, 8]], [[0, 0], [0, 0]]\n{loops}{body}")
    assert (visits[3].title, visits[3].current) == (expected, cell)
    assert not any("①" <= step.title[0] <= "⑨" for step in visits)


def test_a_caption_has_every_read_and_each_cells_whole_change(steps):
    twice = programs.PATHS.replace("= ways[i - 1][j] + ", "+= ways[i - 1][j]; ways[i][j] += ")
    assert steps(twice)[1].title == "ways[0][2] is 1, ways[1][1] is 3 → ways[1][2]: 1 → 5"


def test_an_index_error_that_is_caught_is_not_shown_as_a_sum(steps):
    text = "a, n = [[1]], 0\nfor j in 0, 1:\n    try: n += a[0][j]\n    except IndexError: pass"
    _, caught, last = steps(text)
    assert caught.title == "a[0][1] is off the board → IndexError" and not last.fault


def test_a_huge_number_is_neither_cut_off_nor_taken_for_its_neighbour(steps):
    step = steps("a = [[10**9, -10**18]]\nfor j in [1]:\n    a[0][j] += 10")[0]
    assert step.title == "a[0][1]: -1000000000000000000 → -999999999999999990"
    assert boards(step) == {"a": ["1e9 -1e18"]}


def test_a_wrap_to_a_cell_out_of_view_points_at_no_other_cell(picture):
    shown = picture(programs.EXAMPLES["large"].replace(programs.LIFE_CHECK, ""), 1)
    seen = SeenBoard(shown)
    (arrow,) = groups(seen.group, "bent arrow")
    tip_x, tip_y = points(groups(arrow, "arrow")[0])[3]
    bottom = seen.origin.y + seen.origin.h * (max(i for i, _ in seen.fills) + 1)
    assert (tip_x, tip_y) == pytest.approx((seen.origin.x, bottom))
    assert colors.VISITED in [shape.fill for shape in every(groups(shown, "map")[0], Shape)]


def test_up_and_down_pass_a_cell_and_only_cell_keeps_one(tmp_path, steps):
    loop = str(write(tmp_path / "life.py", programs.life(generations=1)))
    player = load_render_loop("animate", loop=loop).sketch.player
    player.go_to_group((1, 0))
    player.next_group()
    assert (player.number, player.step.group) == (56, (1, 1))  # nine visits and a write later
    alone = steps(programs.life(generations=1), only_cell=(1, 0))
    assert titles(alone) == titles(player.steps[45:55])
    with pytest.raises(InputError, match="no visits from"):
        steps(programs.PATHS, only_cell=(0, 0))


def contrast(one, other):
    def luminance(color):
        levels = [(color >> shift & 255) / 255 for shift in (16, 8, 0)]
        red, green, blue = (v / 12.92 if v < 0.04 else ((v + 0.055) / 1.055) ** 2.4 for v in levels)
        return 0.2126 * red + 0.7152 * green + 0.0722 * blue + 0.05

    return max(luminance(one) / luminance(other), luminance(other) / luminance(one))


@pytest.mark.parametrize("marks", ["grey", {10: "#0000FF", 200: "#ff0", 255: "#777777", 90: "●"}])
def test_values_fit_their_cells_and_can_be_read_on_any_fill(picture, marks):
    shown = picture(programs.WEIGHTED_BLUR, 54, marks=marks)
    for seen in (SeenBoard(shown, number) for number in range(3)):
        for text in every(seen.group, Text):
            if fill := seen.fills.get(seen.place(text)):
                assert text_width(text.text, text.face, text.size) <= 0.87 * seen.origin.w
                assert contrast(text.fill, fill) >= 4.4
    image = SeenBoard(shown, 1)
    assert image.fills[0, 1] == (0xFFC8C8C8 if marks == "grey" else 0xFFFFFF00)
    assert image.labels[1, 2] == ("90" if marks == "grey" else "●")
    assert SeenBoard(shown, 2).labels[1, 1] == "126.2"


def test_a_large_board_has_a_close_up_and_ends_as_a_map(picture):
    assert len(groups(picture(programs.EXAMPLES["large"], 500), "map")) == 2
    finished = picture(programs.life([[1] * 60] * 60, 1), 0)
    (board,) = groups(finished, "board")
    assert [shape.fill for shape in every(board, Shape)].count(colors.BLACK) == 4


FAULTS = {
    "IndexError": (programs.EXAMPLES["no_check"], 10, 40),
    "does not end": (programs.EXAMPLES["endless"], 15, 371),
    "NameError": (programs.life().replace("new[i][j] = 1", "new[i][j] = one"), 12, 55),
    "RecursionError": (programs.FLOOD.replace("cell[i][j] = 2", "pass"), None, 61),
    "ZeroDivisionError": ("print(1 / 0)", 1, 1),
}


@pytest.mark.parametrize("words", FAULTS)
def test_a_fault_is_the_last_step_and_an_export_reports_it(low_limit, steps, words):
    text, line, count = FAULTS[words]
    *_, last = every_step = steps(text)
    assert len(every_step) == count and words in last.detail and words in last.fault.en
    assert last.title == f"Stopped at line {line or last.fault.line}"
    assert last.fault.line in [each.number for each in last.story.listings(last.n)[0]]


@pytest.mark.parametrize("words", ["IndexError", slow_case("does not end"), "ZeroDivisionError"])
def test_an_export_writes_the_steps_so_far_and_then_fails(refusal, tmp_path, words):
    text, line, count = FAULTS[words]
    write(tmp_path / "mine.py", text)
    message = refusal("export", "animate", "--loop", "mine.py", "--format", "svg")
    assert f"mine.py, line {line}: " in message and words in message
    assert len(list((tmp_path / "exports").rglob("*.svg"))) == count


@pytest.mark.parametrize(
    ("loop", "line"),
    [
        ("i = 0\nwhile i < 2:\n    j = 0\n    while j < 2:\n        x = a[i][j]\n    i += 1", 5),
        ("while True:\n    j = 0\n    while j < 2:\n        x = a[0][j]\n        j += 1", 2),
        ("queue = [0]\nfor k in queue:\n    queue.append(a[k][k])", 3),
        ("while True:\n    try:\n        for k in [0]: x = a[k][k]\n    except: pass", 2),
    ],
)
def test_the_loop_that_does_not_end_is_the_one_named(low_limit, steps, loop, line):
    assert steps(f"a = [[0, 0], [0, 0]]\n{loop}")[-1].fault.line == line


def test_a_recursion_with_no_end_and_no_limit_on_its_depth_is_a_fault_too(low_limit, steps):
    text = "import sys\nsys.setrecursionlimit(10**6)\ndef f(k):\n    f(a[k][k])\na = [[0]]\nf(0)"
    limit = sys.getrecursionlimit()
    fault = steps(text)[-1].fault
    assert (fault.line, sys.getrecursionlimit()) == (
        3,
        limit,
    ) and "function does not end" in fault.en


def test_generators_that_take_turns_have_true_visits(steps):
    cells = "a = [[1, 2], [3, 4]]\ndef row(i):\n    for j in 0, 1: yield a[i][j]\n"
    zipped = steps(cells + "pairs = list(zip(row(0), row(1)))")[:-1]
    assert titles(zipped) == ["a[0][0] is 1", "a[1][0] is 3", "a[0][1] is 2", "a[1][1] is 4"]
    paused = steps(cells + "top = row(0)\nnext(top)\nfor k in [1]: a[k][k] = next(top)")
    assert not any("not read" in each for each in titles(paused))
    assert boards(paused[-1]) == {"a": ["1 2", "3 2"]}


def test_the_visits_before_an_endless_loop_are_all_kept(low_limit, steps):
    assert len(steps(programs.life() + "while True: pass")) == 371


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("print('hello')", "used no board"),
        (programs.LIFE_RULE + "cell = [[0]]", "call the function"),
        ("rows = [[1], [1, 1]]\nfor k in 0, 1: print(rows[k][k])", "equally long rows"),
        (programs.life() + "name = input('name? ')", "line 17: nobody can answer input()"),
        ("import sys\ntry: n = sys.stdin.readline()\nexcept Exception: pass", "line 2: nobody"),
        (programs.life(generations=99), "over 5,000 turns: use a smaller board"),
        (programs.PATHS.replace("5, 8", "2, 101"), "2×101 board is too large"),
        ("for i in range(3)\n    pass", "line 1: Python cannot read"),
    ],
)
def test_a_program_that_cannot_be_shown_gets_one_message(low_limit, steps, capsys, text, words):
    with pytest.raises(InputError) as refusal:
        steps(text)
    assert words in str(refusal.value) and str(refusal.value).startswith("mine.py")
    assert refusal.value.ja != refusal.value.en and capsys.readouterr() == ("", "")


UNUSUAL = '''
    """A docstring."""
    from __future__ import annotations
    import collections, dataclasses, functools, sys
    from helper import SIZE

    @dataclasses.dataclass
    class Loud:
        n: int = 0
        def __repr__(self):
            print("repr")
            return "loud"
    a: list[list[int]] = [[0] * SIZE for _ in range(SIZE)]
    shifts = collections.defaultdict(int)

    @functools.cache
    def ways(i, j):
        "Its docstring."
        a[i][j] = 1 if 0 in (i, j) else ways(i - 1, j) + ways(i, j - 1)
        return a[i][j]
    def cells():
        for i in range(SIZE):
            yield from ((i, j) for j in range(SIZE) if (value := a[i][j]) > 1)
    def deep(n):
        return n and deep(n - 1)
    print(ways(2, 2), ways.__doc__, __doc__, deep(980), sys.argv[1:])
    for i, j in cells():
        for k in range(2):
            if k > 5:
                print(a[i + shifts[k]][j])
        else:
            a[i][j], a[j][i - 1] = a[j][i - 1], a[i][j]
        if i == 2:
            break
    k = 0
    while (k := k + 1) < 3:
        x = a[k][True] = Loud()
        a[k][k:] = [*a[k][k:]]
        del x
    else:
        print(f"{a[0][k - 1]=}", {j: a[0][j] for j in range(2)}, dict(shifts), __name__)
    match a[0][0]:
        case 1: print(sorted(range(2), key=lambda j: -a[0][j]), float("nan"), 9**999 > 0)
    sys.exit()
'''


def test_it_runs_as_python_would(tmp_path, capsys):
    write(tmp_path / "helper.py", "SIZE = 3")
    every_step = program_steps(write(tmp_path / "mine.py", UNUSUAL))
    assert every_step[-1].fault is None and all(step.caption for step in every_step)
    command = [sys.executable, "mine.py"]
    printed = subprocess.check_output(command, cwd=tmp_path, text=True, timeout=TIMEOUT)
    assert capsys.readouterr().out == printed


@pytest.mark.parametrize("name", sorted(set(programs.EXAMPLES) - {"large"}))
def test_a_trace_that_has_been_json_is_drawn_with_no_parsing(
    low_limit, tmp_path, monkeypatch, name
):
    made = load_render_loop("animate", loop=str(write(tmp_path / "p.py", programs.EXAMPLES[name])))
    player = made.sketch.player
    numbers = 1, len(player.steps) // 2, len(player.steps)

    def pictures():
        return [(made.draw(number), made.frame(number))[1] for number in numbers]

    before = pictures()
    trace = through_json(player.step.story.run.trace)
    (tmp_path / "p.py").unlink()
    with monkeypatch.context() as patch:
        patch.setattr(ast, "parse", None)
        run = Run(trace)
        player.load(steps_of(LastStep(Story(run, run.visits, "en")), None))
        assert pictures() == before


@pytest.mark.parametrize("file_format", ["html", "pdf", "pptx", slow_case("png"), slow_case("gif")])
def test_it_exports_in_every_format(sweeplib, tmp_path, file_format):
    write(tmp_path / "flood.py", programs.FLOOD)
    result = sweeplib("export", "animate", "--loop", "flood.py", "--format", file_format)
    assert names(tmp_path / "exports")[0].startswith("animate") and not result.stderr
