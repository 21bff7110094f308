"""Two computers and any mishaps. NIGHTBANY_FUZZ_EXAMPLES=500 searches longer, and unseeded."""

import os
import shutil
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory
from unittest.mock import patch

from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule

from nightbany_tui.storage import folder
from nightbany_tui.storage.recovery import recover
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace
from tests.engine.strategies import fuzzing
from tests.storage.disk import story
from tests.storage.merging import merged

sides = st.sampled_from([0, 1])
merges = st.sampled_from(["markers taken out", "markers", "tails", "whole"])


class Computer:
    def __init__(self, home):
        self.home = home
        self.save = home / "campaigns" / "Quest.toml"
        self.workspace = None
        self.shown = []  # The whole story, as it stood after each line played here.

    @contextmanager
    def in_use(self):
        with (
            patch.dict(os.environ, NIGHTBANY_HOME=str(self.home)),
            patch("nightbany_tui.storage.backups.computer_name", return_value=self.home.name),
        ):
            yield

    def read(self):
        return self.save.read_bytes() if self.save.exists() else b""

    def stop(self, *, killed):
        if self.workspace:
            with self.in_use():
                # A kill frees the lock, and does nothing else.
                (self.workspace.save if killed else self.workspace).close()
        self.workspace = None

    def stories(self):
        """What a player can open here, after recovering."""
        with self.in_use():
            with suppress(Refusal):
                recover(self.save)
            for each in folder.campaigns():
                try:
                    workspace = Workspace(each.path, write=False)
                except Refusal:
                    workspace = None
                if workspace and not workspace.save.damage:
                    yield story(workspace.history)
                else:
                    assert each.title == "Quest", "A copy that was made for the player won't open."


class TwoComputers(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.stack = ExitStack()
        self.stack.enter_context(patch("os.fsync"))
        top = Path(self.stack.enter_context(TemporaryDirectory()))
        self.computers = [Computer(top / "desk"), Computer(top / "laptop")]
        self.numbers = count(1)

    @initialize(lines=st.integers(0, 3), apart=st.integers(0, 3))
    def share_a_campaign(self, lines, apart):
        for each in self.computers:
            with each.in_use():
                folder.new_campaign("Quest")
        self.play(0, lines)
        self.copy(0, in_place=False)
        if apart:
            self.both_play(apart)

    @rule(side=sides, lines=st.integers(1, 3))
    def play(self, side, lines):
        here = self.computers[side]
        with here.in_use(), suppress(Refusal):
            here.workspace = here.workspace or Workspace(here.save)
            for _ in range(lines):
                here.workspace.play(f"Line {next(self.numbers)} on the {here.home.name}.")
                here.shown.append(story(here.workspace.history))

    @rule(lines=st.integers(1, 3))
    def both_play(self, lines):
        self.play(0, lines)
        self.play(1, 2)

    @rule(side=sides, killed=st.booleans())
    def stop(self, side, killed):
        self.computers[side].stop(killed=killed)

    @rule(side=sides, in_place=st.booleans())
    def copy(self, side, in_place):
        source, target = self.computers[side].save, self.computers[1 - side].save
        if source.exists() and in_place:
            shutil.copyfile(source, target)
        elif source.exists():
            shutil.copyfile(source, target.with_suffix(".part")).replace(target)

    @rule(side=sides)
    def sync_the_whole_data_folder(self, side):
        """A sync tool sends each file that has changed, so never the other's own mirror back."""
        source, target = self.computers[side], self.computers[1 - side]
        self.copy(side, in_place=False)
        for file in source.home.glob("backups/Quest ????????/latest-*"):
            if not (copy := target.home / file.relative_to(source.home)).exists():
                shutil.copyfile(file, copy)

    @rule(side=sides, share=st.floats(0, 1))
    def truncate(self, side, share):
        data = self.computers[side].read()
        self.computers[side].save.write_bytes(data[: int(len(data) * share)])

    @rule(side=sides)
    def delete(self, side):
        self.computers[side].save.unlink(missing_ok=True)

    @rule(side=sides, how=merges, recovering=st.booleans())
    def combine(self, side, how, recovering):
        ours, theirs = self.computers[side].read(), self.computers[1 - side].read()
        if len(ours + theirs) > 6_000:
            return
        if how == "whole":
            data = ours + theirs
        elif how == "tails":
            shared = next(ours[:n] for n in range(len(ours), -1, -1) if theirs.startswith(ours[:n]))
            data = ours + theirs[max(shared.rfind(b".end]\n") + 5, 0) :]
        else:
            data = merged(ours, theirs) if how == "markers" else merged(ours, theirs, [b""] * 3)
        self.computers[side].save.write_bytes(data)
        if recovering:
            self.check(self.computers[side])

    @rule(side=sides)
    def recover_and_carry_on(self, side):
        here = self.computers[side]
        here.stop(killed=False)
        with here.in_use(), suppress(Refusal):
            if (copy := recover(here.save).path) != here.save.resolve():
                shutil.copyfile(copy, here.save)

    def check(self, computer):
        before = {told[-1]: told for each in self.computers for told in each.shown}
        stories = list(computer.stories())
        for told in computer.shown:
            assert any(whole[: len(told)] == told for whole in stories), "Play is lost."
        for whole in filter(None, stories):
            assert set(whole) <= set(before[whole[-1]]), "Two histories are spliced."

    def teardown(self):
        with self.stack:
            for each in self.computers:
                each.stop(killed=True)
            for each in self.computers:
                self.check(each)


TestTwoComputers = TwoComputers.TestCase
TestTwoComputers.settings = fuzzing(60, stateful_step_count=20)
