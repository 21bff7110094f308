"""Markdown: the story as paragraphs, and the dice and their effects as quotations."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import groupby

from nightbany_tui.reports.exports.closing_pages import HEADING, Profile, closing_profiles
from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.exports.markdown_text import BREAK, inline, lines
from nightbany_tui.reports.exports.marked_markdown import paragraphs, words
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.reports.narration.spans import Span
from nightbany_tui.reports.narration.things import listed
from nightbany_tui.rules.ladder import Outcome

_HEADINGS = {"session": "##", "scene": "###"}
_MARKS = {"name": "**", "total": "**", "question": "*", "dropped": "~~"} | {
    outcome.slug: "**" for outcome in Outcome
}


def write(excerpt: Excerpt) -> str:
    blocks = [f"# {inline(excerpt.title)}"]
    for quoted, run in groupby(_blocks(excerpt), lambda block: block[0]):
        blocks.append(("\n>\n" if quoted else "\n\n").join(text for _, text in run))
    if sections := closing_profiles(excerpt):
        blocks.append(f"## {HEADING}")
    for heading, profiles in sections.items():
        blocks += [f"### {heading}", "\n".join(map(_profile, profiles))]
    return "\n\n".join(blocks) + "\n"


def _blocks(excerpt: Excerpt) -> Iterator[tuple[bool, str]]:
    """Yield each block, and whether it is of dice and effects, which share a quotation."""
    for entry, passages in excerpt.told():
        first, star = passages[0], " ★" if entry.number in excerpt.stars else ""
        if first.kind in _HEADINGS:
            yield False, f"{_HEADINGS[first.kind]} {inline(first.text)}{star}"
        elif first.kind == "story":
            yield False, paragraphs(first.line) + star
        else:
            yield True, _quoted(passages) + star
            continue
        if passages[1:]:
            yield True, _quoted(passages[1:])


def _quoted(passages: list[Passage]) -> str:
    said = [
        ("**Secret:** " if passage.kind == "secret" else "") + words(passage.line, _span)
        for passage in passages
    ]
    return "> " + lines("\n".join(said)).replace("\n", "\n> ")


@lru_cache(maxsize=4096)
def _span(span: Span) -> str:
    if span.tone == "die":
        return f"`{span.text.strip('[]')}`"
    text = inline(span.text)
    if (mark := _MARKS.get(span.tone)) and (words := text.strip()):
        return text.replace(words, f"{mark}{words}{mark}", 1)
    return text


def _profile(profile: Profile) -> str:
    title = listed([f"- **{inline(profile.name)}**", words(profile.described)])
    scores = " · ".join(
        f"{each.label} {each.now}" + (f" (of {each.base})" if each.now != each.base else "")
        for each in profile.scores
    )
    rows = (f"*{label}:* {words(line)}" for label, line in profile.marked_rows.items())
    return f"{BREAK}  ".join(filter(None, [title, scores, *rows]))
