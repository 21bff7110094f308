"""Notes on a thing, each of which is a further line of its description."""

DESCRIPTIONS = ("text", "concept")  # The fields that hold one.


def with_note(description: str, note: str) -> str:
    return "\n".join(filter(None, (description, note)))


def added_note(before: str, after: str) -> str:
    """Return the lines that were added to a description, if that is all that changed."""
    return after[len(before) + 1 :] if before and after.startswith(f"{before}\n") else ""


def as_it_stands(then: str, today: str) -> str:
    """Give an earlier description in today's words. Notes added since are left out."""
    return "\n".join(today.split("\n")[: then.count("\n") + 1])
