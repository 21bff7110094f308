"""Hiding things and entries, and revealing them."""

from collections.abc import Iterator
from functools import partial
from itertools import islice

from msgspec import Struct
from msgspec.structs import replace

from nightbany_tui.engine.commands.editing import kin, set_name
from nightbany_tui.engine.language.names import (
    Named,
    Options,
    family,
    find_thing,
    matches,
    mentioning,
    named_things,
    numbered,
    numbered_foes,
)
from nightbany_tui.engine.language.refusals import Ambiguous, with_advice
from nightbany_tui.engine.language.slots import (
    ENTRY,
    NAME,
    STORY,
    flag,
    one_of,
    option,
    prose,
    words,
)
from nightbany_tui.engine.language.verbs import Each, ValueKind, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.changes import (
    CountersChanged,
    Hidden,
    TraitsChanged,
    Unmasked,
    change_of,
)
from nightbany_tui.engine.model.descriptions import with_note
from nightbany_tui.engine.model.events import (
    Began,
    Edited,
    Entry,
    HidEntry,
    HidThing,
    Made,
    Rolled,
    Telling,
    Told,
)
from nightbany_tui.engine.model.fights import fighter_of
from nightbany_tui.engine.model.secrecy import hidden_first, needed_to_tell, public_state
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Boon, Character, Link, Lore, Task, Thing, depends_on
from nightbany_tui.engine.play.checks import check_free
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, folded_name, plain, plain_name

verb = topic("World")

_MOST_SEARCHED = 200  # Entries of story.


class SheetPart(Struct, frozen=True):
    """One of a character's traits or counters, or with the field `private`, the whole sheet."""

    who: int
    field: str
    name: str


Target = Thing | SheetPart


def _is_hidden(state: State, target: Target) -> bool:
    if isinstance(target, SheetPart):
        parts = getattr(state.sheet(target.who), target.field)
        if isinstance(parts, bool):
            return parts
        return any(each.secret for each in parts if each.name == target.name)
    return target.id in state.hidden


def _fits(state: State, thing: Named, *, hidden: bool) -> bool:
    """Say whether a thing has a secret to reveal, if `hidden`; or else whether it is in view."""
    if not hidden or thing.id in state.hidden:
        return hidden == (thing.id in state.hidden)
    return (
        thing.private if isinstance(thing, Character) else isinstance(thing, Task) and thing.secret
    )


def _belongings(state: State, *, hidden: bool) -> Iterator[tuple[str, str, Target]]:
    """Yield what is found through its owner, if `hidden` or not: the owner, its name, and it."""

    def end(which: int) -> str:  # There may be thousands of links, and most are between lore.
        return lore.name if (lore := state.lore.get(which)) else state.name(which)

    for who in state.sheets:
        if who.role != "party" and who.private == hidden:
            yield who.name, "sheet", SheetPart(who.id, "private", f"{who.name}'s sheet")
        for field in ("traits", "counters"):
            for part in getattr(who, field):
                # An item stands for its count.
                if part.secret == hidden and (field == "traits" or not who.item(part.name)):
                    yield who.name, part.name, SheetPart(who.id, field, part.name)
    for things in (state.conditions, state.exposures, state.boons, state.links):
        for each in things.values():
            if (each.id in state.hidden) != hidden:
                continue
            if isinstance(each, Link):
                yield f"{end(each.first)} {end(each.second)}", "link", each
            else:
                note = each.note if isinstance(each, Boon) else ""
                yield state.name(each.who), f"{each.name} {note}".strip(), each


def _names(state: State, word: str = "", *, hidden: bool) -> list[str]:
    loose = plain(word)
    owned = (
        f"{owner} {name}".strip()
        for owner, name, target in _belongings(state, hidden=hidden)
        if loose in plain_name(f"{owner} {name}") and not _goes_with_owner(state, target)
    )
    named = (name for name, each in named_things(state, word) if _fits(state, each, hidden=hidden))
    return [*named, *owned]


def _goes_with_owner(state: State, target: Target) -> bool:
    owners = (target.who,) if isinstance(target, SheetPart) else depends_on(target)
    return any(each in state.hidden for each in owners)


