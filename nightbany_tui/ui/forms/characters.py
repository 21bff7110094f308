"""The forms that make a character: each is one game's share of the slots of `/pc`."""

from functools import partial

from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.rules.nightsky import ATTRIBUTES
from nightbany_tui.ui.forms.slot_fields import slot_field, slots_line
from nightbany_tui.ui.forms.spec import Field, FormSpec, Values
from nightbany_tui.ui.shown_campaign import ShownCampaign

_BANY_HINTS = {
    "concept": "A few words. Stop here for a vague character",
    "attr": "Three or four: what are they like?",
    "skill": "Four or five: what have they learnt?",
    "flaw": "Each one buys another attribute",
    "item": "Each gives a die when it matters",
    "burden": "Each takes a die when it matters",
}


def bany_character(campaign: ShownCampaign, given: str) -> FormSpec | None:
    """Make the form for a new character. Only the plain form has a field for all that is given."""
    return None if given else _bany_character(campaign)


def _bany_character(campaign: ShownCampaign) -> FormSpec:
    about = "A name is enough. Each trait that fits a roll lends it a die."
    other = ("Use five numbers and a d20 (NightSky) instead", partial(nightsky_character, campaign))
    fields, write = _fields(campaign, _BANY_HINTS), partial(slots_line, VERBS["pc"])
    return FormSpec("A BANY character", about, fields, write, other=other)


def nightsky_character(campaign: ShownCampaign, given: str = "") -> FormSpec:
    scores = {name[:3]: "3 to 18; empty to roll" for name in ATTRIBUTES}
    hints = {"concept": "A few words", **scores, "d20": "A d20 stands in for each d6"}
    faces = Field("faces", "Real dice", "Their faces in order, such as 4 2 6 …")

    def write(values: Values) -> str:
        rolled = {"d20": ""} if any(map(values.get, scores)) else {"nightsky": "yes"}
        return slots_line(VERBS["pc"], {**values, **rolled} if values["name"] else {})

    about = "Type in all five attributes, or leave them empty to roll 3d6 for each."
    other = ("Use a few words (BANY) instead", partial(_bany_character, campaign))
    fields = [*_fields(campaign, hints), faces]
    return FormSpec("A NightSky character", about, fields, write, other=other)


def _fields(campaign: ShownCampaign, hints: dict[str, str]) -> list[Field]:
    fields = {slot.key: slot_field(campaign.state, slot) for slot in VERBS["pc"].slots}
    return [fields["name"], *(fields[key]._replace(about=hint) for key, hint in hints.items())]
