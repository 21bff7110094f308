"""Run by an installed nightbany's Python: it holds every theme, example and data file."""

import subprocess
import sys
from importlib import import_module
from pathlib import Path

from nightbany_tui.storage.folder import examples, shipped

checkout = sys.argv[1]
package = shipped("themes").parent
assert package.is_relative_to(Path(sys.prefix).resolve()), f"{package} is not installed"


def tracked(pattern: str) -> list[str]:
    command = ["git", "-C", checkout, "ls-files", "-z", pattern]
    return subprocess.check_output(command, text=True).split("\0")[:-1]


for folder in ("themes", "saves"):
    wanted = {Path(each).name for each in tracked(f"{folder}/*.toml")}
    found = {each.name for each in shipped(folder).glob("*.toml")}
    assert wanted and found == wanted, f"{folder}: shipped {found}, but git has {wanted}"
assert set(examples()) == set(shipped("saves").glob("*.toml")), "an example is not offered"
assert list(shipped("saves").glob("*/*.md")), "an example's notes are not shipped"

missing = [each for each in tracked("nightbany_tui") if not (package.parent / each).exists()]
assert not missing, f"not shipped: {missing}"

# The app's own imports must be among the declared dependencies.
import_module("nightbany_tui.ui.launch")
