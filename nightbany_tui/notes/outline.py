"""A note's sections. Only its headings are read here, so that a whole vault is quick to scan."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from nightbany_tui.random_tables.library import MarkdownFile
from nightbany_tui.random_tables.readers.markdown_inline import strip_markup
from nightbany_tui.random_tables.readers.markdown_lines import (
    FRONT_MATTER,
    LineKind,
    NoteLine,
    read_lines,
)
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.text import plain, single_line

LONGEST_TITLE = 200

_KEYED_LEVEL = 7  # A room's key in bold is a heading below all the others.
_KEY = r"[A-Z]{0,2}-?\d{1,4}(?:\.\d{1,3})?[a-z]?"
_LEADING_KEY = re.compile(rf"(?:(?:Room|Area|Hex) )?{_KEY}(?:[.:)]| [-–—]) +(?=\w)")
_BOLD_KEY = re.compile(
    rf"\*\*{_KEY}[.:)]?\*\*[.:]? +[^.!?*]{{1,50}}$|\*\*{_KEY}[.:)] [^*]{{1,80}}\*\*[.:]?"
)
_HTML_HEADING = re.compile(r"<h([1-6])\b[^<>]*>(.*)</h\1>", re.IGNORECASE)
# Comments, and what only lays out a page in Jekyll or the Homebrewery.
_UNSHOWN = re.compile(
    r"<!--(?:(?!<!--).)*?-->|%%.*?%%|<(style|script)\b.*?(?:</\1>|\Z)"
    r"|^(?:\\(?:page|col)\w*|\{\{[\w,:#%-]*|\}\}|\{:[^\n{}]*\}|:+)[ \t]*$",
    re.DOTALL | re.MULTILINE,
)
_DECORATION = re.compile(r"\{#[\w-]+\}|</?(?:a|br|img)\b[^<>]*>|\[\[(?:[^\[\]|]*\|)?#?|\]\]")
_TITLE = re.compile(r"^title: *(.+)", re.MULTILINE)
_ALIASES = re.compile(r"^alias(?:es)?:(.*(?:\n *- .*)*)", re.MULTILINE)
_LINK_DEFINITION = re.compile(r"^\[[^\[\]^\n]+\]: +\S+$", re.MULTILINE)
_WORD = re.compile(r"[^\W_]+")


class Address(NamedTuple):
    """Where a section is, in terms that outlast an edit to its file."""

    path: Path
    title: str = ""  # With none, it is the whole note.
    repeat: int = 0  # How many earlier sections of the note have that title.


@dataclass(slots=True, eq=False)
class Section:
    """A heading and the text under it, as far as the next heading."""

    address: Address
    title: str
    level: int  # The whole note's is 0.
    parent: "Section | None"
    place: int  # Among its note's sections.
    names: str  # The folded words of each name, as "| flooded hall | c4 flooded hall |".
    source: str = ""  # Its heading as written, which may hold an anchor.
    line: int = 1  # Of the body's start.
    body: str = ""
    folded: str = ""  # The body, as it is searched.

    @property
    def short_title(self) -> str:
        """Return the title without a room's key, such as "C4: "."""
        return _without_key(self.title)

    def ancestors(self) -> list["Section"]:
        return [*self.parent.ancestors(), self.parent] if self.parent else []


@dataclass(slots=True, eq=False)
class Note:
    file: MarkdownFile
    sections: list[Section]  # The first stands for the whole note.
    link_definitions: str
    addresses: dict[Address, Section] = field(default_factory=dict)

    def within(self, section: Section) -> Iterator[Section]:
        """Yield a section and then its subsections."""
        yield section
        for place in range(section.place + 1, len(self.sections)):
            if self.sections[place].level <= section.level:
                return
            yield self.sections[place]


class _Heading(NamedTuple):
    line: int
    level: int
    source: str
    height: int = 1
    run_on: str = ""  # The text after it on its line.


def words_of(text: str) -> list[str]:
    """Return the words by which text is found, without case, accents or punctuation."""
    return _WORD.findall(plain(text).replace("'", ""))


