"""Time nightbany in a real pty, beside an empty Textual app. It needs Linux, for /proc."""

import argparse
import compileall
import gc
import os
import shutil
import sys
import tempfile
from itertools import pairwise
from pathlib import Path
from time import perf_counter

import nightbany_tui
from tests.bench import importing, moving, playing, starting, watching, writing
from tests.bench.broken import Broken
from tests.bench.campaigns import generate
from tests.bench.report import Report
from tests.bench.rig import Rig
from tests.bench.script import check_coverage

# Those that only look come before those that play, which lengthen the save.
GROUPS = (
    starting.start,
    starting.first_visits,
    starting.older_entries,
    starting.notes,
    starting.shell,
    starting.exports,
    importing.journal,
    starting.idle,
    starting.following,
    watching.watch,
    moving.screens,
    moving.forms,
    moving.scroll,
    moving.resize,
    moving.review,
    moving.search,
    playing.undo,
    playing.typing,
    writing.drafts,
    playing.commands,
    playing.veiled_commands,
    playing.guesses,
    playing.errands,
    playing.forecasts,
    playing.fights,
    playing.hazards,
)


def main():
    options = _parser().parse_args()
    groups = [each for each in GROUPS if options.only.lower() in _about(each).lower()]
    if not groups:
        sys.exit(f"No rows have “{options.only}” in their description. --help lists them.")
    began, report = perf_counter(), Report()
    report.open(options.seed)
    try:
        check_coverage()
        with tempfile.TemporaryDirectory(prefix="nightbany-bench-") as folder:
            _run(Path(folder), groups, options, report)
    except Broken as fault:
        sys.exit(f"\nThe benchmark stopped. {fault}")
    report.close(perf_counter() - began)


def _run(folder, groups, options, report):
    os.environ["NIGHTBANY_HOME"] = str(folder)
    gc.disable()  # A collection here would be timed as the app's.
    saves, rigs = _campaigns(folder, options), []
    gc.collect()
    for size, save in saves.items():
        with Rig(folder, size, save, options, report) as rig:
            if not rigs:
                _warm_up(rig)
            else:
                rig.small_shell_times = rigs[0].small_shell_times
            report.section(f"{size:,} entries, {save.stat().st_size / 2**20:.1f} MB")
            for group in groups:
                rig.measure(group)
            if rig.floor_results:
                report.times("the floor: Enter to result", rig.floor_results)
                report.times("the floor: keystroke", rig.floor_keys)
        rigs.append(rig)
    for small, large in pairwise(each for each in rigs if each.opening):
        report.section(f"From {small.size:,} to {large.size:,} entries")
        growth = large.save.stat().st_size / small.save.stat().st_size
        for name, value in large.opening.items():
            report.amount(f"{name} grows", value / small.opening[name], "×", growth, "the file")


def _campaigns(scratch, options):
    """The save of each size, made afresh unless an earlier run has kept them."""
    kept = options.keep and options.keep / f"seed {options.seed}"
    saves = {size: (kept or scratch) / f"{size}.toml" for size in options.sizes}
    if all(each.exists() for each in saves.values()):
        return saves
    made = generate(scratch, options.sizes, options.seed)
    for size in made if kept else ():
        kept.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(made[size], saves[size])
    return saves


def _warm_up(rig):
    """So that no sample pays for compiling, even of a module that is imported on use."""
    compileall.compile_dir(Path(nightbany_tui.__file__).parent, quiet=2)
    rig.floor_start()
    with rig.launch():
        pass


def _about(group):
    return f"{group.__name__}: {group.__doc__}"


def _parser():
    parser = argparse.ArgumentParser(
        prog="python -m tests.bench",
        description=__doc__,
        epilog="rows:\n" + "\n".join(f"  {_about(each)}" for each in GROUPS),
        formatter_class=argparse.RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("--sizes", type=_sizes, default=[300, 10_000, 100_000], metavar="N,N", help="in entries")
    add("--only", default="", metavar="WORD", help="the rows below whose line has this word")
    add("--repeats", type=_at_least(1), metavar="N", help="passes over each row")
    add("--seed", type=int, default=1, metavar="N", help="another gives other campaigns")
    add("--keep", type=Path, metavar="FOLDER", help="keep the campaigns there, for the next run")
    return parser


def _sizes(text):
    return sorted(set(map(_at_least(300), text.split(","))))


def _at_least(least):
    def number(text):
        if int(text) < least:
            raise argparse.ArgumentTypeError(f"the least is {least}")
        return int(text)

    return number


if __name__ == "__main__":
    main()
