"""Dropping the backslashes that do nothing, which only a whole paragraph of Markdown can show."""

import re

_PARAGRAPH_END = re.compile(r"(\n>?\n)")
# A run of one escaped sign, after its line's bullets and quotation marks if it starts the line.
_ESCAPED = re.compile(r"(?m)(?P<margin>^[> -]*+)?\\(?P<sign>.)(?:\\(?P=sign))*")

# The rest are matched at such a run, in the paragraph as it would be with no backslashes at all.
_STARTS_BLOCK = re.compile(
    r"""(?mx) > | \#{1,6}(?!\S) | [-+*](?!\S) | ``` | ~~~  # A quotation, heading, list or fence.
    | ([*_])(?:[ ]*\1){2,}[ ]*$ | =+[ ]*$ | [-:| ]+$       # A rule, an underline or a table.
    | \[! | (?<=-[ ])\[.\]                                 # A callout or a task.
    """
)
_ACTS_ALONE = re.compile(
    r"""(?mx) [&%.()@] | :// | \$\$           # These are escaped only where they would act.
    | \\[!-/:-@\[-`{-~] | \\$                 # An escape of its own.
    | <+[A-Za-z/!?] | <+[^\s<]*>              # HTML, or an address.
    | \[\[ | (?<=\[)\[ | \]+[(:]              # A link.
    | (?<![^\W_])\#++\d*+[^\s.,;:!?)]         # A tag.
    | (?<=[ ])\#+[ ]*$                        # The end of a heading.
    | \^+\[ | (?<=\[)\^ | \^+[\w-]+[ ]*$      # A footnote, or a block's id.
    """
)
# Code, maths, emphasis, strike-through and highlights need a sign at each end.
_OPENS = re.compile(r"`|(?:\$|\*++|~++|==++|(?<![^\W_])_++)\S")
_CLOSES = re.compile(r"`|(?<=\S)(?:\$(?!\d)|\*|~|==|_++(?![^\W_]))")


def without_idle_escapes(markdown: str) -> str:
    """Keep a backslash only where CommonMark, GitHub or Obsidian would read its sign as markup."""
    return "".join([_paragraph(e) if "\\" in e else e for e in _PARAGRAPH_END.split(markdown)])


def _paragraph(text: str) -> str:
    bare = re.sub(r"\\(.)", r"\1", text)
    in_use = set(re.sub(r"\\.", "", text)) & set("*~`")  # By the export's own marks.
    last_closing = {each[0][0]: each.start() for each in _CLOSES.finditer(bare)}
    backslashes = 0

    def rewrite(run: re.Match[str]) -> str:
        nonlocal backslashes
        sign, margin = run["sign"], run["margin"] or ""
        length = (len(run[0]) - len(margin)) // 2
        start = run.start() + len(margin) - backslashes
        end = start + length
        backslashes += length
        spaced = not (bare[start - 1 : start] + bare[end : end + 1]).strip()
        needed = (
            _ACTS_ALONE.match(bare, start)
            or (run["margin"] is not None and _STARTS_BLOCK.match(bare, start))
            or (_OPENS.match(bare, start) and last_closing.get(sign, 0) >= end)
            or (sign in in_use and (sign == "`" or not spaced))
        )
        return run[0] if needed else margin + sign * length

    return _ESCAPED.sub(rewrite, text)
