import pytest

from roundkeeper.engine.common import GM
from roundkeeper.engine.events import State
from roundkeeper.engine.questions import Answer, Waiting
from roundkeeper.engine.table import Table
from roundkeeper.engine.totals import Total


def table_with(tape=None, attended=False, **state):
    return Table(State(**state), None, seed="1", tape=tape, attended=attended)


def test_each_die_size_has_its_own_queue_and_then_the_generator():
    table = table_with(dice={6: (5,), 20: (11, 2)})
    assert table.roll(GM, "test", "1d20+1d6", Total.flat("luck", 1)).value == 17
    assert table.state.dice == {6: (), 20: (2,)}
    assert 1 <= table.roll(GM, "test", "1d6").value <= 6


def test_a_called_total_has_no_natural_and_spends_no_die():
    table = table_with(dice={20: (11,)})
    rolled = table.roll(GM, "test", "1d20", Total.flat("luck", 1), called=20)
    assert (rolled.value, rolled.natural, table.state.dice) == (20, None, {20: (11,)})


def test_with_nobody_to_ask_a_choice_is_its_first_option():
    assert table_with().ask(GM, "door", "Which door?", ["left", "right"]) == "left"


def test_a_secret_roll_asks_nobody():
    table = table_with(attended=True, real_dice=frozenset(["all"]))
    with table.in_secret():
        table.roll(GM, "test", "1d20")
    with pytest.raises(Waiting):
        table.roll(GM, "test", "1d20")


def test_a_step_that_waits_does_not_hand_its_dice_to_the_next_step():
    def two_steps(table, seen):
        def step(name):
            if name == "first":
                table.ask(GM, "door", "Which door?", ["left", "right"])
            seen[name] = table.roll(GM, "damage", "9d100").value

        table.each(["first", "second"], step)

    paused, early, late, straight = table_with(attended=True), {}, {}, {}
    with pytest.raises(Waiting) as waiting:
        two_steps(paused, early)
    two_steps(table_with(paused.tape | {waiting.value.questions[0].key: Answer(choice="left")}, True), late)
    two_steps(table_with(), straight)
    assert late == straight
    assert early == {"second": late["second"]}
