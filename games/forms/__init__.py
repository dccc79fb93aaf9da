"""Text from a browser, made into values."""
