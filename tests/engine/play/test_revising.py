"""Second thoughts about what is already in the journal."""

import pytest

from nightbany_tui.reports.exports import FORMATS, export


def exported(table, form):
    return export(table.workspace.history, "Trial", form, "players")


def test_a_typo_is_mended_where_it_last_stands_as_a_whole_word(table):
    table.play("Teh dock is dark, and teh lift is out.", "She tehers the skiff.", "/typo teh the")
    assert exported(table, "prose").splitlines()[2::2] == [
        "Teh dock is dark, and the lift is out.",
        "She tehers the skiff.",
    ]


def test_a_typo_can_be_a_phrase_and_is_never_a_pattern(table):
    table.play("It costs 5$ (or more).", r'/typo "5$ (or" five dollars \1 (and')
    assert r"It costs five dollars \1 (and more)." in exported(table, "prose")


def test_a_word_that_no_line_has_is_refused(table):
    table.play("Rain.")
    assert "No recent line has “snow”" in table.refusal("/typo snow hail")


def test_mending_a_line_to_what_it_says_is_refused(table):
    table.play("Rain.")
    assert "change nothing" in table.refusal("/mend 1 Rain.")


def test_a_long_paragraph_is_shown_from_just_before_the_change(table):
    table.play("Rain falls. " * 30 + "Teh end.")
    told = table.told("/typo Teh The")
    assert told.endswith("Rain falls. The end.")
    assert len(told) < 80


@pytest.mark.parametrize("form", ["md", "html", "lonelog", "csv"])
def test_a_question_can_be_reworded_and_keeps_its_answer(table, form):
    table.play("? Does Teo survvie? = 1", "/overrule no", "Silence.", "/mend 1 Does Teo survive?")
    assert "Does Teo survive?" in exported(table, form)
    assert table.state.roll.outcome.words == "No"


def test_a_round_of_many_rolls_has_no_one_question_to_mend(table):
    table.play("/pc Kit", "/pc Mae", "/group Haul", "/round")
    assert "isn't a line of the story" in table.refusal("/mend 4 Do we?")


@pytest.mark.parametrize("form", sorted(FORMATS.keys() - {"csv", "toml", "recap"}))
def test_what_is_struck_out_is_left_out_of_the_story_until_it_is_restored(table, form):
    table.play("Teo is dead.", "/strike", "Teo wakes.")
    assert "Teo is dead" not in exported(table, form)
    table.play("/strike 1")
    assert "Teo is dead" in exported(table, form)


def test_a_struck_roll_keeps_its_effects(table):
    table.play("/task Raft", "? Are there logs? #raft = 6", "/strike")
    assert table.tracker("raft").progress == 2
    assert "logs" not in exported(table, "md")
    assert "0 → 2" in exported(table, "md")


def test_only_the_story_can_be_struck(table):
    table.play("/pc Kit")
    assert "isn't a line of the story, a roll or an idea" in table.refusal("/strike 1")


def test_a_typo_is_found_in_any_case_and_keeps_its_capital(table):
    table.play("Teh dock. I ask hale, and Hale nods.", "/typo teh the", "/typo hale Hale")
    assert "The dock. I ask Hale, and Hale nods." in exported(table, "prose")


def test_in_a_public_line_only_what_the_players_can_see_is_changed(table):
    table.play("Teh gulls cry.", "/secret Teh keeper lies.", "/pc Kit", "/public /typo teh the")
    assert table.state.mended == {1: "The gulls cry."}
    assert "No recent line" in table.refusal("/public /typo keeper king")
    assert table.told("/public /strike") == "Entry 1 is struck out: The gulls cry."


def test_a_mended_question_is_the_one_that_is_asked_again(table):
    table.play("? Can I cros? = 2", "/typo cros cross")
    assert table.roll("/again").question == "Can I cross?"


def test_a_typo_is_found_whichever_apostrophe_it_has(table):
    table.play("I don’t go.")
    assert table.told("/typo don't won't").endswith("I won't go.")


def test_a_typo_that_could_be_a_phrase_in_an_older_line_is_refused(table):
    table.play("The dog barks at the moon.", "The end is near.")
    assert '/typo "the moon"' in table.refusal("/typo the moon the stars")
    assert table.told('/typo "the moon" the stars').endswith("barks at the stars.")


def test_a_typo_that_is_there_twice_says_so(table):
    table.play("Teh gate and teh moon.")
    assert "still has “teh”" in table.told("/typo teh the")
    assert "still has" not in table.told("/typo teh the")
    assert table.journal("players") == "The gate and the moon."
