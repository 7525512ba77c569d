"""Moving, turning and scaling what is drawn next."""

from math import cos, hypot, sin, tan

from sweeplib.recorder.calls.argument_checks import numbers
from sweeplib.recorder.calls.style import Styles, unpaired
from sweeplib.recorder.constants import MAX_FLOAT
from sweeplib.recorder.drawing_state import Block, Calls
from sweeplib.scene.geometry import multiply_matrices, transform_point
from sweeplib.scene.items import IDENTITY, Matrix

_MOST_MATRICES = 32  # as in Processing
_VANISHED: Matrix = (0, 0, 0, 0, 0, 0)


class Transforms(Calls):
    @numbers(2, in_3d=(3,))
    def translate(self, x: float, y: float) -> None:
        self._apply((1, 0, 0, 1, x, y))

    @numbers(1, in_3d=(4,))
    def rotate(self, angle: float) -> None:
        self._apply((cos(angle), sin(angle), -sin(angle), cos(angle), 0, 0))

    @numbers(1, 2, in_3d=(3,))
    def scale(self, x: float, y: float | None = None) -> None:
        self._apply((x, 0, 0, x if y is None else y, 0, 0))

    @numbers(1)
    def shear_x(self, angle: float) -> None:
        self._apply((1, 0, tan(angle), 1, 0, 0))

    @numbers(1)
    def shear_y(self, angle: float) -> None:
        self._apply((1, tan(angle), 0, 1, 0, 0))

    def reset_matrix(self) -> None:
        self._sheet.matrix = IDENTITY

    @numbers(2, in_3d=(3,))
    def screen_x(self, x: float, y: float) -> float:
        return transform_point((x, y), self._sheet.matrix)[0]

    @numbers(2, in_3d=(3,))
    def screen_y(self, x: float, y: float) -> float:
        return transform_point((x, y), self._sheet.matrix)[1]

    def push_matrix(self) -> Block:
        if len(self._sheet.matrices) == _MOST_MATRICES:
            raise unpaired("push_matrix", "pop_matrix")
        self._sheet.matrices.append(self._sheet.matrix)
        return Block(self.pop_matrix)

    def pop_matrix(self) -> None:
        if not self._sheet.matrices:
            raise unpaired("pop_matrix", "push_matrix")
        self._sheet.matrix = self._sheet.matrices.pop()

    def push(self) -> Block:
        if len(self._sheet.matrices) == _MOST_MATRICES:
            raise unpaired("push", "pop")
        Styles(self._sheet).push_style()
        self.push_matrix()
        return Block(self.pop)

    def pop(self) -> None:
        if not self._sheet.matrices:
            raise unpaired("pop", "push")
        Styles(self._sheet).pop_style()
        self.pop_matrix()

    def _apply(self, matrix: Matrix) -> None:
        matrix = multiply_matrices(self._sheet.matrix, matrix)
        self._sheet.matrix = matrix if hypot(*matrix) < MAX_FLOAT else _VANISHED
