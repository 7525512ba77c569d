"""py5's functions that move, rotate and scale what is drawn next, and the matrix stack.

A matrix is (a, b, c, d, e, f), as in SVG.
"""

from math import cos, hypot, sin, tan

from sweeplib.recorder.calls.argument_checks import takes_numbers
from sweeplib.recorder.calls.style import StyleCalls, unpaired_error
from sweeplib.recorder.constants import MAX_FLOAT
from sweeplib.recorder.drawing_state import CallGroup, WithBlock
from sweeplib.scene.geometry import multiply_matrices, transform_point
from sweeplib.scene.items import IDENTITY, Matrix

_MAX_MATRICES = 32  # as in Processing
_ZERO_MATRIX: Matrix = (0, 0, 0, 0, 0, 0)


class TransformCalls(CallGroup):
    @takes_numbers(2, in_3d=(3,))
    def translate(self, x: float, y: float) -> None:
        self._apply((1, 0, 0, 1, x, y))

    @takes_numbers(1, in_3d=(4,))
    def rotate(self, angle: float) -> None:
        self._apply((cos(angle), sin(angle), -sin(angle), cos(angle), 0, 0))

    @takes_numbers(1, 2, in_3d=(3,))
    def scale(self, x: float, y: float | None = None) -> None:
        self._apply((x, 0, 0, x if y is None else y, 0, 0))

    @takes_numbers(1)
    def shear_x(self, angle: float) -> None:
        self._apply((1, 0, tan(angle), 1, 0, 0))

    @takes_numbers(1)
    def shear_y(self, angle: float) -> None:
        self._apply((1, tan(angle), 0, 1, 0, 0))

    def reset_matrix(self) -> None:
        self._state.matrix = IDENTITY

    @takes_numbers(2, in_3d=(3,))
    def screen_x(self, x: float, y: float) -> float:
        return transform_point((x, y), self._state.matrix)[0]

    @takes_numbers(2, in_3d=(3,))
    def screen_y(self, x: float, y: float) -> float:
        return transform_point((x, y), self._state.matrix)[1]

    def push_matrix(self) -> WithBlock:
        if len(self._state.matrix_stack) == _MAX_MATRICES:
            raise unpaired_error("push_matrix", "pop_matrix")
        self._state.matrix_stack.append(self._state.matrix)
        return WithBlock(self.pop_matrix)

    def pop_matrix(self) -> None:
        if not self._state.matrix_stack:
            raise unpaired_error("pop_matrix", "push_matrix")
        self._state.matrix = self._state.matrix_stack.pop()

    def push(self) -> WithBlock:
        if len(self._state.matrix_stack) == _MAX_MATRICES:
            raise unpaired_error("push", "pop")
        StyleCalls(self._state).push_style()
        self.push_matrix()
        return WithBlock(self.pop)

    def pop(self) -> None:
        if not self._state.matrix_stack:
            raise unpaired_error("pop", "push")
        StyleCalls(self._state).pop_style()
        self.pop_matrix()

    def _apply(self, matrix: Matrix) -> None:
        matrix = multiply_matrices(self._state.matrix, matrix)
        # After an overflow nothing shows, and the scene's numbers stay finite.
        self._state.matrix = matrix if hypot(*matrix) < MAX_FLOAT else _ZERO_MATRIX
