"""The player's settings, which they write, and the choices that the app remembers for them."""

from contextlib import suppress
from typing import Any, TypeVar

import msgspec
import tomli_w

from nightbany_tui.storage.files import read_toml, write_over
from nightbany_tui.storage.folder import home
from nightbany_tui.support.refusal import Refusal

Shape = TypeVar("Shape", bound=msgspec.Struct)


class Settings(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """settings.toml. The app never writes it, so a player's comments are safe."""

    keys: dict[str, str] = {}
    single_keys: dict[str, str] = {}


class Remembered(msgspec.Struct, frozen=True, omit_defaults=True):
    campaign: str = ""
    theme: str = "night"
    tables: str = ""
    secrets_hidden: bool = False
    wide_story: bool = False


def load_settings() -> Settings:
    return _load("settings.toml", Settings)


def remembered() -> Remembered:
    try:
        return _load("remembered.toml", Remembered)
    except Refusal:
        return Remembered()  # Nothing in it is worth stopping for.


def remember(**choices: Any) -> None:
    before = remembered()
    if (after := msgspec.structs.replace(before, **choices)) != before:
        with suppress(Refusal, UnicodeError):
            text = tomli_w.dumps(msgspec.to_builtins(after))
            write_over(home() / "remembered.toml", text.encode())


def _load(name: str, shape: type[Shape]) -> Shape:
    path = home() / name
    try:
        return msgspec.convert(read_toml(path) if path.exists() else {}, shape)
    except (msgspec.ValidationError, OSError) as error:
        raise Refusal(f"{name}: {error}.") from error
