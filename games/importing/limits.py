"""What an import refuses. docs/import-export.md states these."""

MEGABYTE = 1024 * 1024
MOST_BYTES = 20 * MEGABYTE
MOST_UNPACKED_BYTES = 200 * MEGABYTE
MOST_ROWS = 500_000
MOST_COLUMNS = 1000
MOST_GAMES = 25_000
"""In any file but a backup. Each takes far more memory than its row."""
DEEPEST_JSON = 50
LARGEST_TOTAL = 999_999
