"""A form before it is shown: its fields, and how they are written as a line."""

from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import NamedTuple

from nightbany_tui.engine.language.tokens import Word
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.workspace.steps import lines_of, together

Values = Mapping[str, str]


class Field(NamedTuple):
    key: str
    label: str
    about: str = ""
    value: str = ""
    choices: Callable[[Values], Sequence[str]] = lambda values: ()
    several: bool = False  # A list, with commas between.
    required: bool = False
    prose: bool = False  # It can hold paragraphs. In any other field, a line break is a space.
    usual: bool = False  # It is never folded away, however late it comes in a long form.
    of_hidden: bool = False  # It describes a hidden thing, so its line is a secret one anyway.

    def changed(self, values: Values) -> bool:
        return values[self.key] != self.value.strip()


class FormSpec(NamedTuple):
    """A form before it is filled in."""

    title: str
    about: str
    fields: Sequence[Field]
    write: Callable[[Values], str]  # With no line, there is nothing to do.
    edits: bool = False  # It starts out filled in with something as it stands.
    can_be_secret: bool = False
    focus: str = ""  # The key of the field to start on, unless an earlier one is lacking.
    other: "tuple[str, Callable[[], FormSpec]] | None" = None  # One to turn into, and its label.

    @property
    def first_field(self) -> Field:
        """Return the field to start on: one that is lacking or asked for, or the first to fill."""
        wanted = (e for e in self.fields if e.key == self.focus or (e.required and not e.value))
        empty = (each for each in self.fields if self.edits or not each.value)
        return next(chain(wanted, empty), self.fields[-1])

    def starting_with(self, prefixed: Callable[[str], str]) -> "FormSpec":
        """Return the same form, with something put before each line that it writes."""

        def write(values: Values) -> str:
            return together([prefixed(line) for line in lines_of(self.write(values)) if line])

        return self._replace(write=write, other=None)  # The other would open without the prefix.

    def changed(self, values: Values) -> bool:
        return any(field.changed(values) for field in self.fields)

    def draft(self, values: Values) -> str:
        """Return a line that holds all that was entered, or none if the form is untouched."""
        return str(self.whole_line(values)) if self.changed(values) else ""

    def whole_line(self, values: Values) -> str:
        """Write the line with a stand-in for each missing field, so that no other is left out."""
        needed = {f.key: f.label.upper() for f in self.fields if f.required and not values[f.key]}
        return self.write({**values, **needed})


def items(value: str) -> list[str]:
    """Split a list as it is typed in a field, at the commas that aren't in quotes."""
    return [part.strip() for part in Word(value, 0).parts]


def listed(parts: Sequence[str]) -> str:
    awkward = (",", '"', "“", "”")
    return ", ".join(in_quotes(p) if any(mark in p for mark in awkward) else p for p in parts)


def fixed(*choices: str) -> Callable[[Values], Sequence[str]]:
    return lambda values: choices
