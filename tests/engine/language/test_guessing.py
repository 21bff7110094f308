"""Lines typed by someone who hasn't read the manual."""

import re
import subprocess
import sys

import pytest

from nightbany_tui.engine.language.clues import Clues
from nightbany_tui.engine.language.command_words import aliases, note, pointers, ranked
from nightbany_tui.engine.language.names import find_thing
from nightbany_tui.engine.language.parser import find_verb, spelt_out
from nightbany_tui.engine.language.redirects import command_in_story
from nightbany_tui.engine.language.refusals import (
    Ambiguous,
    Incomplete,
    Mistyped,
    NearMiss,
    Redirect,
)
from nightbany_tui.engine.language.verbs import VERBS
from nightbany_tui.support.refusal import Refusal
from nightbany_tui.ui.prompt.completion import complete
from tests.table import ASH

WORLD = """
/pc Bo str:10 dex:14 vit:12 int:9 pre:8; /pc Cy attr:Sly skill:Locks; /foe Wolf; /person Miller
/foe Bandit str:11 dex:10 vit:10 int:8 pre:8; /place The Old Mill; /thread Find the heir
/clock Alarm 6; /gain ash gold 20; /gain ash torch 3; /hurt ash Gash vit-1; @bo dex = 10
"""

# What is typed, and the line that its refusal leads with.
REDIRECTED = """
/attack bandit with sword   @Bo attack:Bandit Sword
/attack ash wolf            @Ash #Wolf str
/bandit attacks ash         @Bandit attack:Ash
@cy attacks the bandit      @Cy attack:Bandit
@ash str DM-2               @Ash str -2
@ash ST-2 force the door    @Ash force the door, str -2
/init add Bandit -n 2       /foe Bandit x2
@bo dex -b 2                @Bo dex +2
/dramatictask Raft          /task Raft
/frightcheck bo             @Bo morale, pre
/desc Rain hits the mill.   /write Rain hits the mill.
/clue Find the heir: a ring  /note "Find the heir" a ring
/resolve heir she had drowned  /resolve "Find the heir" answer:"she had drowned"
@bo dex bonus die           @Bo dex adv
@bo dex -2 dark -2 running  @Bo dark running, dex -2 -2
@bo dex dr14                @Bo dex dc:14
@ash gold +50               /gain Ash gold 50
@ash spot hidden            @Ash spot hidden, int
/opposed bo dex wolf        @Bo dex #Wolf
/setattr ash intuition 14   /sheet Ash int:14
/addskill cy Tracking       /trait Cy Tracking kind:skill
/zenny ash +5 gold          /gain Ash gold 5
/remind 30m the patrol      /clock patrol 1 every:30m
/buy ash rope cost:gold,3   /gain ash rope cost:gold,3
/skill cy Stealth           /trait Cy Stealth kind:skill
/w ash You notice blood     /secret ash You notice blood
/rules injuries             /help injuries
/as miller Go home.         /write Miller: Go home.
/coins ash -5               /spend Ash gold 5
/thp bo 4                   /counter Bo temp 4
/opposed ash dex bandit int  @Ash dex vs:Bandit int
@bo dex+2 dodge             @Bo dodge, dex +2
@bo jumps with a bonus of 2  @Bo jumps, str +2
/roll two dice              /roll 2d6
/give bo a sword            /gain Bo sword 1
/set a timer for 5 minutes  /clock Timer 1 every:5minutes
/roll dex                   @Bo dex
@cy add trait Crack shot    /trait Cy "Crack shot" kind:skill
@cy add flaw Proud          /trait Cy Proud kind:flaw
@cy remove trait sly        /trait Cy Sly drop
/thread add Where is he?    /thread Where is he?
/roll stealth for ash       @Ash stealth, dex
/save ash con 12            @Ash con, vit dc:12
/test cy locks              @Cy Locks
/ash roll strength          @Ash strength
/roll initiative            /fight
/roll secret 1d6            /secret /roll 1d6
/gm roll 1d20               /secret /roll 1d20
/gm note miller is a spy    /secret note miller is a spy
/secret /damage ash 2       /secret /hurt Ash Wound vit-2
@ash sneaks past = 9        @Ash sneaks past, dex = 9
/damage 5 to bandit         /hurt Bandit Wound vit-5
/hp ash -3                  /hurt Ash Wound vit-3
@cy takes 3 damage          /hurt Cy Wound
/ash takes 4 damage         /hurt Ash Wound vit-4
/heal ash 1d8               /heal Ash
/condition ash poisoned     /hurt Ash poisoned all-1
/condition ash remove gash  /heal Ash Gash
/npc add Mara               /person Mara
/new npc Bob                /person Bob
/npc Mara, the innkeeper    /person Mara: the innkeeper
/npc Mara is an innkeeper   /person Mara: an innkeeper
/npc miller is lying        /note Miller is lying
/npc list                   /go world
/pc Dax fighter level 3     /pc Dax concept:"fighter level 3"
/spawn 3 goblins            /foe goblins x3
/monster Ogre hp 7 ac 15    /foe Ogre
/rename miller to Jon       /rename Miller Jon
/note the door is trapped   /secret the door is trapped
/quest complete heir        /resolve "Find the heir"
/quest Find the heir done   /resolve "Find the heir"
/clock alarm +1             /tick Alarm 1
/clock new Doom 8           /clock Doom 8
/counter ash gold +5        /gain Ash gold 5
/give bo rope               /gain Bo rope 1
/give 5 gold from ash to bo  /give Ash Bo gold 5
/loot 30 gold               /gain stash gold 30
/remove 2 torches from ash  /spend Ash torch 2
/xp 100                     /gain party xp 100
/set ash str 14             /sheet Ash str:14
/day                        /wait 1d
/time                       /go ledger
/time +2 hours              /wait 2 hours
/take a long rest           /wait 8h
/start combat               /fight
/fight wolf                 /fight party Wolf
/kill wolf                  /progress Wolf 6
/wolf is defeated           /progress Wolf 6
/alarm +1                   /tick Alarm 1
/tick the alarm clock twice  /tick Alarm 2
/npc Old Tom, the ferryman  /person Old Tom: the ferryman
/npc Miller the liar        /note Miller the liar
/set ash str 14 dex 9       /sheet Ash str:14 dex:9
/pc Di STR 9 DEX 8 VIT 7 INT 6 PRE 5  /pc Di str:9 dex:8 vit:7 int:6 pre:5
/set ash str = 14           /sheet Ash str:14
/group Dig through the wall  /group "Dig through the wall" party
/loot bandit                /form give Bandit stash
/roll 3x 3d6                /roll 3d6, 3d6, 3d6
/roll 2 d20+1               /roll d20+1, d20+1
/roll 3d6 2 times           /roll 3d6, 3d6
@3d6 x2                     /roll 3d6, 3d6
2x 4d6kh3                   /roll 4d6kh3, 4d6kh3
/group dex                  @party dex
/monster Giant Rat STR 6 DEX 12  /form foe "Giant Rat" str:6 dex:12
/edit cy concept:King       /sheet cy concept:King
/edit wolf rolls:8          /adjust wolf rolls:8
/set alarm every:10m        /clock alarm every:10m
/close heir: it was Bo      /resolve "Find the heir" answer:"it was Bo"
/hurt cy 5                  /hurt Cy Wound
@cy strikes the bandit      @Cy attack:Bandit
/ash hurt                   /form hurt ash
/sell ash torch 2gold       /gain Ash gold 2 cost:torch,1
/npc Bandit 12 12 11 12 14  /sheet Bandit 12 12 11 12 14
/pc Di str 9 dex 8 con 7 int 6 wis 4 cha 5  /pc Di str:9 dex:8 vit:7 int:6 pre:5
@ash hits the bandit str    @Ash attack:Bandit str
/resolve heir It was Bo     /resolve "Find the heir" answer:"It was Bo"
/damage Rook 3              /form hurt
/buy 2 torches for 5 gold   /gain Ash torch 2 cost:gold,5
@ash buys a rope for 5 gold  /gain Ash rope 1 cost:gold,5
/sell torch for 2 gold      /gain Ash gold 2 cost:torch,1
/rename miller to New Tom   /rename Miller "New Tom"
/roll ash sneaks with advantage past him  @Ash sneaks past him, dex advantage
/miller hide                /hide miller
/old mill hide              /hide old mill
@ash hurt Cut vit-2         /hurt ash Cut vit-2
@ash retires                /retire ash
@ash is healed              /heal Ash
@ash lights a torch         /spend Ash torch
@bo picks up a rope         /gain Bo rope 1
@cy picks up a rope         /gain Cy rope 1
@cy buys a lantern          /gain Cy lantern 1
@bandit is killed           /kill Bandit
@cy is blinded              /hurt Cy blinded
@bo leaves the party        /retire Bo
@bandit dies                /kill Bandit
@miller joins the party     /pc Miller
@bo picks a lock            @Bo picks a lock, dex
@bo grabs a ledge           @Bo grabs a ledge, dex
@bo dis                     @Bo dex dis
/w gm I steal it            /secret I steal it
/stash rope 2               /gain stash rope 2
/gain stores rope 6         /gain stash rope 6
@bo hides                   @Bo hides, dex
@bo describes the room      @Bo describes the room, dex
/push                       /again
/fix = 20 easy              /fix easy = 20
/take that back             /undo
/game longrest              /wait 8h
/init effect bandit prone   /hurt Bandit prone all-1
!roll 1d20+5                /roll 1d20+5
@2d6+1                      /roll 2d6+1
@cy inventory               /look Cy
@cy long rest               /wait 8h
@bandit hits ash for 2      /hurt Ash Wound vit-2
@miller lies to the party   ? Miller lies to the party?
/what is ash carrying       /look Ash
/session end                /recap
/show party                 /go party
/inventory ash              /look Ash
/2d6                        /roll 2d6
/the party rests            /wait 8h
/party gains 20 gold        /gain party gold 20
/ash loses 2 str            /hurt Ash Wound str-2
/ash has a sprained ankle   /hurt Ash "sprained ankle" all-1
/ash is no longer gash      /heal Ash Gash
/bo steals 3 gold from ash  /give Ash Bo gold 3
/miller hates the bandit    /note Miller hates the bandit
/Bandit stands up           /write Bandit stands up
/Mara joins the party       /pc Mara
/give cy the flaw Vain      /trait Cy Vain kind:flaw
/gain bo 10 foot pole       /gain Bo "10 foot pole" 1
/place Mill; abandoned      /place Mill: abandoned
/give bo 50 ft rope         /gain Bo "50 ft rope" 1
/add 3 rats to the fight    /foe rats x3
/the door is locked         /write the door is locked
/ash is out of gold         /counter Ash gold 0
/secret roll d20            /secret /roll d20
@ash str to force the door  @Ash force the door, str
@ash str rolled 14          @Ash str = 14
@ash bo str                 @Ash str vs:Bo str
@ash stabs the wolf         @Ash stabs the wolf, dex #Wolf
/foe Eel hard               /foe Eel dc:15
/foe easy Eel               /foe Eel dc:5
/foe Eel x3 daunting        /foe Eel x3 dc:20
/task Row hard              /task Row test:dex,15
/task Row str hard          /task Row test:str,15
/task Row str               /task Row test:str
/spawn 2 bandits            /foe Bandit x2
/money ash -3               /spend Ash gold 3
/cash ash +3                /gain Ash gold 3
/udno                       /undo
"""

