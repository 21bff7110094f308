"""Finding secrets in a note that the player has edited, which therefore can't be written again."""

from collections.abc import Iterator

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.things import Character, Clock, Link, Lore, Tracker
from nightbany_tui.reports.exports.as_md import scores
from nightbany_tui.reports.exports.closing_pages import profile_of
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.spans import plain_text
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.text import fold

_SENTENCE_END = lazy_pattern(r"[.!?。\n]")
_LINK_TARGET = lazy_pattern(r"\[\[[^\[\]|]*\|")
_WORD = lazy_pattern(r"[\u2e80-\ua4cf]|[^\W_\u2e80-\ua4cf]+")  # Some scripts have no spaces.


def secret_phrases(history: History) -> Incremental[set[str]]:
    """Return the names and sentences in the referee's history that are kept from the players."""
    phrases: set[str] = set()
    for text in _secret_texts(history):
        phrases.update(map(_bare, _SENTENCE_END.split(text)))
        yield
    return {each for each in phrases if each.strip()}


def holds_secret(edited: str, public: str, phrases: set[str]) -> Incremental[bool]:
    """Say whether a note has a secret phrase more often than it would if it were written now."""
    edited, public = _bare(edited), _bare(public)
    for phrase in phrases:
        if phrase in edited and edited.count(phrase) > public.count(phrase):
            return True
        yield
    return False


def _bare(text: str) -> str:
    """Keep only the words, so that markup and escapes make no difference."""
    return f" {'  '.join(_WORD.findall(fold(_LINK_TARGET.sub('', text))))} "


def _secret_texts(history: History) -> Iterator[str]:
    state, names = history.state, Narrator(history)
    for which in state.hidden:
        thing = names.thing(which)
        if isinstance(thing, Character):
            thing = thing.as_person()
        if isinstance(thing, Lore | Link):
            yield thing.text
        if isinstance(thing, Lore | Tracker | Clock | Condition):
            yield thing.name
    for lore in state.lore.values():
        yield lore.secret_text
    for who in (*state.characters.values(), state.stash):
        yield who.secret_text
        yield from (each.name for each in who.traits if each.secret or who.private)
        yield from (each.name for each in who.counters if each.secret or who.private)
        if who.private:
            yield scores(profile_of(state, names, who))
    yield from state.mended_secrets.values()
    for number in (*(n for n, hidden in state.hidden_entries.items() if hidden), *state.struck):
        entry = history.entry(number)
        yield state.wording(entry)
        yield from (plain_text(each.unmarked) for each in names.passages(entry) if each.tells)
