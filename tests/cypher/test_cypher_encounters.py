import pytest


def test_those_who_win_initiative_act_before_the_opponents(fight):
    assert (fight.state["order"], fight.state["turn"], fight.state["round"]) == (["a", "foe", "b"], "a", 1)


def test_initiative_is_against_the_highest_level_and_takes_effort(table):
    table.play("add boss level 5\ndice d20 12 14\na initiative effort 1\nstart")
    assert (table.state["order"], table["a"]["pools"]["speed"]) == (["a", "foe", "boss", "b"], 7)


def test_a_character_performs_one_task_a_round_and_defends_freely(fight):
    fight.play("dice d20 10 12 12\na task might difficulty 2\na defend foe speed\na defend foe speed")
    assert "already performed a task" in fight.refusal("a attack foe might damage 4")
    fight.play("next\nnext\nnext\na attack foe might damage 4")
    assert fight.state["round"] == 2


def test_nobody_acts_on_the_wrong_side_of_the_opponents(fight):
    assert "It is A's turn" in fight.refusal("b task might difficulty 2")


def test_an_ability_allows_a_second_task(fight):
    fight.play(
        "grant a never still\ndice d20 10 10\na task might difficulty 2\na use quicken\na task might difficulty 2"
    )
    assert (fight["a"]["tasks_left"], fight["a"]["pools"]["speed"]) == (0, 6)


@pytest.mark.parametrize(
    ("feet", "tasks_left", "difficulty"), [(10, 1, 0), (11, 0, 0), (50, 0, 0), (51, 0, 4), (100, 0, 4)]
)
def test_a_move_is_free_then_a_task_then_a_roll(fight, feet, tasks_left, difficulty):
    fight.play(f"a move {feet}")
    assert (fight["a"]["tasks_left"], fight.result["difficulty"]) == (tasks_left, difficulty)


def test_nobody_moves_over_100_feet(table):
    assert "100 feet in a round at most" in table.refusal("a move 101")


def test_an_impressed_opponent_loses_one_turn(fight):
    fight.play("dice d20 20\na task intellect difficulty 4\na effect impress foe\nnext")
    assert fight.state["turn"] == "b"
    assert fight.play("next\nnext").state["turn"] == "foe"


def test_an_effect_runs_down_with_its_bearers_turns(fight):
    assert fight.play("condition foe dazzled 1 round\nnext")["foe"]["effects"]
    assert not fight.play("next")["foe"]["effects"]


def test_the_defeated_and_the_removed_lose_their_place(fight):
    assert fight.play("damage foe 40\nnext").state["turn"] == "b"
    assert fight.play("remove b").state["turn"] == "a"
    assert fight.play("remove a").state["round"] == 0


def test_an_opponent_is_known_by_its_level_alone(table):
    table.play("add rat level 2 count 2")
    assert (table["rat2"]["health"], table["rat2"]["damage"]) == (6, 2)


def test_damage_to_a_named_pool_spills_in_the_usual_order(table):
    table.play("armor a 1\ndamage a 14 intellect")
    assert table["a"]["pools"] == {"might": 7, "speed": 10, "intellect": 0}


def test_armor_against_one_kind_adds_for_that_kind_alone(table):
    table.play("armor a 1\narmor a 2 against fire\nadd imp level 4 damage 5 kind fire\ndice d20 2")
    assert table.play("damage a 4 cold").result["damage"] == 3
    assert table.play("a defend imp speed").result["damage"] == 2


def test_the_debilitated_act_unless_a_house_rule_stops_them(table):
    table.play("damage a 20\ndice d20 10\na task intellect difficulty 2\nhouse debilitated-can-act off\na move 10")
    assert "can only crawl" in table.refusal("a task intellect difficulty 2")


def test_the_dead_neither_act_nor_rest(table):
    table.play("damage a 30")
    assert table.refusal("a task might difficulty 1") == table.refusal("a rest might") == "A is dead."


def test_stacked_rests_add_their_times_and_fill_the_pools_named(table):
    table.play("damage a 18\ndice d6 4 4 1\na rest 3 speed might")
    assert (table["a"]["pools"], table.result["minutes"]) == ({"might": 4, "speed": 10, "intellect": 10}, 70)
    assert "1 rest left" in table.refusal("a rest 2 might")
    assert table.play("house fourth-rest-hours 10\na rest might").result["minutes"] == 600


def test_a_player_divides_a_rest_after_seeing_it(table):
    table.play("damage a 18\ndice d6 4\na rest")
    assert "5 points" in table.refusal("a recover might 6")
    assert table.play("a recover might 2 speed 3")["a"]["pools"] == {"might": 2, "speed": 5, "intellect": 10}


def test_only_the_first_rest_fits_in_an_encounter(fight):
    assert fight.play("a rest might")["a"]["tasks_left"] == 0
    assert "takes 10 minutes" in fight.play("next\nnext\nnext").refusal("a rest might")


def test_skill_and_abilities_heal(table):
    table.play("grant b mender\ndamage a 9\ndice d20 6\ndice d6 2\nb treat a might difficulty 4")
    assert table["a"]["pools"]["might"] == 5
    table.play("b use knit on a might")
    assert (table["a"]["pools"]["might"], table["b"]["pools"]["intellect"]) == (8, 7)
