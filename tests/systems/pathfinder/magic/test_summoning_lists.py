import pytest

from roundkeeper.systems.pathfinder.model.profile import Profile

CONJURER = """
    Conjurer CR 2
    Human wizard 3
    NG Medium humanoid (human)
    Init +0; Senses Perception +0
    AC 10, touch 10, flat-footed 10
    hp 12 (3d6)
    Fort +1, Ref +1, Will +3
    Speed 30 ft.
    Wizard Spells Prepared (CL 3rd)
    2nd—summon monster II
    Str 10, Dex 10, Con 10, Int 16, Wis 10, Cha 10
    Base Atk +1; CMB +1; CMD 11
"""


@pytest.mark.parametrize(("name", "hp"), [("wolf", 13), ('"celestial wolf"', 13), ("library:wolf", 70)])
def test_a_list_means_the_bundled_creature_and_an_id_means_the_gms_own(game, name, hp):
    for own in (70, 80):
        game.campaign.shelf.store([Profile(name="Wolf", hp=own)], shared=True, policy="beside")
    game.add("a", CONJURER).play(f'a cast "summon monster ii" summon {name}')
    assert [each["hp"] for who, each in game.state["creatures"].items() if who != "a"] == [hp]
