import pytest

from tests.systems.pathfinder.magic.spell_party import cast, join, rounds, stats


@pytest.fixture(autouse=True)
def party(game):
    join(game, "mage", "party")
    join(game, "pal", "party")


def test_foresight_gives_its_caster_two_on_ac_and_reflex(game):
    cast(game, "foresight", "mage", 17)
    assert stats(game, "mage", ["touch", "ref", "flat-footed"]) == {"touch": 12, "ref": 2, "flat-footed": 10}


def test_foresight_keeps_its_caster_from_being_flat_footed(game):
    cast(game, "foresight", "mage", 17)
    game.play("initiative pal 20\ninitiative mage 10\nstart")
    assert game["mage"]["conditions"] == []


def test_foresight_gives_another_subject_no_bonus(game):
    cast(game, "foresight", "pal", 17)
    assert (game.stat("pal", "ac"), rounds(game, "pal")) == (10, 1700)


@pytest.mark.parametrize("roll", ["pal save will", "pal check perception"])
def test_guidance_adds_one_to_a_single_roll(game, roll):
    cast(game, "guidance", "pal")
    assert [game.play(f"dice d20 10\n{roll}").result["total"] for _ in range(2)] == [11, 10]


@pytest.mark.parametrize(
    ("spell", "veil", "hp"),
    [
        ("see invisibility", "invisibility", 196),
        ("see invisibility", "blur", 200),
        ("true seeing", "invisibility", 196),
        ("true seeing", "displacement", 196),
    ],
)
def test_magic_sight_pierces_the_veils_that_it_names(game, spell, veil, hp):
    join(game, "foe")
    cast(game, spell, "mage")
    game.play(f"force foe cast {veil} cl 5 foe\ndice d20 15\ndice d100 1\ndice d6 4\nmage attack foe with club")
    assert game["foe"]["hp"] == hp


def test_true_strike_gives_one_attack_twenty_and_no_miss_chance(game):
    join(game, "foe")
    cast(game, "true strike")
    assert game.stat("mage", "attack") == 20
    game.play("apply displacement to foe\ndice d20 2\ndice d100 1\ndice d6 4\nmage attack foe with club")
    assert (game["foe"]["hp"], game.stat("mage", "attack")) == (196, 0)


def test_true_strike_lasts_through_the_next_round(game):
    game.start()
    cast(game, "true strike")
    assert game.play("next\nnext").stat("mage", "attack") == 20
    assert game.play("next\nnext").stat("mage", "attack") == 0
