"""Importing a journal in the app."""


def test_a_journal_is_previewed_brought_in_and_undone(start, tmp_path):
    window = start()
    file = tmp_path / "log.md"
    file.write_text("## Session 1\n\nLow water.\n\nA heron waits. [N:Odda|wary]\n")
    window.type(f'/import "{file}"')
    window.shows("1 session, 2 paragraphs, 1 person")
    window.press("enter")
    assert "A heron waits." in window.text
    window.press("ctrl+z")
    assert "Low water." not in window.text
