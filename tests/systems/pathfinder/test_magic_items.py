"""Rings, rods and wondrous items on a block, on a built character and from the ledger."""

import pytest
from msgspec import structs

from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level, Possession
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.shop import ware_named, wares
from roundkeeper.systems.pathfinder.content.abilities import abilities
from roundkeeper.systems.pathfinder.content.catalog import bundled, with_homebrew
from roundkeeper.systems.pathfinder.model.effects import WORN, Effect
from roundkeeper.systems.pathfinder.model.profile import Belonging, Profile
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.play.menu import offers
from roundkeeper.systems.pathfinder.play.restocking import restocked
from roundkeeper.systems.pathfinder.stats.defenses import armor_class, saving_bonus
from roundkeeper.systems.pathfinder.stats.gear import Item, item_of, starting_gear
from roundkeeper.systems.pathfinder.stats.magic_items import is_on
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, printed_sheet
from tests.systems.pathfinder.sparring import block

WIZARD = """Wizard Spells Prepared (CL 9th)
3rd—fireball (DC 16)
1st—magic missile (3), mage armor"""
SORCERER = """Sorcerer Spells Known (CL 5th)
1st (7/day)—magic missile
Spell-Like Abilities (CL 5th)
1/day—mage armor"""


def caster(spells, gear):
    return block(gear=gear).replace("STATISTICS", f"{spells}\nSTATISTICS")


def buttons(game, who="a"):
    fight = game.campaign.state
    return {offer.label: offer for offer in offers(fight, fight.creatures[who])}


def test_a_printed_ac_line_holds_its_items_and_loses_them(game):
    ac = "19, touch 14, flat-footed 17 (+2 armor, +2 deflection, +2 Dex, +3 natural)"
    game.add("a", block(ac=ac, gear="bracers of armor +2, ring of protection +2, amulet of natural armor +1"))
    assert (game["a"]["ac"]["normal"], game["a"]["cmd"]) == (19, 21)
    game.play("a take-off ring\na take-off bracers\na take-off amulet")
    assert (game["a"]["ac"], game["a"]["cmd"]) == ({"normal": 14, "touch": 12, "flat_footed": 12}, 19)
    assert game.play("a put-on ring")["a"]["ac"]["normal"] == 16


def test_of_two_rings_of_protection_the_better_counts(game):
    game.add("a", block()).play('give a "ring of protection +1"\ngive a "ring of protection +3"')
    assert game["a"]["ac"]["normal"] == 15


def test_a_printed_resistance_goes_with_its_ring(game):
    game.add("a", block(defenses="Resist cold 20", gear="ring of major energy resistance (cold)"))
    assert game.play("damage a 25 cold")["a"]["hp"] == 45
    assert game.play("a take-off ring\ndamage a 25 cold")["a"]["hp"] == 20


def test_a_sundered_cloak_does_nothing(game):
    game.add("a", block()).add("b", block(gear="cloak of resistance +2"), "side others")
    game.play("opportunities b never\ndice d20 19\ndice d8 8\na sunder b cloak")
    assert game["b"]["saves"]["will"] == 2


def test_sundered_boots_of_speed_stop_at_once(game):
    game.add("a", block()).add("b", block(gear="boots of speed"), "side others").play('b use "boots of speed"')
    assert game.play("opportunities b never\ndice d20 19\ndice d8 8\na sunder b boots")["b"]["speed"] == 30


def test_a_dropped_or_stowed_item_does_nothing(game):
    game.add("a", block(gear="stone of good luck, winged boots (stowed)"))
    assert game.play("a retrieve stone\na drop stone")["a"]["saves"]["will"] == 3
    game.refusal('a use "winged boots"')
    game.play('a put-on boots\na use "winged boots"')


def test_melded_gear_keeps_its_constant_bonuses_but_no_armor_and_no_use(game):
    game.add("a", block(gear="bracers of armor +2, ring of protection +1, winged boots"))
    profile = game.campaign.state.creatures["a"].profile
    sheet = Sheet(profile, starting_gear(profile), (Effect(name="bear", grants=("melded",)),))
    assert armor_class(sheet).value == 10
    assert not any(each.ability.use for each in sheet.holdings)


