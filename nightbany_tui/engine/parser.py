"""From a typed line to a command."""

import re
from collections import defaultdict
from collections.abc import Collection
from typing import Any, NamedTuple

import nightbany_tui.engine.commands  # noqa: F401 - fills the table of verbs
from nightbany_tui.engine.names import either, matches, nearest, pick, pick_word
from nightbany_tui.engine.questions import read_question
from nightbany_tui.engine.slips import check_flag, check_name, check_spacing
from nightbany_tui.engine.slots import STORY
from nightbany_tui.engine.state import State
from nightbany_tui.engine.verbs import VERBS, Command, Place, Slot, Verb
from nightbany_tui.engine.words import Word, check_quotes, split, split_faces
from nightbany_tui.rules.nightsky import ATTRIBUTES
from nightbany_tui.rules.notation import looks_like_dice, read_rolls
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import LONGEST_NAME, clean, fold, narrow

LONGEST_STORY = 50_000
LONGEST_COMMAND = 2_000

_POSITIONAL = (Place.WORD, Place.WORDS, Place.EACH, Place.PROSE)
_IN_FULL = {name[:3]: name for name in ATTRIBUTES} | {"attr": "attribute"}
_VERB = re.compile(r"/\s*(\S*)\s*")


class Incomplete(Refusal):
    """Nothing is wrong with the line so far, but it needs more."""


def parse(state: State, line: str) -> Command:
    if len(line) > LONGEST_STORY:
        raise Refusal(f"A line can have at most {LONGEST_STORY:,} characters.")
    line = clean(line).strip()
    if line.startswith(("？", "＠", "／")):
        line = narrow(line[0]) + line[1:]
    if not line.removeprefix("\\"):
        raise Incomplete("Type a line of the story, a question, or a /command.")
    if line.startswith("/") and (command := _slash(state, line)):
        return command
    # Several paragraphs are always story, so that nothing pasted is ever run.
    if not line.startswith("\\") and "\n" not in line and (command := _shorthand(state, line)):
        return command
    return Command(VERBS["write"], {"text": line.removeprefix("\\").strip()}, "")


def find_verb(line: str) -> tuple[Verb, str]:
    """The verb that a line starting with a slash names, and the rest of it."""
    head = _VERB.match(line)
    if not head or not head[1]:
        raise Incomplete("Name a command. /help lists them.")
    name = head[1][:LONGEST_NAME]
    if not (found := matches(name, list(VERBS.items()))):
        raise _no_such_verb(name)
    return pick(name, found, "command"), line[head.end() :]


def _no_such_verb(name: str) -> Refusal:
    """It may be a slip for a verb, or else a word for what one does."""
    doing = [
        f"/{verb.name}"
        for verb in VERBS.values()
        if fold(name) in re.findall(r"\w{4,}", verb.about.lower())
    ]
    if close := nearest(name, list(VERBS), 0.75 if doing else 0.55):
        return Refusal(f"There is no command “{name}”. Did you mean /{close}?")
    advice = f"Try {either(doing)}." if doing else "/help lists them."
    return Refusal(f"There is no command “{name}”. {advice}")


def _shorthand(state: State, line: str) -> Command | None:
    if line.startswith(("?", "@")):
        _check_length(line)
        check_spacing(line)
        text, faces = split_faces(line)
        return Command(VERBS["try"], {"roll": read_question(state, text)}, line, faces)
    if offer := re.fullmatch(r"([0-9])\s*(=.*)?", narrow(line)):
        faces = split_faces(line)[1]
        take = Command(VERBS["take"], {"number": int(offer[1])}, line, faces)
        return take if faces or not offer[2] else None
    # `d6 = the die we use` is story, and `2d6 = 3 and 4` a slip.
    dice, *faces_typed = re.split("(?<![<>=])=", narrow(line), maxsplit=1)
    if not looks_like_dice(dice.strip()) or re.fullmatch(r"\s*[^\s\d]+\s\D+", "".join(faces_typed)):
        return None
    _check_length(line)
    text, faces = split_faces(line)
    return Command(VERBS["roll"], {"dice": read_rolls(text)}, line, faces)


def _slash(state: State, line: str) -> Command | None:
    try:
        verb, rest = find_verb(line)
    except Refusal:
        if "\n" in line:
            return None
        raise
    if not (verb.topic == "Story" and any(slot.kind is STORY for slot in verb.slots)):
        if "\n" in line:
            return None
        _check_length(line)
    if verb.rolls:
        check_spacing(rest)
    rest, faces = split_faces(rest) if verb.rolls else (rest, None)
    found = assign(verb, rest, state)
    arguments = {}
    for slot in verb.slots:
        if slot.key in found.words:
            arguments[slot.parameter] = _read(state, slot, found.words[slot.key])
        elif slot.required:
            arguments[slot.parameter] = _only_choice(state, verb, slot)
    return Command(verb, arguments, line, faces)


