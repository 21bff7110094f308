"""Lines that a player might type, drawn from the table of verbs and from the campaign as it is.

`lines(state)` is the whole language. Most of its lines can be played, and the rest are slips.
"""

import os

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st

from nightbany_tui.engine.language import parser, slots
from nightbany_tui.engine.language.roll_terms import vocabulary
from nightbany_tui.engine.language.verbs import Place, Scope
from nightbany_tui.engine.model.house_rules import SETTINGS
from nightbany_tui.engine.model.things import Group
from nightbany_tui.engine.play.offers import offers
from nightbany_tui.rules.ladder import Outcome
from nightbany_tui.rules.nightsky import ATTRIBUTES
from nightbany_tui.support.quoting import in_quotes, quote

CAMPAIGN_VERBS = {name: v for name, v in parser.VERBS.items() if v.scope is Scope.CAMPAIGN}

AWKWARD_NAMES = [
    *("Kit", "Kit Two", "Raft", "coin", "Weakened", "Hypothermia", "Will", "none", "party", "adv"),
    *("[/", "[/]", "[b", "[Big Bad]", ":skull:", "A|B", "<b>", "=1+1", "../x", "\\", "#1", "@"),
    *("こんにちは", "Zoë", "Zoe\u0308", "🐉 Ash", "O'Hara", 'Kira "Ghost" Vale', "Who?", "a, b"),
    *("Act 1: Fire/Ice", "7", "-1", "d6", "'''", "x" * 80),
]

# Something of everything, so that most verbs have work to do from the first line.
OPENING = [
    "/pc Kit",
    "/pc Bronwyn attr:Witch skill:Curses,Research flaw:Proud item:Staff",
    "/pc Ash str:13 dex:12 vit:4 int:9 pre:11",
    "/person Cultist: carries hemlock",
    "/hide cultist",
    "/secret The wine is hemlock.",
    "/counter party coin 3",
    "/adventure Rescue due:2h",
    "/task Raft rolls:3 time:1h cost:coin",
    "/foe Ogre strong:brawn weak:mind secret adventure:rescue",
    "/foe Rat minion adventure:rescue",
    "/group Heist rounds:2 time:10m subgoals:alarm,safe",
    "/downtime kit Forgery time:1h",
    "/define Chill vit-1 heal:vit,10,30m",
    "/hazard Miasma test:vit,10,1h gives:Chill",
    "/expose ash,kit miasma",
    "/hurt party Twisted",
    "/person Ferryman: owes a favour",
    "/place Abbey",
    "/link ferryman abbey",
    "/gain stash coin 2",
    "/clock Torch 30 every:20m",
    "/rule twists on",
    "/idea person",
    "The lantern gutters.",
    "@bronwyn witch #heist = 5",
]

names = st.sampled_from(AWKWARD_NAMES)
_sometimes = st.sampled_from([False, False, False, True])
_OUTCOMES = [each.slug for each in Outcome]
_ATTACK_TERMS = ["axe", "bow", "swung", "range:25", "reckless", "unaware", "hold:2"]


def fuzzing(examples, **more):
    """Seeded and quick, unless NIGHTBANY_FUZZ_EXAMPLES asks for a longer and fresher search."""
    wanted = int(os.environ.get("NIGHTBANY_FUZZ_EXAMPLES", 0))
    return settings(
        max_examples=wanted or examples,
        derandomize=not wanted,
        database=None,
        deadline=None,
        phases=[Phase.generate],  # Shrinking an evening of play takes many minutes.
        suppress_health_check=list(HealthCheck),
        **more,
    )


def _any_of(choices):
    return st.sampled_from(list(choices)) if choices else names


@st.composite
def rolls(draw, state):
    """An `@` or `?` line, often toward something open and on terms that the roller has."""
    toward = draw(st.sampled_from([*state.open_trackers, None]))
    able = [
        each for each in state.party if not isinstance(toward, Group) or each.id in toward.waiting
    ]
    who = draw(st.sampled_from([*able, *able, *state.characters.values(), None]))
    words = [f"@{in_quotes(who.name)}" if who else "?"]
    words.append(draw(st.sampled_from(["", "Can I?", "Is [/ it #1?"])))
    if who and who.base:
        words.append(draw(st.sampled_from(ATTRIBUTES)))
    terms = [
        quote(term.name) for term in vocabulary(state, who, toward) if term.field != "attribute"
    ]
    keyed = [f"{key}:{quote(each.name)}" for key in ("help", "for", "vs") for each in state.party]
    numbers = ["+1", "-2", "+5", "tier:1", "tier:3", "tier:-3", "dc:12", "spend:coin"]
    words += draw(st.lists(st.sampled_from([*terms, *keyed, *numbers]), max_size=2))
    if who and draw(st.booleans() if state.fight else _sometimes):
        target = draw(st.sampled_from(list(state.characters.values())))
        arms = draw(st.lists(st.sampled_from(_ATTACK_TERMS), max_size=2))
        return " ".join([*words[:2], f"attack:{quote(target.name)}", *arms])
    if toward:
        words.append(f"#{quote(toward.name)}")
    return " ".join(filter(None, words))


