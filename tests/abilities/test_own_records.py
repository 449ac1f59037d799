"""A table's own abilities and spells play on any creature, and travel with the campaign."""

import re
from pathlib import Path

import pytest

from roundkeeper import Campaign
from roundkeeper.engine.offers import Begun
from roundkeeper.systems.pathfinder.content.catalog import with_homebrew
from roundkeeper.systems.pathfinder.formats.creature_toml import read_creatures, write_creature
from roundkeeper.systems.pathfinder.play.use_offers import use_offers
from roundkeeper.web.games import PAGES

PAGE = (Path(__file__).parents[2] / "docs" / "homebrew.md").read_text(encoding="utf-8")
_, FROST, RIME = re.findall(r"```toml\n(.*?)```", PAGE, re.DOTALL)[:3]
FIGHTER = """
name = "Mira"
race = "human"
scores.assigned = { str = 14, dex = 10, con = 10, int = 10, wis = 14, cha = 10 }
gear = [{ name = "%s" }]
levels = [{ class = "%s", picks = { feat = "%s" } }]
"""
BLOCK = """
Raider CR 1
N Medium humanoid (human)
Init +0; Senses Perception +0
AC 10, touch 10, flat-footed 10
hp 30 (3d10+3)
Fort +0, Ref +0, Will +0
Speed 30 ft.
Melee %s
%s
Str 10, Dex 10, Con 14, Int 16, Wis 10, Cha 10
Base Atk +3; CMB +3; CMD 13
%s
"""
CLUB = "club +5 (1d4)"
HIT = "dice d20 15\ndice d4 1\ndice d6 5\n"


@pytest.fixture
def brew(data_folder):
    def write(text, name="own"):
        (data_folder / "homebrew").mkdir(exist_ok=True)
        (data_folder / "homebrew" / f"{name}.toml").write_text(text, encoding="utf-8")

    return write


@pytest.fixture
def table(game, brew):
    brew(FROST)
    brew(RIME, "rime")
    return game.add("hulk", "dummy")


def build(data_folder, text):
    (data_folder / "characters").mkdir(exist_ok=True)
    (data_folder / "characters" / "mira.toml").write_text(text, encoding="utf-8")


def test_a_feat_plays_on_an_imported_creature(table):
    table.add("a", BLOCK % (CLUB, "", "Feats Frost Hands"), "side party").play(HIT + "a attack hulk")
    assert table["hulk"]["hp"] == 200 - 1 - 5


def test_a_feat_plays_on_a_built_character(table, data_folder):
    build(data_folder, FIGHTER % ("dagger", "fighter", "frost hands"))
    table.play("join mira\n" + HIT + "mira attack hulk")
    assert table["hulk"]["hp"] == 200 - 3 - 5


def test_a_feat_plays_on_paper_until_it_is_taken_away(table):
    table.play(
        "add a ac 10 hp 10 armed\ngrant a frost hands\nupdate a hp 12\ndice d6 5\na attack hulk total 15 damage 3"
    )
    assert table["hulk"]["hp"] == 200 - 3 - 5
    table.play("revoke a frost hands\na attack hulk total 15 damage 3")
    assert table["hulk"]["hp"] == 192 - 3


def test_a_boons_rider_comes_with_every_hit(table, brew, data_folder):
    power = '{ name = "chill", use = "rider", does = [{ damage = "1d6", kind = ["cold"] }] }'
    brew(f'[feat.chill]\nboons = [{{ name = "chill", power = {power} }}]')
    build(data_folder, FIGHTER % ("dagger", "fighter", "chill"))
    table.play("join mira\n" + HIT + "mira attack hulk")
    assert table["hulk"]["hp"] == 200 - 3 - 5


def test_a_records_bonus_is_in_a_built_characters_totals_once(table, brew, data_folder):
    brew('[ability."feat:wary"]\nmodifiers = [{ to = "will", value = 3 }]')
    build(data_folder, FIGHTER % ("dagger", "fighter", "wary"))
    assert table.play("join mira")["mira"]["saves"]["will"] == 2 + 3


