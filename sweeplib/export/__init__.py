"""Files made from pictures and their captions. Nothing here knows of boards or Java."""

FORMATS = ("png", "svg", "gif", "pdf", "pptx", "html")
