import re
import subprocess
import sys
from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest
from hypothesis import given
from hypothesis import strategies as st

from nightbany_tui.random_tables.idea_maker import _lists, think
from nightbany_tui.random_tables.ideas import GENRES, KINDS, Idea, Known
from nightbany_tui.rules.dice import RandomDice, chances
from nightbany_tui.support.refusal import Refusal

OUTCOMES = ("yes-and", "yes-but", "no-but", "no-and")
DEEDS = tuple(f"{each}-deed" for each in OUTCOMES)
LINES = ("link", "complication", "opening", "next", "twist", *OUTCOMES, *DEEDS)
CAMPAIGN = Known(
    people=("Wary Beekeeper", "Mara"),
    places=("Sinking Mill", "the Docks"),
    threads=("Find the lost bell", "Who killed the miller"),
    party=("Ash", "Bryn"),
)


@pytest.fixture(params=GENRES)
def genre(request: pytest.FixtureRequest) -> str:
    return request.param


def run(genre: str, kind: str, known: Known, length: int, seed: int = 1) -> list[Idea]:
    """Ideas one after another, with each one's parts handed back."""
    dice = RandomDice(seed)
    ideas: list[Idea] = []
    recent: list[str] = []
    for _ in range(length):
        ideas.append(think(kind, dice, known, recent, genre))
        recent += ideas[-1].parts
    return ideas


def texts(genre: str, *names: str) -> list[str]:
    return [item.text for name in names for item in _lists(genre)[name]]


@pytest.mark.parametrize(
    ("names", "least"),
    [
        *((name, 150) for name in ("adjective", "noun", "action", "subject")),
        ("built-site wild-site", 60),
        ("look built-look", 60),
        ("look wild-look", 60),
        ("detail built-detail", 60),
        ("detail wild-detail", 60),
        ("complication", 60),
        ("opening", 40),
        *((f"{name} {name}-deed", 30) for name in OUTCOMES),
    ],
)
def test_lists_are_long_enough_with_nothing_known(genre: str, names: str, least: int) -> None:
    assert sum("{" not in text for text in texts(genre, *names.split())) >= least


@pytest.mark.parametrize(
    "names",
    [
        ("adjective", "noun"),
        ("action", "subject"),
        ("built-site", "wild-site"),
        ("look", "built-look", "wild-look"),
        ("detail", "built-detail", "wild-detail"),
        LINES,
    ],
)
def test_nothing_is_listed_twice(genre: str, names: tuple[str, ...]) -> None:
    assert [text for text, times in Counter(texts(genre, *names)).items() if times > 1] == []


def test_situations_have_short_titles_of_their_own(genre: str) -> None:
    titles = [item.title for item in _lists(genre)["complication"] + _lists(genre)["opening"]]
    titles += [item.title for item in _lists(genre)["twist"]]
    assert len(set(titles)) == len(titles)
    assert all(2 <= len(title.split()) <= 5 for title in titles)


def test_lines_are_sentences_with_sound_slots(genre: str) -> None:
    for text in texts(genre, *LINES):
        filled = re.sub(r"(?<!“)\{(person|place|party|thread|question|goal)\}", "Name", text)
        assert re.fullmatch(r"[A-Z][^{}]+\.", filled), text


def test_no_look_defeats_the_rule_for_a_and_an(genre: str) -> None:
    for look in texts(genre, "look", "built-look", "wild-look"):
        assert not re.match("eu|ewe|onc?e|uni|us[eu]|ut[io]|hon[eo][su]|hour|heir", look)


def test_a_place_is_one_line_that_holds_its_name(genre: str) -> None:
    for idea in run(genre, "place", Known(), 200):
        assert re.match("An [aeiou]|A [^aeiou]", idea.text)
        assert f" {idea.name.lower()}, " in idea.text
        assert len(idea.name.split()) in (2, 3)


def test_built_and_wild_parts_never_mix(genre: str) -> None:
    for idea in run(genre, "place", Known(), 200):
        assert not {"built", "wild"} <= {part.split("-")[0] for part in idea.parts}


@pytest.mark.parametrize("known", [Known(), CAMPAIGN])
@pytest.mark.parametrize(
    ("kind", "length"),
    [
        ("person", 40),
        ("words", 150),
        ("place", 60),
        ("complication", 60),
        ("opening", 40),
        *((kind, 30) for kind in OUTCOMES),
    ],
)
def test_no_part_repeats_within_a_run(genre: str, kind: str, length: int, known: Known) -> None:
    parts = [part for idea in run(genre, kind, known, length) for part in idea.parts]
    assert len(set(parts)) == len(parts)