def test_a_power_that_an_attack_names_comes_with_that_attack_alone(table, brew):
    brew('[ability."monster:slime"]\ntriggers = [{ on = "hit", does = [{ damage = 7, kind = ["acid"] }] }]')
    table.add("a", BLOCK % ("bite +5 (1d4 plus slime), claw +5 (1d4)", "", ""), "side party")
    table.play("dice d20 15 15\ndice d4 1 1\na full-attack hulk")
    assert table["hulk"]["hp"] == 200 - 2 - 7


def test_a_find_brings_its_record(table):
    table.add("a", BLOCK % (CLUB, "", ""), "side party")
    table.play("loot horn of hail\ngive horn of hail to a\ndice d20 1 1\ndice d6 1 2 3 1 1 1")
    table.play("a use horn of hail hulk\na use horn of hail hulk")
    assert table["hulk"]["hp"] == 200 - 6 - 3
    assert "no use" in table.refusal("a use horn of hail hulk")


@pytest.mark.parametrize("verb", ["grant", "give"])
def test_a_weapon_handed_over_has_its_quality(table, verb):
    table.add("a", BLOCK % (CLUB, "", ""), "side party")
    table.play(f'{verb} a "+1 rime burst dagger"\n' + HIT + "a attack hulk with dagger")
    assert table["hulk"]["hp"] == 200 - 2 - 5


def test_what_is_granted_or_revoked_moves_the_totals(game):
    game.add("a", BLOCK % (CLUB, "", "Feats Great Fortitude"))
    game.play("grant a iron will\nrevoke a great fortitude\ngrant a cloak of resistance +1")
    assert game["a"]["saves"] == {"fort": -1, "ref": 1, "will": 3}
    game.play("revoke a iron will\ngrant a great fortitude\nrevoke a cloak")
    assert game["a"]["saves"] == {"fort": 0, "ref": 0, "will": 0}
    assert "already" in game.refusal("grant a great fortitude")


def test_an_edit_waits_for_refresh(table, brew):
    table.add("a", BLOCK % (CLUB, "", "Feats Frost Hands"), "side party")
    brew(FROST.replace('damage = "1d6"', "damage = 20") + '[ability."feat:bad"]\ngrants = ["evasoin"]')
    table.play(HIT + "a attack hulk\nrefresh")
    assert any('ability "feat:bad"' in line for line in table.transcript)
    table.play("dice d20 15\ndice d4 1\na attack hulk")
    assert table["hulk"]["hp"] == 200 - 6 - 21


def test_a_campaign_plays_on_without_the_files(brew, data_folder, tmp_path):
    brew(FROST + RIME)
    with Campaign(tmp_path / "game.roundkeeper") as campaign:
        for line in ("add a ac 10 hp 10 armed level 2", "add b ac 10 hp 50 ref 0 side foes"):
            assert campaign.run(line).ok
        assert campaign.run("grant a frost hands").ok and campaign.run("grant a rime lance").ok
    (data_folder / "homebrew" / "own.toml").unlink()
    with Campaign(tmp_path / "game.roundkeeper") as campaign:
        for line in ("dice d6 5 1 2", "dice d20 1", "a attack b total 15 damage 3", "a cast rime lance b"):
            assert campaign.run(line).ok
        assert campaign.view()["creatures"]["b"]["hp"] == 50 - 8 - 3


def test_a_record_that_a_step_gives_plays_on_its_target(table, brew):
    gift = '[ability."item:ice charm"]\nuse = { targets = 1, does = [{ gives = ["feat:frost hands"] }] }'
    brew(gift, "gift")
    table.add("a", BLOCK % (CLUB, "", "Gear ice charm"), "side party").add("b", BLOCK % (CLUB, "", ""), "side party")
    table.play("a use ice charm b\n" + HIT + "b attack hulk")
    assert table["hulk"]["hp"] == 200 - 1 - 5


@pytest.mark.parametrize(
    ("spells", "gear", "script"),
    [
        ("Sorcerer Spells Known (CL 3rd)\n1st (3/day)—rime lance", "", "a cast rime lance hulk"),
        ("Wizard Spells Prepared (CL 3rd)\n1st—shield", "", 'a prepare "rime lance"\na cast rime lance hulk'),
        ("Wizard Spells Prepared (CL 1st)\n1st—shield", "Gear wand of rime lance (CL 3rd)", "a activate wand hulk"),
    ],
)
def test_a_spell_is_known_prepared_or_in_a_wand(table, spells, gear, script):
    table.add("a", BLOCK % (CLUB, spells, gear), "side party").play("dice d20 1\ndice d6 1 2 3\n" + script)
    assert table["hulk"]["hp"] == 200 - 6


