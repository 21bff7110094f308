"""A result as dice beside large letters, in several sizes."""

import re
from enum import IntEnum
from typing import NamedTuple

from nightbany_tui.engine.model.events import Rolled, Threw
from nightbany_tui.reports.narration.spans import Line, Span, plain_text
from nightbany_tui.ui.toolkit.large_glyphs import die, large
from nightbany_tui.ui.toolkit.line_layout import BLANK, beside, cells, centred, filled, gap

_MOST_DICE = 20
_GIANT_INSIDE = 16, 7
_DOUBLED = {"█": ("██", "██"), "▀": ("██", "  "), "▄": ("  ", "██"), " ": ("  ", "  ")}


class ArtSize(IntEnum):
    """Each size's value is its height in rows."""

    SMALL = 3
    LARGE = 5
    GIANT = 9


class DiceArt(NamedTuple):
    """The dice of a result, each with whether it was kept, and the words that they came to."""

    faces: tuple[tuple[int, bool], ...]
    die_name: str
    words: str
    tone: str

    @classmethod
    def of(cls, result: Rolled | Threw) -> "DiceArt":
        if isinstance(result, Rolled):
            faces = [(face, place == result.kept) for place, face in enumerate(result.faces)]
            if (rival := result.against) and type(rival.way) is type(result.way):
                faces += [(face, False) for face in rival.cast.standing]
            return cls(
                tuple(faces), f"d{result.way.sides}", result.outcome.words, result.outcome.slug
            )
        thrown = enumerate(result.faces[:_MOST_DICE])
        faces = [(face, place not in result.dropped) for place, face in thrown]
        names = set(re.findall("d[0-9F]+", result.notation.replace("d66", "d6")))
        tone = {True: "good", False: "bad", None: "accent"}[result.passed]
        return cls(tuple(faces), names.pop() if len(names) == 1 else "", str(result.total), tone)

    def draw(self, size: ArtSize, *, bold: bool = True) -> list[Line]:
        """Draw it in rows that are all as wide as each other. Small letters are never bold."""
        letters = large(self.words, self.tone, bold=bold and size > ArtSize.SMALL)
        if size is ArtSize.GIANT:
            letters = _doubled(letters)
        letters = filled([BLANK, *letters] if size > ArtSize.SMALL else letters, size)
        dice = [self._die(face, kept, size) for face, kept in self.faces]
        margin = gap((5 if size is ArtSize.GIANT else 2) if dice else 0)
        parts: list[list[Line]] = [*dice, [[margin, *row] for row in letters]]
        return beside(*((each, max(map(cells, each))) for each in parts), between=1)

    def _die(self, face: int, kept: bool, size: ArtSize) -> list[Line]:
        rows = die(face, self.die_name, kept=kept, tall=size > ArtSize.SMALL, tone=self.tone)
        if size is not ArtSize.GIANT:
            return rows
        (top,), *middle, _ = rows
        side, ink = middle[0][0], middle[0][1].tone
        pips = [row[1].text[1:-1:2] for row in middle]
        if "●" in "".join(pips):
            spots = ("   ".join("██" if spot == "●" else "  " for spot in row) for row in pips)
            inside = [each for row in spots for each in (BLANK, [Span(row, ink)])]
        else:
            inside = [BLANK, BLANK, *large(str(face), ink, bold=True)]
        least, height = _GIANT_INSIDE
        width, across = max(least, max(map(cells, inside)) + 2), top.text[1]
        label = "" if self.die_name in ("", "d6") else f" {self.die_name} "
        return [
            [top.saying(f"╭{across * width}╮")],
            *([side, *centred(row, width), side] for row in filled(inside, height)),
            [top.saying(f"╰{label:{across}^{width}}╯")],
        ]


def _doubled(letters: list[Line]) -> list[Line]:
    return [
        [row[0].saying("".join(_DOUBLED[cell][half] for cell in plain_text(row)))]
        for row in letters
        for half in (0, 1)
    ]
