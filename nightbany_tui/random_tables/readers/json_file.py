"""JSON: finding Foundry's tables and Datasworn's oracles, wherever in the file they are."""

import json
from typing import Any

from msgspec import ValidationError

from nightbany_tui.random_tables.draft import Drafts, Unreadable
from nightbany_tui.random_tables.limits import MOST_JSON_DEPTH
from nightbany_tui.random_tables.readers import datasworn, foundry

_TOO_DEEP = f"JSON can be nested at most {MOST_JSON_DEPTH} deep."


def read_json(text: str) -> Drafts:
    oracles = []
    # Each value waits with its depth and the names of the objects around it.
    waiting: list[tuple[Any, int, tuple[str, ...]]] = [(_decode(text), 0, ())]
    while waiting:
        yield None
        value, depth, names = waiting.pop()
        if depth > MOST_JSON_DEPTH:
            raise Unreadable(0, _TOO_DEEP)
        if isinstance(value, dict):
            if isinstance(value.get("name"), str) and "datasworn_version" not in value:
                names = (*names, value["name"])
            try:
                if foundry.is_table(value):
                    yield from foundry.read_table(value)
                    continue
                if datasworn.is_oracle(value):
                    oracles.append(datasworn.read_oracle(value, names))
                    continue
            except ValidationError as error:
                raise Unreadable(0, f"In “{''.join(names[-1:])}”: {error}.") from error
            value = list(value.values())
        if isinstance(value, list):
            inner = (each for each in reversed(value) if isinstance(each, dict | list))
            waiting += [(each, depth + 1, names) for each in inner]
    yield from datasworn.link_oracles(oracles)


def _decode(text: str) -> Any:
    try:
        return json.loads(text, strict=False)
    except json.JSONDecodeError as error:
        cause = f"This isn't valid JSON, at column {error.colno}: {error.msg.removesuffix(' at')}."
        raise Unreadable(error.lineno, cause) from error
    except RecursionError as error:
        raise Unreadable(0, _TOO_DEEP) from error
    except ValueError as error:
        raise Unreadable(0, "A number has thousands of digits.") from error
