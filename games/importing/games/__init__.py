"""From the lines of a grid to games."""
