"""The steps of the tour: what each says, the line that it suggests, and what completes it."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

from nightbany_tui.engine.language.parser import parse
from nightbany_tui.engine.log.audience import Audience
from nightbany_tui.engine.log.campaign import Committed, Undone, Update
from nightbany_tui.engine.model.events import Made, Marked, Rolled, Told, Took, Waited
from nightbany_tui.engine.model.requests import OpenForm, Request, ShowHelp
from nightbany_tui.engine.model.state import State
from nightbany_tui.engine.model.things import Character, Game, Task
from nightbany_tui.rules.conditions.body import Condition
from nightbany_tui.support.refusal import Refusal

# A change to the campaign, something asked of the app, or the audience that the window now has.
Happening = Update | Request | Audience
Test = Callable[[Happening], bool]


class Step(NamedTuple):
    """One thing to do. Steps that share a title share a number too."""

    title: str
    words: str  # Braces hold the name of a shortcut, for its key. Backticks mark what is typed.
    line: str  # Braces hold a blank, which `suggestions.py` fills from the campaign.
    done: Test
    gives: str = ""  # The blank that playing its line can fill.
    names: tuple[str, ...] = ()  # For {new}: the first that nothing has yet.


def _event(kind: type, test: Callable[[Any], object] = lambda event: True) -> Test:
    return lambda seen: (
        isinstance(seen, Committed)
        and any(isinstance(each, kind) and test(each) for each in seen.entry.events)
    )


def _made(kind: type) -> Test:
    return _event(Made, lambda made: isinstance(made.thing, kind))


def _character(game: Game) -> Test:
    return _event(Made, lambda made: isinstance(made.thing, Character) and made.thing.game == game)


def _took_an_offer(seen: Happening) -> bool:
    """Say whether a line took an offer. One that draws an idea or rerolls leaves no `Took`."""
    with suppress(Refusal):
        return isinstance(seen, Committed) and (
            _event(Took)(seen) or parse(State(), seen.entry.line).verb.name == "take"
        )
    return False


def _kept_a_secret(seen: Happening) -> bool:
    return isinstance(seen, Committed) and bool(seen.entry.secret or seen.entry.secret_text)


OPENING = "/scene The dark lighthouse"
STEPS = (
    Step(
        "The story",
        "Whatever you type at the bottom is the story, and is saved at once. "
        "Press `Tab` to fill in this line, then `Enter`. Or write one of your own.",
        "A storm drives two travellers to a lighthouse. Its lamp is out.",
        _event(Told),
    ),
    Step(
        "The oracle",
        "When you don't know what happens, start a line with `?` and ask the dice. "
        "Before you press Enter, see the exact odds of all six answers below.",
        "? Is the door unlocked? likely",
        _event(Rolled, lambda roll: not roll.who),
    ),
    Step(
        "A BANY character",
        "That is the story's answer. An “and” adds to it, and a “but” softens it. "
        "Now for the travellers. In BANY, a character is a few words.",
        "/pc {new} attr:Quick skill:Locks,Knots flaw:Nosy",
        _character("bany"),
        gives="bany",
        names=("Kit", "Wren", "Mae"),
    ),
    Step(
        "A NightSky character",
        "In NightSky, a character is five numbers, and 10 is ordinary. "
        "A campaign can use either game, or both at once.",
        "/pc {new} str:13 dex:12 vit:10 int:9 pre:11",
        _character("nightsky"),
        gives="nightsky",
        names=("Ash", "Rowan", "Bo"),
    ),
    Step(
        "A roll",
        "Start with `@` and a name, and say what they do. The last words set the roll: "
        "here `dex` tests dexterity on a d20, and `hard` needs 15.",
        "@{nightsky} climbs the wall dex hard",
        _event(Rolled, lambda roll: roll.who),
    ),
    Step(
        "A foe",
        "One way or another, they get in. Someone is on the stairs. "
        "A foe takes several rolls to beat, and may have a strong front and a weak front.",
        "/foe {new} strong:brawn weak:wits",
        _made(Task),
        gives="foe",
        names=("Wrecker", "Smuggler", "Lookout"),
    ),
    Step(
        "A foe",
        "`#` counts a roll against the foe. In BANY, name a trait or the foe's weak front "
        "to get better dice. Take a word out, and watch the odds change.",
        "@{bany} tries a trick, {edges}#{foe}",
        _event(Marked),
        gives="offer",
    ),
    Step(
        "An offer",
        "Each success fills the foe's track. Most results also offer what might follow: "
        "type a number to take one. If there are none below, roll again.",
        "{offer}",
        _took_an_offer,
    ),
    Step(
        "Injury and time",
        "Offers are always optional. Now a knife flashes. "
        "This wound costs 2 dexterity, until an hourly test of vitality heals it.",
        "/hurt {nightsky} Gash dex-2 heal:vit,10,1h",
        _made(Condition),
    ),
    Step(
        "Injury and time",
        "Rolls now count the wound, so you needn't. Bar the door and let time pass: "
        "the clock moves, and makes each healing test for you.",
        "/wait 3h",
        _event(Waited),
    ),
    Step(
        "Undo",
        "There is no time to rest after all. {undo} takes back the latest line and all "
        "that it did, as far back as you like. {redo} restores it.",
        "/undo",
        lambda seen: isinstance(seen, Undone),
    ),
    Step(
        "A secret",
        "A referee knows more than the players. In any line of story, whatever follows `//` "
        "is saved as a secret.",
        "The keeper thanks you both. // She put the lamp out herself.",
        _kept_a_secret,
    ),
    Step(
        "A secret",
        "The players lean over to look. Press {veil} to hide every secret, and see that one "
        "vanish from the story.",
        "/veil",
        lambda seen: seen == "players",
    ),
    Step(
        "A secret",
        "This is all that the players may see. Press {veil} again to bring the secrets back.",
        "/veil",
        lambda seen: seen == "referee",
    ),
    Step(
        "Finding the rest",
        "There is no need to learn commands. {commands} finds one from a word for what you want, "
        "and {help} opens the manual. Try either; Esc comes back.",
        "/form",
        lambda seen: isinstance(seen, ShowHelp) or seen == OpenForm(""),
    ),
    Step(
        "That's enough to play",
        "Why did she put the lamp out? Keep this scene as a campaign and find out, "
        "or leave it, and start your own or open an example.",
        "",
        lambda seen: False,
    ),
)
LAST = len(STEPS) - 1
_TITLES = list(dict.fromkeys(each.title for each in STEPS[:LAST]))


def numbered(place: int) -> str:
    """Say how far through the tour a step is."""
    if place == LAST:
        return "The end"
    return f"{_TITLES.index(STEPS[place].title) + 1} of {len(_TITLES)}"
