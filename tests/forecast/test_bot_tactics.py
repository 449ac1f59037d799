"""One small scene for each thing that a Pathfinder bot does besides striking."""

from pathlib import Path

import msgspec
import pytest

from roundkeeper.engine.bots import BotTable
from roundkeeper.engine.wording import lines_of
from roundkeeper.forecast.fights import Matchup
from roundkeeper.games.starter import starter_creatures
from roundkeeper.systems.pathfinder.analysis.bots.spell_worth import Scales
from roundkeeper.systems.pathfinder.analysis.bots.turn import BOTS
from roundkeeper.systems.pathfinder.analysis.bots.uses import use_options
from roundkeeper.systems.pathfinder.state.fight import Fight

GUARD = (Path(__file__).parent.parent / "creatures" / "guard.txt").read_text(encoding="utf-8")
BRUTE = GUARD.replace("hp 20 (3d10+3)", "hp 90 (3d10+73)").replace("Toll Guard", "Brute")
EVIL_BRUTE = BRUTE.replace("LN Medium", "CE Medium").replace("Brute", "Villain")


def caster(spells, who="Wizard"):
    block = GUARD.replace("Toll Guard", "Caster").replace("warrior 3", f"{who.lower()} 5").replace("Int 10", "Int 18")
    lines = [line for line in block.splitlines() if not line.startswith(("Gear", "Ranged"))]
    block = "\n".join(lines).replace("battleaxe +5 (1d8+2/×3)", "dagger +0 (1d4)")
    block = block.replace(
        "AC 18, touch 12, flat-footed 16 (+4 armor, +2 Dex, +2 shield)", "AC 12, touch 12, flat-footed 10 (+2 Dex)"
    )
    return block.replace("STATISTICS", f"{who} Spells Prepared (CL 5th; concentration +9)\n3rd—{spells}\nSTATISTICS")


def of_class(name, block=GUARD):
    return block.replace("warrior 3", name).replace("Toll Guard", "Hero").replace("Cha 10", "Cha 16")


def turns(game, count=1):
    """The log of the first turns, and the table after them."""
    table = BotTable(game.start().campaign.state.fork(), "1", logged=True, bestiary=starter_creatures)
    for _ in range(count):
        BOTS.play_turn(table)
    return " ".join(line.text for line in lines_of(table.events, table.state)), table.state


def with_a_friend(game, block, foe=BRUTE):
    game.add("a", block, "side party at 0,0").add("friend", BRUTE, "side party at 0,2")
    return game.add("b", foe, "side foes at 5,0")


@pytest.mark.parametrize("spell", ["hold person", "slow", "cause fear", "blindness/deafness", "hideous laughter"])
def test_a_caster_hinders_a_foe(game, spell):
    assert f"casts {spell}" in turns(with_a_friend(game, caster(spell)))[0]


def test_no_spell_is_spent_on_the_immune(game):
    assert "casts" not in turns(with_a_friend(game, caster("hold person, sleep, cause fear"), "crypt_walker"))[0]


def test_nobody_is_slowed_twice(game):
    assert "casts" not in turns(with_a_friend(game, caster("slow")).play("apply slow to b"))[0]


def test_a_spell_goes_to_the_foe_who_saves_worse(game):
    stubborn = BRUTE.replace("Will +1", "Will +15").replace("Brute", "Mule")
    with_a_friend(game, caster("hold person"), stubborn).add("c", BRUTE, "side foes at 6,2")

    assert "Brute (c) rolls Will" in turns(game)[0]


def test_color_spray_is_held_back_for_a_friend_in_the_way(game):
    game.add("a", caster("color spray"), "side party at 0,0").add("friend", BRUTE, "side party at 2,0")
    game.add("b", BRUTE, "side foes at 3,0")

    assert "color spray" not in turns(game)[0]


def test_a_caster_walks_into_range(game):
    game.add("a", caster("slow"), "side party at 0,0").add("friend", BRUTE, "side party at 0,2")
    game.add("b", BRUTE, "side foes at 11,0")

    log, _ = turns(game)

    assert log.index("moves") < log.index("casts slow")


