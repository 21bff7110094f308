import re
from html import escape

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.events import Entry, Made, Told
from nightbany_tui.engine.model.things import Lore
from nightbany_tui.reports.exports import export
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.search.index import Index
from nightbany_tui.reports.search.pages import in_story_order
from nightbany_tui.reports.search.query import Filters
from nightbany_tui.reports.summary import summary
from nightbany_tui.support.marks import escape_marks, read_marks, unescape_marks
from nightbany_tui.workspace import Workspace
from tests.reports.test_exports import Page, exported, rendered

NAMES = ("Mill", "<i>x</i>", "a|b", "N:Bob", "http://x.y")
PIECES = (
    *(
        "*",
        "**",
        "***",
        " ",
        "\n",
        "\n\n",
        "> ",
        "\n> ",
        "a",
        "1. ",
        "- ",
        "!",
        "\\",
        "_",
        "`",
        "#",
    ),
    *("[[", "]]", "[", "]", "(x)", ": x", "<b>", "</p>", "<http://x.y>", "&lt;", "http://x.y"),
    *("www.x.y", "[[Nothing]]", *(f"[[{name}]]" for name in NAMES)),
)
texts = st.lists(st.sampled_from(PIECES), min_size=1, max_size=14).map("".join)
texts = texts.filter(str.strip)
many = settings(derandomize=True, max_examples=150, suppress_health_check=list(HealthCheck))


def story_html(table, audience="players"):
    return "\n".join(
        re.findall(r'(?s)<div class="story">(.*?)</div>', exported(table, "html", audience))
    )


def holding(text):
    """A campaign with the text as story, as a description, and as both their secret halves."""
    things = [Lore(n, name, "place") for n, name in enumerate(NAMES, 1)]
    things.append(Lore(9, "Sedge", "person", text, secret_text=text))
    events = [*map(Made, things), Told(text, text)]
    return History(Entry(n, events=(each,)) for n, each in enumerate(events, 1))


@pytest.mark.parametrize(
    ("typed", "html", "markdown"),
    [
        ("At *low water*, **go**.", "At <em>low water</em>, <strong>go</strong>.", None),
        ("***No***", "<strong><em>No</em></strong>", None),
        ("**a *b***", "<strong>a </strong><strong><em>b</em></strong>", None),
        ("To [[mill]].", 'To <span class="thing">Mill</span>.', "To [[Mill]]."),
        ("[[Mill |it]]", '<span class="thing">it</span>', "[[Mill|it]]"),
        ("[[Places/Mill|Mill]]", '<span class="thing">Mill</span>', "[[Mill]]"),
        ("[[Mill#Loft|up <b>]]", '<span class="thing">up &lt;b&gt;</span>', r"up \<b>"),
        ("[[Mill]](x)", '<span class="thing">Mill</span>(x)', r"[[Mill]]\(x)"),
        (r"A \*star* and \[[Mill]]", "A *star* and [[Mill]]", r"A \*star* and \[\[Mill]]"),
    ],
)
def test_marks_are_styled_in_html_and_kept_in_markdown(table, typed, html, markdown):
    table.play("/place Mill", typed)
    assert story_html(table) == f"<p>{html}</p>"
    assert (markdown or typed) in exported(table, "md").splitlines()


@pytest.mark.parametrize(
    "text",
    ["2*3*4", "a * b * c", "*a", "*a\nb*", "a*b*", "*a*b", "<b>x</b>", "[x](y)", "![[Mill]]",
     "[[Nothing]]", "a > b", ">a", r"C:\*", "****a****", "_a_"],
)  # fmt: skip
def test_everything_else_stays_text(table, text):
    table.play("/place Mill")
    assert table.told(f"/write {text}") == text
    assert story_html(table) == f"<p>{escape(text, quote=False)}</p>"


def test_a_quotation_ends_with_its_line_and_stays_apart_from_the_dice(table):
    table.play("/write It reads:\n> Turn *back*.\n> Now.\nWe go on.", "> Last words", "? = 5")
    quotation = "<blockquote><p>Turn <em>back</em>.\nNow.</p></blockquote>"
    assert f"<p>It reads:</p>{quotation}<p>We go on.</p>" in story_html(table)
    markdown = "It reads:\n\n> Turn *back*.  \n> Now.\n\nWe go on.\n\n> Last words\n\n> **Oracle"
    assert markdown in exported(table, "md")