def test_a_find_takes_the_place_of_what_the_sheet_lists(game):
    game.add("a", block(gear="cloak of resistance +2"), "side party")
    game.play("loot cloak of elvenkind\ngive 1 to a\nwear 1")
    assert game["a"]["saves"]["will"] == 2
    assert game.play("a put-on resistance")["a"]["saves"]["will"] == 4
    assert not game.play("ledger").result["finds"][0]["worn"]


def test_a_newer_sheet_does_not_add_its_item_to_a_worn_find(game):
    game.add("a", block(), "side party").play("loot cloak of elvenkind\ngive 1 to a\nwear 1")
    creature = game.campaign.state.creatures["a"]
    newer = structs.replace(creature.profile, gear=(Belonging(name="cloak of resistance +2"),))
    assert [item.name for item in restocked(creature, newer).gear if "cloak" in item.name and is_on(item)] == [
        "cloak of elvenkind"
    ]


def test_a_gift_for_a_full_slot_is_stowed(game):
    game.add("a", block(gear="cloak of elvenkind")).play('give a "cloak of resistance +2"')
    assert game["a"]["saves"]["will"] == 4
    assert game.play("a put-on resistance")["a"]["saves"]["will"] == 6


def test_a_third_ring_displaces_one(game):
    game.add("a", block(gear="ring of protection +1, ring of swimming"), "side party")
    assert game.play("loot ring of evasion\ngive 1 to a\nwear 1")["a"]["ac"]["normal"] == 11


def test_an_unidentified_item_spends_its_own_uses_and_never_tells_its_name(game):
    game.add("a", block(), "side party").add("b", block(), "side party")
    game.play("loot winged boots looks old shoes\ngive 1 to a\nwear 1" + '\na use "old shoes"' * 3)
    assert "winged" not in f"{game.transcript} {game['a']} {buttons(game)}"
    game.play("identify 1\ngive 1 to b\nwear 1")
    assert "no use" in game.refusal('b use "winged boots"')


def test_an_unidentified_item_keeps_its_charges_through_an_absence(game):
    game.add("a", block(), "side party").add("b", "dummy")
    game.play('loot ring of the ram (3 charges) looks iron ring\ngive 1 to a\nwear 1\na use "iron ring" b choosing 2')
    game.play("remove a\nrejoin a\nidentify 1\nrest")
    assert "no use" in game.refusal('a use "ring of the ram" b choosing 2')


def test_the_effect_of_an_older_campaign_does_not_count_beside_the_record():
    profile, stone = Profile(name="a"), "orange prism ioun stone"
    stored = Effect(name=stone, kind=WORN, find=1, modifiers=(Modifier(to="caster-level", value=1),))
    assert Sheet(profile, (Item(name=stone, place="worn", find=1),), (stored,)).sum("caster-level") == 1


def test_the_bonuses_of_an_older_built_profile_do_not_count_beside_the_record():
    cloak = "cloak of resistance +2"
    bonus = cloak, Modifier(to="saves", type="resistance", value=2)
    profile = Profile(name="a", will=2, gear=(Belonging(name=cloak),), bonuses=(bonus,))
    assert [saving_bonus(sheet, "will").value for sheet in (printed_sheet(profile), Sheet(profile, ()))] == [2, 0]


def built(*gear, catalog=None):
    build = Build(name="Ann", race="human", levels=[Level(class_name="fighter")], npc=True, gear=list(gear))
    return Character(build, catalog or bundled()).profile


def test_a_built_character_has_each_bonus_once_and_loses_it_with_the_item():
    names = "belt of incredible dexterity +2", "ring of protection +1", "boots of striding and springing", "luckstone"
    plain, rich = built(), built(*(Possession(name=name) for name in names))
    assert (rich.ac - plain.ac, rich.ref - plain.ref, rich.speed) == (2, 2, 40)
    bare = Sheet(rich, ())
    assert (armor_class(bare).value, saving_bonus(bare, "ref").value) == (plain.ac, plain.ref)
    assert built(*(Possession(name=name, stowed=True) for name in names)).ref == plain.ref


