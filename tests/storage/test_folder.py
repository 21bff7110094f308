"""Campaigns by name, and the rest of the data folder."""

import re

import pytest

from nightbany_tui.storage import folder
from nightbany_tui.storage.backups import backups
from nightbany_tui.storage.draft_file import read_draft, write_draft
from nightbany_tui.storage.settings import Remembered, load_settings, remember, remembered
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace
from tests.links import symlink
from tests.storage.disk import full_disk, story

NAMES = [
    *('Kira "Ghost" Vale', "Act 1: Fire/Ice", "Act 1_ Fire_Ice", "Act 1%3A Fire%2FIce"),
    *("../x", "..", ".hidden", "etc.", "a\\b", "/tmp/x", "~", "what?*", "龍の巣", "🐉", "[b]"),
    *("CON", "nul.txt", "aux .x", "Com1", "LPT²", "conin$", "x" * 80),
]


def test_any_name_is_a_file_of_its_own_in_the_data_folder(home):
    paths = [folder.new_campaign(name) for name in NAMES]
    assert {path.parent for path in paths} == {home / "campaigns"}
    assert [folder.find(name) for name in NAMES] == paths
    assert sorted(each.title for each in folder.campaigns()) == sorted(NAMES)
    for path in paths:
        assert not set(path.name) & set('<>:"/\\|?*')
        assert not re.match(r"(con|prn|aux|nul|com\d|lpt\d) *\.", path.name, re.IGNORECASE)


@pytest.mark.parametrize("name", ["Ron", "Jon", "Lux", "Conan", "Tom1"])
def test_an_ordinary_name_is_its_own_file_name(name):
    assert folder.new_campaign(name).name == f"{name}.toml"


def test_names_match_whatever_their_case_or_composition():
    path = folder.new_campaign("Zoë")
    assert folder.find("ZOE\u0308") == path
    with pytest.raises(Refusal, match="already a campaign called Zoë"):
        folder.new_campaign("zoe\u0308")


@pytest.mark.parametrize("name", ["", "  ", "x" * 81, "龍" * 80, "~no-such-user/x.toml"])
def test_an_impossible_name_is_refused(name):
    with pytest.raises(Refusal):
        folder.new_campaign(name)


def test_a_copy_whose_name_has_outgrown_the_limit_can_be_opened():
    path = folder.new_campaign("x" * 80)
    copy = path.rename(path.with_stem(f"{path.stem} (recovered)"))
    assert folder.find(copy.stem) == copy


def test_a_campaign_that_does_not_fit_on_the_disk_leaves_no_file():
    with full_disk(), pytest.raises(Refusal, match="No space left"):
        folder.new_campaign("Trial")
    assert folder.campaigns() == []


def test_backups_and_the_unsent_line_follow_a_rename_and_the_archive(table):
    write_draft(table.path, "The lantern")
    table.workspace.close()
    path = folder.archive(folder.rename(table.path, "Act 2"))
    assert [each.title for each in folder.campaigns(archived=True)] == ["Act 2"]
    path = folder.archive(path, restore=True)
    assert (path, len(backups(path)), read_draft(path)) == (folder.find("act 2"), 1, "The lantern")
    assert read_draft(folder.new_campaign("Trial")) == ""


def test_a_rename_takes_no_other_campaign_and_no_open_one(table):
    other = folder.new_campaign("Other")
    with pytest.raises(Refusal, match="already a campaign"):
        folder.rename(other, "trial")
    with pytest.raises(Refusal, match="another window"):
        folder.rename(table.path, "Third")
    assert folder.rename(other, "OTHER").name == "OTHER.toml"


def test_a_link_has_the_backups_of_its_save(table, tmp_path):
    link = symlink(tmp_path / "link.toml", table.path)
    assert backups(link) == backups(table.path) != []


def test_an_example_is_played_as_a_copy_which_is_then_found_in_its_place(table, monkeypatch):
    shipped = table.path.parent.parent / "shipped"
    shipped.mkdir()
    (example := shipped / "the-salt-road.toml").write_bytes(before := table.path.read_bytes())
    monkeypatch.setattr(folder, "shipped", lambda name: shipped)
    for line in ("One.", "Two."):
        workspace = Workspace(example)
        workspace.play(line)
        workspace.close()
    assert story(Workspace(folder.find("the-salt-road"), write=False).history) == ["One.", "Two."]
    assert example.read_bytes() == before


def test_a_fork_stops_at_its_entry(table):
    table.play("One.", "Two.", "/undo", "Three.", "Four.", "/fork What if at:4")
    assert story(Workspace(folder.find("what if"), write=False).history) == ["One.", "Three."]
    assert "no entry 2" in table.refusal("/fork Again at:2")


def test_settings_from_a_windows_editor_are_read(home):
    home.mkdir()
    (home / "settings.toml").write_bytes('[keys]\r\nundo = "f9"'.encode("utf-8-sig"))
    assert load_settings().keys == {"undo": "f9"}


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[keys]\nundo = f9", "line 2"),
        (b'[kyes]\nundo = "f9"', "kyes"),
        ("[keys]".encode("utf-16"), "Save it again as UTF-8"),
    ],
)
def test_bad_settings_name_the_file_and_the_cause(home, data, cause):
    home.mkdir()
    (home / "settings.toml").write_bytes(data)
    with pytest.raises(Refusal, match=f"settings.toml.*{cause}"):
        load_settings()


def test_choices_are_remembered_and_a_failure_keeps_the_old_ones(home):
    remember(theme="ember")
    with full_disk():
        remember(theme="day")
    assert remembered().theme == "ember"
    assert [each.name for each in home.iterdir()] == ["remembered.toml"]
    (home / "remembered.toml").write_text("theme = ")
    assert remembered() == Remembered()


def test_a_tables_folder_that_cannot_be_remembered_is_not_claimed(table, tmp_path):
    with full_disk():
        assert "couldn't be kept" in table.refusal(f'/tables "{tmp_path}"')
    table.play(f'/tables "{tmp_path}"')
    assert remembered().tables == str(tmp_path.resolve())
