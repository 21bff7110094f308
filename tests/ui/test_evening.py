"""Whole evenings, played without typing a command."""

from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.workspace import Workspace
from tests.table import ASH
from tests.ui.driver import SMALL


def test_an_evening_by_forms_and_single_keys(start):
    window = start(size=SMALL)
    window.press("f3", "n")
    window.type("Bronwyn")
    window.press("tab", "tab", *"Witch", "tab", *"Curses, Research", "enter")
    window.press("N")
    window.submit(name="Ash", str="13", dex="12", vit="10", int="9", pre="11")
    bronwyn, ash = window.state.party
    assert [each.name for each in bronwyn.traits] == ["Witch", "Curses", "Research"]
    assert ash.base.score("dexterity") == 12

    window.press("f5", "m")
    window.submit(name="Minotaur", strong="brawn", weak="mind")
    window.press("enter")
    window.fill(who="Bronwyn", question="Can I curse him", using="Witch, Curses")
    window.shows("75% yes")
    window.submit(faces="6 2")
    window.press("+", "+", "f")
    (minotaur,) = window.state.trackers.values()
    assert (minotaur.open, minotaur.outcome) == (False, Outcome.YES_BUT)

    window.press("f6", "n")
    window.submit(name="Bar the door", members="Bronwyn, Ash", test="str")
    window.press("enter")
    window.submit(using="Witch", faces="5")
    window.press("r")
    assert not window.state.open_trackers

    window.press("f7", "down", "h")
    window.submit(condition="Twisted ankle")
    window.shows("DEX 10↓")
    window.press("w")
    window.submit(time="10m")
    window.shows("Day 1, 08:10")
    window.press("c")
    window.submit()
    window.shows("DEX 12")

    window.press("f8", "p", "0")
    assert [each.kind for each in window.state.lore.values()] == ["person"]
    window.press("f4", "l")
    assert window.state.roll.who == 0
    window.press("f2")
    window.play("The door holds.")
    window.shows("The door holds.")

    played, path = window.state, window.workspace.path
    window.press("ctrl+q")
    window.close()
    assert Workspace(path, write=False).state == played


def test_an_evening_by_mouse(start):
    """Only names are typed."""
    window = start(size=SMALL)
    for name in ("Kit", "Mae"):
        window.click("Party", row="F3")
        window.click("n New")
        window.type(name)
        window.click("Skills", row="what have they learnt")
        window.click("Stealth")
        window.click("Enter OK")
    assert [(each.name, each.traits[0].name) for each in window.state.party] == [
        ("Kit", "Stealth"),
        ("Mae", "Stealth"),
    ]

    window.click("Table", row="F2")
    window.click("/task or /foe")
    window.type("Raft")
    window.click("Enter OK")
    window.click("Raft", row="□□□")
    assert window.screen == "tasks"
    window.click("Enter Roll")
    window.click("Using")
    window.click("Stealth")
    window.click("Declare")
    window.click("yes-and")
    window.click("Enter OK")
    (raft,) = window.state.open_trackers
    assert raft.progress == 2
    window.click("+1 for Mae")
    assert [window.state.name(each.who) for each in window.state.boons.values()] == ["Mae"]
    window.click("Finish")

    window.click("Groups", row="F6")
    window.click("n New group")
    window.type("Heist")
    window.click("Enter OK")
    window.click("Roll the rest")
    assert [each.open for each in window.state.trackers.values()] == [False, False]

    window.click("Ledger", row="F7")
    window.click("h Hurt")
    window.type("twi")
    window.click("Twisted ankle")
    window.click("Enter OK")
    assert [each.name for each in window.state.conditions.values()] == ["Twisted ankle"]
    window.click("Undo")
    assert not window.state.conditions

    window.click("Dice", row="F4")
    window.click("unlikely")
    assert (window.state.roll.who, len(window.state.roll.faces)) == (0, 2)
    window.click("/quit")
    assert window.app.return_code == 0


def test_the_seven_everyday_things_take_at_most_23_keys(start, home):
    window = start("/pc Bronwyn attr:Witch", "/pc Kit", ASH, "/task Raft")
    ash = window.state.party[-1].id

    window.play("?")
    assert (window.state.roll.who, len(window.state.roll.faces)) == (0, 1)
    window.play("@a d")
    assert window.state.roll.who == ash
    assert "dex" in window.journal
    window.play("/pr")
    assert window.state.open_trackers[0].progress == 1
    window.play("/hu a tw")
    assert [(each.who, each.name) for each in window.state.conditions.values()] == [
        (ash, "Twisted ankle")
    ]
    window.press("ctrl+z")
    assert not window.state.conditions
    left = window.state
    window.close()

    # That a bare `nightbany` comes back to this campaign is shown in test_terminal.py.
    resumed = start()
    assert resumed.state == left
    resumed.press("ctrl+s", "enter")
    assert "Raft" in (home / "exports" / "Trial.md").read_text(encoding="utf-8")

    assert window.keys_pressed + resumed.keys_pressed <= 23
