"""What a rest, a roll or a healer gives is used once, in its time."""

import pytest

from roundkeeper.web.cypher.panel import panel


def pools(table, who="a"):
    return list(table[who]["pools"].values())


def offered(table):
    scene = table.campaign.state
    return [offer.label for offer in panel(scene, scene.creatures["a"], is_gm=True).follow_ups]


@pytest.mark.parametrize(
    "moving_on", ["new-day", "pass 1 minute", "dice d20 12 11\nstart", "a task might difficulty 0", "damage a 0"]
)
def test_points_left_undivided_go_to_the_emptiest_pools_when_play_moves_on(table, moving_on):
    table.play(f"damage a 6\ndamage a 4 speed\ndice d6 3\na rest\n{moving_on}")
    assert pools(table) == [7, 7, 10]
    assert "0 points" in table.refusal("a recover might 1")


def test_a_rest_with_full_pools_saves_nothing_for_a_later_wound_even_by_a_reroll(table):
    table.play("nominate a shares b\ndice d6 1 6\na rest\ndamage a 5")
    table.refusal("a recover might 2")
    table.refusal("a reroll")
    assert pools(table) == [5, 10, 10]


def test_the_nights_points_can_be_divided_in_the_morning(table):
    table.play("damage a 18\ndice d6 1 1 1 1\nrest\na recover might 6 speed 2")
    assert pools(table) == [6, 4, 10]


def test_an_effect_outlives_later_rolls_and_each_is_spent_once(table):
    table.play("dice d20 20 19 10" + "\na task might difficulty 1" * 3)
    assert {"Impress", "+1"} <= set(offered(table))
    table.play("a effect faster\na effect impress foe")
    assert offered(table) == []
    table.refusal("a effect faster")


def test_a_reroll_replaces_only_the_effect_of_its_own_roll(table):
    table.play("nominate a shares b\ndice d20 19 19 20" + "\na task might difficulty 3" * 2 + "\na reroll")
    assert table["a"]["to_spend"] == ["major", "minor"]


def test_effects_and_boons_lapse_with_the_day(table):
    table.play("dice d20 20 20" + "\na task might difficulty 1" * 2 + "\na effect asset\nnew-day")
    table.refusal("a effect faster")
    assert table.play("a task might difficulty 3").result["difficulty"] == 3


def test_a_patient_is_treated_once_until_a_new_day_whoever_heals(table):
    table.play("damage a 9\ndice d20 15 15\nb treat a might difficulty 3")
    assert "treated today" in table.refusal("b treat a might difficulty 3")
    assert "treated today" in table.refusal("a treat a speed difficulty 1 retry effort 1")
    table.play("new-day\nb treat a might difficulty 3")
    assert pools(table) == [7, 10, 10]


def test_a_failed_treatment_is_tried_again_only_with_effort(table):
    table.play("damage a 9\ndice d20 2 15\nb treat a might difficulty 3")
    assert "retry" in table.refusal("b treat a might difficulty 3")
    assert table.play("b treat a might difficulty 3 retry effort 1")["a"]["treated"] == "healed"


def test_a_treatment_that_a_reroll_saves_is_the_days_one(table):
    table.play("nominate b shares a\ndamage a 9\ndice d20 2 15\nb treat a might difficulty 3\nb reroll")
    assert "treated today" in table.refusal("b treat a might difficulty 3 retry effort 1")


def test_entering_a_name_again_keeps_what_is_not_said(table):
    table.play("""
        ability a knit cost 2 might heals 1d6
        ability a knit summary "Closes a wound"
        weapon a axe might damage 4 kind cold
        weapon a axe might damage 6
        asset a rope for climbing
        asset a rope
        trait role scout
        skill scout tracking trained
        trait role scout summary "Goes ahead"
        grant a scout
    """)
    kit = table.campaign.state.creatures["a"].kit
    assert (kit.abilities["knit"].cost, kit.abilities["knit"].stat, kit.abilities["knit"].heals) == (2, "might", "1d6")
    assert (kit.weapons["axe"].damage, kit.weapons["axe"].kind, kit.assets["rope"]) == (6, "cold", ("climbing",))
    assert kit.skills == {"tracking": "trained"}
    assert table.play("ability a knit cost 1 speed anew")["a"]["abilities"]["knit"] == {"cost": 1, "stat": "speed"}
