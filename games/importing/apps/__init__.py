"""A small reader for each other app's format. These need no guessing."""
