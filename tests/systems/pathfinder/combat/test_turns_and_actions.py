import pytest

from tests.systems.pathfinder.sparring import duel


def trio(game):
    return game.play("add a ac 10 hp 9 init 1\nadd b ac 10 hp 9 init 5\nadd c ac 10 hp 9 init 1")


def test_a_tie_goes_to_the_modifier_and_then_to_a_roll_off(game):
    assert trio(game).play("dice d20 14 10 14 3 17\nstart").state["order"] == ["b", "c", "a"]


def test_a_group_shares_one_roll(game):
    game.play("add a ac 10 hp 9\nadd guard.txt as g count 2\ndice d20 11 10\nstart")
    assert game.state["order"] == ["g1", "g2", "a"]


def test_each_is_flat_footed_until_its_first_turn(game):
    assert duel(game, "dummy", "guard", "")["b"]["ac"]["normal"] == 16
    assert game.play("next")["b"]["ac"]["normal"] == 18


def test_only_the_aware_act_in_a_surprise_round_and_only_once(game):
    trio(game).start("surprise b").play("b do open-door")
    assert "surprise round" in game.refusal("b total-defense")
    assert (game.play("next").state["round"], game.state["turn"]) == (1, "a")


def test_a_latecomer_is_flat_footed_and_moves_no_turn(game):
    duel(game, "guard").play("dice d20 10\nadd c ac 10 hp 9\ninitiative c 99")
    assert (game.state["turn"], game["c"]["conditions"]) == ("a", ["flat-footed"])
    assert game.play("next\nnext").state["turn"] == "c"


def test_the_dead_take_no_turn_and_what_began_on_their_count_still_ends(game):
    trio(game).start().play("next\ncondition c shaken 1 round\ncondition b dead\nnext\nnext")
    assert game["c"]["conditions"] == ["shaken"]
    assert (game.play("next").state["turn"], game["c"]["conditions"]) == ("c", [])


def test_removing_the_acting_creature_passes_the_turn(game):
    assert trio(game).start().play("remove a").state["turn"] == "b"
    assert game.play("remove all").state["round"] == 0


def test_the_dead_can_be_swept_away(game):
    assert list(trio(game).play("damage b 30\nremove dead").state["creatures"]) == ["a", "c"]


def test_a_delayer_keeps_its_new_place(game):
    trio(game).start().play("a delay\nnext\na act")
    assert (game.state["turn"], game.state["order"]) == ("a", ["b", "a", "c"])


def test_wounds_and_conditions_outlast_the_encounter(game):
    duel(game, "guard").play("damage a 3\ncondition a sickened 1 minute\na total-defense\nend")
    assert (game["a"]["hp"], game["a"]["conditions"], game["a"]["ac"]["normal"]) == (17, ["sickened"], 18)


@pytest.mark.parametrize(
    ("spent", "left"),
    [
        ("standard", ["move", "swift"]),
        ("move", ["standard", "move", "swift"]),
        ("full-round", ["swift"]),
        ("immediate", ["full-round", "standard", "move"]),
        ("free", ["full-round", "standard", "move", "swift"]),
    ],
)
def test_a_turn_holds_a_standard_a_move_and_a_swift_action(game, spent, left):
    assert duel(game, "guard").play(f"a spend {spent}")["a"]["actions"] == left


def test_an_immediate_action_takes_the_next_swift_one(game):
    assert "immediate" in duel(game, "guard").play("b spend immediate").refusal("b spend immediate")
    assert "swift" not in game.play("next")["b"]["actions"]


def test_the_flat_footed_have_no_immediate_action_but_may_speak(game):
    assert "flat-footed" in duel(game, "guard", how="").refusal("b spend immediate")
    assert game.play("b do speak").transcript == ["B speaks."]


def test_the_staggered_can_spread_a_full_round_action_over_two_turns(game):
    duel(game, "guard").play("condition a staggered")
    assert "only one" in game.refusal("a do light-torch")
    game.play("a start-full-round\nnext\nnext")
    assert "only one" in game.refusal("a full-attack b")
    assert game.play("a do light-torch")["a"]["actions"] == ["swift"]


@pytest.mark.parametrize(("action", "hp"), [("open-door", 200), ("move-heavy-object", 197)])
def test_the_table_says_which_actions_provoke(game, action, hp):
    assert duel(game, "dummy", "guard").play(f"dice d20 10\ndice d8 1\na do {action}")["a"]["hp"] == hp


def test_real_dice_are_asked_for_as_faces_or_totals(game):
    duel(game, "guard").play("dice real party")
    for command in ("a attack b", "answer {} total 14", "answer {} 6"):
        asked = game.reply.questions[0].id if game.reply.questions else ""
        game.reply = game.campaign.run(command.format(asked), attended=True)
    assert game["b"]["hp"] == 192
