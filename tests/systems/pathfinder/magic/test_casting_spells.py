"""The Tower Mage has caster level 9, concentration +13, Combat Casting, and DC 18 for a fireball."""

import pytest

SORCERER = """
    Hill Sorcerer CR 3
    Human sorcerer 4
    N Medium humanoid (human)
    Init +0; Senses Perception +0
    AC 14, touch 10, flat-footed 14 (+4 armor)
    hp 20 (4d6+4)
    Fort +2, Ref +1, Will +4
    Speed 30 ft.
    Sorcerer Spells Known (CL 4th; concentration +7)
    2nd (1/day)—blur
    1st (1/day)—magic missile, shield
    Str 10, Dex 10, Con 12, Int 10, Wis 10, Cha 16
    Base Atk +2; CMB +2; CMD 12
    Feats Still Spell
    Gear chain shirt
"""


def facing(game, foe="dummy", at="6,0", caster="tower_mage"):
    game.add("mage", caster, "side party at 0,0")
    return game.add("foe", foe, f"side foes at {at}").start()


def effects(game, who):
    return {each["name"]: each["rounds"] for each in game[who]["effects"]}


def test_a_dc_that_is_not_printed_counts_level_ability_and_spell_focus(game):
    facing(game).play("mage cast fireball 7,1")
    assert game.result["dc"] == 10 + 3 + 4 + 1


def test_an_empowered_spell_deals_half_as_much_again(game):
    facing(game).play("dice d20 2\ndice d6 2 2 2 2 2 2 2 2 3\nmage cast fireball empowered 7,1")
    assert game["foe"]["hp"] == 200 - 28


def test_a_quickened_spell_provokes_nothing_and_leaves_the_standard_action(game):
    facing(game, "guard", "1,0").play("dice d4 1 1 1 1 1\nmage cast magic missile quickened foe")
    assert game["foe"]["hp"] == 10
    assert not any("opportunity" in line for line in game.transcript)
    assert "standard" in game["mage"]["actions"]


@pytest.mark.parametrize(("die", "works"), [(3, False), (4, True)])
def test_casting_defensively_needs_fifteen_and_twice_the_level(game, die, works):
    facing(game, "guard", "1,0").play(f"dice d20 {die}\nmage cast haste mage defensively")
    assert game.result["success"] is works


@pytest.mark.parametrize(
    ("setup", "manner", "dc"),
    [("condition mage entangled", "", 18), ("underwater on", "", 18), ("show", "in extreme-motion", 23)],
)
def test_a_hindrance_calls_for_concentration(game, setup, manner, dc):
    facing(game).play(f"{setup}\ndice d20 {dc - 14}\nmage cast haste mage {manner}")
    assert game.result["success"] is False
    game.play(f"undo\nundo\ndice d20 {dc - 13}\nmage cast haste mage {manner}")
    assert game.result["success"] is True


def test_fire_under_water_takes_a_caster_level_check(game):
    facing(game).play("underwater on\ndice d20 20 13\nmage cast fireball 7,1")  # 22 against DC 23
    assert game.result["success"] is False


def test_a_deafened_caster_spoils_one_spell_in_five(game):
    facing(game).play("condition mage deafened\ndice d100 20\nmage cast blur")
    assert game.result["success"] is False


def test_armor_spoils_an_arcane_spell_with_gestures(game):
    facing(game, caster=SORCERER).play("dice d100 20\nmage cast shield")
    assert game.result["success"] is False


def test_spontaneous_metamagic_takes_a_higher_slot_and_the_whole_turn(game):
    facing(game, caster=SORCERER).play("dice d100 1\nmage cast shield stilled")
    assert game["mage"]["ac"]["normal"] == 18
    assert "move" not in game["mage"]["actions"]
    assert "no blur left" in game.play("next\nnext").refusal("mage cast blur")


def test_a_spell_of_one_round_works_as_the_next_turn_starts(game):
    facing(game, "guard").play("mage cast sleep 7,1\nnext")
    assert "unconscious" not in game["foe"]["conditions"]
    game.play("dice d20 2\nnext")
    assert "unconscious" in game["foe"]["conditions"]