def test_a_held_touch_spell_is_delivered_and_not_cast_again(game):
    game.add("a", caster("shocking grasp (2)"), "side party at 0,0").add("b", "dummy", "side foes at 1,0")

    log, _ = turns(game.play("a cast shocking grasp"))

    assert "attacks Straw Hulk with shocking grasp" in log
    assert "casts" not in log


def test_a_long_casting_is_aimed_where_the_foe_has_come_to(game):
    log, _ = turns(with_a_friend(game, caster("sleep")).play("place friend 0,9\nplace b 20,0"), 3)

    assert log.index("completes sleep") < log.index("Brute (b) rolls Will (sleep)")


def test_haste_goes_to_all_who_fight(game):
    _, fight = turns(with_a_friend(game, caster("haste")).add("other", BRUTE, "side party at 0,4"))

    assert [fight.creatures[who].has("extra-attack") for who in ("friend", "other", "b")] == [True, True, False]


def test_no_buff_is_cast_when_the_fight_is_nearly_won(game):
    assert "casts" not in turns(with_a_friend(game, caster("haste")).play("damage b 88"))[0]


def test_mage_armor_is_not_wasted_on_the_armored(game):
    _, fight = turns(with_a_friend(game, caster("mage armor")))

    assert [len(fight.creatures[who].effects) for who in ("a", "friend")] == [1, 0]


def test_a_summoned_creature_joins_and_fights(game):
    game.add("a", caster("summon monster II"), "side party at 0,0").add("b", "dummy", "side foes at 6,0")

    log, fight = turns(game.play("condition b dazed 3 rounds"), 4)

    (summoned,) = (each for each in fight.creatures.values() if each.has("summoned"))
    assert summoned.side == "party"
    assert f"{summoned.name} attacks" in log


def test_a_bard_inspires_courage_once(game):
    bard = caster("light", "Bard")

    assert (
        turns(with_a_friend(game, bard).add("other", BRUTE, "side party at 0,4"), 5)[0].count("uses inspire courage")
        == 1
    )


@pytest.mark.parametrize(("foe", "smites"), [(EVIL_BRUTE, True), (BRUTE, False)])
def test_a_paladin_smites_only_the_evil(game, foe, smites):
    assert ("uses smite evil" in turns(with_a_friend(game, of_class("paladin 3"), foe))[0]) == smites


def test_a_hurt_paladin_heals_itself_and_still_strikes(game):
    log, _ = turns(with_a_friend(game, of_class("paladin 3")).play("damage a 15"))

    assert log.index("uses lay on hands") < log.index("attacks Brute")


def test_a_monk_flurries_with_ki_and_a_stunning_fist(game):
    monk = of_class("monk 4", block=GUARD.partition("Gear")[0]).replace("Power Attack, Cleave", "Stunning Fist")
    monk = monk.replace("battleaxe +5 (1d8+2/×3)", "unarmed strike +5 (1d8+2)").replace(
        " (+4 armor, +2 Dex, +2 shield)", ""
    )
    game.add("a", monk, "side party at 0,0").add("b", "dummy", "side foes at 1,0")

    log, fight = turns(game)

    assert log.count("attacks Straw Hulk") == 3
    assert fight.creatures["a"].used == {"ki": 1, "stunning fist": 1}


def test_a_druid_with_a_poor_weapon_takes_a_better_shape(game):
    druid = caster("light", "Druid").replace("3rd—", "0 (at will)—").replace("Str 14", "Str 18")

    assert "takes the form of" in turns(with_a_friend(game, druid))[0]


def test_a_bot_cleaves_into_a_second_foe(game):
    game.add("a", "guard", "side party at 0,0").add("b", "dummy", "side foes at 1,0")

    _, fight = turns(game.add("c", "dummy", "side foes at 1,1"))

    assert "Cleave" in [effect.name for effect in fight.creatures["a"].effects]


