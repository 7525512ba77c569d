"""An imitation of py5 in plain Python, which records drawing calls as a scene. It needs no Java.

A scene is one picture as a list of shapes and text: see sweeplib/scene/items.py.
"""
