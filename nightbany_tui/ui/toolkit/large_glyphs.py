"""Large letters, and dice."""

from nightbany_tui.reports.narration.spans import Line, Span

# Half blocks: three rows for a small terminal, and four bold ones where there is room.
_LETTERS = {
    "A": ("█▀█", "█▀█", "▀ ▀"),
    "B": ("█▀▄", "█▀▄", "▀▀ "),
    "D": ("█▀▄", "█ █", "▀▀ "),
    "E": ("█▀▀", "█▀ ", "▀▀▀"),
    "N": ("█▄ █", "█ ▀█", "▀  ▀"),
    "O": ("█▀▀█", "█  █", "▀▀▀▀"),
    "S": ("█▀▀", "▀▀█", "▀▀▀"),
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
_BOLD = {
    "A": ("▄█▀▀█▄", "██▄▄██", "██  ██", "▀▀  ▀▀"),
    "B": ("██▀▀█▄", "██▄▄█▀", "██  ██", "▀▀▀▀▀ "),
    "D": ("██▀▀█▄", "██  ██", "██  ██", "▀▀▀▀▀ "),
    "E": ("██▀▀▀", "██▄▄ ", "██   ", "▀▀▀▀▀"),
    "G": ("▄█▀▀█▄", "██ ▄▄▄", "██  ██", " ▀▀▀▀ "),
    "H": ("██  ██", "██▄▄██", "██  ██", "▀▀  ▀▀"),
    "I": ("██", "██", "██", "▀▀"),
    "N": ("██▄  ██", "██▀█▄██", "██  ▀██", "▀▀   ▀▀"),
    "O": ("▄█▀▀█▄", "██  ██", "██  ██", " ▀▀▀▀ "),
    "S": ("▄█▀▀▀▀", "▀█▄▄▄ ", "    ██", "▀▀▀▀▀ "),
    "T": ("▀▀██▀▀", "  ██  ", "  ██  ", "  ▀▀  "),
    "U": ("██  ██", "██  ██", "██  ██", " ▀▀▀▀ "),
    "Y": ("██  ██", "▀█▄▄█▀", "  ██  ", "  ▀▀  "),
    "0": ("▄█▀▀█▄", "██  ██", "██  ██", " ▀▀▀▀ "),
    "1": ("▄██ ", " ██ ", " ██ ", "▀▀▀▀"),
    "2": ("▄█▀▀█▄", "  ▄▄█▀", "▄█▀   ", "▀▀▀▀▀▀"),
    "3": ("▀▀▀▀█▄", " ▄▄▄█▀", "    ██", "▀▀▀▀▀ "),
    "4": ("██  ██", "██▄▄██", "    ██", "    ▀▀"),
    "5": ("██▀▀▀▀", "▀▀▀▀█▄", "▄▄  ██", " ▀▀▀▀ "),
    "6": ("▄█▀▀▀ ", "██▀▀█▄", "██  ██", " ▀▀▀▀ "),
    "7": ("▀▀▀▀██", "  ▄█▀ ", "  ██  ", "  ▀▀  "),
    "8": ("▄█▀▀█▄", "▀█▄▄█▀", "██  ██", " ▀▀▀▀ "),
    "9": ("▄█▀▀█▄", "██  ██", " ▀▀▀██", " ▀▀▀▀ "),
    "-": ("    ", "▄▄▄▄", "    ", "    "),
    ",": ("  ", "  ", "▄▄", "█▀"),
    " ": (" ", " ", " ", " "),
}
_PIPS = {
    1: ("     ", "  ●  ", "     "),
    2: ("●    ", "     ", "    ●"),
    3: ("●    ", "  ●  ", "    ●"),
    4: ("●   ●", "     ", "●   ●"),
    5: ("●   ●", "  ●  ", "●   ●"),
    6: ("●   ●", "●   ●", "●   ●"),
}


def large(text: str, tone: str, *, bold: bool) -> list[Line]:
    letters = [(_BOLD if bold else _LETTERS)[letter] for letter in text.upper()]
    return [[Span(" ".join(row), tone)] for row in zip(*letters, strict=True)]


def die(face: int, name: str, *, kept: bool, tall: bool, tone: str) -> list[Line]:
    """A kept die has a solid edge and a dropped one a broken edge, so colour isn't needed."""
    if tall:
        middle = _PIPS[face] if name == "d6" and face in _PIPS else ("", str(face), "")
        inside = [f" {row:^5} " for row in middle]
    else:
        inside = [f"{face:^{len(str(face)) + 2}}"]
    across, down = ("─", "│") if kept else ("╌", "╎")
    edge, ink = (tone, "die") if kept else ("rule", "dropped")
    bar = across * len(inside[-1])
    label = name if name != "d6" and len(name) <= len(bar) else ""
    return [
        [Span(f"╭{bar}╮", edge)],
        *([Span(down, edge), Span(row, ink), Span(down, edge)] for row in inside),
        [Span(f"╰{label:{across}^{len(bar)}}╯", edge)],
    ]
