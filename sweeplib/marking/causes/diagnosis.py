"""Say why a function fails. A cause is named only where an experiment on the code shows it.

The experiment is the search for an edit that makes the function right. If that finds none, only
what was observed is said, such as the sizes of board on which the function is right.
"""

import ast
import random
from collections import Counter

from sweeplib.marking.causes.hints import hint_for
from sweeplib.marking.causes.search import Correction, find_correction
from sweeplib.marking.exercise import Exercise
from sweeplib.marking.result import Finding
from sweeplib.marking.signs_of_work import does_any_work
from sweeplib.student_code.board_function import BoardFunction
from sweeplib.student_code.goal import Case
from sweeplib.student_code.program import Answer, StudentProgram, behaviour
from sweeplib.student_code.step_limit import EndlessError
from sweeplib.support.language import Message
from sweeplib.support.syntax_tree import find_nodes

_NEVER_ENDS = EndlessError, RecursionError  # trying a thousand more boards would take long
_MAX_OTHER_LINES_LISTED = 3
_MIN_BOARDS_TO_VOUCH_FOR_A_SIZE = 4


class Diagnosis:
    def __init__(
        self, program: StudentProgram, function: BoardFunction, exercise: Exercise
    ) -> None:
        self._program = program
        self._function = function
        self._exercise = exercise

    def find_cause(self, failing: Case, answer: Answer) -> Finding:
        """All that can be said of why the function gives `answer` for the case that it fails."""
        if correction := find_correction(self._program, self._function, self._exercise, failing):
            return self._finding_for(correction)
        if behaviour(answer) in _NEVER_ENDS:
            return Finding([])
        if self._depends_on_earlier_calls(failing):
            return Finding([hint_for("left_over", self._exercise.goal)], mistake="left_over")
        return self._describe_all_answers()

    def _finding_for(self, correction: Correction) -> Finding:
        sentences = [hint_for(correction.mistake, self._exercise.goal)]
        first_line, *other_lines = correction.lines
        others = [self._program.source.where(line) for line in other_lines]
        if len(others) > _MAX_OTHER_LINES_LISTED:
            count = len(others)
            sentences.append(
                Message(f"likewise on {count} more lines", f"ほか {count} 行も同様です")
            )
        elif others:
            en = " and ".join(where.en for where in others)
            ja = "、".join(where.ja for where in others)
            sentences.append(Message(f"likewise on {en}", f"{ja}も同様です"))
        for line in correction.rival_lines:
            en, ja = self._program.source.where(line)
            sentences.append(
                Message(f"or else the slip is on {en}", f"あるいは、{ja}の誤りかもしれません")
            )
        return Finding(sentences, first_line, correction.mistake, correction.diff)

    def _depends_on_earlier_calls(self, failing: Case) -> bool:
        """Whether it is right on that board in its first call, and wrong after other calls."""
        board, expected = failing
        fresh = self._program.rerun_with(self._program.parse())
        random_state = random.getstate()
        if fresh.answer(self._function, board) != expected:
            return False
        random.setstate(random_state)  # so that chance cannot be what makes the difference
        return self._program.answer(self._function, board) != expected

    def _describe_all_answers(self) -> Finding:
        sizes: Counter[tuple[int, int]] = Counter()
        failed_sizes = set()
        changes_a_board = False
        for board, expected in self._exercise.cases:
            answer = self._program.answer(self._function, board)
            if behaviour(answer) in _NEVER_ENDS:
                return Finding([])
            size = len(board), len(board[0])
            sizes[size] += 1
            if answer != expected:
                failed_sizes.add(size)
            if answer != board:
                changes_a_board = True

        if changes_a_board:
            well_tried = {size for size in sizes if sizes[size] >= _MIN_BOARDS_TO_VOUCH_FOR_A_SIZE}
            sentences = _describe_sizes(well_tried - failed_sizes, failed_sizes)
        elif defined_twice := self._find_second_definition():
            return defined_twice
        else:
            sentences = [Message("it leaves the board as it was", "盤面が変わらないままです")]
        if self._compares_with_foreign_value():
            sentences.append(self._exercise.goal.values_in_words)
        return Finding(sentences)

    def _find_second_definition(self) -> Finding | None:
        """Find a solution that never runs, as it was pasted above the exercise's `def` or in it."""
        name = self._function.name
        definitions = self._program.definitions_of(name)
        top_level = [node for node in definitions if node in self._program.tree.body]
        if len(definitions) < 2 or not top_level:
            return None
        in_force = top_level[-1]
        statements_run = [statement for statement in in_force.body if statement not in definitions]
        if any(map(does_any_work, statements_run)) or not any(map(does_any_work, definitions)):
            return None
        sentence = Message(
            f"this is a second def {name}, and the one that does the work is never run: "
            "keep only that one",
            f"def {name} が 2 つあり、処理を書いたほうが実行されません。そちらだけ残してください",
        )
        second_line = sorted(node.lineno for node in definitions)[1]
        return Finding([sentence], second_line, "defined_twice")

    def _compares_with_foreign_value(self) -> bool:
        """Whether the code tests for a character or a truth value that no cell holds."""
        for comparison in find_nodes(self._program.tree, ast.Compare):
            for constant in find_nodes(comparison, ast.Constant):
                value = constant.value
                is_mark = value is True or (isinstance(value, str) and len(value) == 1)
                if is_mark and value not in self._exercise.goal.values:
                    return True
        return False


def _describe_sizes(
    right_sizes: set[tuple[int, int]], failed_sizes: set[tuple[int, int]]
) -> list[Message]:
    """A sentence if the function is right on all square boards, or on boards of just one size."""
    if all(h != w for h, w in failed_sizes):
        return [
            Message(
                "it is right on square boards, but a board need not be square",
                "正方形の盤面では正しく動きますが、盤面は正方形とは限りません",
            )
        ]
    right_sizes = right_sizes - {(1, 1)}
    if len(right_sizes) != 1:
        return []
    h, w = right_sizes.pop()
    if min(h, w) <= 2:  # on so small a board, it may be right by chance
        return []
    return [
        Message(
            f"it is right on {h}×{w} boards, but a board may be of any size",
            f"{h}×{w} の盤面では正しく動きますが、盤面の大きさは毎回変わります",
        )
    ]
