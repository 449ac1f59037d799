import pytest


@pytest.fixture
def lucky(table):
    """A has two brownie points."""
    return table.play("intrude a accept\nnominate a shares b")


def test_nobody_nominates_or_shares_with_themselves(table):
    assert "another player" in table.refusal("nominate a shares a")
    assert "cannot nominate themselves" in table.refusal("nominate a shares b by a")


def test_refusing_an_intrusion_costs_a_point(lucky):
    assert lucky.play("intrude b refuse")["b"]["brownie_points"] == 0
    assert "no brownie point" in lucky.refusal("intrude b refuse")


def test_the_intrusion_of_a_1_is_free_and_cannot_be_refused(lucky):
    lucky.play("dice d20 1\na task might difficulty 2")
    assert "cannot be refused" in lucky.refusal("intrude a refuse")
    assert lucky.play("intrude a accept")["a"]["brownie_points"] == 2


def test_a_reroll_adds_a_third_asset_once_and_pays_nothing_again(lucky):
    lucky.play("dice d20 2 3 9\na task might difficulty 7 assets 2 effort 1\na reroll\na reroll")
    assert (lucky.result["target"], lucky.result["success"], lucky["a"]["pools"]["might"]) == (9, True, 7)


def test_the_better_outcome_stands(lucky):
    lucky.play("dice d20 17 1 20\na attack foe might damage 4 damage-effort 1\na reroll")
    assert (lucky.result["success"], lucky.result["effect"], lucky["foe"]["health"]) == (True, None, 22)
    lucky.play("a reroll")
    assert (lucky["foe"]["health"], lucky["a"]["pools"]["might"]) == (19, 10)


def test_a_rerolled_defense_takes_back_even_a_killing_blow(lucky):
    lucky.play("damage a 25\ndice d20 2 9\na defend foe speed")
    assert lucky["a"]["track"] == "dead"
    assert lucky.play("a reroll")["a"]["pools"] == {"might": 0, "speed": 0, "intellect": 5}


def test_a_rest_can_be_rerolled(lucky):
    assert lucky.play("damage a 9\ndice d6 1 5\na rest might\na reroll")["a"]["pools"]["might"] == 7


def test_a_rerolled_initiative_can_take_the_first_turn(lucky):
    assert lucky.play("dice d20 2 2 9\nstart").state["turn"] == "foe"
    assert lucky.play("a reroll").state["turn"] == "a"


def test_a_reroll_needs_a_roll(lucky):
    assert "no roll" in lucky.play("a task might difficulty 0").refusal("a reroll")


ALL_FOUR = "c advance pools speed 1 might 3\nc advance edge speed\nc advance effort\nc advance skill climbing"


def test_four_advances_make_a_tier_and_training_twice_specializes(table):
    table.play(f"add c might 9 speed 9 intellect 9\nxp 33\n{ALL_FOUR}\n{ALL_FOUR}")
    sheet = table["c"]
    assert (sheet["tier"], sheet["xp"], sheet["effort"], sheet["edge"]["speed"]) == (3, 1, 3, 2)
    assert (sheet["max_pools"]["might"], sheet["skills"]) == (15, {"climbing": "specialized"})


def test_tier_6_offers_each_advance_once_more(table):
    table.play(f"add c might 9 speed 9 intellect 9 tier 6\nxp 20\n{ALL_FOUR}")
    assert table["c"]["tier"] == 6
    assert "already bought" in table.refusal("c advance effort")


@pytest.mark.parametrize(
    ("advance", "reason"),
    [
        ("pools might 3", "exactly 4 points"),
        ("effort", "Effort stops at 6"),
        ("skill speed defense", "non-combat"),
        ("skill climbing", "already specialized"),
        ("edge might", "costs 4 XP, and C has 3"),
    ],
)
def test_an_advance_has_its_limits(table, advance, reason):
    table.play("add c might 9 speed 9 intellect 9 effort 6\nskill c climbing specialized\nxp 3")
    assert reason in table.refusal(f"c advance {advance}")
