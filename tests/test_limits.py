"""Each stated limit, just inside and just past, through the real command with capped means."""

import json

import pytest

from nightbany_tui.storage import folder, save_file
from tests.shell.terminal import nightbany
from tests.table import ASH, Table

resource = pytest.importorskip("resource")

# Many times what any of these needs, and far short of what work that ran away would take.
MOST_MEMORY = 2 * 2**30
MOST_CPU_SECONDS = 60


def cap():
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    resource.setrlimit(resource.RLIMIT_CPU, (MOST_CPU_SECONDS, MOST_CPU_SECONDS))


def capped(*arguments, lines=""):
    done = nightbany(*arguments, lines=lines, prepare=cap)
    assert done.returncode in (0, 1)
    return done


def run(*lines):
    done = capped("run", "trial", "--json", "--keep-going", "--seed", 1, lines="\n".join(lines))
    results = [json.loads(line) for line in done.stdout.splitlines()]
    assert len(results) == len(lines)
    return results


def check(inside, past, reason):
    """Every line of `inside` plays, and then `past` is refused and leaves no entry."""
    *played, refused = run(*inside, past)
    assert [each["error"] for each in played if not each["ok"]] == []
    assert reason in refused["error"]
    saved = folder.find("trial").read_text("utf-8").count(".end]\n")
    assert saved == sum("entry" in each for each in played)


def each(line, count, between=None):
    lines = [line.format(number) for number in range(count)]
    return lines if between is None else between.join(lines)


@pytest.fixture(autouse=True)
def save(home):
    return folder.new_campaign("Trial")


TRAITS = "/pc Kit skill:" + each("s{}", 100, ",")
DOZEN = [*each("/pc P{}", 13), "/retire P12"]
TICKING = ["/pc Kit", "/expose kit heat every:1m"]
DOOMED = [ASH, "/rule death off", "/define Ache str-1", "/hazard Fog test:vit,99,1m gives:ache"]

LINES = {
    "story": (["é" * 50_000], "é" * 50_001, "50,000"),
    "question": (["? " + "x " * 998 + "x?"], "? " + "x " * 999 + "?", "2,000"),
    "command": (["/roll d6 " + "x" * 1_991], "/roll d6 " + "x" * 1_992, "2,000"),
    "name": (["/pc " + "龍" * 80], "/pc " + "龍" * 81, "80 characters"),
    "dice": (["1000d1000000", "1000d2!kh500"], "1000d6+d6", "1,000 dice"),
    "terms": (["+".join(["20d6"] * 50)], "+".join(["d6"] * 51), "50 terms"),
    "sides": (["d1000000"], "d1000001", "1,000,000"),
    "characters": (each("/pc P{} nightsky", 200), "/pc Kit", "200 characters"),
    "traits": ([TRAITS, "@kit " + each("s{}", 100, " ")], "/trait kit x kind:item", "100 traits"),
    "counters": (["/pc Kit", *each("/counter kit c{}x 1", 99)], "/counter kit x 1", "100 counters"),
    "conditions": ([ASH, *each("/hurt ash W{} pre-1", 50)], "/hurt ash dazed", "50 conditions"),
    "highest base": ([ASH, "/sheet ash str:99"], "/sheet ash str:100", "0 to 99"),
    "lowest base": ([ASH, "/sheet ash str:0"], "/sheet ash str:-1", "0 to 99"),
    "highest tier": (["/pc Kit tier:9", "/foe Rat tier:9"], "/foe Sun tier:10", "-9 to 9"),
    "lowest tier": (["/pc Kit tier:-9"], "/pc Mote tier:-10", "-9 to 9"),
    "tier of a roll": (["? tier:9", "? tier:-9"], "? tier:10", "-9 to 9"),
    "open tasks": (each("/task T{}", 200), "/foe Rat", "200 tasks"),
    "rolls": (["/task Raft rolls:200", "/odds #raft"], "/task Ship rolls:201", "1 to 200"),
    "members": ([*DOZEN, "/group A", "/recall P12"], "/group B", "2 to 12"),
    "rounds": (
        [*DOZEN, "/group A rounds:20", "/group B personal rounds:20", "/odds #a", "/odds #b"],
        "/group C rounds:21",
        "1 to 20",
    ),
    "shortest time": (["/wait 1m"], "/wait 0.9m", "one minute"),
    "longest time": (["/wait 1000y"], "/wait 1000y1m", "1,000 years"),
    "shortest interval": (TICKING, "/expose kit heat every:0m", "one minute"),
    "longest interval": ([ASH, "/expose ash heat every:1000y"], "/task A time:1001y", "1,000"),
    "hazard's tests": ([*TICKING, "/wait 5000m"], "/wait 5001m", "5,000 tests"),
    "recovery tests": (
        [ASH, "/hurt ash Curse pre-1 heal:vit,99,1m", "/wait 5000m"],
        "/wait 5001m",
        "5,000 tests",
    ),
    "forecast's tests": (
        [*DOOMED, "/expose ash fog", "/odds @ash 2000m"],
        "/odds @ash 2001m",
        "too far ahead",
    ),
    # Nine injuries make 512 states. The first hour takes 511 steps, and each later one 9 * 512.
    "forecast's steps": (
        [ASH, *each("/hurt ash W{} pre-1 heal:vit,10,1h", 9), "/odds @ash 65h"],
        "/odds @ash 66h",
        "too far ahead",
    ),
    "forecast of the most conditions": (
        [ASH, *each("/hurt ash W{} pre-1 heal:vit,10,1h", 50), "/odds @ash 59m"],
        "/odds @ash 1h",
        "too far ahead",
    ),
}


