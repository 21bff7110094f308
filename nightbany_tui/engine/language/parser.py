"""From a typed line to a command."""

import re
from contextlib import suppress
from typing import Any

from nightbany_tui.engine.language.inferred_secrecy import read_unmarked
from nightbany_tui.engine.language.names import matching, pick_named
from nightbany_tui.engine.language.offer_numbers import is_offer_number, read_offer
from nightbany_tui.engine.language.refusals import (
    Incomplete,
    Mistyped,
    Redirect,
    Unclear,
    with_advice,
)
from nightbany_tui.engine.language.roll_lines import has_terms, read_questions
from nightbany_tui.engine.language.secrecy_words import less_secrecy_word
from nightbany_tui.engine.language.secret_halves import without_half
from nightbany_tui.engine.language.slot_assignment import assign
from nightbany_tui.engine.language.slots import THING
from nightbany_tui.engine.language.tokens import Word, split_faces
from nightbany_tui.engine.language.typed_paths import respell_paths
from nightbany_tui.engine.language.typos import TITLED, check_fillers, check_spacing
from nightbany_tui.engine.language.verbs import VERBS, Command, Place, Scope, Slot, Verb
from nightbany_tui.engine.model.secrecy import hidden_first, public_state
from nightbany_tui.engine.model.state import State
from nightbany_tui.rules.free_dice.parser import looks_like_dice, read_rolls
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import LONGEST_NAME, clean, fold, narrow

LONGEST_STORY = 50_000
LONGEST_COMMAND = 2_000

_AS_STORY = "To keep it all as story, start it with \\."
_AS_A_NOTE = "For a note, write /secret \\ and then the words."
_LOOSE_MARK = lazy_pattern(r"/ |@ [0-9]")  # As in `/ static /` and `@ 0400 the lights come on`.
# `/the party rests` and `/per round` are English, though `/the ember` and `/per Mara` are commands.
_PHRASE = lazy_pattern(
    r"/\s*(?:(?i:the)\s+\S+\s+\S"
    r"|(?i:per)\s+(?:round|turn|roll|hit|scene|session|minute|hour|day|week|character|player)\b)"
)
_VERB = lazy_pattern(r"/\s*(\S*)\s*")


def parse(state: State, line: str, *, public: bool = False) -> Command:
    """Read a line, and decide whether it is secret. With `public`, that is never inferred."""
    if len(line) > LONGEST_STORY:
        raise Refusal(f"A line can have at most {LONGEST_STORY:,} characters.")
    line = _tidied(clean(line))
    prefix, rest = _split_prefix(line)
    if prefix == "secret":
        return _secret_line(state, rest)._replace(line=line, secret=True, by_choice=True)
    verb = VERBS.get(verb_name(line))
    about_secrets = verb is not None and verb.secrecy == "always"
    if public and about_secrets:
        with suppress(Refusal):  # To reveal something in front of the players is the usual way.
            return read_unmarked(state, line, _parse, about_secrets=True)
    if prefix or public:
        command = _parse(public_state(state), rest)
        return command._replace(line=command.line and line, by_choice=True)
    return read_unmarked(state, line, _parse, about_secrets=about_secrets)


def split_secret(line: str) -> tuple[str, str]:
    """Split a line that is being typed into its opening /secret or /public, and the rest."""
    prefix, _ = _split_prefix(line.lstrip())
    head = _VERB.search(line) if prefix else None
    return (line[: head.end()], line[head.end() :]) if head else ("", line)


def _can_be_secret(verb: Verb) -> bool:
    """Say whether /secret may come before a verb. Outside play, it only picks a hidden twin."""
    if verb.scope is not Scope.CAMPAIGN:
        return any(slot.kind is THING for slot in verb.slots)
    return verb.secrecy != "never"


def _tidied(line: str) -> str:
    line = line.strip()
    return narrow(line[0]) + line[1:] if line.startswith(("？", "＠", "／")) else line


