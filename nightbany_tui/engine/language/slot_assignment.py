"""Deciding which slot each word of a command fills. Every word fills one, or is refused."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence

from msgspec import Struct

from nightbany_tui.engine.language.names import (
    EVERYONE,
    known_run,
    matches,
    matching_words,
    pick,
    pick_word,
)
from nightbany_tui.engine.language.new_name_checks import check_new_name
from nightbany_tui.engine.language.refusals import Unknown
from nightbany_tui.engine.language.tokens import Word, check_quotes, split
from nightbany_tui.engine.language.typos import check_flag, check_name
from nightbany_tui.engine.language.verbs import Place, Slot, ValueKind, Verb
from nightbany_tui.engine.model.state import State
from nightbany_tui.rules.nightsky import ATTRIBUTES
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.quoting import in_quotes, quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import nearest, plain

_POSITIONAL = (Place.WORD, Place.WORDS, Place.EACH, Place.PROSE)
_KEYED = (Place.OPTION, Place.LIST)
_IN_FULL = {name[:3]: name for name in ATTRIBUTES} | {"attr": "attribute"}
_MOST_WORDS = 12  # In a value that is typed without quotes.
_WITH_A_UNIT = lazy_pattern(r"([0-9]+(?:,[0-9]{3})*)([^\W\d]+)")


class Assignment(Struct, frozen=True):
    words: dict[str, list[Word]]
    last: Slot | None  # The slot that the last word went to.


def assign(verb: Verb, text: str, state: State | None = None) -> Assignment:
    """Share the words of `text` among a verb's slots. With a state, names that exist come first."""
    return _Assigner(verb, text, state).run()


