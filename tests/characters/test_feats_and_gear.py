"""What feats and gear do to a built character's numbers."""

import pytest

from roundkeeper import Campaign
from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level, Possession, Scores
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.stats.burden import speed
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus
from roundkeeper.systems.pathfinder.stats.defenses import armor_class
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet

SCORES = {"str": 14, "dex": 14, "con": 12, "int": 10, "wis": 10, "cha": 10}


def hero(*gear, calling="warrior", levels=1, feats=(), ranks=None, picks=None, **choices):
    """A human with a feat at each odd level, for as long as `feats` lasts."""
    career = [Level(class_name=calling, ranks=ranks or {}, picks={}) for _ in range(levels)]
    career[0].picks.update(picks or {})
    for level, feat in zip(career[::2], feats, strict=False):
        level.picks["feat"] = [feat]
    build = Build(
        name="Mira",
        race="human",
        alignment="LN" if calling != "paladin" else "LG",
        scores=Scores(method="given", assigned=SCORES),
        levels=career,
        gear=[each if isinstance(each, Possession) else Possession(name=each) for each in gear],
        **choices,
    )
    return Character(build, bundled())


def faults(character, step):
    return [fault.message for fault in character.faults if fault.step == step and fault.kind == "illegal"]


def figure(character, name):
    profile = character.profile
    figures = {skill.name: skill.total for skill in profile.skills}
    figures |= {kind: lines[0][0].bonuses[0] for kind in ("melee", "ranged") if (lines := getattr(profile, kind))}
    return figures[name] if name in figures else getattr(profile, name)


def trait(character, name):
    return next(each.detail for each in character.profile.traits if each.name == name)


@pytest.mark.parametrize(
    ("feat", "name", "gain"),
    [
        ("dodge", "ac", 1),
        ("dodge", "flat_footed", 0),
        ("dodge", "cmd", 1),
        ("toughness", "hp", 3),
        ("fleet", "speed", 5),
        ("improved initiative", "init", 4),
        ("great fortitude", "fort", 2),
        ("lightning reflexes", "ref", 2),
        ("iron will", "will", 2),
        ("shield focus", "ac", 1),
        ("shield focus", "touch", 0),
        ("alertness", "Perception", 2),
        ("skill focus (perception)", "Perception", 3),
        ("intimidating prowess", "Intimidate", 2),
        ("weapon focus (longsword)", "melee", 1),
        ("improved natural armor", "ac", 1),
        ("improved natural armor", "touch", 0),
    ],
)
def test_a_feat_counts_once(feat, name, gain):
    without, with_it = (hero("longsword", "buckler", ranks={"intimidate": 1}, feats=each) for each in ([], [feat]))
    assert figure(with_it, name) - figure(without, name) == gain


@pytest.mark.parametrize(
    ("feats", "name", "gain"),
    [
        (["toughness"], "hp", 10),
        (["alertness"], "Perception", 4),
        (["skill focus (perception)"], "Perception", 6),
        (["fleet", "fleet"], "speed", 10),
        (["defensive combat training"], "cmd", 5),
        (["shield focus", "greater shield focus"], "ac", 2),
    ],
)
def test_a_feat_grows_with_levels_ranks_and_repeats(feats, name, gain):
    without, with_it = (
        hero("buckler", calling="commoner", levels=10, ranks={"perception": 1}, feats=each) for each in ([], feats)
    )
    assert figure(with_it, name) - figure(without, name) == gain


@pytest.mark.parametrize(
    ("calling", "feat", "feature", "detail"),
    [
        ("barbarian", "extra rage", "rage", "19 rounds/day"),  # 4 + 1 + 2 * 4, and 6
        ("bard", "extra performance", "bardic performance", "18 rounds/day"),
        ("monk", "extra ki", "ki pool", "4 points"),
        ("paladin", "extra lay on hands", "lay on hands", "4/day"),
        ("cleric", "extra channel", "channel positive energy", "5/day"),
    ],
)
def test_an_extra_feat_adds_daily_uses(calling, feat, feature, detail):
    picks = {"channel energy": ["positive"]} if calling == "cleric" else {}
    character = hero(calling=calling, levels=5, feats=["run", "endurance", feat], picks=picks)
    assert detail in trait(character, feature)
    assert faults(character, "feats") == []


