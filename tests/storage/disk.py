"""Ways for a disk to let a player down."""

import errno
from contextlib import contextmanager
from unittest.mock import patch


@contextmanager
def full_disk():
    """The bytes are taken, and then turn out not to fit."""
    with patch("os.fsync", side_effect=OSError(errno.ENOSPC, "No space left on device")):
        yield


def edit(path, old, new):
    """Change a save as an editor would, and give the number of the line changed."""
    text = path.read_text("utf-8")
    path.write_text(text.replace(old, new, 1), "utf-8")
    return text.count("\n", 0, text.index(old)) + 1


def story(history):
    return [
        event.text for entry in history.standing for event in entry.events if hasattr(event, "text")
    ]