# What is typed, its statement, and a line with the same terms and no statement.
STATEMENTS = """
@ash climbs the wall dex hard       climbs the wall     @ash dex hard
@ash climbs dex dc 15               climbs              @ash dex dc:15
@ash climbs with dex                climbs with dex     @ash dex
@ash pushes hard, str               pushes hard         @ash str
@ash hits the #wolf low str +1      hits the wolf low   @ash str +1 #wolf
@ash wrestles str vs bo dex         wrestles            @ash str vs:bo dex
@ash lunges attack:bandit sword     lunges              @ash attack:bandit sword
@cy I pick the lock sly             I pick the lock     @cy sly
@cy I pick the lock, sl lock        I pick the lock     @cy sly locks
@cy picks it, sly, locks            picks it            @cy sly locks
@cy tries it, locks help:ash,bo     tries it            @cy locks help:ash,bo
@cy runs, jumps and hides,          runs, jumps and hides  @cy
@cy jumps                           jumps               @cy
@cy is sneaking past        is sneaking past    @cy
@cy throws bo a rope                throws bo a rope    @cy
@cy attacks the #wolf               attacks the wolf    @cy #wolf
@cy draws, and lunges               draws, and lunges   @cy
@cy ducks, then runs sly            ducks, then runs    @cy sly
@ash runs, waving his arms dex      runs, waving his arms  @ash dex
@ash ducks, and runs, dex hard      ducks, and runs     @ash dex hard
@cy gets help from bo               gets help from bo   @cy
@cy gains ground,                   gains ground        @cy
"""


