"""Drawing functions that the views and the slides share: boards, shapes, text and panels."""
