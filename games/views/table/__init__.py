"""The screens of one table."""
