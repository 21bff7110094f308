"""People, places and threads; ideas; and the player's own tables."""

import re
from typing import get_args

from nightbany_tui.engine.commands.characters import SHEET, bring_on
from nightbany_tui.engine.commands.editing import kin
from nightbany_tui.engine.language.names import EVERYONE, Named
from nightbany_tui.engine.language.new_name_checks import check_lore_name
from nightbany_tui.engine.language.parser import parse
from nightbany_tui.engine.language.refusals import Mistyped, with_advice
from nightbany_tui.engine.language.secret_halves import (
    as_typed,
    secret_half_at,
    split_halves,
    without_half,
)
from nightbany_tui.engine.language.slots import (
    LORE,
    NAME,
    PLAYER,
    STORY,
    TEXT,
    THREAD,
    fitting,
    one_of,
    option,
    prose,
    word,
    words,
)
from nightbany_tui.engine.language.tokens import split
from nightbany_tui.engine.language.verbs import VERBS, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.descriptions import with_note
from nightbany_tui.engine.model.events import Made, Removed
from nightbany_tui.engine.model.secrecy import gives_away
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Link, Lore, LoreKind
from nightbany_tui.engine.play.cast import person_called
from nightbany_tui.engine.play.checks import check_free, check_unseen
from nightbany_tui.engine.play.ideas import imagine, keep_idea
from nightbany_tui.random_tables.ideas import KINDS
from nightbany_tui.support.quoting import QUOTED
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, read_name, single_line

verb = topic("World")

_LONGEST_NOTES = 20_000  # Characters, in each half.
_KIND = one_of("kind", *get_args(LoreKind))
# Each note is a line of it, so lines are kept apart.
_DESCRIPTION = STORY._replace(
    read=lambda state, text: "\n".join(filter(None, map(single_line, text.splitlines())))
)
_LINKED = fitting(lambda thing: isinstance(thing, Lore | Character))
_ENTRY = prose("name", STORY, "Then a colon, and a line or two about it", required=True)


@verb("/person Scrawny Ferryman: owes the abbey a favour", _ENTRY)
def person(turn: Turn, name: str) -> None:
    """Add a person to the world. Attributes or traits after the name give them a sheet too."""
    _add(turn, "person", name)


@verb("/place The Sunken Abbey: bells ring under the water", _ENTRY)
def place(turn: Turn, name: str) -> None:
    """Add a place to the world."""
    _add(turn, "place", name)


@verb("/thread Who rang the bell?", _ENTRY)
def thread(turn: Turn, name: str) -> None:
    """Add a thread: a question or a goal that the story has left open."""
    _add(turn, "thread", name)


def _add(turn: Turn, kind: LoreKind, line: str) -> None:
    """Add a thing whose name runs to a colon, or to the end of the first line."""
    if quoted := re.match(rf"({QUOTED})(?::|\s|$)", line):
        name, text = split(quoted[1])[0].text, line[quoted.end() :]
    else:
        name, text, *_ = (*re.split(r":(?:\s|$)|\n", line, maxsplit=1), "")
        if kind == "person" and _add_to_cast(turn, name, text):
            return
        if (at := secret_half_at(name)) and not text:
            meant = f"{name[:at].rstrip()}: //"
            advice = f"A name can't have a secret half. Put a colon after it: {meant}"
            raise Mistyped(advice, meant, name[: at + 2])
        if name:
            check_lore_name(VERBS[kind], name, described=bool(text))
    name, (text, half) = read_name(without_half(name)), split_halves(single_line(text))
    made = Lore(turn.new_id(), name, kind, text, secret_text=half or "")
    try:
        check_free(name, (each.name for each in kin(turn.state, made)), "something")
    except Refusal as refusal:
        raise with_advice(refusal, "A name ends at its colon.") if text else refusal from None
    turn.make(made)


def _add_to_cast(turn: Turn, name: str, text: str) -> bool:
    """Add a person whose name is followed by a sheet, as /pc takes one. Say whether it was."""
    keys = {slot.key for slot in SHEET}
    if secret_half_at(name) or not (
        re.search(r"( +[0-9]{1,2}){5}\b", name) or any(each.key in keys for each in split(name))
    ):
        return False
    sheet = dict(parse(turn.state, f"/pc {name}").arguments)
    if isinstance(who := person_called(turn.state, sheet["name"]), Character):
        raise Refusal(f"{who.name} already has a sheet, which /sheet changes.")
    if text.strip():
        sheet["concept"] = single_line(text)
    bring_on(turn, role="cast", **sheet)
    return True


