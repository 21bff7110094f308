"""Finding what is meant, once a campaign has many names in it."""

import pytest

from nightbany_tui.engine.language.names import find_thing

HALE = (
    "/person Auberon Hale",
    "/place The Marigold",
    "/thread How did Hale know?",
    "/thread Hale's debt",
    "/thread Who sank the Marigold?",
)


@pytest.mark.parametrize(
    ("word", "name"),
    [("hale", "Auberon Hale"), ("marigold", "The Marigold"), ("hale's", "Hale's debt")],
)
def test_a_name_comes_before_the_threads_that_speak_of_it(table, word, name):
    table.play(*HALE)
    assert find_thing(table.state, word).name == name


def test_describing_means_the_man_and_resolving_means_the_thread(table):
    table.play("/person Lucan Verrey", "/thread Verrey walked free")
    assert table.told("/describe verrey A fixer").startswith("Lucan Verrey")
    assert table.told("/resolve verrey") == "Verrey walked free is resolved"


def test_two_people_of_one_surname_are_still_refused(table):
    table.play(*HALE, "/person Mina Hale")
    assert '"Auberon Hale" or "Mina Hale"' in table.refusal("/hide hale")


def test_a_resolved_thread_stops_competing_but_can_still_be_named(table):
    table.play("/thread Find the crew", "/resolve find", "/thread Find the ship", "/resolve find")
    assert not table.state.open_threads
    table.play("/resolve Find the crew")
    assert [each.name for each in table.state.open_threads] == ["Find the crew"]


def test_namesakes_found_by_a_prefix_are_told_apart(table):
    table.play("/person The Stevedore", "/foe The Stevedore")
    assert 'foe:"The Stevedore" or person:"The Stevedore"' in table.refusal("/rename stev Kade")


def test_an_unknown_command_is_looked_for_by_what_it_does(table):
    assert "/wait" in table.refusal("/pass")
    assert "/help lists them" in table.refusal("/xyzzy")


def test_a_prefix_goes_on_meaning_the_group_that_has_just_ended(table):
    table.play("/pc Kit", "/pc Mae", "/task Clear her name", "/finish clear")
    table.play('/group "Clear the dock" subgoals:shift,crane', "/round = 5 5")
    assert "shift: Yes" in table.told("/subgoal clear shift yes")


def test_someone_of_the_world_is_not_mistaken_for_an_unknown_character(table):
    table.play("/pc Kit", "/person Kade", "/person Judas", "/hide judas")
    assert "Kade has no sheet" in table.refusal("@kade Does the truck stop?")
    assert "Judas" not in table.refusal("@jud Does the truck stop?")


def test_a_ship_filed_as_a_person_can_become_a_place(table):
    table.play("/person The Heliotrope: a tug")
    assert "kind person → place" in table.told("/refile helio place")


def test_a_kind_can_be_put_before_a_name_in_any_command(table):
    table.play("/person Pell Sato", "/place Pell Dock")
    assert table.told("/describe place:pell Rusty") == "Pell Dock is described: Rusty"


@pytest.mark.parametrize("others", [0, 60])
def test_numbered_foes_answer_to_their_spoken_names_among_any_number_of_others(table, others):
    crew, towns = ([f"{line}{n}" for n in range(others)] for line in ("/pc Crew", "/place Town"))
    table.play(*crew, "/foe Blood Olm x2", "/place Holmsby", *towns)
    assert find_thing(table.state, "olm2").name == "Blood Olm 2"
    assert '"Blood Olm 1" or "Blood Olm 2"' in table.refusal("/rename olms Eel")
    table.play("/finish olm2", *(f"/task Job{n}" for n in range(2 * others)))
    assert table.tracker("olm2").name == "Blood Olm 2"
