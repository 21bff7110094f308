"""An entry in words. The screen, the shell, search and every export use these."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from msgspec.structs import replace

from nightbany_tui.engine.log.secrecy.subjects import subjects
from nightbany_tui.engine.model.changes import SecretDescribed
from nightbany_tui.engine.model.descriptions import added_note
from nightbany_tui.engine.model.events import (
    Began,
    Closed,
    Counted,
    Drew,
    Edited,
    Entry,
    Event,
    HidEntry,
    HidThing,
    Made,
    Marked,
    Noted,
    Rolled,
    Telling,
    Threw,
    Told,
    Waited,
)
from nightbany_tui.engine.model.things import stake
from nightbany_tui.reports.narration.effects import effect_line
from nightbany_tui.reports.narration.fights import attack_words
from nightbany_tui.reports.narration.marked_text import marked
from nightbany_tui.reports.narration.name_lookup import NameLookup
from nightbany_tui.reports.narration.passage import SECRET_MARK, Passage
from nightbany_tui.reports.narration.rolls import roll_words, throw_words, total_words
from nightbany_tui.reports.narration.spans import Line, Span, dim, named, plain_text, verdict
from nightbany_tui.reports.narration.waits import is_timed, timed_test_line, wait_passages
from nightbany_tui.rules.ladder import Outcome

_CROWD = 4  # So many of a kind, made at once, are told in one line.


class Narrator(NameLookup):
    def passages(self, entry: Entry) -> list[Passage]:
        found = self.at(entry.number)._unmarked(entry)
        state = self.history.state
        if state.hidden or state.hidden_entries or any(each.secret for each in entry.events):
            found = [_marked(e) if self.is_secret(e.event, entry) else e for e in found]
        return list(_crowds_together(found)) if len(found) >= _CROWD else found

    def is_secret(self, event: Event, entry: Entry) -> bool:
        """Say whether an event is one to mark as secret, which none in the players' view is."""
        state = self.history.state
        if isinstance(event, Telling) and entry.number in state.hidden_entries:
            return state.hidden_entries[entry.number]
        if isinstance(event, HidThing | HidEntry):
            return False  # Its own words say so.
        about = (event.tracker,) if isinstance(event, Marked) else subjects(event)
        return event.secret or not state.hidden.keys().isdisjoint(about)

    def _unmarked(self, entry: Entry) -> list[Passage]:
        found: list[Passage] = []
        timed: list[Event] = []
        for event in _in_telling_order(entry.events):
            if isinstance(event, Waited):
                found += wait_passages(self, event, timed, entry)
                timed = []
            elif timed or is_timed(self, event):
                timed.append(event)
            else:
                found += self._event(event, entry)
        if len(found) > 2:  # A death is told last, after all that led to it.
            found.sort(key=lambda each: isinstance(each.event, Edited) and each.event.kills)
        return found

    def text(self, entry: Entry) -> str:
        """Give an entry as plain lines, with every test spelt out."""
        if taken := entry.undo or entry.redo:
            gist = self.line_gist(taken)
            return f"{'Undone' if entry.undo else 'Restored'}: {gist}"
        lines: list[str] = []
        for passage in self.passages(entry):
            indent = "  " if passage.kind in ("answer", "effect", "note") and lines else ""
            mark = SECRET_MARK.text if passage.kind == "secret" else ""
            lines.append(indent + mark + passage.text)
            lines += [f"{indent}  {plain_text(detail)}" for detail in self.details(passage)]
        return "\n".join(lines)

    def details(self, passage: Passage) -> list[Line]:
        """Return what a passage opens into: each of a wait's tests."""
        return [timed_test_line(self, test, passage.start) for test in passage.tests]

    def gist(self, entry: Entry) -> str:
        passages = self.passages(entry)
        shown = passages[: 2 if passages and passages[0].kind == "question" else 1]
        return " ".join(" ".join(each.text for each in shown).split())

    def line_gist(self, number: int) -> str:
        """Give the gist of the line that made an entry, as undoing or redoing it would."""
        first, *rest = self.history.run_of(number)
        return f"{first.line} ({len(rest) + 1:,} entries)" if rest else self.gist(first)

    def _event(self, event: Event, entry: Entry) -> Iterator[Passage]:
        match event:
            case Told():
                state = self.history.state
                text = state.wording(entry)
                if event.recorded:
                    yield from _recorded(text, event)
                elif text:
                    yield Passage("story", marked(self, text), event)
                yield from _secret_half(marked(self, state.secret_text(entry)), event)
            case Rolled():
                yield from self._roll(event, entry)
            case Threw():
                label = f" {event.label}" if event.label else ""
                dice = [named(event.notation), Span(f"{label}  ")]
                if self.history.is_corrected(event, entry):
                    yield Passage("dice", [*dice, dim("(corrected below)")], event, superseded=True)
                else:
                    mark = [dim(" · "), Span("corrected", "warn")] if event.corrects else []
                    result = [*throw_words(event), *total_words(event), *mark]
                    yield Passage("dice", [*dice, *result], event)
            case Drew():
                source = event.source if event.die else _idea_heading(event.source)
                die = [dim(f" {event.die} "), Span(f"[{event.total}]", "die")] if event.die else []
                line = [named(source), *die, Span("  "), Span(event.text, "idea")]
                yield Passage("idea", line, event)
            case Began():
                yield from self._chapter(event)
            case Closed() if self._ending_superseded(event, entry):
                pass
            case Noted():
                yield Passage("note", [Span(event.text, "warn")], event)
            case _:
                if change := effect_line(self, event, entry):
                    yield Passage("effect", change, event)
                if isinstance(event, Made):
                    text = getattr(event.thing, "secret_text", "")
                    yield from _secret_half(marked(self, text), event)
                elif isinstance(event, Edited) and (half := event.find(SecretDescribed)):
                    line = marked(self, added_note(half.before, half.after) or half.after)
                    yield from _secret_half(
                        line and [Span(f"{self.name(event.id)}: "), *line], event
                    )

    def _roll(self, roll: Rolled, entry: Entry) -> Iterator[Passage]:
        state = self.history.state
        mended = state.questions.get(roll.id) if roll.supersedes else state.mended.get(entry.number)
        question = roll.question if mended is None else mended
        # A statement runs on from the name, as in “Ash climbs the wall”.
        gap = " " if roll.who and question[:1].islower() and "?" not in question else "  "
        asks = [Span(f"{gap}{question}", "question")] if question else []
        aim = [dim(f"  for {self.name(roll.helps)}")] if roll.helps else []
        if attack := roll.approach.attack:
            lead = ", and " if gap == " " else "  "
            aim = [Span(lead + attack_words(roll.who, attack, self.name))]
        who = named(self.name(roll.who) if roll.who else "Oracle")
        if later := self.history.superseding(roll, entry):
            pointer = [dim(f"  ({later.amended} below)")]
            if later.amended == "corrected":  # That may be far below, and the story goes on here.
                *_, last = self.history.amendments(roll.id, after=entry.number)
                pointer = [dim("  (corrected below, to "), verdict(last.outcome), dim(")")]
            yield Passage("question", [who, *asks, *aim, *pointer], roll, superseded=True)
            return
        yield Passage("question", [who, *asks, *aim], roll)
        dice = roll_words(roll, self.name(roll.against.who) if roll.against else "")
        yield Passage("answer", [verdict(roll.outcome), Span("  "), *dice], roll)
        if meaning := stake(roll.stakes, roll.outcome):
            yield Passage("effect", [Span(meaning, "idea")], roll)

    def _ending_superseded(self, ending: Closed, entry: Entry) -> bool:
        """Say whether a roll that led to this ending has since been given another result."""
        rolls = (e for e in entry.events if isinstance(e, Rolled) and e.toward == ending.tracker)
        return any(self.history.superseding(roll, entry) for roll in rolls)

    def _chapter(self, began: Began) -> Iterator[Passage]:
        title = self.history.state.title(began)
        heading = f"{began.kind.title()} {began.number}" + (f": {title}" if title else "")
        yield Passage(began.kind, [Span(heading, "heading")], began)
        hidden = self.history.state.hidden

        def listed(ids: Sequence[int]) -> list[str]:
            return [self.name(each) + (" (secret)" if each in hidden else "") for each in ids]

        recalled = {
            "Previously": began.last_scene,
            "Still open": " · ".join(listed(began.unfinished)),
            "Hurt": ", ".join(listed(began.hurt)),
        }
        for label, text in recalled.items():
            if text:
                yield Passage("note", [dim(f"{label}: "), Span(text)], began)


