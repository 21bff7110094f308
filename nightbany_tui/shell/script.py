"""Reading a script of lines from standard input."""

import sys
from collections.abc import Iterator

from nightbany_tui.engine.parser import LONGEST_STORY
from nightbany_tui.rules.text import clean


def script_lines() -> Iterator[tuple[int, str]]:
    """An overlong line is cut off just past the limit, to be refused without being held whole."""
    most = LONGEST_STORY + 2
    for number, line in enumerate(iter(lambda: sys.stdin.readline(most), ""), 1):
        rest = line
        while len(rest) == most and not rest.endswith("\n"):
            rest = sys.stdin.readline(most)
        if clean(line).strip():
            yield number, line.rstrip("\r\n")
