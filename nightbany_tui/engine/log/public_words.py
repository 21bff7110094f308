"""Checks that words meant to be secret reach nothing that players can see."""

from collections.abc import Iterable, Iterator, Mapping

from msgspec import Struct

from nightbany_tui.engine.model import events
from nightbany_tui.engine.model.secrecy import needed_to_tell
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Counter, Task, Trait
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold

# Text in any other field is taken for the referee's own words, so a new field is safe by default.
_APPS_OWN_WORDS = frozenset({"kind", "why", "wound", "attribute", "game", "role", "setup"})
_NEVER_SHOWN = frozenset({"secret_text", "habits"})
_FRONTS = frozenset({"strong", "weak"})
# Not as in `a hidden/secret door`, a web address, or a quotation.
_SECRET_COMMAND = lazy_pattern(r"(?i)(?<![^\s.,;:!?)])/secret\b")
# How Obsidian, HTML and chat programs hide words. In quotes or backticks, it is only a mention.
_OTHER_TOOLS_MARK = lazy_pattern(
    r"""(?is)(?<![%|"“'‘`])(%%(?=[^%]*\w[^%]*%%)|<!--|\|\|(?=\w[^|]*(?<!\s)\|\|)|\[!(?:secret|gm)\b)"""
)
# As in `- **Secret:** she lies`.
_REFEREE = "(?:[GD]M|Keeper|Referee|Warden)"
SECRET_LABEL = rf"[*_]*(?:Secrets?|SECRETS?|{_REFEREE}(?:'s)? (?i:notes?|only|secrets?))[*_]*:[*_]*"
_AFTER_A_CLAUSE = r"[.!?;] +|\w [-–—] "
_LABELLED = lazy_pattern(rf"(?im)(?:^[-*> ]*?|{_AFTER_A_CLAUSE})({SECRET_LABEL}) *\S")
# At the start of a line, a bare `GM:` is left alone, as it begins speech in a transcript.
_AFTERTHOUGHT = lazy_pattern(rf"(?:{_AFTER_A_CLAUSE})([*_]*[GD]M[*_]*:[*_]*) *\S")
_DASHED = lazy_pattern(rf"(?im)(?:^|[.!?;] +)({_REFEREE}(?:'s)? (?:notes?|only) [-–—]) +\S")
_ASIDE = lazy_pattern(rf"(?i)(?<!\S)([(\[](?:{SECRET_LABEL}|(?:{_REFEREE}|hidden):))")
_TAGGED = lazy_pattern(r"""(?i)(?<![^\s])([(\[](?:secret|hidden|[gd]m only)[)\]])(?![("”])""")
_SIGNS = lazy_pattern(
    r"/secret|%%|<!--|\|\||\[!|(?:secrets?|notes?|only|[gd]m|keeper|referee|warden|hidden)[*_]*:"
    r"|(?:secret|hidden|only)[)\]]|(?:notes?|only) [-–—]"
)


class FalseSecrecy(Refusal):
    """Some public text has a `mark` that seems to hide it, but doesn't."""

    def __init__(self, mark: str) -> None:
        super().__init__(
            f"The players would read this, as {mark} hides nothing here. Put the secret "
            "last, after //. To show it as it is, put it in quotation marks."
        )
        self.mark = mark


def check_no_new_words(state: State, played: Iterable[events.Event]) -> None:
    """Refuse any public event of a secret line that has text which its subjects didn't have."""
    for event in played:
        if event.secret:
            continue
        things = [thing for each in needed_to_tell(event) if (thing := state.find(each))]
        known = {fold(text) for text in _texts(things)}
        for text in _shown_texts(state, event):
            if fold(text) not in known:
                raise Refusal(
                    f"The players would read “{text}”, as they can see what it changes. Write it "
                    "in a /secret note, or /hide the thing first, or change it in a public line."
                )


def check_no_stray_secret(state: State, line: str, played: Iterable[events.Event]) -> None:
    """Refuse any public event whose text has a mark of secrecy that would hide nothing there."""
    if not _SIGNS.search(line.lower()):
        return
    for text in (text for each in played if not each.secret for text in _shown_texts(state, each)):
        if _SECRET_COMMAND.search(text):
            raise Refusal(
                "The players would read this, as /secret works only at the very start. "
                "Move it there, or write // in its place to hide the rest."
            )
        if mark := secrecy_mark(text):
            raise FalseSecrecy(mark)


def secrecy_mark(text: str) -> str:
    """Return any sign by which people and other tools hide some of a text, but for our own //."""
    patterns = (_OTHER_TOOLS_MARK, _LABELLED, _AFTERTHOUGHT, _DASHED, _ASIDE, _TAGGED)
    return next((mark[1] for each in patterns if (mark := each.search(text))), "")


def _shown_texts(state: State, event: events.Event) -> Iterator[str]:
    if not isinstance(event, events.Edited):
        return _texts(event)
    after = {change.field: change.after for change in event.changes}
    hides_fronts = after.get("secret", getattr(state.find(event.id), "secret", False))
    return _in_fields(after, hides_fronts=bool(hides_fronts))


def _texts(value: object) -> Iterator[str]:
    """Yield all the text in a value that players could be shown."""
    if isinstance(value, str) and value:
        yield value
    elif isinstance(value, tuple | list):
        for each in value:
            yield from _texts(each)
    elif isinstance(value, Struct) and not (isinstance(value, Trait | Counter) and value.secret):
        fields = {name: getattr(value, name) for name in value.__struct_fields__}
        yield from _in_fields(fields, hides_fronts=isinstance(value, Task) and value.secret)


def _in_fields(fields: Mapping[str, object], *, hides_fronts: bool) -> Iterator[str]:
    skipped = _APPS_OWN_WORDS | _NEVER_SHOWN | (_FRONTS if hides_fronts else set())
    return _texts([value for name, value in fields.items() if name not in skipped])
