"""The martial, NPC and prestige classes against their tables. Every score is 10 unless a test says otherwise."""

import msgspec
import pytest

from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.content.catalog import with_homebrew

TRICKSTER_RANKS = {"disable device": 4, "escape artist": 4, "knowledge (arcana)": 4}


def trained(*classes, picks=None, ranks=None, gear=(), alignment="", catalog=None, **scores):
    """Each class is its name and its levels. Picks and ranks are by character level."""
    names = [name for name, levels in classes for _ in range(levels)]
    levels = [
        {"class": name, "picks": (picks or {}).get(number, {}), "ranks": (ranks or {}).get(number, {})}
        for number, name in enumerate(names, 1)
    ]
    document = {
        "race": "human",
        "alignment": alignment,
        "npc": True,
        "scores": {"method": "given", "assigned": scores},
        "levels": levels,
        "gear": [{"name": name} for name in gear],
    }
    return Character(msgspec.convert(document, Build), catalog)


def traits(character):
    return {trait.name: trait.detail for trait in character.profile.traits}


def illegal(character):
    return [str(fault) for fault in character.faults if fault.kind == "illegal"]


def figures(character):
    profile = character.profile
    return profile.bab, profile.fort, profile.ref, profile.will


@pytest.mark.parametrize(
    ("name", "rows"),
    [
        ("barbarian", [(1, 2, 0, 0), (10, 7, 3, 3), (20, 12, 6, 6)]),
        ("fighter", [(1, 2, 0, 0), (10, 7, 3, 3), (20, 12, 6, 6)]),
        ("monk", [(0, 2, 2, 2), (7, 7, 7, 7), (15, 12, 12, 12)]),
        ("paladin", [(1, 2, 0, 2), (10, 7, 3, 7), (20, 12, 6, 12)]),
        ("ranger", [(1, 2, 2, 0), (10, 7, 7, 3), (20, 12, 12, 6)]),
        ("rogue", [(0, 0, 2, 0), (7, 3, 7, 3), (15, 6, 12, 6)]),
        ("aristocrat", [(0, 0, 0, 2), (7, 3, 3, 7), (15, 6, 6, 12)]),
        ("commoner", [(0, 0, 0, 0), (5, 3, 3, 3), (10, 6, 6, 6)]),
        ("expert", [(0, 0, 0, 2), (7, 3, 3, 7), (15, 6, 6, 12)]),
        ("warrior", [(1, 2, 0, 0), (10, 7, 3, 3), (20, 12, 6, 6)]),
    ],
)
def test_base_attack_and_saves_at_levels_1_10_and_20(name, rows):
    assert [figures(trained((name, level))) for level in (1, 10, 20)] == rows


@pytest.mark.parametrize(
    ("name", "first", "tenth"),
    [
        ("arcane archer", (1, 1, 1, 0), (10, 5, 5, 3)),
        ("arcane trickster", (0, 0, 1, 1), (5, 3, 5, 5)),
        ("assassin", (0, 0, 1, 0), (7, 3, 5, 3)),
        ("dragon disciple", (0, 1, 0, 1), (7, 5, 3, 5)),
        ("duelist", (1, 0, 1, 0), (10, 3, 5, 3)),
        ("eldritch knight", (1, 1, 0, 0), (10, 5, 3, 3)),
        ("loremaster", (0, 0, 0, 1), (5, 3, 3, 5)),
        ("mystic theurge", (0, 0, 0, 1), (5, 3, 3, 5)),
        ("pathfinder chronicler", (0, 0, 1, 1), (7, 3, 5, 5)),
        ("shadowdancer", (0, 0, 1, 0), (7, 3, 5, 3)),
    ],
)
def test_a_prestige_class_has_its_own_base_attack_and_saves(name, first, tenth):
    careers = (trained((name, level)).progress for level in (1, 10))
    assert [(each.bab, *map(each.base_save, ("fort", "ref", "will"))) for each in careers] == [first, tenth]


