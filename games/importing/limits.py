"""What an import refuses. docs/import-export.md states these."""

MEGABYTE = 1024 * 1024
MAX_BYTES = 20 * MEGABYTE
MAX_UNPACKED_BYTES = 200 * MEGABYTE
MAX_ROWS = 500_000
MAX_COLUMNS = 1000
MAX_GAMES = 25_000
"""The most games in any file but a backup. Each takes far more memory than its row."""
MAX_TOTAL = 999_999
