"""What an event changed, in one line."""

from typing import assert_never

from nightbany_tui.engine.model import changes, events
from nightbany_tui.engine.model.descriptions import DESCRIPTIONS, added_note
from nightbany_tui.engine.model.events import Entry, Event
from nightbany_tui.engine.model.things import (
    Boon,
    Character,
    Clock,
    Fight,
    Fighter,
    Group,
    Link,
    Lore,
    Task,
)
from nightbany_tui.reports.narration.edits import change_words
from nightbany_tui.reports.narration.fights import (
    entrance_line,
    fight_line,
    has_unseen_cause,
    weapon_words,
)
from nightbany_tui.reports.narration.marked_text import marked
from nightbany_tui.reports.narration.name_lookup import NameLookup
from nightbany_tui.reports.narration.rolls import stakes_words
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined, named, verdict
from nightbany_tui.reports.narration.things import (
    ailment_words,
    boon_words,
    clock_words,
    hazard_words,
    listed,
    sheet_words,
    tracker_terms,
)
from nightbany_tui.rules.combat.weapons import Weapon
from nightbany_tui.rules.conditions.body import Condition, Exposure
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard
from nightbany_tui.rules.ladder import LADDER_TOP
from nightbany_tui.support.text import single_line

_ENTRANCES = {"party": " joins", "cast": " joins the cast", "foe": " is a foe"}
_LEAD_IN = 30  # Characters.


def effect_line(names: NameLookup, event: Event, entry: Entry) -> Line:
    match event:
        case events.Made():
            return _made(names, event, entry)
        case events.Edited():
            return _edited(names, event, entry)
        case events.Removed():
            return _removed(names, event)
        case events.Marked():
            return [] if _is_recount(names, event, entry) else _marked(names, event, entry)
        case events.Closed():
            if event is not _ending(entry, event.tracker):
                return []
            ending = [names.span(event.tracker), Span(" ends: "), verdict(event.outcome)]
            why = [dim(event.why)] if event.why else []
            return joined([ending, why, [Span(event.stake, "idea")] if event.stake else []])
        case events.Counted():
            change = _after(event.counter, f"{event.before} → {event.after}")
            return [names.span(event.who), Span(f" {event.counter}{change}")]
        case events.Ticked():
            return _ticked(names, event)
        case events.RoundBegan() | events.Placed() | events.Acted() | events.FightEnded():
            return fight_line(names, event, entry)
        case events.Shifted():
            return [dim("Meanwhile: ")] * has_unseen_cause(entry) + list(_shifted(names, event))
        case events.Staked():
            stakes = stakes_words(event.stakes)
            return [dim("At stake: "), *stakes] if stakes else [dim("The stakes are cleared")]
        case events.Mended():
            return _mended(names, event)
        case events.Struck():
            return _struck(names, event)
        case events.Starred():
            return [dim(f"Entry {event.entry} {'is starred' if event.on else 'loses its star'}")]
        case events.HidThing():
            done = " is now secret" if event.on else " is revealed"
            return [_subject(names, event.id, names.name(event.id)), Span(done)]
        case events.HidEntry():
            return [dim(f"Entry {event.entry} is {'now secret' if event.on else 'revealed'}")]
        case events.Told() | events.Rolled() | events.Threw() | events.Drew() | events.Began():
            return []  # The narrator gives these passages of their own.
        case events.Noted() | events.Waited() | events.Tested() | events.Took():
            return []
        case _:
            assert_never(event)


def _mended(names: NameLookup, event: events.Mended) -> Line:
    """Quote the new words from just before the first change, as the tray may not hold them all."""
    original = names.history.entry(event.entry)
    what, old, new = f"Entry {event.entry}", original.wording, event.text
    # On public story, only a change to nothing but the secret half is itself secret.
    public = not (original.secret or names.history.state.is_secret(original))
    if public and event.secret and event.secret_text:
        what, old, new = f"{what}'s secret half", original.secret_text, event.secret_text
    pairs = enumerate(zip(old, new, strict=False))
    same = next((at for at, (was, now) in pairs if was != now), len(old))
    start = new.rfind(" ", 0, max(same - _LEAD_IN, 0)) + 1
    text = single_line(("…" if start else "") + new[start:])
    return [dim(f"{what} now reads: "), *_wording(names, original, text)]


def _struck(names: NameLookup, event: events.Struck) -> Line:
    original = names.history.entry(event.entry)
    words = names.history.state.wording(original)
    done = dim(f"Entry {event.entry} is {'struck out' if event.on else 'restored'}")
    return joined([[done], _wording(names, original, single_line(words))], ": ")


