"""A module for each feature. Importing one enters its verbs in the table."""

from nightbany_tui.engine.commands import (
    boons,
    characters,
    clock,
    counters,
    dice,
    editing,
    groups,
    hazards,
    ledger,
    odds,
    revising,
    rolls,
    story,
    tables,
    tasks,
    world,
)

__all__ = [
    "boons",
    "characters",
    "clock",
    "counters",
    "dice",
    "editing",
    "groups",
    "hazards",
    "ledger",
    "odds",
    "revising",
    "rolls",
    "story",
    "tables",
    "tasks",
    "world",
]
