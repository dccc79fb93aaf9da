"""One module for each format of file: into games, or into a grid of rows."""
