"""Numbers follow a feat that is granted or revoked, a weapon that is one of several, a level and a form."""

import pytest

from tests.abilities.test_plays import faults_in

PAIR = "> b Melee +1 scimitar +10 (1d6+4), +1 scimitar +10 (1d6+2)\n"
GEAR = "> b Gear two +1 scimitars\n"
DISARMED = """
    dice d20 10
    b attack c
    b drop "+1 scimitar"
    dice d20 10 10
    dice d6 1 1
    b full-attack a
    #= a.hp 95
"""
PLAYS = {
    "a skill feat gives more from 10 ranks": """
        > a Human warrior 12
        > a hp 100 (12d10+34)
        > a Skills Climb +18, Swim +9
        grant a athletic
        dice d20 10 10
        a check climb
        #= result.total 32
        a check swim
        #= result.total 21
    """,
    "and takes as much away": """
        > a Human warrior 12
        > a hp 100 (12d10+34)
        > a Skills Climb +24
        > a Feats Skill Focus (Climb)
        revoke a "skill focus"
        dice d20 10
        a check climb
        #= result.total 28
    """,
    "an abjurer's resistance follows its level": """
        > a Human abjurer 11
        > a Abjurer Spells Prepared (CL 11th) / 1st—magic missile
        > a Resist fire 10
        negative-levels a 1
        # 5 hit points go with the level, it resists 5, and it absorbs 33
        damage a 60 fire
        #= a.hp 73
    """,
    "a transmuter's enhancement follows its level": """
        > a Human transmuter 15
        > a Transmuter Spells Prepared (CL 15th) / 1st—magic missile
        a use "physical enhancement" choosing str
        dice d20 10 10
        a check str
        #= result.total 15
        negative-levels a 1
        a check str
        #= result.total 13
    """,
    "a dragon's form has its body and one breath for each casting": """
        > a Spell-Like Abilities (CL 12th) / 2/day—form of the dragon I (DC 18)
        a cast "form of the dragon i" choosing red
        dice d20 10 2
        dice d8 3 1 1 1 1 1 1
        a attack b
        #= b.hp 92
        a use "dragon's breath" b
        #= log has DC 18
        #= b.hp 86
        a use "dragon's breath" b
        #= refused
        a cast "form of the dragon i" choosing blue
        a use "dragon's breath" c
        #= log has electricity
        pass 13 minutes
        #= a.hp 100
        a attack b with bite
        #= refused
    """,
    "one of two like weapons strikes alone": PAIR + GEAR + DISARMED,
    "also where no gear is listed": PAIR + DISARMED,
    "also where the line counts them": "> b Melee 2 +1 scimitars +10 (1d6+4)\n" + GEAR + DISARMED,
    "a sunder destroys one of two": PAIR
    + GEAR
    + """
        dice d20 19
        a sunder b "+1 scimitar" damage 60
        dice d20 10 10
        dice d6 1 1
        b full-attack c
        #= c.hp 95
    """,
    "a quality that only the line prints is switched off": """
        > a Melee +1 flaming longsword +10 (1d8+4 plus 1d6 fire)
        > a Gear +1 longsword
        a stop flaming
        dice d20 10 10
        dice d8 1 1
        dice d6 6
        a attack b
        #= b.hp 95
        a use flaming
        a attack b
        #= b.hp 84
    """,
}


@pytest.mark.parametrize("play", PLAYS.values(), ids=PLAYS)
def test_it_holds(play):
    assert list(faults_in([line.strip() for line in play.splitlines() if line.strip()])) == []
