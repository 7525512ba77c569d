"""Helpers that know nothing of the lesson: errors, language, source text, worker processes."""
