"""Rows for getting about: screens, forms, scrolling and Review."""

from collections import defaultdict

from nightbany_tui.ui.registry import SHORTCUTS, TABS
from tests.bench import player as keys
from tests.bench.playing import RESULT
from tests.bench.terminal import COLUMNS, ROWS

_SWITCH, _REVIEW = 8, 5
_KEY_FOR = {each.name: keys.F_KEYS[each.key] for each in SHORTCUTS if each.key in keys.F_KEYS}


def visit_screens(app, visits):
    for name in ("help", *TABS[1:]):
        visits[name].append(app.press(_KEY_FOR[name]))
    visits["table"].append(app.press(_KEY_FOR["table"]))
    for name in ("stats", "rules", "tables"):
        visits[name].append(app.play(f"/go {name}"))
        app.do(_KEY_FOR["table"])


def screens(rig):
    """later switch to each screen"""
    visit_screens(rig.app, defaultdict(list))
    visits = defaultdict(list)
    for _ in range(rig.repeats):
        visit_screens(rig.app, visits)
    with rig.app.aside():
        rig.app.play("/person Old Tom")
        for _ in range(rig.repeats):
            visits["/look"].append(rig.app.play("/look Old Tom"))
            rig.app.do(_KEY_FOR["table"])
    for name, samples in visits.items():
        rig.row(f"later switch: {name}", samples, _SWITCH)


def forms(rig):
    """opening a form, the palette and the picker"""
    for name, line in {
        "a form": "/form task",
        "a form for what is lacking": "/task",
        "/edit": "/edit campaign",
        "the palette": "/form",
        "the picker": "/go campaigns",
    }.items():
        samples = []
        for _ in range(2 * rig.repeats):
            samples.append(rig.app.play(line))
            rig.app.do(keys.ESCAPE)
            rig.app.do(keys.CLEAR)
        rig.row(f"opening {name}", samples, _SWITCH * (name != "the picker"))


def scroll(rig):
    """scroll by page and by wheel"""
    steps = min(3 * rig.repeats, rig.size // 30)
    for name, up, down in (
        ("page", keys.PAGE_UP, keys.PAGE_DOWN),
        ("wheel", keys.WHEEL_UP, keys.WHEEL_DOWN),
    ):
        rig.row(f"scroll: {name}", [rig.app.press(up) for _ in range(steps)], RESULT)
        rig.app.do(down * (steps + 1))


def resize(rig):
    """resize"""
    sizes = [(80, 24), (COLUMNS, ROWS)] * rig.repeats
    rig.row("resize", [rig.app.resize(*size) for size in sizes])


def review(rig):
    """jumps in Review"""
    app, jumps = rig.app, defaultdict(list)
    app.do(_KEY_FOR["review"])
    for turn in range(rig.repeats):
        app.do(keys.END + keys.UP * turn)
        for name, key in (
            *[("entry", keys.UP)] * 2,
            *[("scene", keys.LEFT)] * 2,
            ("session", "<"),
            ("either end", keys.END),
            ("either end", keys.HOME),
            ("session", ">"),
            *[("scene", keys.RIGHT)] * (1 + turn % 2),
        ):
            jumps[name].append(app.press(key))
    app.do(keys.END + _KEY_FOR["table"])
    for name, samples in jumps.items():
        rig.row(f"Review jump: {name}", samples, _REVIEW)


def search(rig):
    """search keystrokes in Review"""
    app = rig.app
    app.do(keys.FIND)
    rig.row("search keystroke, first search", app.type_out("lantern"), _REVIEW)
    app.do(keys.CLEAR + _KEY_FOR["table"])
    samples = []
    for query in ("harbour bell", "cafe", "the ferry")[: rig.repeats]:
        app.do(keys.FIND)
        samples += app.type_out(query)
        app.do(keys.CLEAR + _KEY_FOR["table"])
    rig.row("search keystroke, later searches", samples, _REVIEW)
    rig.row("/find", [app.play("/find rope")], _REVIEW)
    app.do(keys.ESCAPE + _KEY_FOR["table"])
