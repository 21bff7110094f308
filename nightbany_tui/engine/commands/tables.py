"""Rolling on the player's own random tables."""

from nightbany_tui.engine.language.secret_halves import secret_half_at
from nightbany_tui.engine.language.slots import STORY, prose
from nightbany_tui.engine.language.verbs import topic
from nightbany_tui.engine.log.public_words import secrecy_mark
from nightbany_tui.engine.log.turn import Turn
from nightbany_tui.engine.model.events import Drew

verb = topic("World")


@verb(
    "/table weather",
    prose(
        "name",
        STORY._replace(halves=False),
        "You can add +2, 2d6, x3, more tables after commas, or = 7 for real dice",
        required=True,
    ),
)
def table(turn: Turn, name: str) -> None:
    """Roll on your own random tables. `/tables` chooses their folder."""
    from nightbany_tui.engine.language import table_line

    text, numbers = table_line.split_real_dice(name)
    chance = turn.random_source()
    if turn.rehearsal:
        return  # Finding a table reads files, which is too slow for every keystroke.
    library = turn.table_library()
    asked = table_line.read_table_line(library, text)
    requests = table_line.requests_for(asked, numbers, chance)
    only_a_name = len(asked) == 1 and not any(asked[0][1])
    again = "" if only_a_name else table_line.write_table_line(library, asked)
    results = library.draw_all(requests, chance)
    withheld = not turn.secret and any(_holds_a_secret(each.text) for each in results)
    turn.secret |= withheld
    for request, drawn in zip(requests, results, strict=True):
        label = library.label(request.table)
        turn.emit(Drew(label, drawn.text, drawn.die, drawn.total, asked=again))
    if withheld:
        turn.note("Part of that looks meant for the referee alone.")


def _holds_a_secret(row: str) -> bool:
    return secret_half_at(row) is not None or bool(secrecy_mark(row))
