"""Rows that need a new process for each sample."""

from collections import defaultdict
from statistics import median
from time import perf_counter, sleep

from nightbany_tui.reports.exports import FORMATS
from nightbany_tui.workspace import Workspace
from tests.bench.broken import Broken
from tests.bench.campaigns import WORDS
from tests.bench.moving import visit_screens
from tests.bench.notes import NOTES, write_notes
from tests.bench.player import CLEAR, F_KEYS
from tests.bench.playing import RESULT
from tests.bench.rig import CAMPAIGN, save_in

_SMALL, _LARGE = 300, 10_000
_LOOK = 5
_SAME = 1.1  # "Adds nothing", allowing for noise.
_VAULT_WAIT = 2.5  # Seconds. An update starts within two.
_IDLE_SECONDS = 2
_IDLE_PERCENT = 0.5  # Textual's own input thread wakes ten times a second.


def start(rig):
    """start, with a checkpoint and without; memory; quit"""
    home, floors, starts, memory, quits = rig.home(), [], [], [], []
    with rig.launch(home) as app:
        first_start, first_memory = app.start, app.terminal.peak_megabytes()
        app.leave()
    for _ in range(rig.launches):
        floors.append(rig.floor_start())
        with rig.launch(home) as app:
            starts.append(app.start)
            memory.append(app.terminal.peak_megabytes())
            quits.append(app.leave())
    with rig.launch_floor() as floor:
        floors.append(floor.start)
        beside = f"floor {floor.terminal.peak_megabytes():.0f} MB"
    target = 1.5 if rig.size <= _LARGE else 1.75
    rig.report.times("start", starts, ("floor start", floors), target)
    rig.report.amount("peak memory", median(memory), " MB", 100, beside)
    rig.report.times("first start, with no checkpoint", [first_start], ("floor start", floors))
    rig.report.amount("its peak memory", first_memory, " MB")
    rig.report.times("/quit", quits)
    rig.opening = {"start": median(starts), "peak memory": median(memory)}


def idle(rig):
    """idle CPU"""
    rig.report.amount("idle CPU", idle_percent(rig.app.terminal), "%", _IDLE_PERCENT)


def idle_percent(terminal):
    sleep(3)  # The draft is saved a moment after the last key, and notes are read after a start.
    spent, began = terminal.cpu_seconds(), perf_counter()
    sleep(_IDLE_SECONDS)
    return 100 * (terminal.cpu_seconds() - spent) / (perf_counter() - began)


def first_visits(rig):
    """first switch to each screen"""
    visits = defaultdict(list)
    for _ in range(min(rig.launches, rig.repeats)):
        with rig.launch() as app:
            visit_screens(rig.beside_floor(app), visits)
    del visits["table"]
    for name, samples in visits.items():
        rig.row(f"first switch: {name}", samples)


def older_entries(rig):
    """results while older entries load"""
    if rig.size < _LARGE:
        return
    reasons = {"statistics": "/go stats", "a search": "/find zebra", "an export": "/export md"}
    for name, line in reasons.items():
        with rig.launch() as app:
            app.play_at_once(line)
            app.do(CLEAR + F_KEYS["f2"], patience=0)
            during = []
            while app.terminal.busy and len(during) < 30:
                during.append(app.play_at_once("? Is the door locked?"))
        if during:
            rig.row(f"result while older entries load for {name}", during, RESULT)
        else:
            rig.report.note(f"Nothing was still loading for {name} once back at the Table.")


def _look_from_table(app, number):
    app.do(F_KEYS["f2"])
    return app.play(f"/look note {number}")


def notes(rig):
    """start and typing with a folder of notes"""
    if rig.size != min(rig.options.sizes):
        return
    folder = str(write_notes(rig.folder / "notes", rig.options.seed))
    without, starts = [], []
    for _ in range(rig.launches):
        with rig.launch() as app:
            without.append(app.start)
        with rig.launch(tables=folder) as app:
            starts.append(app.start)
    rig.report.times(f"start with {NOTES:,} notes", starts, ("with none", without), _SAME)
    with rig.launch(tables=folder) as app:
        app.write("/table ")  # Completing a table's name sets the scan going.
        app.do(CLEAR, patience=0)
        during = []
        for key in "The lantern gutters in the wind.":
            if app.terminal.busy:
                during += app.type_out(key)
        if not during:
            raise Broken("The notes weren't being scanned, so typing beside a scan wasn't timed.")
        app.do(CLEAR)
        app.write("/table ")
        after = rig.beside_floor(app).type_out("Omens 1204")
        app.do(CLEAR)
        first = app.play("/look omens 4")
        looks = {
            "a heading": [app.play(f"/look omens {n}") for n in range(8, 8 + 8 * rig.repeats, 4)],
            "from the Table": [_look_from_table(app, n) for n in range(2 * rig.repeats)],
            "words of the text": [app.play(f"/look {word}") for word in WORDS[: 2 * rig.repeats]],
        }
        app.write("/look ")
        headings = app.type_out("note 1204")
    rig.row("/look among the notes: the first", [first])
    for name, samples in looks.items():
        rig.row(f"/look among the notes: {name}", samples, _LOOK)
    rig.row("keystroke looking up one of their headings", headings, _LOOK)
    rig.row("keystroke while the notes are scanned", during, RESULT)
    rig.row("keystroke completing one of their tables", after, RESULT)


