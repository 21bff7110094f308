"""The state at the end, with the keys of `nightbany show --json`."""

from typing import Any

import tomli_w

from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.summary import summary


def write(excerpt: Excerpt) -> str:
    table = summary(excerpt.ending())
    table |= {key: table[key] or None for key in ("cast", "stash", "clocks")}
    return tomli_w.dumps({"title": excerpt.title, **_without_nulls(table)})


def _without_nulls(table: dict[str, Any]) -> dict[str, Any]:
    """Leave out the keys that have no value, as TOML has no null."""
    return {
        key: _without_nulls(value) if isinstance(value, dict) else value
        for key, value in table.items()
        if value is not None
    }
