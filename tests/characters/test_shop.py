"""Prices are those of the Core Rulebook's own tables and specific items."""

import pytest

from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level, Possession
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.shop import ware_named, wares
from roundkeeper.systems.pathfinder.content.afflictions import afflictions
from roundkeeper.systems.pathfinder.content.catalog import bundled, with_homebrew
from roundkeeper.systems.pathfinder.rules.magic.items import kind_of
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet


def ware(name, size="medium"):
    return ware_named(bundled(), name, size)


@pytest.mark.parametrize(
    ("name", "cost"),
    [
        ("longsword", 15),
        ("Mwk Longsword", 315),
        ("masterwork cold iron longsword", 330),
        ("masterwork silver dagger", 322),
        ("alchemical silver greatsword", 230),
        ("adamantine dagger", 3002),
        ("adamantine battleaxe", 3010),
        ("adamantine breastplate", 10200),
        ("adamantine full plate", 16500),
        ("mithral chain shirt", 1100),
        ("mithral heavy steel shield", 1020),
        ("darkwood heavy wooden shield", 257),
        ("dragonhide full plate", 3300),
        ("masterwork quarterstaff", 600),
        ("spiked heavy steel shield", 30),
        ("armor spikes", 50),
        ("composite longbow (+2 Str)", 300),
        ("masterwork composite shortbow (+1 Str)", 450),
        ("+1 longsword", 2315),
        ("+1 flaming longsword", 8315),
        ("+1 flaming burst longsword", 18315),
        ("+1 cold iron longsword", 4330),
        ("+1 evil outsider-bane greatsword", 8350),
        ("+1 thundering/+1 gnome hooked hammer", 10620),
        ("+1 ghost touch longsword", 8315),
        ("+1 ghost touch breastplate", 16350),
        ("+2 light fortification mithral breastplate", 13200),
        ("+1 shadow studded leather", 4925),
        ("+1 breastplate of fire resistance", 19350),
        ("+1 spell resistance (13) chain shirt", 9250),
        ("arrows", 0.05),
        ("adamantine arrow", 60.05),
        ("+1 arrow", 46.05),
        ("shuriken", 0.2),
        ("potion of cure light wounds", 50),
        ("potions of cure serious wounds", 750),
        ("potion of barkskin (CL 12th)", 1200),
        ("oil of bless weapon", 50),
        ("scroll of light", 12.5),
        ("scroll of fireball", 375),
        ("scroll of raise dead", 6125),
        ("scroll of holy sword", 1000),
        ("wand of magic missile", 750),
        ("wand of fireball", 11250),
        ("wand of burning hands (CL 5th, 20 charges)", 1500),
        ("cloak of resistance +3", 9000),
        ("+2 ring of protection", 8000),
        ("belt of physical might (Con, Str) +4", 40000),
        ("ioun stone (dusty rose prism)", 5000),
        ("bag of holding (type II)", 5000),
        ("rope, silk (50 ft.)", 10),
        ("torches", 0.01),
        ("gold necklace (worth 1,100 gp)", 1100),
    ],
)
def test_a_thing_costs_what_the_book_says(name, cost):
    assert (ware(name).cost, ware(name).faults) == (cost, ())


@pytest.mark.parametrize(
    ("name", "size", "pounds"),
    [
        ("breastplate", "small", 15),
        ("greatsword", "large", 16),
        ("mithral breastplate", "medium", 15),
        ("darkwood heavy wooden shield", "medium", 5),
        ("backpack", "small", 0.5),
        ("crowbar", "small", 5),
    ],
)
def test_weight_follows_size_and_material(name, size, pounds):
    assert ware(name, size).weight == pounds


