"""Bringing a vault's folder up to date with a campaign, a little at a time."""

from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

import msgspec

from nightbany_tui import __version__
from nightbany_tui.engine.log.audience import seen_by
from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.log.secrecy.subjects import rewrites_past
from nightbany_tui.engine.model import events
from nightbany_tui.reports.exports.vault.exposure import holds_secret, secret_phrases
from nightbany_tui.reports.exports.vault.notes import FOLDERS, OPENING, Session, VaultNotes
from nightbany_tui.storage.files import explained
from nightbany_tui.storage.vault_choices import Progress, SessionNote, VaultChoice
from nightbany_tui.storage.vault_folder import VaultFolder, digest
from nightbany_tui.support.incremental import Incremental
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count
from nightbany_tui.support.vault_manifest import MANIFEST, Manifest

_MOST_NAMED = 5
# These leave earlier sessions as they read. Any other kind of event may not.
_ONLY_ADD = (
    *(events.Drew, events.Marked, events.Closed, events.Counted, events.Ticked),
    *(events.Waited, events.Tested, events.Shifted, events.Began, events.Took, events.Noted),
    *(events.RoundBegan, events.Placed, events.Acted, events.FightEnded),
)


class Written(NamedTuple):
    folder: Path
    changed: int
    left: list[str]  # Notes that the player has edited, and that are now out of date.
    exposed: list[str]  # Edited notes that hold something secret.
    progress: Progress

    @property
    def words(self) -> str:
        return f"{count(self.changed, 'note')} changed in {self.folder}."

    def warnings(self, *, veiled: bool = False) -> list[str]:
        """Say which notes need a look. Where the players may be watching, none is named."""
        if veiled:
            advice = "Show secrets, and /export vault says which."
            edited = self.exposed or self.left
            return [f"Edited notes in the vault were left alone. {advice}"] if edited else []
        found = []
        if self.exposed:
            found.append(
                f"Text that is now secret is still in {', '.join(self.exposed)}, in {self.folder}. "
                "Edited notes are never changed, so take it out before you share the vault."
            )
        if left := [each for each in self.left if each not in self.exposed]:
            more = f" and {len(left) - _MOST_NAMED} more" if len(left) > _MOST_NAMED else ""
            found.append(
                f"Left as you edited, so out of date: {', '.join(left[:_MOST_NAMED])}{more}. "
                "Move or delete a note to get a fresh one."
            )
        return found


def write_vault(
    history: History, title: str, choice: VaultChoice, *, remedy: str, take_over: bool = False
) -> Incremental[Written]:
    """Write what has changed. `remedy` is what a player adds to `take_over` another's vault."""
    root = Path(choice.folder)
    with explained("write", root):
        if root.exists() and not root.is_dir():
            raise Refusal(f"{root} isn't a folder.")
        folder = VaultFolder(root)
        folder.check_audience(choice.secrets)
        owner = Manifest(title, _played(history, 0), choice.secrets, {})
        was = folder.manifest or owner
        ours = was.campaign in (title, choice.campaign) and was.began in ("", owner.began)
        if not (ours or take_over):
            raise Refusal(
                f"{root} holds the vault of another campaign, “{was.campaign}”. "
                f"Choose another folder, or add {remedy} to replace its notes."
            )
        yield from folder.list_notes(FOLDERS.values())
        for note in () if folder.manifest else folder.files:
            if _is_exported(folder.read(note)):
                raise Refusal(
                    f"{root} holds exported notes without their {MANIFEST}, which says whom they "
                    "are for. Put that back, or choose another folder."
                )
            yield
        return (yield from _update(history, choice, folder, owner))


def is_up_to_date(history: History, progress: Progress) -> bool:
    return progress.entry == len(history.entries) and _still_holds(history, progress)


def _update(
    history: History, choice: VaultChoice, folder: VaultFolder, owner: Manifest
) -> Incremental[Written]:
    seen = seen_by(history, "referee" if choice.secrets else "players")
    notes = VaultNotes(seen, owner.campaign, secrets=choice.secrets, brief=choice.brief)
    yield from notes.name_notes(folder.files.keys() - folder.written.keys())
    style, names = f"{__version__} {choice.brief}", digest(msgspec.json.encode(notes.paths))
    before = choice.progress
    settled = (yield from _settled(history, before)) if style == before.style else 0
    texts: dict[str, str] = {}
    sessions: dict[str, SessionNote] = {}
    appearances: dict[int, list[Session]] = {}
    for session in notes.sessions:
        note = session.note
        known = before.sessions.get(note) if session.stop < settled else None
        if (
            known is None
            or (note not in folder.files or folder.written.get(note) != [known.digest])
            or (known.unmatched and names != before.names)
            or not known.links.items() <= notes.paths.items()
        ):
            texts[note], mentions, unmatched = yield from notes.session(session)
            links = {which: notes.paths[which] for which in mentions if which in notes.paths}
            known = SessionNote(digest(texts[note].encode()), links, unmatched)
        sessions[note] = known
        for which in known.links:
            appearances.setdefault(which, []).append(session)
        yield
    for which, note in notes.paths.items():
        texts[note] = notes.thing(which, appearances.get(which, ()))
        yield
    texts[notes.index] = yield from notes.contents()
    changed, left = yield from folder.update(owner, texts, sessions)
    exposed = [] if choice.secrets or settled else (yield from _exposed(history, folder, texts))
    progress = Progress(len(history.entries), _played(history, -1), style, names, sessions)
    # With no progress on record, the next update looks for those secrets again.
    return Written(folder.root, changed, left, exposed, Progress() if exposed else progress)


def _exposed(
    history: History, folder: VaultFolder, texts: Mapping[str, str]
) -> Incremental[list[str]]:
    """List the edited notes, even renamed ones, that hold something kept from the players."""
    found, phrases = [], None
    for note in sorted(folder.files):
        edited = b"" if folder.is_untouched(note) else folder.read(note)
        if edited and (note in folder.written or _is_exported(edited)):
            if phrases is None:
                phrases = yield from secret_phrases(history)
            text = edited.decode(errors="replace")
            if (yield from holds_secret(text, texts.get(note, ""), phrases)):
                found.append(note)
        yield
    return found


def _is_exported(note: bytes) -> bool:
    return note.replace(b"\r\n", b"\n").startswith(OPENING.encode())


def _played(history: History, place: int) -> str:
    return str(history.entries[place].at) if history.entries else ""


def _still_holds(history: History, progress: Progress) -> bool:
    """Say whether the entry that a vault was written up to is the same one in this history."""
    within = 0 < progress.entry <= len(history.entries)
    return within and _played(history, progress.entry - 1) == progress.played


def _settled(history: History, progress: Progress) -> Incremental[int]:
    """Return the number of the first entry that may not read as it did when last written."""
    if not _still_holds(history, progress):
        return 0
    first = history.entries[progress.entry - 1].number + 1
    for place in range(progress.entry, len(history.entries)):
        entry = history.entries[place]
        entry = history.entry(entry.undo or entry.redo or entry.number)
        if not all(_only_adds(history, event) for event in entry.events):
            return 0
        first = min(first, entry.position[0])
        yield
    return first


def _only_adds(history: History, event: events.Event) -> bool:
    match event:
        case events.Told():
            return True
        case events.Made():  # A name that was another's may now mean this one in earlier story.
            return not history.renamings(event.thing.name)
        case events.Rolled():
            return not event.amended
        case events.Threw():
            return not event.corrects
        case events.Edited():
            return not (event.rewords or rewrites_past(event))
        case events.Removed():
            return bool(event.why)
    return isinstance(event, _ONLY_ADD)
