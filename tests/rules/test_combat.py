"""Attacks against icepool, and the wounds' numbers against the simulation."""

from fractions import Fraction
from itertools import product

import pytest
from icepool import d

from nightbany_tui.rules.combat.simulation import Combatant, estimate
from nightbany_tui.rules.combat.weapons import built_in_weapons
from nightbany_tui.rules.conditions.definitions import built_in
from nightbany_tui.rules.nightsky import Attributes
from nightbany_tui.support.incremental import run_to_end
from tests.rules import reference

AVERAGE = Attributes(10, 10, 10, 10, 10)
WOUNDS = {each.name: each for each in built_in()}
WEAPONS = {each.name: each for each in built_in_weapons()}

# What is typed: the attribute's score, what is added, and the vitality of each wound.
ARMS = {
    "sword": (13, 0, (3, 4)),
    "axe hold:2": (13, -2, (2, 6)),
    "bow range:29": (12, -4, (3, 3)),
    "bow swung +1": (13, 1, (1, 2)),
    "knife range:3": (12, -2, (2, 3)),
}
OPENINGS = {"": 0, "undefended": 5, "unaware": 10}


@pytest.mark.parametrize(("dexterity", "vitality"), [(3, 1), (14, 3), (10, 4), (18, 6), (30, 12)])
def test_the_odds_of_an_attack_agree_with_icepool(table, dexterity, vitality):
    table.play("/pc Ash str:13 dex:12 vit:10 int:9 pre:8")
    table.play(f"/pc Bo str:9 dex:{dexterity} vit:{vitality} int:9 pre:9")
    for arms, opening, reckless in product(ARMS, OPENINGS, ("", "reckless")):
        score, added, (light, heavy) = ARMS[arms]
        aid = (d(20) + 8 - 10).map(lambda total: 2 * (total >= 10)) if reckless else 0
        margin = d(20) + score - 10 + added + aid - (dexterity - OPENINGS[opening])
        lost = margin.map({m: heavy if m >= 5 else light * (m >= 0) for m in margin.outcomes()})
        prospect = table.answer(f"/odds @ash attack:bo {arms} {opening} {reckless}")
        harm = prospect.harm
        assert prospect.odds == reference.odds(reference.by_margin(margin, False))
        assert harm.hit == margin.probability(">=", 0)
        assert harm.badly == (margin.probability(">=", 5) if heavy > light else 0)
        assert harm.kill == lost.probability(">=", vitality)


def test_the_odds_of_avoiding_an_attack_agree_with_icepool(table):
    table.play("/pc Ash str:13 dex:12 vit:10 int:9 pre:8", "/pc Kit")
    harm = table.answer("/odds @ash attack:kit sword undefended").harm
    roll = reference.bany(2, worse=True)
    assert harm == (roll.probability("<=", 3), roll.probability(1), 0)


def armed(weapon, hostile, scores=AVERAGE):
    shoots = WEAPONS[weapon].usually_shoots
    wounds = [WOUNDS[name].penalties for name in WEAPONS[weapon].wounds(shoots)]
    return Combatant(hostile, scores, wounds, shoots)


def test_two_average_fighters_with_swords_are_done_in_three_to_six_rounds():
    found = run_to_end(estimate([armed("Sword", False), armed("Sword", True)], 2_000))
    assert sum(found.lengths[rounds] for rounds in range(3, 7)) > 0.95 * 2_000
    assert found.rounds == 4
    assert abs(found.wins - Fraction(1, 2)) < 0.05
    assert found.falls == (found.losses, found.wins)


@pytest.mark.parametrize("weapon", sorted(WEAPONS.keys() - {"Bare hands"}))
def test_any_weapon_usually_beats_bare_hands(weapon):
    assert run_to_end(estimate([armed(weapon, False), armed("Bare hands", True)], 200)).wins > 0.7


def test_a_fight_that_no_one_can_win_is_cut_short():
    feeble = Attributes(0, 10, 10, 10, 10)
    found = run_to_end(estimate([armed("Sword", side, feeble) for side in (False, True)], 5))
    assert (found.wins, found.losses, found.rounds) == (0, 0, 30)


def test_every_weapon_is_described_and_its_wounds_mend():
    for weapon in WEAPONS.values():
        assert weapon.about
        assert bool(weapon.shot) == bool(weapon.increment)
        assert all(WOUNDS[name].mends for name in weapon.blow + weapon.shot)
