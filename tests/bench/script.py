"""A line for every command. Faces are given wherever a later line depends on the result."""

from nightbany_tui.engine.language.verbs import VERBS
from tests.bench.broken import Broken

_CAMPAIGN = """
/session Down the river
/scene The flooded crypt
/pc Kit attr:Nimble skill:Locks flaw:Proud
/pc Ash str:13 dex:12 vit:10 int:9 pre:11
/pc Mae
/sheet kit skill:Locks,Climbing
/trait kit Rifle kind:item reroll:1
/advance kit locks Can open a bank vault
/counter kit arrows 12 most:20
/spend kit arrows 2
/gain kit arrows 5
/gain stash rope 2
/give stash kit rope
/clock Suspicion 8 every:1d
/tick suspicion 2
/grant kit +1
/revoke kit
/write The lantern gutters.
/star
/mend {told} The lantern flares.
/typo flares fails
/strike {told}
/insert {told} *Far off*, a bell.
/secret The ferryman is lying.
/public /person Judas: a spy
/stakes yes:"We slip past" no:"The dogs wake"
/try @kit Can I pick the lock? locks = 2
/reroll = 4
/overrule yes-and
/take 1
/again
/fix @kit +1
/declare yes-but @kit Do I know the way?
/roll 2d6+1 damage
/undo
/redo
/odds @ash dex hard
/adventure Rescue due:3h time:30m threat:"The tide comes in"
/task Raft rolls:6 time:1h
/progress raft +1
/adjust raft rolls:8
/finish raft
/remove raft
/foe Minotaur strong:brawn weak:mind
/downtime kit Forgery time:1w
/group Heist kit ash rounds:3 test:dex subgoals:alarm,vault
/round heist = 5 18
/subgoal heist alarm yes
/void heist kit
/replace heist kit mae
/fight ash mae kit = 20 2 1
/next
/fight end
/define Frostnip dex-1 heal:vit,10,2h
/hazard Miasma test:vit,12,1h gives:Weakened
/hurt ash Gash str-1 vit-2 heal:vit,12,2h
/treat ash gash heal:vit,8,1h
/heal ash gash
/expose ash hypothermia
/wait 3h
/shelter ash
/person Scrawny Ferryman: owes the abbey a favour
/place Sunken Abbey: bells ring under the water
/thread Who rang the bell?
/describe scrawny Never leaves his boat
/note scrawny Owes [[Kit]] a **crossing**.
/link scrawny sunken was raised there
/unlink scrawny sunken
/hide scrawny
/reveal scrawny
/resolve who
/refile sunken person
/sheet scrawny 11 14 12 10 10
/foe Bandit x3 11 14 12 10 10
/idea person
/keep Wren
/idea complication
/table weather
/rename Kit Kitty
/retire mae
/recall mae
/kill mae
/rule death off
"""
CAMPAIGN_LINES = _CAMPAIGN.strip().splitlines()

# Their work is the whole campaign, or the whole screen, so they have no target.
WHOLESALE_LINES = (
    "/recover",
    "/export md",
    "/fork What if {round}",
    "/theme day",
    "/theme night",
    "/wide",
    "/wide",
)
ERRAND_LINES = ("/recap", "/sheets", "/import {sheet}", "/tables none", "/veil", "/veil")

_TIMED_ELSEWHERE = {"go", "find", "form", "help", "quit", "tests", "look", "edit", "instead"}


def verb_of(line):
    return line.split()[0]


def check_coverage():
    lines = (*CAMPAIGN_LINES, *WHOLESALE_LINES, *ERRAND_LINES)
    covered = {verb_of(line).removeprefix("/") for line in lines} | _TIMED_ELSEWHERE
    if missing := sorted(VERBS.keys() - covered):
        raise Broken(f"tests/bench/script.py has no line for: {', '.join(missing)}.")
