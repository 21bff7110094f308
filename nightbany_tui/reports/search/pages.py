"""What the index holds of each entry, in pages that a search can pass over whole."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate, chain

from nightbany_tui.engine.model.events import Entry
from nightbany_tui.support.value import Value

PAGE = 512  # Entry numbers.

# A kind of entry; a thing's id; or a result, as who rolled and the outcome, with 0 for any.
Tag = str | int | tuple[int, int]


class Document(Value):
    """Holds one entry's words and subjects, ready to be matched."""

    entry: Entry
    stands: bool
    text: str
    tags: tuple[Tag, ...]


class Page:
    """Holds the documents of entries that are read together, and all that they say."""

    def __init__(self, documents: Iterable[Document]) -> None:
        self.documents = sorted(documents, key=lambda each: each.entry.position)
        # Words are searched several times faster in one piece.
        self.text = "\n".join([each.text for each in self.documents])
        self._ends = list(accumulate(len(each.text) + 1 for each in self.documents))
        self.tags = {tag for each in self.documents for tag in each.tags}

    def holding(self, word: str) -> list[Document]:
        """List the documents that have a word, without looking at the others."""
        found, at = [], self.text.find(word)
        while at >= 0:
            place = bisect_right(self._ends, at)
            found.append(self.documents[place])
            at = self.text.find(word, self._ends[place])
        return found


def page_of(entry: Entry) -> int:
    return entry.position[0] // PAGE


def in_story_order(hits: Iterable[list[Entry]]) -> list[Entry]:
    """Join the hits of each page, which a search gives latest first."""
    return list(chain.from_iterable(reversed(list(hits))))