def _check_length(line: str) -> None:
    if len(line) > LONGEST_COMMAND:
        raise Refusal(f"A command can have at most {LONGEST_COMMAND:,} characters.")


class Assignment(NamedTuple):
    words: dict[str, list[Word]]
    last: Slot | None  # The slot that the last word went to.


def assign(verb: Verb, text: str, state: State | None = None) -> Assignment:
    """Which slot each word fills. With a state, a name isn't mistaken for a shortened flag."""
    found: dict[str, list[Word]] = defaultdict(list)
    queue = [slot for slot in verb.slots if slot.place in _POSITIONAL]
    slot = None
    words = split(text)
    for place, word in enumerate(words):
        if queue and queue[0].place is Place.PROSE:
            slot = queue[0]
            found[slot.key].append(Word(text[word.start :], word.start))
            break
        check_quotes(word)
        last = slot
        begun = bool(queue) and queue[0].key in found
        slot = _keyed(verb, word)
        # A name being given is literal.
        if not slot and (begun or not queue or not queue[0].required):
            naming = begun and queue[0].place is Place.WORDS
            names = queue[0].kind.choices(state) if state and queue and not naming else ()
            slot = _flag(verb, word, names, naming=naming)
        if slot:
            if slot.place is Place.OPTION and slot.key in found:
                raise Refusal(f"{slot.key}: is given twice.")
            if slot.place is Place.FLAG and last and last.place is Place.WORDS:
                check_flag(slot, word)
            found[slot.key].append(word.value if slot.place in (Place.OPTION, Place.LIST) else word)
            continue
        if last and last.place is Place.LIST and words[place - 1].raw.endswith((",", ":")):
            slot = last  # A list may have spaces after its colon and its commas.
        elif not queue:
            raise Refusal(f"“{word.text}” is one word too many. {verb.usage}")
        else:
            slot = queue.pop(0) if queue[0].place is Place.WORD else queue[0]
        if slot.place is Place.WORDS:
            check_name(verb, words, place, found.get(slot.key, []))
        found[slot.key].append(word)
    return Assignment(dict(found), slot)


def _keyed(verb: Verb, word: Word) -> Slot | None:
    """The option or marked slot that claims a word."""
    for slot in verb.slots:
        if slot.pattern and slot.pattern.fullmatch(word.raw):
            return slot
    options = {slot.key: slot for slot in verb.slots if slot.place in (Place.OPTION, Place.LIST)}
    if word.key and options:
        fits = any(key.startswith(word.key) for key in options)
        # `strength:` and `skills:` are the same options, spelt out.
        longer = [key for key in options if f"{_IN_FULL.get(key, key)}s".startswith(word.key)]
        if longer and not fits:
            return options[longer[0]]
        if word.value.raw or fits:
            return options[pick_word(word.key, options, "option")]
    return None


def _flag(verb: Verb, word: Word, names: Collection[str], *, naming: bool) -> Slot | None:
    """The flag that a word spells or starts. Within a name, as in Ned Night, a capital is not."""
    flags = {slot.key: slot for slot in verb.slots if slot.place is Place.FLAG}
    text = word.raw.lower()
    if text in flags:
        return flags[text]
    started = [(key, slot) for key, slot in flags.items() if key.startswith(text)]
    if not started or len(text) < 3 or (naming and not word.raw.islower()):
        return None
    rivals: list[tuple[str, Slot | None]] = matches(text, [(name, None) for name in names])
    return pick(text, [*rivals, *started], "option")


def _read(state: State, slot: Slot, words: list[Word]) -> Any:
    kind = slot.kind
    if slot.place is Place.PROSE:
        return kind.read(state, words[0].raw)
    if kind.prefix and slot.place is not Place.LIST:
        words = [word.value if word.raw.startswith(kind.prefix) else word for word in words]
    if slot.place in (Place.OPTION, Place.LIST) and not any(word.raw for word in words):
        raise Incomplete(f"{slot.key}: needs a value, as in {slot.key}:{kind.hint}.")
    if slot.place in (Place.EACH, Place.LIST):
        return tuple(kind.read(state, part) for word in words for part in word.parts)
    if slot.place is Place.MARKED:
        return tuple(kind.read(state, word.text) for word in words)
    # Among other words, as in Kira "Ghost" Vale, quotation marks are part of the name.
    return kind.read(state, " ".join(word.raw if words[1:] else word.text for word in words))


def _only_choice(state: State, verb: Verb, slot: Slot) -> Any:
    """With one character, or one open task, there is no need to name it."""
    choices = slot.kind.choices(state) if slot.kind.prefix and slot.place is not Place.EACH else ()
    if len(choices) != 1:
        raise Incomplete(f"/{verb.name} needs {slot.usage}. For example: {verb.example}")
    return slot.kind.read(state, choices[0])
