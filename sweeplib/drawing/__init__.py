"""The layers that subjects share, drawn with py5."""
