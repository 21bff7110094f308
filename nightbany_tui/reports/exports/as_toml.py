"""The state at the end, with the keys of `nightbany show --json`."""

import tomli_w

from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.summary import summary


def write(excerpt: Excerpt) -> str:
    return tomli_w.dumps({"title": excerpt.title, **summary(excerpt.ending())})
