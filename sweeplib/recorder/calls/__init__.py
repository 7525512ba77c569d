"""The recorded subset of py5. Each public method or function here is the call of that name."""
