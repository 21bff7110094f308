"""Hiding secrets in the referee's window: the key, what is typed meanwhile, and the marks."""

import shlex

import pytest

from nightbany_tui.engine.log.audience import seen_by
from nightbany_tui.storage import folder
from tests.ui.driver import SMALL

PLOT = (
    "/pc Kit",
    "/person Geteli: leads the diggers // the killer",
    "The door opens. // a spent needle",
    "/secret /person Judas: poisoned the king",
    "/secret The abbot lies.",
    "/secret /task Ritual",
    "/secret /hurt kit Cursed wound:note",
)
SECRETS = ("killer", "needle", "Judas", "judas", "poisoned", "abbot", "Ritual", "ritual", "Cursed")


@pytest.fixture
def window(start):
    window = start(*PLOT)
    window.press("ctrl+l")
    return window


@pytest.mark.parametrize(
    "keys",
    [
        ("ctrl+p",),
        ("f8", "e"),
        ("f8", "down", "e"),
        ("f8", "down", "K"),
        ("f5", "enter"),
        ("f9", "up", "up", "m"),
        ("ctrl+f", *"abbot"),
        ("ctrl+f", *"abbot", "enter"),
        ("ctrl+o",),
        ("ctrl+o", "f", *"abbot"),
        ("ctrl+o", "f", *"abbot", "enter"),
        (*"/describe judas a baker",),
        (*"@kit Can I? #ritual swrd",),
    ],
    ids=lambda keys: "".join(keys),
)
def test_the_key_hides_them_wherever_it_is_pressed(start, keys):
    window = start(*PLOT)
    window.press(*keys, "ctrl+l")
    window.lacks(*SECRETS)
    assert window.app.play.campaign.veiled


def test_a_form_comes_back_as_it_was(start):
    window = start(*PLOT)
    window.press("f8", "e", *" of kings")
    window.press("ctrl+l", "ctrl+l")
    window.shows("Text", "the killer of kings")
    window.press("escape")
    window.shows("▌Geteli", "2 Person: Geteli")


@pytest.mark.parametrize("keys", [("f3", "e", "down"), ("f8", "P")])
@pytest.mark.parametrize(("key", "public"), [("ctrl+l", True), ("ctrl+s", False)])
def test_a_public_form_is_not_played_while_it_is_masked(start, keys, key, public):
    window = start(*PLOT)
    entries = len(window.workspace.history.entries)
    window.press(*keys, "ctrl+l", *"Xyzzy", "enter")
    window.shows("Show secrets to finish this form")
    assert len(window.workspace.history.entries) == entries
    window.press(key, "enter")
    assert "Xyzzy" in window.workspace.history.entries[-1].line
    (window.shows if public else window.lacks)("Xyzzy")


def test_the_turn_order_marks_hidden_fighters_and_wounds(start):
    foes = ("/foe Rat 9 9 9 9 9", "/secret /foe Lurker 9 9 9 9 9")
    hurts = ("/hurt ash Cut str-1", "/secret /hurt ash Rot vit-1")
    window = start("/pc Ash 9 9 9 9 9", *foes, *hurts, "/fight ash rat lurker")
    assert "⊘ Lurker" in window.panes
    assert "Ash Cut, ⊘ Rot" in window.panes
    assert "⊘ Rat" not in window.panes
    window.press("ctrl+l")
    window.lacks("⊘", "Lurker", "Rot")


def test_a_secret_die_is_asked_for_without_its_line_or_its_face(start):
    window = start(*PLOT, "/rule real-dice on")
    window.play("/secret /roll 2d100 abbot")
    window.shows("abbot")
    window.press("ctrl+l", *"73")
    window.shows("Roll a d100")
    window.press("enter")
    window.lacks("73", *SECRETS)
    window.press(*"11", "enter")
    window.shows("Done in secret")
    window.press("ctrl+l")
    window.shows("84")


def test_a_public_die_is_still_asked_for(start):
    window = start(*PLOT, "/rule real-dice on")
    window.press(*"? Is it dark?", "enter", "ctrl+l")
    window.shows("Roll a d6", "Is it dark?")


