import pytest


@pytest.fixture
def failing(table):
    """C has nothing left but 4 Intellect, and a brownie point."""
    return table.play("add c might 5 speed 5 intellect 4\ndamage c 10\nintrude c accept")


@pytest.mark.parametrize("healing", ["treat c might difficulty 2 effort 1", "use balm might"])
def test_the_last_points_can_pay_for_healing_oneself(failing, healing):
    failing.play(f"ability c balm cost 4 intellect heals 1d6\ndice d20 10\ndice d6 2\nc {healing}")
    assert failing["c"]["pools"] == {"might": 2, "speed": 0, "intellect": 0}
    assert "C is dead." not in failing.transcript


def test_a_reroll_saves_one_who_spent_the_last_points_on_healing(failing):
    failing.play("dice d20 2 10\nc treat c might difficulty 3 effort 1")
    assert failing.transcript.count("C is dead.") == 1
    assert failing.play("c reroll")["c"]["pools"]["might"] == 3


def test_an_ability_does_not_heal_the_dead(failing):
    failing.play("damage c 4\nability a balm cost 1 intellect heals 1d6")
    assert "C is dead" in failing.refusal("a use balm on c")


@pytest.mark.parametrize("moving_on", ["next", "end", "new-day"])
def test_a_reroll_and_a_free_intrusion_lapse_when_play_moves_on(table, moving_on):
    table.play(f"intrude a accept\ndice d20 1 12\nstart\n{moving_on}")
    assert "no roll" in table.refusal("a reroll")
    assert table.play("intrude a accept")["a"]["brownie_points"] == 2


def test_spending_an_effect_accepts_the_roll(table):
    table.play("intrude a accept\ndice d20 19\na task might difficulty 3\na effect bonus")
    assert "no roll" in table.refusal("a reroll")


def test_an_ability_is_paid_for_on_a_move_that_needs_no_roll(table):
    table.play("a move 30 cost 2")
    assert (table.result["cost"], table.result["natural"], table["a"]["pools"]["speed"]) == (2, None, 8)
