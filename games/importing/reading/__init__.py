"""Guessing what the rows and columns of a grid hold."""
