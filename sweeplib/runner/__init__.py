"""Load any module-mode sketch, then show it in a window or capture its frames.

Every reliance on py5's undocumented behaviour is in this package, marked "Undocumented".
"""
