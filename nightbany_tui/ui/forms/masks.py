"""Which of a form's text the players mustn't read."""

from nightbany_tui.ui.forms.spec import Values


def field_masks(values: Values, line: str, start: int | None) -> dict[str, int]:
    """Give the place from which each field is masked, when their line is masked from `start`.

    A field is shown only as far as its text can be found in the part of the line that is.
    """
    if start is None:
        return {}
    places = {key: line.rfind(value) for key, value in values.items()}
    return {key: max(start - at, 0) if at >= 0 else 0 for key, at in places.items()}
