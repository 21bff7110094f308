"""The command language. An ordinary line never quietly does the wrong thing."""

import pytest

from nightbany_tui.engine.language.parser import LONGEST_STORY
from nightbany_tui.engine.model.events import Told
from nightbany_tui.engine.model.things import Approach
from nightbany_tui.support.quoting import quote
from tests.engine.strategies import AWKWARD_NAMES
from tests.table import ASH


@pytest.fixture(autouse=True)
def party(table):
    table.play(ASH, '/pc Kit attr:Brave,"Old Soldier" skill:Locks', "/pc Will")
    table.play("/foe Minotaur strong:brawn weak:mind", "/counter kit arrows 5")


@pytest.mark.parametrize(
    "line",
    [
        "@kit Can I hit? #minotaur",
        "@KIT #MINO Can I hit?",
        "@kit Can I hit the #minotaur?",
        "@kit Can I dodge #minotaur's horns?",
        "@kit I charge the #minotaur. Do I hit?",
        "@kit Can I hit it (#minotaur)?",
        "@kit vs:will #minotaur",
        "@kit Can I hit? (#minotaur)",
        "@kit Can I hit? #mino, adv.",
        "@ Kit #minotaur!",
        "? Does the roof fall on the #minotaur",
    ],
)
def test_a_tag_counts_wherever_it_stands(table, line):
    assert table.roll(line).toward == table.tracker("minotaur").id


@pytest.mark.parametrize(
    ("line", "question", "terms"),
    [
        ("@kit brave Can I jump?", "Can I jump?", {"traits": ("Brave",)}),
        ("@kit old soldier Can I?", "Can I?", {"traits": ("Old Soldier",)}),
        ("@kit brave, locks: can I?", "can I?", {"traits": ("Brave", "Locks")}),
        ("@kit Brave the storm?", "Brave the storm?", {"traits": ("Brave",)}),
        ("@kit brawn Can I hit? #mino", "Can I hit?", {"fronts": ("brawn",)}),
        ("@kit +1 jump?", "jump?", {"plus": 1}),
        ("@ash dex hard climb it?", "climb it?", {"attribute": "dexterity", "difficulty": 15}),
        ("@ash dex Climb it?", "Climb it?", {"attribute": "dexterity"}),
        ("@ash d", "", {"attribute": "dexterity"}),
        ("@kit So can I jump?", "So can I jump?", {}),
        ("@kit A can of beans?", "A can of beans?", {}),
        ("@kit Am I brave? Am I? adv", "Am I brave? Am I?", {"advantages": 1}),
        ("? Is it locked likely", "Is it locked", {"advantages": 1}),
        ("? Is it locked, unlikely.", "Is it locked", {"disadvantages": 1}),
        ("? Is it locked? Likely.", "Is it locked?", {"advantages": 1}),
        ("? Is it locked? (likely, +1)", "Is it locked?", {"advantages": 1, "plus": 1}),
        ("@kit Can I? oldsoldier", "Can I?", {"traits": ("Old Soldier",)}),
        ("? likely Is it locked?", "Is it locked?", {"advantages": 1}),
        ("? Is it likely?", "Is it likely?", {}),
        ("? Is it even", "Is it even", {}),
        ("?", "", {}),
    ],
)
def test_the_question_and_its_terms_are_told_apart(table, line, question, terms):
    roll = table.roll(line)
    assert (roll.question, roll.approach) == (question, Approach(**terms))


@pytest.mark.parametrize(
    ("line", "who"),
    [
        ("@ Ash dex", "Ash"),
        ("@ Can I?", "Kit"),
        ("@ Will I live?", "Kit"),
        ("@ Will Can I?", "Will"),
    ],
)
def test_a_lone_at_sign_is_the_last_roller_unless_a_name_follows(table, line, who):
    table.play("@kit")
    assert table.state.name(table.roll(line).who) == who


@pytest.mark.parametrize(
    "ending", ["Can I? #bar the door", "Can I #bar-the-door?", "#BarTheDoor Can I?"]
)
def test_a_tag_of_several_words_needs_no_quotes(table, ending):
    table.play('/task "Bar the door"', '/task "Bar the window"')
    assert table.state.name(table.roll(f"@kit {ending}").toward) == "Bar the door"


