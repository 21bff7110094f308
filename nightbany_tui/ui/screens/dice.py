"""The Dice screen: everyone's chances side by side, and the latest rolls."""

from collections.abc import Iterator, Sequence
from itertools import islice

from textual import events

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.events import Entry, Rolled, Threw
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.systems import system_of
from nightbany_tui.reports.narration.spans import Action, Line, Span, dim, named
from nightbany_tui.ui.panes.characters import boon_line
from nightbany_tui.ui.panes.sheet import sheet_sources
from nightbany_tui.ui.screens.chances import chance_rows, roller_word, term_keys, trait_keys
from nightbany_tui.ui.screens.list_view import ListDetailView
from nightbany_tui.ui.secret_marks import mark_if, mark_of
from nightbany_tui.ui.toolkit.card_grid import CardGrid
from nightbany_tui.ui.toolkit.charts import badge
from nightbany_tui.ui.toolkit.line_layout import (
    BLANK,
    cut,
    fit,
    gap,
    heading,
    wrap,
)
from nightbany_tui.ui.toolkit.list_detail import KeyAction, action_for

_ORACLE = 0
_RECENT = 12
_SEARCHED = 300


class DiceView(ListDetailView[int], CardGrid[int]):
    def gather(self, state: State) -> Sequence[int]:
        rollers = (each for each in state.in_play if not (each.private and self.campaign.veiled))
        party_first = sorted(rollers, key=lambda each: each.role != "party")
        return [_ORACLE, *(each.id for each in party_first)]

    def sources(self, item: int) -> object:
        return sheet_sources(self.state, item)

    def family(self, item: int) -> bool | None:
        return self.state.characters[item].role == "party" if item else None

    def label(self, item: int, width: int) -> Line:
        return [*mark_of(self.state, item), named(self.state.name(item) or "Oracle")]

    def detail(self, item: int, width: int) -> list[Line]:
        state = self.state
        rows = chance_rows(state, item, self.label(item, width), width, keyed=item == self.chosen)
        for boon in state.boons_of(item):
            rows += wrap(boon_line(state, boon), width, BLANK, [gap(2)])
        return rows

    def beneath(self, item: int, width: int) -> list[Line]:
        return latest_rolls(self.campaign.history, item, width)

    def action_for_key(self, event: events.Key) -> Action | None:
        traits = trait_keys(self.state, self.chosen or _ORACLE)
        pressed = None if self.campaign.read_only else action_for(traits, event)
        return pressed or super().action_for_key(event)

    def key_actions(self, item: int | None) -> list[KeyAction]:
        roller = roller_word(self.state, item or _ORACLE)
        if attributes := system_of(self.state.characters.get(item or _ORACLE)).attributes:
            quick = [KeyAction(e[0], e[:3].upper(), f"{roller} term:{e}") for e in attributes]
        else:
            terms = term_keys(self.state, item or _ORACLE)
            quick = [each._replace(label=each.label.capitalize()) for each in terms]
        return [
            KeyAction("Enter", "Roll…", f"/form try {roller}"),
            *quick,
            KeyAction("f", "Free dice", "/form roll"),
            KeyAction("a", "Again", "/again"),
            KeyAction("w", "Reroll", "/reroll"),
            KeyAction("o", "Overrule", "/form overrule"),
            *(
                KeyAction("c", "Fix", f"/form fix {entry.number} {roller if item else ''}")
                for entry, _ in islice(_results(self.campaign.history, item or _ORACLE), 1)
            ),
            KeyAction("k", "Stakes", "/form stakes"),
            KeyAction("r", "Rules", "/go rules", only_looks=True),
        ]


def latest_rolls(history: History, who: int, width: int) -> list[Line]:
    recent = list(islice(_recent(history, who, width), _RECENT)) or [[dim("None yet.")]]
    return [heading(f"{history.state.name(who) or 'Oracle'}'s latest rolls", width), *recent]


def _results(history: History, who: int) -> Iterator[tuple[Entry, Rolled | Threw]]:
    """Yield someone's results that stand, latest first. Free dice are the oracle's."""
    for entry in history.standing[: -_SEARCHED - 1 : -1]:
        for event in reversed(entry.events):
            if isinstance(event, Rolled):
                if event.who == who and not history.superseding(event, entry):
                    yield entry, event
            elif isinstance(event, Threw) and not (who or history.is_corrected(event, entry)):
                yield entry, event


def _recent(history: History, who: int, width: int) -> Iterator[Line]:
    for entry, event in _results(history, who):
        mark = mark_if(history.state.hidden_entries.get(entry.number, event.secret))
        if isinstance(event, Rolled):
            faces = dim(f"{' '.join(map(str, event.faces)):<5} ")
            question = Span(history.state.questions.get(event.id, event.question))
            yield cut([*fit([badge(event.outcome)], 11), faces, *mark, question], width)
        else:
            total = fit([Span(f" {event.total}", "total")], 11)
            yield cut([*total, dim(f"{event.notation:<6} "), *mark, Span(event.label)], width)
