"""A campaign to play in tests, through the same lines that a player types."""

import pytest

from nightbany_tui.engine.language.names import find_character, find_tracker
from nightbany_tui.engine.log.audience import seen_by
from nightbany_tui.engine.play.offers import offers
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.rules.dice import RandomDice
from nightbany_tui.storage.folder import new_campaign
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace

ASH = "/pc Ash str:13 dex:12 vit:10 int:9 pre:11"


class Table:
    def __init__(self, name, seed=1):
        self.path = new_campaign(name)
        self.workspace = Workspace(self.path, dice=RandomDice(seed))

    @property
    def state(self):
        return self.workspace.state

    def play(self, *lines):
        """What the last line gave."""
        return [self.workspace.play(line) for line in lines][-1]

    def told(self, line):
        """Play a line, and give its entry in words."""
        return Narrator(self.workspace.history).text(self.play(line).entry)

    def roll(self, line):
        self.play(line)
        return self.state.roll

    def refusal(self, line):
        """The reason that a line is refused, having checked that it changed nothing."""
        before = self.state, self.path.read_bytes()
        with pytest.raises(Refusal) as refused:
            self.workspace.play(line)
        assert (self.state, self.path.read_bytes()) == before
        return str(refused.value)

    def take(self, label, faces=""):
        """Take the offer whose label holds these words."""
        (number,) = (n for n, offer in offers(self.state).items() if label in offer.label)
        return self.play(f"/take {number} {faces}")

    def offers(self):
        return {number: offer.label for number, offer in offers(self.state).items()}

    def answer(self, line):
        return self.play(line).answer

    def seen_by(self, audience):
        return seen_by(self.workspace.history, audience)

    def journal(self, audience="referee"):
        """Every entry in words, undone ones too."""
        narrator = Narrator(self.seen_by(audience))
        return "\n".join(map(narrator.text, narrator.history.entries))

    def conditions(self, name):
        return [each.name for each in self.state.body(self.character(name).id).conditions]

    def counter(self, name, counter="willpower"):
        return self.character(name).counter(counter).value

    def character(self, name):
        return find_character(self.state, name)

    def attributes(self, name):
        return self.state.body(self.character(name).id).attributes()

    def tracker(self, name):
        return find_tracker(self.state, name)

    def reopen(self):
        self.workspace.close()
        self.workspace = Workspace(self.path, dice=RandomDice(1))
