"""Spells that a block is printed under."""

import pytest
from msgspec import structs

from roundkeeper.systems.pathfinder.formats.creature_toml import read_creatures, write_creature
from roundkeeper.systems.pathfinder.formats.statblock import read_blocks
from roundkeeper.systems.pathfinder.formats.statblock_writer import write_statblock
from roundkeeper.systems.pathfinder.stats.weapons import spelled
from tests.systems.pathfinder import sparring

SPELLS = "barkskin, false life, mage armor, protection from energy, resist energy, see invisibility, stoneskin"


def block(before="", base="", *, ac="12, touch 12, flat-footed 10 (+2 Dex)", **lines):
    """A wizard of caster level 9, with 60 hit points."""
    rows = [
        "Adept of Wards CR 8",
        "XP 4,800",
        "Human wizard 9",
        f"N {lines.get('size', 'Medium')} humanoid (human)",
        f"Init +2; Senses {lines.get('senses', '')}Perception +2",
        "DEFENSE",
        f"AC {ac}",
        f"hp 60 ({lines.get('dice', '9d6+26')})",
        f"Fort +6, Ref +5, Will +8{lines.get('saves', '')}",
        lines.get("defenses", ""),
        "OFFENSE",
        f"Speed {lines.get('speed', '30 ft.')}",
        f"Melee {lines.get('melee', 'club +7 (1d6+3)')}",
        "Wizard Spells Prepared (CL 9th; concentration +13)",
        f"2nd—{lines.get('spells', SPELLS)}",
        "TACTICS",
        before and f"Before Combat {before}",
        base and f"Base Statistics {base}",
        "STATISTICS",
        "Str 16, Dex 14, Con 16, Int 18, Wis 14, Cha 10",
        "Base Atk +4; CMB +7; CMD 19",
        f"Gear {lines.get('gear', 'club')}",
    ]
    return "\n".join(filter(None, rows))


def read(text):
    (profile,) = read_blocks(text).profiles
    return profile


def under(game, who="a"):
    return {each["name"]: each["rounds"] for each in game[who]["effects"]}


def attacks(game):
    creature = game.campaign.state.creatures["a"]
    return [spelled(creature.sheet, each).partition(" (")[2] for (each,) in creature.arsenal.melee]


ARMORED = "16, touch 12, flat-footed 14 (+4 armor, +2 Dex)"
BARKED = "17, touch 12, flat-footed 15 (+2 Dex, +5 natural)"


@pytest.mark.parametrize(
    ("spell", "ac", "gear", "printed", "left"),
    [
        ("mage armor", ARMORED, "club", 16, 12),
        ("mage armor", ARMORED, "bracers of armor +1", 16, 13),
        ("mage armor", ARMORED, "leather armor", 16, 14),
        ("barkskin", BARKED, "club", 17, 13),
        ("barkskin", BARKED, "amulet of natural armor +2", 17, 15),
        ("shield", "16, touch 12, flat-footed 14 (+2 Dex, +4 shield)", "club", 16, 12),
        ("shield of faith", "15, touch 15, flat-footed 13 (+3 deflection, +2 Dex)", "ring of protection +1", 15, 13),
        ("magic vestment", "18, touch 12, flat-footed 16 (+6 armor, +2 Dex)", "+1 chain shirt", 18, 17),
    ],
)
def test_armor_class_holds_a_spell_once_and_loses_its_share(game, spell, ac, gear, printed, left):
    game.add("a", block(f"She casts {spell}.", ac=ac, gear=gear, spells=spell))
    assert game["a"]["ac"]["normal"] == printed
    assert game.play(f'a cast "{spell}"')["a"]["ac"]["normal"] == printed
    assert game.play("pass 10 hours")["a"]["ac"]["normal"] == left


def test_its_time_starts_as_it_is_added_and_an_item_has_its_own_caster_level(game):
    tactics = "She casts mage armor, reads a scroll of heroism, then drinks potions of bull's strength and barkskin."
    gear = "potion of barkskin +3, potion of bull's strength, scroll of heroism (CL 7th)"
    game.play("pass 3 hours").add(
        "a", block(tactics, ac="19, touch 12, flat-footed 17 (+4 armor, +2 Dex, +3 natural)", gear=gear)
    )
    assert under(game) == {"mage armor": 5400, "heroism": 700, "bull's strength": 30, "barkskin": 600}
    game.play("pass 3 minutes")
    assert (game["a"]["abilities"]["str"], game["a"]["cmb"], game["a"]["saves"]["will"]) == (12, 5, 8)
    game.play("pass 70 minutes")
    assert (game["a"]["cmb"], game["a"]["saves"]["will"], game["a"]["ac"]["normal"]) == (3, 6, 16)


