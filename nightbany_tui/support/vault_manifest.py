"""The file in which an exported vault lists the notes that were written there, and for whom."""

from pathlib import Path

import msgspec

MANIFEST = "nightbany-vault.json"


class Manifest(msgspec.Struct, frozen=True):
    campaign: str
    began: str  # When its first entry was played, which tells apart two campaigns of one name.
    secrets: bool
    # By a note's path, the digests of what was written. There are two while it is being replaced.
    notes: dict[str, list[str]]


def read_manifest(folder: Path) -> Manifest | None:
    """Return a folder's manifest, if it has one. A damaged one raises ValueError."""
    path = folder / MANIFEST
    return msgspec.json.decode(path.read_bytes(), type=Manifest) if path.is_file() else None
