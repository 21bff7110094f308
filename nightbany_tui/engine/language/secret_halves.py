"""Text with a secret half: all that follows `//`, outside a URL. `\\//` is two plain slashes."""

import re

from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.refusal import Refusal

# The schemes are listed, so that `he says://a lie` is kept secret and not taken for a URL.
_URL = r"\b(?:https?|s?ftps?|file|ssh|git|wss?|obsidian|discord|steam|vscode)://\S*"
_SLASHES = lazy_pattern(rf"({_URL})|(\\)?//", re.IGNORECASE)


def secret_half_at(text: str) -> int | None:
    """Return where the `//` that starts a secret half is, if there is one."""
    if "//" not in text:  # The pattern is slow, and a long draft is read at every key.
        return None
    return next((each.start() for each in _SLASHES.finditer(text) if each[0] == "//"), None)


def split_halves(text: str) -> tuple[str, str | None]:
    """Split typed text into its public half and its secret half, which is None without a `//`."""
    if "//" not in text:
        return text, None
    at = secret_half_at(text)
    public = _SLASHES.sub(lambda found: found[1] or "//", text[:at])
    return (public, None) if at is None else (public.rstrip(), text[at + 2 :].strip())


def as_typed(text: str, secret_text: str = "") -> str:
    """Return what to type to get these two halves."""
    public = _SLASHES.sub(lambda found: found[1] or f"{found[2] or ''}\\//", text)
    return f"{public} // {secret_text}".lstrip() if secret_text else public


def without_half(text: str) -> str:
    """Read text that can't have a secret half, or refuse it."""
    public, secret = split_halves(text)
    if secret is not None:
        raise Refusal(
            "Only story, a description or a concept can have a secret half after //. "
            "Start the line with /secret to hide it all, or write \\// for two slashes."
        )
    return public
