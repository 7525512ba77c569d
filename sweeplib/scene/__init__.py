"""A picture as data: what one `draw()` painted, recorded without Java."""
