"""Bringing in a journal, and taking it back."""

import pytest

from nightbany_tui.engine.log.audience import would_show
from nightbany_tui.engine.model.events import Told
from nightbany_tui.reports.exports import export
from nightbany_tui.storage.folder import locate
from nightbany_tui.workspace import Workspace

LOG = """# The Reed Country

## Session 1
*Date: 2026-03-01 | Title: Low water*

### S1 *The ferry*

The river is *very* low.
I hail [N:Odda|wary|HP 8] from the bank.

```lonelog
@ Haggle
d: 2d6+1=9 vs 8 -> Weak hit
=> She wants my boots. [Clock:Flood 1/6] [Thread:Find the heron|Open]

? Is she alone?
-> No, and... (d6=1)
[L:Stilt House
  | damp
  | leaning
]
[PC:Wren|HP 5]
```

## Session 2: High water

### S2

[N:Odda|wary→friendly|HP-3|+soaked] [Clock:Flood 4/6]
[Thread:Find the heron|Closed] [Timer:Dusk 3] [Timer:Dusk 1]
"""


def bring(table, text, name="log.md"):
    file = table.path.parent / name
    file.write_bytes(text if isinstance(text, bytes) else text.encode())
    return table.answer(f'/import "{file}"')


def refusal(table, data):
    file = table.path.parent / "bad.md"
    file.write_bytes(data)
    return table.refusal(f'/import "{file}"')


def chapters(table):
    return [(each.kind, each.number, each.title) for _, each in table.workspace.history.chapters]


def told(table, *, recorded=False):
    events = (event for entry in table.workspace.history.standing for event in entry.events)
    return [each.text for each in events if isinstance(each, Told) and each.recorded == recorded]


def test_a_lonelog_becomes_chapters_story_records_and_a_world(table):
    assert bring(table, LOG).startswith("Brought in 2 sessions, 2 scenes, 2 paragraphs")
    assert chapters(table) == [
        ("session", 1, "Low water"),
        ("scene", 1, "The ferry"),
        ("session", 2, "High water"),
        ("scene", 1, ""),
    ]
    assert told(table) == [
        "The river is *very* low.\nI hail [[Odda]] from the bank.",
        "She wants my boots.",
    ]
    assert told(table, recorded=True) == [
        "(Title: The Reed Country)",
        "(Date: 2026-03-01)",
        "@ Haggle\nd: 2d6+1=9 vs 8 -> Weak hit",
        "? Is she alone?\n-> No, and... (d6=1)",
        "[PC:Wren|HP 5]",
    ]
    assert [(e.kind, e.name, e.text, e.open) for e in table.state.world] == [
        ("person", "Odda", "HP 5, friendly, soaked", True),
        ("thread", "Find the heron", "", False),
        ("place", "Stilt House", "damp, leaning", True),
    ]
    clocks = [(each.name, each.filled, each.size) for each in table.state.clocks.values()]
    assert clocks == [("Flood", 4, 6), ("Dusk", 2, 3)]
    assert table.state.latest is None


@pytest.mark.parametrize(
    ("text", "kinds"),
    [
        ("# Diary\n## Monday\n### Dawn\n## Tuesday", "session scene session"),
        ("# Monday\n## Dawn\n# Tuesday", "session scene session"),
        ("## Session 4\n## Loot\n#### Coins", "session scene scene"),
        ("## Spring\n### S1 *Mud*", "session scene"),
        ("## Scene 1\n## Afterwards", "scene scene"),
        ("One\n===\n\nDawn\n---\n\nTwo\n===", "session scene session"),
        ("=== Session 1 ===\nS1 *Inn*", "session scene"),
        ("```python\n# a comment\n```", ""),
    ],
)
def test_headings_become_sessions_and_scenes(table, text, kinds):
    bring(table, text)
    assert [kind for kind, _, _ in chapters(table)] == kinds.split()


def test_what_is_not_understood_is_story_and_is_never_run(table):
    rows = ["/undo", "2d6", "half // other half", "| a | b |", "- [ ] [Clock:Odd 9/4]", "[N:]"]
    bring(table, "\n\n".join(rows))
    assert told(table) == rows
    assert "other half" in table.journal("players")


def test_marks_come_in_and_go_out_as_they_are(table):
    story = "> A *low* and **slow** river, says [[Odda]], not \\*this\\*."
    bring(table, f"[N:Odda]\n\n{story}")
    assert told(table) == [story.replace("this\\*", "this*")]
    assert story in export(table.workspace.history, "", "lonelog", "players")