def _read_target(state: State, text: str, *, hidden: bool) -> Target | Each | int:
    """Read a thing's name, an entry's number, or an owner and a name, as in `kit cursed`."""
    fits = partial(_fits, state, hidden=hidden)
    likely = hidden_first(state) if hidden else public_state(state)
    meant = _secret_meant(likely, text) if hidden else []
    named = [each for each in meant or named_things(likely, text) if fits(each[1])]
    if text.isdecimal() and not any(name == text for name, _ in named):
        return int(ENTRY.read(state, text))
    if foes := numbered_foes(text, named):
        # While some are still hidden, the sheets and fronts of the others aren't what is meant.
        foes = [each for each in foes if each.id in state.hidden] or foes
        return Each(foes) if foes[1:] else foes[0]
    if matches(text, named):
        return find_thing(likely, text, fits)
    typed = plain(text).split()

    def starts(name: str) -> list[bool]:
        return [f" {word}" in f" {plain_name(name)}" for word in typed]

    found = {
        f"{owner} {name}": target
        for owner, name, target in _belongings(state, hidden=hidden)
        if any(starts(name)) and all(starts(f"{owner} {name}"))
    }
    found = {label: each for label, each in found.items() if fold(label) == fold(text)} or found
    if len(found) > 1:
        sheets = [
            (state.name(each.who), each)
            for each in found.values()
            if isinstance(each, SheetPart) and each.field == "private"
        ]
        if len(numbered(text, sheets)) == len(found):
            return Each(list(found.values()))
        raise Ambiguous(text, found)
    if found:
        return found.popitem()[1]
    return meant[0][1] if meant else find_thing(state, text, fits)


def _secret_meant(state: State, text: str) -> Options[Named]:
    """Find the thing, or the numbered foes, that have a word whole in their name.

    A word for several things is refused, as the players can't unsee the wrong one. A hidden thing's
    whole name is enough, and a thread doesn't rival those that it speaks of. A public thing comes
    before a hidden one whose name only starts with the word, as Ann does before Ann's master.
    """
    meanings: dict[str, list[tuple[str, Named]]] = {}
    public: list[tuple[str, Named]] = []
    for name, thing in mentioning(state, text):
        stem = name.rstrip("0123456789").strip() if numbered_foes(text, [(name, thing)]) else name
        if thing.id not in state.hidden:
            public += [(name, thing)] if family(thing) != "thread" else []
            has_half = isinstance(thing, Lore | Character) and thing.secret_text
            if plain(text) == plain(name) or (has_half and family(thing) != "thread"):
                meanings[f"{family(thing)}:{quote(name)}"] = [(name, thing)]
        elif plain(text) in (plain(name), plain(stem)):
            return []
        elif family(thing) != "thread":
            meanings.setdefault(quote(stem), []).append((name, thing))
    if len(meanings) > 1:
        raise Ambiguous(text, meanings)
    return next(iter(meanings.values()), public)


def _target(*, hidden: bool) -> ValueKind:
    names = partial(_names, hidden=hidden)
    return ValueKind("NAME", partial(_read_target, hidden=hidden), names, holding=names)


_WHAT = "A name, an entry's number, or what someone has, as in kit cursed"


@topic("Story")("/public /person Judas", prose("line", STORY, required=True), secrecy="never")
def public(turn: Turn, line: str) -> None:
    """Play a line as if there were no secrets, so that it reaches only public rolls and names."""
    raise Refusal("A line takes one /public or /secret, at its start.")


@verb(
    "/hide ferryman",
    words("name", _target(hidden=False), _WHAT),
    flag("whole", "For a foe: hide it, and not only its strengths and weaknesses"),
    secrecy="always",
)
def hide(turn: Turn, name: Target | int, whole: bool = False) -> None:
    """Hide anything from the players. For a foe, only its strengths and weaknesses, or `whole`."""
    turn.secret = True
    state = turn.state
    if isinstance(name, int):
        _hide_entry(turn, turn.history.standing_entry(name))
    elif _is_hidden(state, name):
        raise Refusal(f"{name.name} is already hidden.")
    elif isinstance(name, Task) and name.is_foe and not (name.secret or whole):
        turn.edit(name, secret=True)
    else:
        _hide(turn, name)


