import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from nightbany_tui.engine.language.names import find_thing
from nightbany_tui.engine.log.history import History
from nightbany_tui.engine.model.events import Entry, Told
from nightbany_tui.reports.narration.narrator import Narrator
from nightbany_tui.reports.search.index import Index
from nightbany_tui.reports.search.other_campaigns import search_save
from nightbany_tui.reports.search.pages import PAGE, in_story_order
from nightbany_tui.reports.search.query import KINDS, Filters, read_query
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.support.refusal import Refusal
from tests.table import ASH, Table


def index_of(table, audience="referee"):
    return Index(Narrator(table.seen_by(audience)))


def typed(entry):
    return entry.line or entry.wording or entry.number


def found(index, query):
    """The lines, as typed, of the entries that a query finds."""
    search = index.find(*read_query(index.narrator.history, query))
    return [typed(each) for each in in_story_order(search)]


def test_every_word_must_match_whatever_its_case_or_accents(table):
    table.play("Zoë lights the LANTERN.", "Zoe sleeps.", "The lantern lights Straße 9.")
    index = index_of(table)
    assert found(index, "lantern ZOE") == ["Zoë lights the LANTERN."]
    assert len(found(index, "zoe\u0308")) == 2
    assert found(index, '"strasse') == ["The lantern lights Straße 9."]
    assert found(index, '"lights the"') == ["Zoë lights the LANTERN."]


def test_filters_narrow_by_character_task_kind_outcome_and_star(table):
    table.play(ASH, "/pc Kit", "/task Raft time:1h", "/scene Shore", "/expose ash hypothermia")
    lashing, bailing = "@Kit Can I lash it? #raft = 6 2", "@Ash Can I bail? str = 8"
    table.play(lashing, "/star", bailing, "2d6 = 1 2", "Ash is cold.")
    index = index_of(table)
    assert found(index, "@ash kind:roll") == [bailing]
    assert found(index, "@ash outcome:yes-and") == []
    assert found(index, "@kit outcome:yes-and") == found(index, "starred") == [lashing]
    assert found(index, "#raft") == ["/task Raft time:1h", lashing]
    assert found(index, "kind:harm") == ["/expose ash hypothermia", lashing]
    assert found(index, "kind:time") == [lashing]
    assert found(index, "kind:chap") == ["/scene Shore"]
    assert found(index, "kind:dice") == ["2d6 = 1 2"]
    assert found(index, "kind:story ash") == ["Ash is cold."]


def test_the_loser_of_an_opposed_roll_is_found_by_their_own_outcome(table):
    table.play("/pc Kit", "/pc Mae", "@Kit Do I win? vs:mae = 6 1")
    assert found(index_of(table), "@mae outcome:no-and") == ["@Kit Do I win? vs:mae = 6 1"]


def test_a_query_is_read_as_it_is_typed(table):
    table.play('/pc "James Bond"')
    bond = table.character("james").id
    line = '@"James Bond" outcome:yes-and note:this "starred" # kind:'
    assert read_query(table.workspace.history, line) == (
        'note:this "starred"',
        Filters(who=bond, outcome=Outcome.YES_AND),
    )


@pytest.mark.parametrize("query", ["@nobody", "kind:poem", "outcome:maybe"])
def test_an_unknown_name_is_refused(table, query):
    table.play("/pc Kit", "/task Raft")
    with pytest.raises(Refusal, match="There is no"):
        read_query(table.workspace.history, query)


def test_a_search_answers_from_the_newest_first_and_indexing_resumes(table):
    table.play("Rain at dawn.", *["Dry."] * PAGE, "Rain at dusk.")
    index, standing = index_of(table), table.workspace.history.standing
    assert next(filter(None, index.find("rain", Filters()))) == standing[-1:]
    assert not index.ready
    assert len(list(index.build())) == PAGE - 1
    assert found(index, "rain") == ["Rain at dawn.", "Rain at dusk."]


