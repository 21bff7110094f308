"""What the players' screen shows."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import nightbany_tui.ui.watch
from nightbany_tui.reports.narration.spans import plain_text
from nightbany_tui.storage import folder
from nightbany_tui.ui.registry import SHORTCUTS
from nightbany_tui.ui.toolkit.large_glyphs import large
from nightbany_tui.ui.toolkit.line_layout import cells
from nightbany_tui.ui.watch.app import Board, WatchApp
from nightbany_tui.ui.watch.feed import Feed
from nightbany_tui.workspace import Workspace
from tests.engine.strategies import fuzzing
from tests.engine.twins import play_twins
from tests.ui.driver import LARGE, SMALL, happen

HUGE = 200, 60
NAMES = ("Ash", "Bo", "Cato", "Dee", "Eli", "Fay")
SIX = (
    "/session The crossing",
    "/scene At the ford",
    *(f"/pc {name} str:13 dex:12 vit:10 int:9 pre:11 item:{name}'s-rope" for name in NAMES[:3]),
    *(f"/pc {name} attr:Nimble skill:Locks item:{name}'s-rope flaw:Proud" for name in NAMES[3:]),
    "/hurt ash Gash str-2 heal:vit,12,2h",
    "/counter bo bullets 4 most:5",
    "/thread Who cut the ferry loose?",
    "/task Raft rolls:6",
    "/group Sneak party rounds:2 test:dex",
    "The river is high, and Dee has seen lights on the far bank.",
)
ROLL = "@dee Can I lash the logs? nimble #raft = 5"
ROUND = "/round sneak = 18 3 11 6 1 4"
PICTURES = {"empty": (), "roll": (*SIX, ROLL), "round": (*SIX, ROUND)}


@pytest.mark.parametrize("size", [SMALL, HUGE], ids=["small", "huge"])
@pytest.mark.parametrize("name", PICTURES)
def test_picture(snap_compare, table, name, size):
    for line in PICTURES[name]:
        table.play(line)
    app = WatchApp(Feed(table.path))
    assert snap_compare(app, terminal_size=size, run_before=lambda pilot: happen(pilot.app))


def test_a_large_window_holds_six_whole_sheets_and_all_that_is_open(watch):
    screen = watch(*SIX, ROLL, size=HUGE)
    cards = screen.text[screen.text.index("╭ Ash") :]
    assert all(f"╭ {name} " in cards and f"{name}'s-rope" in cards for name in NAMES)
    assert all(each in cards for each in ("STR 11↓", "Gash", "bullets ◆◆◆◆◇", "Proud"))
    screen.shows("Scene 1: At the ford", "Day 1, 08:00", "Tasks ─", "Groups ─", "lights on the far")
    assert "Dee  Can I lash the logs?" in screen.roll


@pytest.mark.parametrize("size", [SMALL, LARGE, HUGE])
def test_a_round_shows_everyone_who_rolled(watch, size):
    roll = watch(*SIX, ROUND, size=size).roll
    assert all(name in roll for name in NAMES)
    assert "[18]" in roll


def test_free_dice_and_a_table_take_the_place_of_the_roll(watch, table, home):
    (home / "tables").mkdir(exist_ok=True)
    (home / "tables" / "sky.md").write_text(
        "# Sky\n\n| d2 | Sky |\n|-|-|\n| 1 | Fog |\n| 2 | Hail |"
    )
    screen = watch("? Is it wet? = 6", "/roll 2d6+1 damage = 4 5", size=SMALL)
    assert "2d6+1  damage" in screen.roll
    assert all(plain_text(row) in screen.roll for row in large("10", "", bold=False))
    table.play("/table sky = 2")
    table.play("They shelter.")
    assert "Hail" in screen.look().roll
    assert "damage" not in screen.roll


@pytest.mark.parametrize(
    "line",
    [ROLL, ROUND, "/roll 40d1000", "/roll 4dF-9", "/idea person", f"? {'Is it 龍 ' * 25}?"],
    ids=range(6),
)
def test_nothing_overflows_at_any_size(watch, line):
    board = watch(*SIX, line).app.screen.board
    for width in (50, 80, 119, 120, 170, 200, 400):
        for height in (14, 24, 36, 50, 120):
            rows = board.draw(width, height)
            assert len(rows) == height
            assert max(map(cells, rows)) <= width


@pytest.mark.parametrize("example", folder.examples(), ids=lambda path: path.stem)
def test_an_example_is_shown_until_the_referee_plays_in_its_copy(watch, example):
    screen = watch(path=example, size=SMALL)
    screen.shows(folder.title_of(example), "Party ")
    referee = Workspace(example)
    referee.play("A new line.")
    referee.close()
    screen.look().shows("A new line.")


def test_a_secret_line_repaints_nothing(watch, table, monkeypatch):
    screen = watch(*SIX, ROLL, size=HUGE)
    before, repaints = screen.text, []
    monkeypatch.setattr(screen.app.screen.board, "refresh", lambda *part: repaints.append(part))
    for line in (
        "/secret The ferryman did it.",
        "/secret ? Is he near?",
        "/secret 2d6",
        "/secret /person Judas: a spy",
        "/describe judas a double agent",
        "/secret /task Ambush",
        "/undo",
        "/redo",
    ):
        table.play(line)
        assert screen.look().text == before
    assert not repaints


@fuzzing(10)
@given(st.data())
def test_campaigns_that_differ_only_in_secrets_look_the_same(data):
    with closing(play_twins(data)) as twins:
        feeds = [Feed(each.path) for each in twins]
    feeds[1].title = feeds[0].title
    for size in (SMALL, HUGE):
        plain, secretive = (list(map(plain_text, Board(each).draw(*size))) for each in feeds)
        assert plain == secretive


def test_what_is_hidden_afterwards_leaves_the_screen(watch, table):
    screen = watch("/person Judas: a spy", "It rains. // He is watching.")
    screen.shows("Judas", "It rains.")
    table.play("/hide judas")
    screen.look().lacks("Judas", "spy", "watching")


def test_no_key_shows_a_secret_or_changes_the_save(watch, table):
    screen = watch(*SIX, "/secret The ferryman did it.")
    before, saved = screen.text, table.path.read_bytes()
    screen.press(*(each.key for each in SHORTCUTS if each.name != "quit"), "pageup", "escape")
    screen.play("/veil")
    screen.enter("/undo")
    assert (screen.text, table.path.read_bytes()) == (before, saved)
    assert screen.app.theme_styles.name != "night"


def test_the_screen_has_no_secrecy_check_of_its_own():
    for path in Path(nightbany_tui.ui.watch.__file__).parent.glob("*.py"):
        source = path.read_text(encoding="utf-8").replace("overflow: hidden hidden", "")
        assert not re.search(r'secret|hidden|veil|"referee"', source), path.name
        if path.stem not in ("feed", "older_copy"):
            assert not re.search(r"audience|SaveFile|workspace|feed\._", source), path.name


def test_a_new_scene_clears_the_last_ones_roll(table, watch):
    watcher = watch("/pc Kit", "@kit Can I swim? = 5")
    assert "Can I swim?" in watcher.roll
    table.play("/scene The far bank")
    assert "Can I swim?" not in watcher.look().roll
    table.play("/undo")
    assert "Can I swim?" in watcher.look().roll


def test_the_partys_wounds_come_before_those_of_foes_prepared_earlier(watch):
    watcher = watch(
        *("/foe Olm 10 10 10 10 10", "/pc Ash 13 12 10 9 11"),
        *("/hurt olm Bruise str-1", "/hurt ash Gash str-1", *("Time goes by." for _ in range(20))),
        size=SMALL,
    )
    assert watcher.text.index("Ash: Gash") < watcher.text.index("Olm: Bruise")


def test_a_wait_offers_nothing_to_press(watch):
    screen = watch(*SIX, "/wait 2h")
    screen.shows("1 test")
    screen.lacks("▸ show")
