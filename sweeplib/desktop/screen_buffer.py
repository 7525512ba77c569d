"""Keep a window open and painted while the user drags its edge.

Processing copies the picture to the screen through a buffer, from two threads and with no lock: the
frame loop's, and Java's event thread. When the window's size changes, both make a new buffer, and
one may discard the other's. Then the frame loop ends with an error, or the window stays black.
"""

from typing import Any

from jpype import JClass, JException

_COPYING_METHOD = "processing.awt.PSurfaceAWT.render"


class ScreenBuffer:
    """For a Java2D window. Create it and use it on the frame loop's thread."""

    def __init__(self, canvas: Any) -> None:
        self._canvas = canvas
        self._size = canvas.getSize()
        JClass("java.lang.Thread").currentThread().setUncaughtExceptionHandler(_resume_frame_loop)

    def renew_if_resized(self) -> None:
        """The event thread makes the buffer while the frame loop waits, so neither is copying."""
        size = self._canvas.getSize()
        if size != self._size:
            self._size = size
            JClass("java.awt.EventQueue").invokeAndWait(self._renew)

    def _renew(self) -> None:
        self._canvas.createBufferStrategy(2)  # the same kind as Processing's


def _resume_frame_loop(thread: Any, error: Any) -> None:
    """Java calls this only once, on the thread that the error is about to end."""
    while _is_failed_copy(error):
        try:
            thread.run()
            return
        except JException as next_error:
            error = next_error


def _is_failed_copy(error: Any) -> bool:
    methods = [f"{call.getClassName()}.{call.getMethodName()}" for call in error.getStackTrace()]
    return _COPYING_METHOD in methods
