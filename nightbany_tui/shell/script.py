"""Reading a script of lines from standard input."""

import io
import json
import os
import re
import stat
import sys
from collections.abc import Iterator

from nightbany_tui.engine.language.parser import LONGEST_STORY
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import clean

UNDECODED = re.compile("[\udc80-\udcff]")


def script_lines() -> Iterator[tuple[int, str]]:
    """Yield each line that isn't blank, with its number.

    A pipe's lines come as they arrive. A file is read through first, so that one in the wrong
    encoding is refused before any of it is played.
    """
    with open(sys.stdin.fileno(), "rb", closefd=False) as source:
        if not (head := source.peek()):
            return
        # Windows PowerShell writes UTF-16.
        script = io.TextIOWrapper(source, json.detect_encoding(head), "surrogateescape")
        if stat.S_ISREG(os.fstat(source.fileno()).st_mode):
            start = script.tell()
            for number, line in _lines(script):
                if UNDECODED.search(line):
                    raise _unreadable(number)
            script.seek(start)
        yield from _lines(script)


def _lines(script: io.TextIOWrapper) -> Iterator[tuple[int, str]]:
    """Yield numbered lines. An overlong one is cut just past the limit, and never held whole."""
    most, number = LONGEST_STORY + 2, 1
    try:
        while line := script.readline(most):
            rest = line
            while len(rest) == most and not rest.endswith("\n"):
                rest = script.readline(most)
            if "\0" in line.rstrip("\0\n"):  # UTF-16 that was added to the end of UTF-8.
                raise _unreadable(number)
            if clean(line := line.rstrip("\n")).strip():
                yield number, line
            number += 1
    except UnicodeError as error:
        raise _unreadable(number) from error


def _unreadable(number: int) -> Refusal:
    return Refusal(f"The script can't be read from line {number} on. Save it again as UTF-8.")