@pytest.mark.parametrize(
    ("name", "level", "expected"),
    [
        ("barbarian", 1, {"rage": "6 rounds/day"}),
        ("barbarian", 10, {"rage": "24 rounds/day", "trap sense": "+3", "improved uncanny dodge": ""}),
        ("barbarian", 20, {"mighty rage": "44 rounds/day", "trap sense": "+6", "tireless rage": ""}),
        ("fighter", 10, {"bravery": "+3", "armor training": "2"}),
        ("fighter", 20, {"bravery": "+5", "armor training": "4", "armor mastery": ""}),
        ("monk", 1, {"stunning fist": "1/day, DC 12", "flurry of blows": ""}),
        ("monk", 10, {"ki pool": "7 points, cold iron, lawful, magic, silver", "slow fall": "50 ft."}),
        ("monk", 20, {"quivering palm": "1/day, DC 22", "slow fall": "any distance", "improved evasion": ""}),
        ("paladin", 1, {"smite evil": "1/day (+2 attack and AC, +1 damage)"}),
        ("paladin", 10, {"lay on hands": "5d6, 7/day", "channel positive energy": "DC 17, 5d6", "resolve": "10 ft."}),
        ("paladin", 20, {"lay on hands": "60 points, 12/day", "holy champion": ""}),
        ("ranger", 1, {"track": "+1", "wild empathy": "+3"}),
        ("ranger", 10, {"track": "+5", "evasion": ""}),
        ("ranger", 20, {"improved quarry": "", "master hunter": "DC 22"}),
        ("rogue", 1, {"sneak attack": "+1d6", "trapfinding": "+1"}),
        ("rogue", 10, {"sneak attack": "+5d6", "trap sense": "+3", "trapfinding": "+5"}),
        ("rogue", 20, {"sneak attack": "+10d6", "master strike": "DC 20"}),
    ],
)
def test_class_features_print_as_a_stat_block_does(name, level, expected):
    assert traits(trained((name, level), con=14, wis=14, cha=14)).items() >= expected.items()


def test_a_greater_feature_takes_the_place_of_the_lesser():
    assert {"rage", "uncanny dodge"}.isdisjoint(traits(trained(("barbarian", 11))))


def test_extra_rage_lengthens_a_greater_rage():
    assert traits(trained(("barbarian", 11), picks={11: {"feat": ["extra rage"]}}))["greater rage"] == "30 rounds/day"


@pytest.mark.parametrize(
    ("name", "level", "amount", "bypass"),
    [("barbarian", 7, 1, "—"), ("barbarian", 20, 5, "—"), ("paladin", 20, 10, "evil"), ("monk", 20, 10, "chaotic")],
)
def test_damage_reduction_comes_with_level(name, level, amount, bypass):
    assert [(each.amount, each.bypass) for each in trained((name, level)).profile.dr] == [(amount, bypass)]


def test_fast_movement_counts_before_armor_slows_a_barbarian():
    speeds = [trained(("barbarian", 1), gear=gear, str=18).profile.speed for gear in ([], ["hide"], ["full plate"])]
    assert speeds == [40, 30, 20]


@pytest.mark.parametrize(("level", "ac", "speed", "cmb"), [(1, 12, 30, 0), (10, 14, 60, 10), (20, 17, 90, 20)])
def test_a_monks_guard_speed_and_maneuvers_grow(level, ac, speed, cmb):
    profile = trained(("monk", level), wis=14).profile
    assert (profile.ac, profile.speed, profile.cmb) == (ac, speed, cmb)


def test_armor_costs_a_monk_its_guard_and_speed():
    profile = trained(("monk", 10), gear=["leather armor"], wis=14).profile
    assert (profile.ac, profile.speed) == (12, 30)


def test_a_monks_bonus_feats_skip_prerequisites_but_keep_to_the_list():
    monk = trained(("monk", 2), picks={1: {"bonus feat": ["dodge"]}, 2: {"bonus feat": ["improved trip"]}})
    assert illegal(monk) == ["Level 2: Improved Trip cannot be taken as this bonus feat."]


def test_divine_grace_counts_once():
    assert figures(trained(("paladin", 2), cha=16)) == (2, 6, 3, 6)


@pytest.mark.parametrize("name", ["paladin", "ranger"])
@pytest.mark.parametrize(("level", "slots"), [(4, {1: 1}), (10, {1: 3, 2: 2, 3: 0}), (20, {1: 5, 2: 5, 3: 3, 4: 3})])
def test_spells_a_day_with_a_score_of_14(name, level, slots):
    caster = trained((name, level), wis=14, cha=14).books[0].caster
    assert (caster.slots, caster.caster_level) == (slots, level - 3)


def test_a_mercy_waits_for_its_level_and_for_the_lesser_one():
    assert illegal(trained(("paladin", 3), picks={3: {"mercy": ["exhausted"]}})) == [
        "Level 3: Exhausted needs paladin level 9, fatigued."
    ]


def test_extra_mercy_asks_for_a_mercy():
    paladin = trained(("paladin", 3), picks={3: {"feat": ["extra mercy"], "mercy": ["shaken", "sickened"]}})
    assert (illegal(paladin), traits(paladin)["mercies"]) == ([], "shaken, sickened")


