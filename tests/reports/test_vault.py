"""The vault for Obsidian, and exports without the bookkeeping."""

import os
import re
import shutil

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nightbany_tui.random_tables.folder_scan import walk
from nightbany_tui.reports.exports import export
from nightbany_tui.reports.exports.vault.names import NoteNames
from nightbany_tui.shell import commands as shell
from nightbany_tui.storage import folder
from nightbany_tui.storage.paths import DEVICE
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import plain
from nightbany_tui.support.vault_manifest import MANIFEST
from nightbany_tui.workspace import Workspace
from nightbany_tui.workspace.vault.following import update_now, update_vaults
from tests.test_examples import SCRIPTS, play

STORY = (
    *("/pc Kit", "/person Judas: poisoned the king", "/place Mill", "/link judas mill owns"),
    *("/session Dry river", "We meet [[Judas]] at *the* mill.", "@kit Is it open? = 5"),
    *("/session", "Rain falls on the road. The well is foul."),
)


@pytest.fixture
def vault(table, tmp_path):
    table.play(*STORY, to(tmp_path / "vault"))
    return tmp_path / "vault"


def to(place, more=""):
    return f"/export vault file:{in_quotes(str(place))} {more}".strip()


def notes(place):
    return {p.relative_to(place).as_posix(): p.read_text("utf-8") for p in place.rglob("*.md")}


def after(table, *lines, veiled=False):
    for line in lines:
        table.play(line)
    return " ".join(update_now(table.workspace, veiled=veiled))


def edit(note):
    note.write_text(text := note.read_text("utf-8") + "My own thoughts.\n", "utf-8")
    return text


def assert_links_lead_to_notes(place):
    for note, text in notes(place).items():
        for target in re.findall(r"(?<!\\)\[\[([^|\]]*)", text):
            assert ((place / note).parent / f"{target}.md").is_file()
        assert not re.search(r"!\[\[|(?<!\\)\]\(|(?<!\\)<", text)


def test_each_session_and_thing_has_a_linked_note(vault):
    found = notes(vault)
    assert set(found) == {
        *("Trial.md", "Characters/Kit.md", "People/Judas.md", "Places/Mill.md"),
        *("Sessions/Prologue.md", "Sessions/Session 1.md", "Sessions/Session 2.md"),
    }
    assert "\n# Session 1: Dry river\n" in found["Sessions/Session 1.md"]
    assert "We meet [[../People/Judas|Judas]] at *the* mill." in found["Sessions/Session 1.md"]
    assert "[[../Characters/Kit|Kit]]" in found["Sessions/Session 1.md"]
    assert "- [[../Places/Mill|Mill]] · owns" in found["People/Judas.md"]
    assert "[[../Sessions/Session 1|Session 1: Dry river]]" in found["People/Judas.md"]
    assert_links_lead_to_notes(vault)


def test_names_and_story_stay_text(table, vault):
    names = ("CON", "../up", "a]] ![[b", "Zoë", "<img src=x>", "Who? #1 ^a|b", "???", "Trial")
    for name in names:
        after(table, f"/place {in_quotes(name)}", f"Look![[{name}]] [[{name}]](x) [[Nowhere]]")
    assert len(list((vault / "Places").iterdir())) == len(names) + 1
    assert_links_lead_to_notes(vault)


@given(st.lists(st.text("aAáÁ .:/#[cConN1(2)ßé\u0301", max_size=6) | st.text(), max_size=12))
def test_names_are_safe_and_never_collide(names):
    chooser = NoteNames(["People/a.md"])
    paths = [chooser.add("People", name).removeprefix("People/") for name in names]
    assert len({plain(each) for each in [*paths, "a.md"]}) == len(names) + 1
    for each in paths:
        assert not re.search(r'[<>:"/\\|?*#^\[\]\x00-\x1f]|^[. ]', each)
        assert not re.match(DEVICE, each)
        assert len(each.encode()) < 140


