"""What follows /table: names, each with any other dice, modifier and number of rolls."""

import re
from collections.abc import Iterator
from typing import TYPE_CHECKING, NamedTuple

from nightbany_tui.engine.language.tokens import check_quotes, split
from nightbany_tui.random_tables.limits import MOST_ROLLS, MOST_TABLES
from nightbany_tui.random_tables.model import Table, TableRoll
from nightbany_tui.random_tables.table_die import roll
from nightbany_tui.rules.dice import Dice, FaceNeeded, TypedDice
from nightbany_tui.rules.free_dice.parser import read_notation
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.quoting import QUOTED, QUOTES, in_quotes
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count

if TYPE_CHECKING:
    from nightbany_tui.random_tables.library import TableLibrary

_MOST_WORDS = 100
_NUMBER = "[0-9]{1,6}"
_TOTAL = lazy_pattern(r"[-+]?[0-9]{1,9}")
# A plus joins two tables unless a number or dice follow it. The comma in 1,000 joins none.
_JOIN = lazy_pattern(
    rf"{QUOTED}|(,(?![0-9]{{3}}\b)|(?<=\s)(?:and|&)(?=\s)|\+(?=\s*[^\s\d(])(?!\s*[dw][\d%]))",
    re.IGNORECASE,
)
_COUNT = lazy_pattern(r"(?<!\S)(?:[x×](\S+)|(\S+?)(?:[x×]| times?))(?!\S)", re.IGNORECASE)
_MODIFIER = lazy_pattern(rf"(?:\s*[-+]\s*{_NUMBER})+$")
_EXAMPLE = "After a name can come a modifier (+2), other dice (2d6) and a number of rolls (x3)."


class Terms(NamedTuple):
    """How to roll on one table."""

    die: str = ""
    modifier: str = ""  # With its sign.
    times: str = ""  # A number or dice.

    def __str__(self) -> str:
        return " ".join(filter(None, (self.die, self.modifier, self.times and f"x{self.times}")))


def split_real_dice(text: str) -> tuple[str, list[int] | None]:
    """Return the line without its closing `= 7 4`, and those numbers, if it has them."""
    before, equals, after = text.rpartition("=")
    totals = after.replace(",", " ").split()
    if not equals or not all(map(_TOTAL.fullmatch, totals)):
        return text, None
    if not totals:
        raise Refusal("After = comes the total of the dice, as one number, or the face of each.")
    return before.rstrip(), [int(total) for total in totals]


def read_table_line(library: "TableLibrary", text: str) -> list[tuple[Table, Terms]]:
    """Return each table that is asked for. The longest name that exists is always taken."""
    if table := library.find_or_scan(_unquoted(text)):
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
            if reading := _known_reading(library, text[starts[first] : ends[last]].strip()):
                break
        else:
            raise _not_understood(library, text[starts[first] : ends[first]].strip())
        asked.append((library.choose(reading[0]), reading[1]))
        first = last + 1
    return asked


def write_table_line(library: "TableLibrary", asked: list[tuple[Table, Terms]]) -> str:
    """Return a line that asks for the same again, whatever tables are added meanwhile."""
    return ", ".join(f"{in_quotes(library.label(table))} {terms}".strip() for table, terms in asked)


def requests_for(
    asked: list[tuple[Table, Terms]], numbers: list[int] | None, chance: Dice
) -> list[TableRoll]:
    """Return each roll that a line asks for. `numbers` are what real dice showed, if any."""
    requests: list[TableRoll] = []
    for table, terms in asked:
        times = _number_of_rolls(terms, chance, real=bool(numbers))
        requests += [TableRoll(table, terms.die, terms.modifier)] * times
    if len(requests) > MOST_ROLLS:
        raise Refusal(f"/table makes at most {MOST_ROLLS} rolls at once.")
    if not numbers:
        return requests
    totals = numbers if len(numbers) == len(requests) else _add_faces(numbers, requests)
    return [each._replace(shown=total) for each, total in zip(requests, totals, strict=True)]


def _number_of_rolls(terms: Terms, chance: Dice, *, real: bool) -> int:
    notation = read_notation(terms.times)
    if real and (notation or read_notation(f"0{terms.modifier}")):
        raise Refusal("With real dice, give the modifier and the number of rolls as numbers.")
    # Dice are judged by all that they could show, so that the same line is never refused by luck.
    possible = notation.bounds() if notation else [int(terms.times or 1)]
    if not 1 <= possible[0] <= possible[-1] <= MOST_ROLLS:
        raise Refusal(
            f"The number of rolls goes from 1 to {MOST_ROLLS}, so it can't be {terms.times}."
        )
    return notation.throw(chance).total if notation else possible[0]


def _add_faces(faces: list[int], requests: list[TableRoll]) -> list[int]:
    """Return each roll's total, given the face of every die."""
    dice, typed = [each.die or each.table.die for each in requests], TypedDice(faces)
    try:
        totals = [roll(die, typed) for die in dice]
        typed.finish()
    except (FaceNeeded, Refusal):
        given = f"That is {len(dice)} rolls, but {count(len(faces), 'total')}."
        cause = given if len(dice) > 1 else f"Those aren't the faces of {dice[0]}."
        raise Refusal(f"{cause} Give a roll's total as one number, or every die's face.") from None
    return totals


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


def _known_reading(library: "TableLibrary", text: str) -> tuple[str, Terms] | None:
    readings = list(_readings(text))
    known = (r for exactly in (True, False) for r in readings if library.has(r[0], exactly=exactly))
    return next(known, None)


def _not_understood(library: "TableLibrary", text: str) -> Refusal:
    """Say which words are wrong: those after a name that exists, or else the name."""
    if not text:
        return Refusal("A table's name is missing. For two tables, write /table action, theme.")
    if re.match(f"[{QUOTES}]", text) and not re.match(QUOTED, text):
        check_quotes(split(text)[0])
    for cut in _cuts(text):
        name, rest = _unquoted(text[:cut]), text[cut:].strip()
        if rest and library.has(name, exactly=True):
            _read_terms(rest)
            if rest.isdecimal():
                return Refusal(
                    f"“{rest}” could be a number of rolls (x{rest}), a modifier (+{rest}) "
                    f"or the total of real dice (= {rest})."
                )
            return Refusal(f"“{rest}” isn't understood. {_EXAMPLE} A comma adds another table.")
    library.choose(min((name for name, _ in _readings(text)), key=len, default=text))
    return Refusal(f"“{text}” isn't understood. {_EXAMPLE}")


def _read_terms(text: str) -> Terms | None:
    """Read the words after a name. Return None if any of them is no term."""
    counts = [found for found in _COUNT.finditer(text) if _is_amount(found[1] or found[2])]
    if counts[1:]:
        raise Refusal("The number of rolls is given twice.")
    times = "".join(found[1] or found[2] for found in counts)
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
        return Terms("", modifier, times)
    if rest[0] in "+-":
        added = _spell_dice(f"0{rest}")
        return Terms("", added.removeprefix("0") + modifier, times) if added else None
    return Terms(die, modifier, times) if (die := _spell_dice(rest)) else None


def _is_amount(text: str) -> bool:
    return bool(re.fullmatch(_NUMBER, text) or _spell_dice(text))


def _spell_dice(text: str) -> str:
    """Return dice in their usual spelling, or "" if `text` isn't dice or has a target."""
    notation = read_notation(text)
    return str(notation) if notation and not notation.target else ""
