import pytest


def monster(game, melee="bite +10 (1d4)", special="", defense="", aura="", size="Medium", at="1,0", paragraph=""):
    """It has 8 Hit Dice and acts first. Beside it is the Straw Hulk: AC 10, 200 hp, 4 Hit Dice, saves +0."""
    lines = [
        "Odd Beast CR 5",
        f"N {size} magical beast",
        "Init +0; Senses Perception +0",
        aura and f"Aura {aura}",
        "AC 10, touch 10, flat-footed 10",
        f"hp 60 (8d10+16){defense}",
        "Fort +0, Ref +0, Will +0",
        "Speed 30 ft.",
        f"Melee {melee}",
        special and f"Special Attacks {special}",
        "Str 10, Dex 10, Con 14, Int 10, Wis 10, Cha 10",
        "Base Atk +8; CMB +8; CMD 18",
        paragraph and f"SPECIAL ABILITIES\n{paragraph}",
    ]
    game.add("beast", "\n".join(filter(None, lines)), f"side foes at {at}")
    return game.add("hulk", "dummy", "side party at 0,0").start()


def test_a_breath_weapon_allows_a_save_for_half_and_must_recharge(game):
    monster(game, special="breath weapon (30-ft. cone, 2d6 fire damage, Reflex DC 15 half, usable every 1d4 rounds)")
    game.play("dice d4 2\ndice d20 15\ndice d6 4 5\nbeast use breath weapon hulk\nnext\nnext")
    assert game["hulk"]["hp"] == 196
    assert "recharged" in game.refusal("beast use breath weapon hulk")
    game.play("next\nnext\nbeast use breath weapon hulk")


@pytest.mark.parametrize(
    ("change", "dc"),
    [
        ("show", 16),
        ("bonus beast +4 enhancement con", 18),
        ("ability-damage beast con 4 drain", 14),
        ("negative-levels beast 2", 15),
    ],
)
@pytest.mark.parametrize("deed", ["use breath weapon hulk", "attack hulk"])
def test_a_printed_dc_follows_its_score_and_negative_levels(game, change, dc, deed):
    """10 + half of 8 Hit Dice + 2 for Constitution."""
    breath = "breath weapon (30-ft. cone, 2d6 fire damage, Reflex DC 16 half)"
    venom = "Poison (Ex) Bite—injury; save Fort DC 16; frequency 1/round for 4 rounds; effect 1d2 Str; cure 1 save."
    monster(game, "bite +10 (1d4 plus poison)", breath, paragraph=venom)
    game.play(f"{change}\ndice d20 10\nbeast {deed}")
    assert any(f"against DC {dc}," in line for line in game.transcript)


def test_two_claws_that_hit_rend(game):
    monster(game, "2 claws +10 (1d4)", "rend (2 claws, 1d6+3)")
    game.play("dice d20 10 10\ndice d4 1 1\ndice d6 2\nbeast full-attack hulk")
    assert game["hulk"]["hp"] == 193


def test_a_bite_with_trip_fells_its_target(game):
    monster(game, "bite +10 (1d4 plus trip)").play("dice d20 10 2\nbeast attack hulk")
    assert "prone" in game["hulk"]["conditions"]


def test_bleeding_goes_on_each_turn_until_it_is_healed(game):
    monster(game, "bite +10 (1d4 plus bleed)", "bleed (2)")
    game.play("dice d20 10\ndice d4 1\nbeast attack hulk\nnext\nnext\nnext")
    assert game["hulk"]["hp"] == 195
    game.play("heal hulk 1\nnext\nnext")
    assert game["hulk"]["hp"] == 196


def test_paralysis_calls_for_its_save(game):
    monster(game, "bite +10 (1d4 plus paralysis)", "paralysis (1d4 rounds, DC 14)")
    game.play("dice d20 10 13\ndice d4 1 3\nbeast attack hulk")
    assert game.transcript[-1] == "Straw Hulk is paralyzed for 3 rounds."


def test_a_negative_level_feeds_the_drainer_and_may_stay_after_a_day(game):
    game.add("walker", "crypt_walker", "side foes").add("hulk", "dummy", "side party").start()
    game.play("dice d20 10\ndice d6 1\nwalker attack hulk")
    assert (game["hulk"]["hp"], game["hulk"]["saves"]["will"], game["walker"]["temp_hp"]) == (191, -1, 5)
    game.play("end\ndice d20 14\npass 2 days")
    assert "energy drained" in game["hulk"]["conditions"]


def test_frightful_presence_panics_those_of_four_hit_dice_or_fewer(game):
    monster(game, aura="frightful presence (30 ft., DC 15)").play("dice d20 14 1\nbeast attack hulk")
    assert "panicked" in game["hulk"]["conditions"]


def test_one_who_saves_against_a_stench_is_safe_for_the_day(game):
    monster(game, aura="stench (DC 15, 10 rounds)").play("dice d20 15 1\nnext\nnext\nnext")
    assert "sickened" not in game["hulk"]["conditions"]


def test_regeneration_keeps_a_creature_alive_until_its_bane_strikes(game):
    monster(game, defense="; regeneration 5 (fire)").play("damage beast 90\nnext\nnext")
    assert game["beast"]["hp"] == -25
    game.play("damage beast 1 fire")
    assert "dead" in game["beast"]["conditions"]


def test_an_engulfed_creature_is_pinned_and_digested_until_it_escapes(game):
    monster(game, special="engulf (DC 12, 1d6 acid)", size="Large")
    game.play("dice d20 11\ndice d6 4\nbeast use engulf hulk\nnext")
    assert "pinned" in game["hulk"]["conditions"]
    game.play("dice d20 20\nhulk escape\nnext\nnext")
    assert (game["hulk"]["hp"], game["hulk"]["conditions"]) == (196, [])


def test_a_rider_that_is_not_understood_is_a_reminder(game):
    monster(game, "bite +10 (1d4 plus soul knot)").play("dice d20 10\nbeast attack hulk")
    assert game.transcript[-1] == "The bite of Odd Beast also brings: soul knot."