def test_a_class_prepares_from_its_own_list(table, brew, data_folder):
    casting = f'{{ kind = "prepared", tradition = "divine", ability = "wis", per_day = {[[0, 1]] * 20} }}'
    brew(f'[class.warden]\ndie = 8\nbab = "half"\nranks = 2\ncasting = {casting}', "warden")
    build(data_folder, FIGHTER % ("dagger", "warden", "dodge") + '[spells.warden]\nprepared = ["obscuring mist"]')
    table.play("join mira")
    assert "not on the warden list" in table.refusal("mira prepare alarm")
    table.play('mira prepare "rime lance" entangle\ndice d20 1\ndice d6 4\nmira cast rime lance hulk')
    assert table["hulk"]["hp"] == 200 - 4


@pytest.mark.parametrize("thing", ["ring of counterspells", "minor ring of spell storing", "+1 spell storing dagger"])
def test_a_spell_is_stored_by_a_button(game, thing):
    game.add("a", "tower_mage").play(f"grant a {thing}")
    (offer,) = (each for each in use_offers(game.campaign.state.creatures["a"]) if each.needs == "steps")
    done = PAGES["pathfinder"].progress(game.campaign, Begun(f"a {offer.command}", offer.needs, [["haste"]]))
    mage = game.play(done.command).campaign.state.creatures["a"]
    assert "haste" in repr((mage.gear, mage.effects))


TOAD = """
[[creature]]
name = "Toad"
ac = 10
hp = 9
melee = ["bite +5 (1d4)"]
feats = ["Frost Hands"]

[creature.ability."monster:croak"]
use = { targets = 1, does = [{ damage = 2, kind = ["sonic"] }] }
"""


def test_a_creature_file_holds_its_own_records_and_exports_them(game):
    reading = read_creatures(FROST.partition('[ability."quality')[0] + TOAD)
    (again,) = read_creatures(write_creature(reading.profiles[0])).profiles
    assert (reading.failures, again) == ([], reading.profiles[0])
    game.campaign.shelf.store([again])
    game.add("hulk", "dummy").play("add toad side party\n" + HIT + "toad attack hulk\ntoad use croak hulk")
    assert game["hulk"]["hp"] == 200 - 1 - 5 - 2


def test_a_creature_file_names_its_mistakes():
    (typo,) = read_creatures(TOAD.replace("sonic", "sonik"), "toad.toml").failures
    assert typo.startswith('toad.toml: creature "Toad", ability "monster:croak": "sonik" is no kind of damage')
    (unnamed,) = read_creatures(TOAD.replace("creature.ability", "ability")).failures
    assert 'no creature here names "croak"' in unnamed


@pytest.mark.parametrize(
    ("entry", "message"),
    [
        ('triggers = [{ on = "hti" }]', "hti"),
        ('triggers = [{ on = "hit", when = ["mele"] }]', 'Did you mean "melee"'),
        ('use.does = [{ special = "smit" }]', "no named function"),
        ('use.does = [{ damage = "1d6 + wiz" }]', '"wiz" is no figure'),
        ('use.does = [{ remind = "{wiz} feet" }]', '"wiz" is no figure'),
        ('use.does = [{ damage = "1d6", kind = ["clod"] }]', 'Did you mean "cold"'),
        ('use.does = [{ damage = "6 / wis" }]', "could divide by zero; write max(1, wis)"),
        ('pool = "10 / (cl - 7)"', "could divide by zero"),
        ('dice = [{ dice = "1d(cha)" }]', "a die of -5 sides"),
        ('dice = [{ dice = "(cl * 100)d6" }]', "4,000 dice"),
        ('modifiers = [{ to = "ac", value = "1d4" }]', "where a number is needed"),
        ('modifiers = [{ to = "str", value = "con" }]', "from a score"),
        ('modifiers = [{ to = "skill:stelth", value = 1 }]', 'Did you mean "stealth"'),
        ('figures = { a = "cl", cl = "a" }', "from itself"),
        ('printed = { a = "(#" }', "cannot be read"),
        ('use.does = [{ affliction = { does = [{ damage = "str" }] } }]', "str"),
        ('use.spell = "rime lanse"', 'Did you mean "rime lance"'),
        ('includes = ["feat:y"]', '"feat:y" is no ability'),
    ],
)
def test_a_mistake_in_a_record_names_its_file_and_entry(entry, message):
    catalog = with_homebrew([("mine.toml", f'[ability."feat:x"]\n{entry}\n{RIME}')])
    (fault,) = catalog.faults
    assert fault.startswith('mine.toml, ability "feat:x": ') and message in fault
    assert "x" not in catalog.feats and "rime lance" in catalog.spells