@pytest.mark.parametrize(
    "saved",
    [
        LOG.replace("\n", "\r\n"),
        LOG.replace("\n", "\r"),
        LOG.replace("\n", "  \n"),
        f"\ufeff{LOG}",
        f"\ufeff---\r\ntags: [solo]\r\n---\r\n{LOG}",
    ],
)
def test_a_journal_reads_the_same_however_it_was_saved(table, saved):
    bring(table, LOG)
    clean = export(table.workspace.history, "", "md", "referee")
    table.play("/undo")
    bring(table, saved)
    assert export(table.workspace.history, "", "md", "referee") == clean


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"word " * 2**20, "limit of 4 MB"),
        (b"a\n" * 100_001, "100,000 lines"),
        (b"a" * 50_001, "50,000 characters"),
        ("Zoë".encode("utf-16"), "UTF-8"),
        (b"\n\n", "nothing in"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_journal_past_a_limit_is_refused(table, data, cause):
    assert cause in refusal(table, data)


def test_an_import_is_undone_and_redone_in_one_step(table):
    table.play("/session Before", "Rain.")
    before = table.state, table.journal("players")
    bring(table, LOG)
    after = table.state, table.journal("players")
    assert table.state.session.number == 3
    assert table.told("/undo").startswith("Undone: /import log.md (")
    assert (table.state, table.journal("players")) == before
    table.reopen()
    table.play("/redo")
    assert (table.state, table.journal("players")) == after
    table.reopen()
    assert table.state == after[0]


def test_two_imports_are_two_steps(table):
    bring(table, "One.\n\nTwo.")
    bring(table, "Three.\n\nFour.")
    table.play("/undo", "/undo", "/redo")
    assert told(table) == ["One.", "Two."]


def test_each_paragraph_can_be_mended(table):
    bring(table, "One.\n\nTwo.\n\nThree.")
    table.play("/mend 2 Deux.")
    assert "One.\n\nDeux.\n\nThree." in export(table.workspace.history, "", "prose", "players")


def test_a_save_cut_short_in_an_import_holds_none_of_it(table):
    table.play("Rain.")
    start = table.path.stat().st_size
    bring(table, "One.\n\n## Two\n\n[N:Three]")
    data, copy = table.path.read_bytes(), table.path.with_name("Cut.toml")
    for length in range(start, len(data) - 1):
        copy.write_bytes(data[:length])
        workspace = Workspace(copy, write=False)
        assert (len(workspace.history.entries), workspace.save.damage) == (1, None)
    workspace = Workspace(copy)
    workspace.play("Sun.")
    workspace.close()
    assert len(Workspace(copy, write=False).history.entries) == 2


def test_a_fork_can_stop_in_the_middle_of_an_import(table):
    bring(table, "One.\n\nTwo.\n\nThree.")
    table.play("/fork Half at:2")
    assert len(Workspace(locate("Half"), write=False).history.standing) == 2


def test_a_second_window_hears_of_an_import_once(table):
    second, heard = Workspace(table.path, write=False), []
    second.campaign.subscribe(heard.append)
    bring(table, LOG)
    second.follow()
    assert (second.state, len(heard)) == (table.state, 1)


def test_a_tag_leaves_a_hidden_namesake_hidden(table):
    table.play("/secret /person Odda: the murderer")
    bring(table, LOG)
    assert "murderer" not in export(table.workspace.history, "", "md", "players")


def test_undoing_an_import_counts_as_showing_a_description_that_it_replaced(table):
    table.play("/person Odda: the murderer")
    bring(table, "Rain.\n\n[N:Odda|-the murderer|kind]\n\nSun.")
    history = table.workspace.history
    assert would_show(history, history.standing[-1].number, 0)


def test_an_imported_paragraph_can_be_hidden(table):
    bring(table, "Rain.\n\nShe did it. [N:Odda]\n\n? Did she?\n-> Yes")
    table.play("/hide 2", "/hide 3")
    assert "did" not in table.journal("players").lower()


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ('I _wait_, "__alone__" (___still___).', 'I *wait*, "**alone**" (***still***).'),
        (r"I \_wait\_ and _wait\_.", "I _wait_ and _wait_."),
        *((text, text) for text in ("my_old_map", "Sign ___ or ___.", "x.y/_a_/ [[_b_]] _c_d")),
    ],
)
def test_emphasis_with_underscores_is_brought_in_as_emphasis(table, tmp_path, written, kept):
    (file := tmp_path / "log.md").write_text(written)
    table.play(f'/import "{file}"')
    assert table.workspace.history.standing[-1].wording == kept


