"""The dice tray: the odds of the line being typed, or else the latest result and its offers."""

from collections.abc import Sequence
from functools import cache, lru_cache, partial

from msgspec.structs import replace

from nightbany_tui.engine.log.campaign import Update
from nightbany_tui.engine.model.events import Entry, Rolled, Threw
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Tracker, stake
from nightbany_tui.engine.play.offers import ASIDE, offers, other_offers, roll_offers
from nightbany_tui.reports.narration.fights import attack_words
from nightbany_tui.reports.narration.passage import SECRET_MARK
from nightbany_tui.reports.narration.rolls import cast_words, passed_word, roll_words, throw_words
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined, named, verdict
from nightbany_tui.rules.ladder import LADDER_TOP
from nightbany_tui.rules.nightsky import Check
from nightbany_tui.ui.secret_marks import SECRET
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.toolkit.charts import badge
from nightbany_tui.ui.toolkit.dice_art import ArtSize, DiceArt
from nightbany_tui.ui.toolkit.line_layout import (
    BLANK,
    cells,
    chip,
    cut,
    filled,
    fit,
    flow,
    gap,
    inset,
    rule,
    wrap,
)
from nightbany_tui.ui.tray.content import gravest_first, is_grave
from nightbany_tui.ui.tray.content_panel import ContentPanel, content_rows
from nightbany_tui.ui.tray.offer_rows import offer_chips, overview, roster, steps

_TALL = 5  # Rows that a die with pips needs.
_ROOM_FOR_BOLD = 105
_LEAST_FOR_NOTES = 32
_INVITATION = (
    ("?", "asks the oracle", "?"),
    ("@name", "rolls for a character", "/form try"),
    ("2d6", "rolls any dice", "/form roll"),
    ("/", "starts a command", "/form"),
)


