"""Reads an entry of format 1 as one of format 2. The file's own bytes stay as they are.

Format 2 kept the defaults of format 1, except for an approach's difficulty.
"""

from typing import Any

from msgspec import ValidationError

from nightbany_tui.engine.model.changes import Replacement, change_of
from nightbany_tui.engine.model.descriptions import DESCRIPTIONS
from nightbany_tui.storage.record_codec import OUTCOME_WORDS
from nightbany_tui.storage.schema import CODEC
from nightbany_tui.support.marks import escape_marks, may_have_marks

RawTable = dict[str, Any]

_TRACKER = "id name progress open marks habits since time due cost stakes adventure secret test"
# Any other key in format 1 is the player's own, even if a later format has given it a meaning.
_KEYS = {
    tag: frozenset(["is", *keys.split()])
    for tag, keys in {
        "told": "text secret",
        "rolled": "id outcome who question faces total kept rerolled toward helps why stakes "
        "exceptional outmatched willed amended way approach against follows supersedes",
        "threw": "notation faces total dropped label passed",
        "drew": "source text die total name parts about asked",
        "made": "thing faces",
        "edited": "id before after",
        "removed": "id why was",
        "marked": "tracker before after mark",
        "closed": "tracker outcome why stake",
        "counted": "who counter before after",
        "waited": "before after",
        "tested": "who minute name face total target passed hazard attribute condition stacks",
        "shifted": "who before after",
        "began": "kind number title entry last_scene unfinished hurt",
        "staked": "stakes",
        "took": "offer roll",
        "noted": "text",
        "mended": "entry text roll",
        "struck": "entry on",
        "starred": "entry on",
        "character": "id name concept traits counters base tier alive retired",
        "task": f"{_TRACKER} kind rolls steps strong weak tier threat owner",
        "group": f"{_TRACKER} members rounds personal subgoals",
        "boon": "id who edge modifier reroll task scene note source single ends_with helper",
        "condition": "id who ailment since mends_from stacks cause hazard",
        "exposure": "id who hazard since",
        "ailment": "name id about penalties recovery lasts wound house",
        "hazard": "name trial gives id about house",
        "lore": "id name kind text open secret",
        "link": "id first second text",
    }.items()
}
# Format 1 had no marks, so these are escaped to read as they did.
_MARKED = {"told": "text", "mended": "text", "lore": "text", "character": "concept"}
_ENTRY_KEYS = frozenset(("at", "line", "undo", "redo", "events", "end"))


def _from_format_1(entry: RawTable) -> None:
    """Change an entry's table in place. What is malformed is left for the schema to refuse."""
    _keep_only(entry, _ENTRY_KEYS)
    _migrate(events := entry.get("events"), "events")
    if type(events) is list and any(type(e) is dict and e.get("secret") is True for e in events):
        entry["secret"] = True


def _migrate(value: Any, key: str) -> None:
    """Migrate whatever is under a key, from the inside out."""
    if type(value) is list:
        for each in value:
            if type(each) in (list, dict):
                _migrate(each, key)
    elif type(value) is dict:
        tag = str(value.get("is"))
        if tag in _KEYS:
            _keep_only(value, _KEYS[tag])
        for inner, each in value.items():
            if type(each) in (list, dict):
                _migrate(each, inner)
        _migrate_table(value, key, tag)


def _migrate_table(table: RawTable, key: str, tag: str) -> None:
    if type(outcome := table.get("outcome")) is int:
        table["outcome"] = OUTCOME_WORDS.get(outcome, str(outcome))
    if tag in _MARKED and not table.get("roll"):
        _escape(table, _MARKED[tag])
    if tag == "rolled":
        table["declared"] = table.get("why") == ["declared"]
    elif tag == "character":
        table.update(game="nightsky" if "base" in table else "bany", role="party")
    elif tag == "edited":
        table["changes"] = _changes(table.get("id"), table.get("before"), table.get("after"))
    elif key in ("approach", "habits") and table.get("attribute"):
        table.setdefault("difficulty", 10)


def _changes(which: Any, before: Any, after: Any) -> list[RawTable]:
    """Turn two tables of fields into changes. A field that is unset is missing from its table."""
    if not (isinstance(before, dict) and isinstance(after, dict)):
        raise ValidationError("an edit needs the tables `before` and `after`")
    tables = []
    for field in before | after:
        try:
            change = change_of(which, field, before.get(field), after.get(field))
        except KeyError:
            raise ValidationError(f"“{field}” can't be changed like that") from None
        table: RawTable = {"is": CODEC.records[type(change)].tag}
        if isinstance(change, Replacement):
            table.update(field=field, before=change.before, after=change.after)
        if field in DESCRIPTIONS:
            _escape(table, "before")
            _escape(table, "after")
        tables.append(table)
    return tables


def _escape(table: RawTable, key: str) -> None:
    if type(text := table.get(key)) is str and may_have_marks(text):
        table[key] = escape_marks(text)


def _keep_only(table: RawTable, known: frozenset[str]) -> None:
    if not known.issuperset(table):
        for key in table.keys() - known:
            del table[key]


# Each takes an entry on to the next format, starting from format 1.
MIGRATIONS = (_from_format_1,)
