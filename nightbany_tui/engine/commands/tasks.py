"""Extended tasks, foes, adventures and downtime."""

import re
from collections.abc import Sequence
from itertools import count, islice
from typing import Any

from nightbany_tui.engine.commands.characters import ROLLED, SHEET, TIER, bring_on
from nightbany_tui.engine.language.amounts import DEADLINE, SPAN, amount
from nightbany_tui.engine.language.names import Named, find_open, is_called
from nightbany_tui.engine.language.refusals import Mistyped
from nightbany_tui.engine.language.slots import (
    COST,
    NAME,
    NOUN,
    OPEN,
    PEOPLE,
    PLAYER,
    TEXT,
    TRACKER,
    flag,
    is_none,
    listing,
    marked,
    option,
    or_none,
    suggesting,
    word,
    words,
)
from nightbany_tui.engine.language.test_option import TEST
from nightbany_tui.engine.language.verbs import ValueKind, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Made
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import (
    Character,
    Cost,
    Group,
    Subgoal,
    Task,
    TaskKind,
    Tracker,
    UsualTest,
)
from nightbany_tui.engine.play.checks import check_free
from nightbany_tui.engine.play.forecasts import MOST_ROLLS, rolls_owed
from nightbany_tui.engine.play.sheet_checks import add_character
from nightbany_tui.engine.play.trackers import begin, close, count_scene, join, reopen, why_over
from nightbany_tui.rules.clock import HOUR, WEEK
from nightbany_tui.rules.groups import MOST_ROUNDS
from nightbany_tui.rules.ladder import LADDER_TOP
from nightbany_tui.rules.nightsky import AVERAGE
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, read_name

verb = topic("Tasks")

MOST_FOES = 20


def _read_adventure(state: State, text: str) -> int:
    adventure = find_open(state, text)
    if adventure.kind != "adventure":
        raise Refusal(f"{adventure.name} isn't an adventure.")
    return adventure.id


_ADVENTURE = suggesting(
    ValueKind("NAME", _read_adventure, prefix="#"),
    lambda state: (each for each in state.open_trackers if each.kind == "adventure"),
)
ROLLS = option("rolls", or_none(amount(1, MOST_ROLLS), 0), "The most rolls allowed")
TIME = option("time", or_none(SPAN, 0), "Game time for each roll, or each round of a group")
DUE = option("due", or_none(DEADLINE, 0), "A deadline: a time from now, or an hour such as dawn")
PRICE = option("cost", or_none(COST, Cost()), "Paid from the roller's counter, each roll")
STEPS = listing("steps", NAME, "A name for each step of progress, up to six")
SCENE_OF = option("adventure", or_none(_ADVENTURE, 0), "The adventure that this is a scene of")
_TIER = option("tier", or_none(TIER, None), "Its scale. Each tier is about ten times the last")
_FRONTS = (
    listing("strong", NAME, "Its strengths. Naming one in a roll is a disadvantage"),
    listing("weak", NAME, "Its weaknesses. Naming one in a roll is an advantage"),
)
_DIFFICULTY = option(
    "dc", or_none(amount(0, 99), AVERAGE), "What NightSky rolls against it must reach"
)._replace(excludes=("test",))
_THREAT = option("threat", or_none(TEXT, ""), "What happens if it fails")


@verb(
    "/task Raft rolls:6 time:1h",
    words("name", NAME),
    ROLLS,
    TEST,
    TIME,
    DUE,
    PRICE,
    STEPS,
    _TIER,
    SCENE_OF,
)
def task(turn: Turn, name: str, **terms: Any) -> None:
    """Start a job that takes several rolls. Rolls with #NAME count toward it."""
    _start(turn, name, "task", terms)


