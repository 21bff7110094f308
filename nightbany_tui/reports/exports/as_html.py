"""One page that needs nothing else: contents, the journal with its dice, and final sheets."""

import re
from collections.abc import Iterator
from functools import lru_cache
from html import escape
from itertools import groupby
from pathlib import Path

from nightbany_tui.engine.model.events import Event, Rolled, Threw
from nightbany_tui.reports.exports.closing_pages import HEADING, Profile, Score, closing_profiles
from nightbany_tui.reports.exports.excerpt import Excerpt
from nightbany_tui.reports.narration.marked_text import MarkedSpan, text_lines
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.narration.passage import Passage
from nightbany_tui.reports.narration.spans import Line, Span
from nightbany_tui.reports.narration.things import listed
from nightbany_tui.rules.ladder import LADDER_TOP, Outcome
from nightbany_tui.support.marks import BOLD, ITALIC
from nightbany_tui.support.patterns import lazy_pattern
from nightbany_tui.support.text import count

_PAGE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>{title}</title>
<style>
{style}</style>
</head>
<body>
<header>
<div class="ladder" aria-hidden="true">{ladder}</div>
<h1>{title}</h1>
<p>{subtitle}</p>
</header>
{contents}
<main>
{journal}
</main>
{profiles}
<footer>Played with nightbany</footer>
</body>
</html>
"""
_HEADINGS = {"session": "h2", "scene": "h3"}
_OUTCOMES = frozenset(outcome.slug for outcome in Outcome)
_OTHER_DIE = lazy_pattern(r"d(?!66?(?![0-9]))")
_MOST_ON_TITLE_PAGE = 8


def write(excerpt: Excerpt) -> str:
    journal: list[str] = []
    contents: list[str] = []
    for entry, passages in excerpt.told():
        first, starred = passages[0], " starred" if entry.number in excerpt.stars else ""
        if tag := _HEADINGS.get(first.kind):
            label, _, title = map(escape, first.text.partition(": "))
            words = f"<small>{label}</small> {title}" if title else label
            journal.append(f'<{tag} id="e{entry.number}" class="chapter{starred}">{words}</{tag}>')
            contents.append(f'<a class="{first.kind}" href="#e{entry.number}">{words}</a>')
            passages, starred = passages[1:], ""
        if passages:
            names = excerpt.narrator.at(entry.number)
            body = _passage(names, passages[0])
            for passage in passages[1:]:
                part = _passage(names, passage)
                body += f'<div class="secret">{part}</div>' if passage.kind == "secret" else part
            journal.append(f'<div class="{_css_class(passages)}{starred}">{body}</div>')
    if profiles := "\n".join(_profiles(excerpt)):
        contents.append(f'<a class="session" href="#sheets">{HEADING}</a>')
        profiles = f'<section id="sheets">\n<h2>{HEADING}</h2>\n{profiles}\n</section>'
    links = "\n".join(contents)
    return _PAGE.format(
        title=escape(excerpt.title),
        style=Path(__file__).with_name("page.css").read_text(encoding="utf-8"),
        ladder="".join(_span(Span(str(face), "die"), True) for face in range(1, 7)),
        subtitle=escape(_subtitle(excerpt)),
        contents=f'<nav aria-label="Contents">\n{links}\n</nav>' if len(contents) > 1 else "",
        journal="\n".join(journal),
        profiles=profiles,
    )


def _subtitle(excerpt: Excerpt) -> str:
    party = [each.name for each in excerpt.ending().whole_party]
    rolls = sum(
        isinstance(event, Rolled) and not event.amended
        for entry in excerpt.entries
        for event in entry.events
    )
    who = ", ".join(party) if len(party) <= _MOST_ON_TITLE_PAGE else count(len(party), "character")
    return listed([who, count(rolls, "roll") if rolls else ""])


def _css_class(passages: list[Passage]) -> str:
    first = passages[0]
    if isinstance(first.event, Rolled) and not first.superseded:
        return "roll won" if first.event.outcome.succeeds else "roll lost"
    return {"story": "story", "secret": "secret", "dice": "roll"}.get(first.kind, "aside")


def _passage(narrator: Narrator, passage: Passage) -> str:
    if passage.kind in ("story", "secret"):
        return _story(passage.line)
    words = _line(passage.line, _all_d6(passage.event))
    if details := narrator.details(passage):
        tests = "".join([f"<p>{_line(each, False)}</p>" for each in details])
        return f'<details class="effect"><summary>{words}</summary>{tests}</details>'
    return f'<p class="{passage.kind}">{words}</p>'


def _story(line: Line) -> str:
    blocks = []
    for quoted, rows in groupby(text_lines(line), lambda row: row[0]):
        text = "\n".join("".join(map(_marked, row)) for _, row in rows).strip("\n")
        body = "".join([f"<p>{each}</p>" for each in re.split(r"\n\s*\n", text) if each])
        blocks.append(f"<blockquote>{body}</blockquote>" if quoted else body)
    return "".join(blocks)


def _marked(span: Span) -> str:
    """Write words with their emphasis, and pick out a thing's name."""
    text = escape(span.text, quote=False)
    if isinstance(span, MarkedSpan):
        text = f'<span class="thing">{text}</span>' if span.thing else text
        text = f"<em>{text}</em>" if span.stars & ITALIC else text
        text = f"<strong>{text}</strong>" if span.stars & BOLD else text
    return text


