"""Universal monster rules in the forms that their records' plays do not show."""

import pytest

from tests.abilities.test_plays import faults_in

TURNS = "initiative a 20; initiative b 10; initiative c 5; start alert"
MUD = "> a Melee slam +10 (1d8+4 plus entrap); > a Special Attacks entrap (DC 15, 10 minutes, hardness 5, hp 5)"
PLAYS = {
    "entrap entangles, and Strength breaks it": f"{MUD}; dice d20 10 2; a attack b; #= b.conditions has entangled; "
    "#= b.conditions lacks helpless; dice d20 12; b escape; #= b.conditions lacks entangled",
    "a second entrap leaves it helpless": f"{MUD}; dice d20 10 2 10 2; a attack b; a attack b; "
    f"#= b.conditions has helpless; {TURNS}; next; dice d20 16; b escape; #= result.success false; b escape; "
    "#= refused; next; next; next; dice d20 17; b escape; #= b.conditions lacks helpless",
    "a fast swallow is free once a turn": "> a N Huge animal; > a Melee bite +10 (1d8+4 plus grab); "
    f"> a Special Attacks fast swallow, swallow whole (1d6 acid, AC 12, 10 hp); {TURNS}; dice d20 10 19 19; "
    "a attack b; a maintain swallow; #= log has swallows",
    "a crush of another kind is not the dragon's": "> a N Huge construct; > a Special Attacks crush; "
    "> a SPECIAL ABILITIES / Crush (Ex) It can squeeze a held foe's armor out of shape as a standard action.; "
    "> b N Small humanoid; a use crush; #= b.conditions lacks pinned",
    "one who was summoned cannot summon": "> a Spell-Like Abilities (CL 6th) / "
    "1/day—summon (level 2, 1 of the same type 100%); a use summon; a2 use summon; #= refused",
    "a druid's whirlwind is the monster's": '> a Human druid 8; a use "wild shape" choosing "small air elemental"; '
    "> b N Tiny animal; dice d20 1 1; a use whirlwind b; #= log has caught up",
}


@pytest.mark.parametrize("play", PLAYS.values(), ids=PLAYS)
def test_it_plays(play):
    assert list(faults_in(play.split("; "))) == []
