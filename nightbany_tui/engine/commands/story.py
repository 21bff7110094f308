"""Writing the story, and dividing it into sessions and scenes."""

from nightbany_tui.engine.language.secret_halves import split_halves
from nightbany_tui.engine.language.slots import STORY, TEXT, prose
from nightbany_tui.engine.language.verbs import topic
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Began, Counted, Position, Removed, Told
from nightbany_tui.engine.model.things import WILLPOWER
from nightbany_tui.engine.play.oracle import maybe_twist
from nightbany_tui.support.refusal import Refusal

verb = topic("Story")


@verb("/write The lantern gutters.", prose("text", STORY, required=True))
def write(turn: Turn, text: str) -> None:
    """Add to the story. Any line that is nothing else does the same."""
    tell(turn, text)


def tell(turn: Turn, text: str, after: Position = ()) -> None:
    """Emit story with its secret half: at the end, or else `after` an earlier position."""
    public, half = split_halves(text)
    if not (public or half):
        raise Refusal("There are no words before or after the //.")
    if public:
        turn.emit(Told(public, half or "", after=after))
    else:
        turn.emit(Told(half or "", after=after, secret=True))


@verb("/secret The ferryman is lying.", prose("text", STORY, required=True))
def secret(turn: Turn, text: str) -> None:
    """Keep a line from the players. It can be a note, a roll, dice or a command."""
    turn.secret = True
    write(turn, text)


@verb("/scene The flooded crypt", prose("title", TEXT), secrecy="never")
def scene(turn: Turn, title: str = "") -> None:
    """Start a scene. Boons and banes that last a scene end."""
    last = turn.state.scene
    turn.emit(Began("scene", last.number + 1 if last else 1, title, turn.history.next_number))
    _end_scene_boons(turn)
    maybe_twist(turn, "scene")


@verb("/session Down the river", prose("title", TEXT), secrecy="never")
def session(turn: Turn, title: str = "") -> None:
    """Start a session, with a recap of the last one. Everyone's willpower is refilled."""
    state = turn.whole
    turn.emit(
        Began(
            "session",
            state.session.number + 1 if state.session else 1,
            title,
            turn.history.next_number,
            last_scene=state.title(state.scene),
            unfinished=(*(each.id for each in state.open_threads), *sorted(state.open_ids)),
            hurt=tuple(each.id for each in turn.state.hurt),
        )
    )
    _end_scene_boons(turn)
    for character in state.party:
        counter = character.counter(WILLPOWER)
        if counter and counter.value < counter.most:
            turn.emit(Counted(character.id, counter.name, counter.value, counter.most))


def _end_scene_boons(turn: Turn) -> None:
    for boon in turn.whole.boons.values():
        if boon.scene:
            turn.emit(Removed(boon.id, "expired"))
