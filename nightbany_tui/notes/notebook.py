"""Every note, kept in step with its file; and finding a section by words, a scene or a link."""

import os
import re
from collections.abc import Iterable, Sequence
from pathlib import Path
from urllib.parse import unquote

from nightbany_tui.engine.language.names import LITTLE_WORDS
from nightbany_tui.notes.outline import Address, Note, Section, read_note, words_of
from nightbany_tui.random_tables.library import TableLibrary
from nightbany_tui.random_tables.names import split_link
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.refusal import Refusal

MOST_WORDS = 40

_WEB = re.compile(r"[a-z][a-z+]+:(?://|\S+@)|www\.", re.IGNORECASE)
_PAGE_SUFFIX = re.compile(r"\.(?:md|markdown|html?)$|/$", re.IGNORECASE)


class Notebook:
    """The notes among a library's files, which are scanned and read once for both."""

    def __init__(self, library: TableLibrary) -> None:
        self.library = library
        self.notes: dict[Path, Note] = {}
        self.scanned = False
        self.revision = 0  # It goes up whenever a note changes.
        self._sections: list[Section] | None = None
        # The latest search is kept, as a line's preview, its Enter and its page each make it.
        self._searched = "", 0
        self._found: list[Section] = []

    def scan(self) -> Incremental[None]:
        yield from self.library.scan()
        for path in [*self.library.markdown, *self.notes]:
            yield from self._update(path)
            yield
        self.scanned = True

    def has_changed(self, path: Path) -> bool:
        """Say whether a note's file has been edited since it was read. It costs one look."""
        note = self.notes.get(path)
        unread = self.library.markdown.get(path) is not (note and note.file)
        return unread or self.library.has_changed(path)

    def reread(self, path: Path) -> Incremental[None]:
        yield from self.library.reread(path)
        yield from self._update(path)

    def section(self, address: Address) -> Section | None:
        """Return a section; or if an edit has taken its heading away, its whole note."""
        note = self.notes.get(address.path)
        return note.addresses.get(address, note.sections[0]) if note else None

    def by_heading(self, text: str) -> list[Section]:
        """Return the sections whose headings fit most closely.

        The whole heading comes first, then whole words of it, then the starts of words, and last
        words that are shared between it and the headings above it.
        """
        words = _words(text)
        found = _with_starts(words, self.sections())
        if closest := _with_whole_words(words, found) or found:
            return closest
        starts = [f" {word}" for word in words]
        near = {each: None for word in starts for each in self.sections() if word in each.names}
        return [
            each
            for each in near
            if all(any(word in at.names for at in (each, *each.ancestors())) for word in starts)
        ]

    def search(self, text: str) -> list[Section]:
        """Return every section that holds all the words, those with them in the heading first."""
        if self._searched != (wanted := (text, self.revision)):
            words = _words(text)
            found = self.sections() if words else []
            for word in words:
                found = [each for each in found if word in each.folded or word in each.names]
            ranked = [*self.by_heading(text), *_with_starts(words, found), *found]
            self._searched, self._found = wanted, list(dict.fromkeys(ranked))
        return self._found

    def for_scene(self, title: str) -> Section | None:
        """Return the one section that a scene's title names, in whole words."""
        words = _words(title)
        found = _with_whole_words(words, self.sections())
        telling = [word for word in words if word not in LITTLE_WORDS]
        if not found:  # The title may say more than the name, as in "Back to the crypt".
            near = {s: None for w in telling for s in _with_starts([w], self.sections())}
            spaced = f" {' '.join(words)} "
            fits = {s: max(len(n) if n in spaced else 0 for n in s.names.split("|")) for s in near}
            longest = max(fits.values(), default=0)
            found = [each for each, fit in fits.items() if fit == longest > 0]
        return found[0] if telling and len(found) == 1 else None

    def follow(self, target: str, source: Path) -> Section:
        """Return the section that a link in the note at `source` leads to, or else refuse."""
        if _WEB.match(target):
            raise Refusal(f"That leads outside your notes, to {target}")
        name, part = map(str.strip, split_link(unquote(target)))
        note = self._linked_note(name, source) if name else self.notes.get(source)
        if note:
            if section := _anchored(note, part) if part else note.sections[0]:
                return section
            raise Refusal(f"{note.sections[0].title} has no heading “{part}”.")
        # In one long file, [[Crypt]] means a heading.
        found = _called(_words(name), self.sections())
        if found := [each for each in found if each.address.path == source] or found:
            return found[0]
        raise Refusal(f"There is no note “{name}”.")

    def sections(self) -> list[Section]:
        if self._sections is None:
            self._sections = [each for note in self.notes.values() for each in note.sections]
        return self._sections

    def _linked_note(self, name: str, source: Path) -> Note | None:
        """Return the note of that name: by its path if that fits, or else the nearest."""
        name = _PAGE_SUFFIX.sub("", name)
        if note := self.notes.get(Path(os.path.normpath(source.parent / f"{name}.md"))):
            return note
        words = _words(name.rpartition("/")[2])
        roots = _called(words, (note.sections[0] for note in self.notes.values()))

        def closeness(note: Note) -> tuple[bool, bool, int]:
            path = note.file.path
            by_path = path.with_suffix("").as_posix().lower().endswith(name.lower())
            shared = len(set(path.parents) & set(source.parents))
            return by_path, words_of(path.stem) == words, shared

        return max((self.notes[each.address.path] for each in roots), key=closeness, default=None)

    def _update(self, path: Path) -> Incremental[None]:
        file, old = self.library.markdown.get(path), self.notes.get(path)
        if file is (old and old.file):
            return
        if file is None:
            del self.notes[path]
        else:
            note = yield from read_note(file)
            if self.library.markdown.get(path) is not file:
                return  # A newer version was read while this was paused.
            self.notes[path] = note
        self._sections = None
        self.revision += 1


