"""The typed twin of each of the app's keys."""

from nightbany_tui.engine.language.names import Named
from nightbany_tui.engine.language.slots import TEXT, THING, one_of, prose, word, words
from nightbany_tui.engine.language.verbs import Reach, topic
from nightbany_tui.engine.model.answers import Request
from nightbany_tui.engine.model.events import Tested
from nightbany_tui.engine.model.things import Character, Group, Lore, Task
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace.workspace import Sitting

verb = topic("App", Reach.APP)

SCREENS = ("table", "party", "dice", "tasks", "groups", "ledger", "world", "review")
_SCREEN_OF = {Character: "party", Task: "tasks", Group: "groups", Lore: "world"}


@verb(
    "/go ledger",
    word("screen", one_of("screen", *SCREENS, "tables", "rules", "stats", "campaigns")),
)
def go(sitting: Sitting, screen: str) -> Request:
    """Show a screen."""
    return Request("go", screen)


@verb("/find lantern", prose("text", TEXT))
def find(sitting: Sitting, text: str = "") -> Request:
    """Search the whole campaign, in Review."""
    return Request("find", text)


@verb("/look ferryman", words("name", THING))
def look(sitting: Sitting, name: Named) -> Request:
    """Look up anyone or anything. The tray says who they are, and Enter shows their page."""
    return Request("open", f"{_SCREEN_OF.get(type(name), 'ledger')} {name.id}")


@verb("/tests")
def unfold(sitting: Sitting) -> Request:
    """Open the latest wait in the journal into each of its rolls, or fold it away again."""
    for entry in reversed(sitting.history.standing):
        if any(isinstance(event, Tested) for event in entry.events):
            return Request("unfold", str(entry.number))
    raise Refusal("The clock has brought no tests yet.")


@verb("/veil")
def veil(sitting: Sitting) -> Request:
    """Hide every secret while the players can see the screen, or show them again."""
    return Request("veil")


@verb("/theme ember", prose("name", TEXT, "The next one, if none is given"))
def theme(sitting: Sitting, name: str = "") -> Request:
    """Change the colours. The choice is remembered."""
    return Request("theme", name)


@verb("/form task", prose("command", TEXT))
def form(sitting: Sitting, command: str = "") -> Request:
    """Fill in a command as a form. With no command, choose from them all."""
    return Request("form", command)


@verb("/help", prose("topic", TEXT, "A page, or a command"))
def show_help(sitting: Sitting, topic: str = "") -> Request:
    """How to play, the two games, and every command."""
    return Request("help", topic)


@verb("/recover")
def recover(sitting: Sitting) -> Request:
    """Open the play that this campaign's save has lost, as a campaign of its own."""
    return Request("recover")


@verb("/quit")
def leave(sitting: Sitting) -> Request:
    """Leave. Everything is already saved."""
    return Request("quit")