@pytest.mark.parametrize(("cmd", "trips"), [(10, True), (25, False)])
def test_a_trip_is_tried_only_when_it_is_likely(game, cmd, trips):
    game.add("a", GUARD.replace("Cleave", "Improved Trip"), "side party at 0,0")
    game.add("b", BRUTE.replace("CMD 17", f"CMD {cmd}"), "side foes at 1,0")

    assert ("tries to trip" in turns(game)[0]) == trips


def test_a_wrestler_grapples_a_caster(game):
    game.add("a", GUARD.replace("Cleave", "Improved Grapple").replace("CMB +5", "CMB +9"), "side party at 0,0")

    assert "tries to grapple" in turns(game.add("b", "tower_mage", "side foes at 1,0"))[0]


def test_a_row_of_foes_is_trampled(game):
    game.play("add aurochs as a side party at 0,0").add("b", "guard", "side foes at 4,0")

    assert turns(game.add("c", "guard", "side foes at 5,0"))[0].count("tramples") == 2


@pytest.mark.parametrize(("wounds", "drinks"), [(16, True), (8, False)])
def test_a_potion_is_drunk_only_in_need(game, wounds, drinks):
    with_a_friend(game, GUARD.replace("Gear ", "Gear potion of cure moderate wounds, ")).play(f"damage a {wounds}")

    assert ("takes a potion" in turns(game)[0]) == drinks


def test_a_wand_heals_a_fallen_friend(game):
    with_a_friend(game, caster("light", "Cleric").replace("3rd—", "0 (at will)—") + "\nGear wand of cure light wounds")

    log, fight = turns(game.play("damage friend 91"))

    assert "49 charges" in log
    assert fight.creatures["friend"].hp > 0


def test_the_frightened_withdraw(game):
    game.add("a", "guard", "side party at 0,0").add("b", "guard", "side foes at 1,0")

    log, fight = turns(game.play("condition a frightened 3 rounds"))

    assert fight.creatures["a"].at[0] <= -8
    assert "attacks" not in log


def test_the_cornered_fight_though_frightened(game):
    game.add("a", "guard", "side party at 0,0").add("b", "guard", "side foes at 1,0")
    game.play("wall -1,-1 to -1,1\nwall 0,-1 to 1,-1\nwall 0,1 to 1,1\ncondition a frightened 3 rounds")

    assert "attacks" in turns(game)[0]


@pytest.mark.parametrize(("span", "sides"), [("3 rounds", {"party", "foes"}), ("5 minutes", {"foes"})])
def test_a_long_panic_loses_the_fight(game, span, sides):
    game.add("a", "guard", "side party").add("b", "guard", "side foes").play(f"condition a panicked {span}")

    assert BOTS.standing(game.campaign.state) == sides


def test_a_sleeper_is_still_in_the_fight_and_is_finished(game):
    game.add("a", "guard", "side party at 0,0").add("b", "guard", "side foes at 1,0").play("apply sleep to b")

    assert BOTS.standing(game.campaign.state) == {"party", "foes"}
    assert "coup de grace" in turns(game)[0]


def test_a_dropped_weapon_is_picked_up(game):
    game.add("a", "guard", "side party at 0,0").add("b", "dummy", "side foes at 1,0").play("a drop battleaxe")

    assert "attacks Straw Hulk with battleaxe" in turns(game)[0]


def test_a_sleeping_friend_is_woken(game):
    game.add("a", "guard", "side party at 0,0").add("friend", "guard", "side party at 0,1")
    game.add("b", "guard", "side foes at 9,0").play("apply sleep to friend")

    assert turns(game)[1].creatures["friend"].can_act


def test_a_bot_keeps_out_of_a_harmful_cloud(game):
    game.add("a", "guard", "side party at 0,0").add("b", "tower_mage", "side foes at 12,0")

    log, _ = turns(game.play("b cast stinking cloud at 6,0\na drop javelin"))

    assert "moves" in log
    assert "enters the area" not in log