def test_a_ring_of_wizardry_doubles_the_slots_of_its_level_but_no_bonus_spell():
    def slots(*gear):
        build = Build(name="Ann", race="human", levels=[Level(class_name="wizard")] * 3, npc=True, gear=list(gear))
        build.scores.assigned["int"] = 14
        return Character(build).books[0].caster.slots

    assert slots(Possession(name="ring of wizardry I")) == slots() | {1: slots()[1] + 2}


def test_homebrew_boons_play_as_a_record_in_place_of_the_bundled_one():
    text = """[item."cloak of elvenkind"]
    slot = "shoulders"
    boons = [{ name = "cloak", section = "unlisted", modifiers = [{ to = "ref", value = 3 }] }]"""
    profile = built(Possession(name="cloak of elvenkind"), catalog=with_homebrew([("own.toml", text)]))
    assert (profile.ref - built().ref, saving_bonus(Sheet(profile, ()), "ref").value) == (3, built().ref)
    assert not printed_sheet(profile).sum("skill:stealth")


def test_each_ware_with_a_record_finds_it_and_is_no_weapon():
    catalog = bundled()
    for name in wares(catalog):
        ware = ware_named(catalog, name, "medium") if f"item:{name}" in abilities() else None
        if ware and ware.category in ("ring", "rod", "wondrous item") and "gauntlet" not in name:
            assert [each.key for each in ware.abilities[:1]] == [f"item:{name}"]
            is_thrown = "only-used" in ware.abilities[0].ability.grants  # a javelin of lightning is held as a javelin
            kind = item_of(Profile(name=""), Belonging(name=ware.name)).kind
            assert kind == ("weapon" if is_thrown else "other"), name


def test_each_pearl_recalls_a_spell_of_its_own_level(game):
    game.add("a", caster(WIZARD, "pearls of power (1st, 3rd)")).add("b", "dummy")
    game.play('a cast fireball b\na cast "magic missile" b\na cast "mage armor" a')
    assert {"Recall fireball", "Recall magic missile", "Recall mage armor"} <= buttons(game).keys()
    game.play('a use "pearl of power" choosing "mage armor"\na use "pearl of power" choosing fireball')
    game.refusal('a use "pearl of power" choosing "magic missile"')
    game.play('a cast fireball b\nregain a "pearl of power"\nregain a "pearl of power"')


def test_an_entry_may_count_its_pearls_by_level(game):
    game.add("a", caster(WIZARD, "pearls of power (1st [2], 3rd)")).add("b", "dummy")
    game.play('a cast "magic missile" b\n' * 3 + 'a use "pearl of power" choosing "magic missile"\n' * 2)
    game.refusal('a use "pearl of power" choosing "magic missile"')


def test_a_pearl_gives_a_sorcerer_nothing(game):
    game.add("a", caster(SORCERER, "pearl of power (1st)")).add("b", "dummy").play('a cast "magic missile" b')
    assert "prepared" in game.refusal('a use "pearl of power" choosing "magic missile"')


@pytest.mark.parametrize("printed", ["lesser metamagic rods (extend, silent)", "rod of silent metamagic (lesser)"])
def test_a_rod_is_known_however_it_is_printed(game, printed):
    game.add("a", caster(WIZARD, printed)).add("b", "dummy")
    game.play("a " + buttons(game)["silent magic missile"].command.replace("{}", "b"))
    assert any("casts silent magic missile" in line for line in game.transcript)


def test_a_sorcerer_takes_a_full_round_with_a_rod_and_changes_no_spell_like_ability(game):
    game.add("a", caster(SORCERER, "empower metamagic rod")).add("b", "dummy", "side others").start()
    assert "spell-like" in game.refusal('a cast "mage armor" a using "empower rod"')
    game.play('a cast "magic missile" b defensively using "empower rod"').refusal("a spend move")


def test_each_bead_of_a_necklace_is_thrown_once(game):
    game.add("a", block(gear="necklace of fireballs (type I)")).add("b", "dummy")
    game.play('a use "necklace of fireballs" b choosing 3d6\nrest\na use "necklace of fireballs" b choosing 3d6')
    game.refusal('a use "necklace of fireballs" b choosing 3d6')
    game.play('a use "necklace of fireballs" b').refusal('a use "necklace of fireballs" b')
