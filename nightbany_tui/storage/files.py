"""Small file chores, with failures put into a player's words."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

import rtoml

from nightbany_tui.rules.refusal import Refusal

LARGEST_TOML = 2 * 1024 * 1024


@contextmanager
def explained(doing: str, path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise Refusal(f"Couldn't {doing} {path}: {error.strerror or error}.") from error


def read_path(text: str) -> Path:
    try:
        return Path(text).expanduser()
    except RuntimeError as error:
        raise Refusal(f"There is no home folder for {text}.") from error


def read_bytes(path: Path, largest: int) -> bytes:
    with explained("read", path):
        if path.exists() and not path.is_file():
            raise Refusal(f"{path} isn't a file.")
        if path.stat().st_size > largest:
            raise Refusal(f"{path.name} is larger than the limit of {largest // 2**20} MB.")
        return path.read_bytes()


def read_toml(path: Path) -> dict[str, Any]:
    """A file that a player writes by hand."""
    data = read_bytes(path, LARGEST_TOML)
    try:
        return rtoml.loads(data.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        raise Refusal(f"{path.name} isn't UTF-8. Save it again as UTF-8.") from error
    except rtoml.TomlParsingError as error:
        lines = str(error).strip().splitlines()
        raise Refusal(f"{path.name}: {': '.join(dict.fromkeys((lines[0], lines[-1])))}") from error


def write_new(path: Path, data: bytes) -> Path:
    """Write a file that isn't there yet. If that fails, none of it is left."""
    with explained("write", path):
        path.parent.mkdir(parents=True, exist_ok=True)
        file = path.open("xb")
        try:
            with file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
        except OSError:
            path.unlink()
            raise
    return path


def write_over(path: Path, data: bytes) -> None:
    """Replace a file in one step, so that a failure leaves the old one. A link stays a link."""
    path = path.resolve()
    with explained("write", path):
        write_new(unused(path.with_name(f".{os.getpid()}.tmp")), data).replace(path)


def write_out(path: Path, text: str, save: Path, *, overwrite: bool, remedy: str) -> None:
    """Write an export. `remedy` is what a player adds to ask for `overwrite`."""
    with explained("write", path):
        if not path.exists():
            write_new(path, text.encode())
        elif not path.is_file():
            raise Refusal(f"{path} isn't a file.")
        elif save.exists() and path.samefile(save):
            raise Refusal(f"{path} is the campaign's own save. Choose another name.")
        elif not overwrite:
            raise Refusal(f"{path} already exists. Add {remedy} to replace it.")
        else:
            write_over(path, text.encode())


def unused(path: Path) -> Path:
    """`path`, or if it is taken, the same with a number."""
    numbered = (path.with_stem(f"{path.stem} {n}") if n > 1 else path for n in count(1))
    return next(each for each in numbered if not each.exists() and not each.is_symlink())