def _split_prefix(line: str) -> tuple[str, str]:
    """Return the verb that says who a line is for, if one comes before more, and the rest."""
    name = "" if line.startswith("//") else verb_name(line)
    rest = spelt_out(line)[1] if name in ("secret", "public") else ""
    return (name, _tidied(rest)) if rest else ("", line)


def _secret_line(state: State, line: str) -> Command:
    """Read what follows /secret: a command, a roll or dice, or else a note."""
    state = hidden_first(state)
    if line.startswith("roll ") and looks_like_dice(line.removeprefix("roll ")):
        meant = f"/secret /{line}"
        raise Redirect(f"Try “{meant}”. {_AS_A_NOTE}", [meant])
    if line.startswith("@") and not has_terms(state, line.partition("\n")[0]):
        line = f"\\{line}"
    try:
        command = _parse(state, line)
    except Refusal as refusal:
        if isinstance(refusal, Incomplete) or line.startswith("/") or "\n" in line:
            raise
        for each in refusal.lines if isinstance(refusal, Unclear) else ():
            refusal.args = (str(refusal).replace(f"“{each}”", f"“/secret {each}”"),)
        raise with_advice(refusal, _AS_A_NOTE) from None
    if not _can_be_secret(command.verb):
        raise Refusal(f"/{command.verb.name} can't be secret.")
    return command._replace(verb=VERBS["secret"]) if command.verb.name == "write" else command


def _parse(state: State, line: str) -> Command:
    """Read a line. If it runs to several, the first decides, and no later one is ever run."""
    if line.startswith(("//", "\\//")):  # Story that is all secret, or starts with two slashes.
        line = f"\\{line}"
    if not line.removeprefix("\\"):
        raise Incomplete("Type a line of the story, a question, or a /command.")
    first, _, later = line.partition("\n")
    try:
        command = _slash(state, line) if line.startswith("/") else _shorthand(state, first.strip())
    except Refusal as refusal:
        if later or (_LOOSE_MARK.match(line) and not isinstance(refusal, Incomplete | Mistyped)):
            raise with_advice(refusal, _AS_STORY) from None
        raise
    if command and later and not line.startswith("/"):
        raise Refusal(f"The first line is a roll, and more lines follow it. {_AS_STORY}")
    return command or Command(VERBS["write"], {"text": line.removeprefix("\\").strip()}, "")


def find_verb(line: str) -> tuple[Verb, str]:
    """Return the verb that a line starting with a slash names, and the rest of the line."""
    verb, _, rest = _read_verb(line)
    return verb, rest


def verb_name(line: str) -> str:
    """Return the name of the verb after a line's slash, if any. Any other line counts as a roll."""
    try:
        return find_verb(line)[0].name if line.startswith("/") else "try"
    except Refusal:
        return ""


def _read_verb(line: str) -> tuple[Verb, str, str]:
    """Return a line's verb, the words that its alias stands for as well, and the rest."""
    head = _VERB.match(line)
    if not head or not head[1]:
        raise Incomplete("Name a command. /help lists them.")
    name, rest = head[1][:LONGEST_NAME], line[head.end() :]
    if name in VERBS:
        return VERBS[name], "", rest
    found = [] if _PHRASE.match(line) else matching(name, VERBS.values())
    if len(found) != 1:
        from nightbany_tui.engine.language.command_words import aliases, no_such_command

        if meant := aliases().get(fold(name)):
            name, _, lead = meant.partition(" ")
            return VERBS[name], lead, rest
        if not found:
            raise no_such_command(name)
    return pick_named(name, found, "command"), "", rest


def spelt_out(line: str) -> tuple[Verb, str]:
    """Return a line's verb, and all that it is given, as `/party` gives /go its screen."""
    verb, lead, rest = _read_verb(line)
    return verb, f"{lead} {rest}".strip() if lead else rest


