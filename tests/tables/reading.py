"""Writing a file and reading it back, for tests to share."""

from pathlib import Path

from nightbany_tui.tables.files import read_tables
from nightbany_tui.tables.model import Table


def read(folder: Path, name: str, content: str | bytes) -> list[Table]:
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_tables(path)


def listing(table: Table) -> str:
    """A table on one line, as in "d6 1-5=wolves 6=bear"."""
    rows = (f"{low}{f'-{high}' * (high != low)}={text}" for low, high, text in table.rows)
    return " ".join([table.die, *rows])
