"""Free dice as people type them. Every sign counts, or the line is refused."""

import pytest

from nightbany_tui.engine.model.events import Told
from nightbany_tui.shell.results import play_line


@pytest.mark.parametrize(
    ("line", "notation", "total", "label"),
    [
        ("D20+5+D6 = 7 2", "d20+5+d6", 14, ""),
        ("2d6 + 1 = 3 4", "2d6+1", 8, ""),
        ("d66 = 3 5", "d66", 35, ""),
        ("d% = 00", "d100", 100, ""),
        ("2d6! = 6 2 1", "2d6!", 9, ""),
        ("4dF = + - 0 +", "4dF", 1, ""),
        ("3d8dl1 = 2 7 3", "3d8kh2", 10, ""),
        ("3d8 dh = 2 7 3", "3d8kl2", 5, ""),
        ("/roll 5d6 drop the lowest 2 = 1 2 3 4 5", "5d6kh3", 12, ""),
        ("/roll 3d6+1 keep highest = 1 2 3", "3d6kh1+1", 4, ""),
        ("(d6+2)x100 = 1", "(d6+2)*100", 300, ""),
        ("3×d4 = 2", "3*d4", 6, ""),
        ("d6*1,000 = 2", "d6*1000", 2000, ""),
        ("d20/3 = 20", "d20/3", 6, ""),
        ("-d6/2 = 3", "(-d6)/2", -2, ""),
        ("d8 - -2 = 4", "d8+2", 6, ""),
        ("d8 − 2 = 4", "d8-2", 2, ""),
        ("3W20 = 1 2 3", "3d20", 6, ""),
        ("１ｄ８＋２ ＝ ３", "d8+2", 5, ""),
        ("d20+2 dis = 15 3", "2d20kl1+2", 5, ""),
        ("/roll d20+d4 stealth with advantage = 15 3 2", "2d20kh1+d4", 17, "stealth"),
        ("/roll d20 (adv) = 3 15", "2d20kh1", 15, ""),
        ("/roll d6 piercing + d4 acid + 1 = 5 3", "d6+d4+1", 9, "piercing, acid"),
        ("d6 piercing + d4 acid = 5 3", "d6+d4", 8, "piercing, acid"),
        ("d6[piercing]+d4[acid] = 5 3", "d6+d4", 8, "piercing, acid"),
        ("2d6 x 10 coins = 1 2", "2d6*10", 30, "coins"),
        ("d20+1 [adv] = 3 9", "2d20kh1+1", 10, ""),
        ("d6 + 2 x 3 = 1", "d6+2*3", 7, ""),
        ("/roll to hit d20 plus 4 = 5", "d20+4", 9, "to hit"),
        ("d20 # room 3, x2 + more = 5", "d20", 5, "room 3, x2 + more"),
        ("/roll d6 damage to Goblin 2 = 5", "d6", 5, "damage to Goblin 2"),
        ("/roll d6 fire, cold = 5", "d6", 5, "fire, cold"),
        ("/roll d6 half-elves with 9mm guns = 5", "d6", 5, "half-elves with 9mm guns"),
        ("/roll 2d6 khan's axe = 1 2", "2d6", 3, "khan's axe"),
        ("/roll d6 - for luck = 1", "d6", 1, "- for luck"),
        ("4d6 count >= 5 = 5 6 4 1", "4d6 count >= 5", 2, ""),
        ("2d10! count > 7 = 10 8 3", "2d10! count > 7", 2, ""),
    ],
)
def test_dice_are_read_whole(table, line, notation, total, label):
    (threw,) = table.play(line).entry.events
    assert (threw.notation, threw.total, threw.label) == (notation, total, label)


@pytest.mark.parametrize(
    ("line", "passed"),
    [
        ("d100 <= 60 = 60", True),
        ("d100<60 = 60", False),
        ("/roll d20+1 save ≥ 12 = 11", True),
        ("2d6 > 5 = 2 3", False),
        ("2d6>=7 = 4 3", True),
        ("2d20kh1>=15 = 4 3", False),
    ],
)
def test_a_total_passes_or_fails_its_target(table, line, passed):
    result = play_line(table.workspace, line)
    assert result["passed"] is passed
    assert result["text"].endswith("passed" if passed else "failed")


