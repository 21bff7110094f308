"""Writing the story, and dividing it into sessions and scenes."""

from nightbany_tui.engine.events import Began, Counted, Entry, Mended, Removed, Starred, Told
from nightbany_tui.engine.slots import STORY, TEXT, number, prose, word
from nightbany_tui.engine.things import WILLPOWER
from nightbany_tui.engine.turn import Turn
from nightbany_tui.engine.verbs import topic
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import single_line

verb = topic("Story")

_ENTRY = number(1, 999_999_999)


@verb("/write The lantern gutters.", prose("text", STORY, required=True))
def write(turn: Turn, text: str) -> None:
    """Add to the story. Any line that is nothing else does the same."""
    turn.emit(Told(text))


@verb("/secret The ferryman is lying.", prose("text", STORY, required=True))
def secret(turn: Turn, text: str) -> None:
    """Write a note for the referee's eyes alone."""
    turn.emit(Told(text, secret=True))


@verb("/scene The flooded crypt", prose("title", TEXT))
def scene(turn: Turn, title: str = "") -> None:
    """Start a scene. Boons and banes that last a scene end."""
    last = turn.state.scene
    turn.emit(Began("scene", last.number + 1 if last else 1, title, turn.history.next_number))
    _end_scene_boons(turn)


@verb("/session Down the river", prose("title", TEXT))
def session(turn: Turn, title: str = "") -> None:
    """Start a session: recall where things stood, and refill willpower."""
    state = turn.state
    turn.emit(
        Began(
            "session",
            state.session.number + 1 if state.session else 1,
            title,
            turn.history.next_number,
            last_scene=state.title(state.scene),
            unfinished=(*(each.id for each in state.open_threads), *sorted(state.open_ids)),
            hurt=tuple(each.id for each in state.hurt),
        )
    )
    _end_scene_boons(turn)
    for character in state.party:
        counter = character.counter(WILLPOWER)
        if counter and counter.value < counter.most:
            turn.emit(Counted(character.id, counter.name, counter.value, counter.most))


@verb(
    "/mend 1 The lantern flares.",
    word("entry", _ENTRY, "Its number, as Review shows it"),
    prose("text", STORY, required=True),
)
def mend(turn: Turn, entry: int, text: str) -> None:
    """Reword an earlier line of the story, or the title of a scene or session."""
    first = _standing(turn, entry).events[0]
    if not isinstance(first, Told | Began):
        raise Refusal(f"Entry {entry} isn't a line of the story, or a title.")
    turn.emit(Mended(entry, text if isinstance(first, Told) else single_line(text)))


@verb("/star", word("entry", _ENTRY, "The latest, if none is given", required=False))
def star(turn: Turn, entry: int = 0) -> None:
    """Star a moment, to find it again in Review; or take its star away."""
    if not entry:
        moments = (e for e in reversed(turn.history.standing) if not e.annotates)
        if (latest := next(moments, None)) is None:
            raise Refusal("There is nothing to star yet.")
        entry = latest.number
    turn.emit(Starred(_standing(turn, entry).number, on=entry not in turn.state.stars))


def _standing(turn: Turn, entry: int) -> Entry:
    if (place := turn.history.place(entry)) is None:
        raise Refusal(f"There is no entry {entry} in the journal.")
    return turn.history.standing[place]


def _end_scene_boons(turn: Turn) -> None:
    for boon in turn.state.boons.values():
        if boon.scene:
            turn.emit(Removed(boon.id, "expired"))
