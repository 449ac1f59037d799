"""Animal companions and familiars, against the Core tables."""

import pytest

from roundkeeper.systems.pathfinder.content.catalog import bundled, with_homebrew
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet
from tests.characters.caster_builds import caster, levels_of, seat, trait


def druid(kind, level, **more):
    return caster("druid", level, {"nature bond": "animal companion", "animal companion": kind}, **more)


def companion(kind, level):
    (profile,) = druid(kind, level).companions
    return profile


def wizard(kind, level, **more):
    return caster("wizard", level, {"arcane bond": "familiar", "familiar": kind}, **more)


def line(profile):
    return [(attack.count, attack.name, attack.bonuses, attack.damage) for attack in profile.melee[0]]


def test_a_first_wolf_has_two_hit_dice_and_a_tripping_bite():
    wolf = companion("wolf", 1)

    assert (wolf.name, wolf.size, wolf.scores, wolf.speed) == ("Mira's wolf", "medium", (13, 15, 15, 2, 12, 6), 50)
    assert (wolf.hp, wolf.ac, wolf.fort, wolf.ref, wolf.will) == (9 + 4, 14, 5, 5, 1)
    assert line(wolf) == [(1, "bite", (3,), "1d6+1")]  # with Weapon Finesse
    assert wolf.melee[0][0].riders == ("trip",)


@pytest.mark.parametrize(
    ("level", "hit_dice", "bab", "feats", "natural", "tricks"),
    [(1, 2, 1, 1, 0, 1), (3, 3, 2, 2, 2, 2), (8, 7, 5, 4, 4, 3), (12, 10, 7, 5, 8, 5), (20, 16, 12, 8, 12, 7)],
)
def test_a_companion_follows_the_table(level, hit_dice, bab, feats, natural, tricks):
    dog = companion("dog", level)
    from_feat = any(feat.name == "improved natural armor" for feat in dog.feats)

    assert (dog.level, dog.bab, len(dog.feats), trait(dog, "bonus tricks")) == (hit_dice, bab, feats, str(tricks))
    assert dict(dog.ac_parts)["natural"] == 2 + natural + from_feat


def test_a_big_cat_grows_at_level_seven():
    young, grown = companion("big cat", 6), companion("big cat", 7)

    assert (young.size, trait(young, "pounce")) == ("medium", None)
    assert (grown.size, trait(grown, "pounce"), grown.scores[:3]) == ("large", "", (13 + 8 + 2 + 1, 17, 17))
    assert trait(grown, "rake") == "2 claws +10, 1d6+7"


def test_hooves_are_secondary_beside_a_bite():
    assert line(companion("horse", 1)) == [(1, "bite", (3,), "1d4+3"), (2, "hoof", (-2,), "1d6+1")]


def test_level_nine_gives_multiattack_or_a_second_bite():
    first, second = companion("wolf", 9).melee[0][0].bonuses

    assert second == first - 5
    assert "multiattack" in {feat.name for feat in companion("bear", 9).feats}


def test_evasion_comes_at_three_and_improves_at_fifteen():
    defenses = [
        [each.name for each in companion("dog", level).traits if each.section == "defense"] for level in (2, 3, 15)
    ]

    assert defenses == [[], ["evasion"], ["improved evasion"]]


def test_a_shark_has_no_land_speed():
    shark = companion("shark", 1)

    assert (shark.speed, shark.other_speeds) == (None, (("swim", 60),))


def test_the_animal_domain_is_three_levels_behind():
    (wolf,) = caster("cleric", 5, {"domain": "animal", (4, "animal companion"): "wolf"}).companions

    assert wolf.level == 3


@pytest.mark.parametrize(("second", "hit_dice"), [("wolf", [5]), ("dog", [4, 2])])
def test_two_classes_add_up_only_for_the_same_animal(second, hit_dice):
    cleric = levels_of("cleric", 4, {"domain": "animal", (4, "animal companion"): second})

    assert [each.level for each in druid("wolf", 4, then=cleric).companions] == hit_dice


def test_a_paladins_mount_is_clever():
    picks = {(5, "divine bond"): "mount", (5, "animal companion"): "horse"}
    (mount,) = caster("paladin", 5, picks, alignment="LG").companions

    assert (mount.level, mount.scores[3]) == (5, 6)


@pytest.mark.parametrize("kind", bundled().options["animal companion"])
def test_every_companion_gets_all_its_feats_at_level_twenty(kind):
    assert len({feat for feat in companion(kind, 20).feats if feat.name != "multiattack"}) == 8


def test_a_first_cat_is_the_bestiarys_with_more_armor_and_wit():
    master = wizard("cat", 1)
    (cat,) = master.companions

    assert (cat.type, cat.ac, cat.scores[3], cat.hp) == ("magical beast", 14 + 1, 6, master.profile.hp // 2)
    assert (cat.fort, cat.ref, cat.will) == (1, 4, 2 + 1)
    assert line(cat) == [(2, "claw", (4,), "1d2-4"), (1, "bite", (4,), "1d3-4")]


def test_a_familiar_has_its_masters_attack_saves_and_ranks():
    (raven,) = wizard("raven", 12, ranks={"spellcraft": 1}).companions

    assert (raven.level, raven.bab, raven.ref, raven.scores[3], raven.sr) == (12, 6, 4 + 2, 11, 17)
    assert {skill.name: skill.total for skill in raven.skills}["Spellcraft"] == 1


def test_a_familiar_gives_its_master_alertness_and_its_own_bonus():
    plain = caster("wizard", 1).profile

    assert wizard("toad", 1).profile.hp == plain.hp + 3
    assert wizard("rat", 1).profile.fort == plain.fort + 2
    assert "alertness" in {feat.name for feat in wizard("owl", 1).profile.feats}


def test_an_adept_summons_a_familiar_at_level_two():
    adept = caster("adept", 2, {(2, "familiar"): "bat"})

    assert trait(adept.profile, "summon familiar") == "bat"
    assert [each.name for each in adept.companions] == ["Mira's bat"]


def test_a_vipers_bite_poisons_in_a_fight(game):
    seat(game, "viper", companion("viper snake", 1))
    game.add("hulk", "dummy").start().play("dice d20 15 2\nviper attack hulk")

    assert any("against DC 11, a failure" in each for each in game.transcript)


def test_a_homebrew_animal_with_bad_dice_is_named():
    text = '[[option."animal companion".goat.forms]]\nattacks = [{ name = "gore", dice = "big" }]'
    (fault,) = with_homebrew([("farm.toml", text)]).faults

    assert fault.startswith('farm.toml, option.animal companion "goat"')
    assert 'dice such as "1d6"' in fault


def test_a_built_familiar_brings_its_powers_to_a_fight():
    master = wizard("rat", 11)
    (rat,) = master.companions
    sheet = printed_sheet(rat)

    assert (sheet.has("evades-half"), sheet.has("shares-spells"), sheet.rating("sr")) == (True, True, 16)
    assert sheet.holding("monster:deliver touch spells")
    assert master.profile.fort == wizard("cat", 11).profile.fort + 2