def test_a_target_is_never_taken_for_a_real_die(table):
    assert len({table.play("/roll 1d100 <= 45").entry.events[0].total for _ in range(9)}) > 1


def test_several_rolls_share_a_line_and_are_rolled_again_together(table):
    assert play_line(table.workspace, "/roll d20+1 hit, 2d4 damage = 9 1 2")["totals"] == [10, 3]
    again = table.play("/again = 3 4 4").entry.events
    assert [(each.label, each.total) for each in again] == [("hit", 4), ("damage", 8)]


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ("6d6>=5", "6d6 >= 5 to test the total, or 6d6 count >= 5"),
        ("3d6qq2", "isn't part of a roll"),
        ("3d6 r1", "isn't part of a roll"),
        ("2d6+", "must follow +"),
        ("2d6 1d4", "Put + before 1d4"),
        ("(2d6+1", "never closed"),
        ("2d6)", "out of place"),
        ("2d6*1.5", "isn't part of a roll"),
        ("2d6^2", "isn't part of a roll"),
        ("d20 => 15", "After ="),
        ("d20 == 15", "After ="),
        ("2d6 = 3 and 4", "After ="),
        ("/roll d20 5", "Write +5"),
        ("/roll d20 attack 5", "Write +5"),
        ("/roll d20 DC 15", ">= 15"),
        ("/roll d20 + str", "must follow +"),
        ("/roll d8 fire-2", "isn't part of a roll"),
        ("/roll 8d6 halved", "8d6/2"),
        ("/roll 2d6 adv", "3d6kh2"),
        ("/roll d20 adv dis", "one adv or dis"),
        ("/roll d20 take advantage of him", "straight after"),
        ("/roll 2d6, 3", "out of place"),
        ("/roll d20 >= d20", "A target is a number"),
        ("/roll 3d6+1 count >= 5", "Only plain dice"),
        ("/roll 4d6kh3kl2", "one of kh"),
        ("/roll 4d6dl4", "between 1 and 3"),
        ("d6/(d4-1)", "could be 0"),
        ("/roll d20 without advantage", "For a plain roll"),
        ("/roll 2d6+1 ! fire", "straight after"),
        ("/roll 2d20 take highest", "isn't part of a roll"),
        ("/roll 4d6 drop lowest two", "isn't part of a roll"),
        ("/roll 2d6 hundred coins", "isn't part of a roll"),
        ("/roll 3d6/2 round up", "isn't part of a roll"),
        ("/roll 4d6 reroll 1s", "isn't part of a roll"),
        ("/roll 4d6 e", "isn't part of a roll"),
        ("3d6 six times", "isn't part of a roll"),
        ("d4+1 x 10", "Use brackets"),
        ("d20 + 5 x3", "Use brackets"),
        ("3x d20+5", "commas between"),
        ("3#d20", "commas between"),
        ("4d6 d1", "write dl1"),
        ("d20+STR", "must follow +"),
        ("d20+5 DC 15", ">= 15"),
        ("[[d20+5]]", "isn't"),
        ("/roll lots", "isn't dice"),
        ("(" * 21 + "d6" + ")" * 21, "20 deep"),
        ("(" * 1_900 + "d6", "20 deep"),
        ("d1000000*d1000000*2", "at most 1,000,000,000,000"),
        ("d6," * 20 + "d6", "20 rolls"),
        ("600d6, 600d6", "1,000 dice"),
    ],
    ids=lambda text: text[:24],
)
def test_what_is_not_understood_is_refused(table, line, advice):
    assert advice in table.refusal(line)


@pytest.mark.parametrize(
    "line",
    [
        "2d6 goblins burst in",
        "d6 wolves + their handler come down the hill at dusk",
        "d4 is the room with the well.",
        "D20 (the android) waves",
        "Dfor",
        "3 + 4",
    ],
)
def test_story_that_starts_with_dice_is_story(table, line):
    assert table.play(line).entry.events == (Told(line),)


def test_the_odds_of_free_dice_can_be_asked(table):
    result = play_line(table.workspace, "/odds 2d6+1 >= 10")
    assert result["success"] == "5/18"
    assert result["text"] == "2d6+1 >= 10 · 28% (5/18) to pass · 3 to 13, 8 on average"


def test_a_full_width_question_mark_asks_the_oracle(table):
    assert table.roll("？ 雨ですか？ = 5").question == "雨ですか？"
