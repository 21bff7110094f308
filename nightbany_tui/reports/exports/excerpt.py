"""The part of a campaign that an export covers, and how things stood at its end."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import TypeVar

from msgspec.structs import replace

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.events import Closed, Edited, Entry, Event, FightEnded, Rolled
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Lore, Tracker
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.support.text import single_line

Named = TypeVar("Named", bound=Character | Tracker | Lore)


class Excerpt:
    def __init__(
        self, history: History, title: str, session: int | None, *, brief: bool = False
    ) -> None:
        self.brief = brief
        self.whole = session is None
        self.title = single_line(title)
        self.stars = history.state.stars
        self._history = history
        self._numbers = range(history.next_number) if session is None else history.session(session)
        self._end = history.count_before(self._numbers.stop)
        self._to_the_present = self._end == len(history.standing)
        last = history.standing[self._end - 1].number if self._end else 0
        self.narrator = Narrator(history).at(last)
        self.before = history.state_before(self._numbers.start)

    @cached_property
    def entries(self) -> list[Entry]:
        """Return the entries that are read in it, whenever they were written."""
        places = places_read_in(self._history, self._numbers)
        read = self._history.story[places.start : places.stop]
        return [each for each in read if not each.annotates]

    def entries_with(self, *kinds: type[Event]) -> list[Entry]:
        """Return those of the entries that have an event of one of these classes."""
        if self._numbers.start:
            return [e for e in self.entries if any(isinstance(each, kinds) for each in e.events)]
        # Of a whole campaign, the others are then never read, nor redacted.
        found = {each.number: each for kind in kinds for each in self._history.latest_with(kind)}
        return sorted(found.values(), key=lambda each: each.position)

    def told(self) -> Iterator[tuple[Entry, list[Passage]]]:
        """Yield each entry that has anything to say."""
        for entry in self.entries:
            if passages := self.passages(entry):
                yield entry, passages

    def passages(self, entry: Entry) -> list[Passage]:
        """Return what an entry says. One that is struck out says only what it changed."""
        passages = self.narrator.passages(entry)
        if self.brief:
            passages = list(filter(_is_story, passages))
        if entry.number in self._history.state.struck:
            return [each for each in passages if not each.tells]
        alone = len(passages) == 1 and passages[0].superseded
        return [] if alone and self._is_asked_again(passages[0].event, entry) else passages

    def _is_asked_again(self, asked: Event, entry: Entry) -> bool:
        """Say whether a question can be left to the later entry that gives its final answer."""
        later = isinstance(asked, Rolled) and self._history.superseding(asked, entry)
        # A correction may come much later in the story.
        soon = later and later.amended != "corrected"
        return bool(soon) and self._to_the_present and entry.number not in self.stars

    @property
    def after(self) -> State:
        return self._history.state if self._to_the_present else self._history.state_at(self._end)

    def ending(self) -> State:
        """Return the state at the end, with names as the journal has them."""
        state = self.after
        return replace(
            state,
            characters=self._named(state.characters),
            trackers=self._named(state.trackers),
            lore=self._named(state.lore),
        )

    def _named(self, things: Mapping[int, Named]) -> dict[int, Named]:
        return {
            each.id: replace(each, name=self.narrator.name(each.id)) for each in things.values()
        }


def latest_played(history: History) -> int | None:
    """Return the latest session, or the one before if it has only just begun. There may be none."""
    if not (session := history.state.session):
        return None
    just_begun = history.standing[-1].number == history.session(session.number).start
    earlier = just_begun and len(history.standing) > 1
    return (session.number - earlier) or None


def _is_story(passage: Passage) -> bool:
    """Say whether a passage is more than bookkeeping: a heading, a telling, an end or a death."""
    event = passage.event
    ends = isinstance(event, Closed | FightEnded) or (isinstance(event, Edited) and event.kills)
    return passage.kind in ("session", "scene") or passage.tells or ends


def places_read_in(history: History, numbers: range) -> range:
    """Return the stretch of the story from one entry up to another, with all inserted there."""
    story = history.story

    def place_of(number: int) -> int:
        # Only story that was inserted since can have moved it, so few entries need be read.
        later = range(history.count_before(number), len(story))
        return next((each for each in later if story[each].position >= (number,)), len(story))

    return range(place_of(numbers.start), place_of(numbers.stop))
