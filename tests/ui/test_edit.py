"""`/edit NAME` opens the right form for anything."""

import pytest

from nightbany_tui.engine.model.secrecy import public_state
from tests.ui.driver import SMALL

WORLD = (
    '/pc "Ash Vale" 11 14 12 10 10',
    "/pc Kit item:Rope skill:Locks",
    "The lantern gutters. // It was snuffed.",
    "@kit Can I pick it? locks = 5",
    "/person Mara: keeps the ferry // a spy",
    "/place Old Abbey",
    "/thread Who cut the rope?",
    "/link mara abbey hides in",
    "/foe Ogre strong:brawn",
    "/foe Bandit 10 10 10 10 10",
    "/adventure Heist due:3h time:30m",
    "/task Raft rolls:6 due:2d test:dex,hard cost:coin,2",
    "/group Sneak ash kit test:dex",
    "/clock Torch 6 every:10m",
    "/define Frostnip dex-1 heal:vit,10,2h",
    "/hazard Miasma test:vit,12,1h gives:Weakened",
    "/expose kit miasma",
    "/hurt ash Gash str-1 vit-2 lasts:1h",
    "/grant kit +1 why:blessed",
    "/gain stash rations 4",
    "/secret /person Judas: the traitor",
)

EDITS = [
    ("kit", {"name": "Kitty", "skill": "Locks, Lore"}, "kitty"),
    ("bandit", {"str": "14"}, "bandit"),
    ("mara", {"name": "Mara Fenn", "kind": "place", "text": "a boat // sinking"}, "fenn"),
    ("abbey", {"text": "Bells ring"}, "abbey"),
    ("who cut", {"name": "Who: did it?"}, "who"),
    ("ogre", {"name": "Troll", "strong": "", "weak": "fire, sun", "change": "2"}, "troll"),
    ("raft", {"rolls": "", "cost": "gold,3", "adventure": "Heist"}, "raft"),
    ("heist", {"threat": "The guards wake"}, "heist"),
    ("sneak", {"rounds": "2", "subgoals": "Gate, Vault"}, "sneak"),
    ("torch", {"name": "Lamp 2", "size": "8", "filled": "3", "every": ""}, "lamp"),
    ("frostnip", {"name": "Chill", "penalties": "", "lasts": "1d 2h"}, "chill"),
    ("miasma", {"name": "Fumes", "about": "It stinks"}, "fumes"),
    ("kit miasma", {"dc": "15"}, "kit miasma"),
    ("gash", {"stacks": "2", "penalties": "dex-3"}, "ash vale gash"),
    ("dazed", {"about": "Stars"}, "dazed"),
    ("kit boon", {"boon": "advantage", "scene": "yes"}, "kit advantage"),
    ("abbey mara", {"how": "burnt"}, "link mara old abbey"),
    ("rope", {"name": "Cord", "amount": "3", "out": "yes"}, "kit's cord"),
    ("stash rations", {"amount": "9"}, "rations"),
    ("campaign", {"genre": "space", "twists": "on", "start": "Day 1, 21:30"}, "rules"),
    ("3", {"text": "The lantern flares. // It was lit."}, "entry 3"),
    ("5", {"text": "rows"}, "mara"),
    ("judas", {"name": "Jude", "text": "repents"}, "jude"),
]


def test_anything_is_changed_in_one_step_and_an_untouched_form_does_nothing(start):
    window = start(*WORLD, size=SMALL)
    history = window.workspace.history
    for name, changes, afterwards in EDITS:
        standing, number = len(history.standing), history.next_number
        window.enter(f"/edit {name}")
        was = window.form.values
        window.submit()
        assert history.next_number == number, name
        window.enter(f"/edit {name}")
        window.submit(**changes)
        window.enter(f"/edit {afterwards}")
        assert (was | changes).items() <= window.form.values.items(), name
        window.press("escape")
        window.enter("/undo")
        assert len(history.standing) == standing, name


def test_a_rolls_question_and_terms_are_changed_together(start):
    window = start(*WORLD[:4])
    window.enter("/edit 4")
    window.submit(text="Can I force it?", faces="2")
    window.shows("Can I force it?")
    assert window.state.roll.outcome == 2
    window.enter("/undo")
    window.shows("Can I pick it?")
    assert window.state.roll.outcome == 5


def test_a_step_that_is_refused_leaves_the_others_unplayed(start):
    window = start(*WORLD)
    before = window.state
    window.enter("/edit torch")
    window.fill(name="Lamp", filled="99")
    window.press("enter")
    window.shows("can't have 99 filled")
    assert window.state == before