@st.composite
def corrections(draw, state):
    """What follows /fix: perhaps whose roll, and then a term to put on or take off, or a face."""
    whose = ["", "", *(f"@{in_quotes(each.name)}" for each in state.party)]
    aims = [f"#{quote(each.name)}" for each in state.trackers.values()]
    keyed = [f"{key}:{quote(each.name)}" for key in ("for", "vs") for each in state.party[:2]]
    terms = ["+2", "-2", "adv", "dis", "easy", "spend", "setup", "= 1", "= 6", *keyed, *aims]
    terms += [f"no:{each}" for each in aims]
    return f"{draw(st.sampled_from(whose))} {draw(st.sampled_from(terms))}".strip()


def _values(state, verb, slot):
    """What might be typed for a slot, as it would be typed."""
    kind = slot.kind
    choices = list(kind.choices(state))
    if kind.hint == "ROLL":
        return rolls(state)
    if verb.name == "fix":
        return corrections(state)
    if verb.name == "odds":
        spans = [f"@{in_quotes(each.name)} 3h" for each in state.party]
        return rolls(state) | _any_of(
            [*spans, *(f"#{quote(t.name)}" for t in state.trackers.values())]
        )
    if slot.place is Place.PROSE:
        return _any_of(choices)
    if kind.hint == "N" and not choices:
        story = str(OPENING.index("The lantern gutters.") + 1)
        return st.sampled_from([*"12345", "0", "12", story, "200"])
    if slot.place is Place.MARKED:
        return _any_of([f"{kind.prefix}{quote(each)}" if kind.prefix else each for each in choices])
    if kind.prefix == "#":  # Finished ones aren't suggested, but can be named.
        choices += [each.name for each in state.trackers.values() if not each.open]
    if slot.key == "subgoal":
        choices += [g.name for t in state.trackers.values() for g in getattr(t, "subgoals", ())]
    if kind.hint in (slots.NAME.hint, slots.TEXT.hint) and choices:
        return (_any_of(choices) | _any_of(choices) | names).map(quote)
    return _any_of([*choices, *["none"] * (slot.place is Place.OPTION and bool(choices))]).map(
        quote
    )


@st.composite
def commands(draw, state, verb):
    """A line for one verb: what it needs, and now and then each of the things that it allows."""
    words = [f"/{verb.name}"]
    if verb.name == "rule":
        setting = draw(st.sampled_from(SETTINGS))
        return f"/rule {setting.name} {draw(st.sampled_from(setting.choices or ['21:30']))}"
    optional = [slot for slot in verb.slots if not slot.required]
    chosen = draw(st.lists(st.sampled_from(optional), max_size=2)) if optional else []
    for slot in verb.slots:
        if not (slot.required or slot in chosen):
            continue
        if slot.place is Place.FLAG:
            words.append(slot.key)
            continue
        most = 3 if slot.place in (Place.LIST, Place.EACH) else 1
        values = draw(st.lists(_values(state, verb, slot), min_size=1, max_size=most))
        keyed = slot.place in (Place.OPTION, Place.LIST)
        words.append(f"{slot.key}:{','.join(values)}" if keyed else " ".join(values))
    return " ".join(words)


def any_command(state):
    return st.sampled_from(sorted(CAMPAIGN_VERBS)).flatmap(
        lambda name: commands(state, CAMPAIGN_VERBS[name])
    )


def second_thoughts(state):
    """Taking an offer, amending the latest roll, undoing and redoing."""
    taking = st.sampled_from([str(number) for number in offers(state)] or ["1"])
    amending = st.sampled_from(["/reroll", *(f"/overrule {each}" for each in _OUTCOMES)])
    amending |= corrections(state).map("/fix {}".format)
    return st.one_of(taking, amending, st.sampled_from(["/undo", "/redo", "/again"]))


@st.composite
def with_faces(draw, lines):
    line = draw(lines)
    faces = draw(st.lists(st.sampled_from("1661452"), min_size=1, max_size=3))
    return f"{line} = {' '.join(faces)}" if draw(_sometimes) else line


def lines(state):
    playable = st.one_of(any_command(state), rolls(state), second_thoughts(state))
    return st.one_of(playable, with_faces(playable), names)


_PIECES = [
    *'"“”?#@:,=+-−!\\/\n\t\x1b\x00\ud800\u202e\u0301',
    *(" ", " ", " ", "d", "k", "6", "0", "1h", "99999999999", "٣", "²", "ß", "İ", "ﬁ", "none"),
    *("kit", "ash", "raft", "dex", "vs:", "help:", "for:", "tier:", "name:", "likely", "Can I"),
]
# Text with no sense in it, but many of the marks that mean something to the parser.
gibberish = st.lists(st.sampled_from(_PIECES) | st.text(max_size=3), max_size=12).map("".join)