@pytest.mark.parametrize(
    "tactics",
    [
        "If she has time, she casts heroism.",
        "She casts heroism and bless on her allies.",
        "She casts mage armor and stoneskin.",  # her lines show neither
        "She studies the ground for spells like grease, and keeps light on her feet.",
        "She casts fireball and summon monster II.",
    ],
)
def test_what_the_tactics_would_only_cast_is_not_running(game, tactics):
    game.add("a", block(tactics))
    assert under(game) == {}
    assert game["a"]["ac"]["normal"] == 12


@pytest.mark.parametrize(
    ("tactics", "base"),
    [
        ("Heroism is already cast.", ""),
        ("She is under the effects of heroism.", ""),
        ("She is always protected by heroism.", ""),
        ("She casts heroism.", "Without these spells, her statistics are Will +6."),
    ],
)
def test_other_ways_of_saying_so(game, tactics, base):
    assert under(game.add("a", block(tactics, base, spells="heroism"))) == {"heroism": 900}


def test_a_spell_that_base_statistics_leaves_out_is_not_in_the_totals(game):
    base = "Without mage armor, her statistics are AC 12."
    game.add("a", block("She casts mage armor, heroism, and air walk.", base, ac=ARMORED))
    assert list(under(game)) == ["mage armor", "air walk"]
    assert "has not cast heroism" in " ".join(game.transcript)
    assert game.campaign.state.creatures["a"].effects[1].reminder.startswith("Not automated.")


@pytest.mark.parametrize(
    ("lines", "running"),
    [
        ({"ac": ARMORED}, {"mage armor": 5400}),
        ({"ac": "16, touch 12, flat-footed 14 (+2 Dex, +4 mage armor)", "spells": "web"}, {"mage armor": 5400}),
        ({"ac": ARMORED, "gear": "chain shirt"}, {}),
        ({"ac": ARMORED, "spells": "extended mage armor (already cast)"}, {"mage armor": 10800}),
        ({"defenses": "DR 10/adamantine (90 points)"}, {"stoneskin": 900}),
        ({"defenses": "DR 10/adamantine"}, {}),
        ({"defenses": "Immune electricity (108 points)"}, {"protection from energy (electricity)": 900}),
        ({"senses": "see invisibility; "}, {"see invisibility": 900}),
        ({"dice": "9d6+12 plus 14 false life"}, {"false life": 5400}),
    ],
)
def test_a_line_gives_a_spell_away(game, lines, running):
    assert under(game.add("a", block(**lines))) == running


def test_a_copy_that_is_marked_as_cast_is_spent(game):
    game.add("a", block(ac=ARMORED, spells="mage armor (2, 1 already cast)")).play('a cast "mage armor"')
    assert "mage armor" in game.refusal('a cast "mage armor"')


def test_a_ward_wears_out_and_leaves_what_was_beneath(game):
    base = "Without protection from energy and resist energy, her statistics are Immune none; Resist fire 5."
    game.add("a", block("", base, defenses="Immune electricity (30 points); Resist fire 20"))
    assert game.play("damage a 34 electricity")["a"]["hp"] == 56
    assert game.play("damage a 21 fire")["a"]["hp"] == 55
    assert game.play("pass 90 minutes\ndamage a 10 fire")["a"]["hp"] == 50


def test_a_weaker_casting_neither_adds_to_a_stronger_nor_ends_it(game):
    game.add("a", block("She casts barkskin.", ac=BARKED, gear="potion of barkskin"))
    assert game.play('pass 80 minutes\na drink "potion of barkskin"')["a"]["ac"]["normal"] == 17
    assert game.play("pass 10 minutes")["a"]["ac"]["normal"] == 15


def test_a_second_casting_does_not_add_its_points(game):
    game.add("a", block(defenses="Immune fire (20 points)")).play('a cast "protection from energy" choosing fire')
    assert game.play("damage a 110 fire")["a"]["hp"] == 58


def test_protection_from_arrows_stops_only_arrows(game):
    game.add("a", block(defenses="DR 10/magic (ranged weapons only; 30 points)"))
    assert game.play("damage a 12 slashing")["a"]["hp"] == 48
    game.add("b", sparring.block("", ranged="longbow +30 (1d8+10)"), "side party")
    assert game.play("dice d20 10\ndice d8 2\nb attack a")["a"]["hp"] == 46


@pytest.mark.parametrize("base", ["hp 46", "hp no temporary hit points"])
def test_temporary_hit_points_in_the_total_go_first_and_are_not_healed(game, base):
    game.add("a", block("She casts false life.", f"Without false life, her statistics are {base}."))
    assert (game["a"]["hp"], game["a"]["temp_hp"]) == (60, 0)
    assert game.play("damage a 10\nheal a 10")["a"]["hp"] == 50
    assert game.play('clear a "false life"')["a"]["hp"] == 46
    game.play("undo\ndamage a 6")
    assert (game["a"]["hp"], game["a"]["max_hp"], under(game)) == (44, 46, {})


def test_temporary_hit_points_that_the_total_lacks_come_on_top(game):
    game.add("a", block("She casts false life."))
    assert (game["a"]["hp"], game["a"]["temp_hp"]) == (60, 14)


