"""Fly checks. (Core, Skills: Fly)"""

import pytest

from tests.abilities.test_plays import faults_in

FLIER = """
    > a Speed 10 ft., fly 60 ft. (average)
    > a Skills Fly +{skill}
    > a Feats Flyby Attack
    place a 0,0 height 30
    place b 20,20
    initiative a 20
    initiative b 10
    initiative c 5
    start alert
"""
PLAYS = {
    "half its speed needs no check": "a move 6,0; next; #= log lacks Fly",
    "less than half is DC 10": "a move 5,0; dice d20 8; next; #= log has DC 10, a success",
    "staying put is a hover": "dice d20 12; next; #= log has DC 15, a failure; #= log has 20 feet up",
    "a failure by 5 is a fall": "dice d20 8; dice d6 1 2 3; a hover; #= a.hp 94; #= a.conditions has prone",
    "a hover is rolled once": "dice d20 13; a hover; next; #= log lacks Fly",
    "a right angle costs 5 feet": "dice d20 13; a move 3,0 3,3; #= log has 35 feet",
    "a failed turn ends the move": "dice d20 17; a move 3,0 0,0; #= log has DC 20; #= a.at 3,0",
    "a second move keeps the heading": "a move 6,0; dice d20 12; a move 6,6; #= a.at 6,0",
    "a steep climb is one check": "dice d20 18 1; a move height 50; #= log has 50 feet up",
    "a wound costs 10 feet": "dice d20 7; damage a 1; #= log has 20 feet up",
    "the paralyzed fall": "dice d6 1 1 1; condition a paralyzed; #= a.hp 97",
    "a flier breaks its fall": "dice d20 8; fall a 30; #= a.hp 100",
    "a house rule turns them off": "house fly-checks off; a move 1,0 0,0; #= log has 10 feet; next; #= log lacks Fly",
    "a flyby dives and climbs": "place b 5,1; dice d20 10 1; a flyby 5,0 attack b height 5 then 6,0 ending 10; "
    "#= log has 10 feet up",
}


def lines_of(play, skill=2):
    return [line.strip() for line in (*FLIER.format(skill=skill).strip().splitlines(), *play.split("; "))]


@pytest.mark.parametrize("play", PLAYS.values(), ids=PLAYS)
def test_a_flier_with_wings(play):
    assert list(faults_in(lines_of(play))) == []


def test_a_check_that_cannot_fail_is_not_rolled():
    assert list(faults_in(lines_of("next; #= log lacks Fly; damage a 1; #= log lacks Fly", skill=14))) == []
