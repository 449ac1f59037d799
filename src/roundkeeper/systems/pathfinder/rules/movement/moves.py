"""Moving, stepping, running, withdrawing, crawling and standing. (Core, Combat: Move Actions; Full-Round Actions)"""

from roundkeeper.engine.audience import EVERYBODY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.geometry import DIRECTIONS, Box
from roundkeeper.systems.pathfinder.rules.actions import (
    acting,
    actions_left,
    budget,
    forbid,
    is_restricted,
    is_turn_of,
    mark,
    marked,
    provoke,
    spend,
)
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.rolls import ability_check, skill_check
from roundkeeper.systems.pathfinder.rules.effects.vitals import clear, knock_prone, lay_on, lift, take_stance
from roundkeeper.systems.pathfinder.rules.moments import Arrived, Order, listens
from roundkeeper.systems.pathfinder.rules.movement.pursuit import give_chase, pursuers_of
from roundkeeper.systems.pathfinder.rules.movement.travel import (
    GAIT,
    WALKING,
    Gait,
    Journey,
    body_of,
    check_way,
    is_afoot,
    mode_of,
    plan,
    speed_of,
    travel,
)
from roundkeeper.systems.pathfinder.rules.slots import At, One
from roundkeeper.systems.pathfinder.rules.space.paths import Walker
from roundkeeper.systems.pathfinder.rules.space.sight import in_the_dark
from roundkeeper.systems.pathfinder.rules.space.space import box_of
from roundkeeper.systems.pathfinder.state.creature import Creature, Square
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.blanks import LEAST_LIKELY_SCORE
from roundkeeper.systems.pathfinder.stats.burden import burden
from roundkeeper.systems.pathfinder.stats.training import name_behind

command = Commands("Moving")
_SLOWEST_SPEED = 15
ON_THE_RUN = "on the run"


def journey_of(
    table: Table,
    actor: Creature,
    squares: tuple[At, ...],
    gait: Gait,
    verb: str,
    *,
    stepping: bool = False,
    withdrawing: bool = False,
) -> Journey:
    mover = body_of(table.state, actor)
    strides = plan(table.state, mover, squares, gait)
    if mover.at and not strides:
        raise Refused(f"Say where {mover.name} goes, as X,Y. It is at {mover.at[0]},{mover.at[1]}.")
    journey = Journey(mover=mover, strides=strides, gait=gait, verb=verb, stepping=stepping, withdrawing=withdrawing)
    check_way(table, journey)
    learn_speed(table, mover, journey.feet)
    return journey


def learn_speed(table: Table, mover: Creature, feet: int) -> None:
    """It matters only for a way that the slowest could not go in one move."""
    if table.state.running and feet > _SLOWEST_SPEED:
        need(table, mover, "speed", moves_odds=False)


def check_distance(table: Table, journey: Journey, most: int, topic: str = "movement") -> None:
    mover = journey.mover
    if mover.effects_of("winded"):
        most = min(most, max(0, speed_of(table.state, mover, journey.gait) - mover.budget.moved))
    if marked(mover, "stepped up") and not mover.budget.moved:
        most -= 5
    if journey.feet > most and table.state.running:
        table.breach(f"That path costs {journey.feet} feet, and {mover.name} can go {most}.", topic)


def go_on(table: Table, mover: Creature, squares: tuple[Square, ...], most: int, gait: Gait = WALKING) -> None:
    """The rest of a move that an attack came in the middle of, unless the mover has been stopped meanwhile."""
    journey = Journey(mover=mover, strides=plan(table.state, mover, squares, gait), gait=gait)
    if journey.strides and is_afoot(mover):
        check_way(table, journey)
        check_distance(table, journey, most)
        travel(table, journey)


def _check_listed_speed(table: Table, journey: Journey, what: str) -> None:
    mover = journey.mover
    mode = mode_of(table.state, mover, journey.gait)
    if mode != "land" and not mover.sheet.rating(f"speed:{mode}") and not mover.has("freedom of movement"):
        table.breach(f"{mover.name} has no {mode} speed, and so no {what} that way.", what)