def _words(text: str) -> list[str]:
    """Return the words to look for. Too many find nothing, so that none is passed over."""
    words = words_of(text)
    return words if len(words) <= MOST_WORDS else []


def _with_starts(words: Sequence[str], sections: list[Section], end: str = "") -> list[Section]:
    """Return the sections whose names have a word that starts with each of these, and any `end`."""
    for word in words:
        start = f" {word}{end}"
        sections = [each for each in sections if start in each.names]
    return sections if words else []


def _with_whole_words(words: Sequence[str], sections: list[Section]) -> list[Section]:
    found = _with_starts(words, sections, " ")
    return _called(words, found) or found


def _called(words: Sequence[str], sections: Iterable[Section]) -> list[Section]:
    """Return the sections of just that name, but for any that only repeats its note's."""
    name = f"| {' '.join(words)} |"
    return [
        each
        for each in sections
        if name in each.names and not (each.parent and name in each.parent.names)
    ]


def _anchored(note: Note, part: str) -> Section | None:
    """Return the section for a heading, its slug, an explicit anchor or an Obsidian block id."""
    quoted = re.escape(part)
    anchor = re.compile(
        rf"{quoted}[ \t]*$" if part[0] == "^" else rf"\{{#{quoted}\}}|\b(?:id|name)=.{quoted}[\"']",
        re.MULTILINE,
    )
    for section in note.sections:
        if anchor.search(section.source) or anchor.search(section.body):
            return section
    # GitHub numbers the slugs of headings that repeat.
    numbered = re.fullmatch(r"(.+)-(\d{1,4})", part)
    for name, repeat in [(part, 0), *([(numbered[1], int(numbered[2]))] if numbered else [])]:
        slug = "".join(words_of(name))
        found = [each for each in note.sections if "".join(words_of(each.title)) == slug]
        if found[repeat:]:
            return found[repeat]
    return next(iter(_with_whole_words(_words(part), note.sections)), None)
