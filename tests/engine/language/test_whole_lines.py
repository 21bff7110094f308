"""Amounts, times and names as people type them. No word is dropped, or slides into a name."""

import pytest

from nightbany_tui.engine.model.events import Told
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.things import link_words
from nightbany_tui.reports.search.index import Index
from nightbany_tui.reports.search.pages import in_story_order
from nightbany_tui.reports.search.query import read_query
from nightbany_tui.rules.clock import DAY, HOUR, WEEK, span_words
from nightbany_tui.rules.durations import read_span
from nightbany_tui.support.incremental import run_to_end
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.tray.preview import preview
from tests.table import ASH


@pytest.fixture
def alone(table):
    table.play('/pc Kit skill:Locks,"Old Soldier"', "/gain gold 20", "/counter 9mm 12")
    table.play('/counter "Key 2" 3', '/counter "D4" 3', "/gain tent", "/task Raft")
    table.play("/person Osric Pell", "/place The Sunken Abbey")
    return table


@pytest.fixture
def party(table):
    table.play("/pc Old Tom skill:Locks", "/pc Bo", ASH, "/gain bo rations", "/hurt bo,ash twisted")
    return table


@pytest.mark.parametrize(
    ("line", "counter", "value"),
    [
        ("/gain kit gold 3d6 = 1 2 3", "gold", 26),
        ("/gain gold 2d6 x 10 = 1 2", "gold", 50),
        ("/gain 2,500 gold", "gold", 2520),
        ("/gain kit gold 5gp", "gold", 25),
        ("/gain kit 7sp", "sp", 7),
        ("/gain two torches", "torches", 2),
        ("/gain two hundred gold", "gold", 220),
        ("/gain 2 dozen eggs", "eggs", 24),
        ("/gain rope x3", "rope", 3),
        ("/gain healing potion 2", "healing potion", 2),
        ("/spend gold 2", "gold", 18),
        ("/spend gold 5d6 = 6 6 6 6 6", "gold", 0),
        ("/spend 9mm", "9mm", 11),
        ("/spend 9m", "9mm", 11),
        ("/spend kit 9mm 3", "9mm", 9),
        ("/spend key 2", "Key 2", 2),
        ("/spend d4", "D4", 2),
        ("/spend kit ten", "tent", 0),
        ("/counter arrows 2d6 most:20 = 2 3", "arrows", 5),
    ],
)
def test_an_amount_is_a_number_or_dice_unless_it_is_a_name(alone, line, counter, value):
    alone.play(line)
    assert alone.counter("kit", counter) == value


@pytest.mark.parametrize(
    ("typed", "minutes"),
    [
        ("2h15", 135),
        ("2,5h", 150),
        ("1½ hours", 90),
        ("half a day", 12 * HOUR),
        ("an hour and a half", 90),
        ("three quarters of an hour", 45),
        ("two hours and 5 minutes", 125),
        ("for a fortnight", 2 * WEEK),
        ("1d 4h", 28 * HOUR),
        ("1d5h", 29 * HOUR),
        ("2w6 days", 20 * DAY),
        ("1d6 hours = 5", 5 * HOUR),
        ("d4+1 days + 3 hours = 2", 3 * DAY + 3 * HOUR),
        ("2d6 x 10 minutes = 1 2", 30),
        ("until dusk", 10 * HOUR),
        ("dawn", 22 * HOUR),
        ("tomorrow", 22 * HOUR),
        ("till tomorrow noon", 28 * HOUR),
        ("until 9 p.m.", 13 * HOUR),
    ],
)
def test_a_time_is_read_as_people_type_it(table, typed, minutes):
    table.play(f"/wait {typed}")
    assert table.state.minute == minutes


@pytest.mark.parametrize("minutes", [1, 90, 28 * HOUR, DAY + 20, 3 * DAY + 125, WEEK, 9 * DAY + 4])
def test_a_printed_time_can_be_typed_back_even_in_an_option(table, minutes):
    table.play(f"/task Raft time:{span_words(minutes)} rolls:3")
    assert table.tracker("raft").time == minutes


def test_a_file_keeps_the_plain_reading_of_days_and_hours():
    assert read_span("1d4h", typed=False) == 28 * HOUR