def rows(text):
    return [re.split(r" {2,}", line) for line in text.strip().splitlines()]


@pytest.fixture
def world(table):
    table.play(ASH, *re.split("; |\n", WORLD.strip()))
    return table


def test_a_guess_is_refused_and_led_by_a_line_that_plays(world):
    for typed, meant in rows(REDIRECTED):
        with pytest.raises(Redirect) as refused:
            world.play(typed)
        assert str(refused.value).startswith(f"Try “{meant}”."), typed
        assert refused.value.lines == [meant]
        if world.play(meant).entry and meant != "/undo":
            world.play("/undo")


@pytest.mark.parametrize("name", ["Die Hard", "hard climb", "Find the easy way", '"Row hard"'])
def test_a_difficulty_can_still_be_part_of_a_name(world, name):
    assert name.strip('"') in world.told(f"/task {name}")


@pytest.mark.parametrize("line", ["@", "@ ", "/secret @", "/", "@ = 3"])
def test_a_sign_alone_is_refused(world, line):
    assert world.refusal(line)


def test_another_tools_word_is_not_taken_for_a_misspelt_name(world):
    world.play("/pc Tarek", "/tick alarm")
    assert "Did you mean" not in world.refusal("/combat start")
    assert world.refusal("/clock alarm reset").startswith("Try “/clock Alarm filled:0”.")


