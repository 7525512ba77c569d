"""Esc and the close button end the process even while Python is stuck: this is all done by Java."""

from typing import Any

from jpype import JClass, JInt

_GRACE_MS = 400  # for a sketch that is well to close in its own way


def closing_timer(canvas: Any) -> Any:
    """A timer that those two start. Unless it is stopped in time, it ends the process."""
    handles, runtime = JClass("java.lang.invoke.MethodHandles"), JClass("java.lang.Runtime")
    on_action = JClass("java.awt.event.ActionListener")
    halt = handles.publicLookup().unreflect(runtime.class_.getMethod("halt", JInt))
    halt = handles.insertArguments(halt, 0, runtime.getRuntime(), JClass("java.lang.Integer")(0))
    halt = handles.dropArguments(halt, 0, JClass("java.awt.event.ActionEvent"))
    listener = JClass("java.lang.invoke.MethodHandleProxies").asInterfaceInstance(on_action, halt)
    timer = JClass("javax.swing.Timer")(_GRACE_MS, listener)
    if isinstance(canvas, JClass("java.awt.Component")):  # an OpenGL window is none
        frame, handler = canvas.getFrame(), JClass("java.beans.EventHandler")
        on_window = JClass("java.awt.event.WindowListener")
        frame.addWindowListener(handler.create(on_window, timer, "start", None, "windowClosing"))
        escape, pane = JClass("javax.swing.KeyStroke").getKeyStroke("ESCAPE"), frame.getRootPane()
        start = handler.create(on_action, timer, "start")
        pane.registerKeyboardAction(start, escape, pane.WHEN_IN_FOCUSED_WINDOW)
    return timer
