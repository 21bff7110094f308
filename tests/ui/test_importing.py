"""Importing a journal in the app."""


def test_a_journal_is_previewed_brought_in_and_undone(start, tmp_path):
    window = start()
    file = tmp_path / "log.md"
    file.write_text("## Session 1\n\nLow water.\n\nA heron waits. [N:Odda|wary]\n")
    window.type(f'/import "{file}"')
    window.shows("1 session, 2 paragraphs, 1 person", "Players will see it.")
    window.press("enter")
    assert "A heron waits." in window.text
    window.press("ctrl+z")
    assert "Low water." not in window.text


def test_a_file_of_random_tables_is_pointed_to_the_command_for_them(start, tmp_path):
    window = start()
    file = tmp_path / "north.md"
    file.write_text("## Weather\n\n| d4 | Sky |\n|-|-|\n| 1-2 | Fog |\n| 3-4 | Hail |\n")
    window.type(f'/import "{file}"')
    window.shows("Its 1 random table would be only text. To roll, use /tables.")
    file.write_text("## Monday\n\nI packed:\n\n- rope\n- bread\n- a knife\n")
    window.press("escape")
    window.type(f'/import "{file}"')
    window.shows("paragraphs")
    window.lacks("random table")


def test_a_pasted_draft_counts_paragraphs_and_not_lines(start):
    window = start()
    window.paste("One, wrapped\nby an editor.\n\n\n\nTwo.")
    window.type(" More.")
    window.shows("2 paragraphs")


def test_a_folder_of_notes_is_previewed(start, tmp_path):
    (folder := tmp_path / "log").mkdir()
    (folder / "One.md").write_text("Rain fell.\n", "utf-8")
    window = start()
    window.paste(f'/import "{folder}"')
    assert "brings in log" in window.tray
