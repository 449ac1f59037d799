import pytest

from tests.systems.pathfinder.magic.spell_party import cast, join, rounds, save_bonus, stats


@pytest.fixture(autouse=True)
def party(game):
    join(game, "mage", "party")
    join(game, "pal", "party")


WOLF = {"kind": "N Medium animal", "mind": 2}
ZOMBIE = {"kind": "NE Medium undead"}


def rolls(attack, damage, will, perception, init):
    return {"attack": attack, "damage": damage, "will": will, "perception": perception, "init": init}


@pytest.mark.parametrize(
    ("spell", "expected", "lasts"),
    [
        ("aid", rolls(1, 0, 0, 0, 0), 100),
        ("bless", rolls(1, 0, 0, 0, 0), 100),
        ("good hope", rolls(2, 2, 2, 2, 2), 100),
        ("greater heroism", rolls(4, 0, 4, 4, 0), 100),
        ("heroism", rolls(2, 0, 2, 2, 0), 1000),
        ("prayer", rolls(1, 1, 1, 1, 0), 10),
        ("rage", {"str": 12, "con": 12, "will": 1, "ac": 8, "hp": 204}, 10),
    ],
)
def test_a_friend_is_heartened_without_a_save(game, spell, expected, lasts):
    game.play("dice d20 20")
    cast(game, spell, "pal")
    assert stats(game, "pal", expected) == expected
    assert rounds(game, "pal") == lasts


@pytest.mark.parametrize(
    ("spell", "expected"),
    [
        ("bane", rolls(-1, 0, 0, 0, 0)),
        ("crushing despair", rolls(-2, -2, -2, -2, -2)),
        ("feeblemind", {"int": 1, "cha": 1, "wis": 10}),
        ("lullaby", rolls(0, 0, 0, -5, 0)),
        ("mind fog", {"will": -10, "fort": 0, "init": 0}),
        ("prayer", rolls(-1, -1, -1, -1, 0)),
    ],
)
def test_a_foe_who_does_not_save_is_weakened(game, spell, expected):
    join(game, "foe")
    game.play("dice d20 14")
    cast(game, spell, "foe")
    assert stats(game, "foe", expected) == expected


@pytest.mark.parametrize(
    ("spell", "who", "against", "bonus"),
    [
        ("aid", "pal", "fear", 1),
        ("bless", "pal", "fear", 1),
        ("bane", "foe", "fear", -1),
        ("lullaby", "foe", "sleep", -2),
    ],
)
def test_some_saves_alone_are_changed(game, spell, who, against, bonus):
    join(game, "foe")
    game.play("dice d20 10")
    cast(game, spell, who)
    assert save_bonus(game, who, against) == bonus


@pytest.mark.parametrize(("spell", "friend", "foe"), [("bless", 1, 0), ("bane", 0, -1), ("prayer", 1, -1)])
def test_a_burst_around_the_caster_tells_friend_from_foe(game, spell, friend, foe):
    join(game, "foe")
    game.play("dice d20 2 2 2")
    cast(game, spell)
    assert [game.stat(who, "attack") for who in ("mage", "pal", "foe")] == [friend, friend, foe]


@pytest.mark.parametrize(
    ("spell", "cl", "points"),
    [("aid", 3, 8), ("aid", 15, 15), ("greater heroism", 11, 11), ("greater heroism", 25, 20)],
)
def test_temporary_hit_points_grow_to_a_cap(game, spell, cl, points):
    game.play("dice d8 5")
    cast(game, spell, "pal", cl)
    assert game["pal"]["temp_hp"] == points


def test_greater_heroism_shuts_out_fear(game):
    join(game, "foe")
    cast(game, "greater heroism", "pal")
    assert game.play("dice d20 1\nforce foe cast bane cl 1 dc 15 pal").stat("pal", "attack") == 4


