"""What the line being typed would do."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

from rich.cells import cell_len

from nightbany_tui.engine.commands.dispatch import dice_in
from nightbany_tui.engine.language.names import LITTLE_WORDS
from nightbany_tui.engine.language.parser import find_verb, split_secret
from nightbany_tui.engine.language.refusals import Incomplete
from nightbany_tui.engine.language.secret_halves import secret_half_at, split_halves
from nightbany_tui.engine.language.verbs import Command, Verb
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.answers import DiceOdds, FightEstimate, Prospects
from nightbany_tui.engine.model.descriptions import DESCRIPTIONS
from nightbany_tui.engine.model.events import Entry, Made, Marked, Noted, Rolled, Ticked
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Group, Thing, Tracker
from nightbany_tui.engine.play.offers import offers
from nightbany_tui.engine.systems import system_of
from nightbany_tui.journals import is_journal
from nightbany_tui.reports.narration.marked_text import QUOTE, marked
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.rolls import stakes_words
from nightbany_tui.reports.narration.spans import Line, Span, dim, joined, named, plain_text
from nightbany_tui.rules.clock import span_words
from nightbany_tui.support.marks import may_have_marks
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import count, plain, single_line
from nightbany_tui.ui.actions import EditOutside
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.toolkit.line_layout import chip, cut
from nightbany_tui.ui.toolkit.prose import wrap_prose
from nightbany_tui.ui.tray.content import TrayContent, answer_content, gravest_first
from nightbany_tui.ui.tray.death_risks import with_dice_odds, with_risks
from nightbany_tui.ui.tray.look_preview import looked_up
from nightbany_tui.ui.verb_traits import rewinding_verb, traits

_STYLED = 600  # How many characters at the end of a draft are read for marks.
_SECRET_HALF = "What follows // is secret, and is left out of exports. \\// is two slashes."


def preview(
    campaign: ShownCampaign, line: str, room: int = 70, *, typed: bool = True
) -> TrayContent | None:
    """Say what a line would do. Story that fits in the `room` where it is typed needs nothing.

    Only a line that is `typed`, and not written by a form, has a form or a correction offered.
    """
    if campaign.veiled and (verb := rewinding_verb(line)):
        return _usage(verb)  # The entry that it would act on may be secret.
    try:
        command, turn = campaign.rehearse(line)
    except Refusal as refusal:
        content = _unfinished(split_secret(line)[1], refusal)
        return _with_help(campaign, line, refusal, content) if content and typed else content
    content = _content(campaign, line, room, command, turn)
    secret = turn and turn.secret and all(each.secret for each in turn.earlier)
    return content._replace(secret=True) if content and secret else content


def _content(
    campaign: ShownCampaign, line: str, room: int, command: Command, turn: Turn | None
) -> TrayContent | None:
    verb, narrator, shows = command.verb, campaign.narrator, traits(command.verb).preview
    if shows == "story":
        text = command.arguments["text"]
        styled = _styled_end(narrator, text, room)
        if secret_half_at(text) is not None and not campaign.veiled:
            styled = [[dim(_SECRET_HALF)], *styled]
        if "\n" in text and (offer := story_offer(campaign, line, finished=False)):
            return offer
        if "\n" in text or cell_len(line[: room + 1]) > room:
            return _draft(text)._replace(lines=styled)
        return (
            TrayContent([Span("Story")], styled)
            if styled
            else story_offer(campaign, line, finished=False)
        )
    if shows == "thing":
        return looked_up(narrator, command.arguments["name"]) or _usage(verb)
    if shows == "file" and is_journal(command.arguments["file"]):
        from nightbany_tui.ui.tray.journal_preview import journal_preview

        return journal_preview(campaign, command.arguments["file"])
    if turn is None:
        return _usage(verb)
    if turn.answer:
        return answer_content(campaign.state, turn.answer)
    if shows == "insertion":
        number, text = command.arguments["entry"], command.arguments["text"]
        known = narrator.history.place(number) is not None
        gist = narrator.gist(narrator.history.entry(number)) if known else ""
        where = [dim(f"After entry {number}: " if number else "At the very start"), Span(gist)]
        return _usage(verb, [cut(where, room), *_styled_end(narrator, text, room)])
    if shows == "correction":
        from nightbany_tui.ui.tray.correction_preview import correction_content

        return correction_content(_RehearsalNarrator(narrator, turn), turn)
    content = _rehearsed(narrator, command, turn)
    if shows == "fight" and turn.chanced and turn.state.fight:
        estimate = answer_content(turn.state, FightEstimate(turn.state.fight.id))
        return content._replace(pending=estimate.pending)
    if any(each.attack for each in turn.prospects):
        return content  # Whether a rehearsed attack kills is luck, and its odds give the chance.
    if shows == "offer":
        label = offers(campaign.state)[command.arguments["number"]].label
        content = content._replace(
            title=[Span("Enter", "key"), Span(f" takes this offer: {label}")], advice=()
        )
    if turn.open_ended:
        content = content._replace(lines=[[Span(_vigil_words(turn))]])
    if dice_in(command) and command.faces is None:
        return content._replace(pending=with_dice_odds(campaign, command, content))
    return with_risks(campaign.state, turn, content)


def _rehearsed(narrator: Narrator, command: Command, turn: Turn) -> TrayContent:
    state = narrator.history.state
    if len(turn.prospects) == 1:
        content = answer_content(state, turn.prospects[0])
        roll = turn.state.roll
        toward = state.trackers.get(roll.toward) if roll else None
        if toward:
            aim = [dim(" → "), *cut([named(toward.name)], 16)]
            content = content._replace(upshot=[*content.upshot, *aim])
        notes = [stakes_words(state.stakes), *_reminders(state, roll, toward)] if roll else []
        # What is noted once the roll has been counted could depend on how the dice fell.
        certain = takewhile(lambda each: not isinstance(each, Marked), turn.events)
        notes += [[Span(each.text, "warn")] for each in certain if isinstance(each, Noted)]
        return content._replace(lines=[line] if (line := joined([*content.lines, *notes])) else [])
    if turn.prospects:
        lines = answer_content(state, Prospects(tuple(turn.prospects))).lines
        return _usage(command.verb, [*_uncounted(state, turn.state.roll), *lines])
    if traits(command.verb).preview == "dice":
        return answer_content(state, DiceOdds(command.arguments["dice"]))
    if turn.undo or turn.redo:
        return _usage(command.verb, [[Span(narrator.line_gist(turn.undo or turn.redo))]])
    if turn.chanced:
        return _usage(command.verb)
    events = (*(event for entry in turn.earlier for event in entry.events), *turn.events)
    foreseen = _RehearsalNarrator(narrator, turn).passages(Entry(0, events=events))
    return _usage(command.verb, [*_coming_to_light(turn), *gravest_first(foreseen)])


def _coming_to_light(turn: Turn) -> Iterator[Line]:
    """Yield the descriptions that a line reveals, which may have been written as private notes."""
    for which in sorted(turn.history.state.hidden.keys() - turn.whole.hidden.keys()):
        thing = turn.whole.find(which)
        for words in filter(None, (getattr(thing, field, "") for field in DESCRIPTIONS)):
            yield [Span("Players will read: ", "warn"), Span(single_line(words))]


def _vigil_words(turn: Turn) -> str:
    """Say how a wait for healing may end. Its rehearsal runs on until a clock stops it."""
    words = "Time passes until someone heals, or dies"
    for event in turn.events:
        if isinstance(event, Ticked) and event.ends_wait:
            left = span_words(turn.whole.minute - turn.history.state.minute)
            return f"{words}, or {turn.whole.name(event.clock)} fills in {left}."
    return f"{words}."


def _reminders(state: State, roll: Rolled, toward: Tracker | None) -> Iterator[Line]:
    """Yield what bears on a roll, and isn't in its odds."""
    character = state.characters.get(roll.who)
    if character:
        wounds = system_of(character).wound_traits(state, character)
        if unnamed := [name for name in dict.fromkeys(wounds) if name not in roll.approach.traits]:
            yield [dim("Counts only if named: "), Span(", ".join(unnamed), "warn")]
    yield from _uncounted(state, roll)
    if toward and not roll.helps:
        if toward.time and toward.kind != "downtime":
            yield [dim(f"Each {toward.turn_name} takes {span_words(toward.time)}")]
        if toward.adventure in state.open_ids:
            adventure = state.trackers[toward.adventure]
            left = adventure.due - state.minute
            if adventure.due and left < adventure.time:
                yield [dim(f"The scene takes the adventure's last {span_words(left)}")]
            elif adventure.time:
                yield [dim(f"The whole scene takes at least {span_words(adventure.time)}")]


