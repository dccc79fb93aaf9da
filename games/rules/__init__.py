"""The rules of the games, in plain Python. Reasons and errors are data, never sentences."""
