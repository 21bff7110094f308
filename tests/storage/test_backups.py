"""Backups keep up with play, follow their campaign, and keep two histories apart."""

import shutil
from zlib import crc32

import pytest

from nightbany_tui.storage import folder
from nightbany_tui.storage.backups import (
    EARLIER_VERSIONS,
    MOST_MIRRORS,
    backups,
    keeping,
    missing_saves,
)
from nightbany_tui.storage.draft_file import read_draft, write_draft
from nightbany_tui.storage.recovery import recover
from nightbany_tui.storage.save_format import HEAD
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace
from tests.shell.terminal import nightbany
from tests.storage.disk import edit, full_disk, story
from tests.storage.merging import merged
from tests.table import Table


def told(path):
    return story(Workspace(path, write=False).history)


def stories(label):
    return sorted(told(each.path) for each in folder.campaigns() if f"({label})" in each.title)


def opened(path):
    """The notices on opening a save to play."""
    workspace = Workspace(path)
    workspace.close()
    return workspace.take_notices()


@pytest.fixture
def older(table):
    """The save as it was before its second and third lines."""
    table.play("One.")
    data = table.path.read_bytes()
    table.play("Two.", "Three.")
    return data


@pytest.mark.parametrize("left", [b"", bytes(300), HEAD.encode(), HEAD.encode()[:9], None])
def test_an_evening_comes_back_after_a_kill_and_the_loss_of_the_save(table, older, left):
    table.workspace.save.close()
    table.path.unlink() if left is None else table.path.write_bytes(left)
    path, words = recover(table.path)
    assert told(path) == ["One.", "Two.", "Three."]
    assert ("with 3 entries, up to" in words, "every" in words) == (True, False)


def test_an_older_copy_moved_over_the_open_save_is_noticed_on_quitting(table, older):
    table.path.write_bytes(older)
    table.workspace.close()
    assert "lacks 2 entries" in table.workspace.take_notices()[0]
    assert "Trial (conflict).toml" in opened(table.path)[0]
    assert opened(table.path) == []
    assert stories("conflict") == [["One.", "Two.", "Three."]]


def test_an_older_copy_over_a_closed_save_is_noticed_and_reading_changes_nothing(table, older):
    table.workspace.close()
    table.path.write_bytes(older)
    assert "lacks 2 entries" in nightbany("show", "trial").stderr
    assert (table.path.read_bytes(), stories("conflict")) == (older, [])
    assert "Trial (conflict).toml" in nightbany("run", "trial", lines="Next.").stderr
    assert stories("conflict") == [["One.", "Two.", "Three."]]
    assert "“Trial (conflict)” already has 3 entries" in recover(table.path).words
    assert stories("recovered") == []


def test_lost_play_is_not_let_go_until_it_has_been_kept(table, older):
    table.workspace.close()
    table.path.write_bytes(older)
    with full_disk():
        table.reopen()
    assert "No space left" in table.refusal("Next.")
    table.reopen()
    assert stories("conflict") == [["One.", "Two.", "Three."]]


def test_play_goes_on_if_it_cannot_be_backed_up_and_that_is_said_once(table, home, read_only):
    read_only(home / "backups")
    table.play("One.", "Two.")
    (notice,) = table.workspace.take_notices()
    assert ("not backed up" in notice, told(table.path)) == (True, ["One.", "Two."])


def test_backups_that_are_deleted_during_play_are_made_again(table, older, home):
    shutil.rmtree(home / "backups")
    table.play("Four.")
    assert [each.read_bytes() for each in backups(table.path)] == [table.path.read_bytes()]


def test_the_usual_opening_writes_nothing(table, older, home):
    table.workspace.close()
    before = {each: each.stat().st_mtime_ns for each in keeping(table.path).iterdir()}
    assert opened(table.path) == []
    assert {each: each.stat().st_mtime_ns for each in keeping(table.path).iterdir()} == before


def test_only_a_few_earlier_versions_are_kept(table):
    table.play("Take 0.")
    for number in range(EARLIER_VERSIONS + 3):
        edit(table.path, f"Take {number}.", f"Take {number + 1}.")
        table.reopen()
    assert [told(each) for each in backups(table.path)] == [[f"Take {n}."] for n in range(3, 9)]
    assert stories("conflict") == []