def _uncounted(state: State, roll: Rolled | None) -> Iterator[Line]:
    """If a roll counts toward nothing, name a group that waits for it or a task it mentions."""
    if roll and roll.who and not (roll.toward or roll.approach.attack):
        said = set(re.findall(r"\w{3,}", plain(roll.question))) - LITTLE_WORDS
        for each in state.open_trackers:
            if isinstance(each, Group) and roll.who in each.waiting:
                yield [dim("To count for the group, add "), Span(f"#{quote(each.name)}", "warn")]
                return
            if word := next((w for w in plain(each.name).split() if w in said), ""):
                yield [
                    dim("To count for "),
                    named(each.name),
                    dim(", add "),
                    Span(f"#{word}", "warn"),
                ]
                return


class _RehearsalNarrator(Narrator):
    """A narrator that also knows the things that the line would make."""

    def __init__(self, narrator: Narrator, turn: Turn) -> None:
        super().__init__(narrator.history)
        self._coming = {e.thing.id: e.thing for e in turn.events if isinstance(e, Made)}

    def thing(self, which: int) -> Thing | None:
        return super().thing(which) or self._coming.get(which)


def story_offer(campaign: ShownCampaign, line: str, *, finished: bool) -> TrayContent | None:
    """Offer to play story as the command, roll or question that it looks like."""
    if line.lstrip()[:1] in "/@?\\" or not line[1:]:
        return None
    from nightbany_tui.ui.tray.suggestions import closing_roll, meant_by_story, offer_words

    roll = closing_roll(campaign, line)
    if not (meant := roll or meant_by_story(campaign, line, finished=finished)):
        return None
    title = [Span("Kept as story" if finished else "Story")]
    offer = offer_words(meant, " after the rest" if roll else " instead")
    return TrayContent(title, [offer], meant=meant)


