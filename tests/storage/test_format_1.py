"""A save of format 1, which every later version must open. Never edit or remake the file."""

from pathlib import Path

import pytest

from nightbany_tui.engine.model.events import Made, Rolled
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.workspace import Workspace

FROZEN = Path(__file__).with_name("format_1.toml")


@pytest.fixture(scope="module")
def workspace():
    return Workspace(FROZEN, write=False)


def test_it_opens_whole_and_every_entry_has_words(workspace):
    narrator = Narrator(workspace.history)
    assert workspace.save.damage is None
    assert len(workspace.history.entries) == FROZEN.read_text("utf-8").count(".end]\n")
    assert all(narrator.text(entry) for entry in workspace.history.entries)


def test_it_has_every_kind_of_event_thing_and_way_that_format_1_had(workspace):
    events = [event for entry in workspace.history.entries for event in entry.events]
    things = {type(each.thing) for each in events if isinstance(each, Made)}
    ways = {type(each.way) for each in events if isinstance(each, Rolled)}
    assert (len(set(map(type, events))), len(things), len(ways)) == (20, 10, 3)


def test_the_party_is_as_it_was_left(workspace):
    state = workspace.state
    kitty, ash, mae = state.party
    assert [each.name for each in state.characters.values()] == ["Kitty", "Ash", "Mae"]
    assert (kitty.concept, kitty.counter("arrows").value) == ("Zoë’s locksmith", 10)
    traits = {each.name: each for each in kitty.traits}
    assert (traits["Rifle"].reroll, traits["Locks"].advances) == (1, ("Can open a bank vault",))
    assert (ash.base.strength, ash.base.dexterity) == (13, 12)
    assert (state.body(mae.id).score("dexterity"), state.body(ash.id).conditions) == (9, ())
    assert [each.name for each in state.conditions.values()] == ["Gash", "Frostnip"]
    assert [each.name for each in state.exposures.values()] == ["Miasma"]


def test_the_rest_of_the_table_is_as_it_was_left(workspace):
    state = workspace.state
    trackers = {each.name: (each.progress, each.open) for each in state.trackers.values()}
    assert trackers == {
        "Raft": (2, True),
        "Volley": (0, True),
        "Minotaur": (1, False),
        "Forgery": (0, True),
        "Heist": (2, True),
    }
    assert (state.minute, state.session.number, state.rules.close_calls) == (80, 2, True)
    assert [each.name for each in state.lore.values()][:2] == ["Ferryman", "Abbey"]
    assert [each.text for each in state.links.values()] == ["was raised there"]
    assert (state.mended, len(state.stars)) == ({11: "The lantern flares."}, 1)
    assert list(state.struck) == [11]
    assert (state.roll.question, state.roll.total) == ("Do I hold on?", 15)
    assert [entry.line for entry in workspace.history.undone] == ["/kill ash"]