class Tray(ContentPanel):
    LEAST = (56, 5)

    def __init__(self, campaign: ShownCampaign) -> None:
        super().__init__()
        self._campaign = campaign
        self._narrator = campaign.narrator
        self._read_offers(campaign.state)
        campaign.subscribe(self._changed)

    def _changed(self, update: Update) -> None:
        self._read_offers(self._campaign.state)
        if self.content:
            self.put(None)
        else:
            self.redraw()

    def _read_offers(self, state: State) -> None:
        self._state = state
        with_offers = not self._campaign.read_only
        self._roster = cache(partial(roster, state))  # Every key redraws it.
        # When several rolls have offers, they are listed roll by roll.
        self._by_roll = with_offers and state.offers_by_roll
        found = other_offers(state) if self._by_roll else offers(state) if with_offers else {}
        self._offers = offer_chips(found)
        latest = state.latest
        is_shown = isinstance(latest, Rolled) and state.recent(latest.id)
        if found.keys() - {ASIDE} and state.roll and not is_shown:
            # What is shown is a later idea, or the dice of a teammate whose reroll was traded for.
            whose = [dim(f"{state.roller_name(state.roll)}'s offers:")]
            self._offers.insert(int(ASIDE in found), whose)
        if with_offers and state.idea:
            self._offers.append(chip("/keep", "with a name", "/form keep"))

    def draw(self, width: int, height: int) -> Sequence[Line]:
        width, room = width - 2, height - 1
        latest, content = self._state.latest, self.content
        right: Line = ()
        if self._by_roll and (place := self._listed()) is not None:
            content = None
            title, right, rows = self._draw_round(place, width, room)
        elif content:
            title = content.title
            crowded = content.alarm or (content.odds and content.lines)
            busy = content.wants_a_face or content.offer_list
            spare = 0 if busy else 1 if crowded else 2
            if content.refused or content.meant:
                needed = sum(len(wrap(line, width)) for line in content.lines)
                spare = min(spare, max(room - needed, 0))
            on_offer = self._offer_rows(width, spare)
            rows = filled(content_rows(content, width, room - len(on_offer)), room - len(on_offer))
            rows += on_offer
        elif isinstance(latest, Rolled):
            title, rows = self._rolled(latest, width, room)
        elif isinstance(latest, Threw):
            title, rows = self._threw(latest, width, room)
        elif latest and latest.asked and (draws := self._campaign.history.latest_draws())[1:]:
            told = self._narrator.passages(Entry(0, events=tuple(draws)))
            title, on_offer = [Span("Tables")], flow(self._offers, [width])
            rows = [row for each in told for row in wrap(each.line, width)]
            rows = [*filled(rows, room - len(on_offer)), *on_offer]
        elif latest and (told := self._narrator.passages(Entry(0, events=(latest,)))):
            *source, idea = (each for each in told[0].line if each != SECRET_MARK)
            title, on_offer = source, self._offer_rows(width, 2)
            rows = [*filled(wrap([idea], width), room - len(on_offer)), *on_offer]
        else:
            title, rows = BLANK, [BLANK, *flow((chip(*each) for each in _INVITATION), width, 3)]
            rows += self._offer_rows(width, room - len(rows))
        title = [*SECRET, *title] if title and self._state.public_play and not content else title
        lead = [Span("Dice", "heading", "/go dice"), Span(" ─ " if title else "", "rule")]
        return inset(
            [content.head(width, lead) if content else rule([*lead, *title], width, right), *rows]
        )

    def _offer_rows(self, width: int, height: int) -> list[Line]:
        """Return at most `height` rows of offers, or of the rolls that they belong to."""
        rows = flow(self._offers, [width] * height)
        return rows + self._roster(width, height - len(rows)) if self._by_roll else rows

    def _listed(self) -> int | None:
        """Say which of several rolls to list the offers of: 0 for all, or None for none."""
        if self.content:
            return self.content.offer_list.place if self.content.offer_list else None
        if not isinstance(latest := self._state.latest, Rolled):
            return None
        places = (n for n, each in enumerate(self._state.rolls, 1) if each.roll.id == latest.id)
        return next(places, 0) if latest.amended else 0

    def _draw_round(self, place: int, width: int, height: int) -> tuple[Line, Line, list[Line]]:
        """Return the title, its right-hand end and the rows, for one of several rolls or all."""
        state = self._state
        entry = self._campaign.history.standing[-1]
        events = tuple(filter(is_grave, entry.events))
        grave = joined(each.line for each in self._narrator.passages(replace(entry, events=events)))
        aside = flow(self._offers, [width])
        if not place:
            toward = map(state.trackers.get, dict.fromkeys(e.roll.toward for e in state.rolls))
            standing = joined(map(_standing, filter(None, toward)))
            hint = [dim("a number lists their offers")]
            return grave or standing, hint, overview(state, width, height - len(aside)) + aside
        roll = state.rolls[place - 1].roll
        title = [named(state.roller_name(roll)), gap(1), verdict(roll.outcome), gap(2)]
        title += roll_words(roll, state.name(roll.against.who) if roll.against else "")
        rows = flow([*offer_chips(roll_offers(state, place)), *self._offers], [width] * height)
        rows = rows or [[dim("Nothing is on offer for this roll.")]]
        if grave and len(rows) < height:
            rows.insert(0, cut(grave, width))
        return title, steps(state, place), rows

    def _rolled(self, roll: Rolled, width: int, height: int) -> tuple[Line, list[Line]]:
        name = self._narrator.name
        title = [
            named(name(roll.who) if roll.who else "Oracle"),
            Span(f"  {roll.question}", "question"),
        ]
        if attack := roll.approach.attack:
            title.insert(1, Span(f" {attack_words(roll.who, attack, name)}"))
        art = _art(DiceArt.of(roll), width, height)
        dice = roll_words(roll, name(roll.against.who) if roll.against else "")
        notes: list[Line] = [dice]
        if meaning := stake(roll.stakes, roll.outcome):
            notes.insert(0, [Span(meaning, "idea")])
        notes = self._with_effects(roll, notes)
        # A d20's face says little without its sum, so the art gives way sooner than cut that.
        whole = [*notes[: notes.index(dice)], cast_words(roll.way, roll.cast, ())]
        if rows := self._around(art, notes, width, height, whole * isinstance(roll.way, Check)):
            return title, rows
        on_offer = flow(self._offers, [width] * (height - 1))
        words = wrap(joined(notes), width, [badge(roll.outcome), gap(2)])
        if words[(room := height - len(on_offer)) :]:
            words[room - 1 :] = [cut([*words[room - 1], dim(" …")], width)]
        return title, [*words, *on_offer]

    def _threw(self, threw: Threw, width: int, height: int) -> tuple[Line, list[Line]]:
        art = _art(DiceArt.of(threw), width, height)
        title = [named(threw.notation), Span(f"  {threw.label}")]
        dice = [*throw_words(threw), *([] if threw.passed is None else [passed_word(threw.passed)])]
        return title, self._around(art, self._with_effects(threw, [dice]), width, height)

    def _with_effects(self, result: Rolled | Threw, notes: list[Line]) -> list[Line]:
        """Add what followed from the latest line's only result, with the gravest of it first."""
        for entry in self._campaign.history.standing[-1:]:
            if [each for each in entry.events if isinstance(each, type(result))] == [result]:
                passages = [p for p in self._narrator.passages(entry) if p.event is not result]
                grave = sum(is_grave(each.event) for each in passages)
                followed = gravest_first(passages)
                return [*followed[:grave], *notes, joined(followed[grave : grave + 3])]
        return notes

    def _around(
        self,
        art: list[Line],
        notes: list[Line],
        width: int,
        height: int,
        whole: Sequence[Line] = (),
    ) -> list[Line]:
        """Set offers under the art, or else beside it too, and notes in what is left.

        It returns nothing if the art leaves no room for every offer, and for the first notes
        as far as they must be `whole`.
        """
        left = max(map(cells, art)) + 3
        side = width - left
        widths = [side] * len(art) + [width] * (height - len(art))
        written = ([BLANK] if height > _TALL else []) + [
            row for note in notes if note for row in wrap(note, side)
        ]
        shown = min(len(written), len(art))
        least = (height > _TALL and bool(whole)) + sum(len(wrap(each, side)) for each in whole)
        for start in (len(art), *range(shown, least - 1, -1)) if least <= len(art) else ():
            on_offer = flow(self._offers, widths[start:])
            if not self._offers or (on_offer and self._offers[-1][-1] in on_offer[-1]):
                break
        else:
            return []
        if written[start:] and start and written[start - 1]:
            written[start - 1] = cut([*written[start - 1], dim(" …")], side)
        rows = filled([*filled(written, start), *on_offer], height)
        return [[*fit(art[y], left), *row] if y < len(art) else row for y, row in enumerate(rows)]


def _standing(tracker: Tracker) -> Line:
    if tracker.open:
        return [named(tracker.name), Span(f" at {tracker.progress} of {LADDER_TOP}")]
    return [named(tracker.name), Span(" ended: "), verdict(tracker.outcome)]


@lru_cache(maxsize=64)
def _art(art: DiceArt, width: int, height: int) -> list[Line]:
    """Draw the dice, if they fit, and the result in large letters."""
    size, bold = ArtSize.LARGE if height > _TALL else ArtSize.SMALL, width > _ROOM_FOR_BOLD
    rows = art.draw(size, bold=bold)
    fits = cells(rows[0]) <= width - _LEAST_FOR_NOTES
    return rows if fits else art._replace(faces=()).draw(size, bold=bold)