def test_any_number_or_time_in_a_command_may_be_dice_thrown_in_the_order_typed(party):
    party.play("/task Climb due:1d4 days rolls:d4+2 = 3 1")
    assert (party.tracker("climb").due, party.tracker("climb").rolls) == (3 * DAY, 3)
    told = party.told('/hurt ash Gash str-1d4 lasts:"2d6 days" heal:vit,10,1d6 hours = 2 3 4 5')
    assert "str-2 · heals on vit vs 10 every 5h · lasts 1w" in told
    party.play("/foe Rat x1d4 = 2", '/foe "Rat" x2')
    assert [t.name for t in party.state.open_trackers[1:]] == ["Rat 1", "Rat 2", "Rat 3", "Rat 4"]
    assert "part of a command" in party.refusal("/again")


def test_the_preview_gives_the_exact_risk_of_a_rolled_amount(party):
    def alarm(line):
        content = preview(ShownCampaign(party.workspace, "referee"), line)
        return run_to_end(content.pending).alarm[0].text

    assert alarm("/hurt ash Stab vit-2d6") == "† 17% that Ash dies"
    party.play("/hurt ash Stab vit-9", "/expose ash hypothermia every:1h")
    # Each hour kills on anything but a 19 or 20: half of 9/10, and half of 99/100.
    assert alarm("/wait 1d2 hours") == "† 95% that Ash dies"


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/wait 1d4h", "1d 4h for a fixed time, or 1d4 hours"),
        ("/task Climb due:2d6days", "2d6 days"),
        ("/wait 1d4", "isn't a length of time"),
        ("/wait 1h 30", "isn't a length of time"),
        ("/wait 1d4-1 hours", "at least one minute"),
        ("/wait 2d1000 years", "at most 1,000 years"),
        ("/wait 1001d6 minutes", "1,000 dice"),
        ("/gain gold 1d4-2", "can be -1"),
        ("/gain gold 10sp", "gold 10, or sp 10"),
        ("/gain gold 1.5", "isn't a whole number"),
        ("/gain gold 1 000", "Give one amount"),
        ("/gain 5 gold please", "left over"),
        ("/gain kit 5 more gold", "gold 1"),
        ("/gain +2 dagger", '"+2 dagger" as a name'),
        ("/wait 0:45", "0h45 for a length of time, or 00:45"),
        ("/hurt Stunned for 3 rounds", "lasts:"),
        ("/hurt Blinded until dawn", "lasts:"),
        ("/hurt kit 5", "hit points"),
        ("/task Bridge due dawn", "due:dawn"),
        ("/task Door dc 15", "no use for dc 15"),
        ("/foe three bandits", "x3"),
        ("/foe Orc (3)", "write x3"),
        ("/foe Dragon weak to cold", "weak:cold"),
        ("/gain a rope", "rope 1"),
        ("/gain rope, torch", "a line for each"),
        ("/gain kti gold 5", "Did you mean Kit"),
        ("/gain mae gold 5", "no character “mae”"),
        ("/gain osric silver 5", "has no sheet"),
        ("/counter gold 5 drop", "no use for amount"),
        ("/hurt Stunned 2 hours", "lasts:2 hours"),
        ("/hurt Stunned for an hour", "lasts:for an hour"),
        ("/hurt Gash 2", '"Gash 2"'),
        ("/task Climb 6", "rolls:6"),
        ("/task Climb 1h", "time:1h or due:1h"),
        ("/task Climb #raft", "no use for #raft"),
        ("/task Ritual secret", "Try “/secret /task Ritual”"),
        ("/task Climb cost:2d6", "one counter and an amount"),
        ("/foe 3 wolves", "x3"),
        ("/foe Rat x21", "1 to 20"),
        ("/foe Keeper of the secret", "quote the name"),
        ('/foe "Wolf" big', "left over"),
        ("/pc Mae Quick, Vain", '/pc Mae attr:Quick,Vain. If it is all one name, write "Mae Quick'),
        ("/pc Mae 13 12 10 9", "five scores"),
        ("/person Brutus secret", '/secret. If it is all one name, write "Brutus secret"'),
        ("/person Brutus, a traitor", "/person Brutus: a traitor"),
        ("/scene The crypt\n\nIt is dark.", "takes one line"),
        ("/secert One.\n\nTwo.", "Did you mean /secret"),
        ("2d6\nand more", "start it with \\"),
        ("@kit said the note.\nNothing else.", "start it with \\"),
    ],
)
def test_a_line_with_two_readings_is_refused_with_a_way_to_write_each(alone, line, advice):
    assert advice in alone.refusal(line)


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("/thread What is his secret", "Thread: What is his secret"),
        ("/task Find the secret", "Task: Find the secret"),
        ("/task Room 6", "Task: Room 6"),
        ('/task "Climb 6"', "Task: Climb 6"),
        ("/pc Agent 47", "Agent 47 joins"),
        ("/downtime Learn Elvish", "Downtime: Learn Elvish · Kit"),
        ("/advance old soldier Knows the drill", "Old Soldier to scale 2: Knows the drill"),
        ("/describe sunken abbey bells ring", "The Sunken Abbey is described: bells ring"),
        ("/describe osric pell: a clerk", "Osric Pell is described: a clerk"),
        ("/rename osric pell Ossie", "Osric Pell is now called Ossie"),
        ("/place C4: One.\n\nTwo.", "Place: C4 · One. Two."),
        ("/describe osric One.\n\n/undo", "Osric Pell is described: One.\n/undo"),
        ("/grant adv", "Kit gets advantage"),
    ],
)
def test_names_keep_their_own_words_and_no_others(alone, line, told):
    assert told in alone.told(line)


