"""What the referee types to keep a secret, and what each line then records as secret."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nightbany_tui.engine.language.parser import parse
from nightbany_tui.engine.language.refusals import Redirect
from nightbany_tui.engine.language.secret_halves import as_typed, split_halves
from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.engine.model.changes import Unmasked
from nightbany_tui.engine.model.events import Closed, Counted, Noted, Rolled, Told, Waited
from nightbany_tui.engine.model.secrecy import public_state
from nightbany_tui.engine.play.offers import offers
from tests.table import ASH


@pytest.fixture
def party(table):
    table.play("/pc Kit", "/pc Bo", ASH)
    return table


def hidden(table):
    return sorted(filter(None, map(table.state.name, table.state.hidden)))


def shown(table, line):
    """The events of a line that the players are shown."""
    return [each for each in table.play(line).entry.events if not each.secret]


def lore(table, name):
    (found,) = (each for each in table.state.lore.values() if each.name == name)
    return found


@pytest.mark.parametrize(
    ("line", "name"),
    [
        ("/person Judas: a traitor", "Judas"),
        ("/pc Wolf", "Wolf"),
        ("/foe Olm weak:light", "Olm"),
        ("/task Ritual", "Ritual"),
        ("/group Ambush kit bo", "Ambush"),
        ("/hurt kit Cursed wound:bane", "Cursed"),
        ("/expose kit hypothermia", "Hypothermia"),
        ("/grant kit +1", "+1"),
        ("/link kit bo are twins", "are twins"),
        ("/define Mark dex-1", "Mark"),
    ],
)
def test_what_a_secret_line_makes_is_hidden_until_its_entry_is_revealed(party, line, name):
    before = public_state(party.state)
    assert shown(party, f"/secret {line}") == []
    party.reopen()
    assert hidden(party) == [name]
    assert not any(map(public_state(party.state).find, party.state.hidden))
    assert public_state(party.state).characters == before.characters
    party.play("/reveal 4")
    assert hidden(party) == []
    party.play("/hide 4")
    assert hidden(party) == [name]


@pytest.mark.parametrize("line", ["1d20", "? Is he lying?", "@kit", "@ash dex hard", "/idea"])
def test_any_roll_can_be_secret_and_so_is_its_repeat(party, line):
    assert shown(party, f"/secret {line}") == []
    assert not isinstance(party.workspace.history.standing[-1].events[0], Told)
    assert shown(party, "/again") == []


@pytest.mark.parametrize(
    ("typed", "note"),
    [
        ("@kit is the traitor", "@kit is the traitor"),
        ("@nobody did it", "@nobody did it"),
        (r"\2d6 goblins", "2d6 goblins"),
        (r"\/undo", "/undo"),
    ],
)
def test_plain_words_are_a_note(party, typed, note):
    assert party.play(f"/secret {typed}").entry.events == (Told(note, secret=True),)


@pytest.mark.parametrize("line", ["/undo", "/export", "/scene X", "/session", "/rule death off"])
def test_what_cannot_be_secret_is_refused(party, line):
    assert "can't be secret" in party.refusal(f"/secret {line}")


def test_a_mistyped_secret_line_is_refused_and_never_played_in_public(party):
    assert "Try “/secret /person Judas”" in party.refusal("/secret /persno Judas")
    assert "For a note" in party.refusal("/secret @ash dex hrad")


@pytest.mark.parametrize(
    "line",
    [
        "@kit Can I stop it? #ritual = 5",
        "@kit Does the #ritual fail? = 5",
        "/progress ritual",
        "/describe judas a baker",
        "/rename judas Baker",
        "/link judas kit hunts",
        "@wolf Do I bite? = 5",
        "@kit Do I flee? vs:wolf",
        "/hurt wolf Gash wound:note",
        "/hurt bo Mark",
        "/heal kit cursed",
        "/gain kit corruption 1",
        "/remove judas",
    ],
)
def test_a_line_that_names_something_hidden_is_secret(party, line):
    prepared = "/task Ritual", "/person Judas", "/pc Wolf", "/define Mark dex-1"
    prepared += "/hurt kit Cursed wound:note", "/counter kit corruption 2"
    party.play("/thread Where is Judas now?", *(f"/secret {each}" for each in prepared))
    events = shown(party, line)
    assert party.workspace.history.standing[-1].secret
    assert [e for e in events if not getattr(e, "changes", None)] == []
    assert public_state(party.state).characters[1].counter("corruption") is None


def test_a_hidden_character_is_not_taken_for_part_of_a_name(table):
    table.play("/pc Kit", "/secret /pc Wolf", "/hurt wolf Gash")
    assert (table.conditions("wolf"), table.conditions("kit")) == (["Gash"], [])
    table.play("/reveal wolf")
    assert hidden(table) == []


def test_offers_rerolls_and_ideas_of_a_secret_roll_are_secret(party):
    party.play("/secret @kit Do I notice? = 1")
    assert shown(party, "1") == []
    assert shown(party, "0") == []
    assert len(hidden(party)) == 1
    assert [type(each) for each in shown(party, "/reroll = 5")] == [Counted]
    assert shown(party, "/overrule no") == []


def test_a_secret_roll_leaves_the_public_offers_and_stakes(party):
    party.play("@kit Do I climb? = 1", '/stakes yes:"We slip past"')
    before = party.offers()
    party.play("/secret 1d20")
    assert party.offers() == before
    party.play('/secret /stakes no:"He knows"')
    assert party.roll("/secret @bo Do I notice? = 1").stakes[1] == "He knows"
    assert {n: each.label for n, each in offers(public_state(party.state)).items()} == before
    party.play("/public /reroll = 5")
    assert (party.state.roll.question, party.state.roll.secret) == ("Do I climb?", False)
    assert "We slip past" in party.roll("? Do we?").stakes
    assert "was public" in party.refusal("/secret /overrule no-and")


def test_a_hidden_cause_counts_but_is_not_among_the_reasons(party):
    party.play("/secret /hurt ash Cursed dex-2", "/secret /grant ash +1 why:Omen")
    roll, note, *_ = party.play("@ash Leap? dex = 10").entry.events
    assert (roll.secret, roll.why, roll.way.score, roll.way.aids) == (False, (), 10, 1)
    assert isinstance(note, Noted) and note.secret
    assert "Cursed" in note.text and "Omen" in note.text


def test_the_clock_tests_hidden_things_in_secret_and_asks_for_no_die(party):
    party.play("/secret /hurt kit Cursed wound:note heal:vit,10,1h", "/rule real-dice on")
    party.play("/secret /expose bo hypothermia", "/secret /task Ritual due:1h")
    events = party.play("/wait 9h").entry.events
    assert [type(each) for each in events if not each.secret] == [Waited]
    assert any(isinstance(each, Closed) for each in events)
    assert not public_state(party.state).conditions


def test_a_public_line_keeps_the_hidden_parts_of_a_sheet(party):
    party.play("/secret /counter kit corruption 2", "/secret /trait kit Marked kind:flaw")
    party.play("/gain kit gold 3", "/sheet kit flaw:Proud")
    assert party.counter("kit", "corruption") == 2
    assert {t.name: t.secret for t in party.character("kit").traits} == {
        "Marked": True,
        "Proud": False,
    }
    party.play("/reveal corruption", "/hide kit gold")
    counters = public_state(party.state).characters[1].counters
    assert [each.name for each in counters] == ["willpower", "corruption"]


def test_party_means_those_that_the_players_know(party):
    party.play("/secret /pc Wolf", "/hurt party Soaked wound:note")
    assert party.conditions("wolf") == []
    rolls = [e for e in shown(party, "@kit,bo Do we?") if isinstance(e, Rolled)]
    assert len(rolls) == 2
    party.play("@kit Do I? = 6")
    assert "Wolf" not in str(party.offers())


def test_a_hidden_name_blocks_no_public_one_and_is_settled_on_revealing(party):
    party.play("/secret /foe Rat x2", "/foe Rat x2", "/secret /person Pell", "/person Pell")
    assert [each.name for each in party.state.open_trackers] == ["Rat 1", "Rat 2"] * 2
    assert not party.roll('@kit Hit? #"Rat 1" = 3').secret
    assert party.roll('/secret @kit Hit? #"Rat 1" = 3').toward in party.state.hidden
    party.play("/describe pell a clerk", "/secret /describe pell a spy //")
    assert [each.text for each in party.state.lore.values()] == ["a spy", "a clerk"]
    assert "as:" in party.refusal("/reveal pell")
    party.play('/reveal pell as:"Other Pell"', '/reveal "Rat 1" as:"Rat 3"')
    assert hidden(party) == ["Rat 2"]


@pytest.mark.parametrize(
    "line", ["/describe judsa x", "@wlof", "/public /heal kit", "/progress", "/round", "/wait next"]
)
def test_secrets_change_no_refusal(party, line):
    before = party.refusal(line)
    prepared = "/person Judas", "/pc Wolf", "/hurt kit Cursed lasts:1h", "/group Ambush kit bo"
    party.play(*(f"/secret {each}" for each in prepared))
    assert party.refusal(line) == before


def test_a_public_reading_infers_nothing_but_can_still_reveal(party):
    party.play("? Rain?", "/secret /person Judas", "/secret 1d20")
    assert not parse(party.state, "/again", public=True).secret
    assert parse(party.state, "/reveal judas", public=True).arguments["name"].name == "Judas"
    assert "There is no" in party.refusal("/public /describe judas x")


def test_only_a_secret_idea_draws_on_hidden_things(party):
    party.play("/secret /person Judas", "/secret /place Crypt", "/secret /thread Who did it?")

    def drawn(line):
        return {n for _ in range(30) for n in party.play(line).entry.events[0].about}

    assert drawn("/idea complication").isdisjoint(party.state.hidden)
    assert not drawn("/secret /idea complication").isdisjoint(party.state.hidden)


def test_a_foe_and_its_fronts_are_hidden_apart(party):
    def secrets(line):
        party.play(line)
        return party.tracker("olm").secret, hidden(party)

    assert secrets("/foe Olm weak:light") == (False, [])
    assert secrets("/hide olm") == (True, [])
    assert secrets("/hide olm") == (True, ["Olm"])
    assert secrets("/reveal olm") == (True, [])
    assert secrets("/reveal olm") == (False, [])
    assert secrets("/hide olm whole") == (False, ["Olm"])


def test_what_belongs_to_a_thing_goes_with_it_unless_it_was_made_in_secret(party):
    party.play("/person Pell", "/link pell kit owes", "/secret /link pell bo hunts", "/hide pell")
    assert hidden(party) == ["Pell", "hunts", "owes"]
    assert "Reveal that first" in party.refusal("/reveal pell bo link")
    party.play("/reveal pell")
    assert hidden(party) == ["hunts"]
    party.play("/reveal pell bo link")
    assert hidden(party) == []


def test_a_roll_can_be_hidden_afterwards_and_told_later(party):
    party.play("@kit Do I notice? = 1", "/hide 4")
    assert public_state(party.state).roll is None
    assert shown(party, "/again") == []
    party.play("/reveal 6")
    assert not party.state.is_secret(party.workspace.history.entry(6))
    assert shown(party, "/again") != []
    party.play("/secret /task Ritual", "@kit Stop it? #ritual = 5")
    assert "give away Ritual" in party.refusal("/reveal 10")
    party.play("/spend kit")
    assert "only changed" in party.refusal("/hide 11")


def test_unmasking_is_not_a_rename(party):
    (event,) = party.play("/person Anselm", '/reveal anselm as:"The Red Duke"').entry.events
    assert (event.secret, event.changes) == (False, (Unmasked("name", "Anselm", "The Red Duke"),))


@pytest.mark.parametrize(
    ("line", "told"),
    [
        ("It opens. // a trap", Told("It opens.", "a trap")),
        ("It opens.//a trap\nand more", Told("It opens.", "a trap\nand more")),
        ("See https://a.example//b // mine", Told("See https://a.example//b", "mine")),
        ("He says://a lie", Told("He says:", "a lie")),
        (r"Either \// or", Told("Either // or")),
        (r"\// first", Told("// first")),
        ("// all mine", Told("all mine", secret=True)),
    ],
)
def test_story_has_a_secret_half(table, line, told):
    assert table.play(line).entry.events == (told,)


@pytest.mark.parametrize(
    "line",
    [
        "/person Pell // spy",
        "/scene Inn // trap",
        "? Is it // so?",
        "/task Raft//x",
        "2d6 # a // b",
        '/stakes yes:"a // b"',
        "/link kit bo a // b",
        "/pc Mae // spy",
    ],
)
def test_a_secret_half_is_refused_elsewhere(party, line):
    assert "secret half" in party.refusal(line)


def test_each_half_of_a_description_is_rewritten_by_itself(party):
    def halves(line):
        party.play(line)
        return lore(party, "Pell").text, lore(party, "Pell").secret_text

    assert halves("/person Pell: a clerk // a spy") == ("a clerk", "a spy")
    assert halves("/describe pell a scribe") == ("a scribe", "a spy")
    assert halves("/secret /describe pell a thief") == ("a scribe", "a thief")
    assert shown(party, "/describe pell // a killer") == []
    assert halves("/describe pell a monk //") == ("a monk", "")
    party.play('/pc Mae concept:"a tinker // a spy"', "/sheet mae concept:smith")
    mae = party.character("mae")
    assert (mae.concept, mae.secret_text) == (
        "smith",
        "a spy",
    )


def test_mending_keeps_the_halves_apart(table):
    entry = table.play(r"A \// door. // The nedle is spent").entry
    assert shown(table, "/typo nedle needle") == []
    table.play("/typo door gate")
    whole = as_typed(table.state.wording(entry), table.state.secret_text(entry))
    assert whole == r"A \// gate. // The needle is spent"
    table.play("/mend 1 A gate.")
    assert table.state.secret_text(entry) == "The needle is spent"
    table.play("/scene Inn")
    assert "secret half" in table.refusal("/mend 5 Inn // trap")


_TEXT = st.lists(st.sampled_from(["/", "//", "\\", "a", " ", "http:", "b:"]), max_size=8)


@given(_TEXT.map("".join).map(str.strip), _TEXT.map("".join).map(str.strip))
def test_any_text_comes_back_as_it_would_be_typed(text, half):
    assert split_halves(as_typed(text, half)) == (text, half or None)


def test_a_slip_in_a_line_about_something_hidden_is_named(party):
    party.play("/secret /task Ritual")
    assert "“slly”" in party.refusal("@kit Can I? slly #ritual")


def test_hiding_a_roll_hides_its_rerolls_and_its_offers(party):
    party.play("@kit Is Bo the spy? = 1", "/reroll = 1", "1d6", "/undo", "/idea", "/hide 4")
    assert party.state.hidden_entries == {4: True, 5: True}
    assert public_state(party.state).roll is None
    assert not parse(party.state, "/keep").secret
    assert shown(party, "/overrule no-but") == []


def test_a_public_question_is_mended_behind_a_secret_roll(party):
    party.play("? Is Bo the spy?", "/secret 1d20", "/mend 4 Is Bo here?")
    assert party.roll("/public /again").question == "Is Bo here?"


def test_a_trait_that_a_secret_line_swaps_in_is_hidden(party):
    party.play("/sheet kit flaw:Proud", "/secret /sheet kit flaw:Possessed")
    assert public_state(party.state).characters[1].traits == ()


def test_no_one_hidden_joins_a_public_group(party):
    party.play("/group Heist kit bo", "/secret /pc Wolf")
    assert "/reveal them" in party.refusal("/replace heist bo wolf")


def test_all_that_reveal_suggests_can_be_revealed(party):
    lines = "/hurt kit Cursed wound:note", "/grant bo +1 why:Omen", "/link kit bo", "/gain bo sin 1"
    party.play(*(f"/secret {each}" for each in lines))
    choices = VERBS["reveal"].slots[0].kind.choices
    assert len(choices(party.state)) == 4
    party.play(*(f"/reveal {each}" for each in choices(party.state)))
    assert choices(party.state) == []


@pytest.mark.parametrize(
    "line",
    [
        "The cave is dark.\n/secret Bo waits above.",
        "A ledge. /secret Bo is on it",
        "A ledge./Secret Bo is on it",
        "\\/scene The cave\n/secret Bo waits above.",
        "/person Mara: tall\nand kind /secret /person Judas",
        "/person Mara: a guide /secret and a spy",
        "/scene The cave /secret of the cult",
        "? Is Bo the spy /secret",
        "/mend 4 Rain. /secret It is poison.",
    ],
)
def test_a_secret_command_after_the_start_of_a_public_line_is_refused(party, line):
    party.play("Rain.")
    assert "/secret works only at the very start" in party.refusal(line)


@pytest.mark.parametrize(
    ("line", "mark"),
    [
        ("A ledge. %%Bo is on it%%", "%%"),
        ("A ledge.\n%%\nBo is on it\n%%", "%%"),
        ("\\A ledge.<!-- Bo is on it -->", "<!--"),
        ("/person Mara: a guide ||and a spy||", "||"),
        ("A ledge.\n> [!Secret] Bo is on it", "[!Secret"),
        ("? Is it safe %%no%%?", "%%"),
    ],
)
def test_another_tools_way_of_hiding_words_is_refused_in_public(party, line, mark):
    assert f"as {mark} hides nothing here" in party.refusal(line)


@pytest.mark.parametrize(
    "line",
    ["It is 100%% true.", "a || b || c", "%%%%%%", "Write “%%this%%”.", "A ledge. // %%Bo%%"],
)
def test_those_signs_are_kept_where_they_give_nothing_away(party, line):
    assert party.play(line).entry


@pytest.mark.parametrize(
    "line",
    [
        "A hidden/secret door.",
        "See https://example.com/secret for the map.",
        "Type “/secret” first.",
        "A ledge. // /secret Bo is on it",
        "/secret One.\n/secret Two.",
    ],
)
def test_the_word_secret_after_a_slash_is_kept_where_it_gives_nothing_away(party, line):
    assert "/secret" in repr(party.play(line).entry.events)


@pytest.mark.parametrize("command", ["note", "describe"])
def test_words_given_in_secret_outlast_the_revealing_of_their_owner(party, command):
    party.play("/secret /person Wen: a nun", f"/secret /{command} wen xyzzy", "/note wen limps")
    party.play("/reveal wen")
    (wen,) = (each for each in party.state.people if each.name == "Wen")
    assert (wen.text, wen.secret_text) == ("a nun\nlimps", "xyzzy")
    assert "xyzzy" not in party.journal("players")


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/gain kit amulet secret", "/secret /gain kit amulet"),
        ("/thread Ull poisons the well secret", "/secret /thread Ull poisons the well"),
        ("/place Root Cellar (secret)", "/secret /place Root Cellar"),
        ("/person Deacon Ull hidden", "/secret /person Deacon Ull"),
        ("/clock Doom 6 secret", "/secret /clock Doom 6"),
        ("2d6 secret", "/secret 2d6"),
        ("Secret: the cider is drugged", "/secret \\the cider is drugged"),
        ("\\Secret: 2d6 rats", "/secret \\2d6 rats"),
        ("- **GM note:** she lies", "/secret \\she lies"),
        ("It opens. Secret: it is trapped", "It opens. // it is trapped"),
        ("He nods. (Secret: he has the key)", "He nods. // he has the key"),
        ("He nods. [GM: he lies]", "He nods. // he lies"),
        ("A crow watches. GM: it is a familiar", "A crow watches. // it is a familiar"),
        ("A bell tolls - **DM:** an omen", "A bell tolls - // an omen"),
        ("/foe Lurker secret", "/secret /foe Lurker"),
        ("? Is Ilse lying? secret", "/secret ? Is Ilse lying?"),
        ("@kit Do I notice the wire? secretly", "/secret @kit Do I notice the wire?"),
        ("Pell smiles (GM: he lies).", "Pell smiles. // he lies"),
        ("A valet (hidden: spy)", "A valet // spy"),
        ("Keeper note: it is poison", "/secret \\it is poison"),
        ("/note kit secret: a spy", "/note kit // a spy"),
    ],
)
def test_a_line_that_asks_for_secrecy_in_its_own_way_is_offered_only_as_a_secret(
    party, typed, meant
):
    with pytest.raises(Redirect) as refused:
        party.play(typed)
    assert refused.value.lines == [meant]
    party.play(meant)
    assert meant.split()[-1] in party.journal()
    assert meant.split()[-1] not in party.journal("players")


@pytest.mark.parametrize(
    "line",
    [
        "/thread What is her secret",
        "/thread the dark secret",
        "/task keep the key hidden",
        "Her secret: she cannot swim.",
        "GM: You enter the mill.",
        "Kit: I look round.\nGM: You see a mill.",
        "? Is the door secret",
        "“Secret: none”, it says.",
        "See [secret](https://example.org).",
    ],
)
def test_the_word_secret_is_free_in_a_sentence(party, line):
    assert not party.play(line).entry.secret


def test_a_corrected_secret_half_is_quoted_to_the_referee_alone(party):
    party.play("The lamp fails. // Osei did it")
    assert party.told("/typo Osei Kwame").endswith("secret half now reads: Kwame did it")
    assert "Kwame" not in party.journal("players")


def test_revealing_someone_known_points_to_the_secret_note_on_them(party):
    number = party.play("/person Gull", "/secret Gull takes bribes").entry.number
    assert f"/reveal {number}" in party.refusal("/reveal gull")


def test_a_list_of_traits_never_drops_a_hidden_one(party):
    party.play("/secret /trait kit Possessed kind:flaw", "/secret /sheet kit flaw:Vain")
    assert {each.name for each in party.character("kit").traits} == {"Possessed", "Vain"}


def test_a_foe_with_no_strength_or_weakness_is_not_left_public_by_the_word_secret(party):
    for line in ("/foe Queen 14 14 14 10 10 secret", "/foe Lurker secret minion"):
        assert "/secret" in party.refusal(line)
    party.play("/foe Ogre", "/secret /adjust ogre weak:xyzzy")
    assert "Ogre" in party.journal("players")
    assert "xyzzy" not in party.journal("players")


def test_a_referees_note_after_a_dash_is_refused_too(party):
    assert "The players would read this" in party.refusal("Pell waves. DM note - he is a graft")


@pytest.mark.parametrize(
    "row", ["An apple (GM only: xyzzy)", "Bells ring %%xyzzy%%", "She never sleeps // xyzzy"]
)
def test_a_tables_row_with_a_sign_of_secrecy_is_kept_from_the_players(party, home, row):
    (home / "tables").mkdir()
    (home / "tables" / "loot.txt").write_text(f"{row}\nA map, at https://example.org\n")
    number = party.play("/table loot = 1").entry.number
    party.play("/table loot = 2")
    assert "xyzzy" in party.journal()
    assert "xyzzy" not in party.journal("players")
    assert "A map" in party.journal("players")
    party.play(f"/reveal {number}")
    assert "xyzzy" in party.journal("players")
    assert "referee alone" not in party.journal("players")
