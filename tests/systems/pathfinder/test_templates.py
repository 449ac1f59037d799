from contextlib import suppress

import pytest
from msgspec.structs import replace

from roundkeeper.engine.errors import Refused
from roundkeeper.games.starter import starter_creatures
from roundkeeper.systems.pathfinder.builder.audit.audit import audit
from roundkeeper.systems.pathfinder.builder.templates import TEMPLATES, templated, with_template
from roundkeeper.systems.pathfinder.model.profile import SpecialAbility
from roundkeeper.systems.pathfinder.stats.printed_powers import powers_of
from roundkeeper.systems.pathfinder.stats.wording import routines


def made(reference):
    return templated(reference, starter_creatures().get)


def test_an_advanced_wolf_gains_four_in_all_but_its_animal_mind():
    wolf = made("advanced wolf")
    assert (wolf.name, wolf.cr, wolf.xp, wolf.scores) == ("Advanced Wolf", "2", 600, (17, 19, 19, 2, 16, 10))
    assert (wolf.ac, wolf.touch, wolf.flat_footed, wolf.hp, wolf.fort, wolf.cmd) == (18, 14, 14, 17, 7, 18)
    assert routines(wolf.melee) == "bite +4 (1d6+4 plus trip)"


def test_a_giant_lion_grows_in_space_dice_and_rake():
    lion = made("giant lion")
    assert (lion.size, lion.space, lion.ac, lion.cmb) == ("huge", 15, 16, 12)
    assert routines(lion.melee) == "bite +8 (2d6+7 plus grab), 2 claws +8 (1d6+7)"
    assert {each.name: each.detail for each in lion.traits}["rake"] == "2 claws +8, 1d6+7"


def test_a_young_spider_has_weaker_venom_and_no_negative_hide():
    spider = made("young giant spider")
    assert (spider.cr, spider.size, dict(spider.ac_parts)) == ("1/2", "small", {"dex": 5, "size": 1})
    assert spider.powers[0].does[0].affliction.dc == 12


def test_an_advanced_ghoul_takes_hit_points_and_dcs_from_charisma():
    ghoul = made("advanced ghoul")
    assert (ghoul.hp, powers_of(ghoul)["paralysis"].dc) == (17, 15)


@pytest.mark.parametrize(
    ("name", "cr", "resist", "dr", "sr"),
    [("dog", "1/3", 5, [], 5), ("lion", "4", 10, [5], 9), ("elephant", "8", 15, [10], 13)],
)
def test_a_fiendish_creature_is_warded_by_its_hit_dice(name, cr, resist, dr, sr):
    beast = made(f"fiendish {name}")
    assert (beast.cr, dict(beast.resist), beast.sr) == (cr, {"cold": resist, "fire": resist}, sr)
    assert [(each.amount, each.bypass) for each in beast.dr] == [(amount, "good") for amount in dr]


def test_a_celestial_creature_smites_for_its_hit_dice(game):
    game.play("add celestial wolf as wolf\nadd ogre").start()
    game.play("wolf smite ogre\ndice d20 18 1\ndice d6 3\nwolf attack ogre")
    assert game["ogre"]["hp"] == 30 - (3 + 1 + 2)


def test_an_ogre_zombie_gains_two_hit_dice_and_a_slam():
    ogre = made("ogre zombie")
    assert (ogre.name, ogre.cr, ogre.hit_dice, ogre.hp, ogre.ac, ogre.will) == ("Ogre Zombie", "2", "6d8+6", 33, 14, 5)
    assert routines(ogre.melee) == "greatclub +9 (2d8+9) or slam +9 (1d8+9)"


def test_a_wolf_skeleton_loses_its_trip_and_has_no_hands_for_claws():
    wolf = made("skeleton wolf")
    assert (wolf.name, wolf.cr, wolf.hp, wolf.init, wolf.ac) == ("Wolf Skeleton", "1", 9, 7, 15)
    assert routines(wolf.melee) == "bite +2 (1d6+1)"


@pytest.mark.parametrize("name", ["zombie", "orc zombie"])
def test_a_zombie_has_one_action_a_turn(game, name):
    game.play(f"add {name} as dead\nadd ogre\nplace dead 0,0\nplace ogre 3,0").start()
    game.play("dead move 2,0")
    game.refusal("dead attack ogre")


@pytest.mark.parametrize("name", ["ghoul zombie", "gray ooze skeleton", "rat swarm zombie"])
def test_what_leaves_no_body_cannot_be_raised(game, name):
    assert "leaves no body" in game.refusal(f"add {name}")


def test_templates_stack_around_the_longest_known_name():
    assert made("celestial young dog").name == "Celestial Young Dog"
    assert made("giant eagle zombie").level == 6  # the giant eagle's 4, and 2 for being Large
    assert made("advanced advanced wolf") is None


def test_a_stored_creature_of_the_exact_name_wins(game):
    game.campaign.shelf.store([replace(starter_creatures()["wolf"], name="Advanced Wolf", hp=99)])
    assert game.play("add advanced wolf as wolf")["wolf"]["hp"] == 99


@pytest.mark.parametrize("template", TEMPLATES)
def test_a_template_leaves_numbers_that_the_audit_explains(template):
    for profile in list(starter_creatures().values())[::9]:
        with suppress(Refused):
            if "Audit" not in dict(profile.notes):
                assert audit(with_template(profile, template)).differences == (), profile.name


def test_what_grows_in_power_by_age_or_by_feeding_cannot_be_made_young():
    dragon, wolf = starter_creatures()["young red dragon"], starter_creatures()["wolf"]
    feed = SpecialAbility(name="Feed", text="It devours a corpse to gain a growth point.")
    for creature, way in (
        (dragon, "age"),
        (replace(dragon, name="Dragon, Chromatic, Red, Ancient"), "age"),
        (replace(dragon, name="Cinder", race="old red dragon"), "age"),
        (replace(wolf, specials=(feed,)), "feeding"),
    ):
        with pytest.raises(Refused, match=f"grows in power by {way}"):
            with_template(creature, "young")
    assert made("young wyvern").size == "medium"
