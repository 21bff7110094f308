"""What a game needs once it has many scenes, names and threads behind it."""

import pytest

from nightbany_tui.engine.names import find_thing
from tests.table import ASH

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
    assert "/wait" in table.refusal("/clock")
    assert "/help lists them" in table.refusal("/xyzzy")


@pytest.mark.parametrize(
    ("until", "moment"),
    [
        ("20:00", "Day 1, 20:00"),
        ("until 7:30", "Day 2, 07:30"),
        ("until 08:00", "Day 2, 08:00"),
        ("day 3 6:00", "Day 3, 06:00"),
        ("until 8.15 PM", "Day 1, 20:15"),
        ("noon", "Day 1, 12:00"),
        ("until midnight", "Day 2, 00:00"),
    ],
)
def test_waiting_until_an_hour(table, until, moment):
    table.play(f"/wait {until}")
    assert table.state.moment() == moment


@pytest.mark.parametrize(
    ("until", "why"),
    [("day 1 7:00", "has gone"), ("until dawn", "Try 21:30"), ("until 8", "Try 21:30")],
)
def test_an_hour_that_is_past_or_unclear_is_refused(table, until, why):
    assert why in table.refusal(f"/wait {until}")


def test_waiting_for_one_condition_goes_on_past_the_others(table):
    table.play(ASH, "/hurt ash Graze str-1 lasts:1h", "/hurt ash Crushed leg dex-4 lasts:9d")
    table.play("/wait healed leg")
    assert (table.state.minute, table.conditions("ash")) == (9 * 24 * 60, [])


def test_a_prefix_goes_on_meaning_the_group_that_has_just_ended(table):
    table.play("/pc Kit", "/pc Mae", "/task Clear her name", "/finish clear")
    table.play('/group "Clear the dock" subgoals:shift,crane', "/round = 5 5")
    assert "shift: Yes" in table.told("/subgoal clear shift yes")


def test_a_scene_can_be_taken_out_of_its_adventure(table):
    table.play("/adventure Claim", "/task Vault adventure:claim", "/adjust vault adventure:none")
    table.play("/finish vault")
    assert not table.tracker("claim").marks


def test_the_oracles_twist_can_be_read_as_good_news_or_bad(table):
    table.play("? Did the alarm sound? = 6")
    table.take("bad news")
    assert table.state.idea.source == "no-and"
    table.play("1")
    assert table.state.idea.source == "yes-and"


def test_a_task_that_ends_on_a_but_offers_a_prompt_for_it(table):
    table.play("/task Raft rolls:2", "? #raft = 6", "? #raft = 5")
    table.take("the ending: but what?")
    assert table.state.idea.source == "no-but"


def test_a_kept_prompt_is_named_in_full(table, home):
    (home / "tables").mkdir()
    (home / "tables" / "clue.txt").write_text("Someone makes an enemy who will not let this go.\n")
    table.play("/table clue", "0")
    (thread,) = table.state.open_threads
    assert (thread.name, thread.text) == ("Someone makes an enemy who will not let this go", "")


@pytest.mark.parametrize(
    ("name", "kind"),
    [("Names", "person"), ("Dock NPCs", "person"), ("Town names", "place"), ("Omens", "thread")],
)
def test_a_tables_name_says_what_its_results_are_kept_as(table, home, name, kind):
    (home / "tables").mkdir()
    (home / "tables" / f"{name}.txt").write_text("Pell\n")
    table.play(f"/table {name}")
    table.take(f"keep as a {kind}")
    assert [each.kind for each in table.state.lore.values()] == [kind]


def test_with_no_tables_the_refusal_says_where_they_go(table, home):
    assert str(home / "tables") in table.refusal("/table weather")


def test_ideas_follow_the_campaigns_genre(table):
    table.play("/rule genre space", *["/idea person"] * 40)
    genres = {part.split(":")[1] for part in table.state.recent_ideas}
    assert "space" in genres
    assert not genres & {"fantasy", "modern"}


def test_a_new_scene_leaves_no_roll_or_idea_in_the_tray(table):
    table.play("? = 6", "1", "/scene The lounge")
    assert table.offers() == {}
    assert "in this scene" in table.refusal("/again")


def test_willpower_that_would_buy_nothing_is_kept(table):
    table.play("/pc Kit attr:Sharp,Stubborn")
    assert "keeps the willpower" in table.told("@kit sharp stubborn spend = 2 1")
    assert table.counter("kit") == 3
    table.play("/reroll = 6", "@kit sharp spend = 2 1")
    assert table.counter("kit") == 1


def test_a_complication_has_one_sign_wherever_it_is_told(table):
    table.play(ASH, "/foe Ogre strong:brawn")
    told = table.told("@ash str brawn #ogre = 10")
    assert "vs 10 +2 complication" in told
    assert "strong front is a +2 complication" in told