@command(f"<actor> move [<squares>...] {GAIT}")
def move(table: Table, actor: One, gait: Gait, squares: tuple[At, ...] = ()) -> None:
    """Go straight from each square to the next. A path longer than its speed takes both actions."""
    fight = table.state
    journey = journey_of(table, actor, squares, gait, "moves")
    mover, pace = journey.mover, speed_of(fight, journey.mover, gait)
    has_both = "full-round" in actions_left(fight, mover) and is_turn_of(fight, mover)
    is_double = journey.feet > pace and has_both
    is_one_square = is_double and pace > 0 and len(journey.strides) == 1  # which the whole turn always buys
    if not is_one_square:
        check_distance(table, journey, 2 * pace if has_both else pace)
    spend(table, mover, "full-round" if is_one_square else "move")
    mark(table, mover, "moved")
    if _stumbles_blind(table, journey, 2 * pace if is_double else pace):
        knock_prone(table, mover)
        return
    travel(table, journey)
    if is_double and mover.budget.moved > pace:  # one who is stopped early keeps the second action
        budget(table, mover, standard=True)


def _stumbles_blind(table: Table, journey: Journey, most: int) -> bool:
    mover = journey.mover
    if (
        not mover.has("sightless")
        or mover.has("sure-footed-blind")
        or mover.has("blindsight")
        or 2 * journey.feet <= most
    ):
        return False
    return not skill_check(table, mover, "acrobatics", 10, "hurrying blind").success


@command("<actor> step [<square>] [height <height>]")
def step(table: Table, actor: One, gait: Gait, square: At | None = None) -> None:
    """A 5-foot step. It provokes nothing, and rules out other movement this turn."""
    fight = table.state
    verb = "crawls" if actor.has("prone") and actor.has("crawls-fast") else "steps"
    journey = journey_of(table, actor, (square,) if square else (), gait, verb, stepping=True)
    mover = journey.mover
    spend(table, mover, "free")
    if len(journey.strides) > 1:
        table.breach("A 5-foot step is one square.", "5-foot step")
    if any(stride.hampered for stride in journey.strides) or speed_of(fight, mover, gait) <= 5:
        table.breach("Difficult terrain, darkness or a speed of 5 feet allows no 5-foot step.", "5-foot step")
    _check_listed_speed(table, journey, "5-foot step")
    if marked(mover, "no step") or marked(mover, "stepped up"):
        table.breach(f"{mover.name} has already moved this turn, so it has no 5-foot step.", "5-foot step")
    mark(table, mover, "step")
    travel(table, journey)


def _step_after(fight: Fight, foe: Creature, left: Box, there: Box) -> Box | None:
    """Where a 5-foot step keeps a foe beside one who has stepped away from it."""
    here = box_of(fight, foe)
    if here is None or max(here.gaps(left)) > 1 or max(here.gaps(there)) <= 1:
        return None
    walker = Walker(fight, foe, here)
    strides = [walker.stride(walker.start, here.shifted(direction)) for direction in DIRECTIONS]
    spots = [
        stride.box
        for stride in strides
        if max(stride.box.gaps(there)) <= 1 and not (stride.obstacle or stride.hampered or stride.through)
    ]
    return min(spots, key=lambda spot: sum(spot.gaps(left)), default=None)


@listens(Arrived, Order.CONSEQUENCE)
def step_up(table: Table, moment: Arrived) -> None:
    """With Step Up, a foe may follow one who steps away."""
    fight, mover = table.state, moment.actor
    if not (moment.stepped and moment.came_from and (there := box_of(fight, mover))):
        return
    for foe in fight.foes_of(mover):
        hindered = any(map(foe.has, ("no-actions", "immobile", "prone", "flat-footed"))) or marked(foe, "immediate")
        if hindered or not foe.has("follows-steps") or not (spot := _step_after(fight, foe, moment.came_from, there)):
            continue
        name = name_behind(foe.sheet, "follows-steps").lower()
        if table.ask(foe, name, phrase("Does {} step up after {}?", foe, mover), ("yes", "no")) == "yes":
            mark(table, foe, "immediate", "steps up")
            put(table, foe, spot)
            table.say("{} steps up to {},{}.", foe, spot.x, spot.y, topic=name)


