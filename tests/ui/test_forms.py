"""Forms: each command has one, and it writes a line that means what was entered."""

import pytest

from nightbany_tui.engine.language.parser import parse
from nightbany_tui.engine.language.verbs import VERBS, Place
from nightbany_tui.engine.model.requests import OpenForm
from nightbany_tui.support.quoting import in_quotes
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.support.text import read_name, single_line
from nightbany_tui.ui.forms.commands import SPECIAL
from nightbany_tui.ui.forms.spec import listed
from tests.engine.strategies import AWKWARD_NAMES
from tests.ui.driver import SMALL
from tests.ui.scenes import EVENING, PARTY

TOPICS = sorted({verb.topic for verb in VERBS.values()})


def spec_for(window, command):
    with window.forms_noted() as opened:
        window.run(window.app.play.perform(OpenForm(command)))
    return opened[0]


def written(window, command, **values):
    spec = spec_for(window, command)
    return spec.write({field.key: field.value for field in spec.fields} | values)


@pytest.mark.parametrize("topic", TOPICS)
def test_every_form_opens_and_shows_all_that_is_needed_at_80_by_24(start, topic):
    window = start(*EVENING, size=SMALL)
    before = window.state
    for verb in (each for each in VERBS.values() if each.topic == topic and each.slots):
        window.enter(f"/form {verb.name}")
        fields = window.form.fields.all
        window.shows("Enter OK", "Esc Cancel", f"❯ {fields[window.form.fields.place].label}")
        window.press(*["up"] * (window.form.fields.place + 1))
        window.shows(f"❯ {fields[-1].label}")
        window.press("escape")
    assert (window.screen, window.state) == ("table", before)


def test_a_form_filled_in_from_a_line_writes_a_line_that_means_the_same(start):
    window = start(*EVENING)
    lines = [
        *("/grant kit +1 adv #raft why:luck", "/sheet kit skill:Locks,Climbing tier:1"),
        *("/trait kit Rifle kind:item reroll:1", "/counter kit arrows 3 most:20", "/spend kit"),
        '/task "Big raft" rolls:6 time:1h30m cost:arrows,2 steps:a,"b, c"',
        *("/foe Ogre strong:brawn weak:mind secret", "/progress raft -1", "/void heist kit"),
        *("/group Row kit ash rounds:2 personal", "/expose party hypothermia every:15m"),
        *("/hurt ash Cut str-1 vit-2 heal:vit,12,2h", "/heal ash gash", "/wait 1h30m"),
        *("/hazard Miasma test:vit,12,1h gives:Weakened", "/roll 2d6+1 khan's axe"),
        *('/stakes yes:"We slip past" no:"The dogs wake"', "/rename kit Kitty", "/rule death off"),
        *("/link ferryman abbey was raised there", "/export html session:1 secrets"),
        *("/declare yes-but @kit Do I know the way?", "/fork What if at:3", "/mend 11 So: it goes"),
    ]
    for line in lines:
        again = written(window, line)
        assert parse(window.state, again).arguments == parse(window.state, line).arguments, again


def test_any_name_may_be_entered_in_any_form(start):
    window = start(*EVENING, "/secret /person Judas")
    wrong = []
    for verb in (each for each in VERBS.values() if each.name not in SPECIAL):
        for slot in (each for each in verb.slots if each.kind.hint in ("NAME", "TEXT")):
            if (
                slot.kind.choices(window.state)
                or slot.place is Place.PROSE
                or slot.key == "adventure"
            ):
                continue
            spec = spec_for(window, verb.name)
            needed = {
                field.key: next(iter(field.choices({"setting": ""})), "Thing")
                if field.required
                else ""
                for field in spec.fields
            }
            several = slot.place in (Place.LIST, Place.EACH)
            for name in (*AWKWARD_NAMES, "secret", "rolls:3", "dex-2", "Ogre minion"):
                line = spec.write(needed | {slot.key: listed([name]) if several else name})
                meant = slot.kind.read(window.state, name)
                try:
                    read = parse(window.state, line).arguments.get(slot.parameter)
                except Refusal as refusal:
                    read = refusal
                if read != ((meant,) if several else meant):
                    wrong.append(f"{line} gave {read!r}")
    assert not wrong, "\n".join(wrong)


