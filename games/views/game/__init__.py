"""The screens of one game."""
