"""Time passing: a short summary, which opens into each roll."""

from collections import Counter, defaultdict
from collections.abc import Iterator

from nightbany_tui.engine.model.events import Edited, Entry, Event, Made, Removed, Tested, Waited
from nightbany_tui.reports.narration.effects import effect_line
from nightbany_tui.reports.narration.name_lookup import NameLookup
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.reports.narration.rolls import trial_words
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined
from nightbany_tui.reports.narration.things import listed
from nightbany_tui.rules.clock import moment_words, span_words
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.support.text import count


def is_timed(names: NameLookup, event: Event) -> bool:
    """Say whether an event starts the run of events that lead up to a `Waited`."""
    if isinstance(event, Removed) and event.why == "expired":
        return isinstance(names.thing(event.id), Condition)
    return isinstance(event, Tested)


def wait_passages(
    names: NameLookup, waited: Waited, timed: list[Event], entry: Entry
) -> Iterator[Passage]:
    start = names.history.start_at(entry.number)
    tests = [event for event in timed if isinstance(event, Tested)]
    terms = listed([moment_words(start + waited.after), count(len(tests), "test") if tests else ""])
    line = [Span(f"{span_words(waited.after - waited.before)} passes"), dim(f" · {terms}")]
    yield Passage("effect", line, waited, tests, start)
    for tally in _tallies(names, tests, timed):
        yield Passage("effect", tally, waited)
    last: Tested | None = None
    for event in timed:
        if isinstance(event, Tested):
            last = event
        elif isinstance(event, Removed) or (isinstance(event, Edited) and event.kills):
            cause = last if last and _caused(names, last, event) else None
            when = [dim(f" · {moment_words(start + cause.minute)}")] if cause else []
            yield Passage("effect", [*effect_line(names, event, entry), *when], event)


def _caused(names: NameLookup, test: Tested, event: Removed | Edited) -> bool:
    """Say whether a test brought a recovery or a death. The one that did may be hidden."""
    if isinstance(event, Edited):
        return event.id == test.who and not test.passed
    ended = names.thing(event.id)
    same = isinstance(ended, Condition) and ended.who == test.who
    return same and test.passed and not is_timed(names, event)


def timed_test_line(names: NameLookup, test: Tested, start: int) -> Line:
    """Describe one test. `start` is the hour at which the clock was then set to begin."""
    when, who = dim(moment_words(start + test.minute)), names.span(test.who)
    return [when, Span(" "), who, Span(f" {test.name} "), *trial_words(test)]


def _tallies(names: NameLookup, tests: list[Tested], timed: list[Event]) -> Iterator[Line]:
    """Yield a line for each character on how they fared, unless it healed, which says enough."""
    taken = Counter((test.who, test.name, test.hazard) for test in tests)
    failed = Counter((test.who, test.name, test.hazard) for test in tests if not test.passed)
    ended = (names.thing(event.id) for event in timed if isinstance(event, Removed))
    healed = {(each.who, each.name) for each in ended if isinstance(each, Condition)}
    fared: dict[int, list[Line]] = defaultdict(list)
    for (who, name, hazard), number in taken.items():
        if hazard or (who, name) not in healed:
            failures = failed[who, name, hazard]
            result = f"{failures} of {number} failed" if failures else f"{number} passed"
            result = result.split()[-1] if number == 1 else result
            tone = ("bad" if hazard else "dim") if failures else "good"
            fared[who].append([Span(f"{name}: "), Span(result, tone)])
    for who, change in _stacks(names, timed):
        fared[who].append([change])
    for who in sorted(fared):
        yield [names.span(who), Span(" "), *joined(fared[who])]


def _stacks(names: NameLookup, timed: list[Event]) -> Iterator[tuple[int, Span]]:
    """Yield each condition that grew or shrank: whose it is, and where it now stands."""
    first: dict[int, int] = {}
    last: dict[int, int] = {}
    for event in timed:
        if isinstance(event, Made):
            first[event.thing.id], last[event.thing.id] = 0, 1
        elif isinstance(event, Tested) and event.condition:
            first.setdefault(event.condition, event.stacks + (-1 if event.hazard else 1))
            last[event.condition] = event.stacks
        elif isinstance(event, Removed):
            last.pop(event.id, None)
    for which, stacks in last.items():
        if isinstance(condition := names.thing(which), Condition):
            was = f" ×{first[which]} →" if first[which] else ""
            now = f" ×{stacks}" if was or stacks > 1 else ""
            tone = "bad" if stacks > first[which] else "good"
            yield condition.who, Span(f"{condition.name}{was}{now}", tone)