def test_links_do_not_repeat_within_a_run(genre: str) -> None:
    assert len({idea.parts for idea in run(genre, "link", CAMPAIGN, 60)}) == 60


def test_a_spent_list_goes_round_again_evenly(genre: str) -> None:
    ideas = run(genre, "opening", Known(), 3 * len(texts(genre, "opening")))
    assert set(Counter(ideas).values()) == {3}


@pytest.mark.parametrize("kind", KINDS)
def test_the_dice_alone_decide(genre: str, kind: str) -> None:
    assert (
        run(genre, kind, CAMPAIGN, 5)
        == run(genre, kind, CAMPAIGN, 5)
        != run(genre, kind, CAMPAIGN, 5, seed=2)
    )


@pytest.mark.parametrize("kind", ["person", "place", "complication", "opening"])
def test_a_name_already_in_the_campaign_is_not_offered(genre: str, kind: str) -> None:
    (first,) = run(genre, kind, Known(), 1)
    (second,) = run(genre, kind, Known(threads=(first.name.upper(),)), 1)
    assert second.name != first.name


def test_an_opening_still_comes_when_every_title_is_taken(genre: str) -> None:
    known = Known(threads=tuple(item.title for item in _lists(genre)["opening"]))
    assert run(genre, "opening", known, 1)[0].name in known.threads


@pytest.mark.parametrize(("one", "other"), list(combinations_with_replacement(Known._fields, 2)))
def test_any_two_things_can_be_linked(genre: str, one: str, other: str) -> None:
    names = {one: ("Xan", "Yew")} if one == other else {one: ("Xan",), other: ("Yew",)}
    for idea in run(genre, "link", Known(**names), 6):
        assert sorted(idea.about) == ["Xan", "Yew"]
        assert tuple(re.findall("Xan|Yew", idea.text)) == idea.about


@pytest.mark.parametrize(
    ("known", "reason"),
    [
        (Known(), "none yet"),
        (Known(places=("Mill",)), "only one"),
        (Known(people=("Ash", " "), party=("ASH",)), "only one"),
    ],
)
def test_a_link_needs_two_different_things(known: Known, reason: str) -> None:
    with pytest.raises(Refusal, match=reason):
        think("link", RandomDice(), known, ())


@pytest.mark.parametrize("kind", OUTCOMES)
def test_half_of_outcomes_draw_on_the_campaign(genre: str, kind: str) -> None:
    odds = chances(lambda dice: think(kind, dice, CAMPAIGN, (), genre).about)
    assert 0 < odds[()] <= 0.5
    assert {name for about in odds for name in about} == set(sum(CAMPAIGN, ()))


@pytest.mark.parametrize("kind", OUTCOMES)
def test_outcomes_need_no_campaign(genre: str, kind: str) -> None:
    assert not any(idea.about or "{" in idea.text for idea in run(genre, kind, Known(), 60))


@pytest.mark.parametrize("name", ["{place}", "{person}", "{0}", "}{", r"\1 \g<0>", "%s", "élan"])
def test_a_name_stays_as_it_was_typed(genre: str, name: str) -> None:
    for idea in run(genre, "link", Known(people=(name,), places=("Mill",)), 10):
        assert name[1:] in idea.text
        assert idea.text.count("Mill") == 1


NAMES = st.lists(st.text(max_size=6), max_size=3).map(tuple)


@given(st.sampled_from(GENRES), st.sampled_from(KINDS), NAMES, NAMES, NAMES, st.integers())
def test_any_names_give_an_idea(
    genre: str,
    kind: str,
    people: tuple[str, ...],
    places: tuple[str, ...],
    threads: tuple[str, ...],
    seed: int,
) -> None:
    known = Known(people, places, (*threads, "A long-lost bell"), CAMPAIGN.party)
    (idea,) = run(genre, kind, known, 1, seed)
    assert idea.parts
    assert all(name[1:] in idea.text for name in idea.about)
    assert len(set(idea.about)) == len(idea.about)


@pytest.mark.parametrize("kind", KINDS)
def test_each_genre_gives_every_kind_from_shared_lines_and_its_own(genre: str, kind: str) -> None:
    files = {part.split(":")[1] for idea in run(genre, kind, CAMPAIGN, 80) for part in idea.parts}
    assert files & set(GENRES) == {genre}
    assert files - set(GENRES)