def _all_d6(event: Event) -> bool:
    if isinstance(event, Rolled):
        rival = event.against
        return event.way.sides == 6 and (not rival or rival.way.sides == 6)
    return isinstance(event, Threw) and not _OTHER_DIE.search(event.notation)


def _line(line: Line, pips: bool) -> str:
    return "".join([_span(span, pips) for span in line])


@lru_cache(maxsize=4096)
def _span(span: Span, pips: bool) -> str:
    text, tone = _marked(span), span.tone
    if isinstance(span, MarkedSpan):
        return f'<span class="dim">{text}</span>' if "dim" in tone else text
    if tone in ("die", "dropped"):
        face = escape(span.text.strip("[]↻"))
        classes = f"die pips p{face}" if pips else "die"
        classes += " dropped" if tone == "dropped" else ""
        return f'<span class="{classes}">{face}</span>' + ("↻" if "↻" in text else "")
    if tone in _OUTCOMES:
        return f'<b class="verdict {tone}">{text}</b>'
    return f'<span class="{tone}">{text}</span>' if tone else text


def _profiles(excerpt: Excerpt) -> Iterator[str]:
    for heading, profiles in closing_profiles(excerpt).items():
        yield f'<h3>{heading}</h3>\n<div class="sheets">'
        yield from map(_profile, profiles)
        yield "</div>"


def _profile(profile: Profile) -> str:
    parts = [f"<h4>{escape(profile.name)}</h4>"]
    if about := "".join(map(_marked, profile.described)):
        parts.append(f"<p>{about}</p>")
    if profile.scores:
        parts.append(f'<div class="scores">{"".join(map(_score, profile.scores))}</div>')
    if profile.progress is not None:
        full, empty = profile.progress, LADDER_TOP - profile.progress
        boxes = '<i class="full"></i>' * full + "<i></i>" * empty
        parts.append(f'<div class="track">{boxes}</div>')
    texts = {label: "".join(map(_marked, line)) for label, line in profile.rows.items()}
    if rows := [f"<dt>{label}</dt><dd>{text}</dd>" for label, text in texts.items()]:
        parts.append(f"<dl>{''.join(rows)}</dl>")
    return f"<article>{''.join(parts)}</article>"


def _score(score: Score) -> str:
    tone = ' class="bad"' if score.now < score.base else ""
    base = f"<small>of {score.base}</small>" if score.now != score.base else ""
    return f"<div><small>{score.label}</small><b{tone}>{score.now}</b>{base}</div>"
