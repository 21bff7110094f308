"""Large letters, and dice."""

from nightbany_tui.reports.spans import Line, Span

# Three rows of half blocks for each letter.
_LETTERS = {
    "A": ("▄▀▄", "█▀█", "▀ ▀"),
    "B": ("█▀▄", "█▀▄", "▀▀ "),
    "D": ("█▀▄", "█ █", "▀▀ "),
    "E": ("█▀▀", "█▀ ", "▀▀▀"),
    "G": ("▄▀▀ ", "█ ▀█", " ▀▀ "),
    "H": ("█ █", "█▀█", "▀ ▀"),
    "I": ("▀█▀", " █ ", "▀▀▀"),
    "N": ("█▄ █", "█ ▀█", "▀  ▀"),
    "O": ("▄▀▀▄", "█  █", " ▀▀ "),
    "S": ("▄▀▀", " ▀▄", "▀▀ "),
    "T": ("▀█▀", " █ ", " ▀ "),
    "U": ("█ █", "█ █", "▀▀▀"),
    "Y": ("█ █", "▀█▀", " ▀ "),
    "0": ("█▀█", "█ █", "▀▀▀"),
    "1": ("▄█ ", " █ ", "▀▀▀"),
    "2": ("▀▀█", "█▀▀", "▀▀▀"),
    "3": ("▀▀█", " ▀█", "▀▀▀"),
    "4": ("█ █", "▀▀█", "  ▀"),
    "5": ("█▀▀", "▀▀█", "▀▀▀"),
    "6": ("█▀▀", "█▀█", "▀▀▀"),
    "7": ("▀▀█", "  █", "  ▀"),
    "8": ("█▀█", "█▀█", "▀▀▀"),
    "9": ("█▀█", "▀▀█", "▀▀▀"),
    "-": ("  ", "▀▀", "  "),
    ",": (" ", " ", "█"),
    " ": ("", "", ""),
}
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def large(text: str, tone: str) -> list[Line]:
    letters = [_LETTERS[letter] for letter in text.upper()]
    return [[Span(" ".join(row), tone)] for row in zip(*letters, strict=True)]


def die(face: int, *, kept: bool, pips: bool, tall: bool, tone: str) -> list[Line]:
    """A kept die has a solid edge and a dropped one a broken edge, so colour isn't needed."""
    if tall:
        middle = _PIPS[face] if pips and face in _PIPS else ("", str(face), "")
        inside = [f" {row:^5} " for row in middle]
    else:
        inside = [f"{face:^{len(str(face)) + 2}}"]
    across, down = ("─", "│") if kept else ("╌", "╎")
    edge, ink = (tone, "die") if kept else ("rule", "dropped")
    bar = across * len(inside[-1])
    return [
        [Span(f"╭{bar}╮", edge)],
        *([Span(down, edge), Span(row, ink), Span(down, edge)] for row in inside),
        [Span(f"╰{bar}╯", edge)],
    ]