def test_a_computer_that_keeps_changing_its_name_piles_up_no_backups(table, older, monkeypatch):
    for name in "abcdefghijkl":
        monkeypatch.setattr("nightbany_tui.storage.backups.computer_name", name.upper)
        table.reopen()
    assert len(backups(table.path)) == EARLIER_VERSIONS + MOST_MIRRORS


def test_backups_move_with_the_data_folder(table, older, home, monkeypatch):
    table.workspace.close()
    monkeypatch.setenv("NIGHTBANY_HOME", str(home.rename(home.with_name("moved"))))
    folder.find("trial").write_bytes(b"")
    assert told(recover(folder.find("trial")).path) == ["One.", "Two.", "Three."]


@pytest.mark.parametrize("to", ["home/campaigns/Saga.toml", "Trial.toml", "Saga.toml"])
def test_backups_follow_a_save_that_another_program_moves(table, older, tmp_path, to):
    write_draft(table.path, "The lantern")
    table.workspace.close()
    (path := table.path.rename(tmp_path / to)).write_bytes(older)
    assert told(recover(path).path) == ["One.", "Two.", "Three."]
    assert "lacks 2 entries" in opened(path)[0]
    assert (read_draft(path), missing_saves()) == ("The lantern", [])


def test_a_copy_or_a_fork_takes_no_backups_from_its_original(table, older):
    table.play("/fork Early at:1")
    table.path.with_stem("Copy").write_bytes(older)
    assert opened(folder.find("early")) == opened(folder.find("copy")) == []
    assert told(backups(table.path)[-1]) == ["One.", "Two.", "Three."]


@pytest.mark.parametrize("moved", [False, True])
@pytest.mark.parametrize("emptied", [False, True])
def test_numbered_backups_named_by_the_full_path_are_found(table, older, home, moved, emptied):
    table.workspace.close()
    shutil.rmtree(home / "backups")
    was = b"/elsewhere/Trial.toml" if moved else bytes(table.path.resolve())
    (kept := home / "backups" / f"Trial {crc32(was):08x}").mkdir(parents=True)
    (kept / "000007.toml").write_bytes(table.path.read_bytes())
    table.path.write_bytes(b"" if emptied else older)
    assert told(recover(table.path).path) == ["One.", "Two.", "Three."]
    assert emptied or "lacks 2 entries" in opened(table.path)[0]


def test_a_deleted_campaign_is_named_and_recovered_whatever_its_case(table, older):
    table.workspace.close()
    table.path.unlink()
    assert 'nightbany recover "trial"' in nightbany("run", "trial").stderr
    assert "Trial (recovered)" in nightbany("recover", "trial").stdout
    with pytest.raises(Refusal, match="There is no campaign"):
        folder.find("other")


@pytest.mark.parametrize("renamed", [False, True])
def test_a_campaign_that_takes_a_deleted_ones_name_starts_afresh(table, older, renamed):
    table.workspace.close()
    table.path.unlink()
    new = Table("Other" if renamed else "Trial")
    new.play("Fresh.")
    new.workspace.close()
    path = folder.rename(new.path, "Trial")
    assert new.workspace.take_notices() == opened(path) == []
    assert told(recover(path).path) == ["One.", "Two.", "Three."]


def test_recovery_without_a_backup_claims_only_what_it_knows(table, older, home):
    table.workspace.close()
    shutil.rmtree(home / "backups")
    assert "no backup to show whether it lacks any play" in recover(table.path).words


def test_a_save_spoilt_in_many_places_comes_back_as_one_campaign(table):
    table.play(*(lines := [f"Line {number}." for number in range(60)]))
    table.workspace.close()
    for number in range(1, 60, 2):
        edit(table.path, f"[entry.{number}]\nformat", f"[entry.{number}]\n?")
    assert "Left out" not in recover(table.path).words
    assert stories("recovered") == [lines]


def test_the_conflict_copy_is_found_even_with_no_backups(table, older, home):
    table.path.write_bytes(older)
    table.workspace.close()
    shutil.rmtree(home / "backups")
    assert told(recover(table.path).path) == ["One.", "Two.", "Three."]