@pytest.mark.parametrize(
    ("spell", "victim", "condition", "lasts"),
    [
        ("confusion", {}, "confused", 10),
        ("daze", {"hd": 4}, "dazed", 1),
        ("daze monster", {**WOLF, "hd": 6}, "dazed", 1),
        ("deep slumber", {"hd": 10}, "unconscious", 100),
        ("hold animal", WOLF, "paralyzed", 10),
        ("hold monster", WOLF, "paralyzed", 10),
        ("hold person", {}, "paralyzed", 10),
        ("insanity", {}, "confused", None),
        ("lesser confusion", {}, "confused", 1),
        ("mass hold monster", WOLF, "paralyzed", 10),
        ("mass hold person", {}, "paralyzed", 10),
        ("sleep", {"hd": 4}, "unconscious", 100),
    ],
)
def test_a_save_negates_the_condition_and_a_failure_brings_it(game, spell, victim, condition, lasts):
    join(game, "foe", **victim)
    game.play("dice d20 15 14")
    cast(game, spell, "foe")
    assert game["foe"]["conditions"] == []
    cast(game, spell, "foe")
    assert condition in game["foe"]["conditions"]
    assert rounds(game, "foe") == lasts


@pytest.mark.parametrize(
    ("spell", "victim"),
    [
        ("animal trance", {"hd": 1}),
        ("confusion", ZOMBIE),
        ("daze", {"hd": 5}),
        ("daze", WOLF),
        ("daze monster", {"hd": 7}),
        ("deep slumber", {"hd": 11}),
        ("hideous laughter", WOLF),
        ("hold animal", {}),
        ("hold monster", ZOMBIE),
        ("hold person", WOLF),
        ("mass hold person", WOLF),
        ("power word blind", {"hp": 201}),
        ("power word kill", {"hp": 101}),
        ("power word kill", {**ZOMBIE, "hp": 10}),
        ("power word stun", {"hp": 151}),
        ("sleep", {"hd": 5}),
    ],
)
def test_a_creature_outside_the_spells_limits_is_untouched(game, spell, victim):
    join(game, "foe", **victim)
    game.play("dice d20 1")
    cast(game, spell, "foe")
    assert game["foe"]["conditions"] == game["foe"]["effects"] == []


@pytest.mark.parametrize(
    ("spell", "dice", "condition"),
    [
        ("sleep", "d4 1", "unconscious"),
        ("hypnotism", "d4 2 2", "fascinated"),
        ("animal trance", "d6 2 2", "fascinated"),
    ],
)
def test_four_hit_dice_pay_for_the_two_weaker_wolves(game, spell, dice, condition):
    for who, hd in (("cub", 1), ("wolf", 3), ("elder", 4)):
        join(game, who, hd=hd, **WOLF)
    game.play(f"dice {dice}\ndice d20 2 2 2")
    cast(game, spell, "cub wolf elder")
    assert [condition in game[who]["conditions"] for who in ("cub", "wolf", "elder")] == [True, True, False]


@pytest.mark.parametrize("spell", ["sleep", "deep slumber"])
def test_a_wound_wakes_a_sleeper(game, spell):
    join(game, "foe")
    game.play("dice d20 2")
    cast(game, spell, "foe")
    assert "unconscious" not in game.play("damage foe 1")["foe"]["conditions"]


@pytest.mark.parametrize("spell", ["hold person", "hold monster", "mass hold person", "mass hold monster"])
def test_the_held_save_again_on_their_turn(game, spell):
    join(game, "foe")
    game.start().play("opportunities foe never\ndice d20 2 15")
    cast(game, spell, "foe")
    assert "paralyzed" in game["foe"]["conditions"]
    assert game.play("next\nnext")["foe"]["conditions"] == []


@pytest.mark.parametrize(
    ("spell", "hp", "condition", "lasts"),
    [
        ("power word blind", 50, "blinded", None),
        ("power word blind", 51, "blinded", 40),
        ("power word blind", 100, "blinded", 40),
        ("power word blind", 101, "blinded", 4),
        ("power word blind", 200, "blinded", 4),
        ("power word stun", 50, "stunned", 12),
        ("power word stun", 51, "stunned", 6),
        ("power word stun", 100, "stunned", 6),
        ("power word stun", 101, "stunned", 3),
        ("power word stun", 150, "stunned", 3),
    ],
)
def test_a_power_word_lasts_by_the_hit_points_left(game, spell, hp, condition, lasts):
    join(game, "foe")
    game.play(f"hp foe {hp}\ndice d4 3 3 3 3\ndice d20 20")
    cast(game, spell, "foe")
    assert (game["foe"]["conditions"], rounds(game, "foe")) == ([condition], lasts)