def test_damage_during_a_long_casting_can_spoil_it(game):
    facing(game, "guard").play("mage cast sleep 7,1\nnext\ndice d20 7\ndamage mage 10")  # 20 against DC 21
    assert effects(game, "mage") == {}


@pytest.mark.parametrize("touch", ["touch foe", "attack foe with shocking grasp"])
def test_a_caster_may_move_between_casting_and_touching(game, touch):
    facing(game).play(f"mage cast shocking grasp\nmage move 5,0\ndice d20 10\ndice d6 1 1 1 1 1\nmage {touch}")
    assert game["foe"]["hp"] == 195


def test_a_step_may_help_the_touch_that_delivers_it(game):
    facing(game, "guard").play("mage cast shocking grasp\nopportunities foe never\nmage move 5,0")
    game.play("dice d20 5\ndice d6 1 1 1 1 1\nmage touch foe")  # +3 against a chain shirt
    assert game["foe"]["hp"] == 15


def test_a_spell_of_several_touches_is_still_held_after_a_hit(game):
    facing(game, at="1,0").play("dice d20 10 20 10 20\ndice d6 2 3\nmage cast chill touch foe\nnext\nnext")
    assert game.play("mage touch foe")["foe"]["hp"] == 195


def test_a_constant_ability_is_at_work_from_the_start(game):
    assert effects(game.add("imp", "ember_imp"), "imp") == {"blur": None}


def test_another_spell_lets_a_held_charge_go(game):
    facing(game).play("mage cast shocking grasp\nnext\nnext\nmage cast blur")
    assert list(effects(game, "mage")) == ["blur"]


def test_only_one_foe_is_touched_at_a_time(game):
    game.play("add mage ac 10 hp 10 side party").add("foe", "dummy", "side foes count 2")
    assert "one at a time" in game.refusal("mage cast water breathing foes")


def test_spell_resistance_stops_a_friends_spell_in_a_fight_unless_it_is_lowered(game):
    game.add("imp", "ember_imp", "side party at 1,0")
    facing(game).play("next\ndice d20 6\nmage cast haste imp")
    assert "haste" not in effects(game, "imp")
    game.play("undo\nnext\nnext\nimp lower-resistance\nnext\nmage cast haste imp")
    assert effects(game, "imp")["haste"] == 9


def test_a_spell_like_ability_is_counted_by_the_day(game):
    facing(game, caster="ember_imp").play("dice d4 1 1 1\nmage cast magic missile foe\nnext\nnext")
    assert game["foe"]["hp"] == 194
    assert "left today" in game.refusal("mage cast magic missile foe")


def test_a_constant_ability_is_renewed_as_a_swift_action_and_never_runs_out(game):
    facing(game, caster="ember_imp").play("dispel blur\nmage cast blur")
    assert effects(game, "mage") == {"blur": None}
    assert "swift" not in game["mage"]["actions"]
    assert "standard" in game["mage"]["actions"]


def test_a_cleric_trades_only_for_a_spell_named_cure(game):
    facing(game, caster="shrine_priest")
    assert "not prepared" in game.refusal("mage cast obscure object")
    game.play("damage mage 20\ndice d8 1 1 1\nmage cast cure serious wounds")
    assert game["mage"]["hp"] == 18


def test_a_shorter_casting_does_not_cut_a_longer_one_short(game):
    facing(game).play("apply haste to mage cl 10\napply haste to mage cl 5\npass 7 rounds")
    assert effects(game, "mage") == {"haste": 3}


def test_a_defined_effect_can_be_used_applied_and_cast(game):
    facing(game).play("""
        define "ice dart" damage 2d6 cold condition staggered lasts 2 rounds save ref half dc 12
        dice d20 11 12 2
        dice d6 3 4 3 4 1 1
        mage use "ice dart" foe
        apply "ice dart" to foe
    """)
    assert game["foe"]["hp"] == 200 - 7 - 3
    assert effects(game, "foe") == {"ice dart": 2}
    game.play('force mage cast "ice dart" foe')
    assert game["foe"]["hp"] == 188
