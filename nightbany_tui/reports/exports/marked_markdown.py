"""Story, descriptions and notes in Markdown: their marks are kept, and all else is escaped."""

from collections.abc import Callable
from itertools import groupby

from nightbany_tui.reports.exports.markdown_text import inline, lines
from nightbany_tui.reports.narration.marked_text import MarkedSpan, after_stars, text_lines
from nightbany_tui.reports.narration.spans import Line, Span


def wiki_link(span: MarkedSpan) -> str:
    """Write `[[Name]]` or `[[Name|words]]`; or only the words, if a sign would spoil the link."""
    both = f"{span.name} {span.text}"
    if inline(both) != both or {":", "/"} & set(both):
        return inline(span.text)
    return f"[[{span.name}|{span.text}]]" if span.name else f"[[{span.text}]]"


def words(
    line: Line,
    plain: Callable[[Span], str] = lambda span: inline(span.text),
    link: Callable[[MarkedSpan], str] = wiki_link,
) -> str:
    """Write spans with their emphasis. `link` writes a thing's name, and `plain` the rest."""
    if MarkedSpan not in map(type, line):
        return "".join(map(plain, line))
    text = ""
    for stars, span in after_stars(line):
        thing = isinstance(span, MarkedSpan) and span.thing
        part = link(span) if thing and isinstance(span, MarkedSpan) else plain(span)
        text += stars
        # Next to a link's brackets, these would make a web link or an embed of it.
        if part.startswith("(") and text.endswith("]]"):
            text += "\\"
        elif thing and text.endswith("!"):
            text = text[:-1] + "&#33;"
        text += part
    return text


def paragraphs(line: Line, write: Callable[[Line], str] = words) -> str:
    """Write text of several lines, with its quotations. `write` writes the words of each line."""
    if len(line) == 1 and type(line[0]) is Span:
        return lines(write(line))
    blocks = []
    for quoted, rows in groupby(text_lines(line), lambda row: row[0]):
        text = lines("\n".join(write(row) for _, row in rows))
        blocks.append("> " + text.replace("\n", "\n> ") if quoted else text)
    return "\n\n".join(filter(None, blocks))
