"""Copy frames out of Java into memory that is used again and again.

Getting new memory from the system for each frame takes several times as long as the copy.
"""

import weakref
from typing import Any, NamedTuple

import jpype
import jpype.nio
import numpy as np
from numpy.typing import NDArray


class _Buffer(NamedTuple):
    in_python: bytearray
    in_java: Any  # an IntBuffer on the same memory


class PixelBuffers:
    def __init__(self) -> None:
        self._unused: list[_Buffer] = []

    def copy(self, java_array: Any) -> NDArray[np.uint32]:
        """The memory is not used again until the result, and every view of it, is gone."""
        size = 4 * len(java_array)
        buffer = self._unused.pop() if self._unused else None
        if buffer is None or len(buffer.in_python) != size:  # a sketch may change its size
            buffer = _new_buffer(size)
        buffer.in_java.put(0, java_array)
        pixels = np.frombuffer(buffer.in_python, np.uint32)
        weakref.finalize(pixels, self._unused.append, buffer)
        return pixels


def _new_buffer(size: int) -> _Buffer:
    memory = bytearray(size)
    order = jpype.JClass("java.nio.ByteOrder").nativeOrder()
    return _Buffer(memory, jpype.nio.convertToDirectBuffer(memory).order(order).asIntBuffer())