@pytest.mark.parametrize(
    ("right", "wrong", "message"),
    [
        ('"close"', '"clos"', 'spell "rime lance": "clos" is no range'),
        ("min(cl, 5)d6", "(10 / ability)d6", "could divide by zero"),
        ('"evocation"', '"evokation"', 'Did you mean "evocation"'),
        ('"obscuring mist"', '"obscuring fist"', 'spell_list "warden": "obscuring fist" is no spell'),
    ],
)
def test_a_mistake_in_a_spell_names_its_file_and_entry(right, wrong, message):
    assert message in with_homebrew([("mine.toml", RIME.replace(right, wrong))]).faults[0]


@pytest.mark.parametrize("handing", ["loot sash\ngive sash to a\nwear sash", "give a sash"])
def test_boons_that_depend_on_the_wearer_count_on_a_find(game, brew, handing):
    brew("""
[item.sash]
slot = "belt"
boons = [
  { name = "calm", unless = ["armor"], modifiers = [{ to = "will", value = "con" }] },
  { name = "hale", modifiers = [{ to = "fort", value = 1 }] },
  { name = "hale", level = 3, scores = { int = 16 }, modifiers = [{ to = "fort", value = 4 }] },
  { name = "spry", level = 4, modifiers = [{ to = "ref", value = 1 }] },
]
""")
    game.add("a", BLOCK % (CLUB, "", ""), "side party").play(handing)
    assert game["a"]["saves"] == {"fort": 4, "ref": 0, "will": 2}
    game.play("give a chainmail\na put-on chainmail")
    assert game["a"]["saves"]["will"] == 0


def test_a_power_of_any_name_may_be_a_free_maneuver(table, brew):
    brew('[ability."monster:snare"]\nmaneuver = "trip"')
    table.add("a", BLOCK % ("bite +5 (1d4 plus snare)", "", ""), "side party")
    table.add("b", BLOCK % ("bite +5 (1d4)", "", ""))
    assert "prone" in table.play("dice d20 15 19\ndice d4 1\na attack b")["b"]["conditions"]


JOLT = """
[[feat.jolt.boons]]
name = "jolt"
detail = "{uses}/day"
amount = 4
uses = "wis - 1"
dc = "10 + hd + wis"
power = { name = "jolt", save = "fort", does = [{ damage = "n + cl + wis" }, { remind = "It {sparks}." }] }
"""


def test_a_boons_power_is_a_record_that_follows_drain_and_travels_in_a_file(table, brew, data_folder):
    brew(JOLT)
    build(data_folder, FIGHTER % ("dagger", "fighter", "jolt"))
    profile = table.play("join mira").campaign.state.creatures["mira"].profile
    assert not profile.powers
    assert read_creatures(write_creature(profile)).profiles[0].homebrew == profile.homebrew
    table.play("bonus mira -2 untyped wis\ndice d20 1\nmira use jolt hulk")
    assert table["hulk"]["hp"] == 200 - (4 + 1 + 1)
    assert not table.campaign.run("mira use jolt hulk").ok


def test_a_feat_of_boons_takes_the_place_of_the_bundled_one(table, brew, data_folder):
    brew('[feat.toughness]\nboons = [{ name = "Toughness", modifiers = [{ to = "hp", value = 5 }] }]')
    build(data_folder, FIGHTER % ("dagger", "fighter", "toughness"))
    assert table.play("join mira")["mira"]["max_hp"] == 10 + 1 + 5  # with a favored class