def read_note(file: MarkdownFile) -> Incremental[Note]:
    front = FRONT_MATTER.match(file.text)
    properties = front[0] if front else ""
    # Line ends are kept, as a random table is placed by its line.
    text = "\n" * properties.count("\n") + file.text[len(properties) :]
    text = _UNSHOWN.sub(lambda found: "\n" * found[0].count("\n"), text)
    lines = text.split("\n")
    headings = []
    for line in (yield from read_lines(text)):
        if heading := _heading(line, lines):
            headings.append(heading)
            yield
    names = [*_TITLE.findall(properties)[:1], file.path.stem]
    names += re.split(r",|\n *- ", "".join(_ALIASES.findall(properties)))
    names = [name for each in names if (name := single_line(each).strip("\"'[] ")[:LONGEST_TITLE])]
    top = _Heading(0, 0, "")
    if headings and _is_title(headings, lines, names):
        top = headings.pop(0)
        names.insert(0, _title(top.source))
    root = Section(Address(file.path), next(iter(names), "Untitled"), 0, None, 0, _names(names))
    note = Note(file, [root], "\n".join(_LINK_DEFINITION.findall(text)), {root.address: root})
    repeats: dict[str, int] = {}
    ends = [*(each.line - 1 for each in headings), len(lines)]
    for heading, end in zip([top, *headings], ends, strict=True):
        section = root if heading is top else _add_section(note, heading, repeats)
        section.source, section.line = heading.source, heading.line + heading.height - 1
        section.body = "\n".join([heading.run_on, *lines[section.line : end]])
        section.folded = plain(section.body).replace("'", "")
        yield
    return note


def _heading(line: NoteLine, lines: Sequence[str]) -> _Heading | None:
    if line.kind is LineKind.HEADING:
        if lines[line.number - 1].lstrip("> \t").startswith("#"):
            return _Heading(line.number, line.depth, line.text)
        underlined = lines[line.number].strip()[0] in "=-"
        return _Heading(line.number, line.depth, line.text, 2) if underlined else None
    if line.text.startswith("<") and (found := _HTML_HEADING.fullmatch(line.text)):
        return _Heading(line.number, int(found[1]), line.text)
    if lines[line.number - 1].startswith("**") and (found := _BOLD_KEY.match(line.text)):
        rest = line.text[found.end() :]
        return _Heading(line.number, _KEYED_LEVEL, found[0], run_on=rest)
    return None


def _is_title(headings: Sequence[_Heading], lines: Sequence[str], names: Sequence[str]) -> bool:
    """Say whether a note's first heading is the name of the whole note."""
    first = headings[0]
    if any(map(str.strip, lines[: first.line - 1])):
        return False
    alone = all(each.level > first.level for each in headings[1:])
    return alone or words_of(_title(first.source)) in map(words_of, names)


def _add_section(note: Note, heading: _Heading, repeats: dict[str, int]) -> Section:
    title, parent = _title(heading.source), note.sections[-1]
    while parent.parent and parent.level >= heading.level:
        parent = parent.parent
    repeats[title] = repeats.get(title, -1) + 1
    address = Address(note.file.path, title, repeats[title])
    section = Section(address, title, heading.level, parent, len(note.sections), _names([title]))
    note.sections.append(section)
    note.addresses[address] = section
    return section


def _title(source: str) -> str:
    words = single_line(strip_markup(_DECORATION.sub("", source[: 5 * LONGEST_TITLE])))
    return words[:LONGEST_TITLE].rstrip(":.") or "Untitled"


def _without_key(title: str) -> str:
    key = _LEADING_KEY.match(title)
    return title[key.end() :] if key else title


def _names(titles: Sequence[str]) -> str:
    forms = (" ".join(words_of(form)) for each in titles for form in (each, _without_key(each)))
    names = (name for form in forms for name in (form, form.removeprefix("the ")))
    return f"| {' | '.join(dict.fromkeys(names))} |"
