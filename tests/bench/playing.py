"""Rows for play at the Table: typing, every command, and the heaviest things a line can ask."""

from collections import defaultdict
from statistics import median

from tests.bench import player as keys
from tests.bench.script import CAMPAIGN_LINES, ERRAND_LINES, WHOLESALE_LINES, verb_of

RESULT = 2.5
_LONG_WAIT = 15
_SLOWEST = 5
_SHEETS = ("attr:Nimble skill:Locks", "str:11 dex:12 vit:10 int:9 pre:11", "")


def typing(rig):
    """keystroke with preview"""
    app = rig.app
    with app.aside():
        app.play(f"/pc Kit {_SHEETS[0]}")
        for name, line in {
            "story": "The lantern gutters.",
            "a roll": "@kit Can I? locks adv +1",
            "a command": "/task Raft rolls:6 time:1h",
            "a name, among all that there are": "/edit kit nimble",
            "a name that nothing has": "/remove zanzibar",
        }.items():
            rig.row(f"keystroke: {name}", app.type_out(line), RESULT)
            app.do(keys.CLEAR)


def commands(rig):
    """Enter to result for each campaign command"""
    _each_command(rig, "result", [])


def veiled_commands(rig):
    """the same, with secrets hidden"""
    _each_command(rig, "secrets hidden", ["/veil"])


def _each_command(rig, name, around):
    app, times = rig.app, defaultdict(list)
    for _ in range(rig.repeats):
        with app.aside():
            for line in (*around, *CAMPAIGN_LINES, *around):
                line = line.format(told=rig.size)
                times[verb_of(line)].append(app.play(line, foreshown=verb_of(line) == "/odds"))
    medians = {verb: median(samples) for verb, samples in times.items() if verb not in around}
    rig.row(f"{name}: each command's median", list(medians.values()), RESULT)
    over = sum(each > RESULT * median(rig.floor()) for each in medians.values())
    rig.report.note(f"{over} of {len(medians)} commands are over {RESULT}×. The slowest:")
    slowest = sorted(medians, key=medians.get, reverse=True)
    for verb in slowest if rig.options.only else slowest[:_SLOWEST]:
        rig.row(f"{name}: {verb}", times[verb], RESULT)


def guesses(rig):
    """lines that are guessed: other words for commands, statements, and story that was meant"""
    app, times = rig.app, defaultdict(list)
    for _ in range(2 * rig.repeats):
        with app.aside():
            app.play(f"/pc Ash {_SHEETS[1]}")
            times["another word for a command"].append(app.play("/npc Old Miller"))
            times["a roll as a statement"].append(app.play("@ash climbs the wall dex hard"))
            for story in ("Is it raining?", "roll 2d6", "ash climbs the wall dex"):
                times["story with an offer"].append(app.play(story))
                times["playing it instead"].append(app.play("/instead"))
        app.write("/damage ash 5")
        times["a refusal that names the command"].append(app.press(keys.ENTER))
        app.do(keys.CLEAR)
    for name, samples in times.items():
        rig.row(name, samples, RESULT)
    rig.row("keystroke: a word that is no command", app.type_out("/experience"), RESULT)
    app.do(keys.CLEAR)


def errands(rig):
    """commands for files and for the app"""
    app, times = rig.app, defaultdict(list)
    sheet = rig.folder / "visitor.toml"
    with app.aside():
        app.play(f"/pc Visitor {_SHEETS[0]}")
        app.play(f"/sheets Visitor file:{sheet} overwrite")
    for turn in range(min(rig.launches, rig.repeats)):
        with app.aside():
            for line in (*ERRAND_LINES, *WHOLESALE_LINES):
                times[verb_of(line)].append(app.play(line.format(round=turn, sheet=sheet)))
                app.do(keys.F_KEYS["f2"])  # Or the line after /recap would change screen too.
    wholesale = set(map(verb_of, WHOLESALE_LINES))
    for verb, samples in times.items():
        rig.row(f"result: {verb}", samples, RESULT * (verb not in wholesale))


def undo(rig):
    """undo and redo"""
    steps = 5 * rig.repeats
    rig.row("undo", [rig.app.press(keys.UNDO) for _ in range(steps)], RESULT)
    rig.row("redo", [rig.app.press(keys.REDO) for _ in range(steps)], RESULT)


