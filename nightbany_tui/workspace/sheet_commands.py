"""Character sheets, into a campaign from a file and out again."""

from pathlib import Path

from msgspec.structs import replace

from nightbany_tui.engine.language.names import EVERYONE, find_character
from nightbany_tui.engine.language.slots import PEOPLE, flag, option, words
from nightbany_tui.engine.log.audience import seen_by
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character
from nightbany_tui.engine.play import harm
from nightbany_tui.engine.play.conclusion import conclude
from nightbany_tui.engine.play.sheet_checks import add_character
from nightbany_tui.journals import is_journal
from nightbany_tui.storage.files import explained, read_toml, unused, write_out
from nightbany_tui.storage.folder import file_stem, home
from nightbany_tui.support.incremental import run_to_end
from nightbany_tui.support.marks import without_targets
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count, fold
from nightbany_tui.workspace.file_commands import PATH, verb
from nightbany_tui.workspace.workspace import Played, Workspace


def _read_who(state: State, text: str) -> list[Character]:
    """Read whose sheets are wanted. The dead and the retired count if they are named alone."""
    if "," in text or fold(text) in EVERYONE:
        return list(PEOPLE.read(state, text))
    return [find_character(state, text)]


@verb("/import party.toml", words("file", PATH, "Sheets in TOML, or a Markdown file or folder"))
def import_file(workspace: Workspace, file: Path) -> Played:
    """Add characters, conditions, hazards, weapons or a journal from a file."""
    return (_import_journal if is_journal(file) else _import_sheets)(workspace, file)


def _import_journal(workspace: Workspace, file: Path) -> Played:
    from nightbany_tui.journals.importing import import_journal
    from nightbany_tui.journals.pieces import subfolders

    turn, inner = workspace.new_turn(), subfolders(file)
    left = (
        f" It left out {count(len(inner), 'subfolder')}, starting with {inner[0]}." if inner else ""
    )
    summary = run_to_end(import_journal(turn, file))
    workspace.commit(turn, f"/import {quote(file.name)}")
    return Played(None, f"Brought in {summary}.{left} /undo takes it all back.")


def _import_sheets(workspace: Workspace, file: Path) -> Played:
    from nightbany_tui.engine.play.weapons import define_weapon
    from nightbany_tui.storage.sheets.reader import read_sheets
    from nightbany_tui.storage.sheets.toml_values import within

    with explained("read", file):
        places = (file, _as_toml(file), home() / "exports" / _as_toml(file))
        file = next((each for each in places if each.is_file()), file)
    document, turn = read_toml(file), workspace.new_turn()
    with within(file.name):
        written = read_sheets(document, turn.state)
        for definition in written.definitions:
            harm.define(turn, definition)
        for weapon in written.weapons:
            define_weapon(turn, weapon)
        for character, conditions in written.sheets:
            with within(character.name):
                harm.give(turn, add_character(turn, character), conditions)
    conclude(turn)
    return workspace.commit(turn, f"/import {quote(str(file))}")


@verb(
    "/sheets",
    words("who", PEOPLE._replace(read=_read_who), "The party, if none is given", required=False),
    option("file", PATH, "A file or a folder. Your exports folder, if none is given"),
    flag("secrets", "Include your secrets"),
    flag("overwrite", "Replace the file if it exists"),
)
def write(
    workspace: Workspace,
    who: list[Character] | None = None,
    file: Path | None = None,
    secrets: bool = False,
    overwrite: bool = False,
) -> str:
    """Write character sheets to a file that /import reads."""
    from nightbany_tui.storage.sheets.writer import write_sheets

    state = seen_by(workspace.history, "referee" if secrets else "players").state
    if hidden := [each.name for each in who or () if each.id not in state.characters]:
        raise Refusal(f"{hidden[0]} is secret. Add secrets, to write that sheet.")
    characters = [state.characters[each.id] for each in who] if who else state.party
    if private := [each.name for each in characters if each.private and not secrets]:
        raise Refusal(f"{private[0]}'s sheet is secret. Add secrets, to write it.")
    if not characters:
        raise Refusal("There is no one in the party yet. Make a character with /pc.")
    name = characters[0].name if who and len(who) == 1 else workspace.title
    noun = "sheets" if len(characters) > 1 else "sheet"
    usual = Path(f"{file_stem(name[:40])} {noun}.toml")
    with explained("write", file or usual):
        if file is None or file.is_dir():
            file = (file or home() / "exports") / usual
            file = file if overwrite else unused(file)
        file = _as_toml(file).absolute()
    if not secrets:
        characters = [replace(each, concept=without_targets(each.concept)) for each in characters]
    text = write_sheets(state, characters)
    write_out(file, text, workspace.path, overwrite=overwrite, remedy="overwrite")
    return f"Wrote {count(len(characters), 'sheet')} to {file}"


def _as_toml(file: Path) -> Path:
    return file if file.suffix or not file.name else file.with_suffix(".toml")
