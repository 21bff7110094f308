"""Campaigns of any length, made by seeded play through the real engine."""

import random

from nightbany_tui.engine.log.campaign import Campaign
from nightbany_tui.engine.play.offers import offers
from nightbany_tui.rules.dice import RandomDice
from nightbany_tui.storage.save_file import create
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace
from tests.bench.broken import Broken

LAST_WORD = "Zanzibar"  # Ends each campaign, to show that the journal has been painted.

_PROSE = (
    "the the the a a and of in under past lantern river door rope ferry tower smoke bell road "
    "café winter stranger map knife harbour gutters opens waits burns follows breaks sings hides "
    "cold narrow silent bright broken old slowly again nobody someone"
)
WORDS = _PROSE.split()
_SYLLABLES = ("bra", "del", "fen", "gor", "hal", "is", "jor", "lu", "mor", "ne", "or", "sé", "tam")
_ATTRIBUTES = ("str", "dex", "vit", "int", "pre")
_TRAITS = ("Strong", "Quick", "Sly", "Learned"), ("Ropes", "Locks", "Boats", "Tracking", "Lore")
_HURTS = ("Twisted ankle", "Pulled muscle", "Winded", "Dazed", "Shaken", "Burnt")
_PARTY = 5


def generate(folder, sizes, seed):
    """The save of each size. The shorter are the beginnings of the longest."""
    workspace = Workspace(create(folder / "unplayed.toml"), dice=RandomDice(seed))
    # Entries are written together at the end, as flushing each one would take minutes.
    workspace.save.close()
    workspace.campaign = Campaign(workspace.history, lambda entries: None)
    lines, entries, saves = Referee(workspace, seed).lines(), workspace.history.entries, {}
    refused = 0
    for size in sorted(sizes):
        while len(entries) < size - 1:
            try:
                workspace.play(next(lines))
            except Refusal as refusal:
                refused += 1  # Chance gives a few, such as a name used twice.
                if refused > 30 + len(entries) // 10:
                    raise Broken(f"Too much random play is refused. Lately: {refusal}") from None
        workspace.play(f"They have come as far as {LAST_WORD}.")
        saves[size] = create(folder / f"{size}.toml", entries)
    return saves


class Referee:
    """Sessions of scenes, each of story and rolls around a task, a group, a trek or a meeting."""

    def __init__(self, workspace, seed):
        self._workspace = workspace
        self._chance = random.Random(seed)

    def lines(self):
        plots = (self._task, self._task, self._group, self._trek, self._meeting, self._meeting)
        while True:
            yield f"/session {self._words(2, 4)}"
            for _ in range(self._chance.randint(4, 8)):
                yield from self._recruits()
                yield f"/scene {self._words(2, 4)}"
                yield from self._moments(3, 10)
                yield from self._chance.choice(plots)()
                yield from self._moments(2, 6)
            yield from self._rest()

    @property
    def _state(self):
        return self._workspace.state

    def _recruits(self):
        chance = self._chance
        while len(party := self._state.party) < _PARTY:
            if sum(bool(each.base) for each in party) < _PARTY // 2:
                sheet = " ".join(f"{each}:{chance.randint(9, 14)}" for each in _ATTRIBUTES)
            else:
                attributes, skills = (",".join(chance.sample(each, 2)) for each in _TRAITS)
                sheet = f"attr:{attributes} skill:{skills} flaw:Proud"
            yield f'/pc {self._name()} concept:"{self._words(2, 3)}" {sheet}'

    def _moments(self, fewest, most):
        chance = self._chance
        for _ in range(chance.randint(fewest, most)):
            who = chance.choice(self._state.party)
            weights = {
                f"{self._words(5, 30)} {who.name} {self._words(2, 25).lower()}.": 42,
                self._roll(who): 26,
                f"? {self._words(3, 8)}? {chance.choice(('', 'likely', 'unlikely'))}": 12,
                f"/roll {chance.choice(('2d6', 'd20+2', '3d6', 'd100'))}": 4,
                f"/wait {chance.choice(('10m', '30m', '1h'))}": 4,
                f'/hurt {who.name} "{chance.choice(_HURTS)}"': 2,
                f"/grant {who.name} +1": 2,
                f"/secret {self._words(5, 15)}.": 2,
                f"/secret {self._roll(who)}": 1,
                "/secret 2d6": 1,
                f"{self._words(5, 15)}. // {self._words(3, 8)}.": 2,
                "/idea complication": 2,
                "/star": 1,
            }
            (line,) = chance.choices(list(weights), list(weights.values()))
            yield line
            if chance.random() < 0.03:
                yield "/undo"
            elif line[0] == "@" and chance.random() < 0.3 and (open_to := offers(self._state)):
                yield f"/take {chance.choice(list(open_to))}"

    def _task(self):
        name = self._name()
        yield self._chance.choice((f"/task {name} rolls:6 time:10m", f"/foe {name} weak:fire"))
        for _ in range(self._chance.randint(3, 8)):
            if self._state.open_ids:
                yield f"{self._roll(self._chance.choice(self._state.party))} #{name}"
                yield from self._moments(0, 2)
        if self._state.open_ids:
            yield f"/finish {name}"

    def _group(self):
        name, rounds = self._name(), self._chance.randint(1, 2)
        yield f"/group {name} party rounds:{rounds}"
        for who in self._state.party * rounds:
            yield f"{self._roll(who)} #{name}"
        if self._state.open_ids:
            yield f"/finish {name}"

    def _trek(self):
        yield "/expose party hypothermia"
        yield f"/wait {self._chance.randint(1, 3)}h"
        yield from self._moments(1, 4)
        yield "/shelter party"
        yield "/wait 8h"

    def _meeting(self):
        chance, name = self._chance, f"{self._name()} {self._name()}"
        known = list(self._state.lore.values())[-20:]
        yield f"/{chance.choice(('person', 'place', 'thread'))} {name}: {self._words(4, 10)}"
        yield f"{self._words(4, 12)} {name}."
        if chance.random() < 0.2:
            hidden = f"{self._name()} {self._name()}"
            yield f"/secret /person {hidden}: {self._words(4, 10)}"
            if chance.random() < 0.5:
                yield f"/reveal {hidden}"
        if known and chance.random() < 0.5:
            yield f'/link "{name}" "{chance.choice(known).name}" {self._words(2, 3).lower()}'
        for thread in (each for each in known if each.kind == "thread" and each.open):
            if chance.random() < 0.2:
                yield f"/resolve {thread.name}"

    def _rest(self):
        yield "/wait 1d"
        for who in self._state.party:
            if self._state.body(who.id).conditions:
                yield f"/heal {who.name} all"
        if self._chance.random() < 0.03:
            yield f"/retire {self._chance.choice(self._state.party).name}"

    def _roll(self, who):
        uses = _ATTRIBUTES if who.base else [each.name for each in who.traits]
        return f"@{who.name} {self._words(3, 8)}? {self._chance.choice(uses)}"

    def _words(self, fewest, most):
        chosen = self._chance.choices(WORDS, k=self._chance.randint(fewest, most))
        return " ".join(chosen).capitalize()

    def _name(self):
        return "".join(self._chance.choices(_SYLLABLES, k=4)).title()
