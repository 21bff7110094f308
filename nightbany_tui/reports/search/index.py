"""Finding entries by their words, and by who and what they are about."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence

from nightbany_tui.engine.model.changes import ClockSet, Died, Renamed, Revived, Unmasked
from nightbany_tui.engine.model.events import (
    Drew,
    Edited,
    Entry,
    HidEntry,
    HidThing,
    Made,
    Mended,
    Removed,
    Rolled,
    Shifted,
    Tested,
    Threw,
    Waited,
)
from nightbany_tui.engine.model.short_names import short_names
from nightbany_tui.engine.model.things import Character, Lore, Thing
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.reports.search.query import Filters, wanted_words
from nightbany_tui.rules.conditions.body import Condition, Exposure
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.text import plain
from nightbany_tui.support.value import Value

_KIND_OF_PASSAGE = {"answer": "roll", "session": "chapter", "scene": "chapter"}
# Part of a word, in the scripts that put spaces between words.
_LETTER = r"[^\W\u2e80-\U0003ffff]"
_UNKNOWN_NAME = -1  # Stands for whatever a `[[Name]]` that is nothing yet may come to mean.


class _Document(Value):
    """Holds one entry's words and subjects, ready to be matched."""

    text: str
    kinds: tuple[str, ...]
    about: tuple[int, ...]
    results: tuple[tuple[int, int], ...]  # Who rolled, and the outcome. 0 stands for any.


class _RecordingNarrator(Narrator):
    """Notes each thing that it looks up, as those are what an entry's words depend on."""

    consulted: set[int]

    def thing(self, which: int) -> Thing | None:
        self.consulted.add(which)
        return super().thing(which)

    def called(self, name: str) -> Character | Lore | None:
        if not (thing := super().called(name)):
            self.consulted.add(_UNKNOWN_NAME)
        return thing


