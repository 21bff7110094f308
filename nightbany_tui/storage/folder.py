"""The player's data folder, and the campaigns in it."""

import os
import re
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote, unquote

from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import fold, read_name, single_line
from nightbany_tui.storage.files import explained, read_bytes, unused, write_new
from nightbany_tui.storage.lock import Lock
from nightbany_tui.storage.save_file import LARGEST_SAVE, create

LONGEST_STEM = 200  # Bytes: file systems allow 255, and side files add to the name.

# Whatever some file system forbids, or gives a meaning of its own.
_UNSAFE = re.compile(r'[%<>:"/\\|?*]|^\.|\.$|^.(?=(?i:on|rn|ux|ul|om\d|pt\d)(\.|$))')


class Listed(NamedTuple):
    title: str
    path: Path
    played: float
    size: int


def home() -> Path:
    if chosen := os.environ.get("NIGHTBANY_HOME"):
        return Path(chosen).expanduser()
    from platformdirs import user_data_path

    return user_data_path("nightbany", appauthor=False)


def shipped(folder: str) -> Path:
    """`themes` or `saves`: inside the package once installed, and beside it in a checkout."""
    package = Path(__file__).resolve().parent.parent
    return package / folder if (package / folder).is_dir() else package.parent / folder


def file_stem(title: str) -> str:
    """A title as a file name on any system. `title_of` undoes it, so no two titles collide."""
    stem = _UNSAFE.sub(lambda found: _escaped(found[0]), read_name(title))
    if len(stem.encode()) > LONGEST_STEM:
        raise Refusal("That name is too long for a file.")
    return stem


def _escaped(letter: str) -> str:
    return f"%{ord(letter):02X}" if letter.isascii() else quote(letter)


def title_of(path: Path) -> str:
    if is_example(path):
        return path.stem.replace("-", " ").title()
    return single_line(unquote(path.stem))


def is_example(path: Path) -> bool:
    return path.resolve() in examples()


def examples() -> list[Path]:
    names = ("the-drowned-bell", "whiteout", "the-salt-road")
    return [path for name in names if (path := shipped("saves") / f"{name}.toml").exists()]


def campaigns(*, archived: bool = False) -> list[Listed]:
    """The most recently played first."""
    found = []
    for path in _shelf(archived).glob("*.toml"):
        if path.is_file():
            status = path.stat()
            title = single_line(unquote(path.stem))
            found.append(Listed(title, path, status.st_mtime, status.st_size))
    return sorted(found, key=lambda each: -each.played)


def locate(campaign: str) -> Path:
    """Where a campaign is, or would be: a path that ends in .toml, or a name in the data folder."""
    if campaign.lower().endswith(".toml"):
        return Path(campaign).expanduser()
    return _named(campaign)


def find(campaign: str) -> Path:
    path = locate(campaign)
    with explained("open", path):
        if path.exists():
            return path
    for example in examples():
        if fold(campaign) in (example.stem, fold(title_of(example))):
            return example
    raise Refusal(f"There is no campaign “{campaign}”. `nightbany list` shows those there are.")


def free_path(title: str, *, archived: bool = False) -> Path:
    path = _named(title, archived)
    if path.exists():
        raise Refusal(
            f"There is already {'an archived' if archived else 'a'} campaign called {title}."
        )
    return path


def new_campaign(campaign: str) -> Path:
    path = locate(campaign)
    with explained("make", path):
        if path.exists():
            raise Refusal(f"There is already a campaign called {title_of(path)}.")
    return create(path)


def playable(path: Path) -> Path:
    """An example is played as a copy in the data folder. One made earlier is carried on."""
    if not is_example(path):
        return path
    copy = _named(title_of(path))
    return copy if copy.exists() else write_new(copy, read_bytes(path, LARGEST_SAVE))


def rename(path: Path, title: str) -> Path:
    same = fold(read_name(title)) == fold(title_of(path))
    return _move(path, path.with_stem(file_stem(title)) if same else free_path(title))


def archive(path: Path, *, restore: bool = False) -> Path:
    return _move(path, unused(_shelf(not restore) / path.name))


def _move(path: Path, to: Path) -> Path:
    lock = Lock(path.resolve())
    try:
        with explained("move", path):
            to.parent.mkdir(parents=True, exist_ok=True)
            return path.rename(to)
    finally:
        lock.release()


def _named(title: str, archived: bool = False) -> Path:
    """Case is ignored, as some file systems ignore it."""
    path = _shelf(archived) / f"{file_stem(title)}.toml"
    wanted = fold(read_name(title))
    same = (each.path for each in campaigns(archived=archived) if fold(each.title) == wanted)
    return path if path.exists() else next(same, path)


def _shelf(archived: bool) -> Path:
    return home() / ("archive" if archived else "campaigns")
