"""Story that looks like a command, a roll or a question, and the key that plays it as one."""

import pytest

from nightbany_tui.engine.language.essentials import ESSENTIAL_NAMES, ESSENTIALS
from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.engine.model.events import Rolled
from nightbany_tui.ui.tray.suggestions import meant_by_story
from tests.ui.driver import SMALL

WORLD = ("/pc Ash 11 14 12 10 10 item:Sword", "/pc Kit skill:Locks", "/person Mara", "/foe Ogre")

MEANT = {
    "help": "/help",
    "Help": "/help",
    "help fights": "/help fights",
    "foe goblin": "/foe goblin",
    "undo": "/undo",
    "task": "/task",
    "roll 2d6": "/roll 2d6",
    "Roll d20+3": "/roll d20+3",
    "2d6 damage": "/roll 2d6 damage",
    "wait 2 hours": "/wait 2 hours",
    "hurt ash twisted": "/hurt ash twisted",
    "npc Old Tom": "/npc Old Tom",
    "scene the crypt": "/scene the crypt",
    "secret the butler did it": "/secret the butler did it",
    "note mara owes us a crossing": "/note mara owes us a crossing",
    "ash dex hard": "@ash dex hard",
    "ash climbs the wall dex": "@ash climbs the wall dex",
    "Ash climbs the wall dex hard": "@Ash climbs the wall dex hard",
    "kit picks the lock, locks": "@kit picks the lock, locks",
    "tutorial": "/tutorial",
    "Ash takes 3 damage": "/hurt Ash Wound vit-3",
    "ten minutes pass": "/wait ten minutes",
    "the ogre is dead": "/progress Ogre 6",
    "who is Mara?": "/look Mara",
    "Ash rolls for stealth": "@Ash stealth, dex",
    "roll initiative": "/fight",
    "!check ash stealth": "@Ash stealth, dex",
    "Kit Can I pick it? locks": "@Kit Can I pick it? locks",
    "Is it raining?": "? Is it raining?",
    "is the door locked? likely": "? is the door locked? likely",
}
PROSE = """
Time passes.
time passes
Kill them all
kill them all
Help!
help me
"Is it raining?"
Are you coming with us?
Is it red or blue?
Who goes there?
Will it hold, she wonders?
Ash draws her sword
ash draws her sword
Ash gathers her strength
kit runs for the door
kit is tired
find the key
keep going
place the gem on the altar
look around
go north
Wait here
Wait, said Mara
roll the barrel down the hill
Note the blood on the floor
fight for your life
write home soon
rest at last
Silence
secret doors line the wall
scene ends
try the door
ask about the mill
Find 3 keys
Night falls
Ash takes a breath
Ash waits
Ash rolls over
Ash rolls her eyes
Ash gives up
Ash takes 3 steps back
the clock strikes 12
They give chase
Kit whispers to Ash
2d6 of the goblins are still in the hall
"""


def test_only_what_looks_deliberate_gets_an_offer(start):
    campaign = start(*WORLD).app.play.campaign
    lines = [*MEANT, *PROSE.strip().splitlines(), "Is it so? " * 20]
    offered = {line: meant_by_story(campaign, line, finished=True) for line in lines}
    assert {line: meant for line, meant in offered.items() if meant} == MEANT


def test_the_offer_takes_the_place_of_the_story(start):
    window = start(*WORLD, size=SMALL)
    window.play("Is it raining?")
    window.shows("Kept as story", "^X plays ? Is it raining? instead")
    window.press("ctrl+x")
    [entry] = window.workspace.history.standing[len(WORLD) :]
    assert isinstance(entry.events[0], Rolled)
    window.press("ctrl+x")
    window.shows("offers nothing")
    assert window.workspace.history.standing[-1] is entry


def test_it_can_be_typed_or_clicked(start):
    window = start()
    window.play("roll 2d6", "/instead")
    window.play("help")
    window.click("instead")
    assert window.screen == "help"
    assert [each.line for each in window.workspace.history.standing] == ["/roll 2d6"]


def test_it_is_offered_while_the_line_is_typed(start):
    window = start(*WORLD)
    window.press(*"wait 2h", "ctrl+x")
    assert (window.state.minute, window.line) == (120, "")
    assert len(window.workspace.history.entries) == len(WORLD) + 1