@verb(
    "/reveal ferryman",
    words("name", _target(hidden=True), _WHAT),
    option("as", NAME, "Its true name. Earlier entries keep the old one"),
    # A bare word could be read from a name, such as Halfpenny, and then tell too much.
    option("tell", one_of("part", "half"), "half tells its secret half too: what follows //"),
    secrecy="always",
)
def reveal(turn: Turn, name: Target | int, **options: str) -> None:
    """Show the players something that was hidden. Its secret half needs `tell:half`."""
    turn.secret = False
    is_foe = name.is_foe if isinstance(name, Task) else getattr(name, "role", "") == "foe"
    arriving = name.id if is_foe and isinstance(name, Named) and name.id in turn.whole.hidden else 0
    with turn.among_secrets():
        if "as" in options:
            if not isinstance(name, Named):
                raise Refusal("as: renames a character, a task or something in the world.")
            _unmask(turn, name, options["as"])
        if "tell" in options:
            _tell_half(turn, name)
        elif isinstance(name, int):
            _reveal_entry(turn, turn.history.standing_entry(name))
        elif _is_hidden(turn.state, name):
            _reveal(turn, name)
        elif isinstance(name, Task) and name.secret and not options:
            turn.edit(name, secret=False)
        elif isinstance(name, Character) and name.private and not options:
            turn.edit(name, private=False)
        elif not options:
            noted = isinstance(name, Lore | Character)
            said = quote(name.name)
            advice = f" To tell more, use /note {said} …. To show a secret half, add tell:half."
            if noted and (entry := _secret_note_on(turn, name.name)):
                advice = (
                    f" To show the secret note that has this name, use /reveal {entry}.{advice}"
                )
            raise Refusal(f"{name.name} isn't hidden.{advice if noted else ''}")
    if turn.state.fight and arriving:
        from nightbany_tui.engine.play.fighting import draw_in

        draw_in(turn, [arriving], hostile=True)


def _secret_note_on(turn: Turn, name: str) -> int:
    """Return the number of the latest secret story that has a name, or 0 if none is recent."""
    state, recent = turn.whole, islice(turn.history.latest_with(Told), _MOST_SEARCHED)
    secret = (each for each in recent if state.is_secret(each))
    return next((each.number for each in secret if plain(name) in plain(state.wording(each))), 0)


def _tell_half(turn: Turn, target: Target | int) -> None:
    """Make the secret half of a description a public note, and reveal its thing if need be."""
    if not isinstance(target, Lore | Character):
        raise Refusal("tell:half is for a character, a person, a place or a thread.")
    if not target.secret_text:
        raise Refusal(f"{target.name} has no secret half.")
    if _is_hidden(turn.state, target):
        _reveal(turn, target)
    thing = turn.whole.characters.get(target.id) or turn.whole.lore[target.id]
    field = "text" if isinstance(thing, Lore) else "concept"
    turn.describe(thing, field, with_note(getattr(thing, field), thing.secret_text), "")


def _unmask(turn: Turn, thing: Named, new: str) -> None:
    """Rename a thing from now on. If it is hidden, players never knew the old name."""
    state = turn.state
    public = (e.name for e in kin(state, thing) if e.id not in state.hidden)
    try:
        check_free(new, public, "something")
    except Refusal as refusal:
        both = f"{quote(thing.name)} {quote(new)}"
        raise with_advice(refusal, f"If they are one, say so: /link {both} is really.") from None
    if thing.id in state.hidden or isinstance(thing, Ailment | Hazard):
        set_name(turn, thing, new)
    elif new != thing.name:
        turn.emit(Edited(thing.id, (Unmasked("name", thing.name, new),)))


def _twin(state: State, thing: Target, *, hidden: bool) -> bool:
    """Say whether another thing, hidden or public, has this one's name."""
    if not isinstance(thing, Named):
        return False
    name = folded_name(thing.name)
    twins = [each.id for each in kin(state, thing) if folded_name(each.name) == name]
    return any(each and (each in state.hidden) == hidden for each in twins)


def _hide(turn: Turn, target: Target) -> None:
    if _twin(turn.state, target, hidden=True):
        raise Refusal(f"Something hidden is already called {target.name}. /rename one first.")
    if isinstance(target, SheetPart):
        _mark_part(turn, target, secret=True)
    elif isinstance(target, Lore):
        turn.emit(Edited(target.id, (Hidden(),), secret=True))
    else:
        turn.emit(HidThing(target.id, secret=True))


