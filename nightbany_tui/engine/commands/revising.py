"""Mending, striking and starring earlier entries."""

import re
from collections.abc import Iterator
from itertools import islice

from nightbany_tui.engine.commands.story import tell
from nightbany_tui.engine.language.amounts import number
from nightbany_tui.engine.language.secret_halves import secret_half_at, split_halves, without_half
from nightbany_tui.engine.language.slots import ENTRY, STORY, TEXT, prose, word, words
from nightbany_tui.engine.language.verbs import topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Began, Entry, Mended, Rolled, Starred, Struck, Told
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
    earlier = find_entry(turn, entry)
    if not earlier.worded:
        raise Refusal(f"Entry {entry} isn't a line of the story, a question or a title.")
    state, is_story = turn.state, isinstance(earlier.events[0], Told)
    if turn.secret and not state.is_secret(earlier) and secret_half_at(text) is None:
        text = f"//{text}"
    public, half = split_halves(text) if is_story else (single_line(without_half(text)), None)
    kept = state.secret_text(earlier) if half is None else half
    _reword(turn, earlier, public or state.wording(earlier), kept)


@verb(
    "/insert 1 The wind had been rising all day.",
    word("entry", number(0, 999_999_999), "The one that it follows, or 0 for the very start"),
    prose("text", STORY, required=True),
)
def insert(turn: Turn, entry: int, text: str) -> None:
    """Add story just after an earlier entry. Review shows each entry's number."""
    earlier = find_entry(turn, entry) if entry else Entry(0)
    if earlier.annotates:
        raise Refusal(f"Entry {entry} only changes another, and so has no place in the story.")
    tell(turn, text, earlier.position)


def _reword(turn: Turn, entry: Entry, text: str, secret_text: str) -> None:
    state = turn.state
    if (text, secret_text) != (state.wording(entry), state.secret_text(entry)):
        roll = next((each.id for each in entry.events if isinstance(each, Rolled)), 0)
        secret = state.is_secret(entry) or text == state.wording(entry)
        turn.emit(Mended(entry.number, text, roll, secret_text, secret=secret))


@verb("/typo gutters flares", word("wrong", TEXT), words("right", TEXT))
def typo(turn: Turn, wrong: str, right: str) -> None:
    """Correct a word, in the latest line of the story, question or title that has it."""
    state = turn.state
    if " " in right:
        _check_one_word(turn, f"{wrong} {right.split()[0]}")
    for entry in _recent(turn) if wrong else ():
        wording, half = state.wording(entry), state.secret_text(entry)
        may_reword = not turn.secret or state.is_secret(entry)
        if may_reword and (text := _corrected(wording, wrong, right)):
            _reword(turn, entry, text, half)
            if not _corrected(right, wrong, "\0") and _corrected(text, wrong, right):
                turn.note(f"It still has “{wrong}” earlier on. Repeat the line to correct that.")
            return None
        if not turn.only_public and (text := _corrected(half, wrong, right)):
            return _reword(turn, entry, wording, text)
    line = "secret" if turn.secret else "line"
    secrets = " Only /secret /typo reaches a secret here." if turn.only_public else ""
    raise Refusal(
        f"No recent {line} has “{wrong}”. Find it in Review, and press m. "
        f"For a description or a note, use /edit.{secrets}"
    )


def _check_one_word(turn: Turn, phrase: str) -> None:
    """Refuse a correction whose first two words could as well be the phrase that is wrong."""
    for entry in _recent(turn):
        half = "" if turn.only_public else turn.state.secret_text(entry)
        if _corrected(f"{turn.state.wording(entry)}\n{half}", phrase, "\0"):
            raise Refusal(f"To correct several words, quote them: /typo {in_quotes(phrase)} …")


def _corrected(text: str, wrong: str, right: str) -> str:
    """Return a text with the last `wrong` in it put right, or nothing if it has none."""
    pattern = re.sub("['’]", "['’]", re.escape(wrong))  # Keyboards and pastes differ in this.
    slips = re.finditer(rf"(?<!\w){pattern}(?!\w)", text, re.IGNORECASE)
    for found in reversed(list(slips)):
        capital = found[0][0].isupper() and wrong[0].islower()
        word = right[:1].upper() + right[1:] if capital else right
        if word != found[0]:
            return text[: found.start()] + word + text[found.end() :]
    return ""


@verb("/star", word("entry", ENTRY, "The latest, if none is given", required=False))
def star(turn: Turn, entry: int = 0) -> None:
    """Star a moment, to find it again in Review; or take its star away."""
    moments = (each for each in _recent(turn) if not each.annotates)
    chosen = find_entry(turn, entry) if entry else next(moments, None)
    if chosen is None:
        raise Refusal("There is nothing to star yet.")
    secret = turn.state.is_secret(chosen)
    turn.emit(Starred(chosen.number, chosen.number not in turn.state.stars, secret=secret))


@verb("/strike", word("entry", ENTRY, "The latest, if none is given", required=False))
def strike(turn: Turn, entry: int = 0) -> None:
    """Strike a line, a roll or an idea out of the story, or restore it. Its effects stay."""
    telling = (each for each in _recent(turn) if each.tells or isinstance(each.events[0], Began))
    chosen = find_entry(turn, entry) if entry else next(telling, None)
    if chosen is None:
        raise Refusal("There is nothing to strike yet.")
    if isinstance(began := chosen.events[0], Began):
        raise Refusal(
            f"Entry {chosen.number} starts a {began.kind}, which can't be struck. "
            f"/mend {chosen.number} changes its title, and /strike N strikes another entry."
        )
    if not chosen.tells:
        raise Refusal(f"Entry {chosen.number} isn't a line of the story, a roll or an idea.")
    secret = turn.state.is_secret(chosen)
    turn.emit(Struck(chosen.number, chosen.number not in turn.state.struck, secret=secret))


def find_entry(turn: Turn, which: int) -> Entry:
    """Return an entry by its number. A line that is only public can't reach a secret one."""
    entry = turn.history.standing_entry(which)
    if turn.only_public and turn.state.is_secret(entry):
        raise Refusal(f"There is no entry {which} in the journal.")
    return entry


def _recent(turn: Turn) -> Iterator[Entry]:
    """Yield recent entries, latest first. A line that is only public skips the secret ones."""
    entries = reversed(turn.history.standing)
    known = (e for e in entries if not (turn.only_public and turn.state.is_secret(e)))
    return islice(known, _MOST_SEARCHED)
