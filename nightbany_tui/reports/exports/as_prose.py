"""The story alone, as plain text under its headings."""

from nightbany_tui.engine.events import Began, Told
from nightbany_tui.reports.exports.excerpt import Excerpt

_KEPT = {"session": "\n{}", "scene": "{}", "story": "{}", "secret": "[Secret: {}]"}


def write(excerpt: Excerpt) -> str:
    paragraphs = [
        _KEPT[passage.kind].format(passage.text)
        for entry in excerpt.entries
        if any(isinstance(event, Told | Began) for event in entry.events)
        for passage in excerpt.narrator.passages(entry)
        if passage.kind in _KEPT
    ]
    return "\n\n".join([excerpt.title, *paragraphs]) + "\n"
