"""Themes: TOML files of colours, and the style that each gives to a tone of text."""

from dataclasses import replace
from pathlib import Path

import msgspec
from rich.style import Style
from textual.color import Color, ColorParseError
from textual.theme import BUILTIN_THEMES, Theme

from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.storage.files import read_toml
from nightbany_tui.storage.folder import home, shipped
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import single_line

DEFAULT_THEME = "night"


class Colours(msgspec.Struct, forbid_unknown_fields=True):
    dark: bool
    background: str
    surface: str
    selection: str
    rule: str
    dim: str
    text: str
    accent: str
    name: str
    idea: str
    good: str
    warn: str
    bad: str
    ladder: dict[str, str]


class ThemeStyles:
    """A theme in use. A tone may be several words, and later ones are laid over earlier."""

    def __init__(self, name: str, colours: Colours) -> None:
        self.name = name
        self.colours = colours
        self._styles: dict[str, Style] = {}
        self._tones = _tones(colours)

    def style(self, tone: str) -> Style:
        if tone not in self._styles:
            layers = (self._tones[word] for word in ("plain", *tone.split()))
            self._styles[tone] = Style.combine(layers)
        return self._styles[tone]

    def for_textual(self) -> Theme:
        colours = self.colours
        return Theme(
            name=f"nightbany-{self.name}",
            primary=colours.accent,
            foreground=colours.text,
            background=colours.background,
            surface=colours.surface,
            panel=colours.selection,
            dark=colours.dark,
            variables={
                "border": colours.accent,
                "text-disabled": colours.dim,
            },
        )


def theme_files() -> dict[str, Path]:
    """Find the themes by name. A player's own take the place of those shipped."""
    folders = (shipped("themes"), home() / "themes")
    files = (path for folder in folders for path in sorted(folder.glob("*.toml")))
    return {single_line(path.stem): path for path in files}


def load_theme(name: str) -> ThemeStyles:
    if (path := theme_files().get(name)) is None:
        raise Refusal(f"There is no theme “{name}”.")
    return _read(path, name)


class ColourlessStyles(ThemeStyles):
    """A theme that keeps the terminal's own colours, for NO_COLOR."""

    def __init__(self, styles: ThemeStyles) -> None:
        super().__init__(styles.name, styles.colours)
        self._tones = {tone: style.without_color for tone, style in self._tones.items()}

    def for_textual(self) -> Theme:
        return replace(BUILTIN_THEMES["ansi-dark"], name="nightbany-plain")


def default_theme() -> ThemeStyles:
    return _read(shipped("themes") / f"{DEFAULT_THEME}.toml", DEFAULT_THEME)


def _read(path: Path, name: str) -> ThemeStyles:
    """Read a theme. What it leaves out comes from night, or for a light theme, from day."""
    written = {key.lower(): value for key, value in read_toml(path).items()}
    base = read_toml(shipped("themes") / f"{'night' if written.get('dark', True) else 'day'}.toml")
    try:
        colours = msgspec.convert(base | written, Colours)
        if strange := colours.ladder.keys() - base["ladder"].keys():
            raise Refusal(f"{path.name}: the ladder has no “{min(strange)}”.")
        colours.ladder = {
            key: _hex(path, key, value) for key, value in (base["ladder"] | colours.ladder).items()
        }
        for field, value in msgspec.structs.asdict(colours).items():
            if isinstance(value, str):
                setattr(colours, field, _hex(path, field, value))
    except msgspec.ValidationError as error:
        raise Refusal(f"{path.name}: {error}.") from error
    return ThemeStyles(name, colours)


def _hex(path: Path, key: str, colour: str) -> str:
    try:
        return Color.parse(colour.strip().lower()).hex6
    except (ColorParseError, ValueError, OverflowError) as error:
        raise Refusal(f"{path.name}: {key} = “{single_line(colour)}” isn't a colour.") from error


def _tones(colours: Colours) -> dict[str, Style]:
    return {
        "plain": Style(color=colours.text, bgcolor=colours.background),
        "page": Style(bgcolor=colours.background),
        "surface": Style(bgcolor=colours.surface),
        "selected": Style(bgcolor=colours.selection),
        "rule": Style(color=colours.rule),
        "dim": Style(color=colours.dim),
        "accent": Style(color=colours.accent),
        "heading": Style(color=colours.accent, bold=True),
        "key": Style(color=colours.accent, bold=True),
        "name": Style(color=colours.name, bold=True),
        "mention": Style(color=colours.name),
        "question": Style(italic=True),
        "idea": Style(color=colours.idea),
        "secret": Style(color=colours.idea),
        "good": Style(color=colours.good),
        "warn": Style(color=colours.warn),
        "bad": Style(color=colours.bad),
        "die": Style(bold=True),
        "total": Style(color=colours.accent, bold=True),
        "dropped": Style(color=colours.dim),
        "italic": Style(italic=True),
        "link": Style(color=colours.name, underline=True),
        "bold": Style(bold=True),
        "struck": Style(color=colours.dim, strike=True),
        "badge": Style(bold=True, reverse=True),
        "marked": Style(reverse=True),
        "match": Style(color=colours.accent, reverse=True),
        **{each.slug: Style(color=colours.ladder[each.slug]) for each in Outcome},
    }
