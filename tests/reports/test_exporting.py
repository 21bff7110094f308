import pytest

from nightbany_tui.reports.exports import FORMATS
from nightbany_tui.storage.folder import locate, new_campaign
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.workspace import Workspace
from nightbany_tui.workspace.export_command import export_to_file


def test_an_export_takes_an_unused_name_in_the_data_folder(table, home):
    table.play("/session", "Zoë pays 5€.", "/secret It is forged.")
    first, second = home / "exports" / "Trial.md", home / "exports" / "Trial, with secrets.md"
    assert export_to_file(table.workspace) == f"Exported, without secrets, to {first}"
    assert table.play("/export secrets").answer == f"Exported, with its secrets, to {second}"
    assert "Zoë pays 5€." in first.read_text(encoding="utf-8")
    assert ["forged" in each.read_text(encoding="utf-8") for each in (first, second)] == [
        False,
        True,
    ]
    assert table.play("/export csv session:1").answer.endswith("Trial, session 1.csv")


def test_a_file_is_overwritten_only_when_asked_and_the_save_never(table, tmp_path):
    page = tmp_path / "our game.html"
    page.write_text("mine")
    line = f"/export file:{in_quotes(str(page))}"
    assert "overwrite" in table.refusal(line)
    assert page.read_text() == "mine"
    table.play(f"{line} overwrite")
    assert page.read_text(encoding="utf-8").startswith("<!doctype html>")
    assert "save" in table.refusal(f"/export toml file:{in_quotes(str(table.path))} overwrite")


def test_a_folder_is_given_a_new_file(table, tmp_path):
    table.play(f"/export prose file:{in_quotes(str(tmp_path))}")
    assert (tmp_path / "Trial.txt").read_text() == "Trial\n"


def test_only_a_csv_file_starts_with_a_byte_order_mark(table, home):
    table.play("/pc Zoë", "@zoë = 5", *(f"/export {form}" for form in FORMATS))
    texts = {each.name: each.read_text("utf-8") for each in (home / "exports").iterdir()}
    assert [name for name, text in texts.items() if "\ufeff" in text] == ["Trial.csv"]
    assert texts["Trial.csv"].startswith("\ufeffentry,")
    assert ",Zoë," in texts["Trial.csv"]


def test_a_refused_export_writes_nothing(table, home):
    assert "no session 4" in table.refusal("/export session:4")
    assert "no format" in table.refusal("/export pdf")
    assert not (home / "exports").exists()


def test_another_campaigns_save_is_never_overwritten(table):
    other = new_campaign("Other")
    assert "campaign's save" in table.refusal(f"/export file:{in_quotes(str(other))} overwrite")


def test_a_long_export_holds_the_campaign_as_it_was_when_asked_for(table, home, monkeypatch):
    monkeypatch.setattr("nightbany_tui.workspace.workspace._SLOW", 1)
    table.play("Before.")
    job = table.play("/export prose").answer
    table.play("/undo", "After.")
    assert job.run().startswith("Exported, without secrets, to")
    (written,) = (home / "exports").iterdir()
    assert "Before." in written.read_text("utf-8")
    assert "After." not in written.read_text("utf-8")


def test_a_long_fork_holds_the_campaign_as_it_was_when_asked_for(table, monkeypatch):
    monkeypatch.setattr("nightbany_tui.workspace.workspace._SLOW", 1)
    table.play("Before.")
    job = table.play("/fork Twin").answer
    table.play("/undo", "After.")
    assert job.run().startswith("Forked as")
    twin = Workspace(locate("Twin"), write=False)
    assert [each.events[0].text for each in twin.history.standing] == ["Before."]


def test_overwrite_replaces_the_usual_file_and_never_with_a_copy_that_has_secrets(table, home):
    table.play("Rain.", "/secret Acid.", "/export lonelog", "/export lonelog", "Sun.")
    table.play("/export lonelog overwrite", "/export lonelog secrets overwrite")
    texts = {each.name: each.read_text("utf-8") for each in (home / "exports").iterdir()}
    assert {name: ("Sun" in text, "Acid" in text) for name, text in texts.items()} == {
        "Trial.lonelog.md": (True, False),
        "Trial 2.lonelog.md": (False, False),
        "Trial, with secrets.lonelog.md": (True, True),
    }


def test_only_an_export_with_secrets_speaks_of_them(table):
    table.play("Rain.")
    assert table.answer("/export").startswith("Exported, without secrets, to")
    table.play("/secret It is acid.")
    assert table.answer("/export").startswith("Exported, without secrets, to")
    assert table.answer("/export secrets").startswith("Exported, with its secrets, to")


@pytest.mark.parametrize(
    ("word", "suffix"), [("Markdown", ".md"), ("text", ".txt"), ("t", ".toml")]
)
def test_a_format_answers_to_its_ordinary_name(table, tmp_path, word, suffix):
    (out := tmp_path / "out").mkdir()
    table.play("Dawn came.", f"/export {word} file:{out}")
    assert [each.suffix for each in out.iterdir()] == [suffix]
