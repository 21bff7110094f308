"""Two campaigns that differ only in their secrets.

`play_twins` plays the same public lines in both, on the same dice, and secret lines in one. Entry
numbers and ids are kept in step, so all that players are shown can be compared as it is.
"""

from itertools import count
from typing import NamedTuple

from hypothesis import strategies as st

from nightbany_tui.rules.dice import RandomDice
from nightbany_tui.support.refusal import Refusal
from tests.engine.strategies import OPENING, lines
from tests.table import Table

MARKER = "Zzyzx"  # Every secret that has words of its own has this one.

SECRET_LINES = [
    f"/secret {line}".replace("*", MARKER)
    for line in (
        "* is lying.",
        "/person *: owes * a favour",
        "/person Abbot: is really *",
        "/thread Who is *?",
        "/note ferryman Knows [[*]].",
        "/note kit Owes *.",
        "/insert 1 * was here first.",
        "/pc *son skill:*ing",
        "/foe *ling str:9 dex:9 vit:9 int:9 pre:9",
        "/sheet cultist skill:*ry",
        "/link ferryman abbey * was raised there",
        "/task *'s ritual due:1h steps:*",
        "/foe * Wolf weak:*",
        "/hurt kit *ed wound:note",
        "/define *itis lasts:10m",
        "/counter kit *ium 3",
        "/gain stash *ite 2",
        "/give stash kit *ite",
        "/clock *fall 900 every:1w",
        "/tick *fall",
        "? Is * here?",
        "@kit Does * notice?",
        "@*son Does * get away?",
        "@kit Is * stopped? #*",
        "1d20",
        "/idea person",
        "/idea twist",
        "/idea next",
        "/reroll",
        "/fix +1",
        "/keep",
    )
]
# These change something public, so they are only for looking for the marker.
MEDDLING_LINES = [
    f"/secret {line}".replace("*", MARKER)
    for line in (
        "@kit Does * sabotage it? #raft",
        "@*son Does * help? #raft",
        "@kit Does * see? #heist",
        "@kit * strikes? vs:*son",
        "/hurt ash *'s bite dex-2 lasts:1h",
        "/hurt ash *'s venom vit-9",
        "/hurt kit *'s curse",
        "/sheet ferryman skill:*ing concept:*",
        "/hazard *'s gas test:vit,15,10m gives:Chill",
        "/expose ash *'s",
        "/boon kit adv why:*",
        "/spend kit coin 1",
        "/clock *rise 2 every:10m",
        "/give *son kit *ite",
        "/fight *son",
        "/fight kit,ash against:*son",
        "@*son attack:ash axe",
        "@ash attack:*son bow",
        "/next",
        "/wait 1h",
    )
]
_HALVES = ["The door opens.", "/person Warden: keeps the keys", "/describe ferryman Rows badly."]
_names = count()


class Twins(NamedTuple):
    plain: Table
    secretive: Table

    def close(self):
        for table in self:
            table.workspace.close()


def attempt(table, line, seed=0):
    """Play a line on known dice. Give its refusal, or None."""
    table.workspace._chance = RandomDice(seed)
    try:
        table.workspace.play(line, roll_rest=True)
    except Refusal as refusal:
        return str(refusal)
    return None


def opened(name):
    table = Table(f"{name} {next(_names)}")
    for line in OPENING:
        assert attempt(table, line) is None
    return table


def public_lines(table):
    """Lines that draw only on what players know, and that neither keep nor tell a secret."""
    barred = ("/secret", "/public", "/hide", "/reveal", "/undo", "/redo")
    return lines(table.seen_by("players").state).filter(lambda line: not line.startswith(barred))


def play_twins(data, steps=12):
    """Play a pair of campaigns, with Hypothesis's `data`. The caller closes them."""
    twins = Twins(opened("Plain"), opened("Secretive"))
    for seed in range(steps):
        for line in data.draw(st.lists(st.sampled_from(SECRET_LINES), max_size=2)):
            _play_secret(twins, line, seed)
        half = ""
        if data.draw(st.integers(0, 5)):
            line = data.draw(public_lines(twins.plain))
        else:
            line, half = data.draw(st.sampled_from(_HALVES)), f" // {MARKER} did it"
        twins.plain.workspace.history.next_id = twins.secretive.workspace.history.next_id
        prefix = "/public " if line.startswith(("/", "@", "?")) or line[0].isdigit() else ""
        before = twins.plain.workspace.history.next_number
        refusal = attempt(twins.plain, prefix + line, seed)
        if refusal:
            half = ""  # A new secret half would make a change of a line that changes nothing.
        assert attempt(twins.secretive, prefix + line + half, seed) == refusal, line
        numbers = [each.workspace.history.next_number for each in twins]
        if numbers[0] == numbers[1] > before and not data.draw(st.integers(0, 7)):
            for table in twins:
                table.play("/undo")
        _keep_in_step(twins)
    return twins


def _play_secret(twins, line, seed):
    """Play a secret line in one campaign, and take it back if it changes anything public."""
    history = twins.secretive.workspace.history
    before = history.next_number
    attempt(twins.secretive, line, seed)
    if history.next_number > before and not all(e.secret for e in history.standing[-1].events):
        twins.secretive.play("/undo")
    _keep_in_step(twins)


def _keep_in_step(twins):
    """Use up entry numbers in the plain campaign, with lines that are undone at once."""
    plain, secretive = (each.workspace.history for each in twins)
    if (secretive.next_number - plain.next_number) % 2:
        twins.secretive.play(f"/secret {MARKER} waits.")
    while plain.next_number < secretive.next_number:
        twins.plain.play("Nothing.", "/undo")
