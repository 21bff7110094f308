"""Writing a file and reading it back, for tests to share."""

from pathlib import Path

from nightbany_tui.engine.language.table_line import read_table_line
from nightbany_tui.random_tables.file_reader import read_tables
from nightbany_tui.random_tables.library import TableLibrary
from nightbany_tui.random_tables.model import Table, TableRoll
from nightbany_tui.rules.dice import RandomDice, TypedDice


def read(folder: Path, name: str, content: str | bytes) -> list[Table]:
    path = folder / name
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_tables(path)


def stocked(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    return TableLibrary([folder])


def find(library, name):
    return read_table_line(library, name)[0][0]


def roll_on(library, table, dice, total=None):
    return library.draw_all([TableRoll(table, shown=total)], dice)[0]


def rolled(library, name, *faces):
    return roll_on(library, find(library, name), TypedDice(faces, RandomDice(1))).text


def listing(table: Table) -> str:
    """A table on one line, as in "d6 1-5=wolves 6=bear"."""
    rows = (f"{low}{f'-{high}' * (high != low)}={text}" for low, high, text in table.rows)
    return " ".join([table.die, *rows])
