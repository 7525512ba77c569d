"""The desktop host: Java, windows, files and processes."""
