"""Whatever happens to the file, what was shown is not lost."""

import os
import shutil
import tomllib

import pytest

from nightbany_tui.storage.backups import keeping
from nightbany_tui.storage.save_format import decode
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace
from tests.links import symlink
from tests.storage.disk import edit, full_disk, story


def beside(table, label):
    return sorted(table.path.parent.glob(f"*({label})*"))


def test_a_comment_and_an_unknown_key_outlast_more_play(table):
    table.play("One.", "Two.")
    table.workspace.close()
    edit(table.path, "[entry.2]\n", '[entry.2]\nmood = "grim"\n')
    with table.path.open("a") as file:
        file.write('snacks = "crisps"\n# Stopped for tea')
    table.reopen()
    table.play("Three.")
    table.reopen()
    text = table.path.read_text()
    assert all(kept in text for kept in ('mood = "grim"', "crisps", "# Stopped for tea\n"))
    assert story(table.workspace.history) == ["One.", "Two.", "Three."]
    assert list(tomllib.loads(text)["entry"]) == ["1", "2", "3"]


def test_a_typo_mended_while_the_campaign_is_open_holds(table):
    table.play("The lantren gutters.")
    edit(table.path, "lantren", "old lantern")
    table.play("It goes out.")
    assert story(table.workspace.history) == ["The old lantern gutters.", "It goes out."]
    assert "reloaded" in table.workspace.take_notices()[0]
    assert not beside(table, "conflict")


def test_a_save_that_is_only_touched_is_not_remarked_on(table):
    table.play("One.")
    os.utime(table.path, (1, 1))
    table.play("Two.")
    assert table.workspace.take_notices() == []


@pytest.mark.parametrize("while_open", [True, False])
def test_a_save_from_a_windows_editor_plays_on(table, while_open):
    table.play("/pc Zoë", "One.\nAnd more.")
    text = table.path.read_text("utf-8").replace("\n", "\r\n").rstrip()
    table.path.write_bytes(text.encode("utf-8-sig"))
    if not while_open:
        table.reopen()
    table.play("Two.")
    table.reopen()
    assert story(table.workspace.history) == ["One.\nAnd more.", "Two."]
    assert table.character("zoe").name == "Zoë"


@pytest.mark.parametrize("encoding", ["cp1252", "utf-16"])
def test_a_save_in_another_encoding_is_left_alone_with_the_remedy(table, encoding):
    table.play("/pc Zoë")
    table.path.write_bytes(data := table.path.read_text("utf-8").encode(encoding))
    table.reopen()
    assert "save it again as UTF-8" in table.refusal("One.")
    assert table.path.read_bytes() == data


def test_a_save_cut_at_any_byte_of_its_last_entry_plays_on(table, monkeypatch):
    monkeypatch.setattr(os, "fsync", lambda descriptor: None)
    table.play("One.")
    before = table.path.read_bytes()
    table.play("/roll d20-19 龍 = 7")
    whole = table.path.read_bytes()
    for length in range(len(before), len(whole) + 1):
        table.workspace.close()
        shutil.rmtree(keeping(table.path))  # A kill comes before the entry reaches its backup.
        table.path.write_bytes(whole[:length])
        table.reopen()
        finished = length >= len(whole) - 1
        assert table.state.latest.total == -12 if finished else table.state.latest is None
        if asides := beside(table, "unfinished"):
            assert table.path.read_bytes() + asides[0].read_bytes() == whole[:length]
            assert asides[0].name in table.workspace.take_notices()[-1]
            asides[0].unlink()
        table.play("Two.")
        reading = decode(table.path.read_bytes())
        assert (reading.damage, story(reading.history)) == (None, ["One.", "Two."])


def test_the_zeros_of_a_power_cut_are_set_aside(table):
    table.play("One.")
    table.path.write_bytes(table.path.read_bytes() + bytes(4096))
    table.reopen()
    table.play("Two.")
    assert story(decode(table.path.read_bytes()).history) == ["One.", "Two."]


def test_a_reader_leaves_an_unfinished_entry_to_its_writer(table):
    table.play("One.", "Two.")
    table.path.write_bytes(cut := table.path.read_bytes()[:-5])
    assert story(Workspace(table.path, write=False).history) == ["One."]
    assert table.path.read_bytes() == cut