def test_a_lost_hiding_is_warned_of(table, home):
    table.play("/person Judas", "/hide judas", "One.")
    table.workspace.close()
    shutil.rmtree(home / "backups")
    edit(table.path, "[entry.2]", "[entry.2]\n???")
    words = recover(table.path).words
    assert words.startswith("Some entries are lost, and may have hidden something")
    assert "Left out: entry 2." in words


@pytest.fixture
def parted(table, home, tmp_path, monkeypatch):
    """The save that two computers shared, and then each one's own."""
    table.play("One.")
    shared = table.path.read_bytes()
    with monkeypatch.context() as patch:
        patch.setenv("NIGHTBANY_HOME", str(tmp_path / "laptop"))
        (path := tmp_path / "Laptop.toml").write_bytes(shared)
        laptop = Workspace(path)
        for line in ("Theirs two.", "Theirs three.", "Theirs four."):
            laptop.play(line)
        laptop.close()
    table.play("Ours two.", "Ours three.")
    table.workspace.close()
    return shared, table.path.read_bytes(), path.read_bytes()


OURS = ["One.", "Ours two.", "Ours three."]
THEIRS = ["One.", "Theirs two.", "Theirs three.", "Theirs four."]
MERGES = {
    "whole": lambda shared, ours, theirs: ours + theirs,
    "tails": lambda shared, ours, theirs: ours + theirs[len(shared) :],
    "theirs first": lambda shared, ours, theirs: theirs + ours[len(shared) :],
    "markers": lambda shared, ours, theirs: merged(ours, theirs),
    "windows": lambda shared, ours, theirs: merged(ours, theirs).replace(b"\n", b"\r\n"),
    "diff3": lambda shared, ours, theirs: (
        b"%b<<<<<<< HEAD\n%b||||||| base\n=======\n%b>>>>>>> main\n"
        % (shared, ours[len(shared) :], theirs[len(shared) :])
    ),
}


@pytest.mark.parametrize("backed_up", [True, False])
@pytest.mark.parametrize("how", MERGES)
def test_both_sides_of_a_merge_come_back_whole_and_only_once(table, parted, home, how, backed_up):
    table.path.write_bytes(MERGES[how](*parted))
    if not backed_up:
        shutil.rmtree(home / "backups")
    for _ in range(2):
        words = recover(table.path).words
        assert stories("recovered") == [OURS, THEIRS]
        assert ("2 separate histories" in words, "Left out" in words) == (True, False)
        assert words.count("this computer last had open") == backed_up


@pytest.mark.parametrize("how", ["tails", "markers", "diff3"])
def test_a_merge_is_named_as_the_cause_of_the_damage(table, parted, how):
    table.path.write_bytes(MERGES[how](*parted))
    assert "two computers" in Workspace(table.path, write=False).read_only


def test_sides_that_cannot_be_told_apart_are_not_guessed_at(table, parted):
    table.path.write_bytes(merged(*parted[1:], markers=[b""] * 3))
    assert "Recover on the other computer too" in recover(table.path).words
    assert stories("recovered") == [OURS]


def test_undo_takes_back_nothing_that_has_only_just_arrived(table, parted):
    table.path.write_bytes(parted[0])
    table.reopen()
    table.path.write_bytes(parted[2])
    assert "just arrived" in refused(table, "/undo")
    assert told(table.path) == story(table.workspace.history) == THEIRS
    table.play("/undo")
    assert told(table.path) == THEIRS[:-1]


@pytest.mark.parametrize("line", ["/strike", "/redo", "1"])
def test_nor_is_it_revised_unseen(table, tmp_path, line):
    table.play("/pc Kit")
    (other := tmp_path / "other.toml").write_bytes(table.path.read_bytes())
    workspace = Workspace(other)
    for each in ("@kit Leap? = 2", "Far.", "/undo"):
        workspace.play(each)
    workspace.close()
    other.replace(table.path)
    assert "just arrived" in refused(table, line)


def refused(table, line):
    with pytest.raises(Refusal) as refusal:
        table.workspace.play(line)
    return str(refusal.value)