@command("<actor> run [<square>] [height <height>] [by <mode>]")
def run(table: Table, actor: One, gait: Gait, square: At | None = None) -> None:
    """Four times its speed in a straight line, or three in heavy armor, without Dexterity to AC."""
    fight = table.state
    journey = journey_of(table, actor, (square,) if square else (), gait, "runs")
    mover = journey.mover
    forbid(table, mover, "no-running", "run")
    if in_the_dark(fight, mover) or any(stride.hampered for stride in journey.strides):
        table.breach("Nobody runs across difficult terrain, or without seeing the way.", "run")
    times = (3 if burden(mover.sheet) == "heavy" else 4) + mover.sheet.sum("run-times")
    check_distance(table, journey, times * speed_of(fight, mover, gait), "run")
    so_far = [effect for effect in mover.effects_of("stance") if effect.name == ON_THE_RUN]
    rounds = 1 + sum(effect.amount for effect in so_far)
    with acting(table, mover, "full-round"):
        lift(table, mover, so_far)
        if not _has_breath(table, mover, rounds):
            budget(table, mover, standard=False, move=False)
            return
        mark(table, mover, "ran")
        take_stance(table, mover, ON_THE_RUN, amount=rounds, edge="next-end")
        if not mover.has("runs-on-guard"):
            take_stance(table, mover, "running", grants=("denied-dex",))
        travel(table, journey)


def _has_breath(table: Table, runner: Creature, rounds: int) -> bool:
    """Past as many rounds as its Constitution, each takes a check. One who fails must rest for a minute."""
    if rounds > LEAST_LIKELY_SCORE:
        need(table, runner, "con")
    stamina = runner.sheet.score("con")
    if stamina is None or rounds <= stamina:
        return True
    dc = 9 + rounds - stamina
    if ability_check(table, runner, "con", dc, "to run on", tags=frozenset({"against:environment"})).success:
        return True
    table.say("{} is winded: for a minute, no more than one move a turn.", runner, tone="bad", topic="run")
    lay_on(
        table,
        runner,
        Effect(name="fatigue from running", kind="winded", grants=("no-running",), ends=table.state.after(10)),
    )
    return False


@command(f"<actor> withdraw [<squares>...] {GAIT}")
def withdraw(table: Table, actor: One, gait: Gait, squares: tuple[At, ...] = ()) -> None:
    """Up to double its speed, as the whole turn. Leaving the first square provokes nothing."""
    fight = table.state
    journey = journey_of(table, actor, squares, gait, "withdraws", withdrawing=True)
    mover, restricted = journey.mover, is_restricted(fight, journey.mover)
    if mover.has("sightless"):
        table.breach(f"{mover.name} cannot see, and so cannot withdraw.", "withdraw")
    _check_listed_speed(table, journey, "withdraw")
    check_distance(table, journey, (1 if restricted else 2) * speed_of(fight, mover, gait), "withdraw")
    with acting(table, mover, "standard" if restricted else "full-round"):
        pursuers = pursuers_of(fight, mover)
        travel(table, journey)
        give_chase(table, pursuers, mover)


@command("<actor> crawl [<square>] [tumble]")
def crawl(table: Table, actor: One, gait: Gait, square: At | None = None) -> None:
    """One square while prone, as a move action that provokes. To tumble so takes the whole turn, at +5 on the DC."""
    journey = journey_of(table, actor, (square,) if square else (), gait, "crawls")
    if actor.has("prone") and actor.has("crawls-fast") and len(journey.strides) > 1:
        check_distance(table, journey, speed_of(table.state, actor) // 2, "crawl")
    elif not actor.has("prone") or len(journey.strides) > 1:
        table.breach("A crawl is one square, by a creature that is prone.", "crawl")
    spend(table, actor, "full-round" if gait.tumble else "move")
    travel(table, journey)


@command("<actor> stand")
def stand_up(table: Table, actor: One) -> None:
    """Stand up: a move action that provokes."""
    if not actor.has("prone"):
        raise Refused(f"{actor.name} is already standing.")
    forbid(table, actor, "no-hands", "stand")
    spend(table, actor, "free" if actor.has("stands-freely") else "move")
    if provoke(table, actor, "starts to stand"):
        clear(table, actor, "prone")
        table.say("{} stands.", actor, heard=EVERYBODY)


@command("<actor> drop-prone")
def drop_prone(table: Table, actor: One) -> None:
    """Drop to the floor: a free action."""
    if actor.has("prone"):
        raise Refused(f"{actor.name} is already prone.")
    if actor.mount or actor.height:
        table.breach(f"{actor.name} is not on the ground.", "prone")
    spend(table, actor, "free")
    knock_prone(table, actor)
