import pytest

from tests.systems.pathfinder.combat.drill_yard import ARCHER, GIANT, PIKEMAN, feats, muster, told

DARKVISION = {"senses": "darkvision 60 ft.; "}


def swing(game, options=""):
    """Ann's attack on Orc with a 2 on the die, which shows her bonus and the AC."""
    game.play(f"dice d20 2\nann attack orc {options}")
    return next(line for line in game.transcript if line.startswith("Ann attacks Orc"))


@pytest.mark.parametrize(
    ("paint", "ac"),
    [
        ("wall 5,0", 16),
        ("terrain low-wall 5,0", 16),
        ("terrain low-wall 1,0", 12),
        ("terrain partial-cover 5,0", 14),
        ("terrain partial-cover 6,0", 14),
        ("terrain improved-cover 5,0", 20),
        ("terrain improved-cover 0,0", 12),
        ("terrain tree 6,0", 14),
        ("terrain tree 5,0", 12),
    ],
)
def test_painted_cover_has_its_degree(game, paint, ac):
    muster(game, ann=("0,0", ARCHER), orc="6,0").play(paint)
    assert f"AC {ac}" in swing(game)


@pytest.mark.parametrize(("word", "ac"), [("partial-cover", 14), ("cover", 16), ("improved-cover", 20)])
def test_without_a_map_the_gm_names_the_cover(game, word, ac):
    assert f"AC {ac}" in swing(muster(game, ann=None, orc=None), word)


def test_a_diagonal_wall_gives_total_cover(game):
    muster(game, ann=("0,3", ARCHER), orc="6,3").play("wall " + " ".join(f"{n},{n}" for n in range(-9, 15)))
    assert "total cover" in game.refusal("ann attack orc")


def test_a_corner_gives_cover_in_melee(game):
    assert "AC 16" in swing(muster(game, ann="0,0", orc="1,1").play("wall 1,0"))


def test_long_reach_finds_a_way_round_a_corner(game):
    assert "AC 12" in swing(muster(game, ann=("-1,-1", GIANT), orc="1,1").play("wall 1,0"))


def test_a_friend_in_front_gives_soft_cover_against_a_reach_weapon(game):
    assert "AC 16" in swing(muster(game, ann=("0,0", PIKEMAN), bo="1,0", orc="2,0"))


def test_improved_precise_shot_ignores_cover_and_the_melee(game):
    muster(game, ann=("0,0", feats("Precise Shot, Improved Precise Shot", ARCHER)), bo="4,0", orc="5,0")
    assert "2 + 5 = 7 against AC 12" in swing(game)


@pytest.mark.parametrize(("kind", "space", "bonus"), [("Large", 10, 1), ("Huge", 15, 3), ("Gargantuan", 20, 5)])
def test_shooting_into_melee_is_easier_at_a_much_larger_target(game, kind, space, bonus):
    giant = {"kind": f"{kind} humanoid (giant)", "more": f"Space {space} ft.; Reach {space} ft."}
    assert f"2 + {bonus} " in swing(muster(game, ann=("0,0", ARCHER), bo="9,-1", orc=("9,0", giant)))


def test_far_shot_halves_the_range_penalty(game):
    assert "2 + 3 " in swing(muster(game, ann=(None, feats("Far Shot", ARCHER)), orc=(None, ARCHER)), "range 205")


@pytest.mark.parametrize(("bo", "bonus"), [("3,1", 8), ("3,0", 8), ("3,2", 6), ("2,2", 6), (("3,1", ARCHER), 6)])
def test_flanking_a_large_creature_takes_opposite_borders_and_a_threat(game, bo, bonus):
    assert f"2 + {bonus} " in swing(muster(game, ann="0,0", bo=bo, orc=("1,0", GIANT)))


def test_nobody_flanks_through_a_wall(game):
    muster(game, ann="0,0", bo=("3,0", PIKEMAN), orc="1,0").play("wall 2,-3 to 2,3")
    assert "2 + 6 " in swing(game)


def test_an_invisible_attacker_gets_two_and_denies_dexterity(game):
    assert "2 + 8 = 10 against AC 10" in swing(
        muster(game, ann=None, orc=None).play("condition ann invisible\ndice d8 1")
    )


def test_blind_fight_takes_that_away_in_melee(game):
    muster(game, ann=None, orc=(None, feats("Blind-Fight"))).play("condition ann invisible")
    assert "2 + 6 = 8 against AC 12" in swing(game)


@pytest.mark.parametrize(
    ("scene", "eyes", "chance"),
    [
        ("light dim", {}, 20),
        ("light dark", {}, 50),
        ("light dark", DARKVISION, 0),
        ("light dim", {"senses": "low-light vision; "}, 0),
        ("terrain fog 3,0 4,0", DARKVISION, 50),
        ("terrain fog 4,0", {}, 20),
        ("force ann cast darkness 4,0 cl 3", {}, 20),
        ("light dim\nforce ann cast darkness 4,0 cl 3", {}, 50),
    ],
)
def test_light_and_fog_give_a_miss_chance(game, scene, eyes, chance):
    muster(game, ann=("0,0", ARCHER | eyes), orc="4,0").play(f"{scene}\nnext\nnext\ndice d20 15\nann attack orc")
    assert told(game, f"Miss chance of {chance}%") if chance else not told(game, "Miss chance")


def test_fog_hides_its_creature_from_one_who_is_off_the_map(game):
    muster(game, orc="4,0", ann=(None, ARCHER)).play(
        'force orc cast "fog cloud" 4,0 cl 3\nnext\nopportunities orc never'
    )
    assert told(game.play("dice d20 15\nann attack orc"), "Miss chance of 20% for fog")
