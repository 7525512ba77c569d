"""Read a student's file, find its counting function, and call that within limits."""
