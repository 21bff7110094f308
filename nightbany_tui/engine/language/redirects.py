"""Choosing the line to offer in place of one that was refused, or that was kept as story."""

import re
from collections.abc import Callable, Iterator
from itertools import islice

from msgspec.structs import replace

from nightbany_tui.engine.language.clues import Guess, is_idle
from nightbany_tui.engine.language.command_words import aliases, is_clue, pointers, ranked
from nightbany_tui.engine.language.guesses import MOST_WORDS, SHEET_COMMANDS, guesses, pointed_to
from nightbany_tui.engine.language.names import ACTIONS
from nightbany_tui.engine.language.parser import parse, split_secret, verb_name
from nightbany_tui.engine.language.refusals import (
    Incomplete,
    Mistyped,
    NearMiss,
    Redirect,
    Unclear,
    Undecided,
    Unknown,
)
from nightbany_tui.engine.language.secrecy_words import less_secrecy_term, less_secrecy_word
from nightbany_tui.engine.language.tokens import split_faces
from nightbany_tui.engine.language.verbs import VERBS, Scope
from nightbany_tui.engine.log.public_words import FalseSecrecy
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Approach
from nightbany_tui.rules.free_dice.parser import looks_like_dice
from nightbany_tui.support.quoting import quote
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, nearest

Fault = Callable[[str], Refusal | None]  # Rehearses a line, and returns what stops it.

_LONGEST = 200  # Characters. A longer line is no guess at a command.
_MOST_TRIED = 10  # Each costs a rehearsal.
_SETTING = r"/set |/(?!r|try).*[A-Za-z]{3}=[0-9]"  # Its = gives a value, and no faces.
# The pointers word these rolls better than the two readings of a statement do.
_OUT_OF_ORDER = r"(?i)@\S+ (str|dex|vit|int|pre) |.* (secret|secretly|hidden|blind)$"
# The only other commands that may be offered for one that was understood, and broke a rule.
_STAND_INS = {
    "reroll": ["again"],
    "person": ["look", "sheet", "note"],
    "place": ["look", "note"],
    "thread": ["note"],
    "pc": ["look"],
    "give": ["gain"],
    "fix": ["counter", "sheet"],
}


def redirect(state: State, line: str, refusal: Refusal, fault: Fault) -> Refusal | None:
    """Find the line that a refused one may have meant. Only one with no `fault` is offered."""
    prefix, typed = split_secret(line.strip())
    if typed.startswith("!") and not fault(meant := f"{prefix}/{typed[1:]}"):
        return Redirect(f"Try “{meant}”.", [meant])
    if not prefix and (hidden := _as_a_secret(state, typed, refusal, fault)):
        return hidden
    if looks_like_dice(typed):
        typed = f"/roll {typed}"
    if len(typed) > _LONGEST or "\n" in typed or "//" in typed or not typed.startswith(("/", "@")):
        return None
    if prefix.strip("/ ").lower() in aliases():
        return None
    if not fault(line):
        return None  # The trouble is with the dice or the save, and not with the words.
    refused = _RefusedLine(state, prefix + typed, refusal)
    if isinstance(refusal, Unclear) and typed[0] == "@" and not re.match(_OUT_OF_ORDER, typed):
        lines = (prefix + each + refused.faces for each in refusal.lines)
        if playable := [each for each in lines if not fault(each)]:
            return Redirect(str(refusal), playable)
    return None if refused.needs_no_guess() else refused.best_guess(fault)


