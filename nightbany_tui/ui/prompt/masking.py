"""Which part of a typed line the players mustn't read, while secrets are hidden."""

import re
from collections.abc import Callable, Iterator
from contextlib import suppress

from msgspec.structs import replace

from nightbany_tui.engine.language.names import matches, named_things
from nightbany_tui.engine.language.parser import find_verb, parse
from nightbany_tui.engine.language.secret_halves import secret_half_at
from nightbany_tui.engine.language.slot_assignment import assign
from nightbany_tui.engine.language.slots import ENTRY
from nightbany_tui.engine.language.tokens import split
from nightbany_tui.engine.language.verbs import VERBS, Place, Slot, Verb
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import narrow, nearest
from nightbany_tui.ui.shown_campaign import ShownCampaign
from nightbany_tui.ui.verb_traits import traits
from nightbany_tui.workspace import Workspace

_COMMAND = lazy_pattern(r"\s*[/／]\s*(\S+)\s+")
_ROLL = lazy_pattern(r"\s*[@?＠？]")
_LINK_WITH_WORDS = lazy_pattern(r"\[\[(?=[^\[\]|]*\|)")  # Players are shown only its words.
_MOST_WORDS = 40  # Of a roll that is refused. Each costs two readings of the line, at every key.


class Masking:
    """Finds where a line's secrets start. That takes both the real state and the shown one."""

    def __init__(self, campaign: ShownCampaign, workspace: Workspace) -> None:
        self._campaign = campaign
        self._workspace = workspace
        self._played: dict[str, int] = {}  # What these named may since have been renamed or gone.
        self._latest: tuple[str, State, int] | None = None

    def start(self, line: str) -> int | None:
        """Return the place from which a line is masked, or None if all of it can be shown."""
        if not (line and self._campaign.veiled):
            return None
        state = self._workspace.state
        if not (self._latest and self._latest[0] == line and self._latest[1] is state):
            self._latest = line, state, self._played.get(line, self._start(line))
        return self._latest[2] if self._latest[2] < len(line) else None

    def covers(self, line: str) -> bool:
        return self.start(line) is not None

    def keep(self, line: str) -> None:
        """Have a line that is about to be played masked in the same way when it is recalled."""
        if (start := self.start(line)) is not None:
            self._played[line] = start

    def _start(self, line: str) -> int:
        half = secret_half_at(line)
        starts = [len(line) if half is None else half + len("//")]
        starts += (found.end() for found in _LINK_WITH_WORDS.finditer(line))
        if command := _COMMAND.match(line):
            starts += (command.end() + at for at in self._in_command(command, line[: starts[0]]))
        elif (roll := _ROLL.match(line)) and self._rolls_on_secrets(line):
            starts.append(roll.end())
        return min(starts)

    def _in_command(self, command: re.Match[str], line: str) -> Iterator[int]:
        """Yield the places, after a command's verb, at which something secret starts."""
        name, rest = narrow(command[1]).lower(), line[command.end() :]
        try:
            verb, _ = find_verb(f"/{name}")
        except Refusal:
            from nightbany_tui.engine.language.command_words import ranked

            meant = [each.verb.name for each in ranked(name)]
            meant += filter(None, [nearest(name, list(VERBS), 0.55)])
            if any(traits(VERBS[each]).masked for each in meant):
                yield 0
            return
        if traits(verb).masked:
            yield 0
        elif traits(verb).reads_notes and rest.strip() and not self._names_public(rest):
            yield 0  # Whether or not it names a secret, so that the mask tells nothing.
        elif verb.name == "public":
            yield self._start(rest)
        elif traits(verb).names == "commands":
            inner = f"/{rest.removeprefix('/')}"
            yield self._start(inner) - len(inner) + len(rest)
        else:
            masked = traits(verb).masked_options
            yield from (word.value.start for word in split(rest) if word.key in masked)
            if named := list(self._hidden_names(verb, rest)):
                yield min(named)
            elif (self._rolls_on_secrets if traits(verb).takes_roll else self._is_secret)(line):
                yield 0

    def _names_public(self, text: str) -> bool:
        name = " ".join(word.text for word in split(text))
        return bool(matches(name, named_things(self._campaign.state, name)))

    def _hidden_names(self, verb: Verb, rest: str) -> Iterator[int]:
        """Yield where each word starts that means something to the referee alone."""
        with suppress(Refusal):
            words = assign(verb, rest, self._workspace.state).words
            for slot in verb.slots:
                for word in words.get(slot.key, ()) if slot.place is not Place.PROSE else ():
                    if self._is_hidden(slot, word.text):
                        yield word.start

    def _is_hidden(self, slot: Slot, word: str) -> bool:
        if slot.kind is ENTRY and _accepts(ENTRY.read, self._workspace.state, word):
            number = ENTRY.read(self._workspace.state, word)
            stands = self._workspace.history.place(number) is not None
            return stands and self._campaign.history.place(number) is None
        return self._only_referee_can_read(slot.kind.read, word)

    def _is_secret(self, line: str) -> bool:
        """Say whether a whole line would be played in secret for something that it names."""
        state = self._workspace.state
        with suppress(Refusal):
            command = parse(state, line)
            follows = command.verb.follows_secret
            return command.secret and not (follows and follows(state, command.arguments))
        return False

    def _rolls_on_secrets(self, line: str) -> bool:
        """Say whether a roll names something hidden, even if a later word is unfinished."""
        if _accepts(parse, self._shown(), line):
            return self._is_secret(line)
        beginnings = (line[: word.end] for word in split(line)[:_MOST_WORDS])
        return any(self._only_referee_can_read(parse, each) for each in (line, *beginnings))

    def _only_referee_can_read(self, read: Callable[[State, str], object], text: str) -> bool:
        return not _accepts(read, self._shown(), text) and _accepts(
            read, self._workspace.state, text
        )

    def _shown(self) -> State:
        """Return the shown state, with a blank sheet for each person who has one in secret.

        Masking their names would point them out.
        """
        shown, sheets = self._campaign.state, self._workspace.state.characters
        unseen = (each for each in sheets.values() if each.id in shown.lore)
        blank = {e.id: Character(e.id, e.name, game=e.game, role="cast") for e in unseen}
        return replace(shown, characters={**shown.characters, **blank}) if blank else shown


def _accepts(read: Callable[[State, str], object], state: State, text: str) -> bool:
    with suppress(Refusal):
        read(state, text)
        return True
    return False
