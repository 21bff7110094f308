"""Markdown: the story as paragraphs, and the dice and their effects as quotations."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache, partial
from itertools import groupby

from nightbany_tui.reports.exports.closing_pages import HEADING, Profile, closing_profiles
from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.exports.idle_escapes import without_idle_escapes
from nightbany_tui.reports.exports.markdown_text import BREAK, inline, lines
from nightbany_tui.reports.exports.marked_markdown import paragraphs, wiki_link, words
from nightbany_tui.reports.narration.marked_text import MarkedSpan
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.reports.narration.spans import Span
from nightbany_tui.reports.narration.things import listed
from nightbany_tui.rules.ladder import Outcome

_HEADINGS = {"session": "##", "scene": "###"}
_MARKS = {"name": "**", "total": "**", "question": "*", "dropped": "~~"} | {
    outcome.slug: "**" for outcome in Outcome
}

# Whether it is of dice and effects, which share a quotation; and its text.
Block = tuple[bool, str]
LinkWriter = Callable[[MarkedSpan], str]


def write(excerpt: Excerpt) -> str:
    journal = joined(
        block
        for entry, passages in excerpt.told()
        for block in entry_blocks(passages, entry.number in excerpt.stars)
    )
    blocks = [f"# {inline(excerpt.title)}", journal]
    if sections := closing_profiles(excerpt):
        blocks.append(f"## {HEADING}")
    for heading, profiles in sections.items():
        blocks += [f"### {heading}", "\n".join(map(_profile, profiles))]
    return without_idle_escapes("\n\n".join(filter(None, blocks))) + "\n"


def joined(blocks: Iterable[Block]) -> str:
    runs = groupby(blocks, lambda block: block[0])
    return "\n\n".join(
        ("\n>\n" if quoted else "\n\n").join(text for _, text in run) for quoted, run in runs
    )


def entry_blocks(
    passages: list[Passage], starred: bool, link: LinkWriter = wiki_link
) -> Iterator[Block]:
    """Yield an entry's blocks. `link` writes the name of one of the campaign's things."""
    first, star = passages[0], " ★" if starred else ""
    if first.kind in _HEADINGS:
        yield False, f"{_HEADINGS[first.kind]} {inline(first.text)}{star}"
    elif first.kind == "story":
        yield False, paragraphs(first.line, partial(words, link=link)) + star
    else:
        yield True, _quoted(passages, link) + star
        return
    if passages[1:]:
        yield True, _quoted(passages[1:], link)


def scores(profile: Profile) -> str:
    return " · ".join(
        f"{each.label} {each.now}" + (f" (of {each.base})" if each.now != each.base else "")
        for each in profile.scores
    )


def _quoted(passages: list[Passage], link: LinkWriter) -> str:
    said = [
        ("**Secret:** " if passage.kind == "secret" else "") + words(passage.line, _span, link)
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
    rows = (f"*{label}:* {words(line)}" for label, line in profile.rows.items())
    return f"{BREAK}  ".join(filter(None, [title, scores(profile), *rows]))
