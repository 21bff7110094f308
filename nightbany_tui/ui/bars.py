"""The rows above and below every screen: title, tabs, prompt, and keys or completions."""

from collections.abc import Sequence

from nightbany_tui.engine.model.state import State
from nightbany_tui.reports.narration.name_lookup import NameLookup
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined
from nightbany_tui.reports.summary import chapter_words
from nightbany_tui.ui.toolkit.canvas import Canvas
from nightbany_tui.ui.toolkit.line_layout import cells, chip, flow, gap, spread
from nightbany_tui.workspace.app_commands import SCREENS

_FOOTER = (
    "help",
    "undo",
    "again",
    "commands",
    "quit",
    "find",
    "export",
    "veil",
    "campaigns",
    "theme",
)

# VS Code keeps these keys for itself, so each is shown with the line that does the same.
_WITH_LINE = {"help": "/help", "commands": "Commands /form", "quit": "/quit", "find": "/find"}
_GO = Span(" /go ", "key", "/form go")  # Any screen, for those without function keys.


class TitleBar(Canvas):
    GROUND = "surface"

    def __init__(self, title: str) -> None:
        super().__init__()
        self._title = title
        self._state = State()
        self._screen = ""
        self._flags: Line = ()

    def show(self, state: State, screen: str, flags: Line) -> None:
        self._state, self._screen, self._flags = state, screen, flags
        self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        title = [Span(" ✦ ", "accent"), Span(self._title, "bold", "/go campaigns")]
        chapters = (
            [Span(words, "dim", f"/form {words.split()[0].lower()}")]
            for words in chapter_words(self._state)
            if words
        )
        clock = [*self._flags, Span(f" {self._state.moment()} ", "accent", "/form wait")]
        tabs = [span for name in SCREENS for span in self._tab(name, roomy=width >= 100)]
        if cells([*tabs, _GO]) > width:
            tabs = [span for span in tabs if "key" not in span.tone]
        others = [
            *(
                Span(f" {name.title()} ", self._tone(name, "dim"), f"/go {name}")
                for name in ("stats", "rules")
            ),
            _GO,
        ]
        if cells([*tabs, *others]) > width:
            others = [_GO]
        tabs += [gap(width - cells([*tabs, *others])), *others]
        if not any(span.tone == "accent badge" for span in tabs):
            clock.insert(0, Span(f" {self._screen.title()} ", "accent badge"))
        return [spread(joined([title, *chapters]), clock, width), tabs]

    def _tab(self, name: str, *, roomy: bool) -> list[Span]:
        shortcut = self.base_app.shortcuts[name]
        margin = " " if roomy or name == self._screen else ""
        return [
            Span(f" {shortcut.shown}", self._tone(name, "key dim"), shortcut.line),
            Span(f" {shortcut.label}{margin}", self._tone(name, ""), shortcut.line),
        ]

    def _tone(self, name: str, otherwise: str) -> str:
        return "accent badge" if name == self._screen else otherwise


class Prompt(Canvas):
    def draw(self, width: int, height: int) -> Sequence[Line]:
        return [[Span(" ❯", "key")]]


class KeyBar(Canvas):
    """While a word could be completed, its options take the place of the keys."""

    GROUND = "surface"

    options: Sequence[str] = ()
    chosen = -1

    def __init__(self, names: NameLookup) -> None:
        super().__init__()
        self._names = names

    def offer(self, options: Sequence[str], chosen: int = -1) -> None:
        if (options, chosen) != (self.options, self.chosen):
            self.options, self.chosen = options, chosen
            self.redraw()

    def draw(self, width: int, height: int) -> Sequence[Line]:
        if self.options:
            first = max(self.chosen - 2, 0)
            words = (
                [Span(option, "match" if place == self.chosen else "mention", f"complete {place}")]
                for place, option in enumerate(self.options)
                if place >= first
            )
            return flow([[Span(" Tab", "key")], *words], [width - 2])
        shortcuts = (self.base_app.shortcuts[name] for name in _FOOTER)
        labels = _WITH_LINE | ({} if self._names.secrets else {"veil": "Show secrets"})
        chips = [
            chip(each.shown, labels.get(each.name, each.label), each.line) for each in shortcuts
        ]
        return [
            [gap(1), *(span for span in row if span != dim(" …"))]
            for row in flow(chips, [width - 1])
        ]
