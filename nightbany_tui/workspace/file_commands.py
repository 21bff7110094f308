"""Commands that read or write files besides the save."""

from datetime import UTC, datetime
from pathlib import Path

from nightbany_tui.engine.language.refusals import Redirect
from nightbany_tui.engine.language.slots import ENTRY, NAME, NONE, option, words
from nightbany_tui.engine.language.verbs import Scope, ValueKind, topic
from nightbany_tui.engine.model.answers import FileJob
from nightbany_tui.engine.model.events import Entry
from nightbany_tui.storage import folder
from nightbany_tui.storage.files import explained
from nightbany_tui.storage.paths import read_path
from nightbany_tui.storage.save_format import encode
from nightbany_tui.storage.settings import remember, remembered
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace.workspace import Workspace

verb = topic("Files", Scope.FILES)

PATH = ValueKind("FILE", lambda state, text: read_path(text))


@verb(
    "/fork What if",
    words("name", NAME, "The new campaign's name"),
    option("at", ENTRY, "The last entry to keep, as Review numbers them"),
)
def fork(workspace: Workspace, name: str, at: int = 0) -> str | FileJob:
    """Start a new campaign from any moment of this one, which stays as it is."""
    from nightbany_tui.engine.play.forking import keep_secrets, later_insertions

    history, path = workspace.history.snapshot(), folder.free_path(name)
    end = history.standing_entry(at).position if at else (history.next_number - 1,)

    def run() -> str:
        turn, last = workspace.new_turn(history), end[0]
        added = list(later_insertions(history, end)) if at else []
        if at:
            keep_secrets(turn, last)
        if events := tuple(turn.events):
            number = last + len(added) + 1
            added.append(Entry(number, datetime.now(UTC), "/fork", events=events, secret=True))
        workspace.save.copy_to(path, last, b"".join(encode(each, turn.whole) for each in added))
        return f"Forked as “{name}”. /go campaigns opens it."

    return workspace.job("Forking…", run)


@verb(
    "/tables none",
    words("folder", PATH, "It can be an Obsidian vault. Write none to stop using one"),
)
def choose_tables(workspace: Workspace, folder: Path) -> str:
    """Choose the folder that holds your random tables and notes."""
    cleared = str(folder) == NONE
    with explained("read", folder):
        if not cleared and folder.is_file():
            meant = f"/tables {quote(folder.resolve().parent.as_posix())}"
            raise Redirect(f"Try “{meant}”. Give the folder that holds the file.", [meant])
        if not cleared and not folder.is_dir():
            raise Refusal(f"{folder} isn't a folder.")
    chosen = "" if cleared else str(folder.resolve())
    remember(tables=chosen)
    if remembered().tables != chosen:
        raise Refusal("That choice couldn't be kept, as the data folder can't be written to.")
    workspace.forget_table_library()
    return "Tables come from the data folder alone." if cleared else f"Tables come from {folder}."
