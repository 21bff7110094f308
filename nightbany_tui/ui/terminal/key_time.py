"""When the latest key came, which work in the background gives way to."""

from time import perf_counter

_last_key = 0.0


def note_key() -> None:
    """Record that a key is on its way. Any thread may call this."""
    global _last_key
    _last_key = perf_counter()


def last_key() -> float:
    """Return the time of the latest key, by `perf_counter`."""
    return _last_key
