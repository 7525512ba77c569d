"""Run a sketch on the user's computer: start Java, and draw in a window or for an export."""