def test_a_paladins_mount_is_a_clever_companion():
    paladin = trained(("paladin", 5), picks={5: {"divine bond": ["mount"], "animal companion": ["horse"]}})
    assert [(each.level, each.scores[3]) for each in paladin.companions] == [(5, 6)]


def test_a_rangers_companion_is_three_levels_behind_and_from_a_short_list():
    def bonded(animal):
        return trained(("ranger", 4), picks={4: {"hunter's bond": ["animal"], "animal companion": [animal]}})

    assert [each.level for each in bonded("wolf").companions] == [2]
    assert illegal(bonded("bear"))[0].startswith("Level 4: Bear is not one of badger, bird")


def test_a_new_favored_enemy_comes_with_a_rise_in_any_one():
    picks = {1: {"favored enemy": ["orcs"]}, 5: {"favored enemy": ["undead"], "enemy increase": ["orcs"]}}
    ranger = trained(("ranger", 5), picks=picks)
    assert (illegal(ranger), traits(ranger)["favored enemy"]) == ([], "orcs +4, undead +2")


def test_only_a_favored_enemy_can_rise():
    ranger = trained(("ranger", 5), picks={1: {"favored enemy": ["orcs"]}, 5: {"enemy increase": ["fey"]}})
    assert illegal(ranger) == ["Level 5: Fey is not a favored enemy yet."]


def test_a_combat_style_gives_its_own_feats_without_prerequisites():
    picks = {2: {"combat style": ["archery"], "style feat": ["rapid shot"]}, 6: {"style feat": ["double slice"]}}
    assert illegal(trained(("ranger", 6), picks=picks)) == ["Level 6: Double Slice cannot be taken as this style feat."]


def test_each_weapon_group_raises_the_earlier_ones():
    picks = {5: {"weapon training": ["axes"]}, 9: {"weapon training": ["bows"]}, 13: {"weapon training": ["close"]}}
    assert traits(trained(("fighter", 13), picks=picks))["weapon training"] == "axes +3, bows +2, close +1"


def test_swift_foot_can_be_taken_three_times():
    barbarian = trained(("barbarian", 8), picks={level: {"rage power": ["swift foot"]} for level in (2, 4, 6, 8)})
    assert illegal(barbarian) == ["Level 8: Swift Foot is taken 3 times already."]


def test_a_rage_power_brings_its_reminder():
    barbarian = trained(("barbarian", 4), picks={2: {"rage power": ["superstition"]}})
    assert traits(barbarian)["rage powers"] == "superstition +3"
    assert "superstition" in [each.name for each in barbarian.profile.specials]


def test_an_advanced_talent_waits_for_level_10():
    rogue = trained(("rogue", 10), picks={8: {"rogue talent": ["opportunist"]}, 10: {"rogue talent": ["feat"]}})
    assert illegal(rogue) == ["Level 8: Opportunist needs advanced talents."]


def test_minor_magic_gives_a_cantrip_three_times_a_day():
    rogue = trained(("rogue", 2), picks={2: {"rogue talent": ["minor magic"], "minor magic": ["daze"]}}, int=12)
    [line] = rogue.profile.casting[0].lines
    assert (line.uses, line.spells[0].name, line.spells[0].dc) == (3, "daze", 11)


def test_an_expert_chooses_ten_class_skills():
    expert = trained(("expert", 1), picks={1: {"class skill": ["heal"]}}, ranks={1: {"heal": 1, "swim": 1}})
    assert {each.name: each.total for each in expert.profile.skills} == {"Heal": 4, "Perception": 0, "Swim": 1}
    assert sum(fault.subject == "class skill" for fault in expert.faults) == 9


def test_a_commoner_knows_one_simple_weapon():
    progress = trained(("commoner", 1), picks={1: {"weapon": ["sling"]}}).progress
    assert (progress.is_proficient("sling"), progress.is_proficient("club")) == (True, False)


def test_each_class_rounds_its_own_base_attack_and_saves():
    assert figures(trained(("rogue", 1), ("monk", 1), ("fighter", 2))) == (2, 5, 4, 2)


def test_two_classes_add_up_their_sneak_attack_and_trap_sense():
    found = traits(trained(("rogue", 3), ("barbarian", 3), ("assassin", 1)))
    assert (found["sneak attack"], found["trap sense"]) == ("+3d6", "+2")


def test_uncanny_dodge_from_two_classes_is_improved():
    assert "improved uncanny dodge" in traits(trained(("rogue", 4), ("barbarian", 2)))


