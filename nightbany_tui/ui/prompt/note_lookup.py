"""What /look finds in the referee's notes, when its words name nothing in the campaign."""

import re
from collections.abc import Sequence
from contextlib import suppress

from nightbany_tui.engine.language.names import matches, named_things
from nightbany_tui.engine.language.tokens import split
from nightbany_tui.notes.outline import Section
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined
from nightbany_tui.support.incremental import Incremental, run_to_end
from nightbany_tui.support.quoting import QUOTED
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count, nearest, plain
from nightbany_tui.ui.actions import ListNotes, OpenNote, SearchNotes, ShowNotes
from nightbany_tui.ui.prompt.completion import MOST, Completion
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.tray.content import TrayContent

_KEY = "note:"
_MOST_PREVIEWED = 6
_UNREAD = " Some files couldn't be read: /go tables says why."


class NoteLookup:
    """One /look line. `rest` is what follows its verb."""

    def __init__(self, campaign: ShownCampaign, line: str, rest: str) -> None:
        self._campaign = campaign
        self._notebook = campaign.notebook
        self._line, self._rest = line, rest
        self._only_notes = rest.lower().startswith(_KEY)
        text = (rest[len(_KEY) :] if self._only_notes else rest).strip()
        self._text = split(text)[0].text if re.fullmatch(QUOTED, text) else text

    def action(self) -> ShowNotes | None:
        """Return what Enter shows, or None if the line is for the campaign to answer."""
        notebook, text = self._notebook, self._text
        if self._is_for_campaign():
            return None
        if not text:
            return ShowNotes(ListNotes())
        if not (notebook.scanned and (notebook.by_heading(text) or notebook.search(text))):
            run_to_end(notebook.scan())
        found = notebook.by_heading(text)
        if len(found) == 1:
            return ShowNotes(OpenNote(*found[0].address))
        if found or notebook.search(text):
            return ShowNotes(SearchNotes(text))
        if notebook.notes or self._only_notes:
            raise Refusal(self._nothing_fits())
        return None

    def preview(self, of_campaign: TrayContent | None) -> TrayContent | None:
        """Say what Enter would show. `of_campaign` is what would be said with no notes."""
        notebook = self._notebook
        if self._only_notes and not self._text:
            return TrayContent([Span("Notes", "heading")], [[dim("Type words of a heading.")]])
        found = notebook.by_heading(self._text)
        if self._is_for_campaign():
            if not (found and of_campaign):
                return of_campaign
            typed = f"/look {_KEY}{self._text}"
            also = [dim(" · in your notes too: "), Span(typed, "key", typed)]
            return of_campaign._replace(upshot=also)
        if found and notebook.scanned:
            return _found_content(found)
        if notebook.scanned and not notebook.notes:
            return of_campaign
        looking = TrayContent((), [[dim("Looking in your notes…")]])
        return looking._replace(pending=self._searched(of_campaign or looking))

    def completion(self, of_campaign: Completion) -> Completion:
        """Add the headings that fit to the names that the campaign offers."""
        start = len(self._line) - len(self._rest)
        titles = dict.fromkeys(s.title for s in self._notebook.by_heading(self._text)[:MOST])
        if not titles:
            return of_campaign
        stem = self._line[start : of_campaign.start]
        things = [] if self._only_notes or stem else of_campaign.options
        key = _KEY if self._only_notes or things else ""
        return Completion(start, [*things, *(key + each for each in titles)])

    def _is_for_campaign(self) -> bool:
        state, text = self._campaign.state, self._text
        if self._only_notes:
            return False
        if not text or matches(text, named_things(state, text)):
            return True
        with suppress(Refusal):  # Such as @kit, or place:crypt.
            self._campaign.rehearse(self._line)
            return True
        return False

    def _searched(self, without_notes: TrayContent) -> Incremental[TrayContent]:
        notebook = self._notebook
        if not notebook.scanned:
            yield from notebook.scan()
        if found := notebook.by_heading(self._text):
            return _found_content(found)
        if found := notebook.search(self._text):
            title = f"In the text of {count(len(found), 'section')} of your notes"
            return TrayContent([Span(title)], [_titles(found)])
        trouble = TrayContent((), [[Span(self._nothing_fits(), "warn")]])
        return trouble if notebook.notes else without_notes

    def _nothing_fits(self) -> str:
        unread = _UNREAD if self._notebook.library.problems else ""
        if self._only_notes:
            return f"No note has “{self._text}”.{unread}"
        names = [name for name, _ in named_things(self._campaign.state)]
        start = plain(self._text[:1])
        titles = [s.short_title for s in self._notebook.by_heading(start)] if start else []
        close = nearest(self._text, names) or nearest(self._text, titles, 0.7)
        offer = f" Did you mean {close}?" if close else ""
        return f"Nothing in the campaign or your notes fits “{self._text}”.{offer}{unread}"


def _found_content(found: Sequence[Section]) -> TrayContent:
    from nightbany_tui.notes.blocks import opening

    if found[1:]:
        return TrayContent([Span(f"{len(found):,} headings in your notes")], [_titles(found)])
    section = found[0]
    above = [dim(f" ‹ {each.title}") for each in section.ancestors()[::-1]]
    title = [dim("Note: "), Span(section.title, "heading"), *above]
    return TrayContent(title, [[Span(opening(section)[:500])]])


def _titles(found: Sequence[Section]) -> Line:
    shown = found[:_MOST_PREVIEWED]
    links = ([Span(each.title, "link", ShowNotes(OpenNote(*each.address)))] for each in shown)
    return joined([*links, [dim("…")] if len(found) > len(shown) else []])
