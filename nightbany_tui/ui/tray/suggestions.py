"""What a line that is story, or that is refused, was probably meant to do."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from nightbany_tui.engine.language.command_words import aliases
from nightbany_tui.engine.language.editable import editable_called
from nightbany_tui.engine.language.essentials import ESSENTIAL_NAMES
from nightbany_tui.engine.language.names import LITTLE_WORDS, named_things
from nightbany_tui.engine.language.parser import find_verb, split_secret
from nightbany_tui.engine.language.refusals import Incomplete, Mistyped, Redirect
from nightbany_tui.engine.language.verbs import NO_ONE, VERBS, Command, Verb
from nightbany_tui.engine.model.secrecy import hidden_first
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.play.conclusion import NoChange
from nightbany_tui.reports.narration.spans import Line, Span, dim
from nightbany_tui.rules.free_dice.parser import looks_like_dice
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import narrow, plain
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.toolkit.line_layout import clickable
from nightbany_tui.ui.verb_traits import traits

_LONGEST = 120  # Characters. Anything longer is prose.
_ASKING = "am are can could did do does had has have is may might should was were will would"
_PRONOUNS = "i me we us you he him she it they them that"
_YES_OR_NO = frozenset(_ASKING.split())
_PLAIN_WORDS = LITTLE_WORDS.union(_PRONOUNS.split())
_OPENING_A_PHRASE = frozenset(["a", "an", "the", *_PRONOUNS.split()])
_NOT_FOR_THE_ORACLE = re.compile(r"\b(you|your|or)\b|[,;:—]|[.!?] +\w+ +\w+ +\w", re.IGNORECASE)
_SENTENCE = re.compile(r"""[.!…,;:—"”’'*_)]$|^["“‘'*_>(]|//|\n""")
_GAME_TERM = re.compile(r"\b(str|dex|vit|int|pre|adv|dis|\w+:\S+)\b| [-+#]\w")


def offer_words(meant: str, after: str = "") -> Line:
    """Say which key plays the line that was meant."""
    words = [Span("^X", "key"), dim(" plays "), Span(meant, "mention")]
    words += [dim(after)] if after else []
    return clickable(words, "/instead")


def form_for(campaign: ShownCampaign, line: str, refusal: Refusal) -> str:
    """Return what to fill a form in from, if a command was refused only for lacking something."""
    prefix, rest = split_secret(line.strip())
    with suppress(Refusal):
        if narrow(rest[:1]) == "/":
            verb, given = find_verb(rest := f"/{rest[1:]}")
            if isinstance(refusal, Incomplete):
                return prefix + rest
            # /edit itself is refused if it needs secrets in view, which its form can have.
            if verb.name == "edit" or (isinstance(refusal, NoChange) and traits(verb).edits):
                state = hidden_first(campaign.state) if prefix else campaign.state
                return "" if editable_called(state, given) is None else f"{prefix}/edit {given}"
    return ""


def refusal_of(campaign: ShownCampaign, line: str) -> Refusal | None:
    try:
        campaign.rehearse(line)
    except Refusal as refusal:
        return refusal
    return None


def as_on_enter(campaign: ShownCampaign, line: str, refusal: Refusal) -> Refusal:
    """Return what Enter would say of a line that lacks something, as it may mean another."""
    if not (isinstance(refusal, Incomplete) and line.split()[1:]):
        return refusal
    from nightbany_tui.engine.language.redirects import redirect

    return redirect(campaign.state, line, refusal, partial(refusal_of, campaign)) or refusal


def correction(campaign: ShownCampaign, line: str, refusal: Refusal) -> str:
    """Return the corrected line that a refusal names, if it would play. A secret one stays so."""
    if isinstance(refusal, Redirect):
        meant = "".join(refusal.lines[:1])
    else:
        meant = refusal.corrected(line) if isinstance(refusal, Mistyped) else ""
    if not meant:
        return ""
    meant = meant if split_secret(meant)[0] else split_secret(line)[0] + meant
    trouble = refusal_of(campaign, meant)
    return "" if trouble and not form_for(campaign, meant, trouble) else meant


def meant_by_story(campaign: ShownCampaign, story: str, *, finished: bool) -> str:
    """Return the command or roll that some story looks like, if it would play and isn't prose."""
    if len(story) > _LONGEST or _SENTENCE.search(story := story.strip()) or not story:
        return ""
    for line in _readings(campaign.state, story, finished=finished):
        try:
            command = campaign.rehearse(line).command
        except Refusal as refusal:
            if " " not in story and form_for(campaign, line, refusal):
                return line
        else:
            if _is_deliberate(campaign.state, story, command):
                return line
    if not finished:
        return ""
    from nightbany_tui.engine.language.redirects import command_in_story

    return command_in_story(campaign.state, story, partial(refusal_of, campaign))


def closing_roll(campaign: ShownCampaign, story: str) -> str:
    """Return the last line of some story, if by itself it would be a roll or a command."""
    before, _, last = story.strip().rpartition("\n")
    # After a //, it is a secret, and mustn't be offered as a public roll.
    is_roll = before and last.startswith(("?", "@", "/")) and "//" not in story
    return last if is_roll and not refusal_of(campaign, last) else ""


def _readings(state: State, story: str, *, finished: bool) -> Iterator[str]:
    """Yield the lines that story could have been meant as, by its first word."""
    first, _, rest = story.partition(" ")
    word = first.lower()
    if word in _YES_OR_NO and "?" in rest:
        if not _NOT_FOR_THE_ORACLE.search(story):
            yield from (f"? {story}", f"@ {story}")
        return
    if word in VERBS or word in aliases():
        # A capital starts a sentence, unless a number or a term follows, or nothing ever does.
        alone = finished and not rest and word in VERBS
        deliberate = first.islower() or alone or re.search(r"\d", rest)
        if deliberate and not _lacks_a_name(state, find_verb(f"/{word}")[0], rest):
            yield f"/{word} {rest}".strip()
    if rest and "=" not in rest and looks_like_dice(first) and not looks_like_dice(story):
        yield f"/roll {story}"
    terse = first.islower() or _GAME_TERM.search(rest) or "? " in rest
    name = plain(word)
    if rest and terse and any(name in plain(e.name).split()[:2] for e in state.in_play):
        yield f"@{story}"


def _names_something(state: State, word: str) -> bool:
    """Say whether a word is a whole word of the name of something in play."""
    wanted = plain(word).strip('@#"')
    named = (
        wanted in plain(each.name).split()
        for _, each in named_things(state, wanted)
        if getattr(each, "open", True)
    )
    return wanted not in _PLAIN_WORDS and any(named)


def _lacks_a_name(state: State, verb: Verb, rest: str) -> bool:
    """Rule out `look around` at once, as refusing it would compare it with every name."""
    kind, word = verb.slots[0].kind if verb.slots else None, rest.partition(" ")[0]
    if not (word and kind and (kind.prefix or kind.hint == "NAME") and not kind.names):
        return False
    is_implied = kind.prefix and kind.only_choice(state)
    return not (is_implied or word in NO_ONE or word.isdigit() or _names_something(state, word))


def _is_deliberate(state: State, story: str, command: Command) -> bool:
    """Say whether story that would play has more to show for it than chance."""
    first, *words = story.split()
    verb, english = command.verb, not _PLAIN_WORDS.isdisjoint(words)
    if command.line.startswith("?"):
        return True
    if command.line.startswith("@"):
        attempt = command.arguments["roll"][0]
        # With no terms it is only a sentence, and so is `ash draws her sword`.
        said = attempt.question.split()
        has_terms = not said or not story.endswith(said[-1].rstrip("."))
        return has_terms and not (said and said[-1].lower() in _PLAIN_WORDS)
    if verb.name == "roll":
        return first.lower() == "roll" or (len(words) < 3 and not english)
    takes_any_words = any(
        (slot.kind.names or slot.kind.hint == "TEXT") and slot.parameter in command.arguments
        for slot in verb.slots
    )
    if traits(verb).takes_roll and verb.name != "fix":
        return "?" in story or story.partition(" ")[2].startswith("@")
    if not takes_any_words or not words:
        return True
    # These are typed so often that `foe goblin` or `scene the crypt` is seldom meant as story.
    is_title = not english and not words[2:] and not words[-1].endswith("s")
    if first in ESSENTIAL_NAMES and (is_title or words[0] in _OPENING_A_PHRASE):
        return True
    if traits(verb).names == "commands":
        return words[0] in VERBS or words[0].removesuffix("s") in VERBS
    is_named = words[0][0].isupper() or _names_something(state, words[0])
    has_terms = not english and bool(re.search(r"\d|\w:\w", story))
    return first.islower() and (is_named or has_terms)
