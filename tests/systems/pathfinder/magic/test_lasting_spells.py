import pytest


@pytest.fixture
def duel(game):
    game.add("mage", "tower_mage", "side party at 0,0")
    game.add("foe", "dummy", "side foes at 8,0")
    return game.add("rival", "tower_mage", "side foes at 0,12").start()


def effects(game, who):
    return {each["name"]: each["rounds"] for each in game[who]["effects"]}


def zones(game):
    return [zone.cause.name for zone in game.campaign.state.zones]


def test_a_cloud_calls_for_a_save_as_it_is_cast_and_on_each_of_its_casters_turns(duel):
    duel.play("dice d20 20 1\nmage cast stinking cloud 8,0\nnext\nnext")
    assert "nauseated" not in duel["foe"]["conditions"]
    duel.play("next")
    assert "nauseated" in duel["foe"]["conditions"]


def test_walking_into_a_cloud_calls_for_a_save(duel):
    duel.play("mage cast stinking cloud 15,0\nnext\ndice d20 1\nfoe move 12,0")
    assert "nauseated" in duel["foe"]["conditions"]


def test_a_spell_of_concentration_ends_with_the_first_turn_that_neglects_it(duel):
    duel.play("mage cast detect magic\nnext\nnext\nnext\nmage concentrate\nnext\nnext\nnext")
    assert "detect magic" in effects(duel, "mage")
    duel.play("next")
    assert effects(duel, "mage") == {}


def test_ceasing_to_concentrate_ends_the_spell(duel):
    duel.play("mage cast detect magic\nmage cease")
    assert effects(duel, "mage") == {}


def test_a_spell_that_outlasts_concentration_counts_from_the_last_turn_spent_on_it(duel):
    duel.play("force mage cast minor image\nnext\nnext\nnext\nmage concentrate\nnext\nnext\nnext\nnext\nnext")
    assert "minor image" in [*effects(duel, "mage"), *zones(duel)]
    duel.play("next")
    assert "minor image" not in [*effects(duel, "mage"), *zones(duel)]


def test_dispel_magic_ends_the_highest_spell_that_its_check_beats(duel):
    duel.play("apply blur to foe cl 12\napply haste to foe cl 6\ndice d20 10\nmage cast dispel magic foe")
    assert list(effects(duel, "foe")) == ["blur"]


def test_dispel_magic_may_name_its_spell(duel):
    duel.play("apply blur to foe cl 12\napply haste to foe cl 6\ndice d20 20")
    duel.play("mage cast dispel magic foe choosing haste")
    assert list(effects(duel, "foe")) == ["blur"]


@pytest.mark.parametrize(("die", "left"), [(10, ["stinking cloud"]), (11, [])])
def test_dispel_magic_at_an_area_needs_eleven_and_its_caster_level(duel, die, left):
    duel.play(f"mage cast stinking cloud 8,12\nnext\nnext\ndice d20 {die}\nrival cast dispel magic 8,12")
    assert zones(duel) == left


def test_greater_dispel_magic_at_a_square_takes_a_spell_from_all_in_the_burst(duel):
    duel.play("place rival 9,1\napply haste to foes\ndice d20 10\nforce mage cast greater dispel magic 8,0")
    assert effects(duel, "foe") == effects(duel, "rival") == {}


def test_the_same_spell_counters_once_it_is_identified(duel):
    duel.play("mage ready counterspell rival\nnext\nnext\ndice d20 2\nrival cast fireball 0,0")
    assert duel.result["success"] is False
    assert duel["mage"]["hp"] == 50


def test_without_spellcraft_only_dispel_magic_counters_and_it_takes_a_check(duel):
    duel.play("mage ready counterspell rival\nnext\nnext\ndice d20 1 10\nrival cast fireball 0,0")
    assert duel.result["success"] is True


def test_only_a_dismissible_spell_is_dismissed(duel):
    duel.play("mage cast blur\nnext\nnext\nnext\nmage dismiss blur")
    assert effects(duel, "mage") == {}
    assert "not a spell that can be dismissed" in duel.refusal("mage dismiss haste")


def test_the_gm_ends_a_spell_everywhere(duel):
    duel.play("apply haste to all\ndispel haste")
    assert effects(duel, "foe") == effects(duel, "mage") == {}


def test_a_summoned_creature_comes_after_a_round_and_goes_when_its_time_is_up(duel):
    duel.play('force mage cast summon monster i summon "Straw Hulk" 2,2\nnext\nnext\nnext')
    assert len(duel.state["creatures"]) == 4
    duel.play("pass 9 rounds")
    assert len(duel.state["creatures"]) == 3
