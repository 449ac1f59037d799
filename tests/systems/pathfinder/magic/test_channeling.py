import pytest


@pytest.fixture
def crypt(game):
    game.add("priest", "shrine_priest", "side party at 0,0")
    game.add("walker", "crypt_walker", "side foes at 1,0")
    game.add("imp", "ember_imp", "side foes at 0,3")
    return game.add("friend", "dummy", "side party at 6,0").start()


def test_selective_channeling_leaves_out_as_many_as_the_charisma_modifier(crypt):
    crypt.play("damage imp 10\ndamage friend 10")
    assert "Charisma" in crypt.refusal("priest channel heal excluding imp friend")
    crypt.play("dice d6 1 2 3\npriest channel heal excluding imp")
    assert (crypt["imp"]["hp"], crypt["friend"]["hp"]) == (30, 196)


def test_channel_resistance_helps_the_save_for_half(crypt):
    crypt.play("dice d20 7\ndice d6 3 3 3\npriest channel harm")
    assert crypt["walker"]["hp"] == 26


def test_channeling_is_counted_by_the_day(crypt):
    crypt.play("end\n" + "priest channel heal\n" * 4)
    assert "today" in crypt.refusal("priest channel heal")
    crypt.play("rest\npriest channel heal")


def test_turned_undead_take_no_damage_and_do_not_attack(crypt):
    crypt.play("dice d20 6\npriest channel turn\nnext")
    assert crypt["walker"]["hp"] == 30
    assert "cannot attack" in crypt.refusal("walker attack priest")


def test_commanded_undead_change_sides(crypt):
    assert "Command Undead" in crypt.refusal("priest channel command")
    crypt.play("dice d20 6\nforce priest channel command")
    assert crypt["walker"]["side"] == "party"


def test_channel_smite_adds_the_channel_to_a_hit(crypt):
    crypt.play("dice d20 10 2\ndice d6 1 2 2 2\npriest attack walker channel-smite")
    assert crypt["walker"]["hp"] == 23


def test_alignment_channel_harms_only_outsiders_of_that_subtype(crypt):
    crypt.play("dice d20 2\ndice d6 2 2 2\npriest channel harm outsiders evil")
    assert (crypt["imp"]["hp"], crypt["walker"]["hp"]) == (34, 30)