def test_without_a_map_only_a_foe_in_melee_takes_an_opportunity(game):
    game.add("a", caster("slow"), "side party").add("friend", BRUTE, "side party").add("b", BRUTE, "side foes")

    log, _ = turns(game)

    assert "casts slow" in log
    assert "opportunity" not in log


def test_a_fight_of_casters_does_not_depend_on_the_fights_before_it(game):
    with_a_friend(game, caster("haste, slow, summon monster II, mage armor"), "shrine_priest").add(
        "c", "ogre", "at 6,2"
    )
    encoded = msgspec.json.encode(game.campaign.state)

    def outcomes(numbers):
        matchup = Matchup(game.campaign.system, msgspec.json.decode(encoded, type=Fight), 1)
        return {number: matchup.outcome(number) for number in numbers}

    assert outcomes([1, 2, 3]) == outcomes([3, 2, 1])


def test_daze_is_not_spent_on_one_who_is_proof_against_it(game):
    assert "casts daze" in turns(with_a_friend(game, caster("daze")))[0]

    assert "casts daze" not in turns(game.play("end\napply daze to b\npass 1 round"))[0]


@pytest.mark.parametrize(("state", "kisses"), [("shaken", False), ("grappled", True), ("pinned", True)])
def test_a_power_for_the_willing_or_the_held_waits_for_a_hold(game, state, kisses):
    game.play("add succubus as a side party at 0,0").add("b", BRUTE, "side foes at 1,0").play(f"condition b {state}")
    table = BotTable(game.start().campaign.state.fork(), "1")
    succubus, foe = table.state.creatures.values()

    assert any(option.worth > 0 for option in use_options(Scales(table, succubus, [foe]))) == kisses


OWN_RECORDS = """
[ability."item:horn of hail"]
pool = 1
use = { area = { shape = "cone", feet = "30" }, does = [{ damage = "6d6", kind = ["cold"] }] }

[ability."feat:mood"]
use.cost.action = "swift"
use.choices = ["glum", "bold"]
use.does = [
  { choice = "glum", modifiers = [{ to = "attack", value = -2 }], lasts = "9 rounds" },
  { choice = "bold", modifiers = [{ to = "attack", value = 4 }], lasts = "9 rounds" },
]

[ability."feat:ember blow"]
pool = 1
toggle.lasts = "blow"
dice = [{ dice = "1d6", kind = ["fire"], when = ["toggled"] }]
"""


@pytest.mark.parametrize(
    ("gift", "sign"),
    [
        ("horn of hail", lambda log, hero: "uses horn of hail" in log),
        ("boots of speed", lambda log, hero: hero.has("extra-attack")),
        ("mood", lambda log, hero: "under mood (bold)" in log),
        ("ember blow", lambda log, hero: hero.used == {"ember blow": 1}),
        ("arcane strike", lambda log, hero: hero.has("strikes-as:magic")),
    ],
)
def test_the_uses_and_toggles_of_records_are_taken(game, data_folder, gift, sign):
    (data_folder / "homebrew").mkdir()
    (data_folder / "homebrew" / "own.toml").write_text(OWN_RECORDS, encoding="utf-8")
    game.add("a", BRUTE, "side party at 0,0").add("b", BRUTE, "side foes at 1,0").play(f"grant a {gift}")
    assert gift not in " ".join(BOTS.ignored(game.campaign.state).get("Brute", ()))

    log, fight = turns(game)

    assert sign(log, fight.creatures["a"]), log


def test_what_has_no_part_in_a_fight_is_not_listed_as_ignored(game):
    block = GUARD.replace("Feats ", "Feats Scribe Scroll, ").replace("STATISTICS", "Special Attacks crush\nSTATISTICS")
    game.add("a", f"{block.rstrip()}\nSQ orc blood, wild empathy +3")

    assert BOTS.ignored(game.campaign.state) == {"Toll Guard": ["crush"]}