def test_shield_focus_needs_a_shield_in_hand():
    assert hero(feats=["shield focus"]).profile.ac == 12


def test_fleet_is_lost_in_medium_armor():
    assert hero("scale mail", feats=["fleet"]).profile.speed == 20


def test_a_proficiency_feat_takes_the_penalty_away():
    assert figure(hero("spiked chain"), "melee") == -1
    assert figure(hero("spiked chain", feats=["exotic weapon proficiency (spiked chain)"]), "melee") == 3


@pytest.mark.parametrize(
    ("feats", "unmet"),
    [
        (["cleave", "power attack"], "needs Power Attack."),
        (["vital strike"], "needs base attack +6."),
        (["combat expertise"], "needs Int 13."),
        (["extra rage"], "needs rage."),
        (["weapon focus (whip)"], "needs proficiency with whip."),
        (["spell focus (illusion)", "greater spell focus (evocation)"], "needs Spell Focus (Evocation)."),
        (["martial weapon proficiency (whip)"], "needs a choice of the kind martial."),
        (["critical mastery"], "Critical Focus, 2 feats of type critical."),
    ],
)
def test_prerequisites_are_checked_at_the_level_where_a_feat_is_taken(feats, unmet):
    (fault,) = faults(hero(levels=7, feats=feats), "feats")
    assert fault.endswith(unmet)


def test_a_feat_may_follow_its_prerequisite():
    assert faults(hero(levels=3, feats=["power attack", "cleave"]), "feats") == []


@pytest.mark.parametrize(
    ("item", "name", "gain"),
    [
        ("cloak of resistance +2", "will", 2),
        ("ring of protection +1", "touch", 1),
        ("ring of protection +1", "cmd", 1),
        ("amulet of natural armor +2", "ac", 2),
        ("amulet of natural armor +2", "touch", 0),
        ("bracers of armor +3", "ac", 3),
        ("belt of giant strength +4", "melee", 2),
        ("belt of physical might +2 (Dex, Con)", "hp", 2),
        ("headband of inspired wisdom +2", "will", 1),
        ("amulet of mighty fists +1", "melee", 1),
        ("lesser bracers of archery", "ranged", 1),
        ("lesser bracers of archery", "melee", 0),
        ("boots of striding and springing", "speed", 10),
        ("eyes of the eagle", "Perception", 5),
        ("dusty rose prism ioun stone", "ac", 1),
        ("dark blue rhomboid ioun stone", "Perception", 2),
        ("luckstone", "init", 1),
    ],
)
def test_a_worn_item_counts_once(item, name, gain):
    assert figure(hero("longbow", item, levels=2), name) - figure(hero("longbow", levels=2), name) == gain


def test_bracers_of_armor_do_not_add_to_armor():
    assert hero("chain shirt", "bracers of armor +2").profile.ac == 16


def test_adamantine_armor_gives_damage_reduction():
    assert [(each.amount, each.bypass) for each in hero("adamantine breastplate").profile.dr] == [(2, "—")]


def test_a_flaming_weapon_has_its_fire_on_the_attack_line():
    attack = hero("+1 flaming longsword").profile.melee[0][0]
    assert (attack.bonuses, attack.damage, attack.riders) == ((4,), "1d8+3", ("1d6 fire",))


def test_a_composite_bow_adds_strength_up_to_its_rating():
    assert hero("composite longbow (+1 Str)").profile.ranged[0][0].damage == "1d8+1"


def test_a_bow_built_for_more_strength_is_at_minus_two():
    assert figure(hero("composite longbow (+3 Str)"), "ranged") == 1