@pytest.mark.parametrize(
    ("written", "public"),
    [
        ("We go %%Odda lies%% north.", ["We go north."]),
        ("We go.<!-- Odda lies -->\nNorth.", ["We go.\nNorth."]),
        ("We go.\n%%\n## Odda lies\n\n```\n[N:Odda]\n%%\n\nNorth.", ["We go.", "North."]),
        ("## Dawn %%Odda lies%%\n\nNorth.", ["North."]),
        ("> We go.\n> %%Odda lies%%\n> North.", ["> We go.\n> North."]),
        ("We go. %%a%% <!--b--> %%Odda lies\n\nand is never closed", ["We go."]),
        ("We go.\n\n[//]: # (Odda lies)\n\nNorth.", ["We go.", "North."]),
        ("We go.\n> [!secret]- Odda lies\n\n> North.", ["We go.", "> North."]),
        ("> [!GM]\n> a\n>\n> # [N:Odda]\n> ```\n> Odda lies\n\nNorth.", ["North."]),
        (">[!spoiler|wide] a\nOdda lies\n## Dawn\nNorth.", ["North."]),
        ("> We go.\n> > [!gm-note]\n> > Odda lies\n>\n> North.", ["> We go.", "> North."]),
        ("- We go.\n  > [!private]\n  > Odda lies\n- North.", ["- We go.", "- North."]),
        ("- > [!secret] a %%b%%\n  > Odda lies\n\nNorth.", ["North."]),
        ("We go.\n**Secret:** a\nOdda lies\n\nNorth.", ["We go.", "North."]),
        ("- We go.\n- *GM note*: Odda lies\n- North.", ["- We go.", "- North."]),
        ("We go.\n\n> Secret: a\n>\n> Odda lies\n\nNorth.", ["We go.", "North."]),
        ("We go.\n\nSECRETS:\n\n- a\n- Odda lies\n\n## Dawn\nNorth.", ["We go.", "North."]),
        ("We go. **Secret:** Odda lies\nNorth.", ["We go.\nNorth."]),
        ("Bo - GM only: Odda lies\nGM: Her secret: none.", ["Bo -\nGM: Her secret: none."]),
    ],
)
def test_a_comment_or_a_secret_callout_comes_in_as_a_secret(table, written, public):
    bring(table, written)
    history = table.workspace.history
    said = [e for entry in history.entries for e in entry.events if isinstance(e, Told)]
    assert [each.text for each in said if not each.secret] == public
    assert "Odda" not in export(history, "", "md", "players")
    assert "Odda lies" in export(history, "", "md", "referee")


@pytest.mark.parametrize(
    "line", ["/secret /person Odda", "/person Bo: a guide // a spy", "/secret /counter kit doom 2"]
)
def test_an_export_whose_secrets_cannot_be_told_apart_is_refused(table, tmp_path, line):
    table.play("/pc Kit", "/session", line)
    table.answer(f'/export md secrets file:"{tmp_path / "mine.md"}"')
    table.answer(f'/export vault secrets file:"{tmp_path / "vault"}"')
    for path in (tmp_path / "mine.md", tmp_path / "vault" / "Sessions"):
        assert "is an export with secrets" in table.refusal(f'/import "{path}"')
    table.answer(f'/export md file:"{tmp_path / "theirs.md"}"')
    assert "Brought in" in table.answer(f'/import "{tmp_path / "theirs.md"}"')


def test_another_tools_code_block_is_a_record_and_no_part_of_the_prose(table):
    bring(table, 'We go.\n\n```iron-vault-mechanics\nmove "Sojourn" *x*\n```')
    history = table.workspace.history
    assert 'move "Sojourn" *x*' in table.journal("players")
    assert "Sojourn" not in export(history, "", "prose", "players")


@pytest.mark.parametrize("written", ["a `%%b%%`", r"a \%\%b\%\%", "```js\na %%b%%\n```"])
def test_a_comment_in_code_or_escaped_is_story(table, written):
    bring(table, written)
    assert "%%b%%" in table.journal("players")


@pytest.mark.parametrize(
    ("written", "kept"),
    [
        ("[[Cast/Marsh/Odda|Odda]] [[Cast/Odda|she]]", "[[Odda]] [[Odda|she]]"),
        ("[[Cast/Odda|Odda's boat]] [[AC/DC]]", "[[Odda|Odda's boat]] [[AC/DC]]"),
        ("> [!oracle]- Is it dark?\n> Yes", "> **Oracle:** Is it dark?\n> Yes"),
    ],
)
def test_links_lose_their_folders_and_callouts_read_as_labels(table, written, kept):
    bring(table, written)
    assert told(table) == [kept]


def test_a_folder_is_a_session_for_each_note_in_order_and_one_step(table, tmp_path):
    notes = {
        "Day 10.md": "## Session 7: Ebb\n\nThird.",
        "Day 2.md": "# High water\n\nSecond.",
        "day 1.md": "---\ntags: [solo]\n---\n## Dawn\n\nFirst. %%never closed",
        "Day 3.md": "",
        "map.txt": "Left out.",
        "Cast/Odda.md": "Left out.",
    }
    (tmp_path / "log" / "Cast").mkdir(parents=True)
    for name, text in notes.items():
        (tmp_path / "log" / name).write_text(text)
    assert "1 subfolder, starting with Cast" in table.answer(f'/import "{tmp_path / "log"}"')
    assert chapters(table) == [
        ("session", 1, "day 1"),
        ("scene", 1, "Dawn"),
        ("session", 2, "High water"),
        ("session", 3, "Ebb"),
    ]
    assert told(table) == ["First.", "never closed", "Second.", "Third."]
    assert "Second." in table.journal("players")
    table.play("/undo")
    assert not chapters(table)


@pytest.mark.parametrize(
    ("text", "cause"), [("a\n" * 60_000, "lines"), ("a" * 2**22, "4 MB")], ids=["lines", "size"]
)
def test_the_limits_hold_for_a_folder_as_a_whole(table, tmp_path, text, cause):
    for name in ("1.md", "2.md"):
        (tmp_path / name).write_text(text)
    assert cause in table.refusal(f'/import "{tmp_path}"')