def test_later_lines_are_never_run(alone):
    assert alone.play("/write One.\n/undo").entry.events == (Told("One.\n/undo"),)


def test_party_stands_wherever_one_name_does(party):
    assert party.refusal("/spend party rations") == "Old Tom has no rations. Ash has no rations."
    assert party.told("/treat party twisted lasts:1h").count("lasts 1h") == 2
    party.play("/heal party", "/hurt old tom, bo winded", "/downtime party Forgery")
    assert [party.conditions(each) for each in ("tom", "bo", "ash")] == [["Winded"], ["Winded"], []]
    assert [each.name for each in party.state.open_trackers][1:] == [
        "Forgery (Bo)",
        "Forgery (Ash)",
    ]
    assert len(party.roll("@bo help:party").approach.helpers) == 2
    assert "with commas" in party.refusal("/hurt bo and ash twisted")
    assert "name of its own" in party.refusal("/group bo ash tom")
    assert "only one" in party.refusal("@bo for:ash for:tom")
    party.play("/retire party", "/recall party")
    assert len(party.state.party) == 3


@pytest.mark.parametrize("rollers", ["bo and ash", "bo, ash", "bo ash", "bo vs ash"])
def test_a_second_roller_never_becomes_part_of_the_question(party, rollers):
    assert "@Bo,ash" in party.refusal(f"@{rollers} Do we get in?")
    assert party.roll("@bo Ash is down. Can I reach him?").question.startswith("Ash is down")


def test_and_joins_members_and_loose_terms_are_understood(party):
    party.play("/pc Andrew", "/group Heist bo and ash")
    assert len(party.tracker("heist").members) == 2
    assert party.roll("@ash Can I jump (hard)? dex").approach.difficulty == 15
    assert party.roll("@ash Can I jump? dex dc 12").approach.difficulty == 12


def test_the_party_rolls_each_on_the_terms_that_are_theirs(party):
    for line in ("@party Do we get in? locks dex hard = 4 5 17", "/again = 4 5 17"):
        tom, bo, ash = party.play(line).entry.events
        assert (tom.approach.traits, bo.total, ash.way.target) == (("Locks",), 5, 15)
    assert "no trait or term" in party.refusal("@party Do we? dex swimming")


