"""From the text of a path to a path that this system can use."""

import re
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from nightbany_tui.engine.language import typed_paths
from nightbany_tui.support.refusal import Refusal

# The names that Windows keeps for devices, in any folder and with any suffix.
DEVICE = r"(?i:con|prn|aux|nul|conin\$|conout\$|(com|lpt)[0-9¹²³]) *(\.|$)"


def read_path(text: str) -> Path:
    """Read a path or a `file://` address, and refuse one that wouldn't lead where it says."""
    text = typed_paths.unescape(text)
    if text.startswith("file:///"):
        from urllib.request import url2pathname

        text = Path(url2pathname(text.removeprefix("file://"))).as_posix()
    if typed_paths.WINDOWS:
        _check_for_windows(PureWindowsPath(text))
    elif re.match(typed_paths.WINDOWS_ROOT, text):
        raise Refusal(
            f"{text} is a Windows path, and this isn't Windows. Under WSL, C:\\ is /mnt/c/."
        )
    with suppress(RuntimeError):
        path = Path(text).expanduser()
        # Windows makes up a home folder for any ~name.
        if not (other := re.match(r"~[^/\\]+", text)) or Path(other[0]).expanduser().is_dir():
            return path
    raise Refusal(f"There is no home folder for {text}.")


def _check_for_windows(path: PureWindowsPath) -> None:
    """Refuse the names that Windows would reject, or take for a device or another file."""
    if path.drive.startswith("\\\\.\\"):
        raise Refusal(f"{path} is a device, not a file.")
    for name in path.parts[1:] if path.anchor else path.parts:
        if re.match(DEVICE, name):
            raise Refusal(f"Windows keeps the name {name} for a device. Choose another.")
        if sign := re.search(r'[<>:"|?*]', name):
            raise Refusal(f"On Windows, a name can't have {sign[0]} in it, as “{name}” does.")
        if name != ".." and name.endswith((".", " ")):
            raise Refusal(f"On Windows, a name can't end in a dot or a space, as “{name}” does.")
