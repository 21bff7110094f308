"""Each example campaign is made by the script beside it.

`python -m tests.test_examples` makes them again, after a change to a script or to the engine.
Each roll gives its faces, and each `/idea` its `>> text >> name`, as the story is written to them.
"""

import os
import tempfile
from datetime import UTC, datetime, timedelta
from pathlib import Path
from unittest.mock import patch

import pytest
from msgspec.structs import replace

from nightbany_tui.engine.model.things import Group
from nightbany_tui.engine.play.offers import offers
from nightbany_tui.random_tables.ideas import Idea
from nightbany_tui.storage import folder
from nightbany_tui.storage.files import write_over
from nightbany_tui.storage.save_file import create
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace

SCRIPTS = sorted(folder.shipped("saves").glob("*.txt"))
FIRST_EVENING = datetime(2026, 10, 1, 19, tzinfo=UTC)


def play(workspace, line, text="", name=""):
    def think(*_):
        known = (each.name for each in (*workspace.state.party, *workspace.state.world))
        about = sorted((each for each in known if each in text), key=text.index)
        return Idea(text, name, about=tuple(about))

    with patch("nightbany_tui.random_tables.idea_maker.think", think):
        return workspace.play(line).entry


def make_save(script, scratch):
    """The bytes of a script's save, with a session a week and a line every two minutes."""
    workspace = Workspace(create(scratch / "played.toml"))
    entries = []
    try:
        for number, line in enumerate(script.read_text(encoding="utf-8").splitlines(), 1):
            try:
                entry = play(workspace, *line.split(" >> "))
            except Refusal as refusal:
                pytest.fail(f"{script.name}, line {number}: {refusal}")
            weeks = workspace.state.session.number - 1 if workspace.state.session else 0
            at = FIRST_EVENING + timedelta(weeks=weeks, minutes=2 * number)
            entries.append(replace(entry, at=at))
    finally:
        workspace.close()
    return create(scratch / "dated.toml", entries).read_bytes()


def example(name):
    return Workspace(folder.find(name), write=False)


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_an_example_is_what_its_script_makes(script, tmp_path):
    made = make_save(script, tmp_path).decode()
    saved = script.with_suffix(".toml").read_text(encoding="utf-8")
    assert made.splitlines() == saved.splitlines(), "Run python -m tests.test_examples"


def test_every_example_on_offer_has_a_script():
    assert sorted(path.with_suffix(".txt") for path in folder.examples()) == SCRIPTS


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_a_newcomer_can_carry_on_from_an_example(script):
    workspace = Workspace(folder.find(script.stem))
    assert offers(workspace.state)
    assert workspace.state.open_trackers
    assert workspace.play("/take 1").entry
    workspace.close()


def test_the_drowned_bell_ends_with_something_in_every_pane():
    state = example("the-drowned-bell").state
    (peal,) = (each for each in state.open_trackers if isinstance(each, Group))
    assert [state.name(who) for who in peal.waiting] == ["Maren", "Ilse"]
    assert {each.kind for each in state.open_trackers} == {"adventure", "foe", "group"}
    assert [each.name for each in state.conditions.values()] == ["Gashed arm"]
    assert state.boons


def test_whiteout_ends_with_everyone_alive_and_out_in_the_cold():
    state = example("whiteout").state
    assert len(state.party) == len(state.exposures) == 4
    assert any(each.stacks > 1 for each in state.conditions.values())


def test_the_ninth_lamp_ends_in_a_fight_and_comes_with_its_notes():
    workspace = Workspace(folder.find("the-ninth-lamp"))
    assert workspace.state.fight.round == 2
    assert workspace.play("/table talk on the quay = 2").entry.events[0].text.startswith("The eel")
    workspace.close()
    assert not folder.example_notes(example("whiteout").title)


if __name__ == "__main__":
    for script in SCRIPTS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["NIGHTBANY_HOME"] = scratch  # Or its backups would land among a player's.
            write_over(script.with_suffix(".toml"), make_save(script, Path(scratch)))
        print(f"Made {script.stem}.toml")
