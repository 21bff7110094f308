"""Limits of size and nesting, each well above real use."""

MOST_BYTES = 10_000_000
MOST_ROWS = 50_000
MOST_COLUMNS = 100
MOST_CHARACTERS = 20_000  # In a row, and in a result once it is filled in.
MOST_JSON_DEPTH = 100
MOST_DEPTH = 20  # Tables inside tables.
MOST_FILLS = 500  # References and dice in one result.
MOST_TABLES = 10  # On one line.
MOST_ROLLS = 50  # On one line.
