import pytest


@pytest.fixture
def hulk(game):
    return game.add("hulk", "dummy")


def harm(game):
    return 200 - game["hulk"]["hp"], game["hulk"]["nonlethal"]


def test_a_fall_deals_a_die_for_each_ten_feet_and_leaves_one_prone(hulk):
    hulk.play("dice d6 1 2 3\nfall hulk 35")
    assert harm(hulk) == (6, 0)
    assert "prone" in hulk["hulk"]["conditions"]


def test_a_good_landing_takes_ten_feet_off_and_softens_the_next(hulk):
    assert harm(hulk.play("dice d20 15\ndice d6 2 5\nfall hulk 30 jumping")) == (5, 2)


def test_water_takes_twenty_feet_off_and_softens_twenty_more(hulk):
    assert harm(hulk.play("dice d3 1 2\ndice d6 6\nfall hulk 50 water")) == (6, 3)


def test_each_hour_of_cold_raises_the_dc(hulk):
    hulk.play("dice d20 15 15\ndice d6 4\nhazard hulk cold\nhazard hulk cold")
    assert harm(hulk) == (0, 4)
    assert "fatigued" in hulk["hulk"]["conditions"]


def test_armor_makes_heat_harder_to_bear(game):
    game.add("guard", "guard").play("dice d20 14\ndice d4 3\nhazard guard heat")
    assert game["guard"]["nonlethal"] == 3


def test_one_on_fire_burns_until_a_reflex_save(hulk):
    assert harm(hulk.play("dice d20 14 14 15\ndice d6 2 3\nhazard hulk fire\npass 5 rounds")) == (5, 0)


def test_lava_burns_on_for_half_as_much(hulk):
    assert harm(hulk.play("dice d3 2\ndice d6 3 3 1 1\nhazard hulk lava\npass 5 rounds")) == (8, 0)


def test_two_rounds_of_choking_on_smoke_hurt(hulk):
    assert harm(hulk.play("dice d20 2 2\ndice d6 4\nhazard hulk smoke\nhazard hulk smoke")) == (0, 4)


def test_breath_lasts_twice_constitution_and_then_a_failed_check_kills_in_three_rounds(hulk):
    hulk.play("air hulk off\ndice d20 10 10\npass 21 rounds")
    assert hulk["hulk"]["hp"] == 200
    assert hulk.play("pass 1 rounds")["hulk"]["hp"] == 0
    assert "dying" in hulk.play("pass 1 rounds")["hulk"]["conditions"]
    assert "dead" in hulk.play("pass 1 rounds")["hulk"]["conditions"]


@pytest.mark.parametrize(("how", "healed"), [("", 4), ("bed", 8), ("tended", 8), ("bed tended", 16)])
def test_rest_heals_by_hit_dice(hulk, how, healed):
    assert harm(hulk.play(f"damage hulk 20\nrest {how}")) == (20 - healed, 0)


def test_nonlethal_damage_fades_by_hit_dice_each_hour(hulk):
    assert harm(hulk.play("damage hulk 10 nonlethal\npass 2 hours")) == (0, 2)
