"""Taking things back, renaming and removing them, and changing the house rules."""

from collections.abc import Iterable
from typing import Any

from msgspec.structs import replace

from nightbany_tui.engine.language.names import Named, named_things, numbered_foes, pick_word
from nightbany_tui.engine.language.slots import NAME, TEXT, THING, among, word, words
from nightbany_tui.engine.language.verbs import Each, topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Removed
from nightbany_tui.engine.model.house_rules import SETTINGS, Setting
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import WILLPOWER, BaseTracker, Character, Clock, Fight, Lore
from nightbany_tui.engine.play.checks import check_free
from nightbany_tui.engine.play.conclusion import NoChange
from nightbany_tui.engine.play.harm import definitions
from nightbany_tui.engine.play.renaming import follow_definition
from nightbany_tui.engine.play.trackers import close
from nightbany_tui.rules.clock import read_moment
from nightbany_tui.rules.combat.weapons import Weapon
from nightbany_tui.rules.conditions.definitions import Ailment, Hazard
from nightbany_tui.support.refusal import Refusal

verb = topic("Campaign")

_SETTING = among("SETTING", "house rule", lambda state: SETTINGS)


@verb("/undo", secrecy="never")
def undo(turn: Turn) -> None:
    """Take back the latest line, and all that it did. There is no limit."""
    if not turn.history.standing:
        raise Refusal("There is nothing to undo.")
    turn.undo = turn.history.standing[-1].number


@verb("/redo", secrecy="never")
def redo(turn: Turn) -> None:
    """Restore what was last undone, with the same dice."""
    if not turn.history.undone:
        raise Refusal("There is nothing to redo.")
    turn.redo = turn.history.undone[-1].number


@verb("/rename Kit Kitty", word("old", THING), words("new", NAME))
def rename(turn: Turn, old: Named, new: str) -> None:
    """Rename anything, in past entries too."""
    check_free(new, (each.name for each in kin(turn.state, old)), "something")
    set_name(turn, old, new)


def set_name(turn: Turn, old: Named, new: str) -> None:
    """Give a thing a new name, and pass that on to its copies."""
    turn.edit(old, name=new)
    if isinstance(old, Ailment | Hazard):
        follow_definition(turn, old, new)


def kin(state: State, thing: Named) -> list[Named]:
    """List the others that can't share a name with it."""
    others: Iterable[Named]
    if isinstance(thing, Character):
        others = [*state.characters.values(), *state.people]
    elif isinstance(thing, Lore) and thing.kind == "person":
        others = [*state.lore.values(), *state.characters.values()]
    elif isinstance(thing, Clock):
        others = state.clocks.values()
    elif isinstance(thing, BaseTracker):
        others = state.open_trackers
    elif isinstance(thing, Weapon | Fight):
        others = state.weapons.values() if isinstance(thing, Weapon) else ()
    else:
        others = (state.lore if isinstance(thing, Lore) else definitions(state)).values()
    return [each for each in others if each.id != thing.id]


def _read_removed(state: State, text: str) -> object:
    foes = numbered_foes(text, named_things(state, text))
    return Each(foes) if foes[1:] else THING.read(state, text)


@verb("/remove raft", words("name", THING._replace(read=_read_removed)))
def remove(turn: Turn, name: Named) -> None:
    """Remove anything, and whatever belongs to it. Past entries stay in the journal."""
    gone = name.id
    for tracker in turn.state.open_trackers:
        if gone in tracker.rollers:
            raise Refusal(f"{name.name} is needed for {tracker.name}. /finish that first.")
    with turn.among_secrets():
        for tracker in turn.state.open_trackers:
            if gone in tracker.rollers:  # It is hidden, and so mustn't stand in the way.
                close(turn, tracker, "")
    state = turn.whole
    hanging = [
        *(each.id for each in state.boons.values() if gone in (each.who, each.task)),
        *(each.id for each in state.conditions.values() if each.who == gone),
        *(each.id for each in state.exposures.values() if each.who == gone),
        *(each.id for each in state.fighters.values() if gone in (each.who, each.fight)),
        *(each.id for each in state.links.values() if gone in (each.first, each.second)),
    ]
    turn.emit(*(Removed(each, "withdrawn") for each in hanging), Removed(gone, was=name))


@verb("/rule death off", word("setting", _SETTING), words("value", TEXT), secrecy="never")
def rule(turn: Turn, setting: Setting, value: str) -> None:
    """Change one of this campaign's settings. Past entries stay as they are."""
    chosen = _read_setting(setting, value)
    if chosen == getattr(turn.state.rules, setting.field):
        now = setting.value_in(turn.state.rules)
        raise NoChange(f"That would change nothing: {setting.name} is already {now}.")
    turn.edit(turn.state.rules, **{setting.field: chosen})
    if setting.name == WILLPOWER:
        for character in turn.whole.characters.values():
            with turn.among_secrets():
                _set_willpower(turn, character, chosen)


def _read_setting(setting: Setting, text: str) -> Any:
    if not setting.choices:
        return read_moment(text)
    if text not in setting.choices and all(map(str.isdigit, setting.choices)):
        raise Refusal(
            f"For {setting.name}, give a number from {setting.choices[0]} to {setting.choices[-1]}."
        )
    choice = pick_word(text, setting.choices, f"{setting.name} setting")
    return int(choice) if choice.isdigit() else {"on": True, "off": False}.get(choice, choice)


def _set_willpower(turn: Turn, character: Character, most: int) -> None:
    """Give a character a new limit of willpower. What was spent this session stays spent."""
    if old := character.counter(WILLPOWER):
        new = replace(old, most=most, value=max(old.value + most - old.most, 0))
        turn.edit(character, counters=tuple(new if c is old else c for c in character.counters))
