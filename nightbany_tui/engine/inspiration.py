"""Ideas on demand, drawn from the built-in lists and this campaign's own world."""

from nightbany_tui.engine.events import Drew, Took
from nightbany_tui.engine.names import check_free
from nightbany_tui.engine.things import Link, Lore, LoreKind
from nightbany_tui.engine.turn import Turn
from nightbany_tui.rules.refusal import Refusal
from nightbany_tui.rules.text import LONGEST_NAME
from nightbany_tui.tables.ideas import Known, think


def imagine(turn: Turn, kind: str) -> None:
    """Secrets are left out, as an idea is written in the open journal."""
    state = turn.state
    lore = [each for each in state.lore.values() if each.open and not each.secret]
    known = Known(
        people=tuple(each.name for each in lore if each.kind == "person"),
        places=tuple(each.name for each in lore if each.kind == "place"),
        threads=tuple(each.name for each in lore if each.kind == "thread"),
        party=tuple(each.name for each in state.party),
    )
    idea = think(kind, turn.whim(), known, state.recent_ideas)
    ids = {each.name: each.id for each in state.party} | {each.name: each.id for each in lore}
    about = tuple(ids[name] for name in idea.about)
    turn.emit(Drew(kind, idea.text, name=idea.name, parts=idea.parts, about=about))


def keep_idea(turn: Turn, name: str = "", kind: LoreKind | None = None) -> None:
    """Put the latest idea or table result into the world."""
    state = turn.state
    if (idea := state.idea) is None:
        raise Refusal("There is no idea to keep. Try /idea person.")
    if idea.source == "link" and not idea.die and all(map(state.find, idea.about)):
        first, second = idea.about
        turn.make(Link(turn.new_id(), first, second, idea.text))
    else:
        if kind is None:
            kinds: dict[str, LoreKind] = {"person": "person", "place": "place"}
            kind = kinds.get(idea.source, "thread")
        name = name or idea.name or _opening_words(idea.text) or idea.source[:LONGEST_NAME]
        check_free(name, (each.name for each in state.lore.values()), "something")
        text = "" if idea.text.rstrip(".") == name else idea.text
        turn.make(Lore(turn.new_id(), name, kind, text))
    turn.emit(Took("keep"))


def _opening_words(text: str) -> str:
    words = text.split()
    return " ".join(words[:6])[: LONGEST_NAME - 1].rstrip(".,:;") + "…" * (len(words) > 6)