def with_correction(
    campaign: ShownCampaign, line: str, refusal: Refusal, content: TrayContent
) -> TrayContent:
    """Add an offer of the corrected line that a refusal names, if it names one."""
    from nightbany_tui.ui.tray.suggestions import correction, offer_words

    if not (meant := correction(campaign, line, refusal)):
        return content
    repeated = f"Try “{meant}”."
    lines = ([s.saying(s.text.removeprefix(repeated).lstrip()) for s in e] for e in content.lines)
    offer = offer_words(meant)
    return content._replace(lines=[offer, *filter(plain_text, lines)], meant=meant)


def _styled_end(narrator: Narrator, draft: str, room: int) -> list[Line]:
    """Show the end of a draft as it will read, if its last paragraph has any marks."""
    if not may_have_marks(draft[-_STYLED:]):
        return []
    paragraph = split_halves(draft)[0][-_STYLED:].rstrip().rpartition("\n")[2]
    line = marked(narrator, paragraph)
    if plain_text(line) == paragraph and QUOTE not in line:
        return []
    spare = 2 * room
    for place, span in reversed(list(enumerate(line))):
        if (spare := spare - len(span.text)) < 0:
            line = [dim("…"), span.saying(span.text[-spare:]), *line[place + 1 :]]
            break
    return wrap_prose(line, room)[-2:]


def _draft(text: str) -> TrayContent:
    paragraphs = sum(bool(each.strip()) for each in text.split("\n\n"))
    size = [count(paragraphs, "paragraph")] if paragraphs > 1 else []
    size.append(count(len(text.split()), "word"))
    keys = [
        dim("Ctrl+N starts a paragraph. "),
        *chip("^G", "opens your own editor.", EditOutside()),
    ]
    return TrayContent([Span(f"Story: {', '.join(size)}")], advice=[keys])


def _usage(verb: Verb, lines: Sequence[Line] = (), *, advise: bool = False) -> TrayContent:
    name, _, slots = verb.usage.partition(" ")
    advice = [[Span(verb.plain_about)], [dim(f"For example: {verb.example}")]]
    return TrayContent(
        [Span(name, "bold"), dim(f" {slots}")], lines, advice=advice if advise or not lines else []
    )


def _with_help(
    campaign: ShownCampaign, line: str, refusal: Refusal, content: TrayContent
) -> TrayContent:
    from nightbany_tui.ui.tray.suggestions import as_on_enter, form_for

    refusal = as_on_enter(campaign, line, refusal)
    if form_for(campaign, line, refusal):
        return content._replace(lines=[[Span("Enter", "key"), dim(" opens its form")]])
    return with_correction(campaign, line, refusal, content)


def _unfinished(line: str, refusal: Refusal) -> TrayContent | None:
    """Tell quietly of the trouble with a line that is still being typed."""
    with suppress(Refusal):
        if line.startswith("/"):
            verb, _ = find_verb(line)
            if isinstance(refusal, Incomplete):
                return _usage(verb)
            return _usage(verb, [[Span(str(refusal), "warn")]], advise=True)
    if line.startswith("@") and "?" not in line and len(line.split()) > 1:
        return TrayContent([dim("@WHO does something, traits and terms")], [[dim(str(refusal))]])
    return TrayContent((), [[Span(str(refusal), "warn")]]) if line.strip("\\ ") else None