def test_each_window_has_its_own(start):
    first, second = start(*PLOT), start()
    first.press("ctrl+l")
    second.press("ctrl+o", "f", *"abbot", "enter")
    second.shows("1 found")
    second.press("ctrl+l", "ctrl+l")
    first.press("ctrl+o", "f", *"abbot", "enter")
    first.shows("0 found")


def test_it_holds_when_another_campaign_is_opened(window, start):
    start(campaign="Other").press("ctrl+l")
    window.run(window.app.open_campaign(folder.find("Other")))
    assert window.app.play.campaign.veiled


@pytest.mark.parametrize(
    "line",
    [
        "/secret xyzzy",
        "  /secret xyzzy",
        "/secr xyzzy",
        "／secret xyzzy",
        "/secret /person Xyzzy",
        "/secret ? Is it xyzzy?",
        "Rain falls. // xyzzy",
        "Rain falls.//xyzzy",
        "/person Miller: deaf // xyzzy",
        "/mend 5 xyzzy",
        "/describe judas xyzzy",
        "/rename judas Xyzzy",
        "/foe Ogre secret weak:xyzzy",
        "/foe Ogre weak:xyzzy secret",
        "@kit Is it xyzzy? #ritual",
    ],
)
def test_a_secret_is_masked_as_it_is_typed_played_and_recalled(window, start, line):
    entries = len(window.workspace.history.entries)
    window.type(line)
    window.lacks("yzzy", *SECRETS)
    window.press("enter")
    window.lacks("yzzy", *SECRETS)
    window.shows("Done")
    assert len(window.workspace.history.entries) == entries + 1
    window.press("up")
    assert window.line == line
    window.lacks("yzzy", *SECRETS)


@pytest.mark.parametrize("line", ["/describe judas", "/link geteli judas", "/reveal judas"])
def test_a_hidden_name_is_masked_from_its_first_letters(window, line):
    for letter in line:
        window.press(letter)
        window.lacks(" ju")


@pytest.mark.parametrize(
    "line", ["/secert xyzzy", "/s xyzzy", "/secret /heal xyzzy", "/secret /undo"]
)
def test_a_refusal_does_not_repeat_a_masked_line(window, line):
    window.play(line)
    window.shows("Not played")
    window.lacks("xyzzy")


def test_a_restored_draft_is_masked(window, start):
    window.type("/describe judas xyzzy")
    window.close()
    window = start()
    assert window.line == "/describe judas xyzzy"
    window.lacks("xyzzy", *SECRETS)


@pytest.mark.parametrize(
    ("opening", "values"),
    [
        ("/form secret", {"text": "xyzzy"}),
        ("/form secret xyzzy", {}),
        ("/form mend 5", {"text": "xyzzy"}),
        ("/form describe judas xyzzy", {}),
        ("/form person", {"text": "deaf // xyzzy", "name": "Miller"}),
        ("/form foe Ogre", {"weak": "xyzzy", "secret": "yes"}),
    ],
)
def test_a_form_masks_them_too(window, opening, values):
    window.type(opening)
    window.lacks("xyzzy", *SECRETS)
    window.press("enter")
    for key, value in values.items():
        window.fill(**{key: value})
        window.lacks("xyzzy", *SECRETS)
    window.submit()
    window.lacks("xyzzy", *SECRETS)
    assert "xyzzy" in window.workspace.history.entries[-1].line


@pytest.mark.parametrize(
    ("line", "unseen"),
    [
        ("/secret A knife.", True),
        ("/describe judas a baker", True),
        ("/reveal judas", False),
        ("A knock. // the abbot", False),
        ("/foe Ogre weak:fire", False),
    ],
)
def test_a_masked_line_is_called_secret_only_if_the_players_get_none_of_it(window, line, unseen):
    window.type(line)
    window.shows("Masked")
    window.lacks("In secret")
    window.press("enter")
    window.shows("Done")
    (window.shows if unseen else window.lacks)("Done in secret")


def test_a_tray_with_no_result_is_not_marked_secret(start):
    window = start("/pc Ann", "/pc Bo")
    window.play("/secret /group Cult")
    window.shows("asks the oracle")
    window.lacks("⊘ Secret")