def test_a_link_follows_a_rename_even_once_another_has_the_name(table):
    table.play("To [[Mill]]!", "/place Mill", "/person Cook: works at [[Mill]]")
    index = Index(Narrator(table.workspace.history))
    list(index.build())
    table.play("/rename mill Forge")
    assert "works at [[Forge]]" in exported(table, "md")
    table.play("/place Mill", "Then [[Mill]].")
    table.reopen()
    assert {"To Forge!", "Then Mill."} <= set(table.journal("players").splitlines())
    table.play("/undo", "/undo", "/undo")
    assert "To Mill!" in table.journal("players")


def test_a_link_with_its_own_words_keeps_them_and_mentions_its_thing(table):
    table.play("/place Mill", "/person A/B", "To [[Mill|the old place]], [[A/B|you]], [[A/B]]!")
    table.play("/rename mill Forge")
    assert "To the old place, you, A/B!" in table.journal("players")
    assert "[[Forge|the old place]]" in exported(table, "md")
    history = table.workspace.history
    hits = Index(Narrator(history)).find("", Filters(mentions=min(history.state.lore)))
    assert 3 in [each.number for page in hits for each in page]


def test_search_follows_a_link_that_was_written_before_its_thing(table):
    table.play("To *the* [[Mill]]!")
    history = table.workspace.history
    index = Index(Narrator(history))
    list(index.build())
    table.play("/place Mill", "/rename mill Forge")
    list(index.build())
    assert [each.number for each in in_story_order(index.find('"the forge"', Filters()))] == [1]


def test_to_players_a_hidden_name_is_no_different_from_one_that_is_nothing(table):
    table.play("/secret /person Judas", "We ask for [[judas]] and [[nobody]].")
    nothing = "<p>We ask for [[judas]] and [[nobody]].</p>"
    assert story_html(table) == nothing
    assert '"thing">Judas<' in story_html(table, "referee")
    table.play("/rename judas Baker", "/reveal baker")
    assert story_html(table) == nothing


@pytest.mark.parametrize("kind", ["md", "html", "lonelog", "prose", "toml"])
@pytest.mark.parametrize("target", ["Judas", "Judas#Past", "Judas/Notes"])
def test_players_get_only_the_words_of_a_link_to_what_they_do_not_know(table, kind, target):
    link = f"[[{target}|a stranger]]"
    table.play("/session", "/secret /person Judas", f"We meet {link}.")
    table.play(f'/pc Kit concept:"owes {link}"')
    table.play(f"/place Mill: hides {link}", f"/thread Debt: to {link}")
    assert "We meet a stranger." in table.journal("players")
    assert "a stranger" in (text := exported(table, kind))
    assert "Judas" not in text


@pytest.mark.parametrize("kind", ["md", "html", "lonelog", "prose", "toml"])
def test_revealing_someone_does_not_unmask_the_links_that_gave_them_other_words(table, kind):
    link = "[[Judas|a stranger]]"
    table.play("/session", "/secret /person Judas", f"We meet {link}.", f"/place Mill: has {link}")
    table.play(f"/secret /place Crypt: holds {link}", "/reveal judas", "/reveal crypt")
    assert "We meet a stranger." in story_html(table)
    assert "|a stranger" not in exported(table, kind)
    assert '<span class="thing">a stranger</span>' in story_html(table, "referee")


def test_only_sheets_with_secrets_name_what_a_link_leads_to(table, tmp_path):
    table.play('/pc Kit concept:"owes [[Judas|a stranger]]"')
    table.play(f'/sheets file:"{tmp_path}/a.toml"', f'/sheets file:"{tmp_path}/b.toml" secrets')
    assert '"owes a stranger"' in (tmp_path / "a.toml").read_text()
    assert '"owes [[Judas|a stranger]]"' in (tmp_path / "b.toml").read_text()


