"""The story alone, as plain text under its headings."""

from nightbany_tui.engine.model.events import Began, Told
from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.narration.marked_text import with_stars

_FORMS = {"session": "\n{}", "scene": "{}", "story": "{}", "secret": "[Secret: {}]"}


def write(excerpt: Excerpt) -> str:
    paragraphs = [excerpt.title]
    headings: dict[str, str] = {}  # Held back until there is something to go under them.
    for entry in excerpt.entries_with(Told, Began):
        for passage in (each for each in excerpt.passages(entry) if each.kind in _FORMS):
            text = _FORMS[passage.kind].format(with_stars(passage.line))
            if passage.kind == "session":
                headings = {"session": text}
            elif passage.kind == "scene":
                headings["scene"] = text
            else:
                paragraphs += [*headings.values(), text]
                headings = {}
    return "\n\n".join(paragraphs) + "\n"
