"""Let Esc and the close button end the process even while the sketch's Python code is stuck.

No Python can run then, so the listeners here are put together from Java's own classes alone.
"""

from typing import Any

from jpype import JClass, JInt

_DELAY_MS = 400  # time for a sketch that is not stuck to close in the normal way


def create_close_timer(native_window: Any) -> Any:
    """A Swing timer that Esc and the close button start. Unless stopped, it ends the process."""
    timer = JClass("javax.swing.Timer")(_DELAY_MS, _listener_that_halts())
    if isinstance(native_window, JClass("java.awt.Component")):  # an OpenGL window is not one
        frame = native_window.getFrame()
        handler = JClass("java.beans.EventHandler")
        window_listener = JClass("java.awt.event.WindowListener")
        frame.addWindowListener(
            handler.create(window_listener, timer, "start", None, "windowClosing")
        )
        on_escape = handler.create(JClass("java.awt.event.ActionListener"), timer, "start")
        escape = JClass("javax.swing.KeyStroke").getKeyStroke("ESCAPE")
        pane = frame.getRootPane()
        pane.registerKeyboardAction(on_escape, escape, pane.WHEN_IN_FOCUSED_WINDOW)
    return timer


def _listener_that_halts() -> Any:
    """In Java this would be ``event -> Runtime.getRuntime().halt(0)``."""
    handles = JClass("java.lang.invoke.MethodHandles")
    runtime = JClass("java.lang.Runtime")
    halt = handles.publicLookup().unreflect(runtime.class_.getMethod("halt", JInt))
    halt = handles.insertArguments(halt, 0, runtime.getRuntime(), JClass("java.lang.Integer")(0))
    halt = handles.dropArguments(halt, 0, JClass("java.awt.event.ActionEvent"))
    proxies = JClass("java.lang.invoke.MethodHandleProxies")
    return proxies.asInterfaceInstance(JClass("java.awt.event.ActionListener"), halt)
