"""Ideas on demand, drawn from the built-in lists and from what a campaign already knows."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from nightbany_tui.rules.dice import Dice
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

KINDS = (
    "person",
    "place",
    "link",
    "complication",
    "words",
    "opening",
    "yes-and",
    "yes-but",
    "no-but",
    "no-and",
)

GENRES = ("fantasy", "modern", "space")

_SLOT = r"\{(person|place|thread|party)\}"
# Lines that use the campaign's names are the fewer and the better, so they count for more.
_NAMED_WEIGHT = 3


class Known(NamedTuple):
    """The names in a campaign, as its players typed them."""

    people: tuple[str, ...] = ()
    places: tuple[str, ...] = ()
    threads: tuple[str, ...] = ()
    party: tuple[str, ...] = ()


class Idea(NamedTuple):
    text: str
    name: str = ""  # What to keep it under, if it is a person, a place or a thread.
    parts: tuple[str, ...] = ()  # Keys of the list items used, to hand back in `recent`.
    about: tuple[str, ...] = ()  # The known names in the text, in order.


class _Item(NamedTuple):
    key: str
    text: str
    title: str
    slots: list[str]


def think(
    kind: str, dice: Dice, known: Known, recent: Collection[str], genre: str = "fantasy"
) -> Idea:
    """Return an idea of a kind in `KINDS`, avoiding the `recent` parts for as long as it can."""
    if kind not in KINDS:
        raise Refusal(f"There is no kind of idea called “{kind}”. Try {', '.join(KINDS)}.")
    if genre not in GENRES:
        raise Refusal(f"There is no genre called “{genre}”. Try {', '.join(GENRES)}.")
    maker = _IdeaMaker(_lists(genre), dice, known, recent)
    own = {"person": maker.person, "place": maker.place, "words": maker.words, "link": maker.link}
    return own[kind]() if kind in own else maker.line(kind)


class _IdeaMaker:
    def __init__(
        self, lists: dict[str, list[_Item]], dice: Dice, known: Known, recent: Collection[str]
    ) -> None:
        self._lists = lists
        self._dice = dice
        self._uses = Counter(recent)
        self._taken: set[str] = set()
        # A name counts once, under its first kind, so that nothing is ever tied to itself.
        self._names = {
            "party": self._claim(known.party),
            "person": self._claim(known.people),
            "place": self._claim(known.places),
            "thread": self._claim(known.threads),
        }

    def person(self) -> Idea:
        adjective = self._draw(self._lists["adjective"])
        noun = self._draw(self._lists["noun"], lambda noun: _name(adjective, noun))
        name = _name(adjective, noun)
        return Idea(name, name, (adjective.key, noun.key))

    def place(self) -> Idea:
        lists = self._lists
        site = self._draw(lists["built-site"] + lists["wild-site"])
        # Only a building can be roofless, and only open country can be grazed.
        setting = "built" if site in lists["built-site"] else "wild"
        look = self._draw(lists["look"] + lists[f"{setting}-look"], lambda look: _name(look, site))
        detail = self._draw(lists["detail"] + lists[f"{setting}-detail"])
        article = "An" if look.text[0] in "aeiou" else "A"
        text = f"{article} {look.text} {site.text}, {detail.text}."
        return Idea(text, _name(look, site), (look.key, site.key, detail.key))

    def words(self) -> Idea:
        action = self._draw(self._lists["action"])
        subject = self._draw(self._lists["subject"])
        text = f"{action.text} / {subject.text}".title()
        return Idea(text, parts=(action.key, subject.key))

    def link(self) -> Idea:
        if len(self._taken) < 2:
            raise Refusal(
                "A link ties two known things together, and this campaign has "
                f"{'only one' if self._taken else 'none yet'}. "
                "Add a character, person, place or thread first."
            )
        return self.line("link")

    def line(self, kind: str) -> Idea:
        """Return a ready-written line, with a different known name in each of its slots."""
        fitting = [
            item
            for item in self._lists[kind]
            if all(item.slots.count(slot) <= len(self._names[slot]) for slot in item.slots)
        ]
        item = self._draw(fitting, lambda item: item.title)
        about: list[str] = []

        def fill(slot: re.Match[str]) -> str:
            names = [name for name in self._names[slot[1]] if name not in about]
            about.append(names[self._dice.roll(len(names)) - 1])
            return about[-1]

        # One pass over our own text, so that braces in a player's name are never read as a slot.
        text = re.sub(_SLOT, fill, item.text)
        return Idea(text, item.title, (item.key,), tuple(about))

    def _claim(self, names: Iterable[str]) -> list[str]:
        claimed = []
        for name in names:
            if name.strip() and fold(name) not in self._taken:
                self._taken.add(fold(name))
                claimed.append(name)
        return claimed

    def _draw(self, items: list[_Item], name: Callable[[_Item], str] | None = None) -> _Item:
        """Draw one of the least used items, passing over any whose `name` the campaign has."""
        if name:
            items = [item for item in items if fold(name(item)) not in self._taken] or items
        fewest = min(self._uses[item.key] for item in items)
        pool = [
            item
            for item in items
            if self._uses[item.key] == fewest
            for _ in range(_NAMED_WEIGHT if item.slots else 1)
        ]
        return pool[self._dice.roll(len(pool)) - 1]


def _name(first: _Item, second: _Item) -> str:
    return " ".join(word.capitalize() for word in f"{first.text} {second.text}".split())


@cache
def _lists(genre: str) -> dict[str, list[_Item]]:
    """Return every list by name: the lines that suit any setting, and then the genre's own.

    In the files, each is an array of lines or a table of titled lines.
    """
    import rtoml  # Here, so that start-up doesn't pay for it.

    folder = Path(__file__).with_name("lists")
    lists: dict[str, list[_Item]] = {}
    for path in [*folder.glob("shared/*.toml"), folder / f"{genre}.toml"]:
        for name, lines in rtoml.loads(path.read_text(encoding="utf-8")).items():
            titled = lines.items() if isinstance(lines, dict) else [("", line) for line in lines]
            # The file is in the key, so that a key means one line even if the genre changes.
            lists.setdefault(name, []).extend(
                _Item(f"{name}:{path.stem}:{number}", text, title, re.findall(_SLOT, text))
                for number, (title, text) in enumerate(titled)
            )
    return lists
