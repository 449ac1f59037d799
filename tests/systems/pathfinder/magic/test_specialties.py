"""Domain, school and bloodline powers, as blocks print them and as the builder gives them."""

import pytest

from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.random_npc import random_build
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.formats.statblock_writer import write_statblock
from roundkeeper.systems.pathfinder.model.abilities import SPECIALTIES, kind_in
from roundkeeper.systems.pathfinder.play.menu import offers
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

CASTER = """
    Caster CR 7
    Human {}
    N Medium humanoid (human)
    Init +0; Senses Perception +0
    AC 10, touch 10, flat-footed 10
    hp 60 (9d8+18)
    Fort +5, Ref +5, Will +5
    Speed 30 ft.
    Melee club +6 (1d6)
    {}
    Str 10, Dex 10, Con 14, Int 10, Wis 14, Cha 16
    Base Atk +6; CMB +6; CMD 16
"""
FIRE = """Domain Spell-Like Abilities (CL 8th)
    2/day—fire bolt (1d6+4 fire)
    Cleric Spells Prepared (CL 8th)
    1st—bless
    Domains Fire, Chaos"""
BREATH = """Special Attacks breath weapon (30-foot cone, 9d6 acid, DC 18, 1/day)
    Sorcerer Spells Known (CL 9th)
    1st (6/day)—shield
    Bloodline draconic (green)"""


def caster(game, classes, lines):
    return game.add("a", CASTER.format(classes, lines), "side party").play(
        "add b ac 10 hp 100 touch 10 ref 0 side foes"
    )


def buttons(game):
    fight = game.campaign.state
    return [offer.label.lower() for offer in offers(fight, fight.creatures["a"])]


def test_cast_and_use_share_the_uses_and_one_button(game):
    caster(game, "cleric 8", FIRE).play('dice d20 10 10\ndice d6 1 1\na cast "fire bolt" b\na use "fire bolt" b')
    assert game["b"]["hp"] == 90
    assert "no use" in game.refusal('a cast "fire bolt" b')
    assert buttons(game).count("fire bolt") == 1


def test_a_power_has_odds_under_either_verb(game):
    caster(game, "cleric 8", FIRE)
    assert {game.play(f'odds a {verb} "fire bolt" b').result["chance"] for verb in ("cast", "use")} == {"17/20"}


def test_negative_levels_weaken_a_printed_power(game):
    caster(game, "cleric 8", FIRE).play("dice d4 4\napply enervation to a cl 7")
    assert game.play('dice d20 15\ndice d6 1\na use "fire bolt" b')["b"]["hp"] == 97


def test_a_printed_dc_follows_the_score_and_the_breath_has_one_button(game):
    caster(game, "sorcerer 9", BREATH).play('bonus a -4 untyped cha\ndice d20 16\na use "breath weapon" b')
    assert any("against DC 16, a success" in line for line in game.transcript)
    assert sum(label.startswith("breath weapon") for label in buttons(game)) == 1


def test_a_domain_with_a_printed_power_has_no_other(game):
    caster(game, "cleric 8", "Special Attacks chaos blade (4 rounds, 1/day)\n    " + FIRE)
    assert "chaos blade" in buttons(game)
    assert "touch of chaos" not in buttons(game)


def test_a_spell_like_power_is_lost_by_failing_to_cast_defensively(game):
    caster(game, "cleric 8", FIRE).start().play('dice d20 6\na use "fire bolt" defensively b')  # 6 + 8 + 2 against 17
    assert (game.result["success"], game["b"]["hp"]) == (False, 100)


def powers_of(profile):
    held = printed_sheet(profile).holdings
    return {each.key for each in held if kind_in(each.key) in SPECIALTIES and not each.ability.unprinted}


@pytest.mark.parametrize("name", ["cleric", "wizard", "sorcerer"])
def test_a_built_caster_has_the_powers_of_its_own_stat_block(name):
    for seed in range(3):
        built = Character(random_build(name, 11, seed=seed)).profile
        (imported,) = read_blocks(write_statblock(built)).profiles
        assert not built.powers
        assert powers_of(built) == powers_of(imported) != set()