@pytest.mark.parametrize(
    ("line", "question", "terms"),
    [
        ("? Is it dry? very likely", "Is it dry?", (1, 0, 1, 0)),
        ("? Is it dry very unlikely", "Is it dry", (0, 1, 0, 1)),
        ("? Is it dry not likely", "Is it dry", (0, 1, 0, 0)),
        ("? Is it dry, likely?", "Is it dry?", (1, 0, 0, 0)),
        ("? Is it dry +1?", "Is it dry?", (0, 0, 1, 0)),
        ("? Is it dry? 50/50", "Is it dry?", (0, 0, 0, 0)),
        ("? Is rain very likely?", "Is rain very likely?", (0, 0, 0, 0)),
    ],
)
def test_degrees_of_likelihood(table, line, question, terms):
    roll = table.roll(line)
    way = roll.approach
    assert (roll.question, (way.advantages, way.disadvantages, way.plus, way.minus)) == (
        question,
        terms,
    )


def test_a_whole_word_wins_among_the_kinds_that_fit(table):
    table.play("/place B2 Cellar", "/place B21 Well", "/task Guild gives chase")
    table.play("/person The Salt Guild", "/person Ida Marsh", "/link marsh guild spies for")
    assert "B2 Cellar is described" in table.told("/describe b2 damp")
    (link,) = table.state.links.values()
    assert link_words(link, table.state.name) == "Ida Marsh spies for → The Salt Guild"


@pytest.mark.parametrize(
    ("query", "entries"),
    [("bjorn", [1, 4]), ("@michal", [2]), ("#lead", [4]), ("@marsh", [3, 5]), ("aethel", [5])],
)
def test_search_finds_plain_spellings_own_tags_and_people(table, query, entries):
    table.play("/pc Bjørn", "/pc Michał", "/person Ida Marsh", "Bjørn finds a key. #lead")
    table.play("Marsh writes to Æthel.")
    history, index = table.workspace.history, Index(Narrator(table.workspace.history))
    run_to_end(index.build())
    found = in_story_order(index.find(*read_query(history, query)))
    assert [each.number for each in found] == entries


@pytest.mark.parametrize("line", ["? unlikley", "? Is it dry likly", "? Is it dry, liekly."])
def test_a_misspelt_likelihood_is_not_taken_for_the_question(table, line):
    assert "likely" in table.refusal(line)
    assert "lively" in table.told("? Is the inn lively")


@pytest.mark.parametrize(
    ("line", "question", "advantages"),
    [
        ("? is it likely", "is it likely", 0),
        ("? does that seem very unlikely", "does that seem very unlikely", 0),
        ("? is it, likely", "is it", 1),
        ("? does she see it likely", "does she see it", 1),
    ],
)
def test_likely_stays_in_a_question_that_needs_it(table, line, question, advantages):
    roll = table.roll(line)
    assert (roll.question, roll.approach.advantages) == (question, advantages)


@pytest.mark.parametrize(
    ("line", "question"),
    [
        ("@kit's hand slips locks", "Kit's hand slips"),
        ("@kit’s pick bends? locks", "Kit’s pick bends?"),
    ],
)
def test_a_possessive_name_rolls_and_stays_in_the_statement(alone, line, question):
    roll = alone.roll(line)
    assert (roll.who, roll.question) == (alone.character("kit").id, question)
    assert roll.approach.traits == ("Locks",)


def test_a_name_that_is_itself_possessive_is_the_roller(alone):
    alone.play("/pc Kit's Ghost")
    assert alone.roll("@kit's Do I pass?").who == alone.character("ghost").id


@pytest.mark.parametrize("line", ["/ static /", "@ 0400 the lights come on"])
def test_story_that_starts_with_a_loose_mark_is_told_how_to_be_kept(alone, line):
    assert "start it with \\" in alone.refusal(line)
    assert alone.told(f"\\{line}") == line


def test_likely_is_no_term_where_the_question_needs_it(table):
    roll = table.roll("? Do I think the story is likely = 4")
    assert roll.question == "Do I think the story is likely"
    assert table.roll("? Does he think it unlikely = 4").question == "Does he think it unlikely"
    assert "highly" in table.refusal("? Does the lock give, it seems highly unlikely")


def test_a_trait_that_may_finish_a_phrase_is_asked_about(table):
    table.play("/pc Odile flaw:Vain")
    assert "if vain is a term" in table.refusal("@odile Was it all in vain")
