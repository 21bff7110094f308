"""A session's recap, as a page of Markdown."""

from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.exports.idle_escapes import without_idle_escapes
from nightbany_tui.reports.exports.markdown_text import inline, lines
from nightbany_tui.reports.exports.marked_markdown import words
from nightbany_tui.reports.exports.recap import recap_of


def write(excerpt: Excerpt) -> str:
    recap = recap_of(excerpt)
    blocks = [f"# {inline(excerpt.title)}", f"## {inline(recap.title)}", f"*{recap.when}*"]
    for label, paragraphs in recap.sections.items():
        texts = [words(each, link=lambda name: inline(name.text)) for each in paragraphs]
        if texts[1:]:
            blocks += [f"**{label}:**", "\n".join(f"- {lines(each)}" for each in texts)]
        else:
            blocks.append(f"**{label}:** {texts[0]}")
    return without_idle_escapes("\n\n".join(blocks)) + "\n"
