import pytest
from msgspec.structs import replace

from nightbany_tui.engine.play.forecasts import forecast
from nightbany_tui.reports.summary import summary, summary_text


def stash(table, audience="referee"):
    return summary(table.seen_by(audience).state)["stash"]


@pytest.fixture
def table(table):
    table.play("/pc Kit skill:Locks item:Rope", "/pc Bo")
    return table


def test_the_stash_gains_spends_and_is_saved(table):
    table.play("/gain stash oil 3", "/spend stash oil", "/counter stash gold 5 most:9")
    assert table.told("/gain stash gold 2") == "Stash gold 5 → 7"
    table.reopen()
    assert stash(table) == {"oil": 2, "gold": 7}
    assert [*summary(table.state)["characters"]] == ["Kit", "Bo"]


def test_a_character_called_stash_comes_first(table):
    table.play("/pc Stash", "/gain stash oil 3", '/gain "the stash" oil 1')
    assert (table.counter("Stash", "oil"), stash(table)) == (3, {"oil": 1})


def test_a_lone_character_need_not_be_named_except_to_give(table):
    table.play("/remove bo", "/gain oil 2", "/gain stash oil 5", "/give stash kit oil")
    assert (table.counter("kit", "oil"), stash(table)) == (3, {"oil": 4})
    table.refusal("/give stash oil")


def test_giving_undoes_in_one_step_and_takes_party_and_dice(table):
    table.play("/gain stash oil 5", "/give stash party oil 2")
    assert (table.counter("kit", "oil"), table.counter("bo", "oil")) == (2, 2)
    table.play("/undo", "/give stash bo oil 2d6 = 6 6")
    assert (table.counter("bo", "oil"), stash(table)) == (5, {})


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("/give kit kit rope", "both giving and taking"),
        ("/give kit bo rope 2", "has 1 Rope"),
        ("/give kit bo willpower", "can't be handed over"),
        ("/give kit bo locks", "has no locks"),
        ("/give stash bo oil 3", "can hold only 2"),
        ("/give stash party oil 2", "has 1 oil"),
        ("/gain stash", "no willpower"),
    ],
)
def test_what_cannot_be_handed_over_is_refused(table, line, reason):
    table.play("/gain stash oil 3", "/counter bo oil 0 most:2")
    assert reason in table.refusal(line)


def test_an_item_takes_its_die_and_reroll_through_the_stash(table):
    table.play("/trait kit rope reroll:1", "/give kit stash rope")
    assert stash(table) == {"Rope": 1}
    table.refusal("@kit Climb? rope")
    table.play("/give stash bo rope")
    way = table.roll("@bo Climb? rope").way
    assert (way.dice, way.rerolls, stash(table)) == (2, (1,), {})


def test_an_item_and_its_count_are_one_thing(table):
    table.play("/gain kit rope 2", "/give kit bo rope")
    assert "Locks, Rope ×2 · willpower 3/3\n" in summary_text("", table.state)
    table.play("/trait kit rope name:Cord", "/counter bo rope drop")
    assert table.character("kit").count("cord") == 2
    assert table.character("kit").stock("rope") is table.character("bo").stock("rope") is None


def test_different_items_of_one_name_are_not_merged(table):
    table.play("/trait bo Rope kind:item reroll:6")
    assert "a different Rope" in table.refusal("/give kit bo rope")


def test_a_counter_lends_a_die_until_it_runs_out(table):
    table.play("/gain bo oil", "/task Door rolls:9")
    plain = forecast(table.state, table.tracker("door"))
    assert table.roll("@bo Open it? oil #door = 3 3").way.dice == 2
    assert forecast(table.state, table.tracker("door")) != plain
    table.play("/spend bo oil", "/spend kit rope")
    assert forecast(table.state, table.tracker("door")) == forecast(
        table.state, replace(table.tracker("door"), habits=())
    )
    assert table.refusal("/again") == "Bo has no oil left."
    assert table.refusal("@kit Climb? rope") == "Kit has no Rope left."


