"""The story alone, as plain text under its headings."""

from collections.abc import Iterator

from nightbany_tui.engine.model.events import Began, Told
from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.narration.marked_text import with_stars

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
    for entry in excerpt.entries_with(Told, Began):
        for passage in excerpt.passages(entry):
            if passage.kind in _FORMS:
                yield passage.kind, with_stars(passage.line)
