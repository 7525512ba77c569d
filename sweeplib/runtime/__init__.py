"""A loaded sketch: its source and ★ values, its keys, its frames and its faults.

Nothing here knows of Java, threads, signals or processes, so it runs in a browser too.
"""