def _wording(names: NameLookup, entry: Entry, text: str) -> Line:
    """Give words from an entry. Only story has marks."""
    if isinstance(entry.events[0], events.Told):
        return marked(names, text)
    return [Span(text)] if text else []


def _made(names: NameLookup, event: events.Made, entry: Entry) -> Line:
    thing = event.thing
    name, last = names.span(thing.id), entry.events[-1]
    # An idea that is kept has its words just above, in the idea itself.
    kept = isinstance(last, events.Took) and last.offer == "keep"
    match thing:
        case Character():
            faces = [event.faces[at : at + 3] for at in range(0, len(event.faces), 3)]
            rolled = " ".join("+".join(map(str, three)) for three in faces)
            line = joined(
                [[name, Span(_ENTRANCES[thing.role])], marked(names, thing.concept, "dim")]
            )
            return _with_terms(line, [*sheet_words(thing)[1:], rolled])
        case Task() | Group():
            terms = tracker_terms(thing, names.name)
            return _with_terms([Span(f"{thing.kind.title()}: "), name], terms)
        case Clock():
            return _with_terms([Span("Clock: "), name], clock_words(thing))
        case Boon():
            who = named(names.name(thing.who) if thing.who else "Anyone")
            tone = "good" if thing.helps else "bad"
            return [who, Span(f" gets {boon_words(thing, names.name)}", tone)]
        case Condition():
            line = [names.span(thing.who), Span(": "), Span(thing.name, "bad")]
            terms = ailment_words(thing.ailment, names.system(thing.who))
            return _with_terms(line, [*terms, f"cause: {thing.cause}" if thing.cause else ""])
        case Exposure():
            line = [names.span(thing.who), Span(" is exposed to "), Span(thing.name, "bad")]
            return _with_terms(line, hazard_words(thing.hazard, names.system(thing.who)))
        case Ailment():
            return _with_terms([Span("Condition defined: "), name], ailment_words(thing))
        case Hazard():
            return _with_terms([Span("Hazard defined: "), name], hazard_words(thing))
        case Weapon():
            return _with_terms([Span("Weapon defined: "), name], weapon_words(thing))
        case Fight() | Fighter():
            return entrance_line(names, event, entry)
        case Lore() if kept:
            return [Span(f"Kept as a {thing.kind}: "), name]
        case Lore():
            return joined(
                [[Span(f"{thing.kind.title()}: "), name], marked(names, thing.text, "dim")]
            )
        case Link():
            ends = [names.span(thing.first), Span(" ↔ "), names.span(thing.second)]
            return [Span("Kept as a link: "), *ends] if kept else _with_terms(ends, [thing.text])


def _edited(names: NameLookup, event: events.Edited, entry: Entry) -> Line:
    thing = names.thing(event.id)
    if event.changes == (changes.Reopened(),) and _ending(entry, event.id):
        return []
    if isinstance(thing, Fight) and event.find(changes.Reopened):
        return [Span("The fight goes on", "warn")]
    if isinstance(thing, Boon):
        return [names.span(thing.who), Span(" takes +1 instead of advantage", "good")]
    system = names.system(thing.who) if isinstance(thing, Condition | Exposure) else None
    start = names.history.start_at(entry.number)
    told: list[Span] = []
    for change in event.changes:
        if (
            isinstance(change, changes.Described | changes.Reworded)
            and change.field in DESCRIPTIONS
        ):
            told += [Span(";")] * bool(told) + _described(names, change)
        elif words := "; ".join(change_words(change, thing, names.name, start, system)):
            told.append(Span(f"{';' * bool(told)} {words}", "bad" if event.kills else ""))
    subject = names.name(event.id) if event.id else "House rule"
    if renamed := event.find(changes.Renamed) or event.find(changes.Unmasked):
        subject = renamed.before
    return [_subject(names, event.id, subject), *told] if told else []


def _subject(names: NameLookup, which: int, name: str) -> Span:
    """Name a thing, and say whose it is if it is a condition or a hazard."""
    thing = names.thing(which)
    if isinstance(thing, Condition | Exposure):
        name = f"{names.name(thing.who)}'s {name}"
    return named(name)


def _removed(names: NameLookup, event: events.Removed) -> Line:
    thing = names.thing(event.id)
    if event.why in ("used", "withdrawn") or thing is None:
        return []
    if isinstance(thing, Boon):
        who = names.name(thing.who) if thing.who else "Anyone"
        return [named(who), dim(f" no longer has {thing.name}")]
    if isinstance(thing, Condition) and thing.source and not event.why:
        # They may have another of the same name.
        taken = f"'s {thing.name} from that attack is taken back"
        return [names.span(thing.who), Span(taken, "good")]
    if isinstance(thing, Condition | Exposure):
        how = {"sheltered": "shelters from", "": "no longer has"}.get(event.why, "recovers from")
        return [names.span(thing.who), Span(f" {how} {thing.name}", "good")]
    if isinstance(thing, Fighter):
        return [names.span(thing.who), Span(" leaves the fight")]
    if isinstance(thing, Link):
        return [Span(f"{names.name(thing.first)} and {names.name(thing.second)} are unlinked")]
    return [names.span(thing.id), Span(" is removed")]


