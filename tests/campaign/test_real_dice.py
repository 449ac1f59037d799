"""Commands that wait for a person."""

import pytest

from roundkeeper.games.campaign import Campaign


@pytest.fixture
def duel(game):
    # The guard's turn: battleaxe +5 (1d8+2). The ogre has AC 15 and 40 hp.
    game.add("guard", "guard", "side party").add("ogre", "ogre").start().play("dice real all")
    game.attended = True
    return game


def open_questions(game):
    return [(each.who, each.dice, each.bonus) for each in game.campaign.questions]


def test_an_attack_with_real_dice_takes_a_face_for_each_roll(duel):
    assert open_questions(duel.play("guard attack ogre")) == [("guard", "1d20", 5)]
    assert open_questions(duel.play("10")) == [("guard", "1d8", 2)]
    assert duel["ogre"]["hp"] == 40
    assert duel.play("6")["ogre"]["hp"] == 32


def test_a_called_total_has_its_bonus_in_it_already(duel):
    assert duel.play("guard attack ogre\ntotal 15\ntotal 6")["ogre"]["hp"] == 34


def test_a_sum_of_dice_gets_the_flat_amount_added(duel):
    assert duel.play("roll 3d6+2\n11").result["total"] == 13


def test_only_those_named_roll_real_dice(duel):
    duel.play("dice real party\nsave all will dc 10")
    assert open_questions(duel) == [("guard", "1d20", 1)]


def test_a_queued_face_is_used_without_asking(duel):
    assert duel.play("dice d20 7\nguard save will dc 10").result["total"] == 8


def test_a_script_asks_nobody(duel):
    duel.attended = False
    assert duel.play("guard attack ogre").reply.logged


def test_a_batch_is_asked_together_and_answered_in_any_order(duel):
    first, second = duel.play("save all will dc 10").campaign.questions
    assert duel.play(f"answer {second.id} 3").campaign.questions == [first]
    duel.play(f"answer {first.id} 12")
    assert "12 + 1 = 13" in duel.transcript[0]
    assert "3 + 2 = 5" in duel.transcript[1]


def test_several_questions_can_be_named_and_those_answered_already_are_passed_over(duel):
    first, second = duel.play("save all will dc 10").campaign.questions
    duel.play(f"answer {first.id} 12")
    duel.play(f"answer {first.id},{second.id} 3")
    assert "12 + 1 = 13" in duel.transcript[0]
    assert "3 + 2 = 5" in duel.transcript[1]


def test_all_of_a_batch_can_be_left_to_the_generator(duel):
    assert duel.play("save all will dc 10\nanswer all roll").reply.logged


def test_a_second_answer_to_one_question_is_refused(duel):
    first, second = duel.play("save all will dc 10").campaign.questions
    duel.play(f"answer {first.id} 12")
    assert duel.refusal(f"answer {first.id} 20").endswith(f"may be answered already. Open: {second.id}.")


def test_an_answer_to_a_cancelled_command_does_not_land_on_its_repetition(duel):
    (stale,) = duel.play("guard attack ogre").campaign.questions
    assert "is not open" in duel.play("cancel\nguard attack ogre").refusal(f"answer {stale.id} 20")


def test_an_answer_with_nothing_waiting_is_refused(duel):
    assert duel.refusal("answer q1-1 20") == "No command waits for an answer."


def test_an_answer_that_does_not_fit_leaves_the_question_open(duel):
    assert "cannot show 21" in duel.play("guard attack ogre").refusal("21")
    assert open_questions(duel) == [("guard", "1d20", 5)]


def test_only_commands_that_change_nothing_run_while_one_waits(duel):
    duel.play("guard attack ogre\nshow\nhelp\nexplain ogre ac")
    assert "still waits for an answer" in duel.refusal("damage ogre 1")


@pytest.mark.parametrize("word", ["cancel", "undo"])
def test_a_dropped_command_changes_nothing(duel, word):
    before = duel.campaign.state
    assert duel.play(f"guard attack ogre\n15\n{word}").transcript[-1] == "Cancelled: guard attack ogre"
    assert (duel.campaign.state, duel.campaign.waiting) == (before, None)


def test_a_waiting_command_outlives_a_restart_with_its_generated_dice(tmp_path):
    with Campaign(tmp_path / "game") as campaign:
        for line in ("add a ac 9 hp 9 will 0", "add b ac 9 hp 9 will 0", "dice real b"):
            campaign.run(line)
        asked = campaign.run("save all will dc 10", attended=True)
    with Campaign(tmp_path / "game") as campaign:
        assert campaign.questions == asked.questions
        assert campaign.so_far()[1] == asked.lines
        generated, typed = campaign.run("17").lines
    assert [generated] == asked.lines
    assert "17 + 0 = 17" in typed.text
