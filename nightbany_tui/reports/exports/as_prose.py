"""The story alone, as plain text under its headings."""

from collections.abc import Iterator

from nightbany_tui.engine.events import Began, Made, Told
from nightbany_tui.engine.things import Link, Lore
from nightbany_tui.reports.effect_words import is_kept
from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.rules.text import clean

_FORMS = {"session": "\n{}", "scene": "{}", "story": "{}", "secret": "[Secret: {}]"}


def write(excerpt: Excerpt) -> str:
    paragraphs = [excerpt.title]
    headings: dict[str, str] = {}  # Held back until there is something to go under them.
    for kind, text in _pieces(excerpt):
        if kind == "session":
            headings.clear()
        if kind in ("session", "scene"):
            headings[kind] = _FORMS[kind].format(text)
        else:
            paragraphs += [*headings.values(), _FORMS[kind].format(text)]
            headings.clear()
    return "\n\n".join(paragraphs) + "\n"


def _pieces(excerpt: Excerpt) -> Iterator[tuple[str, str]]:
    """An idea that was kept is part of the story too."""
    narrator = excerpt.narrator
    for entry in excerpt.entries:
        match entry.events[0]:
            case Told() | Began():
                passages = narrator.passages(entry)
                yield from ((each.kind, each.text) for each in passages if each.kind in _FORMS)
            case Made(thing=Lore() | Link() as thing) if is_kept(entry):
                if thing.text and not narrator.hidden(thing.id):
                    yield "story", clean(thing.text)