def test_a_name_in_a_term_may_keep_its_at_sign(table):
    roll = table.roll("@kit help:@ash vs:@will")
    assert table.state.name(*roll.approach.helpers) == "Ash"
    assert table.state.name(roll.against.who) == "Will"


def test_a_member_is_never_taken_for_the_start_of_an_option(table):
    table.play("/group One kit will PERS", "/pc Percy")
    assert table.tracker("one").personal
    assert "Percy or personal" in table.refusal("/group Two kit will per")
    table.play("/rename percy Per", "/group Two kit will per")
    assert (len(table.tracker("two").members), table.tracker("two").personal) == (3, False)


def test_options_and_difficulties_may_be_spelt_out(table):
    table.play("/pc Rue Strength:13 dexterity:12 vital:10 intuition:9 presence:11")
    assert table.attributes("rue") == table.attributes("ash")
    table.play("/pc Mae attributes:Quick skills:Ropes flaws:Vain")
    assert [each.kind for each in table.character("mae").traits] == ["attr", "skill", "flaw"]
    assert "vit vs 15 every 2h" in table.told("/hurt rue Gash str-1 heal:vitality,Hard,2h")


def test_terms_after_vs_are_the_opponents(table):
    roll = table.roll("@kit brave vs:ash str +2")
    assert roll.approach == Approach(traits=("Brave",))
    assert roll.against.approach == Approach(attribute="strength", plus=2)


def test_a_word_that_is_two_things_is_refused_with_a_way_to_say_which(table):
    table.play("/trait kit Mind kind:attr")
    assert "trait:Mind or front:mind" in table.refusal("@kit mind #minotaur")
    assert table.roll("@kit front:mind #minotaur").approach == Approach(fronts=("mind",))


@pytest.mark.parametrize(
    "line",
    [
        "d6 goblins burst in",
        "1984",
        "d6 = the only die we own",
        "2 + 2 = 4",
        "One.\n\n/undo\n@kit\n2d6",
        "1" + " " * (LONGEST_STORY - 2) + "x",
        '"' * LONGEST_STORY,
        "9" * LONGEST_STORY,
    ],
    ids=lambda line: line[:20],
)
def test_story_is_kept_whole_and_never_run(table, line):
    assert table.play(line).entry.events == (Told(line),)


def test_a_backslash_makes_anything_story_and_a_secret_may_run_to_paragraphs(table):
    assert table.play("\\/undo").entry.events == (Told("/undo"),)
    assert table.play("/secret One.\n\nTwo.").entry.events == (Told("One.\n\nTwo.", secret=True),)


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("/hurt ash Gash dex -2", "as one word"),
        ("/hurt ash Gash -2 dex heal:vit,10,1h", "as one word"),
        ("/hurt ash Gash dex2 lasts:1h", "as one word"),
        ("/hurt ash Gash str-1 dex -2", "as one word"),
        ("/hurt ash Twsted ankle", '"Twisted ankle"'),
        ("/hurt ash hypothermia", "/expose"),
        ("/pc Mae concept:Old soldier", "left over"),
        ("/pc Mae attr Witch", "attr:Witch"),
        ("/pc Mae str13", "str:13"),
        ("/pc Mae nightksy", "nightsky"),
        ("/pc Mae skill:", "needs a value"),
        ("/pc Mae str:13", "Missing: dex"),
        ('/pc "Mae', "never closed"),
        ("/task Raft rolls 6", "rolls:6"),
        ("/task Raft 6 rolls", "rolls:6"),
        ("/task Raft time=1h", "time:1h"),
        ("/foe Dark Secret", "quote the name"),
        ("/counter kit arrows -2", "no use for -2"),
        ("/gain kit -2", "no use for -2"),
        ("/gain kit arows 2", "Did you mean arrows"),
        ("/roll d20 dc=15", "leave a space"),
        ("/declare yes but @kit Can I?", "yes-but"),
        ("/try kit Can I?", "Start with @"),
        ("/odds minotaur", "with #"),
        ("@kit barve", "Did you mean Brave"),
        ("@ash hard", "Name the attribute"),
        ("@ash dex hard easy", "Choose one"),
        ("@kit brave = 5 2", "Too many faces"),
        ("@kit = 5", "Too few faces"),
        ("@...", "no character"),
        ("2d6 = 3 and 4", "After ="),
        ("/table weather =", "as one number"),
        ("? = 7", "no face 7"),
        ("/hurt ash twisted = 5", "Too many faces"),
        ("/heal ash twisted = 5", "After ="),
        ("/udno", "Try “/undo”"),
        ("3", "no offer 3"),
    ],
)
def test_a_slip_is_refused_with_advice(table, line, advice):
    assert advice in table.refusal(line)


