import pytest

BLOCK = """
    Adept CR 8
    Human {levels}
    N Medium humanoid (human)
    Init +0; Senses Perception +0
    AC 12, touch 10, flat-footed 12 (+2 natural)
    hp 100 (9d6)
    Fort +3, Ref +3, Will +6
    {defenses}
    Speed 60 ft.
    {spells}
    Str 10, Dex 10, Con 10, Int 10, Wis 14, Cha 16
    Base Atk +4; CMB +4; CMD 14
    SQ fast movement
"""
KNOWN = "Sorcerer Spells Known (CL 9th)\n    1st (7/day)—shield\n    Bloodline "
PREPARED = "Cleric Spells Prepared (CL 12th)\n    1st—bless\n    Domains Fire, Sun"


def drained(game, levels, defenses, spells="", lost=1):
    block = BLOCK.format(levels=levels, defenses=defenses, spells=spells)
    return game.add("a", block).play(f"negative-levels a {lost}")


@pytest.mark.parametrize(
    ("levels", "defenses", "spells", "lost", "stopped"),
    [
        ("sorcerer 9", "Resist fire 10", KNOWN + "draconic (red)", 1, 5),
        ("sorcerer 9", "Resist fire 10", KNOWN + "infernal", 8, 5),
        ("sorcerer 10", "Resist fire 10", KNOWN + "infernal", 1, 10),
        ("sorcerer 9", "Resist fire 20", KNOWN + "elemental (fire)", 1, 10),
        ("sorcerer 9", "Resist fire 20", KNOWN + "infernal", 1, 20),  # which is not its bloodline's
        ("cleric 12", "Resist fire 20", PREPARED, 1, 10),
    ],
)
def test_a_resistance_is_that_of_the_lower_level(game, levels, defenses, spells, lost, stopped):
    before = drained(game, levels, defenses, spells, lost)["a"]["hp"]
    assert before - game.play("damage a 25 fire")["a"]["hp"] == 25 - stopped


def test_so_is_natural_armor_and_touch_ac_stays(game):
    drained(game, "sorcerer 9", "Resist fire 10", KNOWN + "draconic (red)")
    assert game["a"]["ac"] == {"normal": 11, "touch": 10, "flat_footed": 11}


def test_so_is_a_monks_speed(game):
    assert drained(game, "monk 9", "Immune disease").stat("a", "speed") == 50


def test_so_is_a_barbarians_damage_reduction(game):
    before = drained(game, "barbarian 10", "DR 2/—")["a"]["hp"]
    assert before - game.play("damage a 5 slashing")["a"]["hp"] == 4
