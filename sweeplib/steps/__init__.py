"""The steps that sketches show, with the words for each. Nothing here draws."""
