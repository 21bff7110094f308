"""Drawing lines from the built-in lists, and filling their slots with a campaign's names."""

import re
from collections import Counter
from collections.abc import Callable, Collection, Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

import rtoml

from nightbany_tui.random_tables import phrasing
from nightbany_tui.random_tables.ideas import GENRES, KINDS, Idea, Known
from nightbany_tui.rules.dice import Dice
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import folded_name

_FOLDER = Path(__file__).with_name("lists")
_SLOT = r"\{(person|place|thread|question|goal|party)\}"
_SENTENCE_START = r"(^|.*\. )$"
# Of every four ideas, how many use the campaign's names, while there are fresh lines that do.
_NAMED_IN_FOUR = {"twist": 4, "complication": 3}


class _Item(NamedTuple):
    key: str
    text: str
    title: str
    slots: list[str]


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
    if kind not in KINDS:
        raise Refusal(f"There is no kind of idea called “{kind}”. Try {', '.join(KINDS)}.")
    if genre not in GENRES:
        raise Refusal(f"There is no genre called “{genre}”. Try {', '.join(GENRES)}.")
    maker = _IdeaMaker(genre, dice, known, recent)
    from_parts = {"person": maker.person, "place": maker.place, "words": maker.words}
    return from_parts[kind]() if kind in from_parts else maker.line(kind, after_deed)


class _IdeaMaker:
    """Makes one idea, from the lists of a genre and the names that a campaign knows."""

    def __init__(self, genre: str, dice: Dice, known: Known, recent: Collection[str]) -> None:
        self._lists = _lists(genre)
        self._words = _vocabulary(genre)
        self._dice = dice
        self._uses = Counter(recent)
        self._taken: set[str] = set()
        # A name counts once, under its first kind, so that nothing is ever tied to itself.
        self._names = {
            "thread": self._claim(known.threads),
            "party": self._claim(known.party),
            "person": self._claim(known.people),
            "place": self._claim(known.places),
        }
        forms = {name: phrasing.thread_form(name, self._words) for name in self._names["thread"]}
        for form in ("question", "goal"):
            self._names[form] = [name for name in forms if forms[name] == form]

    def person(self) -> Idea:
        adjective = self._draw(self._lists["adjective"])
        noun = self._draw(self._lists["noun"], lambda noun: _name(adjective, noun))
        motive = self._draw(self._lists["motive"])
        text = phrasing.with_a(f"{adjective.text} {noun.text} {motive.text}.")
        return Idea(text, _name(adjective, noun), (adjective.key, noun.key, motive.key))

    def place(self) -> Idea:
        lists = self._lists
        site = self._draw(lists["built-site"] + lists["wild-site"])
        # Only a building can be roofless, and only open country can be grazed.
        setting = "built" if site in lists["built-site"] else "wild"
        look = self._draw(lists["look"] + lists[f"{setting}-look"], lambda look: _name(look, site))
        detail = self._draw(lists["detail"] + lists[f"{setting}-detail"])
        text = phrasing.with_a(f"{look.text} {site.text}, {detail.text}.")
        return Idea(text, _name(look, site), (look.key, site.key, detail.key))

    def words(self) -> Idea:
        action = self._draw(self._lists["action"])
        subject = self._draw(self._lists["subject"])
        text = f"{action.text} / {subject.text}".title()
        return Idea(text, parts=(action.key, subject.key))

    def line(self, kind: str, after_deed: bool) -> Idea:
        """Return a ready-written line, with a different known name in each of its slots."""
        if kind == "link" and len(self._taken) < 2:
            raise Refusal(
                "A link ties two known things together, and this campaign has "
                f"{'only one' if self._taken else 'none yet'}. "
                "Add a character, person, place or thread first."
            )
        if kind == "next" and not self._names["thread"]:
            raise Refusal("No thread is open. Add one with /thread, or try /idea opening.")
        items = self._lists[kind] + (self._lists.get(f"{kind}-deed", []) if after_deed else [])
        if kind != "link" and len(self._names["party"]) == 1:
            self._names["party"] = []  # A lone character is the “you” of every other line.
        fitting = [
            item
            for item in items
            if all(item.slots.count(slot) <= len(self._names[slot]) for slot in item.slots)
        ]
        item = self._draw(self._named_or_not(kind, fitting), lambda item: item.title)
        about = self._cast(item.slots)
        waiting = iter(about)
        stated: list[str] = []  # A thread that is a sentence comes first, and is referred back to.

        def fill(match: re.Match[str]) -> str:
            at, slot, stop = match.groups()
            phrase = self._phrase(name := next(waiting), slot)
            if slot == "thread" and not stated and phrasing.is_statement(name, self._words):
                stated.append(phrasing.quoted_sentence(name))
                phrase = "this matter"
            if at:
                phrase = f"{phrasing.place_preposition(name, self._words)} {phrase}"
            if re.match(_SENTENCE_START, item.text[: match.start()]):
                phrase = phrase[0].upper() + phrase[1:]
            return phrase if phrase.endswith(("?”", "!”", ".”")) else phrase + stop

        # One pass over our own text, so that braces in a player's name are never read as a slot.
        text = re.sub(rf"(\bat (?=\{{place))?{_SLOT}(\.?)", fill, item.text)
        return Idea(" ".join([*stated, text]), item.title, (item.key,), tuple(about))

    def _cast(self, slots: list[str]) -> list[str]:
        """Draw a different name for each slot."""
        cast: list[str] = []
        for slot in slots:
            names = [name for name in self._names[slot] if name not in cast]
            cast.append(names[self._dice.roll(len(names)) - 1])
        # “This matter” refers back to a quoted sentence, so no other thread may come between them.
        if slots == ["thread", "thread"]:
            cast.sort(key=lambda name: not phrasing.is_statement(name, self._words))
        return cast

    def _named_or_not(self, kind: str, items: list[_Item]) -> list[_Item]:
        """Choose between the lines with slots and those without, unless that would repeat one."""
        unused = [item for item in items if not self._uses[item.key]] or items
        named = self._dice.roll(4) <= _NAMED_IN_FOUR.get(kind, 2)
        chosen = [item for item in unused if bool(item.slots) == named]
        return chosen if chosen and any(item.slots for item in unused) else unused

    def _phrase(self, name: str, slot: str) -> str:
        match slot:
            case "party":
                return name
            case "person":
                return phrasing.person_phrase(name, self._words)
            case "place":
                return phrasing.place_phrase(name, self._words)
        return phrasing.thread_phrase(name, slot, self._words)

    def _claim(self, names: Iterable[str]) -> list[str]:
        claimed = []
        for name in names:
            if (folded := folded_name(name)) not in self._taken and name.strip():
                self._taken.add(folded)
                claimed.append(name)
        return claimed

    def _draw(self, items: list[_Item], name: Callable[[_Item], str] | None = None) -> _Item:
        """Draw one of the least used items, passing over any whose `name` the campaign has."""
        if name:
            items = [item for item in items if folded_name(name(item)) not in self._taken] or items
        fewest = min(self._uses[item.key] for item in items)
        pool = [item for item in items if self._uses[item.key] == fewest]
        return pool[self._dice.roll(len(pool)) - 1]


