"""The player's own tables, in the app."""

from tests.ui.scenes import open_view, write_table


def test_browse_search_and_roll(start, home):
    write_table(home)
    (home / "tables" / "Loot.txt").write_text("A tin whistle\nA glass eye\nA bent key\n")
    window = start()
    window.press("f8", "t")
    window.shows("Loot", "weather", "A glass eye")
    window.press("s", *"wea")
    window.lacks("Loot")
    window.press("escape", "escape", "end", "r")
    window.play("5")
    assert "Fog" in window.tray
    window.press("home", "enter", "f2")
    assert "Fog" in window.journal
    assert "Loot" in window.journal


def test_the_next_roll_uses_an_edit(start, home):
    write_table(home)
    window = start()
    window.play("/table weather = 1")
    write_table(home, "| d6 | Weather |\n|---|---|\n| 1-3 | Hailstones |\n| 4-6 | Fog |\n")
    window.play("/table weather = 1")
    window.shows("Rain", "Hailstones")


def test_a_file_that_cannot_be_read_is_named_and_the_others_load(start, home):
    write_table(home)
    (home / "tables" / "broken.json").write_text('{"name": "Loot", "results": [')
    window = start()
    open_view(window, "tables")
    window.shows("broken.json", "Rain")


def test_a_folder_is_chosen_in_a_form(start, tmp_path):
    folder = write_table(tmp_path / "My vault").parent
    window = start()
    open_view(window, "tables")
    window.shows("no tables yet")
    window.press("f")
    window.submit(folder=str(folder))
    window.shows("Rain")
    window.press("f2", *"/table w", "tab")
    assert window.line.lower() == "/table weather "


def test_a_roll_is_modified_from_the_list_and_every_result_is_shown(start, home):
    write_table(home)
    window = start()
    open_view(window, "tables")
    window.shows("Rain")
    window.press("m", *"+3 x2")
    window.shows("Rain")
    window.press(*" = 1 2", "enter")
    assert "d6+3 [4]" in window.tray
    assert "d6+3 [5]" in window.tray


def test_the_form_takes_terms_after_the_name(start, home):
    write_table(home)
    window = start()
    window.play("/form table")
    window.submit(name="weather d1 +5")
    window.shows("d1+5", "Fog")
