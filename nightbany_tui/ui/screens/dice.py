"""The Dice screen: everyone's odds at a glance, and the latest rolls."""

from collections.abc import Iterator, Sequence
from itertools import islice

from nightbany_tui.engine.language.roll_lines import split_terms
from nightbany_tui.engine.language.roll_terms import LIKELIHOODS, read_terms
from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.events import Entry, Rolled, Threw
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach
from nightbany_tui.engine.play.dice_plan import plan
from nightbany_tui.engine.systems import system_of
from nightbany_tui.reports.narration.spans import Line, Span, dim, named
from nightbany_tui.rules.ladder import Outcome, success
from nightbany_tui.rules.nightsky import ATTRIBUTES, DIFFICULTIES
from nightbany_tui.rules.roll_methods import odds_of
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.text import percent
from nightbany_tui.ui.screens.list_view import ListDetailView
from nightbany_tui.ui.secret_marks import mark_if, mark_of
from nightbany_tui.ui.toolkit.charts import badge
from nightbany_tui.ui.toolkit.line_layout import BLANK, clickable, cut, fit, gap, heading
from nightbany_tui.ui.toolkit.list_detail import KeyAction

_ORACLE = 0
_COLUMN = 13
_LABEL = 13
_RECENT = 12
_SEARCHED = 300
_ORACLE_KEYS = dict(zip("LleuU", LIKELIHOODS, strict=True))
_BANY_KEYS = {"l": "term:expert", "e": "term:even", "u": "term:untrained"}


class DiceView(ListDetailView[int]):
    LIST_SHARE = 0.18

    def gather(self, state: State) -> Sequence[int]:
        return [
            _ORACLE,
            *(each.id for each in state.in_play if not (each.private and self.campaign.veiled)),
        ]

    def label(self, item: int, width: int) -> Line:
        return [*mark_of(self.state, item), named(self.state.name(item) or "Oracle")]

    def detail(self, item: int, width: int) -> list[Line]:
        character = self.state.characters.get(item)
        table = self._tests(item) if system_of(character).attributes else self._pools(item, width)
        recent = latest_rolls(self.campaign.history, item, width)
        note = [dim("click one to roll it")]
        return [heading("Odds now", width, note), *table, *recent]

    def key_actions(self, item: int | None) -> list[KeyAction]:
        roller = self._roller(item or _ORACLE)
        character = self.state.characters.get(item or _ORACLE)
        if attributes := system_of(character).attributes:
            quick = [
                KeyAction(name[0], name[:3].upper(), f"{roller} term:{name}") for name in attributes
            ]
        else:
            terms = (_BANY_KEYS if item else _ORACLE_KEYS).items()
            quick = [KeyAction(key, _label(t).capitalize(), f"{roller} {t}") for key, t in terms]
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

    def _roller(self, who: int) -> str:
        return f"@{quote(self.state.name(who))}" if who else "?"

    def _pools(self, who: int, width: int) -> list[Line]:
        names = (Span(f"{each.words.replace(' ', ''):>8}", each.slug) for each in Outcome)
        rows: list[Line] = [[gap(_LABEL), *names]]
        for term in (_BANY_KEYS if who else _ORACLE_KEYS).values():
            approach = read_terms(self.state, None, "", split_terms(term)).approach
            way = plan(self.state, who, approach, None).way
            odds = odds_of(way)
            row = [Span(_label(term).ljust(_LABEL), "bold")]
            row += [Span(f"{percent(each):>8}") for each in odds]
            if width > 90:
                row += [Span(f"{percent(success(odds)):>7} yes", "bold"), dim(f"  {way.words}")]
            rows.append(clickable(row, f"{self._roller(who)} {term}"))
        return rows

    def _tests(self, who: int) -> list[Line]:
        rows: list[Line] = [
            [gap(9), *(dim(f"{f'{name} {dc}':>{_COLUMN}}") for name, dc in DIFFICULTIES.items())]
        ]
        for attribute in ATTRIBUTES:
            row = [Span(f"{attribute:<9}", "bold")]
            for difficulty in DIFFICULTIES.values():
                way = plan(
                    self.state, who, Approach(attribute=attribute, difficulty=difficulty), None
                ).way
                line = f"{self._roller(who)} term:{attribute} dc:{difficulty}"
                row.append(Span(f"{percent(success(odds_of(way))):>{_COLUMN}}", "", line))
            rows.append(row)
        return rows


def _label(term: str) -> str:
    return term.removeprefix("term:")


def latest_rolls(history: History, who: int, width: int) -> list[Line]:
    recent = list(islice(_recent(history, who, width), _RECENT)) or [[dim("None yet.")]]
    return [BLANK, heading("Latest rolls", width), *recent]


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
            faces = dim(f"{' '.join(map(str, event.faces)):<6}")
            question = Span(history.state.questions.get(event.id, event.question))
            yield cut([*fit([badge(event.outcome)], 11), faces, *mark, question], width)
        else:
            total = fit([Span(f" {event.total}", "total")], 11)
            yield cut([*total, dim(f"{event.notation:<6} "), *mark, Span(event.label)], width)
