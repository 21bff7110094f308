"""What the oracle adds to Yes and No: twists, and ideas for a question that needs more."""

from typing import Literal

from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.play.ideas import imagine
from nightbany_tui.support.patterns import lazy_pattern

_TWIST_ONE_IN = {"question": 6, "scene": 3}
# A clause such as “When I knock, does…” may lead up to a question that is yes-or-no after all.
_OPEN_QUESTION = lazy_pattern(
    r"(?i)(?:(?:and|but|so|then),? )?(who|whom|whose|what|which|where|when|why|how)\b(?! if\b)"
    r"(?!.*[,.:;—] *(?:am|are|can|could|did|do|does|has|have|is|was|were|will|would)\b)"
)
_NOUN_WANTED = {"who": "person", "whom": "person", "whose": "person", "where": "place"}


def maybe_twist(turn: Turn, occasion: Literal["question", "scene"]) -> None:
    """Bring a twist by chance, if the house rule is on. A rehearsal only gives the chance."""
    if not turn.state.rules.twists:
        return
    sides = _TWIST_ONE_IN[occasion]
    if turn.rehearsal:
        turn.note(f"Chance of a twist: 1 in {sides}")
    elif turn.random_source().roll(sides) == 1:
        imagine(turn, "twist")


def ideas_for(question: str) -> dict[str, str]:
    """Name and label the kinds of idea that could answer a question, if Yes and No can't."""
    if not (asked := _OPEN_QUESTION.match(question)):
        return {}
    noun = _NOUN_WANTED.get(asked[1].lower())
    return {"words": "two words"} | ({noun: f"a {noun}"} if noun else {})


def accompany_question(turn: Turn, question: str) -> None:
    """Add what comes with the oracle's answer. Its preview points an open question to /idea."""
    if turn.rehearsal and (kinds := ideas_for(question)):
        turn.note(f"Not yes-or-no? Try {' or '.join(f'/idea {kind}' for kind in kinds)}")
    maybe_twist(turn, "question")