def test_steps_quoted_as_one_are_still_steps(table):
    table.play('/task Code steps:"Get close, Hear the tune,Confirm it"')
    assert table.tracker("code").steps == ("Get close", "Hear the tune", "Confirm it")


@pytest.mark.parametrize(("time", "minutes"), [("30m", 360), ("4h", 480)])
def test_a_scenes_own_time_is_part_of_what_the_adventure_allows_it(table, time, minutes):
    table.play(
        "/adventure Claim due:3d time:6h", f"/task Vault rolls:2 time:{time} adventure:claim"
    )
    table.play("? #vault = 5", "? #vault = 5")
    assert table.state.minute == minutes


def test_a_finished_foe_can_be_counted_as_a_scene_but_only_once(table):
    table.play("/adventure Claim", "/foe Thug minion", "? #thug = 5")
    assert "is now a scene of Claim" in table.told("/adjust thug adventure:claim")
    assert (table.tracker("claim").progress, table.state.minute) == (1, 30)
    assert "already counted" in table.refusal("/adjust thug adventure:claim")
    assert "can't be a scene" in table.refusal("/adjust claim adventure:claim")


def test_an_adventure_stays_open_until_its_deadline_for_a_last_short_scene(table):
    table.play("/adventure Claim due:8h time:4h", "/task Vault adventure:claim", "/wait 7h")
    told = table.told("? #claim = 5")
    assert (table.tracker("claim").progress, table.state.minute) == (1, 480)
    assert "out of time" in told
    assert "Vault goes on, but can no longer count for Claim" in told


def test_a_scene_whose_own_time_ends_on_the_deadline_counts(table):
    table.play("/adventure Claim due:1h time:1h", "/task Vault rolls:1 time:1h adventure:claim")
    table.play("/progress vault 4", "? #vault = 5")
    assert table.tracker("claim").progress == 1


def test_a_task_that_ends_before_its_deadline_says_why(table):
    table.play("/task Raft due:8h time:4h")
    assert "no time for another roll" in table.told("/wait 5h")


def test_someone_of_the_world_is_not_mistaken_for_an_unknown_character(table):
    table.play("/pc Kit", "/person Kade", "/person Judas", "/hide judas")
    assert "Kade has no sheet" in table.refusal("@kade Does the truck stop?")
    assert "Judas" not in table.refusal("@jud Does the truck stop?")


def test_a_ship_filed_as_a_person_can_become_a_place(table):
    table.play("/person The Heliotrope: a tug")
    assert "kind person → place" in table.told("/refile helio place")


def test_a_twist_is_usually_about_someone_who_is_at_hand(table):
    table.play("/person Teo Marchetti", *(f"/person Docker {n}" for n in range(9)))
    table.play(*["Rain."] * 30)
    named = []
    for _ in range(100):
        table.play("Teo coughs.", "/idea yes-but")
        named += map(table.state.name, table.state.idea.about)
    assert len(named) / 2 < named.count("Teo Marchetti") < len(named)


def test_a_task_that_could_stop_gives_the_odds_of_pushing_on(table):
    table.play("/task Reach rolls:3", "/progress reach 4")
    sixths = [chance * 6 for chance in table.answer("/odds #reach").pushing_on]
    assert sixths == [0, 0, 1, 2, 2, 1]


def test_waiting_for_what_is_next_stops_at_a_downtime_roll(table):
    table.play(ASH, "/hurt ash Rib str-1 heal:vit,10,1w", "/downtime ash Forgery time:1d rolls:1")
    assert "1 roll now due" in table.told("/wait next")
    assert table.state.minute == 24 * 60
    table.play("/wait next")
    assert table.state.minute == 7 * 24 * 60


def test_a_wound_that_time_will_not_mend_says_so(table):
    table.play("/pc Kit")
    assert "until cured" in table.told('/hurt kit "Cut finger" wound:flaw')


def test_a_kind_can_be_put_before_a_name_in_any_command(table):
    table.play("/person Pell Sato", "/place Pell Dock")
    assert table.told("/describe place:pell Rusty") == "Pell Dock is described: Rusty"


def test_a_success_that_does_not_move_a_large_group_is_said_to_count(table):
    table.play("/pc Kit", "/pc Mae", "/group Haul rounds:4")
    assert "stays at 0 · counted, but not yet a whole step" in table.told("@kit #haul = 5")


def test_advancing_an_attribute_points_to_the_sheet(table):
    table.play(ASH)
    assert "/sheet" in table.refusal("/advance ash int Can plot any burn")


def test_an_export_says_when_it_has_left_secrets_out(table):
    table.play("Rain.")
    assert table.answer("/export").startswith("Exported to")
    table.play("/secret It is acid.")
    assert table.answer("/export").startswith("Exported, without its secrets, to")
    assert table.answer("/export secrets").startswith("Exported to")


def test_a_remark_after_the_question_mark_is_explained(table):
    table.play(ASH)
    assert "Only terms can follow" in table.refusal("@ash Can I? They are three short. pre easy")
