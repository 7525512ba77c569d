"""Layers drawn with py5, from single cells up to whole slides."""
