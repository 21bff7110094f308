"""The table of figures, printed a row at a time."""

import os
import platform
import re
from importlib.metadata import version
from pathlib import Path
from statistics import median

from tests.bench.terminal import COLUMNS, ROWS

_ROW = "{:<48}{:>5}{:>11}{:>11}{:>10}  {:<22}{:>7}  {}"


class Report:
    def __init__(self):
        self._verdicts = []

    def open(self, seed):
        processor = re.search(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text())
        memory = os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE") / 2**30
        packages = ", ".join(f"{each} {version(each)}" for each in ("nightbany", "textual", "rich"))
        print(
            f"{processor[1] if processor else platform.machine()}, {os.cpu_count()} cores, "
            f"{memory:.0f} GB, {platform.system()} {platform.release()}, "
            f"load {os.getloadavg()[0]:.1f}\n"
            f"Python {platform.python_version()}, {packages}; a {COLUMNS}×{ROWS} pty; seed {seed}\n"
            "A result is timed to its last change on screen, even one that is filled in later."
        )

    def section(self, title):
        print()
        self._print(title, "n", "median", "worst", "ratio", "to", "target", "")

    def times(self, name, samples, base=None, target=None):
        """`base` is a name, and the times to compare with."""
        ratio = base and median(samples) / median(base[1])
        self._print(
            name,
            len(samples),
            _milliseconds(median(samples)),
            _milliseconds(max(samples)),
            f"{ratio:.2f}×" if base else "",
            f"{base[0]} {_milliseconds(median(base[1]))}" if base else "",
            f"{target:g}×" if target else "",
            self._verdict(ratio, target),
        )

    def amount(self, name, value, unit, limit=None, beside=""):
        target = f"{limit:.3g}{unit}" if limit else ""
        verdict = self._verdict(value, limit)
        self._print(name, "", f"{value:.1f}{unit}", "", "", beside, target, verdict)

    def note(self, text):
        print(f"  {text}")

    def close(self, seconds):
        print(f"\n{sum(self._verdicts)} of {len(self._verdicts)} targets met, in {seconds:.0f} s.")

    def _verdict(self, value, target):
        if not target:
            return ""
        self._verdicts.append(value <= target)
        return "met" if value <= target else "MISSED"

    def _print(self, *cells):
        print(_ROW.format(*cells).rstrip(), flush=True)


def _milliseconds(seconds):
    return f"{seconds * 1000:,.{int(seconds < 0.1)}f} ms"
