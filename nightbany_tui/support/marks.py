"""The one reader of the four marks: `*italic*`, `**bold**`, `> ` and `[[Name]]`.

A backslash before a mark makes it plain text. Any other backslash is only a backslash.
"""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from nightbany_tui.support.patterns import lazy_pattern

ITALIC, BOLD = 1, 2  # Each is both a bit and its number of stars.

_SIGN = lazy_pattern(
    r"(?<!\\)(?P<slashes>\\*+)(?:(?P<stars>\*++)|\[\[(?P<name>[^\[\]\n]++)\]\]|(?P<quote>> ))|\n"
)


class Run(NamedTuple):
    """A stretch of text. A name is without its brackets, and a quote is only its sign."""

    text: str
    stars: int = 0
    kind: Literal["text", "name", "quote"] = "text"


def may_have_marks(text: str) -> bool:
    return "*" in text or "[[" in text or "> " in text


def read_marks(text: str) -> list[Run]:
    """Split text into runs. Emphasis ends with its line."""
    runs: list[Run] = []
    done = stars = 0
    for sign, opened, closed in _marks(text):
        start = sign.end("slashes")
        if sign["slashes"]:
            runs.append(Run(text[done : start - 1], stars))
            done = start
            continue
        if sign["stars"] and not (opened or closed):
            continue  # Stars whose closing is escaped are text.
        runs.append(Run(text[done:start], stars))
        if sign["name"]:
            runs.append(Run(sign["name"], stars, "name"))
        elif sign["quote"]:
            runs.append(Run(sign["quote"], 0, "quote"))
        done = sign.end() - (closed & ~stars)  # Stars whose opening was escaped are text.
        stars = (stars | opened) & ~closed
    return [run for run in (*runs, Run(text[done:])) if run.text]


def link_parts(link: str) -> tuple[str, str]:
    """Return the name in `Folder/Name#Heading|words`, and the words if they are any others."""
    target, _, words = map(str.strip, link.partition("|"))
    name = target.partition("#")[0].rpartition("/")[2].strip()
    return name, "" if words == name else words


def without_targets(text: str) -> str:
    """Put each `[[Name|words]]` as its words alone, as the name may be a secret."""
    for sign, _, _ in reversed(_marks(text)):
        if not sign["slashes"] and (words := link_words(sign["name"] or "")):
            text = text[: sign.start()] + words + text[sign.end() :]
    return text


def link_words(link: str) -> str:
    """Return the words that a link gives after its name, if it gives any."""
    return link.partition("|")[2].strip()


def first_words(description: str) -> str:
    """Return a description's first line without its marks, for where there is little room."""
    runs = read_marks(description.partition("\n")[0])
    return "".join(run.text.rpartition("|")[2] if run.kind == "name" else run.text for run in runs)


def escape_marks(text: str) -> str:
    """Return what to write so that a text reads as itself, with no marks."""
    starts = [sign.start() for sign, _, closed in _marks(text) if sign["slashes"] or not closed]
    return "\\".join(text[a:b] for a, b in zip([0, *starts], [*starts, None], strict=True))


def unescape_marks(text: str) -> str:
    """Drop the backslashes that escape marks, for where text is given as it is."""
    cuts = [sign.start() for sign, _, _ in _marks(text) if sign["slashes"]]
    return "".join(text[a + 1 : b] for a, b in zip([-1, *cuts], [*cuts, None], strict=True))


def _marks(text: str) -> list[tuple[re.Match[str], int, int]]:
    """List the marks in order, escaped or not, with the stars that each opens and closes."""
    return sorted(_paired(text), key=lambda mark: mark[0].start()) if may_have_marks(text) else []


def _paired(text: str) -> Iterator[tuple[re.Match[str], int, int]]:
    waiting: dict[int, re.Match[str]] = {}  # Openings, by their stars, outermost first.
    for sign in _SIGN.finditer(text):
        before = text[sign.start() - 1] if sign.start() else "\n"
        after = text[sign.end() : sign.end() + 1] or "\n"
        stars = len(sign["stars"] or "")
        if sign[0] == "\n":
            waiting.clear()
        elif (sign["name"] and before != "!") or (sign["quote"] and before == "\n"):
            yield sign, 0, 0
        elif 0 < stars <= ITALIC + BOLD:
            closes = stars in waiting or stars == sum(waiting)
            if closes and not before.isspace() and not _in_word(after):
                closed = 0
                while waiting and closed & stars != stars:
                    opened, opening = waiting.popitem()
                    if opened & stars:
                        closed |= opened
                        yield opening, 0 if sign["slashes"] else opened, 0
                yield sign, 0, stars
            elif not after.isspace() and not _in_word(before) and before != "*":
                waiting = {key: each for key, each in waiting.items() if not key & stars}
                waiting[stars] = sign


def _in_word(letter: str) -> bool:
    """Say whether a letter is part of a word, in the scripts that put spaces between words."""
    return letter.isalnum() and letter < "\u2e80"