def test_a_rate_is_not_a_person(world):
    assert "Nothing repeats by the round" in world.refusal("/per round damage")
    assert "/person" not in world.refusal("/per day 2 rations")
    assert "old tom" in world.told("/per old tom")


def test_what_the_games_lack_is_explained(world):
    assert "hit points" in world.refusal("/damage ash 5")
    assert "spell lists" in world.refusal("/cast fireball")
    assert world.refusal("/end combat").startswith("That would be “/fight end”. There is no fight")


@pytest.mark.parametrize("typed", ["/hurt asj Gash", "/note miler lies", "@cy picks it, slly"])
def test_a_misspelt_name_is_not_buried_in_another_line(world, typed):
    assert re.match(r"There is no .*Did you mean", world.refusal(typed))


def test_nothing_drastic_is_offered_for_a_line_that_says_more(world):
    assert "/remove" not in world.refusal("/remove ash from the boat")


@pytest.mark.parametrize(
    "typed", ["/roll 4d6 reroll 1s", "/roll d20 DC 15", "/wait 1h 30", "/discard cy bandit torch"]
)
def test_no_offer_buries_dice_or_drops_a_name_or_a_number(world, typed):
    assert "Try “" not in world.refusal(typed)


def test_joining_a_fight_and_leaving_it_are_not_taken_for_each_other(world):
    assert "Try “/fight" not in world.refusal("/bo leaves")
    world.play("/fight ash bo bandit")
    assert "leave:" not in world.refusal("/bo joins")
    assert world.refusal("/cy joins").startswith("Try “/fight Cy”")
    assert world.refusal("/bo leaves").startswith("Try “/fight leave:Bo”")


def test_the_number_in_a_name_is_not_offered_as_a_difficulty(world):
    world.play("/foe Rat x2")
    assert world.refusal("@rat 1 bites bo").startswith('Try “@Bo rat 1 bites, dex #"Rat 1"”')


def test_another_games_attribute_is_answered_with_these(world):
    assert "str, dex, vit, int and pre" in world.refusal("/pc Di str:10 con:12")


@pytest.mark.parametrize(
    ("story", "meant"),
    [
        ("s/gobiln/goblin/", "/typo gobiln goblin"),
        ("s/orc/elf/", ""),
        ("!check stealth", "@Bo stealth, dex"),
        ("!xyzzy", "/commands"),
    ],
)
def test_story_in_the_manner_of_a_chat_program_is_offered_a_command(world, story, meant):
    def fault(line):
        try:
            world.workspace.rehearse(line, "referee")
        except Refusal as refusal:
            return refusal

    world.play("A gobiln waits.")
    assert command_in_story(world.state, story, fault) == meant


