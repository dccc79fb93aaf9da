"""The screens of figures, and their charts."""