@verb(
    "/foe Minotaur strong:brawn weak:mind",
    words("name", NOUN),
    marked(
        "number",
        amount(1, MOST_FOES)._replace(hint="xN", choices=lambda state: ("x2", "x3", "x4", "x1d4")),
        r"[x×][0-9(]\S*|[x×]d[0-9]\S*|[0-9]+[x×]",
        "How many there are. Each gets a number",
    ),
    *_FRONTS,
    flag("minion", "One success ends it"),
    flag("secret", "Keep its strengths and weaknesses from the players"),
    ROLLS,
    _DIFFICULTY,
    TEST,
    TIME,
    DUE,
    _TIER,
    SCENE_OF,
    ROLLED,
    *SHEET,
    rolls=True,
)
def foe(turn: Turn, name: str, number: int = 0, **terms: Any) -> None:
    """Add a foe. Beating it is a task, unless you give it attributes or traits to fight with."""
    sheet = [slot.key for slot in (ROLLED, *SHEET) if slot.key in terms]
    if not (number or terms) and is_called(name, turn.state.cast):
        bring_on(turn, name, "foe")
        return
    if not (number or terms) and name.islower():
        for who in turn.reach(lambda state: _cast_called(state, name), every=False):
            advice = f"Did you mean {who.name}? For a new foe, give “{name}” a capital."
            raise Mistyped(advice, quote(who.name), name)
    if sheet and (unused := terms.keys() - {*sheet, "tier", "secret"}):
        raise Refusal(
            f"{sheet[0]} gives {name} a sheet, and {min(unused)} is for a foe without one. "
            "Give one or the other."
        )
    if terms.get("secret") and not (turn.secret or terms.get("strong") or terms.get("weak")):
        raise Refusal(
            f"“secret” hides only strengths and weaknesses, and {name} has none. "
            "To hide the foe, start the line with /secret."
        )
    if "dc" in terms:
        terms["test"] = UsualTest(difficulty=terms.pop("dc"))
    kind: TaskKind = "minion" if terms.pop("minion", False) else "foe"
    state = turn.state
    model = None if terms or kind == "minion" else _foe_like(state, name)
    number = number or bool(model)
    others: Sequence[Named] = (
        [*state.characters.values(), *state.people] if sheet or model else state.open_trackers
    )
    taken = {fold(each.name) for each in others}
    name = _stem(model.name) if model else name
    numbered = (f"{name} {n}" for n in count(1) if fold(f"{name} {n}") not in taken)
    for each in islice(numbered, number) if number else [name]:
        if model:
            add_character(turn, _another(turn.whole.characters[model.id], read_name(each)))
        elif sheet:
            bring_on(turn, read_name(each), "foe", **terms)
        else:
            _start(turn, read_name(each), kind, terms)
    if state.fight and not turn.secret:
        from nightbany_tui.engine.play.fighting import draw_in

        draw_in(turn, [e.thing.id for e in turn.events if isinstance(e, Made)], hostile=True)


def _stem(name: str) -> str:
    return re.sub(r" [0-9]+$", "", name)


def _foe_like(state: State, name: str) -> Character | None:
    """Find the latest foe with a sheet who has this name, with or without a number."""
    foes = [each for each in state.characters.values() if each.role == "foe"]
    alike = [each for each in foes if fold(name) in (fold(each.name), fold(_stem(each.name)))]
    return alike[-1] if alike else None


def _another(foe: Character, name: str) -> Character:
    """Return a fresh foe with another's scores, traits and gear, but none of its story."""
    gear = tuple(each for each in foe.counters if foe.item(each.name))
    return Character(
        0, name, "", foe.traits, gear, foe.base, foe.tier, game=foe.game, role="foe", private=True
    )


def _cast_called(state: State, word: str) -> list[Character]:
    return [e for e in state.cast if e.role == "cast" and fold(word) in fold(e.name).split()]


