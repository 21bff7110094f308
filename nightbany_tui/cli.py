"""The `nightbany` command."""

import argparse
import errno
import gc
import io
import os
import sys
from functools import partial

from nightbany_tui import __version__
from nightbany_tui.reports.exports import FORMATS, VAULT
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import clean

_COMMANDS = {
    "play": "open a campaign at the Table",
    "review": "read a campaign, changing nothing",
    "watch": "show the players' screen, which follows a campaign as it is played",
    "new": "make a campaign",
    "list": "list your campaigns",
    "run": "play lines from standard input, or from a file",
    "show": "print a campaign's present state",
    "export": "write a campaign out to read or share",
    "recover": "bring back play that a save has lost, as a new campaign",
    "tables": "show the random tables found in a file",
}
_CAMPAIGN = "a name in your data folder, or a path that ends in .toml"
# Given no width, argparse imports shutil to find one, even if no help is to be shown.
_FORMATTER = partial(argparse.HelpFormatter, width=78)


def main() -> None:
    # Starting makes many lasting objects and no garbage, so collecting now only costs time.
    gc.disable()
    arguments = _parser("".join(sys.argv[1:2])).parse_args()
    try:
        status = _dispatch(arguments)
        sys.stdout.flush()
    except Refusal as refusal:
        print(clean(str(refusal)), file=sys.stderr)
        status = 1
    except KeyboardInterrupt:
        status = 130
    except OSError as error:
        if not _is_closed_pipe(error):
            print(clean(f"{error.filename or 'nightbany'}: {error.strerror}."), file=sys.stderr)
        # Python would try the same output again as it exits, and print a traceback.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = 1
    except Exception as fault:
        print(_crash_message(fault), file=sys.stderr)
        status = 1
    gc.freeze()  # Spares Python a last collection, of memory that is about to go anyway.
    sys.exit(status)


def _is_closed_pipe(error: OSError) -> bool:
    """Say whether the output's reader has gone away, which Windows calls an invalid argument."""
    on_windows = os.name == "nt" and error.errno == errno.EINVAL and error.filename is None
    return on_windows or isinstance(error, BrokenPipeError)


def _crash_message(fault: Exception) -> str:
    """Describe a fault of nightbany's own, with enough for a report, and no traceback."""
    from traceback import extract_tb

    place = extract_tb(fault.__traceback__)[-1]
    return clean(
        f"nightbany met a fault of its own: {fault!r}, in {place.name}, line {place.lineno}. "
        "Every result that was shown is saved."
    )


def _dispatch(arguments: argparse.Namespace) -> int:
    command = arguments.command
    # A change of layout takes a few frames, and at Textual's usual 60 a second that shows.
    os.environ.setdefault("TEXTUAL_FPS", "500")
    if command in (None, "play", "review"):
        from nightbany_tui.ui.launch import launch

        return launch(getattr(arguments, "campaign", None), review=command == "review")
    if command == "watch":
        from nightbany_tui.ui.watch.launch import watch

        return watch(arguments.campaign)
    _print_as_utf8()
    # Each function's parameters are named after its command's arguments.
    given = {name: value for name, value in vars(arguments).items() if name != "command"}
    if command == "run":
        from nightbany_tui.shell.playing import run

        gc.freeze()
        gc.enable()  # This is the only one that can go on for long.
        return run(**given)
    from nightbany_tui.shell import commands as shell

    status: int = getattr(shell, "list_campaigns" if command == "list" else command)(**given)
    return status


def _print_as_utf8() -> None:
    """Print UTF-8 whatever the locale says, as a campaign may hold any character."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def _parser(first_word: str) -> argparse.ArgumentParser:
    """Make the parser. If the first word is a command, the others are left out to save time."""
    parser = argparse.ArgumentParser(
        prog="nightbany",
        description="A whole tabletop session of BANY or NightSky in one terminal window. "
        "With no command, it resumes your last campaign.",
        epilog="NIGHTBANY_HOME sets the data folder.",
        formatter_class=_FORMATTER,
    )
    parser.add_argument("--version", action="version", version=f"nightbany {__version__}")
    commands = parser.add_subparsers(dest="command", metavar="COMMAND")
    for name in [first_word] if first_word in _COMMANDS else _COMMANDS:
        about = _COMMANDS[name]
        command = commands.add_parser(
            name, help=about, description=about, formatter_class=_FORMATTER
        )
        _add_arguments(command, name)
    return parser


def _add_arguments(command: argparse.ArgumentParser, name: str) -> None:
    add = command.add_argument
    if name == "tables":
        add("file", metavar="FILE")
    elif name != "list":
        add("campaign", metavar="CAMPAIGN", help=_CAMPAIGN)
    if name == "run":
        add("--script", metavar="FILE", help="instead of standard input")
        add("--keep-going", action="store_true", help="carry on after a refused line")
        add("--seed", type=int, metavar="N", help="make the dice repeatable")
    if name == "export":
        add("--format", choices=[*FORMATS, VAULT], default="md", help="md, if none is given")
        add("--session", type=int, metavar="N", help="only this session")
        add("--secrets", action="store_true", help="include the referee's secrets")
        add("--brief", action="store_true", help="leave out the bookkeeping")
        add("-o", "--output", metavar="FILE", help="a file, or a vault's folder")
        add("--force", action="store_true", help="overwrite FILE if it exists")
    if name in ("run", "show", "tables"):
        add("--json", dest="as_json", action="store_true", help="print JSON")
