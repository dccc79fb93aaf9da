"""Writing a table's games as files."""
