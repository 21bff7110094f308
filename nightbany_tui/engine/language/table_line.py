"""What follows /table: names, each with any other dice, modifier and number of rolls."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from nightbany_tui.engine.language.tokens import QUOTED, QUOTES, check_quotes, in_quotes, split
from nightbany_tui.random_tables.limits import MOST_TABLES
from nightbany_tui.random_tables.model import Table
from nightbany_tui.rules.free_dice.parser import read_notation
from nightbany_tui.support.refusal import Refusal

if TYPE_CHECKING:
    from nightbany_tui.random_tables.library import TableLibrary

_MOST_WORDS = 100
_NUMBER = "[0-9]{1,6}"
_TOTAL = re.compile(r"[-+]?[0-9]{1,9}")
# A plus joins two tables unless a number or dice follow it. The comma in 1,000 joins none.
_JOIN = re.compile(
    rf"{QUOTED}|(,(?![0-9]{{3}}\b)|(?<=\s)(?:and|&)(?=\s)|\+(?=\s*[^\s\d(])(?!\s*[dw][\d%]))",
    re.IGNORECASE,
)
_COUNT = re.compile(r"(?<!\S)(?:[x×](\S+)|(\S+?)(?:[x×]| times?))(?!\S)", re.IGNORECASE)
_MODIFIER = re.compile(rf"(?:\s*[-+]\s*{_NUMBER})+$")
_EXAMPLE = "After a name can come a modifier (+2), other dice (2d6) and a number of rolls (x3)."


class Terms(NamedTuple):
    """How to roll on one table."""

    die: str = ""
    modifier: str = ""  # With its sign.
    times: str = ""  # A number or dice.

    def __str__(self) -> str:
        return " ".join(filter(None, (self.die, self.modifier, self.times and f"x{self.times}")))


def split_totals(text: str) -> tuple[str, list[int] | None]:
    """Return the line without its closing `= 7 4`, and those totals, if it has them."""
    before, equals, after = text.rpartition("=")
    totals = after.replace(",", " ").split()
    if not equals or not all(map(_TOTAL.fullmatch, totals)):
        return text, None
    if not totals:
        raise Refusal("A table takes the total of its dice, as one number: = 7.")
    return before.rstrip(), [int(total) for total in totals]


def read_table_line(shelf: "TableLibrary", text: str) -> list[tuple[Table, Terms]]:
    """Return each table that is asked for. The longest name that exists is always taken."""
    if table := shelf.find_or_scan(_unquoted(text)):
        return [(table, Terms())]
    if len(text.split()) > _MOST_WORDS:
        raise Refusal(f"/table takes at most {_MOST_WORDS} words.")
    joins = [found.span() for found in _JOIN.finditer(text) if found[1]]
    starts, ends = [0, *(end for _, end in joins)], [*(start for start, _ in joins), len(text)]
    asked: list[tuple[Table, Terms]] = []
    first = 0
    while first < len(starts):
        if len(asked) == MOST_TABLES:
            raise Refusal(f"/table rolls on at most {MOST_TABLES} tables at once.")
        # A name may hold a comma, "and" or a plus, so the longest run of parts is tried first.
        for last in reversed(range(first, min(len(ends), first + MOST_TABLES))):
            if reading := _known_reading(shelf, text[starts[first] : ends[last]].strip()):
                break
        else:
            raise _not_understood(shelf, text[starts[first] : ends[first]].strip())
        asked.append((shelf.choose(reading[0]), reading[1]))
        first = last + 1
    return asked


def write_table_line(shelf: "TableLibrary", asked: list[tuple[Table, Terms]]) -> str:
    """Return a line that asks for the same again, whatever tables are added meanwhile."""
    return ", ".join(f"{in_quotes(shelf.label(table))} {terms}".strip() for table, terms in asked)


def last_name_start(text: str) -> int:
    """Return where the last table's name starts, in a line that is still being typed."""
    end = max((found.end() for found in _JOIN.finditer(text) if found[1]), default=0)
    return len(text) - len(text[end:].lstrip())


