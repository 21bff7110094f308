"""Ideas on demand, drawn from the built-in lists and from what a campaign already knows."""

from collections.abc import Collection

from nightbany_tui.random_tables.idea_types import Idea, Known
from nightbany_tui.rules.dice import Dice
from nightbany_tui.support.refusal import Refusal

KINDS = (
    "person",
    "place",
    "link",
    "complication",
    "words",
    "opening",
    "next",
    "twist",
    "yes-and",
    "yes-but",
    "no-but",
    "no-and",
)

GENRES = ("fantasy", "modern", "space")


def think(
    kind: str,
    dice: Dice,
    known: Known,
    recent: Collection[str],
    genre: str = "fantasy",
    after_deed: bool = True,
) -> Idea:
    """Return an idea of a kind in `KINDS`, avoiding the `recent` parts for as long as it can.

    Unless it comes `after_deed`, an And or a But doesn't suppose that anyone has tried anything.
    """
    from nightbany_tui.random_tables.idea_maker import IdeaMaker  # Start-up doesn't need it.

    if kind not in KINDS:
        raise Refusal(f"There is no kind of idea called “{kind}”. Try {', '.join(KINDS)}.")
    if genre not in GENRES:
        raise Refusal(f"There is no genre called “{genre}”. Try {', '.join(GENRES)}.")
    maker = IdeaMaker(genre, dice, known, recent)
    own = {
        "person": maker.person,
        "place": maker.place,
        "words": maker.words,
        "link": maker.link,
        "next": maker.next_step,
    }
    return own[kind]() if kind in own else maker.line(kind, after_deed=after_deed)
