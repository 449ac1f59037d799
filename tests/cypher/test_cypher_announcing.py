import pytest


def test_an_announced_task_stays_for_a_retry_and_goes_with_a_success(table):
    table.play("announce party speed difficulty 4\ndice d20 3 15\na task speed difficulty 4")
    assert table["a"]["announced"] == {"stat": "speed", "difficulty": 4, "failed": True}
    table.play("a task speed difficulty 4 retry effort 1")
    assert (table["a"]["announced"], table["b"]["announced"]) == (None, {"stat": "speed", "difficulty": 4})


def test_another_task_leaves_the_announced_one(table):
    table.play("announce a speed difficulty 4\ndice d20 15\na task speed difficulty 2")
    assert table["a"]["announced"] == {"stat": "speed", "difficulty": 4}


def test_a_reroll_that_succeeds_settles_an_announced_task(table):
    table.play("intrude a accept\nannounce a speed difficulty 4\ndice d20 3 15\na task speed difficulty 4\na reroll")
    assert table["a"]["announced"] is None


def test_an_announced_attack_aims_one_blow_at_a_pool(table):
    table.play("announce a defend foe speed to intellect\ndice d20 2 2\na defend foe speed\na defend foe speed")
    assert table["a"]["pools"] == {"might": 4, "speed": 10, "intellect": 4}


@pytest.mark.parametrize("moving_on", ["next", "end", "remove foe", "pass 1 minute", "announce nothing"])
def test_an_announced_attack_lapses_when_play_moves_on(fight, moving_on):
    assert fight.play(f"announce a defend foe speed\n{moving_on}")["a"]["announced"] is None


def test_a_hidden_opponents_attack_cannot_be_announced(table):
    assert "is hidden" in table.play("hide foe").refusal("announce a defend foe speed")


def test_with_nobody_to_ask_an_intrusion_is_accepted_and_the_nominator_gets_the_second_point(table):
    table.play("intrude a\nb nominate a")
    assert (table["a"]["brownie_points"], table["b"]["brownie_points"]) == (2, 1)
    assert "cannot nominate themselves" in table.refusal("a nominate a")