def _as_a_secret(state: State, line: str, refusal: Refusal, fault: Fault) -> Refusal | None:
    """Answer a line that asks for secrecy in its own way. No public line is then offered."""
    if isinstance(refusal, FalseSecrecy) and ":" in refusal.mark:
        before, _, after = line.partition(refusal.mark)
        if refusal.mark[0] in "([" and (end := re.search(r"[)\]]([.!?]?)$", after)):
            before, after = before and f"{before.rstrip()}{end[1]} ", after[: end.start()]
        meant = (
            f"{before}// {after.lstrip()}"
            if before.strip("\\-*> ")
            else f"/secret \\{after.lstrip()}"
        )
        return refusal if fault(meant) else Redirect(str(refusal), [meant])
    if is_roll := line.startswith(("@", "?")):
        rest = less_secrecy_term(line)
    else:
        verb = VERBS.get(verb_name(line))
        rest = less_secrecy_word(line) if verb and verb.secrecy == "optional" else ""
    if not rest or not fault(line):
        return None
    if trouble := fault(meant := f"/secret {rest}"):
        said = Refusal(f"That would be “{meant}”. {trouble}")
        return redirect(state, meant, trouble, fault) or said
    # Which trait “secret” is spelt most like is of no interest.
    reason = "" if is_roll else f" {refusal}"
    return Redirect(f"Try “{meant}”.{reason}", [meant])


class _RefusedLine:
    """A refused line, taken apart as its /secret, its first word or @, its text and its faces."""

    def __init__(self, state: State, line: str, refusal: Refusal) -> None:
        self.state, self.line, self.refusal = state, line, refusal
        self.prefix, typed = split_secret(line.strip())
        self.faces = "" if re.match(_SETTING, typed) else typed.removeprefix(split_faces(typed)[0])
        typed = re.sub("(?i)^@the +", "@", typed.removesuffix(self.faces))
        self.head, self.text = "@", typed[1:]
        if typed[0] == "/":
            self.head, _, self.text = typed[1:].strip().partition(" ")
        self.word, self.verb = fold(self.head), verb_name(typed)
        self._seen = {_essence(typed), _essence(f"/{self.verb} {self.text}")}
        self._lacks_dice = self.verb == "roll" and not re.search("[0-9]", self.text)

    def needs_no_guess(self) -> bool:
        """Say whether the command's own refusal is the better answer, as for a misspelt name."""
        refusal = self.refusal
        if not self.verb:
            return False
        if isinstance(refusal, Undecided) or (self.faces and self.verb not in ("try", "roll")):
            return True
        if isinstance(refusal, Mistyped | NearMiss) and self.word == "@":
            return True
        if isinstance(refusal, Mistyped) and " " not in refusal.typed:
            close = nearest(refusal.typed, refusal.meant.strip('"').split(), 0.65)
            ordinary = is_clue(refusal.typed, "latest") or refusal.typed in pointers()
            return bool(close) and not ordinary and not refusal.typed.endswith("'s")
        names = [part for each in self.state.in_play for part in fold(each.name).split()]
        return isinstance(refusal, Incomplete) and fold(self.text) in ("", *names)

    def best_guess(self, fault: Fault) -> Refusal | None:
        """Offer the first guess that would play; or failing that, say what stops the likeliest."""
        obstacle = None
        for guess in self._fitting_guesses():
            if obstacle and guess.line.startswith("/write"):
                continue  # What stops a command says more than an offer to keep it as story.
            meant = self.prefix + guess.line.removeprefix("/secret " if self.prefix else "")
            meant += self.faces
            if meant.endswith(",") and not fault(meant[:-1]):
                meant = meant[:-1]  # A closing comma looks like a slip, so it stays only if needed.
            if not (trouble := fault(meant)):
                said = (f"Try “{meant}”.", _omission(guess), self._reason(guess))
                return Redirect(" ".join(filter(None, said)), [meant])
            obstacle = obstacle or Refusal(f"That would be “{meant}”. {trouble}")
        if obstacle and self._lacks_dice:
            return Refusal(f"{self.refusal} A character's roll starts with @ and their name.")
        unlike_any = self.word in pointers() or is_idle(self.word) or not ranked(self.word)
        return obstacle if self.text and not self.verb and unlike_any else None

    def _fitting_guesses(self) -> Iterator[Guess]:
        """Yield each guess once, but for those that the refusal rules out."""
        own, allowed = self.verb, self._allowed_verbs()
        for guess in islice(guesses(self.state, self.head, own, self.text), _MOST_TRIED):
            verb = verb_name(guess.line)
            # A line that only lacks something is better finished, in its form, than cut down.
            cut_down = isinstance(self.refusal, Incomplete) and verb in (own, "write", "secret")
            astray = allowed and verb not in allowed
            if not (cut_down or astray or _essence(guess.line) in self._seen):
                self._seen.add(_essence(guess.line))
                yield guess

    def _allowed_verbs(self) -> tuple[str, ...]:
        """List what a line may mean if it was understood, and only broke a rule or a limit."""
        try:
            command = parse(self.state, self.line)
        except Refusal:
            return ()
        if self.verb == "fix" and self.text[:1].isdigit():
            return (self.verb,)  # The number is an entry's, and no amount.
        # A statement with no terms, or only gear and a number, has nothing to show it is a roll.
        rolls = command.arguments.get("roll", ()) if self.word == "@" else ()
        bare = any(replace(e.approach, traits=(), plus=0, minus=0) == Approach() for e in rolls)
        return (self.verb, *(SHEET_COMMANDS if bare else _STAND_INS.get(self.verb, ())))

    def _reason(self, guess: Guess) -> str:
        """Return what to say after an offer: its own note, or why the line was refused."""
        if guess.note or (not self.verb and self.word in pointers()):
            return guess.note
        if isinstance(self.refusal, Unclear) and self.word == "@":
            return ""  # It would name two other lines.
        if not self.verb and isinstance(self.refusal, Unknown):
            return f"There is no command “{self.head}”."
        if isinstance(self.refusal, Unknown) and self.refusal.typed in ACTIONS:
            return ""  # It was never meant as a name.
        # Why the wrong command couldn't read the line is of no interest.
        unread = type(self.refusal) in (Incomplete, Unknown) or self._lacks_dice
        unread |= self.word in pointers() and self.word not in (self.verb, "@", *aliases())
        wrong_command = self.verb and verb_name(guess.line) != self.verb
        return "" if unread and wrong_command else str(self.refusal)


