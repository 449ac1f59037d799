"""A minute is 10 rounds, and an hour 600."""


def test_time_passing_says_what_ran_out(table):
    table.play("condition a blessed 10 minutes\ncondition b warded 1 hour")
    assert table.play("pass 10 minutes").transcript == ["10 minutes pass.", "A no longer has blessed."]
    assert table["b"]["effects"] == [{"name": "warded", "rounds": 500}]
    assert table.state["clock"] == 100


def test_rounds_move_the_clock_and_effects_and_wounds_outlast_the_fight(fight):
    fight.play("condition a blessed 1 minute\ndamage a 4\nnext\nnext\nnext\nnext\nend\nstart")
    assert fight.state["clock"] == 2
    assert fight["a"]["effects"] == [{"name": "blessed", "rounds": 8}]
    assert fight["a"]["pools"]["might"] == 6


def test_rests_side_by_side_take_the_time_of_the_longest(table):
    table.play("condition foe asleep 5 minutes\na rest 2 might")
    assert table.transcript[-2:] == ["10 minutes pass.", "Foe no longer has asleep."]
    assert table.play("b rest 2 might").state["clock"] == 100
    assert table.play("b rest might").state["clock"] == 700


def test_a_rest_after_a_task_takes_time_of_its_own(table):
    assert table.play("a rest 2 might\na task might difficulty 1\nb rest 2 might").state["clock"] == 200


def test_a_night_takes_the_rests_that_are_left_and_begins_a_new_day(table):
    table.play("dice d6 1\na rest might\ndamage a 9\ndice d6 1 2 2\nrest")
    assert table["a"]["pools"]["might"] == 1 + 5 + 3
    assert table["a"]["rests_used"] == 0
    assert table.state["clock"] == 1 + 100 + 600 + 4800


def test_a_night_that_cannot_mend_everything_leaves_the_choice_to_the_player(table):
    table.play("damage a 15\ndice d6 1 1 1 1\nrest")
    assert (table["a"]["recovery"], table["a"]["track"]) == (8, "impaired")
    assert table.play("a recover might 8")["a"]["track"] == "hale"


def test_the_unhurt_sleep_eight_hours_and_roll_nothing(table):
    assert table.play("rest").transcript == ["A night's rest.", "A new day begins."]
    assert table.state["clock"] == 4800


def test_nobody_sleeps_in_an_encounter(fight):
    assert "middle of an encounter" in fight.refusal("rest")


def test_a_secret_check_counts_skill_asks_nobody_and_leaves_no_effect(table):
    table.attended = True
    table.play("skill b perception trained\ndice real party")
    table.play("check party intellect difficulty 3 skill perception secret")
    assert not table.reply.questions
    table.play("dice d20 1 6\ncheck party intellect difficulty 3 skill perception secret")
    assert table.result == {"succeeded": ["b"]}
    assert "no roll to take again" in table.refusal("a reroll")


def test_an_open_check_is_an_ordinary_task_for_each(table):
    assert table.play("dice d20 19 8\ncheck party speed difficulty 3").result == {"succeeded": ["a"]}
    table.play("a effect faster")


def test_a_night_also_places_the_points_that_still_waited(table):
    table.play("damage a 14\ndice d6 6 1 1 1\na rest\nrest")
    assert (table["a"]["pools"], table["a"]["recovery"]) == ({"might": 7, "speed": 6, "intellect": 10}, 6)
    table.play("undo\nheal a 1\nrest")
    assert (table["a"]["pools"], table["a"]["recovery"]) == (table["a"]["max_pools"], 0)