@pytest.mark.parametrize("audience", ["referee", "players"])
def test_hits_follow_the_story_through_inserting_undoing_and_redoing(table, audience):
    table.play("Rain one.", *["Dry."] * PAGE, "Rain three.")
    index = index_of(table, audience)
    for line, hits in [("/insert 1 Rain two.", 3), ("/undo", 2), ("/redo", 3), ("/undo", 2)]:
        table.play(line)
        search = index.find("rain", Filters(undone=audience == "players"))
        words = [each.wording for each in in_story_order(search)]
        assert words == ["Rain one.", *["Rain two."] * (hits - 2), "Rain three."]


def test_a_gap_in_the_numbers_is_not_counted_through():
    entries = [Entry(number, events=(Told("Rain."),)) for number in (1, 10**11)]
    assert in_story_order(Index(Narrator(History(entries))).find("rain", Filters())) == entries


def test_a_rename_reindexes_only_the_entries_that_name_the_character(table):
    table.play("/pc Kit", "Rain.", "More rain.", "@Kit Am I dry? = 2")
    index = index_of(table)
    list(index.build())
    table.play("/rename Kit Mae")
    assert len(list(index.build())) == 3
    assert found(index, "mae dry") == ["@Kit Am I dry? = 2"]


def test_what_was_undone_can_still_be_searched(table):
    table.play("A wrong turn.", "/undo")
    index, history = index_of(table), table.workspace.history
    assert found(index, "wrong") == []
    assert in_story_order(index.find("wrong", Filters(undone=True))) == history.entries[:1]


def test_a_secret_is_gone_from_the_results_as_soon_as_it_is_veiled(table):
    table.play("/secret The ferryman lies.", "/person Ferryman", "/hide ferryman")
    index = index_of(table)
    assert len(found(index, "ferryman kind:secret")) == 3
    index.narrator.history = table.seen_by("players")
    assert found(index, "ferryman") == []


def test_mentions_are_whole_words_and_events(table):
    table.play("/person Ann", "/place Mill", "The annual fair.", "ANN's hat.", "Annは来た")
    table.play("/link ann mill")
    index = index_of(table)
    list(index.build())
    ann = find_thing(table.state, "ann").id
    lines = [typed(each) for each in in_story_order(index.find("", Filters(mentions=ann)))]
    assert lines == ["/person Ann", "ANN's hat.", "Annは来た", "/link ann mill"]


def test_another_campaign_is_searched_from_its_file(table):
    table.play("A bell rings.", "/secret The bell is cracked.", "The bell stops.", "Silence.")
    hits = filter(None, search_save(table.path, "BELL", "players"))
    assert [words for _, words in hits] == ["The bell stops.", "A bell rings."]
    with pytest.raises(Refusal, match="Couldn't read"):
        list(search_save(table.path.with_name("gone.toml"), "bell", "players"))


CHANGES = (
    *("/undo", "/undo", "/redo", "/rename kit Mae", "/rename mae Kit", "/mend 2 Snow.", "/star"),
    *("/hide ferryman", "/reveal ferryman", "/idea person", "/keep Spy", "/hide spy", "@ ?"),
    *("/rule start 21:00", "/wait 1h", "/link ferryman kit", "/remove ferryman", "/session"),
)


@settings(max_examples=40, derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
@given(
    st.lists(st.sampled_from(CHANGES), min_size=8, max_size=20),
    st.sampled_from(["referee", "players"]),
)
def test_an_index_kept_through_play_agrees_with_a_new_one(tmp_path_factory, lines, audience):
    table = Table(str(tmp_path_factory.mktemp("search") / "trial.toml"))
    table.play("/pc Kit", "Rain.", "/person Ferryman", "/wait 1h", "/idea person", "/keep Spy")
    kept = index_of(table, audience)
    for line in lines:
        list(kept.build())
        try:
            table.play(line)
        except Refusal:
            continue
    queries = ("kit", "mae", "rain", "snow", "ferryman", "person", "22:00", "")
    for query in (*queries, *(f"kind:{kind}" for kind in KINDS)):
        assert found(kept, query) == found(index_of(table, audience), query)
    table.workspace.close()


def test_a_word_is_found_once_in_each_entry_that_has_it_and_never_across_two(table):
    table.play("Rope and more rope", "Not here: ro", "pe.", "A rope", "rope")
    assert found(index_of(table), "rope") == ["Rope and more rope", "A rope", "rope"]
    assert len(found(index_of(table), '""')) == 5