class _Assigner:
    def __init__(self, verb: Verb, text: str, state: State | None) -> None:
        self._verb = verb
        self._text = text
        self._state = state
        self._words = split(text)
        self._at = 0
        self._queue = [slot for slot in verb.slots if slot.place in _POSITIONAL]
        self._found: dict[str, list[Word]] = defaultdict(list)
        self._last: Slot | None = None
        self._known: set[str] = set()  # The slots that hold a name that exists.

    def run(self) -> Assignment:
        while self._at < len(self._words):
            self._last = self._fill_next()
        for slot in self._verb.slots:
            if slot.place is Place.WORDS and slot.key in self._found.keys() - self._known:
                for amount in (each for each in self._verb.slots if each.kind.units):
                    self._split_unit(slot, amount)
                    self._check_signed(slot, amount)
                if self._state and slot.kind.names:
                    check_new_name(self._state, self._verb, slot, self._found[slot.key])
            if slot.key in self._found and (clashes := self._found.keys() & set(slot.excludes)):
                raise Refusal(
                    f"{slot.key} leaves no use for {min(clashes)}. Give one or the other."
                )
        return Assignment(dict(self._found), self._last)

    def _fill_next(self) -> Slot:
        """Give the next word, or the next few, to the slot that they belong in."""
        word, head = self._words[self._at], self._queue[0] if self._queue else None
        if head and head.place is Place.PROSE:
            self._found[head.key].append(Word(self._text[word.start :], word.start))
            self._at = len(self._words)
            return head
        check_quotes(word)
        last = self._last
        listing = last and last.place is Place.LIST and self._previous.raw.endswith((",", ":"))
        if last and listing and not self._option(word):
            return self._take(last, 1)  # A list may have spaces after its colon and its commas.
        if head and (name := self._known_name(head, head.kind)):
            self._known.add(head.key)
            return self._take(head, len(split(name.raw)), name)
        if head and self._may_skip(head) and self._known_name(head, self._queue[1].kind):
            self._queue.pop(0)
            return self._fill_next()
        if slot := self._marked() or self._keyed() or self._flag(word, head):
            return slot
        if head and head.place is Place.EACH and head is last and word.raw in ("and", "&"):
            self._at += 1
            return head
        if head is None:
            raise Unknown(f"“{word.text}” is one word too many. {self._verb.usage}", word.text)
        if self._may_skip(head) and self._is_no_name(head, word):
            self._queue.pop(0)
            return self._fill_next()
        if head.place is Place.WORDS:
            check_name(self._verb, self._words, self._at, self._found.get(head.key, []))
            self._known.discard(head.key)
        elif self._state and head.kind.names and not word.quoted:
            self._check_not_a_member(word)
        return self._take(head, 1)

    @property
    def _previous(self) -> Word:
        return self._words[self._at - 1]

    def _run(self, count: int) -> Word:
        """Return the next `count` words as one."""
        first, last = self._words[self._at], self._words[self._at + count - 1]
        return Word(self._text[first.start : last.end], first.start)

    def _take(self, slot: Slot, count: int, word: Word | None = None) -> Slot:
        self._found[slot.key].append(word or self._run(count))
        self._at += count
        if slot.place is Place.WORD and not (slot.kind.prefix and self._previous.raw[-1] == ","):
            self._queue.remove(slot)
        return slot

    def _known_name(self, slot: Slot, kind: ValueKind) -> Word | None:
        """Find a name that exists in the words ahead, as that wins over any other reading."""
        if not self._state or (slot.place is Place.WORDS and slot.key in self._found):
            return None
        in_part = slot.place is Place.WORD and kind is slot.kind
        ahead, state = self._ahead(kind.prefix), self._state
        names = kind.choices_like(state, ahead[0])
        if not (count := known_run(ahead, names, in_part=in_part)):
            return None
        run = self._run(count)
        return run if run.raw in names else run._replace(raw=run.raw.removesuffix(":"))

    def _ahead(self, prefix: str = "") -> list[str]:
        first, *others = (word.raw for word in self._words[self._at : self._at + _MOST_WORDS])
        return [first.removeprefix(prefix), *others]

    def _longest(self, slot: Slot, skip: int = 0) -> int:
        """Count the most words ahead that make one value, less the first `skip` letters."""
        most = 1
        for word in self._words[self._at + 1 : self._at + _MOST_WORDS]:
            if word.key or word.quoted or word.raw[0].isupper():
                break
            most += 1
        fits = slot.kind.fits
        counts = range(most, 0, -1)
        return next((n for n in counts if fits and fits(self._run(n).raw[skip:].strip())), 0)

    def _marked(self) -> Slot | None:
        word = self._words[self._at]
        for slot in self._verb.slots:
            shaped = slot.pattern and slot.pattern.fullmatch(word.raw)
            if not shaped or self._starts_a_name(slot, word):
                continue
            if count := self._longest(slot) if slot.kind.fits else 1:
                if slot.kind.fits and slot.key in self._found:
                    raise Refusal(
                        f"Give one {slot.key}. If a number is part of the name, quote the name."
                    )
                return self._take(slot, count)
        return None

    def _choices(self, slot: Slot) -> Sequence[str]:
        return slot.kind.choices(self._state) if self._state else ()

    def _starts_a_name(self, slot: Slot, word: Word) -> bool:
        """Say whether what could be an amount starts a name that exists, as ten does tent."""
        waiting = [s for s in self._queue if s.place is Place.WORDS and s.key not in self._found]
        if not (slot.kind.units and waiting) or word.raw.isdigit():
            return False
        return any(plain(name).startswith(plain(word.raw)) for name in self._choices(waiting[0]))

    def _keyed(self) -> Slot | None:
        word = self._words[self._at]
        if not (slot := self._option(word)):
            return None
        if slot.place is Place.OPTION and slot.key in self._found:
            raise Refusal(f"{slot.key}: is given twice.")
        count = self._longest(slot, len(word.key) + 1) or 1
        value = self._run(count).value
        return self._take(slot, count, Word(value.raw.lstrip(), value.start))

    def _option(self, word: Word) -> Slot | None:
        options = {slot.key: slot for slot in self._verb.slots if slot.place in _KEYED}
        if not (word.key and options):
            return None
        fits = any(key.startswith(word.key) for key in options)
        if self._verb.secrecy == "always" and not fits:
            return None  # In `/reveal person:Anselm`, the key says which Anselm.
        if "vit" in options and word.key in ("con", "wis", "cha") and word.value.raw.isdigit():
            raise Refusal(f"There is no attribute “{word.key}”. Give str, dex, vit, int and pre.")
        # `strength:` and `skills:` are the same options, spelt out.
        longer = [key for key in options if f"{_IN_FULL.get(key, key)}s".startswith(word.key)]
        if longer and not fits:
            return options[longer[0]]
        return options[pick_word(word.key, options, "option")] if word.value.raw or fits else None

    def _flag(self, word: Word, head: Slot | None) -> Slot | None:
        """Take the flag that a word spells or starts. The first word of a name is literal."""
        begun = head is not None and head.key in self._found
        if head and head.required and not begun:
            return None
        naming = head is not None and begun and head.place is Place.WORDS
        names = self._choices(head) if head and not naming else ()
        if not (slot := _spelt_flag(self._verb, word, names, naming=naming)):
            return None
        if self._last and self._last.place is Place.WORDS:
            check_flag(slot, self._previous, word)
        return self._take(slot, 1)

    def _may_skip(self, slot: Slot) -> bool:
        """Say whether a slot is for the only character, or the only group, who needn't be named."""
        unfilled = slot.place is Place.WORD and slot.key not in self._found and self._queue[1:]
        return bool(unfilled and self._state and slot.kind.only_choice(self._state))

    def _is_no_name(self, slot: Slot, word: Word) -> bool:
        """Say whether `word` is neither a name for `slot` nor a likely slip for one."""
        state = self._state
        assert state
        only, known = slot.kind.only_choice(state), self._queue[1].kind.choices(state)
        signed = word.raw.startswith(slot.kind.prefix)
        if (
            signed
            or plain(word.text) in EVERYONE
            or matching_words(word.text.split(",")[0], [only])
        ):
            return False
        if matching_words(word.text, known):
            return True
        names = [each.name for each in state.people] + [c.name for c in state.characters.values()]
        return not (
            any(plain(word.text) in (plain(name), plain(name).split()[0]) for name in names)
            or nearest(word.text, only.split(), 0.65)
            or known_run(self._ahead()[1:], known)
        )

    def _split_unit(self, slot: Slot, amount: Slot) -> None:
        """Read `10gp` as ten of gp, unless the line has another amount, or that is a name."""
        words = self._found[slot.key]
        glued = [word for word in words if _WITH_A_UNIT.fullmatch(word.raw)]
        if amount.key in self._found or not glued:
            return
        if not words[1:] and matching_words(words[0].raw, self._choices(slot)):
            return
        word, others = glued[0], [each for each in words if each is not glued[0]]
        number, unit = re.split(r"(?<=[0-9])(?=[^\W\d])", word.raw, maxsplit=1)
        name = " ".join(each.text for each in others)
        if others and not plain(name).startswith(plain(unit).removesuffix("p") or "p"):
            whole = in_quotes(" ".join(each.raw for each in words))
            raise Refusal(
                f"Write {quote(name)} {number}, or {unit} {number}, or {whole} as a name."
            )
        self._found[amount.key] = [Word(number, word.start)]
        self._found[slot.key] = others or [Word(unit, word.start + len(number))]

    def _check_signed(self, slot: Slot, amount: Slot) -> None:
        """Refuse `/gain kit +2 dagger`, where the sign may belong to a new name."""
        first, name = self._found[slot.key][0], " ".join(w.text for w in self._found[slot.key])
        for word in self._found.get(amount.key, ()) if self._state else ():
            leads = word.raw[0] == "+" and word.end < first.start
            if leads and not matching_words(first.text, self._choices(slot)):
                whole = f'"{word.raw} {name}"'
                raise Refusal(f"Write {quote(name)} {word.raw[1:]}, or {whole} as a name.")

    def _check_not_a_member(self, word: Word) -> None:
        """Refuse `/group kit bo ash`, which would make a group called kit and leave Kit out."""
        assert self._state
        names = [*EVERYONE, *_IN_FULL, *(plain(each.name) for each in self._state.in_play)]
        if any(each.place is Place.EACH for each in self._queue) and plain(word.raw) in names:
            raise Refusal(
                f"/{self._verb.name} takes a name of its own first, as in {self._verb.example}. "
                f"To call it {word.raw}, quote that."
            )


def _spelt_flag(verb: Verb, word: Word, names: Collection[str], *, naming: bool) -> Slot | None:
    """Find the flag that a word starts. Within a name, as in Ned Night, a capital starts none."""
    flags = {slot.key: slot for slot in verb.slots if slot.place is Place.FLAG}
    text = word.raw.lower()
    if text in flags:
        return flags[text]
    started = [(key, slot) for key, slot in flags.items() if key.startswith(text)]
    if not started or len(text) < 3 or (naming and not word.raw.islower()):
        return None
    rivals: list[tuple[str, Slot | None]] = matches(text, [(name, None) for name in names])
    return pick(text, [*rivals, *started], "option")
