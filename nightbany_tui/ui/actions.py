"""What a key or a click can ask of the play screen or any view, besides a line or a request."""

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


PlayAction = AnyRequest | Unfold | StartLine | Complete | GiveFace | Escape


class Select(Struct, frozen=True):
    """Chooses the item that has this id, or in Review, the entry that has this number."""

    id: int
