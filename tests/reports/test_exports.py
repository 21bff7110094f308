import csv
import io
import re
import tomllib
from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from nightbany_tui.reports.exports import FORMATS, export
from nightbany_tui.reports.exports.markdown_text import inline, lines
from nightbany_tui.storage import folder
from nightbany_tui.support.marks import escape_marks
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.workspace import Workspace
from tests.table import ASH

JOURNALS = ("md", "html", "lonelog", "prose")
AWKWARD = (
    *("<script>alert(1)</script>", "A|B", "# x", "[[x]]", "“%%x%%”", "$x$", "=1+1", "==x=="),
    *("*x* _y_", "```", "1. x", "- x", "&amp;", "x\\", "![x](y)", "{x}", "~~x~~", "> x"),
)


def exported(table, form, audience="players", **options):
    return export(table.workspace.history, "Trial", form, audience, **options)


def rows(table, **options):
    return list(csv.DictReader(io.StringIO(exported(table, "csv", **options))))


def rendered(markdown):
    return MarkdownIt().enable(["table", "strikethrough"]).render(markdown)


class Page(HTMLParser):
    """What a reader sees of some HTML, and the tags that it is made of."""

    def __init__(self, html):
        super().__init__()
        self.text, self.tags, self.attributes = "", [], []
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)
        self.attributes += attributes

    def handle_data(self, data):
        self.text += data


def play_with(table, text):
    name, prose = in_quotes(text), escape_marks(text)
    table.play(
        f"/pc {name} concept:{in_quotes(prose)}",
        f"/scene {text}",
        f"/write {prose}",
        f"/task {name}",
    )
    table.play(f"@{name} So {text}? #{name} = 5", f"/roll d6 # so {text} = 3", f"/thread {name}")


@pytest.mark.parametrize("form", JOURNALS)
def test_a_journal_has_mended_text_and_nothing_undone(table, form):
    table.play("The lantern gutters.", "A wrong turn.", "/undo", "/mend 1 The lantern flares.")
    text = exported(table, form)
    assert "The lantern flares." in text
    assert not re.search("gutters|wrong turn|reworded", text)


@pytest.mark.parametrize("session", [None, 1])
@pytest.mark.parametrize("form", FORMATS)
def test_secrets_are_left_out_even_of_a_session_before_they_were_hidden(table, form, session):
    table.play("/session", "/pc Kit", "/secret The ferryman lies.", "/person Mole: a spy")
    table.play("/place Mill", "/link mole mill lurks", "/foe Troll weak:sunlight")
    table.play("@Kit Can I drive it off? sunlight #troll = 5 2", "/session")
    table.play("/hide mole", "/hide troll")
    assert not re.search("ferryman|Mole|spy|lurks|sunlight", exported(table, form, session=session))
    shown = exported(table, form, "referee", session=session)
    assert ("ferryman" in shown) == (form in JOURNALS)
    meets = form not in ("prose", "csv") and (form, session) != ("recap", None)
    assert ("Mole" in shown) == meets


def test_one_session_ends_with_the_sheets_of_that_evening(table):
    table.play(ASH, "/session One", "First.", "/wait 2h", "/session Two", "Second.", "? = 4")
    table.play("/hurt ash twisted")
    first = exported(table, "md", session=1)
    assert "First." in first
    assert "DEX 12 ·" in first
    assert "Second." not in first
    assert "DEX 10 (of 12)" in exported(table, "md", session=2)
    assert [(row["session"], row["clock"]) for row in rows(table, session=2)] == [
        ("2", "Day 1, 10:00")
    ]
    with pytest.raises(Refusal, match=r"no session 3\. The latest is 2"):
        exported(table, "md", session=3)


@pytest.mark.parametrize("form", FORMATS)
def test_an_empty_campaign_exports(table, form):
    assert ("Trial" in exported(table, form)) == (form != "csv")


@pytest.mark.parametrize("text", AWKWARD)
@pytest.mark.parametrize("form", ["md", "html"])
def test_players_text_stays_text_on_a_page(table, form, text):
    play_with(table, "Plain")
    plain = exported(table, form)
    table.play(*["/undo"] * len(table.workspace.history.standing))
    play_with(table, text)
    expected, page = (
        Page(rendered(x) if form == "md" else x) for x in (plain, exported(table, form))
    )
    assert page.tags == expected.tags
    # A colon parts a name that ends in a digit from the progress after it.
    assert page.text.replace(": 0 → 1", " 0 → 1") == expected.text.replace("Plain", text)


@settings(derandomize=True, max_examples=300)
@given(st.text("ab1 \n.)-+=:#*_`~[]()<>!&;|\\$%^", min_size=1))
def test_any_story_reads_as_itself_in_markdown(text):
    page = Page(rendered(lines(inline(text))))
    assert set(page.tags) <= {"p", "br"}
    assert page.text.split() == text.split()


