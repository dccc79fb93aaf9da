"""Reading games from files, and comparing them with a table's. `files.read` is the way in."""
