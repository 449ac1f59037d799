"""Spells' walls, and the GM's thin walls and doors."""

import pytest

from tests.systems.pathfinder.sparring import block


@pytest.fixture
def scene(game):
    """The wizard a is west of the grid line 13, and the archer b is east of it."""
    game.play("add a ac 10 hp 200 ref 0 fort 0 will 0 level 12 side party at 10,10")
    game.add("b", block("longsword +10 (1d8+4)", ranged="longbow +10 (1d8/x3)"), "side foes")
    game.play("place b 13,10")
    return game


def raised(scene, spell, more="from 13,8 to 13,13"):
    scene.play(f'force a cast "{spell}" {more} cl 12 dc 30')


def is_allowed(scene, command):
    if ok := scene.campaign.run(command).ok:
        scene.play("undo")
    return ok


def lost(scene, who):
    return scene.campaign.state.creatures[who].wounds


@pytest.mark.parametrize(
    ("spell", "walks", "shoots", "aims"),
    [
        *((f"wall of {kind}", False, False, False) for kind in ("force", "stone", "iron", "ice")),
        ("prismatic wall", True, False, False),
        ("wall of fire", True, True, False),
        ("wind wall", True, True, True),
        ("blade barrier", True, True, True),
        ("wall of thorns", True, True, True),
    ],
)
def test_each_stops_what_it_should(scene, spell, walks, shoots, aims):
    scene.play("dice d20 1")
    raised(scene, spell)
    tried = ("b move 12,10", "b attack a with longbow", 'a cast "magic missile" b cl 1')
    assert [is_allowed(scene, each) for each in tried] == [walks, shoots, aims]


def test_only_its_maker_sees_through_an_illusion(scene):
    scene.play('place a 12,10\na cast "illusory wall" from 13,10 to 13,12 cl 7 dc 15\nplace b 14,11\nplace a 11,11')
    assert is_allowed(scene, 'a cast "magic missile" b cl 1')
    scene.play("dice d20 19\ndice d100 50\nb attack a with longbow\nb move 12,11")
    assert lost(scene, "a") == 0


@pytest.mark.parametrize(
    ("words", "why"),
    [
        ("from 13,5 to 13,16 cl 5", "55 feet long"),
        ("from 19,10 to 19,12 cl 5", "the range is 35"),
        ("from 13,8 to 13,8 cl 5", "different corners"),
        ("cl 5", "Say where it runs"),
        ("from 13,8 to 13,12 height 10 cl 5", "from the ground"),
    ],
)
def test_its_length_and_range_are_checked(scene, words, why):
    assert why in scene.refusal(f'a cast "wall of force" {words}')


def test_a_solid_one_needs_room_and_blades_cut_those_they_rise_under(scene):
    scene.add("ogre", block(kind="Large humanoid (giant)"), "side foes")
    scene.play("place ogre 12,7")
    assert "through the space" in scene.refusal('a cast "wall of force" from 13,6 to 13,12 cl 12')
    scene.play("dice d20 1\ndice d6" + " 1" * 12)
    raised(scene, "blade barrier", "from 13,6 to 13,12")
    scene.play("dice d20 20\ndice d6" + " 1" * 12 + "\nb move 12,10")
    assert (lost(scene, "ogre"), lost(scene, "b")) == (12, 6)


def test_wind_turns_arrows_and_blades_give_cover(scene):
    raised(scene, "wind wall")
    scene.play('dice d20 19\nb attack a with longbow\ndispel "wind wall"')
    raised(scene, "blade barrier")
    scene.play("dice d20 3\nb attack a with longbow")
    assert lost(scene, "a") == 0


@pytest.mark.parametrize(("roll", "at"), [(1, (13, 10)), (20, (12, 10))])
def test_thorns_tear_whoever_tries_them(scene, roll, at):
    scene.play("bonus b 20 enhancement str")
    raised(scene, "wall of thorns")
    scene.play(f"dice d20 {roll}\nb move 11,10")
    assert scene.campaign.state.creatures["b"].at == at
    assert lost(scene, "b") == 25 - scene["b"]["ac"]["flat_footed"]


def test_a_breach_in_ice_is_cold_and_a_quick_neighbour_foils_it(scene):
    scene.play("dice d20 20")
    raised(scene, "wall of ice")
    assert scene.campaign.state.zones == ()
    scene.play("dice d20 1")
    raised(scene, "wall of ice")
    scene.play('object "wall of ice" takes 30 fire at 13,10\ndice d8 2\nb smash "wall of ice"\ndice d6 3\nb move 12,10')
    assert lost(scene, "b") == 15
    assert not is_allowed(scene, "b move 12,9 13,9")


