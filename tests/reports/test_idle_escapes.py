import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.footnote import footnote_plugin
from mdit_py_plugins.tasklists import tasklists_plugin

from nightbany_tui.reports.exports.idle_escapes import without_idle_escapes
from nightbany_tui.reports.exports.markdown_text import inline, lines
from nightbany_tui.support.marks import escape_marks
from tests.reports.test_exports import Page, exported

READER = MarkdownIt("gfm-like").use(footnote_plugin).use(tasklists_plugin)
READER.use(dollarmath_plugin, allow_space=False, allow_digits=False)
READER.linkify.set({"fuzzy_link": False})  # As on GitHub, a bare example.com is only text.

PIECES = (
    *"ab1   \n\n.)(-+=:#*_`~[]<>!&;|\\$%^@",
    *("**", "==", "--", "[x]", "1. ", "- ", "amp;", "http://a.org", "a.org", "\n\n"),
)
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip)
# Where an export puts players' words. Those with marks of their own hold only one line.
LINES = ("## {}", "- {}", "- **Kit** · {}", "> **Kit**  *{}?*  \n> `5` ~~2~~ {}", "[[Mill]] {}")


def markdown(text):
    return without_idle_escapes(lines(inline(text)))


@pytest.mark.parametrize(
    "text",
    ["snake_case_name", "5 * 3 * 2", "2*3", "a *lone star", "[sic] and [1]", "$5 or $6", "~20 feet",
     "C# in room #12.", "a > b < c", "<3", "x^2 + 1", "this | that", r"C:\Users", "a == b", "it`s",
     "-Hello", "+2 to hit", "-> Yes", ":)", "=> so", "a# b", "@ dawn, 5@2"],
)  # fmt: skip
def test_what_is_harmless_gets_no_backslash(table, text):
    table.play(f"/write {escape_marks(text)}")
    assert text in exported(table, "md").splitlines()
    assert READER.render(text) == READER.render(lines(inline(text)))


@pytest.mark.parametrize(
    "text",
    ["*a* or *b*", "**a**", "_a_", "`a`", "$a$", "[a](b)", "[a]: b", "<b>x</b>", "&amp;", "- a",
     "+ a", "1. a", "1) a", "# a", "> a", "a\n=", "a|b\n-|-", r"\*", "a^[b]",
     "http://a.org", "kit@a.org"],
)  # fmt: skip
def test_each_backslash_that_is_left_is_needed(text):
    written = markdown(text)
    page = READER.render(written)
    assert set(Page(page).tags) <= {"p", "br"}
    assert Page(page).text.split() == text.split()
    for each in re.finditer(r"\\.", written):
        assert READER.render(written[: each.start()] + written[each.start() + 1 :]) != page


@pytest.mark.parametrize(
    ("text", "written"),
    [
        ("#tag #3d (#x)", r"\#tag \#3d (\#x)"),
        ("the end ^id", r"the end \^id"),
        ("[^1]", r"[\^1]"),
        ("[!note] a", r"\[!note] a"),
        ("~a~", r"\~a~"),
        ("$$\n\n$$", "\\$\\$\n\n\\$\\$"),
    ],
)
def test_what_only_obsidian_or_github_would_read_stays_escaped(text, written):
    assert markdown(text) == written


@settings(derandomize=True, max_examples=500, deadline=None)
@given(texts, st.sampled_from(LINES))
def test_dropping_backslashes_never_changes_the_page(text, line):
    story, words = lines(inline(text)), lines(inline(" ".join(text.split())))
    for escaped in (story, "> " + story.replace("\n", "\n> "), line.replace("{}", words)):
        assert READER.render(without_idle_escapes(escaped)) == READER.render(escaped)
