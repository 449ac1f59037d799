import pytest


@pytest.fixture
def hulk(game):
    return game.add("hulk", "dummy")


def lost(game, ability):
    return game.campaign.state.creatures["hulk"].sheet.ability_loss("damage", ability)


def afflicted(game):
    return any(effect.course for effect in game.campaign.state.creatures["hulk"].effects)


def test_a_poison_strikes_at_once_and_then_once_for_each_round_of_its_frequency(hulk):
    hulk.play("dice d20 1 1 1 1 1 1\nafflict hulk greenblood oil\npass 10 rounds")
    assert (lost(hulk, "con"), afflicted(hulk)) == (5, False)


def test_the_next_save_comes_on_the_victims_next_turn(game):
    game.add("guard", "guard").add("hulk", "dummy").start()
    game.play("dice d20 1 1\nafflict hulk greenblood oil\nnext")
    assert lost(game, "con") == 2


def test_a_cure_needs_its_saves_in_a_row(hulk):
    hulk.play("dice d20 1 20 1 20\nafflict hulk purple worm poison\npass 3 rounds")
    assert afflicted(hulk)
    hulk.play("dice d20 20\npass 1 rounds")
    assert not afflicted(hulk)


def test_three_doses_add_four_to_the_dc_and_double_the_time(hulk):
    hulk.play("dice d20 1 1 1\n" + "afflict hulk medium spider venom\n" * 3)
    (course,) = [effect.course for effect in hulk.campaign.state.creatures["hulk"].effects if effect.course]
    assert (course.dc, course.left) == (18, 8)


def test_a_poison_with_an_onset_does_nothing_until_then(hulk):
    hulk.play("dice d20 1 1\ndice d2 2\nafflict hulk arsenic\npass 9 minutes")
    assert lost(hulk, "con") == 0
    hulk.play("pass 1 minutes")
    assert lost(hulk, "con") == 2


def test_damage_from_a_disease_does_not_heal_by_rest_while_it_lasts(hulk):
    hulk.play("dice d20 1 1\ndice d3 1\ndice d6 4\nafflict hulk red ache\npass 1 days\nrest")
    assert lost(hulk, "str") == 4
    hulk.play("dice d20 20 20\npass 2 days\nrest")
    assert lost(hulk, "str") == 3


def test_undead_are_immune_to_poison(game):
    game.add("walker", "crypt_walker").play("afflict walker arsenic")
    assert game.transcript == ["Crypt Walker is immune to arsenic."]


def test_a_healer_who_beats_the_dc_adds_four_to_the_save(hulk):
    hulk.add("priest", "shrine_priest").play("dice d20 1 3 9\nafflict hulk greenblood oil")
    hulk.play("priest treat hulk poison\npass 1 rounds")
    assert (lost(hulk, "con"), afflicted(hulk)) == (1, False)
