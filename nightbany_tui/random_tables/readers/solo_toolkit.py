"""The templates that Solo RPG Toolkit keeps in a note's properties."""

import re
from collections.abc import Collection

from nightbany_tui.random_tables.draft import Draft, DraftRow
from nightbany_tui.random_tables.names import plurals
from nightbany_tui.random_tables.readers.markdown_lines import FRONT_MATTER

_PROPERTY = re.compile(r"^(\w[^:\n]*):[ \t]*(?:\|-?((?:\n[ \t]+.*)+)|(.*))", re.MULTILINE)
_KEYWORD = re.compile(r"(?<!\{)\{([^{}:]++)\}")
_REPEAT = re.compile(r" x([0-9]{1,2})$")
_MOST_REPEATS = 20


def read_templates(text: str, headings: Collection[str], *, expected: bool) -> Draft | None:
    """Return a table whose rows are the note's templates, if it has any.

    Other plugins put braces in properties too. So unless tables are `expected` in this note, a
    keyword has to name one of its `headings`, which are in lower case.
    """
    front = FRONT_MATTER.match(text)
    rows = []
    for found in _PROPERTY.finditer(front[0] if front else ""):
        value = " ".join((found[2] or found[3]).split())
        if value[:1] in ("'", '"') and value.endswith(value[0]):
            value = value[1:-1].replace('\\"', '"')
        names = [name for each in _KEYWORD.findall(value) for name in each.lower().split("|")]
        known = any(form in headings for name in names for form in plurals(name.strip()))
        if known or (names and expected):
            repeat = _REPEAT.search(found[1])
            times = min(int(repeat[1]) or 1, _MOST_REPEATS) if repeat else 1
            rows.append(DraftRow(1, (), ["; ".join([_KEYWORD.sub(_keyword, value)] * times)]))
    return Draft(rows) if rows else None


def _keyword(found: re.Match[str]) -> str:
    """Rewrite the keywords that would mean something else in an ordinary row."""
    names = [name.strip() for name in found[1].split("|")]
    if names == ["a"]:
        return "a(n)"
    return "{" + "|".join(f"[[{name}]]" for name in names) + "}" if names[1:] else found[0]
