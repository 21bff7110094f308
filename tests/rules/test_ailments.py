"""Conditions and hazards as data."""

import tomllib

import pytest

from nightbany_tui.rules.clock import HOUR, span_words
from nightbany_tui.rules.conditions.definitions import (
    Ailment,
    Hazard,
    Trial,
    built_in,
    read_definitions,
)
from nightbany_tui.rules.durations import read_span
from nightbany_tui.rules.nightsky import Attributes
from nightbany_tui.support.refusal import Refusal

HOURLY = Trial("vitality", 10, HOUR)


def read(text):
    return read_definitions(tomllib.loads(text), built_in())


def test_the_games_own_have_its_numbers_and_the_rest_are_marked_house():
    own = {each.name: each for each in built_in() if not each.house}
    assert set(own) == {"Twisted ankle", "Cold and wet", "Weakened", "Hypothermia"}
    assert own["Twisted ankle"].penalties == Attributes(dexterity=-2)
    assert own["Twisted ankle"].recovery == own["Hypothermia"].trial == HOURLY
    assert own["Cold and wet"].penalties == Attributes(vitality=-2)
    assert own["Hypothermia"].gives.penalties == Attributes(-1, -1, -1, -1, -1)
    assert len(built_in()) - len(own) >= 20


def test_every_built_in_one_is_described_and_every_hazards_harm_can_mend():
    assert all(each.about for each in built_in())
    assert all(each.gives.mends for each in built_in() if isinstance(each, Hazard))


def test_a_players_file():
    rot, spores = read("""
        [[condition]]
        name = "Rot"
        penalties = ["vit -1", "Presence-2"]
        heal = "vit, 10, 1 hour"
        [[hazard]]
        name = "Spores"
        test = "vit,10,1h"
        gives = "rot"
    """)
    assert rot == Ailment("Rot", penalties=Attributes(vitality=-1, presence=-2), recovery=HOURLY)
    assert spores == Hazard("Spores", HOURLY, rot)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('condition = [{name = "Rot", penalties = "luck-1"}]', "Rot: “luck” isn't an attribute"),
        ('condition = [{name = "Rot", heal = "vit,10,0h"}]', "Rot: .* at least one minute"),
        ('condition = [{name = "Rot", lasts = "-1h"}]', "Rot: Time only runs forward"),
        ('condition = [{name = "Rot", heals = "vit,10,1h"}]', "unknown field `heals`"),
        ('condition = [{name = "Rot"}, {name = "ROT"}]', "defined twice"),
        ('hazard = [{name = "Fog", test = "vit,10,1h", gives = "Rot"}]', "Fog: “Rot” isn't"),
    ],
)
def test_a_fault_in_a_file_is_named(text, cause):
    with pytest.raises(Refusal, match=cause):
        read(text)


@pytest.mark.parametrize("text", ["1m", "1h30m", "2d 4h", "3w"])
def test_a_length_of_time_is_written_as_it_is_read(text):
    assert span_words(read_span(text)) == text