def test_a_secret_half_out_of_place_is_refused_before_its_words_are(world):
    for typed in ("/gain ash Sieve // cursed, drinks blood", "/clock Flood 4 // x"):
        assert "Only story" in world.refusal(typed)
    with pytest.raises(Mistyped) as refused:
        world.play(typed := "/place Old Well // it is here")
    world.play(refused.value.corrected(typed))
    assert find_thing(world.state, "well").secret_text == "it is here"


def test_an_offer_names_the_words_that_it_drops(world):
    assert "That leaves out “quickly”." in world.refusal("/get ash gold 5 quickly")


@pytest.mark.parametrize("typed", ["/rest", "/sleep", "/change"])
def test_a_command_alone_is_finished_in_its_form_as_the_tray_says(world, typed):
    with pytest.raises(Incomplete):
        world.play(typed)


def test_an_attack_on_a_hidden_foe_is_not_asked_about(world):
    world.play("/secret /foe Olm")
    assert world.told("@cy attacks the olm").startswith("Cy attacks the olm")


def test_an_answer_and_a_note_add_to_what_is_known(world):
    world.play("/note heir Lost at sea.", '/resolve heir answer:"It was Bo."')
    heir = find_thing(world.state, "heir")
    assert (heir.open, heir.text) == (False, "Lost at sea.\nIt was Bo.")
    world.play("/sheet cy concept:Thief", "/note Cy owes Miller")
    assert world.character("cy").concept == "Thief\nowes Miller"


def test_a_word_for_the_latest_line_is_not_taken_for_a_misspelt_name(world):
    assert world.refusal("/edit last").startswith("Try “/form fix”.")
    assert world.refusal("/that should have been hard").startswith("Try “/fix hard”.")


def test_an_amount_with_a_plus_is_never_offered_as_spending(world):
    assert "/spend" not in world.refusal("/cy willpower +1")


def test_a_title_may_start_with_a_word_of_command(world):
    assert "open the gate" in world.told("/task open the gate")
    assert "New Harbour" in world.told("/place New Harbour")


def test_every_alias_reaches_its_command_and_spoils_no_prefix():
    for word, line in aliases().items():
        verb, given = spelt_out(f"/{word}")
        assert f"{verb.name} {given}".strip() == line
    for name in VERBS:
        for start in (name[:end] for end in range(1, len(name))):
            if [each for each in VERBS if each.startswith(start)] == [name]:
                assert find_verb(f"/{start}")[0].name == name


def test_every_pointer_names_real_commands_clues_and_notes(world):
    for pointer in pointers().values():
        assert all(each.split()[0] in VERBS for each in pointer.commands)
        for template in pointer.lines:
            line, _, remark = template.partition(" | ")
            assert not remark or note(remark)
            for hole in re.findall(r"\{[^}]*\}", line):
                filled = Clues(world.state, "x", "", "ash").fill(hole)
                assert not filled or "{" not in filled.line


