"""A player's folder of notes, some of which hold random tables."""

import random

from tests.bench.campaigns import WORDS

NOTES = 2_000


def write_notes(folder, seed):
    chance = random.Random(seed)
    for number in range(NOTES):
        parts = [f"# Note {number}", *(_words(chance, 60) for _ in range(chance.randint(1, 8)))]
        if number % 4 == 0:
            parts.append(table(f"Omens {number}", chance))
        if number % 5 == 0:
            parts.append("\n".join(f"- {_words(chance, 5)}" for _ in range(8)))
        path = folder / f"shelf {number % 40}" / f"note {number}.md"
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text("\n\n".join(parts), "utf-8")
    return folder


def table(name, chance):
    rows = (f"| {face} | {_words(chance, 6)} |" for face in range(1, 21))
    return "\n".join([f"## {name}", "", f"| d20 | {name} |", "|---|---|", *rows])


def _words(chance, count):
    return " ".join(chance.choices(WORDS, k=count))
