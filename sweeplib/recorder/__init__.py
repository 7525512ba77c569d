"""An imitation of py5 in plain Python, which records drawing calls as a scene. It needs no Java."""
