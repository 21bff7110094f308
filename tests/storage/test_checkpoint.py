"""A checkpoint changes nothing but the time that opening takes."""

import os
import pickle
import shutil
import sys
from io import BytesIO
from unittest.mock import patch

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nightbany_tui.engine.log.audience import seen_by
from nightbany_tui.engine.log.history import STRIDE
from nightbany_tui.storage import checkpoint, save_file
from nightbany_tui.storage.checkpoint import checkpoint_path
from nightbany_tui.storage.entry_blocks import bounds
from nightbany_tui.storage.save_file import Loss, SaveFile
from nightbany_tui.storage.save_format import decode
from nightbany_tui.support.packing import Unpacker
from nightbany_tui.workspace import Workspace
from tests.bench.campaigns import generate
from tests.storage.disk import edit


@pytest.fixture(scope="module")
def campaigns(tmp_path_factory):
    """The bytes of two long campaigns."""
    folders = [tmp_path_factory.mktemp("long") for _ in range(2)]
    with patch.dict(os.environ, NIGHTBANY_HOME=str(folders[0])):
        return [generate(each, [600], seed)[600].read_bytes() for seed, each in enumerate(folders)]


@pytest.fixture
def path(tmp_path, campaigns):
    """A long campaign that has been opened before."""
    path = tmp_path / "Long.toml"
    path.write_bytes(campaigns[0])
    Workspace(path).close()
    return path


def no_whole_reading():
    return patch.object(save_file, "decode", side_effect=AssertionError("It was all read."))


def assert_as_read_whole(history, path):
    whole = decode(path.read_bytes()).history
    for name in vars(whole).keys() - {"_landmarks", "disclosures", "follower"}:
        assert getattr(history, name) == getattr(whole, name), name
    assert seen_by(history, "players").state == seen_by(whole, "players").state
    assert history.disclosures.seen == whole.disclosures.seen
    for count in range(0, len(whole.standing), STRIDE - 1):
        assert history.state_at(count) == whole.state_at(count)


SNIPPETS = [b"", b"7", b"x", b'"', b"\n", b"\r", b"\n# Mine\n", b"\nmine = 1\n", b"\n[ent", b"\0\0"]


@settings(
    max_examples=50,
    deadline=None,
    derandomize=True,
    suppress_health_check=[HealthCheck.function_scoped_fixture],
)
@given(
    fate=st.sampled_from([*["sound"] * 5, "missing", "cut short", "garbled", "another's"]),
    change=st.sampled_from(["none", "edit", "edit", "cut", "lose an entry"]),
    chance=st.randoms(use_true_random=True),
)
def test_opening_gives_what_a_whole_reading_does(tmp_path, home, campaigns, fate, change, chance):
    shutil.rmtree(home, ignore_errors=True)
    path, data = tmp_path / "Long.toml", campaigns[0]
    source = campaigns[fate == "another's"]
    covered = chance.choice([len(source), chance.choice(bounds(source)[300:])])
    path.write_bytes(source[:covered])
    SaveFile(path).load()
    cached = checkpoint_path(path)
    packed = cached.read_bytes()
    at = chance.randrange(len(packed))
    if fate == "missing":
        cached.unlink()
    elif fate == "cut short":
        cached.write_bytes(packed[:at])
    elif fate == "garbled":
        cached.write_bytes(packed[:at] + bytes([packed[at] ^ 1]) + packed[at + 1 :])

    at = chance.choice([chance.randrange(len(data)), covered + chance.randint(-2, 12)])
    if change == "edit":
        data = data[:at] + chance.choice(SNIPPETS) + data[at + chance.randrange(2) :]
    elif change == "cut":
        data = data[:at]
    elif change == "lose an entry":
        edges = bounds(data)
        lost = chance.randrange(len(edges) - 1)
        data = data[: edges[lost]] + data[edges[lost + 1] :]
    path.write_bytes(data)

    for _ in range(2):  # The second opening uses any checkpoint that the first wrote.
        save = SaveFile(path)
        assert_as_read_whole(save.load(), path)
        assert save.damage == decode(data).damage


def test_play_goes_on_from_a_checkpoint_and_undoes_far_behind_it(path):
    with no_whole_reading():
        workspace = Workspace(path)
        for line in (*["/undo"] * 300, *["/redo"] * 140, "/scene Again", "? Is it locked?"):
            workspace.play(line)
        workspace.close()
        assert_as_read_whole(workspace.history, path)
        assert_as_read_whole(Workspace(path, write=False).history, path)


