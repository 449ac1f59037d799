import pytest


@pytest.fixture
def duel(game):
    game.add("mage", "tower_mage", "side party at 0,0")
    return game.add("foe", "dummy", "side foes at 8,0")


def test_a_potion_works_at_the_lowest_caster_level_and_is_used_up(duel):
    duel.play("damage mage 10\ndice d8 4\nmage drink potion")
    assert duel["mage"]["hp"] == 45
    assert "left" in duel.refusal("mage drink potion")


def test_a_potion_can_be_fed_to_the_dying(duel):
    duel.play("place foe 1,0\ndamage foe 203\ndice d8 4\nmage feed foe potion")
    assert duel["foe"]["hp"] == 2


def test_a_wand_has_its_own_caster_level_and_runs_out(duel):
    duel.play("dice d4 1 1 2 2\nmage activate wand foe\nmage activate wand foe")
    assert duel["foe"]["hp"] == 190
    assert "0 charges" in duel.refusal("mage activate wand foe")


def test_a_scroll_above_the_readers_level_takes_a_check_and_is_kept_on_a_failure(duel):
    duel.play("dice d20 2 10\nmage read scroll foe")  # 11 against DC 12
    assert duel.result["success"] is False
    duel.play("dice d20 3\nmage read scroll foe")
    assert (duel.result["success"], duel.result["caster_level"], duel.result["dc"]) == (True, 11, 17)


def test_a_staff_knows_its_spells_and_uses_its_wielders_level(duel):
    duel.play("mage activate staff for fireball 9,1")
    assert (duel.result["caster_level"], duel.result["dc"]) == (9, 17)
    assert duel.transcript[-1] == "The staff of fire has 8 charges left."
    assert "burning hands, fireball, wall of fire" in duel.refusal("mage activate staff for haste mage")


def test_a_staff_regains_one_charge_a_day(duel):
    duel.play("mage activate staff for fireball 9,1\nmage recharge staff")
    assert "The staff of fire has 9 charges." in duel.transcript
    assert "today" in duel.refusal("mage recharge staff")
