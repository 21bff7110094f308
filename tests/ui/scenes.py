"""Campaigns for the app's tests to start from."""

from tests.table import ASH

VIEWS = (
    *("table", "party", "dice", "tasks", "groups", "ledger", "world", "review"),
    *("clocks", "stats", "rules", "tables", "help"),
)

# The keys that open each kind of dialog.
DIALOGS = {
    "palette": ["ctrl+p"],
    "roll": ["f3", "enter"],
    "character": ["f3", "n"],
    "sheet": ["f3", "e"],
    "export": ["ctrl+s"],
    "new campaign": ["ctrl+o", "n"],
}

PARTY = (
    "/pc Bronwyn attr:Witch skill:Curses,Research flaw:Proud",
    "/pc Kit skill:Locks",
    ASH,
)

# Every pane has something in it, and every die is given.
EVENING = (
    "/session Down the river",
    *PARTY,
    "/counter kit arrows 12 most:20",
    "/person Ferryman: owes the abbey a favour",
    "/place Abbey: bells ring under the water",
    "/thread Who rang the bell?",
    "/link ferryman abbey was raised there",
    "/scene The landing",
    "The Ferryman will not cross after dark.",
    "/task Raft rolls:6",
    "@kit Do I find logs? even #raft = 5",
    "/scene The far bank",
    "/foe Minotaur strong:brawn weak:mind",
    "/group Heist kit bronwyn rounds:2 subgoals:alarm",
    "@kit Is the way clear? locks #heist = 4",
    "/hurt ash Gash dex-2 heal:vit,12,2h",
    "/expose ash hypothermia",
    "/grant kit +1",
    "Hooves scrape somewhere ahead.",
    "@bronwyn Can I make him weaker? witch curses #minotaur = 6 2",
)


def open_view(window, view):
    window.enter("/help" if view == "help" else f"/go {view}")
    assert window.screen == view


def write_table(home, text="| d6 | Weather |\n|---|---|\n| 1-3 | Rain |\n| 4-6 | Fog |\n"):
    (home / "tables").mkdir(parents=True, exist_ok=True)
    path = home / "tables" / "weather.md"
    path.write_text(text, encoding="utf-8")
    return path