def test_closing_after_much_play_brings_the_checkpoint_up_to_date(table):
    for _ in range(2):
        table.play(*["The lantern gutters. " * 40] * 100)
        table.reopen()
        table.workspace.close()
        assert len(checkpoint.read_checkpoint(table.path).data) == table.path.stat().st_size
        table.reopen()


def test_other_code_reads_the_save_itself(path):
    assert checkpoint.read_checkpoint(path)
    with patch.object(checkpoint, "_code_checksum", return_value=1):
        assert checkpoint.read_checkpoint(path) is None


def test_only_data_is_unpacked():
    for code in (print, SaveFile):
        with pytest.raises(pickle.UnpicklingError):
            Unpacker(BytesIO(pickle.dumps(code))).load()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such permissions.")
def test_only_its_owner_can_read_a_checkpoint(path):
    assert checkpoint_path(path).stat().st_mode & 0o077 == 0


def test_the_cache_keeps_the_latest_checkpoints_that_fit(path, monkeypatch):
    monkeypatch.setattr(checkpoint, "LARGEST_CACHE", checkpoint_path(path).stat().st_size * 1.5)
    os.utime(checkpoint_path(path), (0, 0))
    other = shutil.copy(path, path.with_name("Other.toml"))
    SaveFile(other).load()
    assert list(checkpoint_path(path).parent.iterdir()) == [checkpoint_path(other)]


def test_a_cache_that_refuses_writes_is_no_obstacle(path, home, read_only):
    shutil.rmtree(home / "cache")
    read_only(home / "cache")
    workspace = Workspace(path)
    assert workspace.play("It rains.").entry
    assert not workspace.take_notices()
    workspace.close()


def test_a_save_is_written_out_again_when_all_its_other_copies_are_deleted(path, home):
    before, workspace = path.read_bytes(), Workspace(path)
    path.unlink()
    shutil.rmtree(home)
    workspace.play("It rains.")
    workspace.close()
    assert path.read_bytes().startswith(before)
    assert_as_read_whole(workspace.history, path)


def test_an_older_copy_that_fits_the_checkpoint_is_still_known_to_lack_play(path):
    older, workspace = path.read_bytes(), Workspace(path)
    workspace.play("It rains.")
    workspace.close()
    later = path.read_bytes()
    path.write_bytes(older)
    with no_whole_reading():
        workspace = Workspace(path)
    workspace.close()
    assert isinstance(workspace.take_notices()[0], Loss)
    assert path.with_stem("Long (conflict)").read_bytes() == later


def test_a_following_window_reads_only_new_entries_and_publishes_each(path):
    first, second, heard = Workspace(path), Workspace(path, write=False), []
    second.campaign.subscribe(heard.append)
    history = second.history
    for line in ("/pc Kit", "/undo", "/redo", "@kit Can I pick it?"):
        first.play(line)
    with no_whole_reading(), patch.object(save_file, "read_checkpoint", side_effect=AssertionError):
        second.follow()
        second.follow()
    first.close()
    assert len(heard) == 4
    assert second.history is history
    assert_as_read_whole(history, path)


def test_a_following_window_waits_for_the_rest_of_an_entry(table):
    table.play("/pc Kit")
    second, before = Workspace(table.path, write=False), table.path.read_bytes()
    table.play("/pc Mae", "/pc Lio")
    table.workspace.close()
    rest = table.path.read_bytes().removeprefix(before)
    os.truncate(table.path, len(before))
    for byte in rest:
        with table.path.open("ab") as file:
            file.write(bytes([byte]))
        second.follow()
        assert not second.save.damage
        assert_as_read_whole(second.history, table.path)
    assert [each.name for each in second.state.party] == ["Kit", "Mae", "Lio"]


def test_a_following_window_copes_with_an_edited_or_replaced_save(path, campaigns):
    second = Workspace(path, write=False)
    edit(path, "lantern", "lanterns")
    second.follow()
    assert_as_read_whole(second.history, path)
    for data in (campaigns[1], campaigns[0][:5000], campaigns[0]):
        path.with_suffix(".new").write_bytes(data)
        path.with_suffix(".new").replace(path)
        second.follow()
        assert_as_read_whole(second.history, path)
