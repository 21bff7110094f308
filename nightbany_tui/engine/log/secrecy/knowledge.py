"""Which things, rolls and names the players knew of at any moment."""

import re
import sys
from functools import cached_property

from nightbany_tui.engine.log.secrecy.disclosures import Disclosures, Past
from nightbany_tui.engine.model.events import Rolled, Staked
from nightbany_tui.engine.model.things import (
    Boon,
    Character,
    Counter,
    Lore,
    Task,
    Thing,
    Trait,
    depends_on,
)
from nightbany_tui.rules.conditions.body import Exposure
from nightbany_tui.support.text import as_yours

_NEVER = sys.maxsize


class Knowledge:
    """Answers for any moment of a history, by what is hidden today.

    A moment is given as `end`: the number of the first entry that hasn't yet been played.
    """

    def __init__(self, history: Past, disclosures: Disclosures) -> None:
        self._history = history
        self._today = history.state
        self._disclosures = disclosures
        self._lineages: dict[int, tuple[int, ...]] = {0: ()}
        self._known_since: dict[int, int] = {}

    def lineage(self, which: int) -> tuple[int, ...]:
        """List a thing and all that it would give away."""
        if which not in self._lineages:
            thing = self._current(which)
            above = (
                (each for one in depends_on(thing) for each in self.lineage(one)) if thing else ()
            )
            self._lineages[which] = (which, *above)
        return self._lineages[which]

    def knows(self, which: int, end: int) -> bool:
        """Say whether players knew of a thing, or a roll, by a given moment."""
        if which in self._disclosures.unseen_rolls or which in self._today.hidden:
            return False
        if not (self._today.hidden or self._disclosures.reveals):
            return True
        if (since := self._known_since.get(which)) is None:
            since = max(map(self._known_from, self.lineage(which)), default=-1)
            self._known_since[which] = since
        return since < end

    def _saw(self, roll: Rolled) -> bool:
        return roll.id not in self._disclosures.unseen_rolls and not (roll.secret and roll.amended)

    def _unspoken(self, who: int, toward: int, end: int) -> set[str]:
        """List the names that a roll's reasons can't give, as they were hidden after it."""
        words = self._covered_up(who, end) | self._covered_up(0, end)
        if isinstance(roller := self._current(who), Character):
            words.update(each.name for each in roller.traits if each.secret)
            words.update(each.name for each in roller.counters if each.secret)
        if isinstance(foe := self._current(toward), Task) and not self._knows_fronts(toward, end):
            words.update(foe.strong, foe.weak)
        return words

    def _corrected(self, text: str, end: int, about: tuple[int, ...] = ()) -> str:
        """Correct names in the app's own words. Those name lore only if they are `about` it."""
        # However an idea words a name, it keeps the end of the last word.
        for old in (each for each in self._disclosures.old_names if each.split()[-1][1:] in text):
            for which, until in self._disclosures.old_names[old]:
                thing = self._current(which)
                if not (thing and self.knows(which, end)):
                    continue
                name = self._history.former_name(which, end) or thing.name
                earlier = until > end and not isinstance(thing, Lore)
                if not re.search(_as_in_an_idea(name), text) if which in about else earlier:
                    spelling = _as_in_an_idea(old) if which in about else re.escape(old)
                    text = name.join(re.split(rf"(?<!\w){spelling}(?!\w)", text))
                    break
        return text

    def part_name(self, who: int, name: str, end: int) -> str:
        """Give a trait or counter its name of today. A hidden one since dropped has none."""
        for number, whose, old, new in self._disclosures.renamed_parts:
            ours = old == name and who in (whose, 0)
            if ours and number >= end and self._history.place(number) is not None:
                name = new
        return name

    def _shared_part_name(self, name: str) -> str:
        """Give today's name for what is no one's in particular, once no one has the old one."""
        new = self.part_name(0, name, 0)
        if new == name or any(self._has_part(each, name) for each in self._today.sheets):
            return name
        return new if any(self._has_part(each, new) for each in self._today.sheets) else ""

    def _has_part(self, who: Character, name: str) -> bool:
        parts: list[Trait | Counter] = [*who.traits, *who.counters]
        return who.id not in self._today.hidden and any(
            each.name == name and not each.secret for each in parts
        )

    def _with_part_names(self, text: str, who: int, end: int) -> str:
        """Rename traits and counters in the app's words. NUL marks one that is gone."""
        for old in {each[2] for each in self._disclosures.renamed_parts if each[2] in text}:
            new = self.part_name(who, old, end) if who else old
            new = (
                self._shared_part_name(old)
                if new == old and self.part_name(0, old, end) != old
                else new
            )
            if new != old:
                text = (new or "\0").join(re.split(rf"(?<!\w){re.escape(old)}(?!\w)", text))
        return text

    def _stakes_replaced(self, number: int) -> bool:
        """Say whether the stakes of an entry gave way to others before any roll."""
        later = self._disclosures.replaced_stakes.get(number, ())
        return any(self._history.place(each) is not None for each in later)

    def _reasons(self, why: tuple[str, ...], who: int, toward: int, end: int) -> tuple[str, ...]:
        """Give a roll's reasons, without any clause that names something hidden since."""
        if self.has_private_sheet(who):
            return ()
        why = tuple(self._with_part_names(self._corrected(each, end), who, end) for each in why)
        if names := self._unspoken(who, toward, end):
            naming = re.compile(rf"(?<!\w)(?:{'|'.join(map(re.escape, names))})(?!\w)")
            why = tuple(naming.sub("\0", each) for each in why)
        clauses = (each.split(", ") for each in why)
        return tuple(filter(None, (", ".join(c for c in cs if "\0" not in c) for cs in clauses)))

    def _covered_up(self, who: int, end: int) -> set[str]:
        """Name the conditions, hazards and boons that someone had openly, and were then hidden."""
        names = set()
        for which, made in self._disclosures.covered_up.get(who, ()):
            if made > end or self.knows(which, end) or not (thing := self._current(which)):
                continue
            if self._today.find(which) or end <= self._disclosures.last_about(which):
                names.add(thing.note if isinstance(thing, Boon) else thing.name)
        return names - {""}

    def _known_hurt(self, who: int, end: int) -> bool:
        """Say whether players knew of any condition that someone had at the start of a session."""
        if not (self._today.hidden or self._disclosures.reveals):
            return True
        held = self._disclosures.conditions_before(self._history, end)
        return any(whose == who and self.knows(each, end) for whose, each in held)

    @cached_property
    def _ever_hidden(self) -> list[Thing]:
        ids = self._today.hidden.keys() | self._disclosures.reveals.keys()
        return list(filter(None, (self._current(each) for each in ids if each > 0)))

    @cached_property
    def _hidden_hazards(self) -> set[tuple[int, str]]:
        """Return who is secretly exposed to what."""
        today = self._today
        # Most of what is hidden is lore or trackers, which aren't worth looking up on every line.
        rest = (
            e for e in today.hidden if e > 0 and e not in today.lore and e not in today.trackers
        )
        return {(e.who, e.name) for e in map(self._current, rest) if isinstance(e, Exposure)}

    def _names_hidden_thing(self, text: str, end: int) -> bool:
        return any(each.name in text and not self.knows(each.id, end) for each in self._ever_hidden)

    def has_private_sheet(self, who: int) -> bool:
        character = self._current(who)
        return isinstance(character, Character) and character.private

    def _knows_fronts(self, foe: int, end: int) -> bool:
        return not getattr(self._current(foe), "secret", False) and self._known_from(-foe) < end

    def _known_from(self, key: int) -> int:
        """Return the entry that last revealed something, or 0 if it was never hidden."""
        if key in self._today.hidden:
            return _NEVER
        for number in reversed(self._disclosures.reveals.get(key, ())):
            if self._history.place(number) is not None:
                return number
        return 0

    def _current(self, which: int) -> Thing | None:
        return (self._today.find(which) or self._history.made.get(which)) if which else None


def last_staked(history: Past, end: int) -> int:
    """Return the last standing entry before `end` that set public stakes, or 0."""
    for number in history.numbers_with(Staked, range(end)):
        public = any(type(e) is Staked and not e.secret for e in history.entry(number).events)
        if public and history.place(number) is not None:
            return number
    return 0


def _as_in_an_idea(name: str) -> str:
    """Return a pattern for a name with either case of first letter, and “your” for “my”."""
    forms = (f"(?i:{re.escape(each[:1])}){re.escape(each[1:])}" for each in (name, as_yours(name)))
    return f"(?:{'|'.join(forms)})"