def test_a_revealed_condition_is_told_with_whose_it_is(start):
    start(*PLOT, "/reveal cursed").shows("Kit's Cursed is revealed")


def test_editing_a_public_text_keeps_its_secret_half(window):
    window.press("f8", "e")
    window.submit(text="digs alone")
    window.press("f9", "end", "m")
    window.submit(text="The door shuts.")
    window.press("ctrl+l", "f2")
    window.shows("digs alone", "the killer", "The door shuts.", "a spent needle")


@pytest.mark.parametrize(("screen", "field"), [("f8", "text"), ("f3", "concept")])
def test_a_secret_half_can_be_seen_and_deleted_in_its_form(start, screen, field):
    window = start('/pc Kit concept:"thief // a spy"', "/person Geteli: thief // a spy")
    window.press(screen, "e")
    assert window.form.values[field] == "thief // a spy"
    window.submit(**{field: "thief"})
    (thing,) = (window.state.lore if field == "text" else window.state.characters).values()
    assert not thing.secret_text


def test_the_ledger_hides_and_reveals_a_condition(start):
    window = start("/pc Kit", "/hurt kit Cursed wound:note")
    window.press("f7", "H", "enter")
    window.shows("⊘ Cursed")
    window.press("R", "enter")
    assert not window.state.hidden


def test_a_hidden_thing_s_keys_leave_its_public_namesake_alone(start):
    window = start("/secret /person Abbot: cruel", "/public /person Abbot: kind")
    window.press("f8", "e")
    window.submit(text="worse")
    assert [each.text for each in window.state.lore.values()] == ["worse", "kind"]


def test_hiding_is_not_undone_in_front_of_the_players(start):
    window = start("/person Judas", "/hide judas")
    window.press("ctrl+l", "ctrl+z")
    window.lacks("Judas")
    window.shows("Show secrets first")
    window.press("ctrl+l", "ctrl+z", "ctrl+y", "ctrl+l", "f9", "u")
    window.lacks("Judas")


def test_a_line_is_not_recalled_once_its_thing_is_hidden(window):
    window.play("/person Xyzzy", "/hide xyzzy")
    for _ in range(3):
        window.press("up")
        window.lacks("yzzy")


def test_what_a_line_leaves_unsaid_is_public(start):
    window = start(
        "/task Raft", "? Is it dark? = 6", "/secret /task Ritual", "/secret ? Abbot? = 1"
    )
    window.press("ctrl+l")
    window.play("/progress +1", "/again")
    assert [each.progress for each in window.state.open_trackers] == [1, 0]
    assert window.state.latest.question == "Is it dark?"


@pytest.mark.parametrize("keys", [("f8", "P"), ("f5", "n"), ("f3", "n"), ("f3", "N")])
def test_a_form_has_a_switch_that_plays_it_in_secret(start, keys):
    window = start(size=SMALL)
    window.press(*keys)
    window.click("[ ] Secret")
    window.submit(name="Xyzzy")
    window.shows("⊘", "Xyzzy")
    window.press("ctrl+l")
    window.lacks("Xyzzy")


def test_a_form_whose_line_cannot_be_secret_has_no_switch(start):
    window = start()
    window.press("ctrl+s")
    window.lacks("] Secret")


@pytest.mark.parametrize(
    ("line", "screen", "key"),
    [
        ("/person Xyzzy", "f8", "s"),
        ("/pc Xyzzy", "f3", "H"),
        ("/task Xyzzy", "f5", "H"),
        ("/foe Xyzzy", "f5", "H"),
        ("/group Xyzzy ann bo", "f6", "H"),
        ("Xyzzy.", "f9", "H"),
    ],
)
def test_a_key_hides_and_reveals(start, line, screen, key):
    window = start(*(["/pc Ann", "/pc Bo"] if "ann" in line else []), line)
    window.press(screen, key)
    window.shows(f"{key} Reveal")
    window.press("ctrl+l")
    window.lacks("Xyzzy")
    window.press("ctrl+l")
    window.click(f"{key} Reveal")
    assert "Xyzzy" not in str(seen_by(window.workspace.history, "players").standing)
    window.press("enter")
    window.press("ctrl+l")
    window.shows("Xyzzy")


