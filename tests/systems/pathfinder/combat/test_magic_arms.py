"""What the plays of single qualities leave out: grips, ammunition, and where a weapon's magic comes from."""

import pytest

from tests.systems.pathfinder.sparring import block, duel, swing

BUCKLER = block(gear="longsword, buckler", ac="13, touch 12, flat-footed 11 (+2 Dex, +1 shield)")
BOLTS = "+1 frost bolts (3), screaming bolts (2), wand of lightning bolt, light crossbow with 20 bolts"
CROSSBOW = block("", ranged="light crossbow +8 (1d8/19-20)", gear=BOLTS)
TOWER = block(gear="longsword, tower shield", ac="16, touch 12, flat-footed 14 (+2 Dex, +4 shield)")


def carried(game, name):
    return next(item for item in game.campaign.state.creatures["a"].gear if item.name == name)


def test_a_second_hand_on_the_sword_gives_up_the_buckler(game):
    assert swing(duel(game, BUCKLER), "a attack b two-handed") == ([8], [6])
    assert game["a"]["ac"]["normal"] == 12


def test_a_sword_printed_in_both_hands_is_in_one_while_grappled(game):
    duel(game, block("longsword +9 (1d8+4/19-20)")).play("condition a grappled")
    assert swing(game, "a attack b") == ([7], [5])


@pytest.mark.parametrize(
    ("line", "gear", "attacks"),
    [
        ("+1 speed longsword +9/+9/+4 (1d8+4)", "", 3),
        ("+1 longsword +9/+4 (1d8+4)", "+1 longsword of speed", 3),
        ("longsword +9/+4 (1d8+3), +1 speed dagger +9 (1d4+2)", "", 4),
    ],
)
def test_haste_and_a_speed_weapon_give_one_attack_between_them(game, line, gear, attacks):
    duel(game, block(line, gear=gear))
    assert len(swing(game, "a full-attack b")[0]) == attacks
    assert len(swing(game, "next\nnext\napply haste to a cl 5\na full-attack b")[0]) == attacks


def test_plain_bolts_are_shot_first(game):
    swing(duel(game, CROSSBOW), "a attack b")
    assert [carried(game, name).count for name in ("bolt", "screaming bolt", "+1 frost bolt")] == [19, 2, 3]
    assert carried(game, "wand of lightning bolt").kind == "other"


def test_a_returning_weapon_drops_where_its_thrower_stood(game):
    duel(game, block(gear="longsword, +1 returning spear")).play("place a 0,0\nplace b 3,0")
    swing(game, 'a attack b with "thrown spear"\na move 0,3\nnext\nnext')
    spear = carried(game, "+1 returning spear")
    assert (spear.count, spear.at) == (0, (0, 0))


def test_a_magic_weapon_in_the_gear_is_not_hidden_by_a_plain_one_on_the_line(game):
    duel(game, block(gear="longsword, +1 flaming longsword"))
    assert swing(game, "a attack b")[1] == [5]
    assert swing(game, 'next\nnext\na attack b with "+1 flaming longsword"')[1] == [8]


@pytest.mark.parametrize(("career", "bonus"), [("Human paladin 6", 14), ("Human fighter 6", 11)])
def test_a_looted_holy_avenger_answers_only_to_a_paladin(game, career, bonus):
    duel(game, block(career=career)).play('loot "holy avenger"\ngive 1 to a')
    assert swing(game, 'a attack b with "holy avenger"')[0] == [bonus]


@pytest.mark.parametrize(
    ("edge", "front", "back"),
    [("north", "5,1", "5,9"), ("east", "9,6", "1,5"), ("south", "4,9", "5,1"), ("west", "1,5", "9,5")],
)
def test_a_tower_shield_covers_one_edge(game, edge, front, back):
    duel(game, TOWER, CROSSBOW).play(f'place a 5,5\nplace b {front}\na use "tower shield" choosing {edge}\nnext')
    assert "total cover" in game.refusal("b attack a")
    assert swing(game, f"place b {back}\nb attack a")[0] == [8]


def test_the_action_of_the_table_sets_a_tower_shield_too(game):
    duel(game, TOWER, CROSSBOW).play("a do take-cover-behind-tower-shield\nnext")
    assert "total cover" in game.refusal("b attack a")


def test_a_printed_tanglefoot_bag_is_a_touch_attack_that_entangles_once(game):
    duel(game, block("", ranged="tanglefoot bag +5 (entangle)", gear="tanglefoot bag"), "guard")
    swing(game, "a attack b", d20=8)
    assert "entangled" in game["b"]["conditions"]
    assert not any("also brings" in line for line in game.transcript)


@pytest.mark.parametrize("weapon", ["+1 fey-bane orc double axe", "+1 cold iron fey-bane greatsword"])
def test_a_bane_is_not_read_from_the_weapon_or_its_metal(game, weapon):
    duel(game, block(f"{weapon} +9 (1d8+4)"), block(kind="Medium fey"))
    assert swing(game, "a attack b") == ([11], [12])


def test_what_only_sounds_like_a_weapon_adds_nothing_to_other_blows(game):
    swing(duel(game, block(gear="longsword, recipe for a tanglefoot bag")), "a attack b")
    assert "entangled" not in game["b"]["conditions"]