def test_a_class_may_need_an_alignment():
    assert illegal(trained(("paladin", 1), alignment="CG")) == ["Level 1: Paladin needs the alignment LG."]


def test_a_prestige_class_names_all_that_is_lacking():
    [fault] = illegal(trained(("fighter", 5), ("duelist", 1)))
    assert all(word in fault for word in ("base attack +6", "acrobatics", "perform", "Dodge", "Weapon Finesse"))


def test_prerequisites_must_hold_before_the_first_prestige_level():
    def assassin(ranks):
        return trained(("rogue", 5), ("assassin", 1), ranks=ranks, alignment="NE")

    assert illegal(assassin({5: {"stealth": 5, "disguise": 2}})) == []
    assert "stealth" in illegal(assassin({5: {"stealth": 4, "disguise": 2}, 6: {"stealth": 1}}))[0]


def test_an_arcane_trickster_needs_two_dice_of_sneak_attack():
    def trickster(rogue):
        return trained(("rogue", rogue), ("wizard", 3), ("arcane trickster", 1), ranks={4: TRICKSTER_RANKS}, int=14)

    assert illegal(trickster(3)) == []
    assert "sneak attack" in illegal(trickster(2))[0]


def test_a_loremaster_needs_two_fields_of_knowledge_and_three_feats_of_either_kind():
    feats = {
        1: {"feat": ["still spell"]},
        3: {"feat": ["brew potion"]},
        5: {"feat": ["skill focus (knowledge (local))"]},
    }

    def loremaster(*fields):
        ranks = {7: {f"knowledge ({field})": 7 for field in fields}}
        return trained(("wizard", 7), ("loremaster", 1), picks=feats, ranks=ranks, int=14)

    assert illegal(loremaster("local", "planes")) == []
    assert "each of 2 knowledge skills" in illegal(loremaster("local"))[0]


def test_a_secret_is_within_reach_of_level_and_intelligence():
    loremaster = trained(("wizard", 7), ("loremaster", 1), picks={8: {"secret": ["dodge trick"]}}, int=14)
    assert "Level 8: Dodge Trick is of rank 7, and this secret reaches rank 3." in illegal(loremaster)


def test_a_prestige_class_ends_at_level_10():
    assert "Level 11: Duelist has only 10 levels." in illegal(trained(("duelist", 11)))


def test_a_mystic_theurge_advances_both_of_its_classes():
    theurge = trained(("cleric", 3), ("wizard", 3), ("mystic theurge", 4))
    assert theurge.progress.casting_levels() == {"cleric": 7, "wizard": 7}


def test_an_eldritch_knight_counts_as_a_fighter_for_feats():
    picks = {2: {"bonus feat": ["weapon focus (club)"]}, 9: {"feat": ["weapon specialization (club)"]}}
    knight = trained(("fighter", 2), ("wizard", 5), ("eldritch knight", 2), picks=picks, int=14)
    assert (illegal(knight), knight.progress.casting_levels()) == ([], {"wizard": 6})


def test_a_dragon_disciple_carries_on_the_draconic_bloodline():
    picks = {1: {"bloodline": ["draconic"], "dragon type": ["red"]}}
    disciple = trained(("sorcerer", 5), ("dragon disciple", 4), picks=picks)
    assert traits(disciple)["breath weapon"].startswith("30-foot cone, 9d6 fire")
    assert traits(disciple)["breath weapon"].endswith("2/day")
    assert (dict(disciple.profile.ac_parts)["natural"], disciple.profile.scores[0]) == (4, 14)


def test_a_bard_begins_the_bloodline_as_a_dragon_disciple():
    disciple = trained(("bard", 5), ("dragon disciple", 3), picks={6: {"dragon type": ["white"]}})
    assert dict(disciple.profile.resist) == {"cold": 5}
    assert "3d6 cold" in traits(disciple)["breath weapon"]
    assert traits(disciple)["breath weapon"].endswith("1/day")


@pytest.mark.parametrize(("first", "rounds"), [("bard", "14 rounds/day"), ("rogue", "4 rounds/day")])
def test_a_chronicler_performs_as_a_bard_two_levels_lower(first, rounds):
    assert traits(trained((first, 5), ("pathfinder chronicler", 3)))["bardic performance"].startswith(rounds)


def test_one_homebrew_entry_can_stand_for_many_options():
    text = '[option."favored terrain".more]\neach = ["Astral", "Hell"]\nsummary = "At home in (each)."'
    assert with_homebrew([("planes.toml", text)]).options["favored terrain"]["hell"].summary == "At home in Hell."
