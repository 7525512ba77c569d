"""Messages that tell a beginner what is wrong with their Python, and how to correct it."""
