"""Scenes, and the geometry and font measurements that go with them.

A scene is one picture as plain data: the shapes and lines of text that a sketch's `draw()` painted,
in order, and not their pixels. `sweeplib.recorder` makes a scene without Java, and
`sweeplib.export` writes it as SVG, PDF, PowerPoint or HTML. Its types are in items.py.
"""
