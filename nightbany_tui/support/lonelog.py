"""The parts of Lonelog that the export writes and the import reads."""

import re

SECRET = " (note: secret)"
# The categories under which the export lists the parts of a sheet.
SHEET_FIELDS = ("stats", "traits", "flaws", "gear", "counters", "conditions", "status", "secret")
REMOVED = "status:removed"

# Lonelog has no escapes, so in a tag a player's symbols give way to lookalikes.
_LOOKALIKES = {"[": "［", "]": "］", "|": "｜", "->": "-＞", "=>": "=＞", "→": "⟶", "\n": "␤"}
_OPENINGS = {"+": "＋", "-": "－"} | {f"{each}:": f"{each}：" for each in SHEET_FIELDS}
_ORIGINALS = {new: old for old, new in (_LOOKALIKES | _OPENINGS).items()}


def _signs(anywhere: list[str], first: list[str]) -> re.Pattern[str]:
    return re.compile("|".join([*map(re.escape, anywhere), *(f"^{re.escape(e)}" for e in first)]))


_SIGN = _signs([*_LOOKALIKES], [*_OPENINGS])
_LOOKALIKE = _signs([*_LOOKALIKES.values()], [*_OPENINGS.values()])


def disguised(text: str) -> str:
    """Make text safe as one field of a tag, where it would otherwise be read as notation."""
    return _SIGN.sub(lambda found: _LOOKALIKES.get(found[0]) or _OPENINGS[found[0]], text)


def undisguised(text: str) -> str:
    return _LOOKALIKE.sub(lambda found: _ORIGINALS[found[0]], text)