@pytest.mark.parametrize("limit", LINES)
def test_a_line(limit):
    check(*LINES[limit])


@pytest.mark.parametrize(
    ("inside", "past", "reason"),
    [("x" * 80, "x" * 81, "80 characters"), ("龍" * 66 + "xx", "龍" * 67, "too long for a file")],
    ids=["characters", "bytes"],
)
def test_a_campaigns_name(inside, past, reason):
    assert capped("new", inside).returncode == 0
    assert capped("run", inside, lines="It begins.").returncode == 0
    assert reason in capped("new", past).stderr


def test_a_save_past_the_limit_is_refused_unread(save):
    with save.open("r+b") as file:
        file.truncate(512 * 2**20 + 1)
    assert "512 MB" in capped("show", "trial").stderr
    save.unlink()


def test_a_save_never_grows_too_large_to_open(save, monkeypatch):
    # Scaled down, as filling a real one takes a million entries.
    monkeypatch.setattr(save_file, "LARGEST_SAVE", 1_000)
    table = Table("Full")
    table.play("x" * 500)
    assert "at its limit" in table.refusal("x" * 500)
    table.reopen()
    assert len(table.workspace.history.entries) == 1
    table.workspace.close()


def padded(text, size):
    return text + "#" * (size - len(text))


def party(characters, skills=0, counters=0, conditions=0):
    lines = [
        '[[character]]\nname = "P{}"\nstr = 9\ndex = 9\nvit = 9\nint = 9\npre = 9',
        f'skills = "{each("s{}", skills, ",")}"',
        f'conditions = "{each("Dazed", conditions, ",")}"',
        "[character.counters]",
        *each("c{} = 1", counters),
    ]
    return each("\n".join(lines), characters, "\n")


CONDITION = '[[condition]]\nname = "C{}"'
HAZARD = '[[hazard]]\nname = "H{}"\ntest = "vit,10,1h"\ngives = "Dazed"'
SHEETS = {
    "size": lambda more: padded('name = "Kit"\n', 2 * 2**20 + more),
    "conditions": lambda more: each(CONDITION, 200 + more, "\n"),
    "hazards": lambda more: each(HAZARD, 200 + more, "\n"),
    "characters": lambda more: party(200 + more),
    "traits": lambda more: party(1, skills=100 + more),
    "counters": lambda more: party(1, counters=100 + more),
    "conditions held": lambda more: party(1, conditions=50 + more),
}


@pytest.mark.parametrize(
    ("limit", "reason"),
    list(zip(SHEETS, ["2 MB", "200", "200", "200", "100", "100", "50"], strict=True)),
)
def test_a_file_of_sheets(tmp_path, limit, reason):
    for name, more in (("inside", 0), ("past", 1)):
        (tmp_path / f"{name}.toml").write_bytes(SHEETS[limit](more).encode())
    refused, played = run(*(f'/import "{tmp_path / name}"' for name in ("past", "inside")))
    assert reason in refused["error"]
    assert played["entry"] == 1


