"""How dates are written in each language: short enough for a phone."""