@pytest.mark.parametrize(("one", "other"), list(combinations(GENRES, 2)))
def test_genres_have_only_the_shared_lines_in_common(one: str, other: str) -> None:
    for name, items in _lists(one).items():
        theirs = {item.text for item in _lists(other).get(name, ())}
        assert [item.text for item in items if item.text in theirs and one in item.key] == []


def test_a_key_means_one_line_in_every_genre() -> None:
    items = {
        (item.key, item.text)
        for genre in GENRES
        for lines in _lists(genre).values()
        for item in lines
    }
    assert len(dict(items)) == len(items)


def test_an_asteroid_dock_has_no_goatherds_or_geese() -> None:
    def everything(genre: str) -> str:
        return " ".join(texts(genre, *_lists(genre)))

    for word in ("goatherd", "mud-choked", "geese", "baggage"):
        assert word in everything("fantasy")
        assert word not in everything("space")


def test_ideas_are_fantasy_unless_asked_otherwise() -> None:
    dice = RandomDice(1)
    assert [think("place", dice, Known(), ())] == run("fantasy", "place", Known(), 1)


def test_an_unknown_genre_is_refused() -> None:
    with pytest.raises(Refusal, match="Try fantasy, modern, space"):
        think("person", RandomDice(), Known(), (), "western")


def test_an_unknown_kind_is_refused() -> None:
    with pytest.raises(Refusal, match="Try person, place"):
        think("adjective", RandomDice(), Known(), ())


def test_importing_reads_no_lists() -> None:
    check = "import sys, nightbany_tui.random_tables.ideas; sys.exit('rtoml' in sys.modules)"
    subprocess.run([sys.executable, "-c", check], check=True)


def test_only_the_genre_asked_for_is_read(genre: str) -> None:
    draw = (
        "import sys; from nightbany_tui.random_tables.idea_maker import think;"
        "from nightbany_tui.random_tables.ideas import Known;"
        "from nightbany_tui.rules.dice import RandomDice;"
        "sys.addaudithook(lambda event, args: event == 'open' and print(args[0]));"
        f"think('person', RandomDice(), Known(), (), {genre!r})"
    )
    opened = subprocess.check_output([sys.executable, "-c", draw], text=True)
    assert [each for each in GENRES if f"{each}.toml" in opened] == [genre]


@pytest.mark.parametrize(
    ("kind", "name", "phrase"),
    [
        *(("people", name, f"the {name}") for name in ("ferryman", "old woman", "Wary Baker")),
        *(("people", name, f"the {name}") for name in ("Scrawny Ferryman", "miller's wife")),
        *(("people", name, f"the {name}") for name in ("Captain of the Guard", "Innkeeper")),
        *(("people", name, name) for name in ("Mara", "mara", "Tom Baker", "Mother Sedge")),
        *(("people", name, name) for name in ("Captain Vane", "Sam the Smith", "Peter", "Norman")),
        *(("people", name, name) for name in ("Mara's brother", "old tom", "Herman", "狼")),
        *(("people", name, f"the {name}") for name in ("landlady", "ship's AI")),
        ("people", "The Housekeeper", "the Housekeeper"),
        *(("places", name, f"the {name}") for name in ("docks", "Sinking Mill", "Old Road")),
        *(("places", name, f"the {name}") for name in ("scriptorium", "Tower of Bones")),
        *(("places", name, name) for name in ("C4", "c4", "Ghar", "Abbey Road", "Pell's Tavern")),
        *(("places", name, name) for name in ("home", "the pit", "Room 12", "Fort Bridge")),
        ("places", "The Sunken Abbey", "the Sunken Abbey"),
        ("places", "Saltmarshes", "the Saltmarshes"),
        ("places", "Stonebridge", "Stonebridge"),
        ("people", "My sister", "your sister"),
    ],
)
def test_a_name_gets_an_article_only_if_it_needs_one(kind: str, name: str, phrase: str) -> None:
    for idea in run("fantasy", "link", Known(party=("Wren",), **{kind: (name,)}), 12):
        opens = idea.text.startswith(phrase[0].upper() + phrase[1:])
        assert opens or re.search(rf"(?<![Tt]he) {re.escape(phrase)}", idea.text), idea.text