class Index:
    """Finds entries, even undone ones, but not the lines that undo, mend or star another."""

    def __init__(self, narrator: Narrator) -> None:
        self.narrator = narrator
        self._start()

    @property
    def ready(self) -> bool:
        self._catch_up()
        return not (self._waiting or self._unread)

    def build(self, back_to: int = 0) -> Incremental[None]:
        """Index newest first, back to an entry. It can be dropped at any pause and called again."""
        while not self.ready:
            if self._waiting:
                self._file(self._waiting.pop())
            elif (entry := self._reader.history.entries[self._unread - 1]).number >= back_to:
                self._unread -= 1
                self._file(entry)
            else:
                return
            yield

    def find(self, text: str, filters: Filters, entries: Sequence[Entry]) -> list[Entry]:
        """Return those of `entries` that pass the filters and hold every word or quoted phrase."""
        self._catch_up()
        documents = self._documents
        found = [entry for entry in entries if entry.number in documents]
        if filters.numbers:
            found = [entry for entry in found if entry.position[0] in filters.numbers]
        if filters.starred:
            stars = self._reader.history.state.stars
            found = [entry for entry in found if entry.number in stars]
        if filters.outcome or filters.kind == "roll":
            result = (filters.who, filters.outcome or 0)
            found = [entry for entry in found if result in documents[entry.number].results]
        if filters.kind:
            found = [entry for entry in found if filters.kind in documents[entry.number].kinds]
        for thing in filter(None, (filters.who, filters.tracker)):
            found = [entry for entry in found if thing in documents[entry.number].about]
        if filters.mentions:
            found = self.mentions(filters.mentions, found)
        for word in wanted_words(text):
            found = [entry for entry in found if word in documents[entry.number].text]
        return found

    def mentions(self, thing: int, entries: Sequence[Entry]) -> list[Entry]:
        """Return those of `entries` that are about a thing, or call it by name in whole words."""
        self._catch_up()
        if (now := self.narrator.thing(thing)) is None:
            return []
        history, name = self.narrator.history, plain(now.name)
        # A short name counts only with its capital, as Will and Hope are words too.
        short = {*short_names(now), *short_names(history.made.get(thing))}
        whole, calls, hints = _any_of({name}), _any_of(short), list(map(plain, short))

        def speaks_of_it(entry: Entry, document: _Document) -> bool:
            if thing in document.about or (name in document.text and whole.search(document.text)):
                return True
            hinted = any(each in document.text for each in hints)
            return hinted and bool(calls.search(history.state.wording(entry)))

        documents = self._documents
        return [
            e for e in entries if e.number in documents and speaks_of_it(e, documents[e.number])
        ]

    def _start(self) -> None:
        history = self.narrator.history
        self._reader = _RecordingNarrator(history)
        self._revision = history.revision
        self._hidden = history.state.hidden  # What the documents mark as secret.
        self._documents: dict[int, _Document] = {}
        self._unread = len(history.entries)  # How many of the first entries are still to index.
        self._waiting: list[Entry] = []  # New since then, or reworded.
        self._seen = len(history.entries)
        self._caught_up_to = history.next_number
        self._last = history.entries[-1].number if self._seen else 0
        self._speaking_of: dict[int, dict[int, Entry]] = defaultdict(dict)

    def _file(self, entry: Entry) -> None:
        if entry.annotates or entry.number in self._documents:
            return
        about = self._reader.consulted = set()
        passages = self._reader.passages(entry)
        results: set[tuple[int, int]] = set()
        for event in entry.events:
            if isinstance(event, Rolled):
                about.update((event.toward, *event.approach.helpers))
                results.update(_results(event))
            elif isinstance(event, Tested):
                about.add(event.who)
            elif isinstance(event, Drew):
                about.update(event.about)
        for thing in about:
            self._speaking_of[thing][entry.number] = entry
        if passages:
            kinds = {kind for passage in passages for kind in _kinds(self.narrator, passage)}
            document = _Document(
                plain(one_line(passages)), tuple(kinds), tuple(about), tuple(results)
            )
            self._documents[entry.number] = document

    def _catch_up(self) -> None:
        history = self.narrator.history
        if history is not self._reader.history or history.revision != self._revision:
            self._start()
        if history.next_number == self._caught_up_to:
            return
        entries, self._caught_up_to = history.entries, history.next_number
        # The players' history loses its last entries when they are undone.
        if self._seen > len(entries) or (
            self._seen and entries[self._seen - 1].number != self._last
        ):
            self._seen = history.count_before(self._last + 1)
            self._unread = min(self._unread, self._seen)
        self._last = entries[-1].number if entries else 0
        while self._seen < len(entries):
            entry = history.entries[self._seen]
            self._seen += 1
            taken = entry.undo or entry.redo
            for each in history.run_of(taken) if taken else [entry]:
                self._forget_reworded(each)
            self._forget([entry])
        if (hidden := history.state.hidden) is not self._hidden:
            for thing in hidden.keys() ^ self._hidden.keys():
                self._forget(self._speaking_of.pop(thing, {}).values())
            self._hidden = hidden

    def _forget_reworded(self, entry: Entry) -> None:
        """Drop the documents whose words change when `entry` is played, undone or restored."""
        for event in entry.events:
            named = isinstance(event, Made) and isinstance(event.thing, Character | Lore)
            if named or (isinstance(event, Edited) and event.find(Renamed, Unmasked)):
                self._forget(self._speaking_of.pop(_UNKNOWN_NAME, {}).values())
            if isinstance(event, Mended):
                self._forget([self.narrator.history.entry(event.entry)])
                self._forget(self.narrator.history.entries_of(event.roll) if event.roll else ())
            elif isinstance(event, Rolled) and event.supersedes:
                self._forget(self.narrator.history.entries_of(event.id))
            elif isinstance(event, Threw) and event.corrects:
                history = self.narrator.history
                numbers = (event.corrects, *history.corrections(event.corrects))
                self._forget(map(history.entry, numbers))
            elif isinstance(event, HidEntry):
                self._forget([self.narrator.history.entry(event.entry)])
            elif isinstance(event, Edited):
                if event.find(ClockSet):
                    self._start()
                elif event.rewords or event.find(Unmasked):
                    self._forget(self._speaking_of.pop(event.id, {}).values())

    def _forget(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._documents.pop(entry.number, None)
            self._waiting.append(entry)


def _any_of(names: set[str]) -> re.Pattern[str]:
    return re.compile(rf"(?<!{_LETTER})(?:{'|'.join(map(re.escape, names))})(?!{_LETTER})")


def one_line(passages: list[Passage]) -> str:
    return " ".join(" ".join([passage.text for passage in passages]).split())


def _results(roll: Rolled) -> Iterator[tuple[int, int]]:
    sides = [(0, roll.outcome.value), (roll.who, roll.outcome.value)]
    if roll.against:
        sides.append((roll.against.who, roll.outcome.opposite.value))
    for who, outcome in sides:
        yield from ((who, outcome), (who, 0))


def _kinds(narrator: Narrator, passage: Passage) -> Iterator[str]:
    yield _KIND_OF_PASSAGE.get(passage.kind, passage.kind)
    event = passage.event
    if isinstance(event, Waited):
        yield "time"
    elif isinstance(event, Made | Edited | Removed):
        thing = narrator.thing(event.thing.id if isinstance(event, Made) else event.id)
        if isinstance(thing, Condition | Exposure):
            yield "harm"
    if passage.secret or isinstance(event, HidThing):
        yield "secret"
    dies = isinstance(event, Edited) and event.find(Died, Revived)
    if dies or passage.tests or isinstance(event, Shifted):
        yield "harm"