def _name(first: _Item, second: _Item) -> str:
    return " ".join(word.capitalize() for word in f"{first.text} {second.text}".split())


@cache
def _lists(genre: str) -> dict[str, list[_Item]]:
    """Return every list by name: the lines that suit any setting, and then the genre's own.

    In the files, each is an array of lines or a table of titled lines.
    """
    lists: dict[str, list[_Item]] = {}
    for path in [*sorted(_FOLDER.glob("shared/*.toml")), _FOLDER / f"{genre}.toml"]:
        for name, lines in rtoml.loads(path.read_text(encoding="utf-8")).items():
            titled = lines.items() if isinstance(lines, dict) else [("", line) for line in lines]
            # The file is in the key, so that a key means one line even if the genre changes.
            lists.setdefault(name, []).extend(
                _Item(f"{name}:{path.stem}:{number}", text, title, re.findall(_SLOT, text))
                for number, (title, text) in enumerate(titled)
            )
    return lists


@cache
def _vocabulary(genre: str) -> phrasing.Vocabulary:
    """Return the words that tell what sort of name a name is, by the list that they come from."""
    grammar = rtoml.loads((_FOLDER / "grammar.toml").read_text(encoding="utf-8"))
    words = {name: set(text.split()) for name, text in grammar.items()}
    for name, items in _lists(genre).items():
        words[name] = {item.text.split()[-1] for item in items}
    words["noun-modifier"] = {
        word
        for name in ("noun", "built-site", "wild-site")
        for item in _lists(genre)[name]
        for word in item.text.split()[:-1]
    }
    return words