def test_the_largest_party_can_be_played_and_shown(tmp_path):
    (tmp_path / "all.toml").write_text(party(200, 100, 100, 50))
    lines = [f'/import "{tmp_path / "all"}"', "@P7 str", "/expose party heat", "/undo", "/wait 29m"]
    check(lines, "/wait 30m", "5,000 tests")
    shown = json.loads(capped("show", "trial", "--json").stdout)["characters"]
    assert [len(one["conditions"]) for one in shown.values()] == [50] * 200


def nested(depth):
    rollable = '{"name": "Sky", "formula": "1d2", "results": [{"text": "Rain", "range": [1, 2]}]'
    return "[" * depth + rollable + "}" + "]" * depth


TABLES = {
    "size": ("md", lambda more: padded("- Rain\n- Sun\n\nx", 10**7 + more), "10 MB"),
    "nesting": ("json", lambda more: nested(100 + more), "100"),
    "lines": ("txt", lambda more: each("row {}", 50_000 + more, "\n"), "50,000 rows"),
    "bullets": ("md", lambda more: each("- row {}", 50_000 + more, "\n"), "50,000 rows"),
    "rows": ("csv", lambda more: "Roll,Sky\n" + each("{},Rain", 50_000 + more, "\n"), "50,000"),
    "columns": ("csv", lambda more: each("{}" + ",x" * (99 + more), 6, "\n"), "100 columns"),
    "numbers": ("txt", lambda more: f"1-5 Rain\n6-{10**6 + more} Sun", "1,000,000"),
    "weights": ("csv", lambda more: f"Sky,Weight\nRain,{10**6 - 1 + more}\nSun,1", "1,000,000"),
    "a row": ("txt", lambda more: "Rain\n" + "x" * (20_000 + more), "20,000"),
}


@pytest.mark.parametrize("limit", TABLES)
def test_a_file_of_tables(tmp_path, limit):
    suffix, content, reason = TABLES[limit]
    path = tmp_path / f"sky.{suffix}"
    path.write_bytes(content(0).encode())
    assert len(json.loads(capped("tables", path, "--json").stdout)) == 1
    path.write_bytes(content(1).encode())
    refused = capped("tables", path, "--json")
    assert (refused.returncode, refused.stdout) == (1, "")
    assert reason in refused.stderr


def draws(home, rows, *names):
    """What each named table gives, where every table has but one result."""
    (home / "tables").mkdir(exist_ok=True)
    note = "".join(f"## {name}\n\n1-3. {row}\n4-6. {row}\n\n" for name, row in rows.items())
    (home / "tables" / "all.md").write_text(note)
    return [result["text"] for result in run(*(f"/table {name}" for name in names))]


def test_tables_inside_tables(home):
    chain = {f"T{number}": f"[[T{number + 1}]]" for number in range(21)} | {"T21": "bottom"}
    inside, past = draws(home, chain, "T1", "T0")
    assert inside.endswith("bottom")
    assert "more than 20 tables deep" in past


def test_dice_in_a_result(home):
    inside, past = draws(home, {"Inside": "{d1} " * 500, "Past": "{d1} " * 501}, "inside", "past")
    assert inside.endswith(" 1" * 500)
    assert past.endswith(" 1" * 500 + " …")


def test_the_length_of_a_result(home):
    rows = {"Half": "x" * 10_000, "Inside": "[[Half]][[Half]]", "Past": "[[Half]][[Half]]x"}
    inside, past = draws(home, rows, "inside", "past")
    assert inside.endswith(" " + "x" * 20_000)
    assert past.endswith(" " + "x" * 20_000 + "…")


def test_tables_that_multiply_are_cut_short(home):
    rows = {f"T{number}": f"[[T{number + 1}]] " * 99 for number in range(19)} | {"T19": "x"}
    (text,) = draws(home, rows, "T0")
    assert text.rstrip().endswith("…")
    assert len(text) < 21_000
