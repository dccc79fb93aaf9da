"""Values and errors, put into sentences in the reader's language."""