@verb(
    '/adventure Rescue due:3h time:30m threat:"The tide comes in"',
    words("name", NAME),
    DUE._replace(about="Its deadline: three hours, if none is given"),
    TIME._replace(about="Game time for each scene: thirty minutes, if none is given"),
    _THREAT,
)
def adventure(turn: Turn, name: str, **terms: Any) -> None:
    """Start a race against a deadline, in which each scene counts as one roll."""
    _start(turn, name, "adventure", {"due": 3 * HOUR, "time": HOUR // 2, **terms})


@verb(
    "/downtime kit Forgery time:1w",
    word("who", PLAYER),
    words("name", NAME),
    TIME._replace(about="The time that earns one roll: a week, if none is given"),
    ROLLS,
    TEST,
    DUE,
    PRICE,
    STEPS,
)
def downtime(turn: Turn, who: Character, name: str, **terms: Any) -> None:
    """Start a background project, which earns rolls as game time passes."""
    tasks = (each for each in turn.state.open_trackers if isinstance(each, Task))
    if is_called(name, (each for each in tasks if each.owner not in (0, who.id))):
        name = read_name(f"{name} ({who.name})")
    _start(turn, name, "downtime", {**terms, "owner": who.id, "time": terms.get("time") or WEEK})


_CHANGE = ValueKind(
    "+1|-1|N",
    lambda state, text: text,
    lambda state: ("+1", "-1", *"0123456"),
    fits=lambda text: " " not in text,
)


@verb(
    "/progress raft +1",
    words("task", OPEN),
    marked("change", _CHANGE, "[-+]?[0-9]", "One more, if none is given"),
)
def progress(turn: Turn, task: Tracker, change: str = "+1") -> None:
    """Change a task's progress without a roll."""
    if isinstance(task, Group):
        raise Refusal(f"{task.name} is a group: its progress comes from its rolls. Try /void.")
    after = int(change) + (task.progress if change[0] in "+-" else 0)
    if not 0 <= after <= LADDER_TOP:
        raise Refusal(
            f"Progress runs from 0 to {LADDER_TOP}, and {task.name} is at {task.progress}."
        )
    turn.edit(task, progress=after)


@verb("/finish raft", words("task", OPEN), rolls=True)
def finish(turn: Turn, task: Tracker) -> None:
    """End a task or group now. Its progress decides the outcome."""
    close(turn, task, "")


@verb(
    "/adjust raft rolls:8",
    words("task", TRACKER),
    option("name", NAME),
    ROLLS,
    _DIFFICULTY,
    TEST,
    TIME,
    DUE,
    PRICE,
    STEPS,
    *_FRONTS,
    _TIER,
    _THREAT,
    option("rounds", amount(1, MOST_ROUNDS), "For a group"),
    listing("subgoals", NAME, "For a group"),
    option("join", PEOPLE, "For a group: who joins it, from this round on"),
    SCENE_OF,
    flag("reopen", "Reopen it, if it has ended"),
    rolls=True,
)
def adjust(turn: Turn, task: Tracker, **terms: Any) -> None:
    """Change the options of a task, foe or group. Set an option to `none` to remove it."""
    reopening = terms.pop("reopen", False)
    if "dc" in terms:
        terms["test"] = UsualTest(task.test.attribute, terms.pop("dc"))
    for who in terms.pop("join", ()):
        join(turn, turn.state.trackers[task.id], who)
    if strange := [key for key in terms if not hasattr(task, key)]:
        raise Refusal(f"A {task.kind} has no {strange[0]}.")
    if task.kind == "downtime" and terms.get("time") == 0:
        raise Refusal("Downtime needs a time for each roll.")
    if "adventure" in terms:
        _check_scene(turn.state, task)
    if "name" in terms:
        others = (each.name for each in turn.state.open_trackers if each is not task)
        check_free(terms["name"], others, "a task or group")
    if isinstance(task, Task) and task.kind == "downtime":
        _retime(turn, task, terms.get("time", task.time), reopening=reopening and not task.open)
    if terms.get("tier", 0) is None:
        turn.unset(task, "tier")
    fields = _fields(turn.state, terms)
    if isinstance(task, Group) and "subgoals" in fields:
        known = {each.name: each for each in task.subgoals}
        fields["subgoals"] = tuple(known.get(name, Subgoal(name)) for name in fields["subgoals"])
    turn.edit(task, **fields)
    adjusted = turn.state.trackers[task.id]
    _check(adjusted)
    if isinstance(adjusted, Group):
        turn.edit(adjusted, progress=adjusted.tally())
        adjusted = turn.state.trackers[task.id]
    if reopening and not task.open:
        if why := why_over(turn.state, adjusted):
            raise Refusal(f"{task.name} would end again at once: {why}.")
        reopen(turn, adjusted)
    elif not task.open and adjusted.outcome != task.outcome:
        close(turn, adjusted, why_over(turn.state, adjusted))
    elif not task.open and "adventure" in terms:
        count_scene(turn, adjusted)


def _check_scene(state: State, tracker: Tracker) -> None:
    if tracker.kind in ("adventure", "downtime"):
        raise Refusal(f"{tracker.name} can't be a scene: only a task, foe or group can.")
    if (adventure := state.trackers.get(tracker.adventure)) and adventure.mark(tracker.id):
        raise Refusal(f"{tracker.name} has already counted as a scene of {adventure.name}.")


def _retime(turn: Turn, task: Task, time: int, *, reopening: bool) -> None:
    """Restart downtime's period from now. Rolls that are already due stay due."""
    if reopening or time != task.time:
        periods = len(task.marks) + rolls_owed(turn.state, task)
        turn.edit(task, since=turn.state.minute - periods * time)


def _start(turn: Turn, name: str, kind: TaskKind, terms: dict[str, Any]) -> None:
    state = turn.state
    made = Task(turn.new_id(), name, kind=kind, since=state.minute, **_fields(state, terms))
    _check(made)
    begin(turn, made)


def parts_of(names: tuple[str, ...]) -> tuple[str, ...]:
    """Split a lone name at its commas: a job is never one step, so it is a list quoted whole."""
    whole = names[0].split(",") if len(names) == 1 else names
    return tuple(filter(None, map(str.strip, whole)))


def _fields(state: State, terms: dict[str, Any]) -> dict[str, Any]:
    fields: dict[str, Any] = {
        key: () if isinstance(value, tuple) and is_none(value) else value
        for key, value in terms.items()
    }
    for key in fields.keys() & {"steps", "subgoals"}:
        fields[key] = parts_of(fields[key])
    if fields.get("due"):
        fields["due"] += state.minute
    return fields


def _check(tracker: Tracker) -> None:
    if isinstance(tracker, Group):
        if tracker.scoring.planned < len(tracker.marks) or tracker.rounds <= max(
            tracker.missed, default=0
        ):
            raise Refusal(f"{tracker.name} has already gone past round {tracker.rounds}.")
        return
    if len(tracker.steps) > LADDER_TOP:
        raise Refusal(f"A task has at most {LADDER_TOP} steps.")
    fronts = [fold(each) for each in tracker.strong + tracker.weak]
    if len(set(fronts)) < len(fronts):
        raise Refusal("Each front needs a name of its own.")
