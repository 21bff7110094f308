"""Finding entries by their words, and by who and what they are about."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator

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
from nightbany_tui.reports.search.pages import PAGE, Document, Page, Tag, page_of
from nightbany_tui.reports.search.query import Filters, wanted_words
from nightbany_tui.rules.conditions.body import Condition, Exposure
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.text import plain

_KIND_OF_PASSAGE = {"answer": "roll", "session": "chapter", "scene": "chapter"}
# Part of a word, in the scripts that put spaces between words.
_LETTER = lazy_pattern(r"[^\W\u2e80-\U0003ffff]")
_UNKNOWN_NAME = -1  # Stands for whatever a `[[Name]]` that is nothing yet may come to mean.


class _RecordingNarrator(Narrator):
    """Notes each thing that it looks up, as those are what an entry's words depend on."""

    consulted: set[int]

    def thing(self, which: int) -> Thing | None:
        self.consulted.add(which)
        return super().thing(which)

    def called(self, name: str, *, disguised: bool = False) -> Character | Lore | None:
        if not (thing := super().called(name, disguised=disguised)):
            self.consulted.add(_UNKNOWN_NAME)
        return thing


class Index:
    """Finds entries, even undone ones, but not the lines that undo, mend or star another.

    A search yields its hits a page at a time, latest first, and indexes whatever it has to.
    """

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

    def find(self, text: str, filters: Filters) -> Iterator[list[Entry]]:
        """Search for the entries that pass the filters and hold every word or quoted phrase."""
        words = wanted_words(text)
        tags: list[Tag] = [each for each in (filters.kind, filters.who, filters.tracker) if each]
        if filters.outcome or filters.kind == "roll":
            tags.append((filters.who, filters.outcome or 0))
        mentioning = self._mentioning(filters.mentions) if filters.mentions else None

        def keep(page: Page) -> list[Document]:
            if not page.tags.issuperset(tags):
                return []
            found = page.holding(words[0]) if words else page.documents
            if not filters.undone:
                found = [each for each in found if each.stands]
            if filters.numbers:
                found = [each for each in found if each.entry.position[0] in filters.numbers]
            if filters.starred:
                stars = self._reader.history.state.stars
                found = [each for each in found if each.entry.number in stars]
            for tag in tags:
                found = [each for each in found if tag in each.tags]
            for word in words[1:]:
                found = [each for each in found if word in each.text]
            return mentioning(page, found) if mentioning else found

        for page in self._pages_backwards():
            yield [each.entry for each in keep(page)] if page else []

    def _pages_backwards(self) -> Iterator[Page | None]:
        """Yield each page, latest first, and None at each pause in indexing it."""
        key = self.narrator.history.next_number // PAGE
        while key >= 0:
            yield from self.build(back_to=key * PAGE)
            if key not in self._pages:
                self._pages[key] = Page(self._filed[key].values())
            yield self._pages[key]
            key = key - 1 if key - 1 in self._filed else self._page_before(key)

    def _page_before(self, key: int) -> int:
        """Pass over empty pages at one step, as numbers can jump in a save that was edited."""
        unread = self._reader.history.entries[self._unread - 1].number if self._unread else -1
        return max(each for each in (*self._filed, unread // PAGE, -1) if each < key)

    def _mentioning(self, thing: int) -> Callable[[Page, list[Document]], list[Document]]:
        """Make a filter for what is about a thing, or calls it by name in whole words."""
        if (now := self.narrator.thing(thing)) is None:
            return lambda page, documents: []
        history, name = self.narrator.history, plain(now.name)
        wording = history.state.wording
        # A short name counts only with its capital, as Will and Hope are words too.
        short = {*short_names(now), *short_names(history.made.get(thing))}
        hints = list(map(plain, short))
        # Most names hold their short forms, and then only those need be looked for.
        signs = hints if any(each in name for each in hints) else [name, *hints]

        def calls_it(document: Document) -> bool:
            told = wording(document.entry)
            return _has_whole(document.text, name) or any(_has_whole(told, each) for each in short)

        def keep(page: Page, documents: list[Document]) -> list[Document]:
            near = {id(each) for sign in signs for each in page.holding(sign)}
            if not (near or thing in page.tags):
                return []
            return [e for e in documents if thing in e.tags or (id(e) in near and calls_it(e))]

        return keep

    def _start(self) -> None:
        history = self.narrator.history
        self._reader = _RecordingNarrator(history)
        self._revision = history.revision
        self._hidden = history.state.hidden  # What the documents mark as secret.
        self._filed: dict[int, dict[int, Document]] = defaultdict(dict)  # By page, and by entry.
        self._pages: dict[int, Page] = {}  # Each is dropped when its documents change.
        self._unread = len(history.entries)  # How many of the first entries are still to index.
        self._waiting: list[Entry] = []  # New since then, or reworded.
        self._seen = len(history.entries)
        self._caught_up_to = history.next_number
        self._last = history.entries[-1].number if self._seen else 0
        self._speaking_of: dict[int, dict[int, Entry]] = defaultdict(dict)

    def _file(self, entry: Entry) -> None:
        history, documents = self._reader.history, self._filed[page_of(entry)]
        stands = history.place(entry.number) is not None
        gone = not stands and history.entries is history.standing  # As it is for the players.
        if gone or entry.annotates or entry.number in documents:
            return
        about = self._reader.consulted = set()
        passages = self._reader.passages(entry)
        tags: set[Tag] = {kind for passage in passages for kind in _kinds(self.narrator, passage)}
        for event in entry.events:
            if isinstance(event, Rolled):
                about.update((event.toward, *event.approach.helpers))
                tags.update(_results(event))
            elif isinstance(event, Tested):
                about.add(event.who)
            elif isinstance(event, Drew):
                about.update(event.about)
        for thing in about:
            self._speaking_of[thing][entry.number] = entry
        if passages:
            text = plain(one_line(passages))
            documents[entry.number] = Document(entry, stands, text, (*about, *tags))
            self._pages.pop(page_of(entry), None)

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
            last = entries[self._seen - 1].number if self._seen else 0
            filed = self._filed.values()
            self._forget([each[n].entry for each in filed for n in each if n > last])
        self._last = entries[-1].number if entries else 0
        while self._seen < len(entries):
            entry = history.entries[self._seen]
            self._seen += 1
            taken = entry.undo or entry.redo
            for each in history.run_of(taken) if taken else [entry]:
                self._forget_reworded(each)
                self._forget([each])
        if (hidden := history.state.hidden) is not self._hidden:
            for thing in hidden.keys() ^ self._hidden.keys():
                self._forget_all_of(thing)
            self._hidden = hidden

    def _forget_reworded(self, entry: Entry) -> None:
        """Drop the documents whose words change when `entry` is played, undone or restored."""
        history = self.narrator.history
        for event in entry.events:
            named = isinstance(event, Made) and isinstance(event.thing, Character | Lore)
            if named or (isinstance(event, Edited) and event.find(Renamed, Unmasked)):
                self._forget_all_of(_UNKNOWN_NAME)
            match event:
                case Mended(roll=roll) | Rolled(supersedes=True, id=roll) if roll:
                    self._forget(history.entries_of(roll))
                case Mended() | HidEntry():
                    self._forget([history.entry(event.entry)])
                case Threw(corrects=first) if first:
                    self._forget(map(history.entry, (first, *history.corrections(first))))
                case Edited() if event.find(ClockSet):
                    self._start()
                case Edited() if event.rewords or event.find(Unmasked):
                    self._forget_all_of(event.id)

    def _forget_all_of(self, thing: int) -> None:
        self._forget(self._speaking_of.pop(thing, {}).values())

    def _forget(self, entries: Iterable[Entry]) -> None:
        for entry in entries:
            self._filed[page_of(entry)].pop(entry.number, None)
            self._pages.pop(page_of(entry), None)
            self._waiting.append(entry)


def _has_whole(text: str, name: str) -> bool:
    """Say whether a text has a name as whole words. A pattern for that is slow to compile."""
    at = -1
    while (at := text.find(name, at + 1)) >= 0:
        if not ((at and _LETTER.match(text, at - 1)) or _LETTER.match(text, at + len(name))):
            return True
    return False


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
