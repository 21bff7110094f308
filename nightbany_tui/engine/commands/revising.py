"""Mending, striking and starring earlier entries."""

import re
from collections.abc import Iterator

from nightbany_tui.engine.language.slots import ENTRY, STORY, TEXT, prose, word, words
from nightbany_tui.engine.language.verbs import topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import (
    Entry,
    Mended,
    Rolled,
    Starred,
    Struck,
    Told,
)
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import single_line

verb = topic("Story")

_MOST_SEARCHED = 500  # Entries.


@verb(
    "/mend 1 The lantern flares.",
    word("entry", ENTRY, "Its number, as Review shows it"),
    prose("text", STORY, required=True),
)
def mend(turn: Turn, entry: int, text: str) -> None:
    """Reword an earlier line of the story, a question, or the title of a scene or session."""
    earlier = turn.history.standing_entry(entry)
    if not earlier.worded:
        raise Refusal(f"Entry {entry} isn't a line of the story, a question or a title.")
    text = text if isinstance(earlier.events[0], Told) else single_line(text)
    if text != turn.state.wording(earlier):
        roll = next((each.id for each in earlier.events if isinstance(each, Rolled)), 0)
        turn.emit(Mended(entry, text, roll))


@verb("/typo gutters flares", word("wrong", TEXT), words("right", TEXT))
def typo(turn: Turn, wrong: str, right: str) -> None:
    """Correct a word, in the latest line of the story, question or title that has it."""
    slip = re.compile(rf"(?<!\w){re.escape(wrong)}(?!\w)", re.IGNORECASE)
    for entry in _recent(turn) if wrong else ():
        text = turn.state.wording(entry)
        for found in reversed(list(slip.finditer(text))):
            capital = found[0][0].isupper() and wrong[0].islower()
            word = right[:1].upper() + right[1:] if capital else right
            following = text[found.end() :].split()[:1]
            if " " in right and following == right.split()[:1]:
                both = in_quotes(f"{wrong} {following[0]}")
                raise Refusal(f"To correct several words, quote them: /typo {both} …")
            if word != found[0]:
                mend(turn, entry.number, text[: found.start()] + word + text[found.end() :])
                return
    raise Refusal(f"No recent line has “{wrong}”. Find an older one in Review, and press m.")


@verb("/star", word("entry", ENTRY, "The latest, if none is given", required=False))
def star(turn: Turn, entry: int = 0) -> None:
    """Star a moment, to find it again in Review; or take its star away."""
    if not entry:
        moments = (each for each in reversed(turn.history.standing) if not each.annotates)
        if not (entry := next((each.number for each in moments), 0)):
            raise Refusal("There is nothing to star yet.")
    turn.emit(Starred(turn.history.standing_entry(entry).number, on=entry not in turn.state.stars))


@verb("/strike", word("entry", ENTRY, "The latest, if none is given", required=False))
def strike(turn: Turn, entry: int = 0) -> None:
    """Strike a line, a roll or an idea out of the story, or restore it. Its effects stay."""
    telling = (each for each in _recent(turn) if each.tells)
    chosen = turn.history.standing_entry(entry) if entry else next(telling, None)
    if chosen is None:
        raise Refusal("There is nothing to strike yet.")
    if not chosen.tells:
        raise Refusal(f"Entry {chosen.number} isn't a line of the story, a roll or an idea.")
    turn.emit(Struck(chosen.number, on=chosen.number not in turn.state.struck))


def _recent(turn: Turn) -> Iterator[Entry]:
    """Yield recent entries, latest first, except secrets, which may be hidden just now."""
    return (each for each in reversed(turn.history.standing[-_MOST_SEARCHED:]) if not each.secret)
