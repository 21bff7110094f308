"""Story, descriptions and notes as spans, with their marks read and their names looked up."""

from collections.abc import Iterator
from functools import partial

from msgspec.structs import replace

from nightbany_tui.engine.model.requests import Go
from nightbany_tui.engine.model.things import Character, Lore
from nightbany_tui.reports.narration.name_lookup import NameLookup
from nightbany_tui.reports.narration.spans import Line, Span, joined
from nightbany_tui.support.marks import link_parts, link_words, may_have_marks, read_marks

QUOTE = Span("> ", "dim")  # It starts a line that is a quotation, and is told by identity.
_TONES = ("", "italic", "bold", "bold italic")


class MarkedSpan(Span, frozen=True, gc=False):
    """Words that are emphasised, or that name one of the campaign's things, or both."""

    stars: int = 0  # 1 is italic, 2 is bold, and 3 is both.
    thing: int = 0
    name: str = ""  # The thing's, if the words are others.

    def saying(self, text: str) -> Span:
        return replace(self, text=text)


def marked(names: NameLookup, text: str, tone: str = "") -> list[Span]:
    """Read a text's marks. A `[[Name]]` that this audience doesn't know stays as it was typed.

    Of such a `[[Name|words]]`, players get only the words, as the name may be a secret.
    """
    if not may_have_marks(text):
        return [Span(text, tone)] if text else []
    line: list[Span] = []
    for words, stars, kind in read_marks(text):
        style = f"{tone} {_TONES[stars]}".strip()
        thing, alias = _linked(names, words) if kind == "name" else (None, "")
        if kind == "quote":
            line.append(QUOTE)
        elif thing:
            in_party = isinstance(thing, Character) and thing.role == "party"
            go = Go("party" if in_party else "world", thing.id)
            name = names.name(thing.id)
            style = f"{style} link".strip()
            line.append(MarkedSpan(alias or name, style, go, stars, thing.id, alias and name))
        else:
            if kind == "name":
                words = (names.history.for_players and link_words(words)) or f"[[{words}]]"
            if stars:
                line.append(MarkedSpan(words, style, "", stars))
            elif line and type(line[-1]) is Span and line[-1] is not QUOTE:
                line[-1] = Span(line[-1].text + words, tone)
            else:
                line.append(Span(words, tone))
    return line


def _linked(names: NameLookup, link: str) -> tuple[Character | Lore | None, str]:
    """Find what a link leads to, and its own words. A name may itself hold `/`, `#` or `|`."""
    if thing := names.called(link):
        return thing, ""
    name, alias = link_parts(link)
    called = partial(names.called, disguised=bool(alias))
    return called(link.partition("|")[0].strip()) or called(name), alias


def with_stars(line: Line) -> str:
    """Give plain text in which emphasis keeps its stars, as nothing else can show it."""
    return "".join(stars + span.text for stars, span in after_stars(line))


def after_stars(line: Line) -> Iterator[tuple[str, Span]]:
    """Yield each span with the stars that go before it, and then the last stars."""
    before = 0
    for span in (*line, Span("")):
        stars = span.stars if isinstance(span, MarkedSpan) else 0
        yield "*" * (before ^ stars), span
        before = stars


def text_lines(line: Line) -> Iterator[tuple[bool, list[Span]]]:
    """Split spans at line ends. Yield whether each line is a quotation, and its words."""
    quoted = False
    row: list[Span] = []
    for span in line:
        if span is QUOTE:
            quoted = True
        elif "\n" not in span.text:
            row.append(span)
        else:
            for place, part in enumerate(span.text.split("\n")):
                if place:
                    yield quoted, row
                    quoted, row = False, []
                if part:
                    row.append(span.saying(part))
    yield quoted, row


def on_one_line(line: Line) -> list[Span]:
    """Join lines with a dot, so that notes stay apart where there is room for only one."""
    return joined([QUOTE] * quoted + row for quoted, row in text_lines(line))