@verb("/describe ferryman Never leaves his boat", word("name", LORE), prose("text", _DESCRIPTION))
def describe(turn: Turn, name: Lore | Character, text: str = "") -> None:
    """Replace the description of a person, place or thread."""
    turn.describe(name, "text" if isinstance(name, Lore) else "concept", *split_halves(text))


@verb(
    "/note ferryman Owes us a crossing.",
    word("name", LORE),
    prose("text", STORY, required=True),
)
def note(turn: Turn, name: Lore | Character, text: str) -> None:
    """Add to what is known of a person, place, thread or character."""
    public, half = split_halves(text)
    if not (public or half):
        raise Refusal("There are no words before or after the //.")
    if turn.writes_secret_half(name):
        public, half = "", with_note(public, half or "")
    thing = turn.whole.characters.get(name.id) or turn.whole.lore[name.id]
    field = "text" if isinstance(thing, Lore) else "concept"
    known = with_note(getattr(thing, field), public)
    secret = with_note(thing.secret_text, half or "")
    if max(len(known), len(secret)) > _LONGEST_NOTES:
        raise Refusal(
            f"What is known of {name.name} can have at most {_LONGEST_NOTES:,} characters. "
            "Shorten it with /describe."
        )
    turn.describe(thing, field, known, secret)


@verb("/refile ferryman place", word("name", LORE), word("kind", _KIND))
def refile(turn: Turn, name: Lore | Character, kind: LoreKind) -> None:
    """Change whether something is a person, a place or a thread."""
    if isinstance(name, Character):
        raise Refusal(f"{name.name} has a sheet, and so can only be a person.")
    turn.edit(name, kind=kind)


@verb("/resolve who", words("name", THREAD), option("answer", TEXT, "How it turned out"))
def resolve(turn: Turn, name: Lore | Character, answer: str = "") -> None:
    """Close a thread, or write a person or place out of the story. Repeat it to bring it back."""
    check_unseen(turn, name, "this")
    if answer:
        note(turn, name, as_typed(answer))
    if isinstance(name, Lore):
        turn.edit(name, open=not name.open)
    elif name.role == "party":
        raise Refusal(f"{name.name} is in the party. /retire takes them out of play.")
    else:
        turn.edit(name, retired=not name.retired)


def _read_end(state: State, text: str) -> object:
    if fold(text) in EVERYONE and fold(text) not in map(fold, _LINKED.choices(state)):
        return PLAYER.read(state, text)
    return _LINKED.read(state, text)


_END = _LINKED._replace(read=_read_end)


@verb(
    "/link ferryman abbey was raised there",
    word("first", _END),
    word("second", _END),
    prose("how", TEXT),
)
def link(turn: Turn, first: Named, second: Named, how: str = "") -> None:
    """Tie two people, places, threads or characters together."""
    if first is second or not all(isinstance(each, Lore | Character) for each in (first, second)):
        raise Refusal("A link joins two different people, places, threads or characters.")
    turn.make(Link(turn.new_id(), first.id, second.id, how))


@verb("/unlink ferryman abbey", word("first", _END), words("second", _END))
def unlink(turn: Turn, first: Named, second: Named) -> None:
    """Cut the links between two things."""
    ends = {first.id, second.id}
    links = turn.reach(
        lambda state: [e for e in state.links.values() if {e.first, e.second} == ends], every=False
    )
    turn.emit(*(Removed(each.id) for each in links))


@verb("/idea person", word("kind", one_of("kind of idea", *KINDS), required=False))
def idea(turn: Turn, kind: str = "") -> None:
    """Get an idea, such as an opening, a person, a place or a complication."""
    state = turn.state
    imagine(turn, kind or ("words" if state.lore or state.latest or state.roll else "opening"))


@verb(
    "/keep",
    words("name", NAME, "Another name for it", required=False),
    option("kind", _KIND),
    follows_secret=lambda state, arguments: gives_away(state, state.idea),
)
def keep(turn: Turn, name: str = "", kind: LoreKind | None = None) -> None:
    """Keep the latest idea or table result as a person, place or thread. Typing 0 does the same."""
    if not kind and (first := name.partition(" ")[0]) in get_args(LoreKind):
        raise Mistyped(f"To keep it as a {first}, write kind:{first}.", f"kind:{first}", first)
    keep_idea(turn, name, kind)
    if name and any(
        isinstance(each, Made) and isinstance(each.thing, Link) for each in turn.events
    ):
        raise Refusal("A link has no name. To keep it under one, add kind:thread.")