def _shorthand(state: State, line: str) -> Command | None:
    if line.startswith(("?", "@")):
        _check_length(line)
        check_spacing(line)
        text, faces = split_faces(without_half(line))
        return Command(VERBS["try"], {"roll": read_questions(state, text)}, line, faces)
    narrowed = narrow(line)
    if is_offer_number(state, number := narrowed.partition("=")[0].strip()):
        faces = split_faces(line)[1]
        take = Command(VERBS["take"], {"number": read_offer(state, number)}, line, faces)
        return take if faces or number == narrowed else None
    if looks_like_dice(less_secrecy_word(narrowed)):
        raise Refusal(f"To hide a roll, start with /secret. {_AS_STORY}")
    # `d6 = the die we use` is story, and `2d6 = 3 and 4` a slip.
    dice, *faces_typed = re.split("(?<![<>=])=", narrowed, maxsplit=1)
    if not looks_like_dice(dice.strip()) or re.fullmatch(r"\s*[^\s\d]+\s\D+", "".join(faces_typed)):
        return None
    _check_length(line)
    text, faces = split_faces(without_half(line))
    return Command(VERBS["roll"], {"dice": read_rolls(text)}, line, faces)


def _slash(state: State, line: str) -> Command:
    verb, rest = spelt_out(line)
    if not any(slot.kind.paragraphs for slot in verb.slots):
        if "\n" in line:
            raise Refusal(f"/{verb.name} takes one line, and more lines follow it.")
        _check_length(line)
    elif verb.name in TITLED and any(map(verb_name, re.findall(r"\n\s*(/\S+)", line))):
        raise Refusal("A later line is a command too. Enter one command at a time.")
    if verb.scope is Scope.CAMPAIGN and not any(slot.kind.halves for slot in verb.slots):
        without_half(rest)  # Its refusal comes before any about the words that follow the //.
    if verb.takes_faces:
        check_spacing(rest)
    rest, faces = split_faces(rest) if verb.takes_faces else (rest, None)
    found = assign(verb, respell_paths(verb, rest), state).words
    slots = {slot.key: slot for slot in verb.slots}
    for slot in verb.slots:
        if slot.required and slot.key not in found:
            only = "" if slot.place is Place.EACH else slot.kind.only_choice(state)
            if not only:
                raise Incomplete(f"/{verb.name} needs {slot.usage}. For example: {verb.example}")
            found[slot.key] = [Word(in_quotes(only), 0)]
    for key, words in found.items():
        check_fillers(state, verb, slots[key], words)
        if verb.scope is Scope.CAMPAIGN and not slots[key].kind.halves:
            words[:] = [word._replace(raw=without_half(word.raw)) for word in words]
    # In the order typed, which is the order in which their dice are thrown.
    arguments = {slots[key].parameter: _read(state, slots[key], found[key]) for key in found}
    return Command(verb, arguments, line, faces)


def _check_length(line: str) -> None:
    if len(line) > LONGEST_COMMAND:
        raise Refusal(f"A command can have at most {LONGEST_COMMAND:,} characters.")


def _read(state: State, slot: Slot, words: list[Word]) -> Any:
    kind = slot.kind
    if slot.place is Place.PROSE:
        return kind.read(state, words[0].raw)
    if slot.place is Place.WORD and words[1:]:  # A list of names, with spaces after its commas.
        words = [Word("".join(word.raw for word in words), words[0].start)]
    if kind.prefix and slot.place is not Place.LIST:
        words = [word.value if word.raw.startswith(kind.prefix) else word for word in words]
    if slot.place in (Place.OPTION, Place.LIST) and not any(word.raw for word in words):
        raise Incomplete(f"{slot.key}: needs a value, as in {slot.key}:{kind.hint}.")
    if slot.place in (Place.EACH, Place.LIST):
        return tuple(kind.read(state, part) for word in words for part in word.parts)
    if slot.place is Place.MARKED and not kind.fits:
        return tuple(kind.read(state, word.text) for word in words)
    # Among other words, as in Kira "Ghost" Vale, quotation marks are part of the name.
    return kind.read(state, " ".join(word.raw if words[1:] else word.text for word in words))