def test_a_full_disk_refuses_the_line_and_play_resumes_once_there_is_room(table):
    table.play("One.")
    with full_disk():
        assert "No space left" in table.refusal("you’re owed 5€")
    table.play("Two.")
    assert table.workspace.take_notices() == []
    table.reopen()
    assert story(table.workspace.history) == ["One.", "Two."]


def test_a_cut_save_on_a_full_disk_can_still_be_read(table):
    table.play("One.", "Two.")
    table.path.write_bytes(table.path.read_bytes()[:-5])
    with full_disk():
        table.reopen()
    assert story(table.workspace.history) == ["One."]
    assert "No space left" in table.refusal("Three.")
    assert not beside(table, "unfinished")


def test_a_read_only_folder_opens_to_read_and_says_why(table, read_only):
    table.play("One.")
    read_only(table.path.parent)
    assert "Permission denied" in table.refusal("Two.")
    table.reopen()
    assert story(table.workspace.history) == ["One."]
    assert "Permission denied" in table.workspace.read_only


def test_a_second_window_is_read_only_until_the_first_closes(table):
    second = Workspace(table.path)
    with pytest.raises(Refusal, match="open in another window"):
        second.play("One.")
    table.reopen()
    assert table.workspace.read_only == ""


def test_a_closed_campaign_takes_no_more_lines(table):
    table.workspace.close()
    assert "closed" in table.refusal("One.")


def test_a_link_stays_a_link_and_shares_its_lock(table, tmp_path):
    link = symlink(tmp_path / "link.toml", table.path)
    assert "another window" in Workspace(link).read_only
    table.workspace.close()
    workspace = Workspace(link)
    workspace.play("One.")
    workspace.close()
    assert link.is_symlink()
    assert story(Workspace(table.path, write=False).history) == ["One."]


def synced(table, tmp_path, line):
    """The save as another machine would have it, after one more line."""
    (other := tmp_path / "other.toml").write_bytes(table.path.read_bytes())
    workspace = Workspace(other)
    workspace.play(line)
    workspace.close()
    return other


def test_a_newer_synced_copy_is_played_on(table, tmp_path):
    table.play("One.")
    synced(table, tmp_path, "Theirs.").replace(table.path)
    table.play("Ours.")
    table.reopen()
    assert story(table.workspace.history) == ["One.", "Theirs.", "Ours."]


def test_when_two_machines_have_both_played_neither_loses(table, tmp_path):
    table.play("One.")
    other = synced(table, tmp_path, "Theirs.")
    table.play("Ours.")
    other.replace(table.path)
    table.play("Next.")
    (conflict,) = beside(table, "conflict")
    assert conflict.name in table.workspace.take_notices()[0]
    assert story(Workspace(conflict, write=False).history) == ["One.", "Ours."]
    assert story(Workspace(table.path, write=False).history) == ["One.", "Theirs.", "Next."]


def test_a_turn_decided_before_the_save_changed_is_not_appended(table, tmp_path):
    table.play("One.")
    turn = table.workspace.rehearse("Ours.", "referee").turn
    synced(table, tmp_path, "Theirs.").replace(table.path)
    with pytest.raises(Refusal, match="Try that again"):
        table.workspace.commit(turn, "")
    assert story(Workspace(table.path, write=False).history) == ["One.", "Theirs."]


def test_a_save_deleted_while_open_is_written_again(table):
    table.play("One.")
    table.path.unlink()
    table.play("Two.")
    assert "deleted" in table.workspace.take_notices()[0]
    table.reopen()
    assert story(table.workspace.history) == ["One.", "Two."]


@pytest.mark.parametrize("junk", [b"", b"\xff\xfe", b"format = 3\n"])
def test_a_save_spoilt_while_open_is_kept_once_and_can_be_put_back(table, junk):
    table.play("One.")
    table.path.write_bytes(junk)
    assert table.refusal("Two.") == table.refusal("Three.")
    (conflict,) = beside(table, "conflict")
    assert conflict.name in table.refusal("Two.")
    conflict.replace(table.path)
    table.play("Two.")
    assert story(table.workspace.history) == ["One.", "Two."]