def test_only_what_changed_is_written(table, vault):
    for each in vault.rglob("*.md"):
        os.utime(each, (1, 1))
    assert not after(table, "Thunder.")
    assert [p.name for p in vault.rglob("*.md") if p.stat().st_mtime != 1] == ["Session 2.md"]


def test_notes_follow_renames_and_removals(table, vault):
    after(table, "/rename judas Jude")
    assert "Judas" not in str(notes(vault))
    assert "[[../People/Jude|Jude]]" in notes(vault)["Sessions/Session 1.md"]
    after(table, "/place Loft")
    after(table, "/undo")
    assert "Loft" not in str(notes(vault))


def test_the_words_of_a_link_are_linked_once_its_thing_is_made(table, vault):
    after(table, "We seek [[Mara|her]].", "/session", "Dawn.")
    assert "We seek her." in notes(vault)["Sessions/Session 2.md"]
    after(table, "/person Mara")
    assert "We seek [[../People/Mara|her]]." in notes(vault)["Sessions/Session 2.md"]


def test_an_earlier_session_links_to_a_thing_once_it_is_made(table, vault):
    after(table, "We seek [[Mara]].", "/session", "Dawn.")
    after(table, "/person Mara")
    assert "We seek [[../People/Mara|Mara]]." in notes(vault)["Sessions/Session 2.md"]
    after(table, "/undo")
    assert "People/Mara" not in str(notes(vault))


def test_edits_and_the_players_own_files_are_left_alone(table, vault):
    mine, session = edit(vault / "People/Judas.md"), edit(vault / "Sessions/Session 2.md")
    (vault / "Places/loft.md").write_text("Mine.")
    said = after(table, "/rename judas Jude", "/place Loft", "Thunder.")
    assert "People/Judas.md, Sessions/Session 2.md" in said
    found = notes(vault)
    assert (found["People/Judas.md"], found["Sessions/Session 2.md"]) == (mine, session)
    assert found["Places/loft.md"] == "Mine."
    assert {"People/Jude.md", "Places/Loft (2).md"} < set(found)
    (vault / "Sessions/Session 2.md").unlink()
    after(table, "Hail.")
    assert "Thunder." in notes(vault)["Sessions/Session 2.md"]


def test_other_line_ends_are_no_edit(table, vault):
    note = vault / "Sessions/Session 2.md"
    note.write_bytes(note.read_bytes().replace(b"\n", b"\r\n"))
    assert not after(table, "Thunder.")
    assert "Thunder." in note.read_text("utf-8")


def test_secrets_are_left_out_unless_asked_for(table, vault, tmp_path):
    table.play(to(tmp_path / "mine", "secrets"))
    after(table, "/secret The ford is a trap.", "/describe mill old // haunted", "/hide judas")
    for word in ("trap", "haunted", "poisoned", "People/Judas"):
        assert word not in str(notes(vault)) + (vault / MANIFEST).read_text("utf-8")
        assert word in str(notes(tmp_path / "mine"))


@pytest.mark.parametrize(
    ("line", "note"),
    [("/hide judas", "People/Judas.md"), ("/hide 9", "Sessions/Session 2.md")],
)
def test_an_edited_note_that_holds_a_secret_is_named(table, vault, line, note):
    mine = edit(vault / note)
    edit(vault / "Characters/Kit.md")
    assert note not in after(table, line, veiled=True)
    assert f"now secret is still in {note}, in" in after(table)
    assert notes(vault)[note] == mine
    assert shell.export("Trial", "vault", None, False, False, str(vault), False) == 1
    (vault / note).write_text("My own thoughts.")
    assert "secret" not in after(table)


def test_the_two_audiences_never_share_a_folder(table, vault, tmp_path):
    table.play(to(mine := tmp_path / "outer/mine", "secrets"))
    before = notes(vault), notes(mine)
    assert "for the players" in table.refusal(to(vault, "secrets overwrite"))
    assert "with secrets" in table.refusal(to(mine, "overwrite"))
    assert "inside" in table.refusal(to(vault / "GM", "secrets"))
    assert "inside" in table.refusal(to(mine.parent))
    (mine / MANIFEST).unlink()
    assert MANIFEST in table.refusal(to(mine))
    assert (notes(vault), notes(mine)) == before