@pytest.mark.parametrize(
    ("name", "fault"),
    [
        ("+6 longsword", "an enhancement bonus is from +1 to +5."),
        ("flaming longsword", "a magic quality needs an enhancement bonus of at least +1."),
        ("+5 vorpal keen longsword", "its bonus and qualities come to +11, and the limit is +10."),
        ("+1 keen club", "it cannot be keen."),
        ("+1 flaming breastplate", "it cannot be flaming."),
        ("+1/+1 longsword", "only a double weapon has two bonuses."),
        ("adamantine quarterstaff", "it cannot be made of adamantine."),
        ("mithral leather armor", "it cannot be made of mithral."),
        ("silver cold iron dagger", "it can be of one special material, not cold iron and silver."),
        ("+1 flamming longsword", '"flamming" is no material or magic quality. Did you mean "flaming"'),
        ("longbow with 20 arrows", "list each thing by itself."),
        ("belt of giant strength +3", "it comes as +2, +4, +6."),
        ("potion of stoneskin", "a potion holds a spell of level 3 at most, and this is of level 4."),
        ("potion of shield", "a potion's spell must have a target, and not be personal."),
        ("wand of fireball (CL 3rd)", "its caster level must be from 5 to 20."),
        ("wand of shield (60 charges)", "a wand holds 50 charges at most."),
    ],
)
def test_what_cannot_be_made_says_why(name, fault):
    (said,) = ware(name).faults
    assert said.startswith(fault)


@pytest.mark.parametrize("name", ["", "()", "+1", "leather pouch", "staff of office", "potion of nothing"])
def test_an_unknown_name_is_no_ware(name):
    assert ware(name) is None


def test_everything_on_the_shelves_can_be_bought():
    assert [name for name in wares(bundled()) if ware(name) is None or ware(name).faults] == []


def test_a_composite_bow_without_a_rating_is_built_for_no_strength():
    assert ware("composite longbow").detail == "+0 Str"


def test_a_named_weapon_fights_as_what_it_is_made_as():
    sword = ware("flame tongue")
    assert (sword.name, sword.detail, sword.cost) == ("flame tongue", "", 20715)


def test_a_homebrew_quality_is_priced_like_the_rest():
    catalog = with_homebrew([("mine.toml", '[quality.corrosive]\nof = "weapon"\nbonus = 1\nriders = ["1d6 acid"]')])
    dagger = ware_named(catalog, "+1 corrosive dagger", "medium")
    assert (dagger.cost, dagger.riders) == (8302, ("1d6 acid",))


@pytest.mark.parametrize(
    ("name", "cost", "weight"),
    [
        ("chainmail barding", 600, 80),
        ("chainmail barding (Medium)", 300, 40),
        ("masterwork studded leather barding", 250, 40),
        ("+1 full plate barding", 7150, 100),
    ],
)
def test_barding_costs_and_weighs_by_the_mount_and_not_by_the_rider(name, cost, weight):
    barding = ware(name, "small")
    assert (barding.cost, barding.weight, barding.faults) == (cost, weight, ())


def test_a_shield_is_no_barding():
    assert ware("buckler barding").faults == ("only armor is made as barding.",)


def test_a_rider_neither_wears_nor_carries_the_barding():
    gear = [Possession(name="adamantine breastplate barding"), Possession(name="bracers of armor +2")]
    rider = Character(Build(race="human", levels=[Level(class_name="fighter")], gear=gear))
    assert (rider.profile.ac, rider.profile.dr, rider.outfit.weight) == (12, (), 1)
    assert [item.name for item in printed_sheet(rider.profile).gear if item.place == "worn"] == []


def test_each_poison_on_the_shelf_is_one_that_the_table_can_run():
    sold = {name: item for name, item in bundled().items.items() if item.category == "poison"}
    assert (len(sold), ware("deathblade").cost, ware("oil of taggit").cost) == (34, 1800, 90)
    for name, item in sold.items():
        assert item.summary == f"{afflictions()[name].delivery.capitalize()}, Fortitude DC {afflictions()[name].dc}."


def test_no_poison_is_taken_for_a_potion():
    assert (kind_of(Item(name="oil of taggit")), kind_of(Item(name="oil of magic weapon"))) == ("", "potion")