def command_in_story(state: State, story: str, fault: Fault) -> str:
    """Find the line that some plain words ask for, if one accounts for them all and would play."""
    if swap := re.fullmatch("s/([^/]+)/([^/]+)/?", story):  # As chat programs correct a word.
        line = f"/typo {quote(swap[1])} {quote(swap[2])}"
        return "" if fault(line) else line
    found = _asked_for(state, story, fault)
    return found or ("/commands" if re.match("![a-z]", story) else "")  # It is a bot's command.


def _asked_for(state: State, story: str, fault: Fault) -> str:
    words = story.removeprefix("!").split()
    if not 1 < len(words) <= MOST_WORDS:
        return ""
    words[0] = fold(words[0]) if words[0].lower() in pointers() else words[0]
    verb = aliases().get(words[0], words[0]).partition(" ")[0]
    verb = verb if verb in VERBS else ""
    # Any sentence could be cut into a verb and a new name, so that takes a sign of the game,
    # in a line that is put as an order.
    jargon = any(is_clue(fold(word), "jargon") for word in words)
    order = story.startswith("!") or verb or words[0] in pointers()
    gaining = any(is_clue(word, "gains") for word in words)
    gamelike = (order and jargon) or ((order or gaining) and re.search("^!|[0-9]", story))
    # It takes a name to make a roll of story, and any words at all would suit these commands.
    unfit = "(?i)/(write|find|form)"
    unfit += "" if story[0] == "!" else rf"|@(?!\W?({'|'.join(map(re.escape, words))})\b)"
    unfit += "" if order else "|/look|/go"
    found = pointed_to(state, words, verb, strict=not gamelike, vague=jargon)
    lines = (each.line for each in found if each.whole and not re.match(unfit, each.line))
    return next((each for each in islice(lines, _MOST_TRIED) if not fault(each)), "")


def _omission(guess: Guess) -> str:
    """Name the words that a guess drops, unless it only opens a form or a screen."""
    plays = guess.left_out and VERBS[verb_name(guess.line)].scope is not Scope.APP
    return f"That leaves out “{guess.left_out}”." if plays else ""


def _essence(line: str) -> str:
    """Drop a line's case and its quotes, but for any that make a number part of a name."""
    return re.sub('(?<![0-9])"', "", fold(line)).strip()