def _reveal(turn: Turn, target: Target) -> None:
    state = turn.state
    if isinstance(target, SheetPart):
        _mark_part(turn, target, secret=False)
        return
    thing = state.find(target.id) or target
    _check_known(state, depends_on(thing))
    if _twin(state, thing, hidden=False):
        raise Refusal(
            f"The players already know something called {thing.name}. "
            f'Give this one another name: /reveal {quote(thing.name)} as:"…". '
            "If they are one and the same, tell the players with /note."
        )
    if isinstance(thing, Lore):
        turn.edit(thing, secret=False)
    else:
        turn.emit(HidThing(thing.id, on=False))
    if isinstance(thing, Character):
        from nightbany_tui.engine.play.attacks import secret_wounds

        turn.emit(*(HidThing(each.id, on=False) for each in secret_wounds(turn, thing.id)))
    if (fight := state.fight) and fight.id in state.hidden and fighter_of(state, thing.id):
        turn.note("The fight is still secret, until you /reveal fight.", fight.id)


def _check_known(state: State, ids: tuple[int, ...]) -> None:
    for each in ids:
        if each in state.hidden:
            raise Refusal(
                f"That would give away {state.name(each) or 'a secret'}. Reveal that first."
            )


def _mark_part(turn: Turn, part: SheetPart, *, secret: bool) -> None:
    """Hide or reveal a sheet, a trait or a counter. An item and its count go together."""
    who, changes = turn.state.sheet(part.who), []
    if part.field == "private":
        turn.edit(who, private=secret)
        return
    for field in ("traits", "counters") if who.item(part.name) else (part.field,):
        old = getattr(who, field)
        new = tuple(
            replace(e, secret=secret) if fold(e.name) == fold(part.name) else e for e in old
        )
        changes += [change_of(who.id, field, old, new)] if new != old else []
    turn.emit(Edited(who.id, tuple(changes)))


def _made_by(state: State, entry: Entry) -> Iterator[Target]:
    """Yield what an entry made, of all that is still there."""
    for event in entry.events:
        if isinstance(event, Made) and (thing := state.find(event.thing.id)):
            yield thing
        elif isinstance(event, Edited) and isinstance(who := state.find(event.id), Character):
            for change in event.changes:
                if isinstance(change, TraitsChanged | CountersChanged):
                    added = {e.name for e in change.after} - {e.name for e in change.before}
                    held = (each.name for each in getattr(who, change.field))
                    yield from (SheetPart(who.id, change.field, n) for n in held if n in added)


def _set_secrecy(turn: Turn, entry: Entry, *, secret: bool) -> None:
    """Hide or tell an entry, with every other result of its rolls, as each repeats the question."""
    history, state = turn.history, turn.state
    results = (other for roll in _rolls_in(entry) for other in history.entries_of(roll))
    entries = {each.number: each for each in (entry, *results)}
    holder = next(history.latest_with(type(state.latest)), None) if state.latest else None
    for number, each in sorted(entries.items()):
        if history.place(number) is not None and state.is_secret(each) != secret:
            latest = holder is not None and holder.number == number
            turn.emit(HidEntry(number, secret, latest, _rolls_in(each), secret=secret))


def _rolls_in(entry: Entry) -> tuple[int, ...]:
    return tuple(each.id for each in entry.events if isinstance(each, Rolled))


def _hide_entry(turn: Turn, entry: Entry) -> None:
    made = [each for each in _made_by(turn.state, entry) if not _is_hidden(turn.state, each)]
    if turn.state.is_secret(entry) and not made:
        raise Refusal(f"Entry {entry.number} is already secret.")
    if isinstance(began := entry.events[0], Began):
        raise Refusal(
            f"A {began.kind} can't be secret. Give it another title with /mend {entry.number} …, "
            "and the players no longer see this one."
        )
    if not (entry.tells or made):
        raise Refusal(
            f"Entry {entry.number} only changed something that the players can see. "
            "Change it again, or hide the thing itself."
        )
    _set_secrecy(turn, entry, secret=True)
    for each in made:
        if not _is_hidden(turn.state, each):
            _hide(turn, each)


def _reveal_entry(turn: Turn, entry: Entry) -> None:
    made = [each for each in _made_by(turn.state, entry) if _is_hidden(turn.state, each)]
    if not (made or turn.state.is_secret(entry)):
        raise Refusal(f"Entry {entry.number} isn't secret.")
    if not (made or entry.tells):
        raise Refusal(f"Entry {entry.number} has nothing to tell. Reveal a thing by its name.")
    for each in made:
        if _is_hidden(turn.state, each):
            _reveal(turn, each)
    if entry.tells and turn.state.is_secret(entry):
        for event in entry.events:
            _check_known(turn.state, needed_to_tell(event) if isinstance(event, Telling) else ())
        _set_secrecy(turn, entry, secret=False)