def test_a_later_line_ends_the_offer(start):
    window = start()
    window.play("roll 2d6", "It rains.")
    window.press("ctrl+x")
    assert len(window.workspace.history.standing) == 2


def test_the_same_key_plays_a_correction_and_keeps_it_secret(start):
    window = start(*WORLD)
    window.play("/secret /note marra lies")
    window.shows("Not played", "^X plays /secret /note Mara lies")
    window.press("ctrl+x")
    assert [(e.text, e.secret_text) for e in window.state.lore.values()] == [("", "lies")]


def test_nothing_hidden_is_offered_while_secrets_are_hidden(start):
    window = start(*WORLD, "/secret /person Judas")
    window.press("ctrl+l")
    for line in ("/note judaz lies", "edit judas"):
        window.play(line)
        window.lacks("^X plays /note", "^X plays /edit", "Judas")
        window.press("escape")


def test_help_and_the_palette_lead_with_the_dozen(start):
    assert len(VERBS.keys() & set(ESSENTIAL_NAMES)) == 12
    window = start(size=SMALL)
    for key in ("f1", "ctrl+p"):
        window.press(key)
        window.shows(*ESSENTIALS, *(e.gist for group in ESSENTIALS.values() for e in group))
        window.lacks("PgDn")
    window.type("npc")
    window.shows("/person", "“npc”")
    window.press("enter")
    assert window.form.spec.title == "A person"


def test_the_dozens_examples_play_in_order(start):
    workspace = start().workspace
    for essential in (each for group in ESSENTIALS.values() for each in group):
        assert any(workspace.play(essential.example))


def test_old_offers_give_way_to_the_reason_for_a_refusal(start):
    window = start(size=SMALL)
    window.enter("/pc Kit", "@kit = 1")
    assert "5) wounded" in window.tray
    window.enter("/pc Fezzik, a giant who loves rhymes")
    assert 'write "Fezzik, a giant who loves rhymes".' in " ".join(window.tray.split())
    window.press("escape", "escape")
    assert "5) wounded" in window.tray


def test_the_palette_offers_both_games_for_a_new_character(start):
    window = start(size=SMALL)
    window.press("ctrl+p", *"new character", "down", "enter")
    assert window.form.spec.title == "A NightSky character"


def test_a_suggested_line_is_shown_once(start):
    window = start(size=SMALL)
    window.enter("/save")
    assert window.tray.count("/export") == 1
    window.shows("^X plays /export", "Every line is saved")


def test_a_roll_that_mentions_a_foe_says_how_to_count_it(start):
    window = start("/pc Kit", "/foe Rodent of Unusual Size", size=SMALL)
    window.type("@kit chases the rodent")
    window.shows("To count for Rodent of Unusual Size, add #rodent")
    window.type(" #rodent")
    window.lacks("To count for")
    window.press("escape")
    window.type("@kit kicks a pile of logs")
    window.lacks("To count for")


def test_a_roll_gives_away_no_hidden_foe_that_it_mentions(start):
    window = start("/pc Kit", "/secret /foe Rodent of Unusual Size", size=SMALL)
    window.enter("/veil")
    window.type("@kit kicks the rodent")
    window.lacks("Unusual", "To count for")


@pytest.mark.parametrize("keys", [("ctrl+x",), ("enter", "ctrl+x")])
def test_a_question_at_the_end_of_story_is_offered_as_a_roll_after_it(start, keys):
    window = start()
    window.press(*"I creep up.", "ctrl+n", *"? Is it locked? likely")
    window.shows("after the rest")
    window.press(*keys)
    story, roll = window.workspace.history.standing
    assert (story.wording, roll.wording, window.line) == ("I creep up.", "Is it locked?", "")


def test_a_question_in_a_secret_half_is_not_offered(start):
    window = start()
    window.press(*"I creep up. // a trap", "ctrl+n", *"? Is it sprung?")
    window.lacks("^X")


def test_a_command_at_the_end_of_story_is_offered_after_it(start):
    window = start()
    window.press(*"Dear Ann,", "alt+enter", *"come soon.", "ctrl+n", *"/person Ann", "ctrl+x")
    assert window.workspace.history.standing[0].wording == "Dear Ann,\ncome soon."
    assert [each.name for each in window.workspace.state.people] == ["Ann"]
