"""Numbers follow a feat that is granted or revoked, and a weapon that is one of several."""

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
