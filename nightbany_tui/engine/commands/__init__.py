"""A module for each feature. Importing one enters its verbs in the table."""

from nightbany_tui.engine.commands import (
    boons,
    characters,
    clock,
    counters,
    editing,
    groups,
    hazards,
    ledger,
    odds,
    revising,
    rolls,
    story,
    tasks,
    world,
)

__all__ = [
    "boons",
    "characters",
    "clock",
    "counters",
    "editing",
    "groups",
    "hazards",
    "ledger",
    "odds",
    "revising",
    "rolls",
    "story",
    "tasks",
    "world",
]
