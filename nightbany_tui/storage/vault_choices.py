"""The vaults that this computer keeps in step with a save. A fork or a copy starts with none."""

import os
from pathlib import Path
from zlib import crc32

import msgspec

from nightbany_tui.storage.backups import computer_name, keeping


class SessionNote(msgspec.Struct, frozen=True):
    digest: str
    links: dict[int, str]  # The note of each thing that it mentions.
    unmatched: bool  # It has a `[[Name]]` that is no one's yet.


class Progress(msgspec.Struct, frozen=True):
    """How far a vault has been written, so that earlier sessions needn't be worded again."""

    entry: int = 0
    played: str = ""  # When that entry was, which shows that the save hasn't been replaced.
    style: str = ""  # The version and the options, on which every note depends.
    names: str = ""  # A digest of the things' paths.
    sessions: dict[str, SessionNote] = {}


class VaultChoice(msgspec.Struct, frozen=True):
    folder: str
    campaign: str  # Its title when the vault was last written.
    secrets: bool = False
    brief: bool = False
    progress: Progress = Progress()


def choices_file(save: Path) -> Path:
    """Return where they are listed. A data folder may be shared by several computers."""
    return keeping(save) / f"vaults-{crc32(os.fsencode(computer_name())):08x}.json"


def chosen_vaults(save: Path) -> list[VaultChoice]:
    try:
        return msgspec.json.decode(choices_file(save).read_bytes(), type=list[VaultChoice])
    except (OSError, ValueError):
        return []
