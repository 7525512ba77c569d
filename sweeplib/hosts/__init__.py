"""Where sketches run: on the desktop with real py5, or in a browser with the recorder."""
