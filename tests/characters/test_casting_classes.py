"""The features of the casting classes, and of their domains, schools and bloodlines."""

import pytest

from roundkeeper.systems.pathfinder.builder.characters.build import Possession
from roundkeeper.systems.pathfinder.content.catalog import bundled
from tests.characters.caster_builds import caster, messages, trait


def skill(profile, name):
    return next(each.total for each in profile.skills if each.name == name)


@pytest.mark.parametrize(
    ("listed", "count"), [("domain", 33), ("arcane school", 9), ("bloodline", 10), ("dragon type", 10)]
)
def test_every_core_option_is_there(listed, count):
    assert len(bundled().options[listed]) == count


@pytest.mark.parametrize(
    ("calling", "figures"),
    [
        ("bard", (15, 6, 12, 15)),
        ("cleric", (15, 12, 6, 15)),
        ("druid", (15, 12, 6, 15)),
        ("sorcerer", (10, 6, 6, 15)),
        ("wizard", (10, 6, 6, 15)),
        ("adept", (10, 6, 6, 15)),
    ],
)
def test_base_attack_and_saves_at_level_twenty(calling, figures):
    profile = caster(calling, 20).profile

    assert (profile.bab, profile.fort, profile.ref, profile.will) == figures


@pytest.mark.parametrize(
    ("level", "detail"),
    [
        (1, "7 rounds/day (countersong, distraction, fascinate, inspire courage +1)"),
        (5, "15 rounds/day (countersong, distraction, fascinate, inspire competence +2, inspire courage +2)"),
        (
            7,
            "19 rounds/day (move action; countersong, distraction, fascinate, inspire competence +3, "
            "inspire courage +2, suggestion)",
        ),
    ],
)
def test_bardic_performance_grows_with_the_level(level, detail):
    assert trait(caster("bard", level).profile, "bardic performance") == detail


def test_versatile_performance_replaces_two_skills():
    bard = caster("bard", 2, {(2, "versatile performance"): "sing"}, ranks={"perform (sing)": 1}).profile

    assert (skill(bard, "Bluff"), skill(bard, "Sense Motive")) == (7, 7)


def test_bardic_knowledge_adds_half_the_level():
    assert skill(caster("bard", 6, ranks={"knowledge (local)": 1}).profile, "Knowledge (local)") == 1 + 3 + 3 + 3


def test_channel_energy_counts_its_feats():
    picks = {"channel energy": "positive", "feat": "extra channel", (3, "feat"): "improved channel"}

    assert trait(caster("cleric", 5, picks).profile, "channel positive energy") == "8/day (DC 17, 3d6)"


def test_a_good_cleric_can_neither_channel_negative_energy_nor_take_the_evil_domain():
    faults = messages(caster("cleric", 1, {"channel energy": "negative", "domain": "evil, good"}, alignment="LG"))

    assert [each.split()[0] for each in faults if "alignment" in each] == ["Evil", "Negative"]


def test_a_cleric_is_proficient_with_the_favored_weapon():
    cleric = caster("cleric", 1, {"favored weapon": "longsword"}, gear=[Possession(name="longsword")])

    assert cleric.profile.melee[0][0].bonuses == (0,)


@pytest.mark.parametrize(("level", "resist", "immune"), [(5, (), ()), (6, (("fire", 10),), ()), (20, (), ("fire",))])
def test_the_fire_domain_resists_fire_from_level_six(level, resist, immune):
    profile = caster("cleric", level, {"domain": "fire"}).profile

    assert (profile.resist, profile.immune) == (resist, immune)


def test_travel_and_protection_change_speed_and_saves():
    profile = caster("cleric", 5, {"domain": "travel, protection"}).profile

    assert (profile.speed, profile.ref) == (40, 1 + 2)
    assert ("Domains", "Travel, Protection") in profile.notes


def test_a_druid_takes_only_a_domain_of_nature():
    faults = messages(caster("druid", 1, {"nature bond": "domain", "domain": "war"}))

    assert "War is not one of air, animal, earth, fire, plant, water, weather." in faults


@pytest.mark.parametrize(("level", "uses"), [(3, None), (4, "1/day"), (9, "3/day"), (18, "8/day"), (20, "at will")])
def test_wild_shape_comes_once_more_every_two_levels(level, uses):
    assert trait(caster("druid", level).profile, "wild shape") == uses


@pytest.mark.parametrize(
    ("armor", "is_metal"),
    [("hide", False), ("heavy wooden shield", False), ("studded leather", True), ("buckler", True)],
)
def test_a_druid_wears_no_metal(armor, is_metal):
    faults = messages(caster("druid", 3, gear=[Possession(name=armor)]))

    assert any("in metal" in each for each in faults) == is_metal


def test_a_diviner_adds_half_the_level_to_initiative():
    assert caster("wizard", 9, {"arcane school": "divination"}).profile.init == 4


def test_a_transmuter_enhances_one_physical_score():
    profile = caster("wizard", 10, {"arcane school": "transmutation", "physical enhancement": "dex"}).profile

    assert profile.scores[1] == 13


def test_a_dragon_type_decides_the_energy_and_the_breath():
    profile = caster("sorcerer", 17, {"bloodline": "draconic", "dragon type": "blue"}).profile
    (claws,) = profile.melee[-1]

    assert trait(profile, "breath weapon") == "60-foot line, 17d6 electricity, DC 21, 2/day"
    assert (profile.ac, profile.resist, profile.other_speeds) == (14, (("electricity", 10),), (("fly", 60),))
    assert (claws.count, claws.bonuses, claws.damage, claws.riders) == (2, (8,), "1d6", ("1d6 electricity",))


@pytest.mark.parametrize(("level", "strength"), [(8, 10), (9, 12), (13, 14), (20, 16)])
def test_the_abyss_gives_strength(level, strength):
    assert caster("sorcerer", level, {"bloodline": "abyssal"}).profile.scores[0] == strength


def test_a_bloodline_feat_comes_from_its_own_list():
    sorcerer = caster("sorcerer", 7, {"bloodline": "fey", (7, "bloodline feat"): "toughness"})

    assert "Toughness cannot be taken as this bloodline feat." in messages(sorcerer)