@pytest.mark.parametrize("form", ["pc", "nightsky", "person", "place", "thread"])
def test_the_guided_forms_take_any_name(start, form):
    window = start()
    for name in (*AWKWARD_NAMES, "nightsky", "str:3"):
        line = written(window, form, name=name, concept=f"{name} too", text=f"{name} too")
        made = window.workspace.rehearse(line, "referee").turn.state
        (thing,) = (*made.characters.values(), *made.lore.values())
        about = thing.concept if made.characters else thing.text
        assert (thing.name, about) == (read_name(name), single_line(f"{name} too")), line


def test_the_roll_form_reaches_any_character_trait_and_task(start):
    window = start("/pc Rival")
    for name in AWKWARD_NAMES:
        if name != "none":
            quoted = in_quotes(name)
            window.enter(f"/pc {quoted} skill:{quoted}", f"/task {quoted}")
            line = written(
                window, "try", who=name, using=listed([name]), toward=name, question="So"
            )
            (attempt,) = parse(window.state, line).arguments["roll"]
            assert attempt.who == window.state.party[-1].id, line
            assert attempt.toward == window.state.open_trackers[-1].id, line
            assert (attempt.question, attempt.approach.traits) == ("So?", (read_name(name),)), line
            window.press("ctrl+z", "ctrl+z")


def test_a_refusal_keeps_the_form_open_with_what_was_entered(start):
    window = start(size=SMALL)
    window.enter("/form task")
    window.fill(name="Raft", rolls="many")
    window.press("enter")
    window.shows("“many” isn't a whole number", "Raft")
    window.submit(rolls="6")
    assert window.state.open_trackers[0].rolls == 6


def test_enter_goes_to_what_is_missing_and_arrows_step_through_choices(start):
    window = start(*PARTY)
    window.enter("/form hurt")
    window.press("right", "right", "enter")
    assert window.form.values["who"] == "Kit"
    window.press(*"twi", "right", "enter")
    assert [(window.state.name(c.who), c.name) for c in window.state.conditions.values()] == [
        ("Kit", "Twisted ankle")
    ]


def test_arrows_choose_a_trait_and_space_adds_another(start):
    window = start("/pc Kit attr:Nimble skill:Locks", "/foe Door weak:rust")
    window.play("/form try @kit #door")
    window.press("down", "right", "space", "right", "space", "right")
    assert window.form.values["using"] == "Nimble, Locks, rust"
    window.press("enter")
    window.play("/form try @kit #door")
    assert window.form.values["using"] == "Nimble, Locks, rust"


def test_every_choice_of_a_long_list_can_be_clicked(start):
    window = start("/pc Kit", size=SMALL)
    window.play("/form hurt kit")
    window.lacks("Haunted")
    window.click("more")
    window.click("Haunted")
    assert window.form.values["condition"] == "Haunted"


def test_the_roll_form_never_asks_the_oracle_its_terms(start):
    window = start()
    assert written(window, "try", terms="likely") == "? likely"
    with pytest.raises(Refusal, match="no trait or term called “doubtful”"):
        parse(window.state, written(window, "try", terms="doubtful"))


def test_a_long_form_folds_its_later_fields_until_one_is_reached(start):
    window = start(size=SMALL)
    window.enter("/form foe")
    window.shows("Five scores", "More…")
    window.lacks("Presence")
    window.click("More…")
    window.shows("❯ Rolls")
    window.lacks("More…")
    window.submit(name="Ogre", rolls="4")
    assert window.state.open_trackers[0].rolls == 4


def test_a_field_that_holds_something_is_never_folded_away(start):
    window = start(size=SMALL)
    window.enter("/form foe Ogre burden:Chains")
    window.shows("Burdens       Chains", "More…")


def test_what_is_behind_a_form_is_hidden_with_the_other_secrets(start):
    window = start("/secret Zzyzx")
    window.enter("/form wait")
    window.shows("Zzyzx")
    window.press("ctrl+l")
    window.lacks("Zzyzx")


def test_a_new_nightsky_character_has_all_five_attributes_in_view(start):
    window = start(size=SMALL)
    window.enter("/form nightsky")
    window.shows("Strength", "Presence", "Real dice")
    window.submit(name="Bo", d20="yes", faces="6 " * 15)
    assert list(window.state.party[0].base.scores().values()) == [6] * 5


def test_what_is_emptied_on_a_sheet_is_taken_off_it(start):
    window = start("/pc Kit concept:Thief attr:Quick skill:Locks item:Rope,Lamp")
    window.enter("/edit kit")
    window.submit(concept="", attr="", item="Lamp, Old key")
    kit = window.state.party[0]
    assert (kit.concept, {each.name for each in kit.traits}) == ("", {"Locks", "Lamp", "Old key"})
