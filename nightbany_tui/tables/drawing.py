"""Rolling on a table, and filling in the dice, choices and references in the result."""

import re
from collections.abc import Callable

from nightbany_tui.rules.dice import Dice
from nightbany_tui.rules.notation import Notation, read_notation
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.tables.die import roll, totals
from nightbany_tui.tables.limits import MOST_CHARACTERS, MOST_DEPTH, MOST_FILLS
from nightbany_tui.tables.model import Draw, Row, Table

_TIMES = r"(?: ?[×x*] ?(?P<times>\d{1,6}(?:,\d{3})?))?"
_FILL = re.compile(
    r"`dice[-+]?(?:mod)?: ?(?P<roller>[^`]++)`"
    r"|\[\[(?P<link>[^\[\]]++)\]\]"
    r"|\{\{(?P<double>[^{}]++)\}\}|\{(?P<braces>[^{}]++)\}"
    r"|\[(?P<loose>[^\[\]]++)\]"
    # "A d6" is a thing, and not a number of things.
    r"|(?<![\w/])(?<!\b[Aa] )(?P<dice>(?:\d{1,3}[dD]|d)\d{1,4}(?:k[hl]\d)?"
    rf"(?: ?\+ ?\d{{0,3}}d\d{{1,4}}| ?\+ ?\d{{1,4}}|-\d{{1,4}})*{_TIMES})(?=\W|$|[cegps]p\b)"
)
_SUM = re.compile(rf"(?P<dice>.+?){_TIMES}")
_ROLLER_LINK = re.compile(
    r"(?:(\d{1,2})d?1?)?(?:\[\[([^\[\]]+)\]\]|\[[^\[\]]*\]\(([^()]+)\))(?:\|(.+))?"
)
_REROLLS = 10

# From a reference, the table that it is in, and whether to search the disk for it: the table
# that it means, or else the words of a link to an ordinary note.
Resolve = Callable[[str, Table, bool], Table | str | None]


class Drawing:
    """One result in the making."""

    def __init__(self, dice: Dice, resolve: Resolve) -> None:
        self._dice = dice
        self._resolve = resolve
        self._inside: list[tuple[Table, Row]] = []
        self._fills = 0
        self._characters = 0

    def draw(self, table: Table, total: int | None) -> Draw:
        if total is None:
            total = roll(table.die, self._dice)
        elif total == 0 and table.die in ("d10", "d100") and not table.row_for(0):
            total = int(table.die[1:])  # These dice print their top face as 0 or 00.
        row = table.row_for(total)
        possible = totals(table.die)
        # 17 lies within a row "15–22", but no d66 shows it.
        if row and (total in possible or not possible[0] < total < possible[-1]):
            text = self._fill(table, row)
            cut = text[:MOST_CHARACTERS] + ("…" if text[MOST_CHARACTERS:] else "")
            return Draw(table.name, table.die, total, cut)
        if total in possible:
            raise Refusal(f"{table.name} has no row for {total}: its file leaves a gap there.")
        raise Refusal(f"{table.name} is rolled on {table.die}, which can't show {total}.")

    def _fill(self, table: Table, row: Row) -> str:
        self._characters += len(row.text)
        self._inside.append((table, row))
        text = _FILL.sub(self._replace, row.text)
        self._inside.pop()
        return text

    def _replace(self, found: re.Match[str]) -> str:
        self._fills += 1
        if self._fills > MOST_FILLS or self._characters > 2 * MOST_CHARACTERS:
            return "…"
        kind = next(name for name, text in found.groupdict().items() if text)
        text = found[kind].strip()
        if (total := self._sum(text)) is not None:
            # Unmarked dice keep their notation, as they may be meant for later.
            return f"{total} ({text})" if kind == "dice" else str(total)
        if kind == "dice":
            return found[0]
        if kind == "loose":
            table = self._resolve(text, self._inside[-1][0], False)
            return self._nested(table) if isinstance(table, Table) else found[0]
        if kind == "roller":
            return self._roller(text)
        if kind != "link" and "|" in text:
            choices = text.split("|")
            choice = choices[self._dice.roll(len(choices)) - 1]
            return _FILL.sub(self._replace, choice.strip())
        target, _, words = text.partition("|")
        return self._reference(target, words)

    def _sum(self, text: str) -> int | None:
        found = _SUM.fullmatch(text) if len(text) < 100 else None
        if not found or not (notation := _notation(found["dice"].partition("|")[0])):
            return None
        return notation.throw(self._dice).total * int((found["times"] or "1").replace(",", ""))

    def _roller(self, text: str) -> str:
        """Obsidian's Dice Roller: `dice: 2[[Note#^id]]|Column`."""
        found = _ROLLER_LINK.fullmatch(text)
        if not found:
            return text
        target = found[2] or found[3].replace("%20", " ")
        times = range(int(found[1] or 1))
        return ", ".join(self._reference(target, column=found[4] or "") for _ in times)

    def _reference(self, target: str, words: str = "", column: str = "") -> str:
        table = self._resolve(target, self._inside[-1][0], True)
        if not isinstance(table, Table):
            return words or table or f"[no table named “{target}”]"
        name = f"{table.name}: {column}"
        return self._nested(next((each for each in table.columns if each.name == name), table))

    def _nested(self, table: Table) -> str:
        self._fills += 1
        if self._fills > MOST_FILLS:
            return "…"
        if len(self._inside) > MOST_DEPTH:
            return f"[“{table.name}” is more than {MOST_DEPTH} tables deep]"
        open_rows = [row for each, row in self._inside if each is table]
        # "Roll twice" may call its own table, so long as another row comes up.
        for _ in range(_REROLLS if len(open_rows) < len(table.rows) else 0):
            total = roll(table.die, self._dice)
            if (row := table.row_for(total)) is None:
                return f"[“{table.name}” has no row for {total}]"
            if row not in open_rows:
                return self._fill(table, row)
        return f"[“{table.name}” calls itself]"


def _notation(text: str) -> Notation | None:
    try:
        return read_notation(text)
    except Refusal:
        return None  # Dice that can't be rolled, such as d0, stay as they were typed.
