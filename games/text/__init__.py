"""Puts what `rules` and `play` return into the reader's language."""