def shell(rig):
    """shell new, list, run, show and tables"""
    home, floors, times = rig.opened_home(), [], defaultdict(list)
    for turn in range(rig.launches):
        floors.append(rig.floor_start())
        times["new"].append(rig.shell(home, "new", f"Fresh {turn}"))
        times["list"].append(rig.shell(home, "list"))
        times["run"].append(rig.shell(home, "run", CAMPAIGN, lines="? Is the door locked?\n"))
        times["show"].append(rig.shell(home, "show", CAMPAIGN))
        times["tables"].append(rig.shell(home, "tables", home / "tables" / "weather.md"))
    for name, samples in times.items():
        target = 0.5 * (name in ("run", "show") and rig.size <= _SMALL)
        rig.report.times(f"nightbany {name}", samples, ("floor start", floors), target)
    for name in ("run", "show"):
        small = rig.small_shell_times.setdefault(name, times[name])
        if small is not times[name]:
            rig.report.times(f"nightbany {name}", times[name], ("smallest", small), 2)


def following(rig):
    """following: a second window, as the first plays"""
    save = save_in(rig.opened_home())
    first, second = Workspace(save), Workspace(save, write=False)
    looks, lines = [], []
    for line in ("? Is the door locked?", "The lantern gutters.", "/undo") * rig.repeats:
        first.play(line)
        for samples in (lines, looks):
            began = perf_counter()
            second.follow()
            samples.append(perf_counter() - began)
        if second.state != first.state:
            raise Broken("The second window didn't follow the first.")
    first.close()
    rig.report.times("following: taking in a line", lines)
    rig.report.times("following: finding nothing new", looks)


def exports(rig):
    """shell export in each format"""
    home, shows, times = rig.opened_home(), [], defaultdict(list)
    for _ in range(min(rig.launches, rig.repeats)):
        shows.append(rig.shell(home, "show", CAMPAIGN))
        for form in FORMATS:
            times[form].append(rig.shell(home, "export", CAMPAIGN, "--format", form))
    for form, samples in times.items():
        rig.report.times(f"nightbany export: {form}", samples, ("show", shows), 2)
    _vault(rig, shows)


def _await_work(terminal):
    """Return once the app has been busy for a moment, or has had time to finish unnoticed."""
    until = perf_counter() + _VAULT_WAIT
    while perf_counter() < until:
        spent = terminal.cpu_seconds()
        sleep(0.02)
        if terminal.cpu_seconds() - spent > 0.01:
            return


def _vault(rig, shows):
    home, starts, without, quits, during = rig.opened_home(), [], [], [], []
    for name in ("the first time", "with nothing changed"):
        arguments = ("export", CAMPAIGN, "--format", "vault", "-o", home / "vault")
        taken = rig.shell(home, *arguments, prints=False)
        rig.report.times(f"nightbany export: vault, {name}", [taken], ("show", shows))
    rig.shell(home, "run", CAMPAIGN, lines="/person Stranger 0\n/export vault\n")
    for _ in range(min(rig.launches, rig.repeats)):
        with rig.launch() as app:
            without.append(app.start)
        with rig.launch(home) as app:
            starts.append(app.start)
            app.play("? Is the door locked?")
            quits.append(app.leave())
    with rig.launch(home) as app:
        for turn in range(3 * rig.repeats):
            # A rename has every note worded again.
            app.play_at_once(f'/rename "Stranger {turn}" "Stranger {turn + 1}"')
            app.write(question := "? Is the door locked?")
            _await_work(app.terminal)
            during.append(app.enter_at_once(question))
    rig.report.times("start with a vault", starts, ("with none", without), _SAME)
    rig.report.times("/quit with a vault to update", quits)
    rig.row("result while a vault is updated", during, RESULT)