def test_obsidians_own_markup_is_escaped(table):
    table.play("[[Mill]] “%%aside%%” $x$ ==loud== #tag, 50% = half")
    story = r"\[\[Mill]] “\%\%aside\%\%” \$x$ \=\=loud== \#tag, 50% = half"
    assert story in exported(table, "md")


@pytest.mark.parametrize("example", folder.examples(), ids=lambda path: path.stem)
def test_a_page_fetches_nothing_and_its_contents_lead_somewhere(example):
    html = export(Workspace(example, write=False).history, "Example", "html", "players")
    page = Page(html)
    links = {value for key, value in page.attributes if key in ("href", "src")}
    assert links == {f"#{value}" for key, value in page.attributes if key == "id"}
    assert "#sheets" in links
    assert not re.search(r"url\(|@import|<script|<link", html)


def test_a_d6_has_pips_and_a_d20_its_number(table):
    table.play(ASH, "? adv = 5 2", "@Ash dex = 4")
    dice = re.findall(r'class="(die[^"]*)">(\d+)', exported(table, "html").partition("<main>")[2])
    assert dice == [("die pips p5", "5"), ("die pips p2 dropped", "2"), ("die", "4")]


def test_lonelog_writes_play_in_its_notation(table):
    table.play("/pc Kit", "/scene The mill", "/person Miller: deaf", "/place Loft", "/task Climb")
    table.play("/thread Who knocked?", "@Kit Can I get up? adv #climb = 2 5", "? Is it dark? = 4")
    table.play("/roll 2d6+1 damage = 3 4", "/resolve who")
    log = exported(table, "lonelog").splitlines()
    assert {
        "### S1 *The mill*",
        "```lonelog",
        "[PC:Kit|counters:willpower 3/3]",
        "[N:Miller|deaf]",
        "[L:Loft]",
        "[Thread:Who knocked?|Open]",
        "@ Kit: Can I get up?",
        "d: 2d6kh1=(2) 5 · advantage -> Yes",
        "=> Climb 0 → 1",
        "[Track:Climb 1/6]",
        "? Is it dark?",
        "-> Yes, but (d6=4)",
        "d: damage 2d6+1=3 4 -> 8",
        "[Thread:Who knocked?|Closed]",
    } <= set(log)


def test_players_text_is_never_lonelog_notation(table):
    story = "@ dawn\n? why\nd: 4\n-> Yes\n=> so [N:Bob]\n(note: x)\n```\ntbl: y"
    table.play(f"/write {story}", '/person "A|B]": goes -> there')
    log = exported(table, "lonelog")
    assert not re.search(r"^(@|\?|d:|->|=>|\(note|tbl:)|\[N:Bob", log, re.MULTILINE)
    assert story in Page(rendered(log)).text
    assert "[N:A｜B］|goes -＞ there]" in log


def test_prose_is_the_story_alone(table):
    table.play("/pc Kit", "/scene Dusk", "It rains.", "@Kit Am I dry? = 2", "/write *Very* wet.")
    assert exported(table, "prose") == "Trial\n\nScene 1: Dusk\n\nIt rains.\n\n*Very* wet.\n"


def test_csv_has_one_row_for_each_roll(table):
    table.play(ASH, "/pc Kit", "@Kit Am I dry? = 2", "/reroll = 5", "2d6 = 1 2")
    table.play("@Ash dex hard = 13", "/expose ash hypothermia", "/wait 1h = 3")
    columns = ("kind", "who", "faces", "total", "target", "outcome", "chance", "amended")
    assert [tuple(row[each] for each in columns) for row in rows(table)] == [
        ("roll", "Kit", "2 5", "5", "", "yes", "0.5", "rerolled"),
        ("dice", "", "1 2", "3", "", "", "", ""),
        ("roll", "Ash", "13", "15", "15", "yes", "0.4", ""),
        ("hazard", "Ash", "3", "3", "10", "failed", "", ""),
    ]


@pytest.mark.parametrize("text", ["=1+1", "+1+1", "-1+1", "@SUM(A1)"])
def test_no_cell_is_a_formula(table, text):
    play_with(table, text)
    roll, _ = rows(table)
    assert roll["who"] == roll["toward"] == f"'{text}"


def test_toml_is_the_present_state(table):
    table.play(ASH, "/hurt ash twisted", "/rename ash A.B|C")
    state = tomllib.loads(exported(table, "toml"))
    assert state["characters"]["A.B|C"]["attributes"]["dexterity"] == 10


@pytest.mark.parametrize("session", [None, 1])
def test_prose_has_inserted_story_at_its_place(table, session):
    table.play("/session", "One.", "Three.", "/session", "/insert 2 Two.")
    assert exported(table, "prose", session=session).split()[3:] == ["One.", "Two.", "Three."]