def test_a_commands_own_name_needs_no_table():
    code = (
        "import sys, nightbany_tui.workspace; "
        "from nightbany_tui.engine.language.parser import parse; "
        "from nightbany_tui.engine.model.state import State; "
        "parse(State(), '/person Mara'); "
        "print([each for each in sys.modules if each.endswith(('command_words', 'clues'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


@pytest.mark.parametrize(
    ("word", "meant"),
    [
        ("character", ["pc"]),
        ("quest", ["thread"]),
        ("damage", ["hurt", "heal"]),
        ("healing", ["heal"]),
        ("hepl", ["help"]),
        ("charcter", ["pc"]),
        ("dance", []),
        ("quiet", ["quit"]),
    ],
)
def test_meaning_comes_before_spelling(word, meant):
    assert [each.verb.name for each in ranked(word)] == meant


@pytest.mark.parametrize(
    ("typed", "first"), [("/npc", "/person"), ("/enem", "/foe"), ("/r", "/roll"), ("/q", "/quit")]
)
def test_completion_shows_the_commands_own_name(table, typed, first):
    assert complete(table.state, typed, lambda verb: ()).options[0] == first


def test_a_roll_can_be_a_statement(world):
    for typed, statement, terms_only in rows(STATEMENTS):
        stated, bare = (
            world.workspace.rehearse(line, "referee").command.arguments["roll"][0]
            for line in (typed, terms_only)
        )
        assert stated.question == statement
        assert (stated.approach, stated.toward, stated.rival_approach) == (
            (bare.approach, bare.toward, bare.rival_approach)
        )
    assert world.told("@ash climbs the wall dex = 9").startswith("Ash climbs the wall\n")


@pytest.mark.parametrize(
    ("typed", "readings"),
    [
        ("@ash pushes hard str", ["@ash pushes, hard str", "@ash pushes hard, str"]),
        ("@cy picks the locks", ["@cy picks the locks, locks", "@cy picks the locks,"]),
        ("@cy picks it slly locks", ["@cy picks it, Sly locks", "@cy picks it slly, locks"]),
        ("@cy picks a lock", ["@cy picks a lock, Locks", "@cy picks a lock,"]),
        ("@cy attacks the wolf", ["@cy attacks the wolf, #Wolf", "@cy attacks the wolf,"]),
        ("@cy stabs wolf sly", ["@cy stabs wolf, sly #Wolf", "@cy stabs wolf, sly"]),
        (
            "@cy hits wolf with lock",
            ["@cy hits wolf with lock, Locks #Wolf", "@cy hits wolf with lock, #Wolf"],
        ),
        (
            "@ash with advantage runs dex",
            ["@ash with advantage runs, advantage dex", "@ash with advantage runs, dex"],
        ),
        ("@cy sly picks it", ["@cy sly picks it, sly", "@cy sly picks it,"]),
    ],
)
def test_a_statement_with_two_readings_gives_a_way_to_write_each(world, typed, readings):
    with pytest.raises(Redirect) as refused:
        world.play(typed)
    assert refused.value.lines == readings


@pytest.mark.parametrize("edge", ["with advantage", "at disadvantage"])
def test_an_edge_may_be_joined_to_the_term_that_ends_a_statement(world, edge):
    said, bare = (
        world.workspace.rehearse(f"@bo slips past the guard{each}", "referee").command.arguments
        for each in (f" dex {edge}", f", dex {edge.split()[1]}")
    )
    assert said == bare


@pytest.mark.parametrize("typed", ["dex with advantage", "makes a dex check at advantage"])
def test_words_that_only_join_terms_make_no_statement(world, typed):
    said, bare = (
        world.workspace.rehearse(f"@bo {each}", "referee").command.arguments["roll"]
        for each in (typed, "dex advantage")
    )
    assert said == bare


def test_help_can_be_named_in_words(world):
    said, bare = (
        world.workspace.rehearse(f"@bo dex {each}", "referee").command.arguments["roll"]
        for each in ("with help from ash", "help:ash")
    )
    assert said == bare


def test_a_numbered_roller_needs_only_the_end_of_its_name(world):
    world.play("/foe Blood Olm x3 nightsky")
    assert world.told("@olm 2 dex = 9").startswith("Blood Olm 2")


def test_a_name_is_found_by_a_word_that_punctuation_follows(world):
    world.play("/thread Who rang the bell?")
    assert world.refusal("/close thread bell").startswith('Try “/resolve "Who rang the bell?"”')


def test_a_secret_statement_is_a_roll_only_if_it_has_a_term(world):
    for words in ("is the traitor", "is hard to fool, and even worse"):
        assert world.told(f"/secret @cy {words}") == f"Secret: @cy {words}"
    assert world.told("/secret @cy lies sly = 6").startswith("Secret: Cy lies\n")
    with pytest.raises(Refusal, match="For a note"):
        world.workspace.rehearse("/secret @ash pushes hard str", "referee")


def test_an_unknown_character_is_answered_with_what_to_do(world):
    with pytest.raises(Refusal, match="/pc makes a new one"):
        world.play("@westley Can I climb?")
    with pytest.raises(Refusal, match="To roll toward Wolf, add #wolf"):
        world.play("@wolf Does it howl?")


@pytest.mark.parametrize("command", ["/reveal", "/unmask", "/secret /remove"])
def test_a_word_for_several_secrets_is_never_guessed_at(world, command):
    world.play("/secret /person Red Duke", "/secret /place Red Tower")
    with pytest.raises(Ambiguous):
        world.play(f"{command} red")


def test_a_misspelt_term_in_a_secret_roll_is_not_offered_as_its_statement(world):
    with pytest.raises(NearMiss, match="For a note"):
        world.play("/secret @ash dex hrad")


def test_the_ways_to_write_a_secret_roll_are_secret_too(world):
    refusal = world.refusal("/secret @ash pushes hard str")
    assert "“/secret @ash pushes, hard str”" in refusal and "“@ash" not in refusal


@pytest.mark.parametrize(
    "typed", ["/person Ann\n/place Ford", "/secret /person A\n/secret /clock B 4"]
)
def test_pasted_commands_do_not_become_a_description(world, typed):
    assert "one command at a time" in world.refusal(typed)


NUMBERED = ("/foe Drone x2 nightsky", "/foe Rat x2", '/task "Room 12"')


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("/combat start Drone 1, Drone 2", '/fight party "Drone 1" "Drone 2"'),
        ("/spawn Drone 3", '/foe "Drone 3"'),
        ("/tick Room 12", '/progress "Room 12" +1'),
        ("/clock Room 12 +2", '/progress "Room 12" +2'),
        ("@bo is blinded", "/hurt Bo blinded"),
        ("@bo is prone", "/hurt Bo prone all-1"),
    ],
)
def test_an_offer_reads_names_as_the_campaign_has_them(world, typed, meant):
    world.play(*NUMBERED)
    assert world.refusal(typed).startswith(f"Try “{meant}”.")


