"""What particular verbs need of completion, previews and forms, beyond what their slots say."""

from typing import Literal, NamedTuple

from nightbany_tui.engine.language.verbs import Verb


class VerbTraits(NamedTuple):
    preview: Literal["story", "thing", "offer", "dice"] | None = None  # What the tray shows.
    names: Literal["tables", "themes", "commands"] | None = None  # Only the app knows of these.
    acts_on: Literal["secret", "public"] | None = None  # It is offered only such things.
    takes_roll: bool = False  # Its prose may be a roll.
    reads_files: tuple[str, ...] = ()  # Their suffixes. A file that is written needs a new name.
    edits: bool = False  # Its form may start out holding a thing's present terms.
    masked: bool = False  # While secrets are hidden, so is its line as it is typed.


VERB_TRAITS = {
    "write": VerbTraits(preview="story"),
    "look": VerbTraits(preview="thing"),
    "take": VerbTraits(preview="offer"),
    "roll": VerbTraits(preview="dice"),
    "table": VerbTraits(names="tables"),
    "theme": VerbTraits(names="themes"),
    "hide": VerbTraits(acts_on="public"),
    "reveal": VerbTraits(acts_on="secret"),
    "import": VerbTraits(reads_files=(".toml",)),
    "secret": VerbTraits(masked=True),
    **dict.fromkeys(("form", "help"), VerbTraits(names="commands")),
    **dict.fromkeys(("try", "odds", "declare"), VerbTraits(takes_roll=True)),
    **dict.fromkeys(("adjust", "stakes", "sheet"), VerbTraits(edits=True)),
}


def traits(verb: Verb) -> VerbTraits:
    return VERB_TRAITS.get(verb.name, VerbTraits())