def test_a_spell_on_one_weapon_leaves_the_others_alone(game):
    melee = "+2 longsword +9 (1d8+5) or club +7 (1d6+3)"
    game.add("a", block("She casts greater magic weapon.", melee=melee, gear="mwk longsword, club"))
    assert attacks(game) == ["1d8+5)", "1d6+3)"]
    game.play("pass 9 hours")
    assert attacks(game) == ["1d8+3)", "1d6+3)"]
    assert game.stat("a", "attack") == 8


def test_haste_takes_its_attack_and_speed_with_it(game):
    ac, base = "13, touch 13, flat-footed 10 (+2 Dex, +1 dodge)", "Without haste, her statistics are AC 12."
    game.add("a", block("", base, ac=ac, melee="club +8/+8 (1d6+3)", speed="60 ft."))
    game.play("add b ac 1 hp 99 side party").start().play("dice d20 10 10 10\ndice d6 1 1 1\na full-attack b")
    assert game["b"]["hp"] == 91
    game.play("next\nclear a haste\nnext\na full-attack b")
    assert (game["b"]["hp"], game["a"]["speed"], game["a"]["ac"]["normal"]) == (87, 30, 12)


def test_one_printed_enlarged_shrinks(game):
    ac = "11, touch 11, flat-footed 9 (+2 Dex, -1 size)"
    game.add("a", block("She casts enlarge person.", size="Large", ac=ac, melee="club +6 (1d8+3)"))
    assert (game["a"]["ac"]["normal"], attacks(game)) == (11, ["1d8+3)"])
    game.play("pass 9 minutes")
    assert (game["a"]["ac"]["normal"], attacks(game)) == (13, ["1d6+2)"])


def test_senses_immunities_and_notes_end_with_their_spells(game):
    tactics = "She casts see invisibility, delay poison, and protection from good."
    base = "Without delay poison, her statistics are Immune sleep."
    lines = {"senses": "see invisibility; ", "defenses": "Immune poison, sleep", "saves": "; +2 vs. good"}
    game.add("a", block(tactics, base, **lines))

    def has():
        sheet = game.campaign.state.creatures["a"].sheet
        against_good = [each.value for each in sheet.bonuses("saves", tags=frozenset({"against:good"}))]
        return [*map(sheet.has, ("see invisibility", "immune:poison", "immune:sleep")), against_good]

    assert has() == [True, True, True, [2]]
    game.play("pass 9 hours")
    assert has() == [False, False, True, []]


def test_a_spell_of_another_book_is_a_named_effect_that_can_be_dispelled(game):
    game.add("a", block("She casts coat of thorns.", spells="coat of thorns"))
    game.add("b", block(spells="dispel magic"), "side party")
    assert under(game) == {"coat of thorns": None}
    assert under(game.play('dice d20 11\nb cast "dispel magic" a')) == {}


def test_a_saved_encounter_an_update_and_a_refresh_keep_what_has_happened(game):
    game.add("a", block(ac=ARMORED, defenses="DR 10/adamantine (90 points)"))
    game.play('clear a "mage armor"\ndamage a 10 slashing\npass 10 minutes\nencounter save den')
    game.play('encounter load den\nupdate a from "Adept of Wards"\nrefresh')
    assert under(game) == {"stoneskin": 800}
    assert (game.campaign.state.creatures["a"].effects[0].amount, game["a"]["ac"]["normal"]) == (80, 12)


def test_a_block_stored_without_its_spells_keeps_its_numbers_and_takes_them_up_on_update(game):
    text = block("She casts mage armor.", ac=ARMORED)
    game.campaign.shelf.store([structs.replace(read(text), precast=())])
    game.play('add "Adept of Wards" as a\npass 10 hours')
    assert (under(game), game["a"]["ac"]["normal"]) == ({}, 16)
    game.campaign.shelf.store([read(text)], policy="replace")
    game.play('update a from "Adept of Wards"')
    assert (under(game), game["a"]["ac"]["normal"]) == ({"mage armor": 5400}, 16)


def test_both_written_forms_keep_the_spells():
    profile = read(
        block("She casts barkskin. If warned, she casts blur.", ac=BARKED, defenses="DR 10/adamantine (90 points)")
    )
    assert [(each.spell, each.running) for each in profile.precast] == [
        ("barkskin", True),
        ("blur", False),
        ("stoneskin", True),
    ]
    assert read_creatures(write_creature(profile)).profiles[0].precast == profile.precast
    assert read(write_statblock(profile)).precast == profile.precast


def test_a_template_keeps_the_spells_of_a_living_creature_and_a_corpse_has_none(game):
    game.campaign.shelf.store([read(block("She casts barkskin.", ac=BARKED))])
    game.play('add "advanced Adept of Wards" as a\nadd "Adept of Wards skeleton" as b')
    assert (game["a"]["ac"]["normal"], under(game, "b")) == (21, {})
    assert game.play("clear a barkskin")["a"]["ac"]["normal"] == 17