@pytest.mark.parametrize(
    ("typed", "wrong"),
    [
        ("/combat start bo 2", "/gain"),
        ("/damage drone 5", "Try “/hurt"),
        ("/spawn 3 rats", "Rat 1"),
        ("/clock Room 12 6", "Try “"),
        ("/fix 1 @cy adv", "Try “"),
        ("/fix 1 @cy gold", "Try “"),
        ("/fix @cy adv 1", "/counter"),
        ("/trait cy locks ready", "Try “"),
        ("/trait cy bow ready", "Try “"),
    ],
)
def test_no_offer_is_better_than_a_wrong_one(world, typed, wrong):
    world.play(*NUMBERED)
    with pytest.raises(Refusal) as refused:
        world.workspace.rehearse(typed, "referee")
    assert wrong not in str(world.workspace.redirected(typed, refused.value, "referee"))


def test_a_refusal_that_asks_whose_roll_is_left_to_ask(world):
    world.play("/pc Di", "/pc Ed", "@di,ed = 2 2")
    assert world.refusal("/reroll").startswith("Whose roll?")


def test_a_turn_with_no_fight_says_that_the_offer_starts_one(world):
    assert "need a fight, and that starts one" in world.refusal("/next turn")


def test_a_number_out_of_range_is_answered_with_the_range(world):
    assert world.refusal("/rule willpower 10") == "For willpower, give a number from 0 to 9."


def test_gear_that_an_attack_cannot_use_is_named_as_left_out(world):
    assert "That leaves out “torch”." in world.refusal("@ash attacks bandit with the torch")


def test_what_follows_a_threads_question_is_offered_as_its_answer(world):
    world.play("/thread Why did the crew leave?")
    meant = '/resolve "Why did the crew leave?" answer:"They fled a leak"'
    typed = "/resolve Why did the crew leave? They fled a leak"
    assert world.refusal(typed).startswith(f"Try “{meant}”.")


def test_with_advantage_at_the_end_of_a_statement_is_a_term(world):
    roll = world.roll("@cy sneaks past with advantage")
    assert (roll.question, roll.approach) == ("sneaks past", world.roll("@cy adv").approach)


def test_one_of_a_pack_with_a_plural_name_answers_to_the_singular(world):
    world.play("/foe goblins x3")
    assert '#"goblins 2"' in world.refusal("@cy shoots goblin 2")
    assert '#"goblins 1"' in world.refusal("@ash attacks goblin str")


def test_splitting_shares_out_what_the_stash_has(world):
    world.play("/gain stash gp 61")
    assert world.refusal("/split stash gp").startswith("Try “/give stash party gp 20”.")


def test_a_kind_after_keep_is_not_taken_for_part_of_the_name(world):
    world.play("/idea")
    assert "write kind:place" in world.refusal("/keep place Rockriver")


def test_a_clock_of_that_name_comes_before_another_games_word(table):
    table.play("/pc Kit", "/clock Heat 6")
    assert table.refusal("/heat +1").startswith("Try “/tick Heat 1”")