def last_name(text: str) -> str:
    """Return the last table's name without its terms, in a line that is still being typed."""
    part = text.partition("=")[0]
    part = part[last_name_start(part) :].rstrip("+- ")
    names = [name for name, _ in _readings(part)]
    return (names[-1] if names else part).strip(f" {QUOTES}")


def _unquoted(name: str) -> str:
    return split(name)[0].text if re.fullmatch(QUOTED, name) else name


def _cuts(text: str) -> list[int]:
    """Return each place where a name could end, the latest first."""
    if quoted := re.match(QUOTED, text):
        return [len(text), quoted.end()]
    gaps = [found.start() for found in re.finditer(r"(?<=\S)[\s+]", text)]
    return [len(text), *reversed(gaps)]


def _readings(text: str) -> Iterator[tuple[str, Terms]]:
    """Yield each way to read `text` as a name and terms, the longest name first."""
    for cut in _cuts(text) if text else ():
        try:
            terms = _read_terms(text[cut:])
        except Refusal:
            continue  # The cause is given if no other reading names a table.
        if terms is not None:
            yield _unquoted(text[:cut]), terms


def _known_reading(shelf: "TableLibrary", text: str) -> tuple[str, Terms] | None:
    readings = list(_readings(text))
    known = (r for exactly in (True, False) for r in readings if shelf.has(r[0], exactly=exactly))
    return next(known, None)


def _not_understood(shelf: "TableLibrary", text: str) -> Refusal:
    """Say which words are wrong: those after a name that exists, or else the name."""
    if not text:
        return Refusal("A table's name is missing. For two tables, write /table action, theme.")
    if re.match(f"[{QUOTES}]", text) and not re.match(QUOTED, text):
        check_quotes(split(text)[0])
    for cut in _cuts(text):
        name, rest = _unquoted(text[:cut]), text[cut:].strip()
        if rest and shelf.has(name, exactly=True):
            _read_terms(rest)
            if rest.isdecimal():
                return Refusal(
                    f"“{rest}” could be a number of rolls (x{rest}), a modifier (+{rest}) "
                    f"or the total of real dice (= {rest})."
                )
            return Refusal(f"“{rest}” isn't understood. {_EXAMPLE} A comma adds another table.")
    shelf.choose(min((name for name, _ in _readings(text)), key=len, default=text))
    return Refusal(f"“{text}” isn't understood. {_EXAMPLE}")


def _read_terms(text: str) -> Terms | None:
    """Read the words after a name. Return None if any of them is no term."""
    counts = [found for found in _COUNT.finditer(text) if _is_amount(found[1] or found[2])]
    if counts[1:]:
        raise Refusal("The number of rolls is given twice.")
    count = "".join(found[1] or found[2] for found in counts)
    rest = f"{text[: counts[0].start()]} {text[counts[0].end() :]}" if counts else text
    rest = rest.strip().replace("−", "-")
    if re.search(r"(?<!\S)[x×](?!\S)", rest):
        raise Refusal("Write x3 for three rolls, or 2d6x3 with no spaces to multiply the dice.")
    bonus = 0
    if found := _MODIFIER.search(rest):
        bonus = sum(map(int, re.findall(r"[-+][0-9]+", "".join(found[0].split()))))
        rest = rest[: found.start()]
    modifier = f"{bonus:+}" if bonus else ""
    if not rest:
        return Terms("", modifier, count)
    if rest[0] in "+-":
        return (
            Terms("", str(read_notation(f"0{rest}")).removeprefix("0") + modifier, count)
            if _is_dice(f"0{rest}")
            else None
        )
    notation = read_notation(rest)
    return Terms(str(notation), modifier, count) if notation and not notation.target else None


def _is_amount(text: str) -> bool:
    return bool(re.fullmatch(_NUMBER, text)) or _is_dice(text)


def _is_dice(text: str) -> bool:
    notation = read_notation(text)
    return bool(notation and not notation.target)
