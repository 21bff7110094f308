"""What particular verbs need of completion, previews and forms, beyond what their slots say."""

from contextlib import suppress
from typing import Literal

from msgspec import Struct

from nightbany_tui.engine.language.parser import find_verb, split_secret
from nightbany_tui.engine.language.verbs import Scope, Verb
from nightbany_tui.journals import JOURNAL_SUFFIXES
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import narrow


class VerbTraits(Struct, frozen=True):
    # What the tray shows as it is typed.
    preview: (
        Literal["story", "insertion", "thing", "offer", "dice", "fight", "correction", "file"]
        | None
    ) = None
    names: Literal["tables", "themes", "commands"] | None = None  # Only the app knows of these.
    reads_notes: bool = False  # Words that name no thing are looked for in the notes.
    rescans: bool = False  # It may read the notes, so typing it looks for edits to them.
    takes_roll: bool = False  # Its prose may be a roll.
    reads_files: tuple[str, ...] = ()  # Their suffixes. A file that is written needs a new name.
    edits: bool = False  # Its form may start out holding a thing's present terms.
    recaps: bool = False  # It ends the session, whose recap is then shown.
    rewinds: bool = False  # It acts on the latest entry, which may be secret.
    masked: bool = False  # While secrets are hidden, so is its line as it is typed.
    masked_options: tuple[str, ...] = ()  # Or only what follows one of these.


_FRONTS = ("strong", "weak")

VERB_TRAITS = {
    "write": VerbTraits(preview="story"),
    "insert": VerbTraits(preview="insertion"),
    "look": VerbTraits(preview="thing", reads_notes=True, rescans=True),
    **dict.fromkeys(("scene", "find"), VerbTraits(rescans=True)),
    "session": VerbTraits(recaps=True),
    "take": VerbTraits(preview="offer"),
    "roll": VerbTraits(preview="dice"),
    "fix": VerbTraits(preview="correction", takes_roll=True),
    "fight": VerbTraits(preview="fight"),
    "table": VerbTraits(names="tables"),
    "theme": VerbTraits(names="themes"),
    "import": VerbTraits(preview="file", reads_files=(".toml", *JOURNAL_SUFFIXES)),
    **dict.fromkeys(("secret", "hide", "reveal"), VerbTraits(masked=True)),
    **dict.fromkeys(("undo", "redo"), VerbTraits(rewinds=True)),
    **dict.fromkeys(("form", "help"), VerbTraits(names="commands")),
    **dict.fromkeys(("try", "odds", "declare"), VerbTraits(takes_roll=True)),
    # A foe's fronts may be typed before the word that makes them secret.
    "foe": VerbTraits(masked_options=_FRONTS),
    "adjust": VerbTraits(edits=True, masked_options=_FRONTS),
    **dict.fromkeys(
        ("stakes", "sheet", "clock", "treat", "trait", "counter"), VerbTraits(edits=True)
    ),
}


def traits(verb: Verb) -> VerbTraits:
    return VERB_TRAITS.get(verb.name, VerbTraits())


def rewinding_verb(line: str) -> Verb | None:
    """Return a line's verb, if it undoes or redoes."""
    start = narrow(split_secret(line)[1].lstrip()[:20])
    with suppress(Refusal):
        if start.startswith("/") and traits(verb := find_verb(start)[0]).rewinds:
            return verb
    return None


def secret_line(line: str) -> str:
    """Make a line secret. A bare `@kit` is given its verb, or it would be read as a note."""
    if line.startswith("/secret "):
        return line
    return f"/secret /try {line}" if line.startswith("@") and "?" not in line else f"/secret {line}"


def has_secret_switch(verb: Verb) -> bool:
    """Say whether it is for the referee to choose if a verb is played in secret."""
    chosen = verb.secrecy in ("optional", "asks") and not traits(verb).masked
    return chosen and (verb.scope is Scope.CAMPAIGN or verb.name == "edit")