def test_a_counter_spoils_no_short_form_or_note(table):
    table.play("/gain kit lockpicks", "/gain kit gold")
    assert table.roll("@kit Open it? lo").approach.traits == ("Locks",)
    assert table.roll("@kit Open it? lockp").approach.traits == ("lockpicks",)
    assert table.told("/secret @kit stole the gold") == "Secret: @kit stole the gold"


def test_the_stash_pays_the_rest_of_a_cost_and_gets_its_share_back(table):
    table.play("/gain bo oil 1", "/gain stash oil 3", "/task Door cost:oil,3", "@bo #door = 6")
    assert (table.counter("bo", "oil"), stash(table)) == (0, {"oil": 1})
    assert "Bo and the stash have 1 oil" in table.refusal("@bo #door")
    table.take("save the oil")
    assert (table.counter("bo", "oil"), stash(table)) == (1, {"oil": 3})
    table.play("/overrule no")
    assert (table.counter("bo", "oil"), stash(table)) == (0, {"oil": 1})


def test_the_stash_pays_for_an_advantage_and_the_oracle_but_not_a_foe(table):
    table.play("/gain stash oil 3", "/task Door cost:oil", "/foe Rat skill:Biting")
    table.play("@bo Slip through? spend:oil", "? Does it give? #door")
    assert "Rat has no oil" in table.refusal("@rat #door")
    assert stash(table) == {"oil": 1}


def test_forecasts_count_the_stash_once(table):
    table.play("/gain stash oil 3", "/task Door cost:oil", "/task Gate rolls:3", "@bo #door = 4")
    table.play("@bo #gate = 4")
    door, gate = (forecast(table.state, table.tracker(name)) for name in ("door", "gate"))
    assert door.endings == gate.endings
    table.play("/group Haul kit bo rounds:2 cost:oil")
    shared = forecast(table.state, table.tracker("haul"))
    table.play("/give stash party oil")
    assert forecast(table.state, table.tracker("haul")) == shared


def test_the_stash_and_gear_keep_secrets(table):
    table.play("/gain stash oil", "/secret /gain stash idol 2", "/give stash bo idol")
    table.play("/secret /gain kit rope 2")
    assert table.seen_by("players").state.characters[1].count("rope") == 3
    table.play("/hide kit rope", "/hide stash oil")
    assert stash(table, "players") == {}
    assert not any(word in table.journal("players").lower() for word in ("idol", "rope", "oil"))
    table.play("/reveal stash idol")
    assert stash(table, "players") == {"idol": 1}


def test_a_weapon_that_has_run_out_is_not_attacked_with(table):
    table.play("/pc Ash str:13 dex:12 vit:10 int:9 pre:11", "/foe Orc 11 11 11 11 11")
    table.play("/gain ash sword", "/spend ash sword")
    assert "no sword left" in table.refusal("@ash attack:orc sword").lower()


def test_an_offer_to_lose_more_of_a_cost_falls_on_the_stash_too(table):
    table.play("/pc Zed", "/counter zed amber 1", "/gain stash amber 2", "/task Dig cost:amber")
    table.play("@zed #dig = 1")
    table.take("lose 1 amber")
    assert table.state.stash.count("amber") == 1
    table.play("/overrule yes")
    assert (table.counter("Zed", "amber"), table.state.stash.count("amber")) == (0, 2)


def test_a_purchase_is_paid_for_in_the_same_line_and_the_stash_pays_the_rest(table):
    table.play("/gain kit gold 3", "/gain stash gold 10", "/gain kit oil 2 cost:gold,5")
    assert (table.counter("kit", "oil"), table.counter("kit", "gold")) == (2, 0)
    table.play("/gain stash tent cost:gold,2", "/gain kit gold 4 cost:rope")
    assert stash(table) == {"gold": 6, "tent": 1}
    assert table.counter("kit", "rope") == 0
    assert "have 10 gold, and it costs 11" in table.refusal("/gain kit map cost:gold,11")