def _recorded(text: str, event: Told) -> Iterator[Passage]:
    """Give an imported record line by line, in its own notation."""
    for row in filter(str.strip, text.split("\n")):
        if row.lstrip().startswith(("=>", "(", "[")):
            yield Passage("effect", [Span(row)], event)
        else:
            yield Passage("dice", [Span(row, "question" if row[0] in "@?" else "")], event)


def _secret_half(line: Line, event: Event) -> list[Passage]:
    return [Passage("secret", line, event, secret=True)] if line else []


def _marked(passage: Passage) -> Passage:
    """Mark a passage as secret. An answer is left to the mark on its question."""
    if passage.kind in ("story", "secret"):
        return replace(passage, kind="secret", secret=True)
    mark = [] if passage.kind == "answer" else [SECRET_MARK]
    return replace(passage, line=[*mark, *passage.line], secret=True)


def _crowds_together(passages: list[Passage]) -> Iterator[Passage]:
    """Tell of Rat 1 to Rat 12 in one line, if they differ in nothing but their numbers."""

    def name(passage: Passage) -> str:
        return next((each.text for each in passage.line if each.tone == "name"), "")

    def likeness(placed: tuple[int, Passage]) -> object:
        place, passage = placed
        stem, _, number = name(passage).rpartition(" ")
        if not (isinstance(passage.event, Made) and stem and number.isdecimal()):
            return place
        return passage.text.replace(name(passage), stem, 1), int(number) - place

    for _, run in groupby(enumerate(passages), likeness):
        first, *others = (passage for _, passage in run)
        if len(others) + 1 < _CROWD:
            yield from (first, *others)
        else:
            rest = [named(name(others[0])), Span(" to "), named(name(others[-1]))]
            yield replace(first, line=[*first.line, dim(" · likewise "), *rest])


def _in_telling_order(events: Sequence[Event]) -> Sequence[Event]:
    """Put each cost or twist after its roll, where it reads better, though it comes first."""
    if len(events) == 1:
        return events
    told: list[Event] = []
    for event in events:
        place = len(told)
        while isinstance(event, Rolled) and place and isinstance(told[place - 1], Counted | Drew):
            place -= 1
        told.insert(place, event)
    return told


def _idea_heading(kind: str) -> str:
    return next((f"{each.twist.title()}…" for each in Outcome if each.slug == kind), kind.title())
