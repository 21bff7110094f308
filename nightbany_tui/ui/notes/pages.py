"""What the reader can show: a section with its subsections, a search's results, or contents."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from nightbany_tui.notes.blocks import Block, blocks_of
from nightbany_tui.notes.notebook import Notebook
from nightbany_tui.notes.outline import Address, Section, words_of
from nightbany_tui.random_tables.library import TableLibrary
from nightbany_tui.random_tables.model import Table
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.support.text import count, plain, single_line
from nightbany_tui.ui.actions import ListNotes, OpenNote, SearchNotes

Location = OpenNote | SearchNotes | ListNotes

_EXCERPT = 70
_LINK_TARGET = lazy_pattern(r"\]\([^()]*\)|[*_`\[\]|>#]")
_NO_NOTES = (
    "You have no notes yet. Any Markdown in your tables folder is read as notes: an adventure, "
    "or a whole Obsidian vault. /tables FOLDER chooses that folder."
)


class Page(NamedTuple):
    title: str
    trail: Line  # The headings above it.
    blocks: Iterator[Block]
    section: Section | None = None


def message_page(text: str) -> Page:
    return Page("Notes", (), iter([Block([dim(text)], "aside")]))


def page_at(notebook: Notebook, location: Location) -> Page:
    if not notebook.notes:
        return message_page(_NO_NOTES if notebook.scanned else "Reading your notes…")
    if isinstance(location, SearchNotes):
        found = notebook.search(location.text)
        results = (_result(each, location.text) for each in found)
        tally = [dim(count(len(found), "section"))]
        return Page(f"“{location.text}”", tally, chain.from_iterable(results))
    if location.path is None:
        roots = [note.sections[0] for note in notebook.notes.values()]
        files = (_item(each, [dim(f"  {_folder(notebook, each)}")]) for each in roots)
        return Page("Notes", [dim(count(len(roots), "file"))], files)
    if not (note := notebook.notes.get(location.path)):
        return message_page("That note has been moved or deleted, or can't be read.")
    if isinstance(location, ListNotes):
        items = (_item(each, indent=len(each.ancestors())) for each in note.sections)
        return Page("Contents", [dim(single_line(note.file.place))], items)
    section = notebook.section(Address(location.path, location.title, location.repeat))
    assert section
    blocks = _section_blocks(notebook.library, note.within(section), note.link_definitions)
    above = [[Span(each.title, "dim", OpenNote(*each.address))] for each in section.ancestors()]
    trail = joined(above[::-1], " ‹ ") or [dim(single_line(note.file.place))]
    return Page(section.title, trail, blocks, section)


def table_line(library: TableLibrary, table: Table) -> str:
    """Return the line that rolls on a table. It is secret, as its words come from a note."""
    return f"/secret /table {in_quotes(library.label(table))}".replace("//", "\\//")


def _section_blocks(
    library: TableLibrary, sections: Iterator[Section], link_definitions: str
) -> Iterator[Block]:
    """Yield the blocks of a section and its subsections, with a way to roll each random table."""
    top = next(sections)
    tables = [each for each in library.in_file(top.address.path) if each.listed]
    tables = sorted((t for t in tables if t.line >= top.line), key=lambda t: -t.line)
    for section in chain([top], sections):
        if section is not top:
            tone = "heading" if section.parent is top else "bold"
            words = [Span(section.title, tone, OpenNote(*section.address))]
            yield from _rollers(library, tables, section.line)
            yield Block(words, "heading", section=section)
        for place, block in enumerate(blocks_of(section, link_definitions)):
            # A table's first row is two lines below its header.
            rollers = _rollers(library, tables, block.line + (2 if block.kind == "header" else 0))
            for order, each in enumerate([*rollers, block]):
                yield each._replace(spaced=False) if order or not place else each


def _rollers(library: TableLibrary, tables: list[Table], line: int) -> Iterator[Block]:
    """Take from `tables` those that start by this line, and yield a block that rolls each."""
    while tables and tables[-1].line <= line:
        table = tables.pop()
        words = [Span(f"Roll {table.die} on {table.name}", "total", table_line(library, table))]
        yield Block(words, "aside", [Span("▸ ", "accent")], [Span("  ")])


def _folder(notebook: Notebook, section: Section) -> str:
    return single_line(notebook.notes[section.address.path].file.place.rpartition("/")[0])


def _item(section: Section, after: Line = (), *, indent: int = 0, find: str = "") -> Block:
    link = Span(section.title, "link", OpenNote(*section.address, find=find))
    margin = [Span("  " * indent)]
    return Block([link, *after], "aside", margin, [*margin, Span("  ")], spaced=False)


def _result(section: Section, text: str) -> Iterable[Block]:
    words = words_of(text)
    in_heading = all(word in section.names for word in words)
    where = [dim(f" ‹ {each.title}") for each in section.ancestors()[-1:]]
    excerpt = [] if in_heading else [Span("\n"), Span(_excerpt(section, words))]
    return [_item(section, [*where, *excerpt], find="" if in_heading else text)]


def _excerpt(section: Section, words: Sequence[str]) -> str:
    """Return a few words around the first that was searched for."""
    at = next((place for word in words if (place := section.folded.find(word)) >= 0), 0)
    # Folding moves letters but never line ends.
    line = section.body.split("\n")[section.folded.count("\n", 0, at)]
    line = single_line(_LINK_TARGET.sub("", line)).lstrip("- ")
    start = max(next((p for word in words if (p := plain(line).find(word)) >= 0), 0) - 20, 0)
    start = line.rfind(" ", 0, start) + 1
    end = start + _EXCERPT
    return f"{'…' if start else ''}{line[start:end]}{'…' if line[end:] else ''}"
