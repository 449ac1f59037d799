"""North is not special: a scene that is turned or mirrored has the same outcome."""

import itertools
import random

import pytest

from roundkeeper.systems.pathfinder.model.edges import ends_of, run_between
from roundkeeper.systems.pathfinder.model.geometry import DIRECTIONS, Box
from roundkeeper.systems.pathfinder.rules.space.areas import covered, surrounding
from roundkeeper.systems.pathfinder.rules.space.cover import cover_between
from roundkeeper.systems.pathfinder.rules.space.screens import screen_of
from roundkeeper.systems.pathfinder.state.fight import Fight
from tests.conftest import Game
from tests.systems.pathfinder.sparring import block

SIDE = 12
SQUARES = list(itertools.product(range(SIDE), repeat=2))
TURNS = list(itertools.product((False, True), repeat=3))[1:]


def turned(turn, spot, side=1):
    """Where something so many squares wide comes to lie. A corner is 0 wide."""
    swap, flip_x, flip_y = turn
    x, y = spot[1::-1] if swap else spot[:2]
    return SIDE - side - x if flip_x else x, SIDE - side - y if flip_y else y


def box_turned(turn, box):
    return box.moved_to(turned(turn, box, box.side))


def walled(walls, turn=(False, False, False)):
    return Fight(terrain={"wall": frozenset(turned(turn, square) for square in walls)})


def scenes(count, sides=(1, 1, 2, 3)):
    chance = random.Random(count)
    while count:
        one, other = (Box(*chance.choices(range(SIDE - 2), k=2), chance.choice(sides)) for _ in range(2))
        if not one.overlaps(other):
            count -= 1
            yield one, other, set(chance.sample(SQUARES, chance.choice((0, 8, 20)))) - {*one.squares, *other.squares}


def either_corner_would_do(caster, aim):
    return caster.side in (2 * (aim[0] - caster.x) + 1, 2 * (aim[1] - caster.y) + 1)


@pytest.mark.parametrize(("shape", "aim_side"), [("line", 1), ("cone", 1), ("burst", 0), ("spread", 0), ("cube", 6)])
def test_an_area_turns_with_the_map(shape, aim_side):
    for caster, (*aim, _, _), walls in scenes(60):
        if shape == "cone" and either_corner_would_do(caster, aim):
            continue
        squares = covered(walled(walls), shape, 30, caster, tuple(aim))
        for turn in TURNS:
            again = covered(walled(walls, turn), shape, 30, box_turned(turn, caster), turned(turn, aim, aim_side))
            assert again == {turned(turn, square) for square in squares}


@pytest.mark.parametrize("shape", ["line", "cone"])
@pytest.mark.parametrize("side", [1, 2, 3])
def test_a_line_or_cone_takes_in_the_square_that_it_is_aimed_at(shape, side):
    caster = Box(5, 5, side)
    for aim in set(SQUARES) - set(caster.squares):
        assert aim in covered(Fight(), shape, 60, caster, aim)


def test_a_radius_round_a_creature_turns_with_the_map():
    for middle, _, walls in scenes(20):
        squares = surrounding(walled(walls), middle, 15)
        for turn in TURNS:
            again = surrounding(walled(walls, turn), box_turned(turn, middle), 15)
            assert again == {turned(turn, square) for square in squares}


def test_cover_turns_with_the_map():
    seen = set()
    for (here, there, walls), melee in itertools.product(scenes(100), (False, True)):
        seen.add(cover := cover_between(walled(walls), here, there, melee))
        for turn in TURNS:
            assert cover_between(walled(walls, turn), box_turned(turn, here), box_turned(turn, there), melee) == cover
    assert seen == {"", "cover", "total cover"}


def with_thin_walls(runs, solid, turn=(False, False, False)):
    edges = (edge for run in runs for edge in run_between(*(turned(turn, corner, 0) for corner in run)))
    fight = walled(solid, turn)
    fight.partitions = {"wall": frozenset(edges)}
    return fight


@pytest.mark.long
def test_thin_walls_turn_with_the_map():
    chance, seen = random.Random(7), set()

    def outcomes(turn, runs, here, there, solid):
        fight, mine, theirs = with_thin_walls(runs, solid, turn), box_turned(turn, here), box_turned(turn, there)
        steps = (box_turned(turn, here.shifted(way)) for way in DIRECTIONS)
        areas = (("burst", 0), ("spread", 0), ("line", 1))
        return (
            [cover_between(fight, mine, theirs, melee) for melee in (False, True)],
            [screen_of(fight, "bodies").bars(mine, step) for step in steps],
            *(covered(fight, shape, 15, mine, turned(turn, there, side)) for shape, side in areas),
        )

    for here, there, solid in scenes(30, sides=(1, 1, 2)):
        starts = chance.sample(SQUARES, 6)
        runs = [((x, y), (x + 6, y) if chance.random() < 0.5 else (x, y + 6)) for x, y in starts]
        covers, bars, *areas = outcomes((False, False, False), runs, here, there, solid)
        seen.update(covers, bars)
        for turn in TURNS:
            again = outcomes(turn, runs, here, there, solid)
            assert again == (covers, bars, *({turned(turn, square) for square in area} for area in areas))
    assert seen == {"", "cover", "total cover", True, False}


@pytest.mark.parametrize("far", [(7, 9), (11, 8), (9, 6), (10, 2)])
def test_a_spells_wall_and_its_hot_side_turn_with_the_map(far):
    def raised(turn):
        game = Game()
        game.play("add a ac 10 hp 9 level 9 at {},{}".format(*turned(turn, (2, 4))))
        game.play(
            'a cast "wall of fire" from {},{} to {},{} cl 9'.format(*turned(turn, (7, 4), 0), *turned(turn, far, 0))
        )
        wall = game.campaign.state.zones[0].wall
        return {corner for edge in wall.edges for corner in ends_of(edge)}, set(wall.bands[0])

    corners, heat = raised((False, False, False))
    for turn in TURNS:
        assert raised(turn) == ({turned(turn, each, 0) for each in corners}, {turned(turn, each) for each in heat})


def test_reach_and_charges_turn_with_the_map():
    game = Game()
    for side, kind in ((1, "Medium humanoid (human)"), (2, "Large humanoid (giant)")):
        game.add(f"a{side}", block("longspear +9 (1d8+4/x3)", kind=kind), "side party")
        game.add(f"b{side}", block(kind=kind), "side foes")

    def allowed(turn, here, there, walls):
        actor, target = f"a{here.side}", f"b{there.side}"
        lines = [
            f"place {who} {x},{y}"
            for who, box in ((actor, here), (target, there))
            for x, y in [turned(turn, box, box.side)]
        ]
        if walls:
            lines.append("terrain wall " + " ".join("{},{}".format(*turned(turn, square)) for square in walls))
        game.play("\n".join(lines))
        outcomes = []
        for verb in ("attack", "charge"):
            outcomes.append(ok := game.campaign.run(f"{actor} {verb} {target}").ok)
            if ok:
                game.play("undo")
        game.play("undo\n" * len(lines))
        return tuple(outcomes)

    seen = set()
    for scene in scenes(30, sides=(1, 1, 2)):
        seen.add(outcomes := allowed((False, False, False), *scene))
        assert [allowed(turn, *scene) for turn in TURNS] == [outcomes] * len(TURNS), scene
    assert {(True, False), (False, True), (False, False)} <= seen
