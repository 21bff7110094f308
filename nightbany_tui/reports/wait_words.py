"""Time passing: a short summary, which opens into each roll."""

from collections import Counter
from collections.abc import Iterator

from nightbany_tui.engine.events import (
    Edited,
    Entry,
    Event,
    Removed,
    Tested,
    Waited,
)
from nightbany_tui.reports.effect_words import effect_line
from nightbany_tui.reports.passage import Passage
from nightbany_tui.reports.register import Register
from nightbany_tui.reports.roll_words import trial_words
from nightbany_tui.reports.spans import Line, Span, dim, named
from nightbany_tui.reports.thing_words import (
    listed,
)
from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.injury import Condition
from nightbany_tui.rules.text import count


def is_timed(names: Register, event: Event) -> bool:
    """Whether it starts the run of events that lead up to a `Waited`."""
    if isinstance(event, Removed) and event.why == "expired":
        return isinstance(names.thing(event.id), Condition)
    return isinstance(event, Tested)


def wait_passages(names: Register, waited: Waited, timed: list[Event]) -> Iterator[Passage]:
    moment = names.history.state.moment
    tests = [event for event in timed if isinstance(event, Tested)]
    terms = listed([moment(waited.after), count(len(tests), "test") * bool(tests)])
    line = [Span(f"{span_words(waited.after - waited.before)} passes"), dim(f" · {terms}")]
    yield Passage("effect", line, waited, tests)
    for tally in _tallies(names, tests, timed):
        yield Passage("effect", tally, waited)
    minute = waited.before
    for event in timed:
        if isinstance(event, Tested):
            minute = event.minute
            continue
        if isinstance(event, Removed) or (isinstance(event, Edited) and "alive" in event.after):
            tested = tests and not is_timed(names, event)
            when = [dim(f" · {moment(minute)}")] if tested else []
            yield Passage("effect", [*effect_line(names, event, Entry(0)), *when], event)


def timed_test_line(names: Register, test: Tested) -> Line:
    when = dim(names.history.state.moment(test.minute))
    return [
        when,
        Span(" "),
        named(names.name(test.who)),
        Span(f" {test.name} "),
        *trial_words(test),
    ]


def _tallies(names: Register, tests: list[Tested], timed: list[Event]) -> Iterator[Line]:
    """How each character fared against each thing, unless it healed, which says enough."""
    taken = Counter((test.who, test.name, test.hazard) for test in tests)
    failed = Counter((test.who, test.name, test.hazard) for test in tests if not test.passed)
    ended = (names.thing(event.id) for event in timed if isinstance(event, Removed))
    healed = {(each.who, each.name) for each in ended if isinstance(each, Condition)}
    for (who, name, hazard), number in taken.items():
        if hazard or (who, name) not in healed:
            failures = failed[who, name, hazard]
            result = f"{failures} of {number} failed" if failures else f"{number} passed"
            tone = ("bad" if hazard else "dim") if failures else "good"
            yield [named(names.name(who)), Span(f" {name}: "), Span(result, tone)]
