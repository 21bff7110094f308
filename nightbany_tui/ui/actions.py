"""What a key or a click can ask of the play screen or any view, besides a line or a request."""

from pathlib import Path

from msgspec import Struct

from nightbany_tui.engine.model.requests import AnyRequest


class Unfold(Struct, frozen=True):
    """Opens a wait in the journal into its tests, or folds it away again."""

    entry: int


class StartLine(Struct, frozen=True):
    """Begins a line for the player to finish."""

    text: str


class Complete(Struct, frozen=True):
    place: int


class GiveFace(Struct, frozen=True):
    face: str  # With none, the app rolls the rest.


class Escape(Struct, frozen=True):
    pass


class EditOutside(Struct, frozen=True):
    """Hands what is being typed to the player's own editor."""


class OpenNote(Struct, frozen=True):
    """Shows the section of a note at this address."""

    path: Path
    title: str = ""
    repeat: int = 0
    find: str = ""  # Words to scroll to.


class SearchNotes(Struct, frozen=True):
    text: str


class ListNotes(Struct, frozen=True):
    path: Path | None = None  # The note whose headings are listed. With none, every note is.


class ShowNotes(Struct, frozen=True):
    """Brings up the reader, from any screen."""

    location: OpenNote | SearchNotes | ListNotes


PlayAction = (
    AnyRequest | ShowNotes | Unfold | StartLine | Complete | GiveFace | Escape | EditOutside
)


class Select(Struct, frozen=True):
    """Chooses the item that has this id, or in Review, the entry that has this number."""

    id: int
