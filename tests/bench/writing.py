"""Rows for writing at length."""

from tests.bench import player as keys
from tests.bench.playing import RESULT

_SENTENCE = "The lantern gutters, and “nothing” moves on Mara’s wet gantry. "  # Ten words.
_TYPED = "Then a light shows, low on the water, and an engine coughs."
_TOP, _FOOT = "\x1b[1;5H", "\x1b[1;5F"


def drafts(rig):
    """keystroke in a draft of 2,000 words"""
    app = rig.app
    for name, draft in {
        "one paragraph": _SENTENCE * 200,
        "20 paragraphs": "\n\n".join([_SENTENCE * 10] * 20),
    }.items():
        app.do(f"\x1b[200~{draft}\x1b[201~")
        rig.row(f"keystroke: 2,000 words, {name}, at the end", app.type_out(_TYPED), RESULT)
        app.do(_TOP + keys.DOWN * 40)
        rig.row(f"keystroke: 2,000 words, {name}, within", app.type_out(_TYPED), RESULT)
        app.do(_FOOT + keys.CLEAR + keys.ESCAPE)
