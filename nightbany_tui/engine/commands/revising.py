"""Mending, striking and starring earlier entries."""

import re

from nightbany_tui.engine.events import (
    Entry,
    Mended,
    Starred,
    Struck,
    Told,
)
from nightbany_tui.engine.slots import STORY, TEXT, number, prose, word, words
from nightbany_tui.engine.turn import Turn
from nightbany_tui.engine.verbs import topic
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import single_line

verb = topic("Story")

_WITHIN_REACH = 500  # Entries.
_ENTRY = number(1, 999_999_999)


@verb(
    "/mend 1 The lantern flares.",
    word("entry", _ENTRY, "Its number, as Review shows it"),
    prose("text", STORY, required=True),
)
def mend(turn: Turn, entry: int, text: str) -> None:
    """Reword an earlier line of the story, a question, or the title of a scene or session."""
    earlier = _standing(turn, entry)
    if not earlier.worded:
        raise Refusal(f"Entry {entry} isn't a line of the story, a question or a title.")
    text = text if isinstance(earlier.events[0], Told) else single_line(text)
    if text != turn.state.wording(earlier):
        turn.emit(Mended(entry, text))


@verb("/typo gutters flares", word("wrong", TEXT), words("right", TEXT))
def typo(turn: Turn, wrong: str, right: str) -> None:
    """Correct a word, in the latest line of the story, question or title that has it."""
    slip = re.compile(rf"(?<!\w){re.escape(wrong)}(?!\w)")
    for entry in reversed(turn.history.standing[-_WITHIN_REACH:]) if wrong else ():
        text = turn.state.wording(entry)
        if found := list(slip.finditer(text)):
            mend(turn, entry.number, text[: found[-1].start()] + right + text[found[-1].end() :])
            return
    raise Refusal(f"No recent line has “{wrong}”. Find an older one in Review, and press m.")


@verb("/star", word("entry", _ENTRY, "The latest, if none is given", required=False))
def star(turn: Turn, entry: int = 0) -> None:
    """Star a moment, to find it again in Review; or take its star away."""
    entry = _chosen(turn, entry, "star").number
    turn.emit(Starred(entry, on=entry not in turn.state.stars))


@verb("/strike", word("entry", _ENTRY, "The latest, if none is given", required=False))
def strike(turn: Turn, entry: int = 0) -> None:
    """Strike a line, a roll or an idea out of the story, or restore it. Its effects stay."""
    chosen = _chosen(turn, entry, "strike")
    if not chosen.tells:
        raise Refusal(f"Entry {chosen.number} isn't a line of the story, a roll or an idea.")
    turn.emit(Struck(chosen.number, on=chosen.number not in turn.state.struck))


def _chosen(turn: Turn, entry: int, deed: str) -> Entry:
    if entry:
        return _standing(turn, entry)
    moments = (each for each in reversed(turn.history.standing) if not each.annotates)
    if (latest := next(moments, None)) is None:
        raise Refusal(f"There is nothing to {deed} yet.")
    return latest


def _standing(turn: Turn, entry: int) -> Entry:
    if (place := turn.history.place(entry)) is None:
        raise Refusal(f"There is no entry {entry} in the journal.")
    return turn.history.standing[place]
