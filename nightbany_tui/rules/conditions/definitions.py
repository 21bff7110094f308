"""Conditions and hazards as definitions: the built-in ones, and those that players write."""

import re
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Literal

import msgspec
import rtoml

from nightbany_tui.rules.clock import span_words
from nightbany_tui.rules.durations import read_span
from nightbany_tui.rules.nightsky import ATTRIBUTES, DIFFICULTIES, Attributes
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import fold, read_name, single_line
from nightbany_tui.support.value import Value

# What a condition is to a BANY character: a die lost when it is named, always, or never.
Wound = Literal["flaw", "bane", "note"]

PENALTY = lazy_pattern(r"([a-z]+):?([-+−][0-9]{1,2})", re.IGNORECASE)


class Trial(Value):
    """A trial is a test that comes round by the clock."""

    attribute: str
    difficulty: int
    every: int

    def __str__(self) -> str:
        return f"{self.attribute[:3]},{self.difficulty},{span_words(self.every)}"


class Ailment(Value, tag="ailment", tag_field="is"):
    name: str
    id: int = 0
    about: str = ""
    penalties: Attributes = Attributes()
    recovery: Trial | None = None
    lasts: int = 0
    wound: Wound = "flaw"
    house: bool = False

    @property
    def mends(self) -> bool:
        """Say whether time alone can end it."""
        return bool(self.recovery or self.lasts)


class Hazard(Value, tag="hazard", tag_field="is"):
    name: str
    trial: Trial
    gives: Ailment
    id: int = 0
    about: str = ""
    house: bool = False


def read_attribute(word: str) -> str:
    for attribute in ATTRIBUTES:
        if word and attribute.startswith(word.lower()):
            return attribute
    raise Refusal(f"“{word}” isn't an attribute: str, dex, vit, int or pre.")


def read_penalties(words: Iterable[str]) -> Attributes:
    """Add up words such as `dex-2` and `all-1`."""
    sums = dict.fromkeys(ATTRIBUTES, 0)
    for word in words:
        if not (found := PENALTY.fullmatch(word)):
            raise Refusal(f"“{word}” isn't a penalty. Try dex-2 or all-1.")
        for attribute in ATTRIBUTES if found[1].lower() == "all" else [read_attribute(found[1])]:
            sums[attribute] += int(found[2].replace("−", "-"))
    return Attributes(**sums)


def penalty_words(penalties: Attributes, stacks: int = 1) -> str:
    """Write penalties in the form that `read_penalties` takes back."""
    scores = {name[:3]: score * stacks for name, score in penalties.scores().items() if score}
    if len(scores) == len(ATTRIBUTES) and len(set(scores.values())) == 1:
        scores = {"all": scores["str"]}
    return " ".join(f"{name}{score:+}" for name, score in scores.items())


def split_trial(text: str) -> tuple[str, int, str]:
    """Read a test's attribute and difficulty, and return its interval as it was written."""
    difficulty = "|".join(["[0-9]{1,3}", *DIFFICULTIES])
    if not (found := re.fullmatch(rf"\s*(\w+)[,;\s]+({difficulty})[,;\s]+(.+)", text.lower())):
        raise Refusal(f"“{text}” isn't a test. Give attribute, difficulty and interval: vit,10,1h.")
    return read_attribute(found[1]), DIFFICULTIES.get(found[2]) or int(found[2]), found[3]


def _written_trial(text: str) -> Trial:
    attribute, difficulty, every = split_trial(text)
    return Trial(attribute, difficulty, read_span(every, typed=False))


class _WrittenCondition(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    about: str = ""
    penalties: str | list[str] = ""
    heal: str = ""
    lasts: str = ""
    wound: Wound = "flaw"
    house: bool = False


class _WrittenHazard(msgspec.Struct, forbid_unknown_fields=True):
    name: str
    test: str
    gives: str
    about: str = ""
    house: bool = False


class _Written(msgspec.Struct):
    condition: list[_WrittenCondition] = []
    hazard: list[_WrittenHazard] = []


def read_definitions(
    document: Mapping[str, object], known: Iterable[Ailment | Hazard]
) -> list[Ailment | Hazard]:
    """Read a file's `[[condition]]` and `[[hazard]]` tables. Hazards may give `known` ones."""
    try:
        written = msgspec.convert(document, _Written)
    except msgspec.ValidationError as error:
        raise Refusal(f"{error}.") from error
    found: dict[str, Ailment | Hazard] = {}
    ailments = {fold(each.name): each for each in known if isinstance(each, Ailment)}
    tables: list[_WrittenCondition | _WrittenHazard] = [*written.condition, *written.hazard]
    for each in tables:
        name = read_name(each.name)
        if fold(name) in found:
            raise Refusal(f"{name} is defined twice.")
        try:
            if isinstance(each, _WrittenCondition):
                found[fold(name)] = ailments[fold(name)] = _ailment(each)
            else:
                found[fold(name)] = _hazard(each, ailments)
        except Refusal as refusal:
            raise Refusal(f"{name}: {refusal}") from refusal
    return list(found.values())


def _hazard(written: _WrittenHazard, ailments: Mapping[str, Ailment]) -> Hazard:
    if not (gives := ailments.get(fold(written.gives))):
        raise Refusal(f"“{written.gives}” isn't a known condition.")
    about = single_line(written.about)
    return Hazard(
        read_name(written.name), _written_trial(written.test), gives, 0, about, written.house
    )


def _ailment(written: _WrittenCondition) -> Ailment:
    penalties = written.penalties
    text = penalties if isinstance(penalties, str) else " ".join(penalties)
    return Ailment(
        name=read_name(written.name),
        about=single_line(written.about),
        penalties=read_penalties(
            re.sub(r" (?=[-+−])", "", single_line(text)).replace(",", " ").split()
        ),
        recovery=_written_trial(written.heal) if written.heal else None,
        lasts=read_span(written.lasts, typed=False) if written.lasts else 0,
        wound=written.wound,
        house=written.house,
    )


@cache
def built_in() -> list[Ailment | Hazard]:
    return read_definitions(rtoml.load(Path(__file__).with_suffix(".toml")), ())