def test_the_referee_sees_a_link_to_nothing_as_it_was_typed(table):
    table.play("To [[Mil|the mill]].")
    assert story_html(table, "referee") == "<p>To [[Mil|the mill]].</p>"


def test_a_link_gives_no_disguise_away(table):
    table.play("/session", "/person Anselm", "[[Anselm]] fears [[The Duke]].", "/session")
    table.play('/reveal anselm as:"The Duke"', "So [[Anselm]] lied.")
    assert r"[[Anselm]] fears \[\[The Duke]]." in exported(table, "md", session=1)
    assert "So [[The Duke]] lied." in exported(table, "md", session=2)


def test_text_saved_in_format_1_has_no_marks(tmp_path):
    text = r"> *a* \**b** [[Mill]]"
    events = [
        f"is = 'made'\nthing = {{is='lore', id=1, name='Mill', kind='place', text='{text}'}}",
        f"is = 'told'\ntext = '{text}'",
        "is = 'told'\ntext = 'Draft'",
        f"is = 'mended'\nentry = 3\ntext = '{text}'",
        "is = 'began'\nkind = 'scene'\nnumber = 1\ntitle = 'Draft'\nentry = 5",
        f"is = 'mended'\nentry = 5\ntext = '{text}'",
        "is = 'made'\nthing = {is='character', id=2, name='Kit', concept='*b*'}",
        f"is = 'edited'\nid = 2\nbefore = {{concept='*b*'}}\nafter = {{concept='{text}'}}",
    ]
    entries = (
        f"[entry.{n}]\n[[entry.{n}.events]]\n{each}\n[entry.{n}.end]\n"
        for n, each in enumerate(events, 1)
    )
    (save := tmp_path / "Old.toml").write_text("format = 1\n" + "".join(entries))
    history = Workspace(save, write=False).history
    told = [Narrator(history).text(history.entry(n)) for n in (1, 2, 3, 5)]
    assert told == [f"Place: Mill · {text}", text, text, f"Scene 1: {text}"]
    assert Narrator(history).text(history.entry(8)) == f"Kit concept “*b*” → “{text}”"
    assert summary(history.state)["world"]["Mill"]["text"] == text


@settings(many, max_examples=600)
@given(texts)
def test_any_text_can_be_escaped(text):
    runs = read_marks(escape_marks(text))
    assert all(run[1:] == (0, "text") for run in runs)
    assert "".join(run.text for run in runs) == unescape_marks(escape_marks(text)) == text


@many
@given(texts)
def test_no_text_yields_any_html_but_the_marks(text):
    plain, page = (Page(export(holding(each), "T", "html", "referee")) for each in ("a", text))
    marks = {"em", "strong", "blockquote", "p", "span"}
    assert [t for t in page.tags if t not in marks] == [t for t in plain.tags if t not in marks]
    assert set(page.attributes) - set(plain.attributes) <= {("class", "thing")}


@many
@given(texts)
@pytest.mark.parametrize("form", ["md", "lonelog"])
def test_no_text_yields_a_link_or_an_embed_in_markdown_but_to_our_own_notes(form, text):
    plain, markdown = (export(holding(each), "T", form, "referee") for each in ("a", text))
    marks = {"em", "strong", "blockquote", "p", "br"}
    tags = [[t for t in Page(rendered(e)).tags if t not in marks] for e in (plain, markdown)]
    assert tags[0] == tags[1]
    live = re.sub(r"(?ms)^```.*?^```$", "", markdown)
    live = re.sub(r"\\.", "␛", live)
    assert not re.search(r"!\[\[|\]\(|://|www\.|\[\[(?!Mill\]\])", live)


@pytest.mark.parametrize(
    ("typed", "read"),
    [
        (r"\*a\*", "*a*"),
        (r"\*a*", "*a*"),
        (r"*a\*", "*a*"),
        (r"so \**a\** it is", "so **a** it is"),
        (r"\*a\\*", r"*a\*"),
    ],
)
def test_a_backslash_at_either_end_makes_emphasis_plain(typed, read):
    runs = read_marks(typed)
    assert "".join(run.text for run in runs) == unescape_marks(typed) == read
    assert not any(run.stars for run in runs)