def test_with_no_name_it_asks_for_one(start):
    window = start(*WORLD)
    window.enter("/edit")
    window.submit(name="Mara")
    window.submit(text="rows")
    assert window.screen == "table"


def test_with_secrets_hidden_it_shows_none_and_keeps_them(start):
    window = start(*WORLD, "/secret A note")
    window.press("ctrl+l")
    for name in ("judas", "22"):
        window.enter(f"/edit {name}")
        assert window.screen == "table"
        window.lacks("Judas", "traitor", "A note")
        window.press("escape")
    window.enter("/edit mara")
    window.lacks("spy")
    window.submit(name="Marra", text="rows")
    assert [e.secret_text for e in window.state.lore.values() if e.name == "Marra"] == ["a spy"]


def test_the_players_see_nothing_of_a_secret_half_that_was_edited(start):
    window = start(*WORLD)
    window.enter("/edit mara")
    window.submit(name="Marra", text="rows // a witch")
    window.press("ctrl+l")
    shown = window.app.play.campaign.history
    assert not [each for each in shown.entries if "witch" in repr(each)]
    window.enter("/undo")
    window.lacks("witch")


@pytest.mark.parametrize(("prefix", "text"), [("", "honest"), ("/secret ", "the traitor")])
def test_of_two_namesakes_the_hidden_one_needs_secret(start, prefix, text):
    window = start(*WORLD, "/person Judas: honest")
    window.enter(f"{prefix}/edit judas")
    assert window.form.values["text"] == text
    window.submit(name="Jude", text="changed")
    [jude] = (each for each in window.state.lore.values() if each.text == "changed")
    assert (jude.name, jude.id in window.state.hidden) == ("Jude", bool(prefix))


def test_a_hidden_link_stays_hidden(start):
    window = start(*WORLD, "/secret /link kit mara betrays")
    window.enter("/edit kit mara")
    window.submit(how="loves")
    [link] = (each for each in window.state.links.values() if each.text == "loves")
    assert link.id in window.state.hidden


@pytest.mark.parametrize(
    ("made", "name", "changes"),
    [
        ("/clock Venom 4", "venom", {"size": "9"}),
        ("/gain kit Venom 2", "kit venom", {"amount": "9"}),
        ("/trait kit Venom kind:item", "kit venom", {"kind": "burden", "amount": "9"}),
        ("/hurt kit Venom", "kit venom", {"stacks": "2"}),
        ("/define Venom dex-1", "venom", {"name": "Venom 2", "about": "Slow"}),
        ("/expose ash hypothermia", "ash hypothermia", {"dc": "3"}),
        ("/grant ash +2 why:Venom", "ash boon", {"boon": "+1"}),
        ("/task Venom", "22", {"rolls": "9", "change": "1"}),
    ],
)
def test_changing_something_hidden_shows_the_players_nothing(start, made, name, changes):
    window = start(*WORLD, f"/secret {made}")
    before, whole = public_state(window.state), window.state
    window.enter(f"/edit {name}")
    window.submit(**changes)
    assert window.state != whole
    after = public_state(window.state)
    for field in ("characters", "clocks", "conditions", "exposures", "definitions", "boons"):
        assert getattr(after, field) == getattr(before, field)
    assert after.trackers == before.trackers


def test_a_hidden_trait_is_reworded_in_secret(start):
    window = start("/pc Ines flaw:Timid", "/secret /trait ines Possessed kind:flaw")
    window.play("/edit ines")
    assert window.form.values["flaw"] == "Timid"
    window.shows("Hidden flaw")
    window.submit(**{"name": "Inez", "flaw": "Timid, Vain", "hidden Possessed": "Owned by Edith"})
    (inez,) = window.state.characters.values()
    assert {each.name: each.secret for each in inez.traits} == {
        "Timid": False,
        "Vain": False,
        "Owned by Edith": True,
    }


@pytest.mark.parametrize(
    "making", ["/person Rusk: seals // liar", '/pc Rusk concept:"seals // liar"']
)
def test_changing_only_a_secret_half_leaves_the_public_notes_as_they_are(start, making):
    window = start(making, "/note rusk Owes money")
    window.play("/edit rusk")
    key = "text" if "text" in window.form.values else "concept"
    window.submit(**{key: window.form.values[key] + " and spy"})
    (rusk,) = (*window.state.lore.values(), *window.state.characters.values())
    assert (getattr(rusk, key), rusk.secret_text) == ("seals\nOwes money", "liar and spy")