def forecasts(rig):
    """a group of 12 over 5 rounds, and a task of 50 rolls"""
    app = rig.app
    names = [f"Crew{letter}" for letter in "abcdefghijkl"]
    sheets, uses = _SHEETS * 4, ("locks nimble", "dex", "") * 4
    # Nothing is repeated, as a forecast that had been worked out before would come from a cache.
    rolls = [f"@{name} Can I? {use}" for name, use in zip(names, uses, strict=True)]
    with app.aside():
        for name, sheet in zip(names, sheets, strict=True):
            app.play(f"/pc {name} {sheet}".strip())
        times = defaultdict(list)
        for turn in range(rig.repeats):
            with app.aside():
                members = " ".join(names[turn:] + names[:turn])
                made = app.play(f"/group Haul {members} rounds:5 test:dex,{10 + turn}")
                times["group of 12, 5 rounds: making it"].append(made)
                times["group of 12: a roll"] += [app.play(f"{each} #haul") for each in rolls]
                times["group of 12: a whole round"] += [app.play("/round haul") for _ in range(2)]
                app.do(keys.F_KEYS["f6"])
                times["group of 12: a whole round, by its key"].append(app.play_key("r"))
                app.do(keys.F_KEYS["f2"])
                made = app.play(f"/task Siege rolls:{50 + turn}")
                times["task of 50 rolls: making it"].append(made)
        for name, samples in times.items():
            rig.row(name, samples, RESULT)
        app.play("/task Siege rolls:50")
        # Each roll fails, so that the task stays open with most of its rolls to come.
        failures = [f"{each} #siege = 2" for each in rolls if "locks" not in each]
        rig.row("task of 50 rolls: a roll", [app.play(each) for each in failures], RESULT)


def fights(rig):
    """a turn in a fight of 20"""
    app = rig.app
    sheet = "str:12 dex:11 vit:60 int:10 pre:10 item:Sword"  # So that no one dies.
    guards, raiders = ([f"{side} {n}" for n in range(1, 11)] for side in ("Guard", "Raider"))
    pairs = [*zip(guards, raiders, strict=True), *zip(raiders, guards, strict=True)]
    with app.aside():
        app.play(f"/foe Guard x10 {sheet}")
        app.play(f"/foe Raider x10 {sheet}")
        app.play("/fight raider allies:guard")
        attacks, rounds = [], []
        for _ in range(3):
            attacks += [app.play(f'@"{who}" attack:"{target}"') for who, target in pairs]
            rounds.append(app.play("/next"))
        rig.row("fight of 20: an attack", attacks, RESULT)
        rig.row("fight of 20: passing a turn", [app.play("/next") for _ in pairs], RESULT)
        rounds += [app.play("/next round") for _ in range(2 * rig.repeats)]
        rig.row("fight of 20: a new round", rounds, RESULT)
        typed = app.type_out('@"Guard 1" attack:"Raider 2" bow range:25 reckless')
        rig.row("keystroke: an attack in a fight of 20", typed, RESULT)
        app.do(keys.CLEAR)


def hazards(rig):
    """typing a wait, and a day of tests, with six characters exposed"""
    app = rig.app
    names = [f"Scout{letter}" for letter in "abcdef"]
    with app.aside():
        for vitality, name in enumerate(names, 9):
            app.play(f"/pc {name} str:11 dex:12 vit:{vitality} int:10 pre:11")
        app.play(f"/expose {','.join(names)} hypothermia every:15m")
        app.write("/wait 1")
        # The line can be played, and its forecast begins, only with the last letter.
        strokes = [[app.type("d"), app.type(keys.BACKSPACE)] for _ in range(2 * rig.repeats)]
        for name, samples in zip(
            ("its last letter", "the next key"), zip(*strokes, strict=True), strict=True
        ):
            rig.row(f"keystroke: /wait 1d, 6 exposed, {name}", samples, RESULT)
        app.do(keys.CLEAR)
        app.play("/rule death off")  # Or the day's tests would stop early.
        days = []
        for _ in range(rig.repeats):
            with app.aside():
                days.append(app.play("/wait 1d"))
        rig.row("6 characters, a day of tests every 15m", days, _LONG_WAIT)
        app.play("/wait 1h")
        rig.row("result: /tests", [app.play("/tests") for _ in range(2 * rig.repeats)], RESULT)