def test_a_thing_is_revealed_by_its_kind_and_name(window):
    window.play("/reveal person:Judas")
    window.shows("Judas")


def test_a_key_unmasks(start):
    window = start("/person Anselm")
    window.press("f8", "U")
    window.submit(**{"as": "The Red Duke"})
    window.shows("The Red Duke")


def test_whatever_is_secret_looks_it_without_colour(start, monkeypatch):
    monkeypatch.setenv("NO_COLOR", "1")
    window = start(*PLOT)
    for screen in ("f2", "f3", "f5", "f7", "f8", "f9"):
        window.press(screen)
        rows = [row for row in window.rows if any(each in row for each in SECRETS)]
        assert rows
        assert not [row for row in rows if not any(m in row for m in ("⊘", "Secret", "──"))]
    window.press("f2", *"/describe ")
    assert "⊘ Judas" in window.rows[-1]
    assert "⊘ Geteli" not in window.rows[-1]
    window.press("escape", *"/secret ? Is it?")
    assert "⊘ Secret" in window.tray
    window.press("enter")
    assert "⊘ Secret" in window.tray
    window.play("? Is it dark?")
    assert "Secret" not in window.tray


@pytest.mark.parametrize("keys", [("ctrl+l",), ("ctrl+p", *"watch"), (*"/help secrets", "enter")])
def test_the_app_says_how_to_open_the_players_screen(start, keys):
    window = start(campaign="Kit's $5")
    window.press(*keys)
    command = window.app.play.campaign.watch_command
    assert shlex.split(command) == ["nightbany", "watch", "Kit's $5"]
    assert command in " ".join(window.text.split())


def test_looking_up_a_secret_is_answered_like_an_unknown_name(window):
    answers = []
    for name in ("judas", "xyzzy"):
        window.enter(f"/look {name}")
        answers.append((window.tray, window.text.count(name)))
        window.press("ctrl+u")
    assert answers[0] == answers[1]
    assert "Not played" in answers[0][0]


def test_only_a_public_line_is_named_when_it_is_undone_or_struck(window):
    window.enter("Snow falls.", "/undo")
    assert "Snow falls. · /redo restores it" in window.tray
    window.enter("/redo")
    assert "Snow falls." in window.tray
    window.enter("/strike")
    assert "Entry 8 is struck out" in window.tray
    for line in ("/secret Judas lies.", "/reveal judas"):
        window.enter(line, "/undo")
        assert "Undone" in window.tray
        window.lacks("restores it", *SECRETS)


def test_a_secret_idea_is_marked_once(start):
    window = start("/secret /idea person")
    assert window.tray.count("Secret") == 1


@pytest.mark.parametrize("line", ["/tick zzr", "@kit dex #zzr", "/find zzr", "/look zzr"])
def test_hiding_secrets_puts_away_a_command_that_may_half_name_one(start, line):
    window = start("/pc Kit", "/secret /task Zzritual")
    window.type(line)
    window.press("ctrl+l")
    window.lacks("zzr")
    window.press("ctrl+l")
    if not window.line:
        window.press("up")
    assert window.line == line


def test_mending_story_does_not_show_where_a_link_with_other_words_leads(start):
    window = start("/secret /person Judas", "I meet [[Judas|a hooded man]].")
    window.press("ctrl+l", "f9", "m")
    assert window.screen == "form"
    window.lacks("Judas")


@pytest.mark.parametrize("line", ["@kit Is he lying? vs:{}", "@{} runs", "/hurt {} Cut"])
def test_a_secret_sheet_does_not_single_out_its_person(start, line):
    window = start("/pc Kit", "/person Crake", "/person Drake", "/secret /sheet crake skill:Lies")
    window.press("ctrl+l")
    screens = []
    for name in ("crake", "drake"):
        window.type(line.format(name))
        screens.append(window.text.replace("rake", "").replace("C", "D").replace("c", "d"))
        window.press("escape")
    assert screens[0] == screens[1]