def test_force_ignores_dispel_magic_and_falls_to_disintegrate(scene):
    raised(scene, "wall of force")
    scene.play('a cast "dispel magic" 13,10 cl 20')
    assert not is_allowed(scene, "b move 12,10")
    scene.play("a cast disintegrate 12,10 cl 12 dc 20\nb move 12,10")


def test_cold_puts_fire_out_where_it_falls(scene):
    scene.play("place b 20,10")
    raised(scene, "wall of fire", "from 13,0 to 13,20")
    scene.play("dice d6" + " 3" * 9 + '\na cast "cone of cold" 12,10 cl 9 dc 1\nplace b 13,10')
    before = lost(scene, "b")
    scene.play("b move 12,10")
    assert lost(scene, "b") == before
    scene.play("place b 13,1\ndice d6 1 1\nb move 12,1")
    assert lost(scene, "b") == before + 14


def test_colors_are_taken_away_in_order_and_spare_their_maker(scene):
    scene.play("place b 20,10")
    raised(scene, "prismatic wall")
    scene.play('a cast "cone of cold" 12,10 cl 9 dc 1\na move 13,10\na move 12,10')
    assert (scene.campaign.state.zones[0].wall.peeled, lost(scene, "a")) == (1, 0)
    scene.play("dice d20 20 20 20 20 20 20\nb move 14,9\nb move 12,9")
    assert lost(scene, "b") == 60


@pytest.mark.parametrize(("kind", "shoots"), [("barred cage", True), ("windowless cell", False)])
def test_a_cage_holds_whoever_is_too_slow(scene, kind, shoots):
    scene.play("dice d20 1")
    raised(scene, "forcecage", f'13,10 choosing "{kind}"')
    scene.play("place a 12,10")
    tried = ("b move 13,9", "b attack a with longsword", "b attack a with longbow")
    assert [is_allowed(scene, each) for each in tried] == [False, False, shoots]


def test_a_fireball_on_a_wall_stays_on_its_casters_side_and_a_flier_goes_over(scene):
    scene.play("add c ac 10 hp 50 ref 0 side foes at 12,12\nplace a 5,10")
    raised(scene, "wall of force", "from 13,3 to 13,17")
    scene.play("a cast fireball 13,10 cl 5 dc 30")
    assert (lost(scene, "b"), lost(scene, "c") > 0) == (0, True)
    scene.play("place b 13,10 height 40")
    assert is_allowed(scene, "b attack a with longbow")


def test_a_door_in_a_solid_wall_leaves_no_crack(scene):
    scene.play("wall 12,0 to 12,9\nwall 12,11 to 12,20\ndoor 13,10 13,11")
    for here, there in (("10,9", "14,9"), ("10,10", "14,10"), ("11,11", "13,11")):
        scene.play(f"place a {here}\nplace b {there}")
        assert not is_allowed(scene, "b attack a with longbow")
    assert "beside no door" in scene.refusal("b open-door")
    scene.play("place a 10,10\nplace b 13,10\nb open-door\nb attack a with longbow\nb move 12,10\nb shut-door")
    assert not is_allowed(scene, "b move 13,10")


def test_the_big_squeeze_through_a_doorway_and_nobody_flanks_through_a_wall(scene):
    scene.add("ogre", block(kind="Large humanoid (giant)"), "side foes")
    scene.play("thin-wall 13,0 13,20\nplace ogre 13,4")
    assert not is_allowed(scene, "ogre move 12,4")
    scene.play("erase-line 13,4 13,5\nogre move 12,4")
    assert scene.campaign.state.creatures["ogre"].has("squeezing")
    assert not is_allowed(scene, "ogre move 12,5")
    scene.play("ogre move 11,4\nplace a 12,10\nplace ogre 10,10\ndice d20 10\nogre attack a")
    assert "flank" not in str(scene.reply.lines)


def test_walls_and_doors_are_saved_with_an_encounter(scene):
    raised(scene, "wall of force")
    scene.play("thin-wall 0,0 5,0\ndoor 2,0 3,0")
    before = scene.campaign.state.partitions, scene.campaign.state.zones[0].wall
    scene.play("encounter save vault\nclear-table")
    assert not (scene.campaign.state.partitions or scene.campaign.state.zones)
    scene.play("encounter load vault")
    assert (scene.campaign.state.partitions, scene.campaign.state.zones[0].wall) == before
