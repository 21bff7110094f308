"""The words of a vault's notes: one for each session, character, person, place and thread."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from msgspec.structs import replace

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.log.secrecy.subjects import subjects
from nightbany_tui.engine.model.things import Character, Link, Lore
from nightbany_tui.reports.exports import as_md
from nightbany_tui.reports.exports.closing_pages import SECRET_ROW, links_by_end, profile_of
from nightbany_tui.reports.exports.excerpt import Excerpt, places_read_in
from nightbany_tui.reports.exports.idle_escapes import without_idle_escapes
from nightbany_tui.reports.exports.markdown_text import inline
from nightbany_tui.reports.exports.marked_markdown import paragraphs, words
from nightbany_tui.reports.exports.vault.names import NoteNames, link_to
from nightbany_tui.reports.narration.marked_text import MarkedSpan, marked
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.reports.narration.things import listed
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.text import single_line

FOLDERS = {
    "session": "Sessions",
    "character": "Characters",
    "person": "People",
    "place": "Places",
    "thread": "Threads",
}
OPENING = "---\nnightbany: "  # Every note starts so.


class Session(NamedTuple):
    note: str
    heading: str
    start: int  # Its first entry's number,
    stop: int  # and the next session's.


class VaultNotes:
    """Words the notes of an audience's history, once `name_notes` has given them their paths."""

    def __init__(self, history: History, title: str, *, secrets: bool, brief: bool) -> None:
        state = history.state
        self.index = ""
        self.sessions: list[Session] = []
        self.paths: dict[int, str] = {}  # By thing.
        self._history = history
        self._excerpt = Excerpt(history, title, None, brief=brief)
        self._names = Narrator(history)
        self._secrets = secrets
        self._things: dict[int, Character | Lore] = {**state.characters, **state.lore}
        self._links = links_by_end(state)

    def name_notes(self, others: Iterable[str]) -> Incremental[None]:
        """Choose every path, keeping clear of the `others` that are the player's own."""
        history, names = self._history, NoteNames(others)
        self.index = names.add("", self._excerpt.title)
        starts = [(0, "Prologue", "")]
        for number, began in history.chapters:
            if began.kind == "session":
                starts.append((number, f"Session {began.number}", history.state.title(began)))
            yield
        stops = [*(each[0] for each in starts[1:]), history.next_number]
        for (start, name, title), stop in zip(starts, stops, strict=True):
            if history.count_before(stop):
                heading = f"{name}: {title}" if title else name
                self.sessions.append(Session(names.add("Sessions", name), heading, start, stop))
            yield
        for which in sorted(self._things):  # The older of two with one name keeps it.
            thing = self._things[which]
            self.paths[which] = names.add(FOLDERS[_kind(thing)], thing.name)
            yield

    def session(self, session: Session) -> Incremental[tuple[str, list[int], bool]]:
        """Return a session's note, the things that it links to, and whether any link is dead."""
        story, mentions = self._history.story, set()
        unmatched = self._excerpt.narrator.unmatched
        unmatched.clear()

        def link(span: MarkedSpan) -> str:
            mentions.add(span.thing)
            return self._link(span)

        blocks: list[as_md.Block] = []
        for place in places_read_in(self._history, range(session.start, session.stop)):
            entry = story[place]
            if not entry.annotates and (passages := self._excerpt.passages(entry)):
                names = self._names.at(entry.number)
                passages = [self._with_links(names, each) for each in passages]
                blocks += as_md.entry_blocks(passages, entry.number in self._excerpt.stars, link)
            yield
        # Its heading is the first block, and the note's title.
        heading = blocks.pop(0)[1][1:] if session.start else f"# {session.heading}"
        note = self._note("session", [heading, as_md.joined(blocks)])
        return note, sorted(mentions), bool(unmatched)

    def thing(self, which: int, sessions: Sequence[Session]) -> str:
        """Return the note of a character, person, place or thread that is in these sessions."""
        thing = self._things[which]
        lore = thing.as_person() if isinstance(thing, Character) else thing
        profile = profile_of(self._history.state, self._names, thing)
        sheet = [as_md.scores(profile)]
        sheet += [
            f"**{key}:** {words(row)}" for key, row in profile.rows.items() if key != SECRET_ROW
        ]
        links = [self._linked(each, which) for each in self._links[which]]
        return self._note(
            _kind(thing),
            [
                f"# {inline(profile.name)}",
                f"*{inline(profile.about)}*" if profile.about else "",
                self._prose(lore.text),
                _section("Secret", self._prose(lore.secret_text)),
                _section("Sheet", _bullets(sheet)),
                _section("Links", _bullets(links)),
                _section("Appears in", _bullets(link_to(e.note, e.heading) for e in sessions)),
            ],
        )

    def contents(self) -> Incremental[str]:
        """Return the note that lists all the others."""
        lists: dict[str, list[str]] = {kind: [] for kind in FOLDERS}
        for session in self.sessions:
            lists["session"].append(link_to(session.note, session.heading, "./"))
            yield
        for which, note in self.paths.items():
            thing = self._things[which]
            lists[_kind(thing)].append(link_to(note, single_line(thing.name), "./"))
            yield
        sections = (_section(FOLDERS[kind], _bullets(links)) for kind, links in lists.items())
        return self._note("campaign", [f"# {inline(self._excerpt.title)}", *sections])

    def _note(self, kind: str, blocks: Iterable[str]) -> str:
        secrets = "secrets: true\n" if self._secrets else ""
        body = without_idle_escapes("\n\n".join(filter(None, blocks)))
        return f"{OPENING}{kind}\n{secrets}---\n{body}\n"

    def _link(self, span: MarkedSpan) -> str:
        note = self.paths.get(span.thing)
        return link_to(note, single_line(span.text)) if note else inline(span.text)

    def _prose(self, text: str) -> str:
        return paragraphs(marked(self._names, text), lambda line: words(line, link=self._link))

    def _linked(self, link: Link, which: int) -> str:
        other = link.second if link.first == which else link.first
        name = self._link(MarkedSpan(self._names.name(other), thing=other))
        secret = "secret" if link.id in self._history.state.hidden else ""
        return listed([name, inline(single_line(link.text)), secret])

    def _with_links(self, names: Narrator, passage: Passage) -> Passage:
        """Turn the names of those who roll, or who are changed, into links."""
        about = (each for each in subjects(passage.event) if each in self.paths)
        ids: Mapping[str, int] = {names.name(each): each for each in about}
        if not ids:
            return passage
        line = [
            MarkedSpan(span.text, thing=ids[span.text])
            if span.tone == "name" and span.text in ids
            else span
            for span in passage.line
        ]
        return replace(passage, line=line)


def _kind(thing: Character | Lore) -> str:
    if isinstance(thing, Lore):
        return thing.kind
    return "character" if thing.role == "party" else "person"


def _bullets(rows: Iterable[str]) -> str:
    return "\n".join(f"- {row}" for row in rows if row)


def _section(heading: str, text: str) -> str:
    return f"## {heading}\n\n{text}" if text else ""
