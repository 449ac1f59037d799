import pytest

CASTER = """
    Adept CR 7
    Human sorcerer 4/paladin 4
    LG Medium humanoid (human)
    Init +0; Senses Perception +0
    AC 10, touch 10, flat-footed 10
    hp 50 (8d8)
    Fort +1, Ref +1, Will +4
    Speed 30 ft.
    Ranged light ray +6 touch (1d6 fire)
    Special Attacks smite evil 2/day, favored enemy (undead +2)
    Bloodline Spell-Like Abilities (CL 4th)
    3/day—grave touch
    Sorcerer Spells Known (CL 4th)
    2nd (3/day)—scorching ray
    1st (6/day)—divine favor, magic missile, shocking grasp
    Bloodline undead
    Str 16, Dex 10, Con 10, Int 10, Wis 10, Cha 14
    Base Atk +6; CMB +9; CMD 19
    Feats Point-Blank Shot
"""
FOE = """
    Foe CR 1
    NE Medium {}
    Init +0; Senses Perception +0
    AC 10, touch 10, flat-footed 10
    hp 100 (2d8)
    Fort +0, Ref +0, Will +0
    Speed 30 ft.
    Str 10, Dex 10, Con 10, Int 10, Wis 10, Cha 10
    Base Atk +1; CMB +1; CMD 11
"""
RAY, GRASP, MISSILES = 'a cast "scorching ray" b', 'a cast "shocking grasp" b', 'a cast "magic missile" b'


def facing(game, kind="humanoid (human)"):
    return game.add("a", CASTER, "side party at 0,0").add("b", FOE.format(kind), "at 1,0")


def damage_of(game, command):
    """Every die of damage shows 1."""
    before = game["b"]["hp"]
    game.play(f"dice d20 15\ndice d6 1 1 1 1\ndice d4 1 1\n{command}")
    return before - game["b"]["hp"]


@pytest.mark.parametrize(
    ("first", "then", "damage"),
    [
        ("show", RAY, 4 + 1),  # Point-Blank Shot
        ("show", GRASP, 4),
        ("bonus a +1 luck damage", RAY, 4 + 1 + 1),
        ("bonus a +1 luck damage", GRASP, 4 + 1),
        ("bonus a +1 luck damage", 'a attack b with "light ray"', 1 + 1 + 1),
        ("bonus a +1 luck damage", MISSILES, 4),
        ("a smite b", GRASP, 4 + 4),
        ('a cast "divine favor"', GRASP, 4),
        ("condition a sickened", GRASP, 4 - 2),
        ("bonus a -9 untyped damage", GRASP, 1),
    ],
)
def test_what_is_aimed_takes_the_bonuses_to_weapon_damage(game, first, then, damage):
    assert damage_of(facing(game).play(first), then) == damage


def test_a_smite_doubles_on_the_first_touch_alone_and_favored_enemy_adds(game):
    facing(game, "undead").play("a smite b")
    assert [damage_of(game, GRASP), damage_of(game, GRASP)] == [4 + 8 + 2, 4 + 4 + 2]


def test_a_missed_touch_power_is_held_and_takes_an_action_to_try_again(game):
    facing(game).start().play('dice d20 1\na use "grave touch" b')
    assert "standard" in game.refusal("a touch b")
    game.play("next\nnext\ndice d20 15\na touch b")
    assert "shaken" in game["b"]["conditions"]
    assert "holds no touch spell" in game.refusal("a touch b")


def test_a_touch_power_lets_an_earlier_charge_go(game):
    facing(game).play(f'dice d20 1 15\n{GRASP}\na use "grave touch" b')
    assert "holds no touch spell" in game.refusal("a touch b")
