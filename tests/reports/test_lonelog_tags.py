"""The latest tags of a Lonelog export say how things stand."""

import re

from nightbany_tui.journals.tags import merged
from nightbany_tui.reports.exports import export
from nightbany_tui.storage import folder
from nightbany_tui.workspace import Workspace
from tests.table import ASH


def log_of(workspace):
    return export(workspace.history, "T", "lonelog", "players")


def known(workspace, tag):
    """The fields that a reader has for a tag, by the end of the log."""
    fields = []
    for found in re.findall(rf"\[{tag}\|([^\]]*)\]", log_of(workspace)):
        fields = merged(fields, found.split("|"))
    return fields


def test_attributes_and_stacks_follow_timed_tests():
    anselm = known(Workspace(folder.find("whiteout"), write=False), "PC:Anselm")
    assert "stats:STR 4 " in "".join(anselm)
    assert "Weakened ×3" in "".join(anselm)


def test_what_is_gained_and_lost_is_tagged(table):
    table.play("/pc Kit", "/sheet kit skill:Sly", "/gain kit coin 5", "/spend kit coin 2")
    table.play("/hurt kit Limp wound:note", "/heal kit limp", "/kill kit")
    assert set(known(table.workspace, "PC:Kit")) == {
        "traits:Sly",
        "counters:willpower 3/3, coin 3",
        "status:dead",
    }


def test_the_world_the_stash_and_clocks_are_tagged(table):
    table.play("/person Miller", "/describe miller shy", "/thread Why?: a riddle", "/clock Torch 6")
    table.play("/tick torch 2", "/gain stash rope 3", "/spend stash rope", "/resolve miller")
    assert known(table.workspace, "N:Miller") == ["shy", "status:gone"]
    assert {"[Thread:Why?|Open] (about: a riddle)", "[Clock:Torch 2/6]", "[Inv:rope|2]"} <= {
        *log_of(table.workspace).splitlines()
    }


def test_a_fight_is_a_combat_block(table):
    table.play(ASH, "/foe Bandit str:9 dex:9 vit:9 int:9 pre:9", "/fight", "/fight end")
    log = log_of(table.workspace)
    assert re.search(r"(?ms)^\[COMBAT\]$.*^Rd1 \(init: .*^\[F:Bandit.*^\[/COMBAT\]$", log)
    assert "[PC:Ash|stats:STR 13" in log.partition("[COMBAT]")[2]