def test_power_word_kill_slays_at_100_hit_points_with_no_save(game):
    join(game, "foe")
    game.play("hp foe 100\ndice d20 20")
    cast(game, "power word kill", "foe")
    assert game["foe"]["conditions"] == ["dead"]


@pytest.mark.parametrize("spell", ["command", "greater command"])
@pytest.mark.parametrize(("order", "action"), [("halt", "move"), ("flee", "attack mage"), ("approach", "attack mage")])
def test_a_command_takes_up_the_victims_turn(game, spell, order, action):
    join(game, "foe")
    game.start().play("opportunities foe never\ndice d20 2")
    cast(game, spell, f"choosing {order} foe")
    game.play("next\nnext")
    assert spell in game.refusal(f"foe {action}")


@pytest.mark.parametrize("spell", ["command", "greater command"])
def test_the_command_to_fall_is_obeyed_on_the_victims_turn(game, spell):
    join(game, "foe")
    game.start().play("opportunities foe never\ndice d20 2")
    cast(game, spell, "choosing fall foe")
    assert game["foe"]["conditions"] == []
    assert game.play("next\nnext")["foe"]["conditions"] == ["prone"]


def test_the_command_to_drop_empties_the_victims_hands(game):
    game.add("foe", "ogre", "side foes").start().play("opportunities foe never\ndice d20 2")
    cast(game, "command", "choosing drop foe")
    assert game["foe"]["holding"] == ["greatclub"]
    assert game.play("next\nnext")["foe"]["holding"] == []


def test_hideous_laughter_stops_all_action_and_leaves_its_victim_prone(game):
    join(game, "foe")
    game.play("dice d20 2 2")
    cast(game, "hideous laughter", "foe", 3)
    assert "hideous laughter" in game.refusal("foe stand")
    assert game.play("pass 3 rounds")["foe"]["conditions"] == ["prone"]
    assert game.play("foe stand")["foe"]["effects"] == []


@pytest.mark.parametrize(("save", "lasts"), [(14, 4), (15, 1)])
def test_a_save_only_shortens_irresistible_dance(game, save, lasts):
    game.add("foe", "guard", "side foes")  # AC 18 with a +2 shield; Reflex +3, Will +1
    game.play(f"dice d20 19 {save - 1}\ndice d4 3")
    cast(game, "irresistible dance", "foe")
    assert (game.stat("foe", "ac"), game.stat("foe", "ref"), rounds(game, "foe")) == (12, -7, lasts)


def test_touch_of_idiocy_lowers_the_three_mental_scores(game):
    join(game, "foe")
    game.play("dice d20 15\ndice d6 4 4 4")
    cast(game, "touch of idiocy", "foe")
    assert stats(game, "foe", ["int", "wis", "cha"]) == {"int": 6, "wis": 6, "cha": 6}


@pytest.mark.parametrize("spell", ["feeblemind", "rage"])
def test_a_clouded_mind_casts_no_spells(game, spell):
    game.play("add player ac 10 hp 10 side party")
    game.play(f"apply {spell} to player")
    assert spell in game.refusal("player cast shield")


@pytest.mark.parametrize(
    ("first", "second", "who"),
    [
        ("bane", "bless", "pal"),
        ("bless", "bane", "foe"),
        ("crushing despair", "good hope", "pal"),
        ("good hope", "crushing despair", "foe"),
    ],
)
def test_a_spell_only_dispels_its_opposite(game, first, second, who):
    join(game, "foe")
    assert game.play(f'apply "{first}" to {who}')[who]["effects"]
    cast(game, second, who)
    assert game[who]["effects"] == []
