"""Load a sketch, set its ★ parameters, draw its frames and explain its errors.

Nothing here knows of Java, threads, signals or processes, so it runs in a browser too.
"""