def _is_recount(names: NameLookup, event: events.Marked, entry: Entry) -> bool:
    """Say whether it only steps through a task's later roll again, after an earlier one changed."""
    if event.before != event.after or not isinstance(names.thing(event.tracker), Task):
        return False
    earlier = entry.events[max(entry.events.index(event) - 1, 0)]
    follows = isinstance(earlier, events.Marked) and earlier.tracker == event.tracker
    return follows and earlier is not event and not names.thing(event.mark.source)


def _marked(names: NameLookup, event: events.Marked, entry: Entry) -> Line:
    tracker, mark = names.thing(event.tracker), event.mark
    moved = event.before != event.after
    name = names.span(event.tracker)
    change = f"{event.before} → {event.after}" if moved else f"stays at {event.after}"
    steps = tracker.steps[event.before : event.after] if isinstance(tracker, Task) else ()
    whose = f"{names.name(mark.who)}'s roll"
    scene = names.thing(mark.source)
    faces = " ".join(map(str, mark.faces))
    if scene:
        note = f"{scene.name} " + ("no longer counts" if mark.void else "counts as a scene")
    elif event.off:
        note = "the roll no longer counts"
    elif mark.void:
        note = f"{names.name(mark.who)} is passed over" if mark.skipped else f"{whose} is void"
    elif mark.faces:
        note = f"{whose} is now {mark.outcome.words} ({faces})"
    elif mark.traded and mark.spare:
        note = "the milder harm is traded"
    elif mark.traded:
        note = f"{'a step' if mark.outcome.succeeds else 'the setback'} is traded"
    elif mark.softens:
        note = "an opening is set up, and its harm will be milder"
    elif any(isinstance(each, events.Rolled) and each.amended for each in entry.events):
        note = "in place of the first result"
    elif isinstance(tracker, Group) and mark.increments and not moved and event.after < LADDER_TOP:
        note = "counted, but not yet a whole step"
    else:
        note = "an opening is set up" if mark.setup else ""
    notes = [", ".join(steps), note]
    return _with_terms([name, Span(_after(name.text, change))], notes)


def _ticked(names: NameLookup, event: events.Ticked) -> Line:
    name = names.span(event.clock)
    change = f"{event.before:,} → {event.after:,} of {event.size:,}"
    if event.after < event.size:
        return [name, Span(_after(name.text, change))]
    stops = "the wait stops here" if event.ends_wait else ""
    return _with_terms([name, Span(" is full", "warn bold")], [change, stops])


def _after(name: str, words: str) -> str:
    """Set words after a name, with a colon where two numbers would otherwise read as one."""
    return f": {words}" if (name[-1:] + words[:1]).isdecimal() else f" {words}"


def _shifted(names: NameLookup, event: events.Shifted) -> Line:
    before, after = event.before.scores(), event.after.scores()
    moved = [name for name in after if after[name] != before[name]]
    shifts = []
    for name in moved:
        label, was, now = name[:3] if len(moved) > 2 else name, before[name], after[name]
        shifts.append([Span(f"{label} {was} → {now}", "good" if now > was else "bad")])
    return [names.span(event.who), Span(" "), *joined(shifts, ", ")]


def _described(names: NameLookup, change: changes.Replacement[str]) -> list[Span]:
    """Tell of a new description or concept, or of only the note that was added to one."""
    if note := added_note(change.before, change.after):
        return [Span(": "), *marked(names, note)]
    if not change.before:
        return [Span(" is described: "), *marked(names, change.after)]
    before, after = (
        [Span("“"), *marked(names, text), Span("”")] for text in (change.before, change.after)
    )
    if not change.after:
        return [Span(" is no longer described as "), *before]
    return [Span(" concept " if change.field == "concept" else " "), *before, Span(" → "), *after]


def _with_terms(line: Line, terms: list[str]) -> Line:
    return [*line, dim(f" · {listed(terms)}")] if any(terms) else line


def _ending(entry: Entry, tracker: int) -> events.Closed | None:
    """Return a tracker's last ending in an entry, as it may be worked out more than once."""
    endings = (
        e for e in reversed(entry.events) if isinstance(e, events.Closed) and e.tracker == tracker
    )
    return next(endings, None)