def test_a_list_may_have_spaces_after_its_colon_and_commas(table):
    table.play("/pc Mae Rose skill: Locks, Ropes flaw:Proud")
    assert [trait.name for trait in table.character("Mae Rose").traits] == [
        "Locks",
        "Ropes",
        "Proud",
    ]


def test_a_new_name_is_literal_and_so_is_a_condition_with_its_own_penalties(table):
    table.play("/pc As", "/task Mino", "/hurt ash Twist dex-1", '/foe "Dark Secret"')
    assert table.state.name(table.roll("@as #mino").who) == "As"
    assert (table.tracker("mino").kind, table.conditions("ash")) == ("task", ["Twist"])


@pytest.mark.parametrize("name", [each for each in AWKWARD_NAMES if each not in ("Kit", "Will")])
def test_any_text_may_be_a_name(table, name):
    word = quote(name)
    table.play(f"/pc {word}", f"/task {word}", f"/hurt {word} {word} wound:note")
    roll = table.roll(f"@{word} Can I? #{word} = 5")
    table.reopen()
    shown = name.replace("e\u0308", "ë")
    assert (table.state.name(roll.who), table.state.name(roll.toward)) == (shown, shown)
    assert f"{shown}  Can I?" in table.journal()


def test_names_match_however_they_are_composed_or_quoted(table):
    table.play("/pc “Zoë O'Hara”")
    rollers = {table.roll(line).who for line in ("@zoe\u0308", "@ZOE", "@o’hara", '@"zoë o"')}
    assert rollers == {table.character("Zoë O'Hara").id}


@pytest.mark.parametrize(
    ("line", "limit"),
    [
        ("d1!", "can't explode"),
        ("d0", "at least one side"),
        ("999999999d6", "1,000"),
        ("1001d6", "1,000 dice"),
        ("d6+" * 50 + "d6", "50 terms"),
        ("x" * (LONGEST_STORY + 1), "50,000"),
        ("? " + "x" * 2_000, "2,000"),
        ("/" + "x" * 40_000, "no command"),
        ("/pc " + "x" * 81, "80 characters"),
        ("/task Raft rolls:201", "to 200"),
        ("/group Solo kit", "2 to 12"),
        ("/wait 0m", "at least one minute"),
        ("/expose ash heat every:-1h", "forward"),
        ("/wait 1001y", "1,000 years"),
    ],
    ids=lambda text: text[:20],
)
def test_limits_are_stated(table, line, limit):
    reason = table.refusal(line)
    assert limit in reason
    assert len(reason) < 250


def test_years_pass_quietly_but_not_under_a_hazard(table):
    table.play("/wait 9999w", "/expose ash hypothermia")
    assert "5,000 tests" in table.refusal("/wait 9999w")


@pytest.mark.parametrize(
    ("line", "most"), [("/pc P{}", 200), ("/task T{}", 200), ("/hurt kit W{} wound:note", 50)]
)
def test_there_is_a_limit_to_how_many(table, line, most):
    held = {"/pc": 3, "/task": 1, "/hurt": 0}[line.split()[0]]
    table.play(*(line.format(number) for number in range(held, most)))
    assert f"t most {most}" in table.refusal(line.format("x"))


def test_a_remark_after_the_question_mark_is_explained(table):
    assert "Only terms can follow" in table.refusal("@ash Can I? They are three short. pre easy")