@pytest.mark.parametrize(
    ("name", "phrase"),
    [
        ("Who rang the bell?", "the question “Who rang the bell[?]”(?![.])"),
        ("why did she lie", "the question “why did she lie”"),
        ("Find the heir", "(to|you) find the heir"),
        ("Escape the city", "(to|you) escape the city"),
        ("Escape route", "the matter of “Escape route”"),
        ("Return of the king", "the matter of “Return of the king”"),
        ("Find my brother", "(to|you) find your brother"),
        ("Find who framed me", "the matter of “Find who framed me”"),
        ("My old debt to the Widow", "(?<!of “)[Yy]our old debt to the Widow"),
        *(
            (name, f"^“{name}[.]” [A-Z].* this matter")
            for name in ("My ship sank", "Our deal with Vane is off", "The baron is lying")
        ),
        ("I owe them money", "^“I owe them money[.]” [A-Z].* this matter"),
        ("They’re coming!", "^“They’re coming!” [A-Z].* this matter"),
        *(
            (name, f"the matter of “{name}”")
            for name in ("The man who was Thursday", "The will of the king", "Vane's will")
        ),
    ],
)
def test_a_thread_is_worded_by_its_form(genre: str, name: str, phrase: str) -> None:
    for idea in run(genre, "next", Known(threads=(name,)), 20):
        assert re.search(phrase, idea.text), idea.text


@pytest.mark.parametrize(
    ("name", "where"),
    [("C4", "at"), ("Chinatown", "in"), ("Deck 9", "on"), ("Main Street", "on"), ("7", "at")],
)
def test_a_place_gets_its_own_preposition(genre: str, name: str, where: str) -> None:
    ideas = run(genre, "link", Known(people=("Mara",), places=(name,)), 12)
    assert {each for i in ideas for each in re.findall(rf" (at|in) {name}", i.text)} <= {where}
    assert any(f" {where} {name}" in idea.text for idea in ideas)


def test_most_complications_use_the_campaign_and_none_repeats(genre: str) -> None:
    ideas = run(genre, "complication", CAMPAIGN, 60)
    assert sum(bool(idea.about) for idea in ideas) > 36
    assert len({idea.parts for idea in ideas}) == 60


def test_a_lone_character_is_always_you(genre: str) -> None:
    known = CAMPAIGN._replace(party=("Wren",))
    for kind in ("complication", "twist", *OUTCOMES):
        assert not any("Wren" in idea.text for idea in run(genre, kind, known, 90))


def test_no_line_changes_voice(genre: str) -> None:
    named = [text for text in texts(genre, *LINES) if "{party}" in text]
    assert [t for t in named + texts(genre, "link") if re.search(r"\b[Yy]our?\b", t)] == []


@pytest.mark.parametrize(
    ("genre", "foreign"),
    [
        ("fantasy", "phone|police|camera|computer|engine|machine|detective|laboratory|gun|car"),
        ("modern", "airlock|wizard|knight|sword|hull|warband|seer"),
        ("space", "horse|wagon|sword|village|tavern|candle|police car|seer|barefoot"),
    ],
)
def test_no_line_breaks_its_genre(genre: str, foreign: str) -> None:
    lines = texts(genre, *_lists(genre))
    assert [text for text in lines if re.search(rf"\b({foreign})s?\b", text)] == []


@pytest.mark.parametrize("kind", OUTCOMES)
def test_after_a_mere_question_no_deed_is_supposed(genre: str, kind: str) -> None:
    def lists(after_deed: bool) -> set[str]:
        odds = chances(lambda dice: think(kind, dice, Known(), (), genre, after_deed).parts[0])
        return {key.split(":")[0] for key in odds}

    assert (lists(False), lists(True)) == ({kind}, {kind, f"{kind}-deed"})


@pytest.mark.parametrize(
    ("name", "where"),
    [("dock four", "at"), ("deck nine", "on"), ("bay c", "at"), ("sector 7g", "in")],
)
def test_a_numbered_place_takes_no_article(genre: str, name: str, where: str) -> None:
    text = " ".join(i.text for i in run(genre, "link", Known(people=("Mara",), places=(name,)), 12))
    assert f" {where} {name}" in text
    assert f"the {name}" not in text.lower()


def test_this_matter_comes_before_any_other_thread(genre: str) -> None:
    for idea in run(genre, "link", Known(threads=("The lost bell", "I owe them money")), 20):
        assert re.search("(?i)this matter.*The lost bell", idea.text), idea.text