def test_a_fork_or_another_computer_keeps_no_vault_in_step(table, vault, monkeypatch):
    table.play("/fork Other")
    before, fork = notes(vault), Workspace(folder.find("Other"))
    fork.play("Thunder.")
    update_now(fork, veiled=False)
    with pytest.raises(Refusal, match="another campaign"):
        fork.play(to(vault))
    fork.close()
    monkeypatch.setattr("nightbany_tui.storage.vault_choices.computer_name", lambda: "other")
    after(table, "Hail.")
    assert notes(vault) == before


def test_a_renamed_campaign_keeps_its_vault(table, vault):
    table.workspace.close()
    renamed = Workspace(folder.rename(table.path, "Saga"))
    assert not update_now(renamed, veiled=False)
    renamed.close()
    assert [each.name for each in vault.glob("*.md")] == ["Saga.md"]


def test_a_vault_can_be_stopped_and_is_not_made_again_unasked(table, vault):
    shutil.rmtree(vault)
    assert "no longer in" in after(table, "Hail.")
    assert not vault.exists()
    table.play("/export vault", "/export vault stop")
    after(table, "Thunder.")
    assert ["Hail" in str(notes(vault)), "Thunder" in str(notes(vault))] == [True, False]
    assert "No vault" in table.refusal("/export vault stop")


def test_an_update_that_is_cut_short_anywhere_is_finished_by_the_next(table, vault):
    for steps in range(1, 120, 2):
        table.play(f"/rename {'mill' if steps == 1 else f'Mill{steps - 2}'} Mill{steps}")
        for _ in zip(range(steps), update_vaults(table.workspace, veiled=False), strict=False):
            pass
    assert not after(table)
    assert [each.name for each in (vault / "Places").iterdir()] == ["Mill119.md"]


@pytest.mark.parametrize("script", SCRIPTS, ids=lambda script: script.stem)
def test_a_vault_kept_in_step_is_the_same_as_a_new_one(table, tmp_path, script):
    table.play(to(tmp_path / "kept"))
    for number, line in enumerate(script.read_text("utf-8").splitlines()):
        play(table.workspace, *line.split(" >> "))
        if not number % 3:
            assert not after(table)
        if not number % 30:
            shell.export("Trial", "vault", None, False, False, str(tmp_path / "new"), False)
            assert notes(tmp_path / "kept") == notes(tmp_path / "new")
    assert_links_lead_to_notes(tmp_path / "kept")


def test_a_vault_is_not_read_back_as_tables_or_notes(vault):
    (vault / "People/Mine.md").write_text("Mine.")
    assert [each.place for each in walk([vault.parent / "vault"], []) if each] == ["People/Mine.md"]


def test_brief_keeps_questions_and_answers_and_drops_the_bookkeeping(table, vault):
    table.play("/gain kit florins 5", "/wait 2h", to(vault, "brief"))
    history = table.workspace.history
    texts = [export(history, "T", form, "players", brief=True) for form in ("md", "html")]
    for text in (*texts, "".join(v for k, v in notes(vault).items() if "Sessions/" in k)):
        assert all(each in text for each in ("Is it open?", "Yes", "Rain falls", "Dry river"))
        assert "florins" not in text.lower()
    assert "florins" in export(history, "T", "md", "players").lower()


def test_options_that_would_do_nothing_are_refused(table):
    assert "brief" in table.refusal("/export csv brief")
    assert "every session" in table.refusal("/export vault session:1")
    assert "Only a vault" in table.refusal("/export html stop")
    with pytest.raises(Refusal, match="-o FOLDER"):
        shell.export("Trial", "vault", None, False, False, None, False)
