"""A path leads to the same file however a terminal spells it, or is refused with the cause."""

import os
from pathlib import Path

import pytest

from nightbany_tui.engine.language import typed_paths
from nightbany_tui.engine.language.parser import parse
from nightbany_tui.engine.model.state import State
from nightbany_tui.ui.prompt.completion import complete


@pytest.fixture(autouse=True)
def working_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def file_of(line):
    return parse(State(), line).arguments["file"]


@pytest.mark.parametrize(
    "line", ["/import {} ", "/export file:{} overwrite", "/export html {} secrets", "/sheets {}"]
)
@pytest.mark.parametrize(
    ("windows", "typed", "meant"),
    [
        (False, r"My\ Games/a\,\ b\ \(1\).toml", "My Games/a, b (1).toml"),
        (False, r"/Mobile\ Documents/com\~apple\~Docs", "/Mobile Documents/com~apple~Docs"),
        (False, r"/Kit\'s\ \"best\"\ secrets", '/Kit\'s "best" secrets'),
        (False, r"'/My  Games/the twins'\'' secrets'", "/My  Games/the twins' secrets"),
        (False, r'"My\ Games/a.toml"', "My Games/a.toml"),  # Dragged into a form.
        (False, "file:///My%20Games/Zo%C3%AB.toml", "/My Games/Zoë.toml"),
        (False, "Kit's.toml", "Kit's.toml"),
        (True, r"C:\Games\(old)\a.toml", r"C:\Games\(old)\a.toml"),
        (True, r"f:\Games", r"f:\Games"),
        (True, "F:/Games", "F:/Games"),
        (True, "C:\\Games\\", "C:\\Games\\"),
        (True, r'"C:\My Games\a.toml"', r"C:\My Games\a.toml"),
        (True, r"'c:\Kit''s Games\a.toml'", r"c:\Kit's Games\a.toml"),
        (True, r"\\nas\games\console.toml", r"\\nas\games\console.toml"),
        (True, r"..\a.toml", r"..\a.toml"),
    ],
)
def test_a_path_is_read_as_it_is_typed_or_dragged(monkeypatch, line, windows, typed, meant):
    monkeypatch.setattr(typed_paths, "WINDOWS", windows)
    assert file_of(line.format(typed)) == Path(meant)


def test_a_short_key_is_not_a_drive_and_a_name_is_not_a_path(table):
    assert file_of("/export f:/tmp/a") == Path("/tmp/a")
    table.play("/pc AC/DC", "/pc O'Neil")
    assert table.answer("/sheets AC/DC,o'neil").startswith("Wrote 2 sheets")
    assert "twice" in table.refusal("/export a.md file:b.md")
    assert "never closed" in table.refusal('/export file:"a b.md')


@pytest.mark.parametrize(
    ("windows", "typed", "cause"),
    [
        (True, "CON", "device"),
        (True, r"games\nul.md", "device"),
        (True, r"\\.\COM1", "device"),
        (True, '"Act 1: Fire.md"', "can't have :"),
        (True, "who?.md", "can't have ?"),
        (True, "Trial.toml.", "end in a dot"),
        (False, r"C:\Games\a.md", "Windows path"),
        (False, r"\\nas\games\a.md", "Windows path"),
    ],
)
def test_a_path_that_would_lead_elsewhere_is_refused(monkeypatch, table, windows, typed, cause):
    monkeypatch.setattr(typed_paths, "WINDOWS", windows)
    assert cause in table.refusal(f"/export file:{typed}")


@pytest.mark.parametrize("start", ["/export ", "/export html file:", "/import ", '/import "'])
def test_this_systems_paths_are_completed(tmp_path, start):
    (games := tmp_path / "My Games" / "Old ones").mkdir(parents=True)
    typed = str(games)[:-3]
    if '"' not in start:
        typed = f'"{typed}' if os.name == "nt" else typed.replace(" ", "\\ ")
    completion = complete(State(), start + typed, lambda verb: ())
    assert len(completion.options) == 1
    assert file_of(completion.applied(start + typed, 0)) == games


@pytest.mark.parametrize("start", ["/export ", "/export file:", "/import "])
def test_a_whole_path_without_quotes_is_completed(tmp_path, start):
    (games := tmp_path / "Games").mkdir()
    line = f"{start}{games}"[:-2]
    assert file_of(complete(State(), line, lambda verb: ()).applied(line, 0)) == games