def test_a_monks_robe_adds_five_levels_to_ac_and_fists():
    profile = hero("monk's robe", calling="monk", levels=3).profile
    assert (profile.ac, profile.melee[0][0].damage) == (14, "1d10+2")


def test_a_monks_robe_gives_others_the_ac_and_fists_of_a_fifth_level_monk():
    profile = hero("monk's robe").profile
    assert (profile.ac, profile.melee[0][0].damage) == (13, "1d8+2")


def test_an_item_that_asks_something_of_its_wearer_does_nothing_for_others():
    assert hero("robe of the archmagi").profile.ac == 12
    assert hero("robe of the archmagi", calling="wizard").profile.ac == 17


def test_a_third_ring_does_nothing():
    character = hero("ring of climbing", "ring of swimming", "ring of protection +1", levels=6)
    assert faults(character, "gear") == ["The ring slot is full, so ring of protection +1 does nothing. Stow one."]
    assert character.profile.ac == 12


def test_a_stowed_cloak_does_nothing():
    assert hero(Possession(name="cloak of resistance +2", stowed=True)).profile.will == 0


def test_stowed_armor_is_not_worn_in_a_fight():
    character = hero(Possession(name="chain shirt", stowed=True), "bracers of armor +1")
    assert [item.name for item in printed_sheet(character.profile).gear if item.place == "worn"] == []


@pytest.mark.parametrize(("sledges", "speed"), [(5, 30), (6, 20)])
def test_more_than_a_light_load_slows(sledges, speed):
    assert hero(Possession(name="sledge", count=sledges)).profile.speed == speed  # Str 14 carries 58 pounds lightly


def test_a_saddle_is_on_the_horse():
    assert hero("light horse", "riding saddle").outfit.weight == 0


@pytest.mark.parametrize("name", ["20 arrows", "arrows (20)"])
def test_a_count_may_be_part_of_the_name(name):
    outfit = hero(name).outfit
    assert (outfit.spent, outfit.weight, outfit.belongings()[0].count) == (1, 3, 20)


def test_a_fighter_starts_with_175_gold():
    assert faults(hero("breastplate", calling="fighter"), "gear") == ["The gear costs 200 gp, and there are 175."]


def test_what_is_found_is_not_paid_for():
    assert faults(hero(Possession(name="+1 full plate", found=True), calling="fighter"), "gear") == []


def test_magic_from_starting_gold_takes_the_gms_consent():
    potion = "potion of cure light wounds"
    assert faults(hero(potion, calling="fighter"), "gear") == [
        f"Starting gold buys no {potion} without the GM's consent."
    ]
    assert faults(hero(potion, calling="fighter", magic_allowed=True), "gear") == []


def at_the_table(character, command):
    campaign = Campaign(seed=1)
    campaign.shelf.store([character.profile])
    for line in ("add mira as mira side party", command):
        assert campaign.run(line).ok
    return campaign.state.creatures["mira"].sheet


@pytest.mark.parametrize(
    ("feat", "gear", "read", "with_it", "without"),
    [
        ("fleet", (), speed, 35, 30),
        ("shield focus", ("heavy steel shield",), armor_class, 15, 14),
        ("two-weapon defense", ("longsword", "dagger"), armor_class, 13, 12),
        ("athletic", (), lambda sheet: skill_bonus(sheet, "climb"), 19, 15),
    ],
)
def test_a_feat_gives_the_same_whether_it_is_built_in_or_granted(feat, gear, read, with_it, without):
    trained, plain = (hero(*gear, levels=10, feats=feats, ranks={"climb": 1}) for feats in ([feat], []))
    assert read(printed_sheet(trained.profile)).value == with_it
    assert read(at_the_table(trained, f'revoke mira "{feat}"')).value == without
    assert read(at_the_table(plain, f'grant mira "{feat}"')).value == with_it
