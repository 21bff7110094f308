"""Regular expressions that are compiled on first use, as compiling them all slows the start."""

import re
from typing import Any, cast


class _LazyPattern:
    def __init__(self, pattern: str, flags: int) -> None:
        self.pattern = pattern
        self._flags = flags

    def __getattr__(self, name: str) -> Any:
        """Fetch a method of the compiled pattern, and keep it so that this isn't called again."""
        vars(self)[name] = found = getattr(re.compile(self.pattern, self._flags), name)
        return found


def lazy_pattern(pattern: str, flags: int = 0) -> re.Pattern[str]:
    """Do as `re.compile` does, but only when one of the pattern's methods is first wanted."""
    return cast(re.Pattern[str], _LazyPattern(pattern, flags))
