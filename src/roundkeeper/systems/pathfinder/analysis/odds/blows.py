"""The odds of one or more blows on one target: each attack roll, each blow's damage, and what they add up to."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from functools import cache, partial
from itertools import product
from math import lcm
from typing import NamedTuple

from msgspec import Struct

from roundkeeper.engine.loaded import mixed, odds_of_dice, weigh
from roundkeeper.engine.table import Library
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.analysis.odds.loaded import Loaded
from roundkeeper.systems.pathfinder.analysis.odds.rehearsal import Planned
from roundkeeper.systems.pathfinder.analysis.odds.riding import Harm, riding_on
from roundkeeper.systems.pathfinder.rules.attack.blow_damage import deal_damage, extras_on, roll_damage
from roundkeeper.systems.pathfinder.rules.attack.splash import is_harmed_by
from roundkeeper.systems.pathfinder.rules.attack.to_hit import MISSED, Hit, roll_to_hit
from roundkeeper.systems.pathfinder.rules.gear.wielding import expend, has_shots
from roundkeeper.systems.pathfinder.rules.harm.damage import hurt
from roundkeeper.systems.pathfinder.rules.harm.reduction import Words
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Damaged
from roundkeeper.systems.pathfinder.state.fight import Fight

Guard = tuple[object, ...]  # what an attack roll can wear away, such as images, or a deflection
Ways = int | Fraction  # whole, unless something rides on a hit
UNHARMED: Harm = (0, 0)


class BlowOdds(Struct, frozen=True):
    """One blow, as if it were struck whatever became of the target."""

    planned: Planned
    hit: Fraction
    critical: Fraction
    damage: Fraction
    usual_damage: Total | None  # of a hit whose dice fall at their mean


class Volley(Struct, frozen=True):
    blows: list[BlowOdds]
    hit: Fraction  # at least once
    critical: Fraction
    drop: Fraction  # to kill, if the target is down already
    damage: Fraction


class _Course(NamedTuple):
    """How the blows have gone so far, apart from their damage."""

    guard: Guard
    hit: bool = False
    critical: bool = False


def _guard_of(target: Creature) -> Guard:
    return (*((effect.id, effect.amount) for effect in target.effects), *target.budget.marks)


def _pair(table: Loaded, planned: Planned) -> tuple[Creature, Creature]:
    return table.state.creatures[planned.attacker], table.state.creatures[planned.target]


def _attack_roll(
    planned: Planned, library: Library, guard: Guard, guarded: dict[Guard, Creature]
) -> dict[tuple[Hit, Guard], Fraction]:
    """`guarded` keeps the target as it stands behind each guard, for the next blow."""

    def rule(table: Loaded) -> tuple[Hit, Guard]:
        attacker, target = _pair(table, planned)
        target.effects, target.budget = guarded[guard].effects, guarded[guard].budget
        hit = roll_to_hit(table, attacker, target, planned.blow)
        guarded.setdefault(_guard_of(target), target)
        return hit._replace(total=0) if hit.landed else MISSED, _guard_of(target)

    return weigh(partial(Loaded, planned.fight, library), rule)


def _damage_dice(planned: Planned, library: Library, hit: Hit) -> list[tuple[str, Words]]:
    """Each roll, with its energy if that meets a defense of its own."""
    table = Loaded(planned.fight, library)
    attacker, target = _pair(table, planned)
    extras = extras_on(table.state, attacker, target, planned.blow, hit)
    roll_damage(table, attacker, planned.blow, hit, target, extras)
    kinds = [each.kind if each.is_apart else frozenset[str]() for each in extras]
    return list(zip(table.rolled, [frozenset[str](), *kinds], strict=True))


def _wound(planned: Planned, library: Library, hit: Hit, shown: list[int]) -> Damaged | None:
    table = Loaded(planned.fight, library, shown)
    attacker, target = _pair(table, planned)
    if is_harmed_by(planned.blow.weapon, target):
        deal_damage(table, attacker, target, planned.blow, hit)
    return next((event for event in table.events if isinstance(event, Damaged) and event.who == target.id), None)


def _harm_of_arrow(planned: Planned, library: Library, hit: Hit) -> dict[Harm, Fraction]:
    """Dice that meet one defense count only by their sum, so the first of them shows it all."""
    rolls = _damage_dice(planned, library, hit)

    def dealt(at: int, total: int) -> Harm:
        wound = _wound(planned, library, hit, [total if each == at else 0 for each in range(len(rolls))])
        amount = wound.amount.value if wound else 0
        return (0, amount) if wound and "nonlethal" in wound.kind else (amount, 0)

    harms = {UNHARMED: Fraction(1)}
    for kind in dict.fromkeys(kind for _, kind in rolls):
        places = [at for at, (_, its) in enumerate(rolls) if its == kind]
        chances = odds_of_dice("+".join(rolls[at][0] for at in places)).chances
        without = sum(dealt(places[0], 0)) if kind else 0
        own = mixed(
            (chance, {(sum(dealt(places[0], total)) - without, 0) if kind else dealt(places[0], total): Fraction(1)})
            for total, chance in chances.items()
        )
        harms = _added(harms, own)
    return harms


def _added(harms: dict[Harm, Fraction], further: dict[Harm, Fraction]) -> dict[Harm, Fraction]:
    return mixed(
        (chance, {(harm[0] + more[0], harm[1] + more[1]): share for more, share in further.items()})
        for harm, chance in harms.items()
    )


def _harm_of(planned: Planned, library: Library, hit: Hit) -> dict[Harm, Fraction]:
    if not hit.landed:
        return {UNHARMED: Fraction(1)}
    harms, blow = _harm_of_arrow(planned, library, hit), planned.blow
    table = Loaded(planned.fight, library)
    attacker, target = _pair(table, planned)
    for _ in range(blow.arrows - 1):
        expend(table, attacker, blow.weapon, target.at, blow.style.ammunition)
        if has_shots(attacker, blow.weapon, blow.style.ammunition):
            further = _harm_of_arrow(planned, library, hit._replace(critical=False, exposed=False))
            harms = _added(harms, further)
    return harms


def _usual_damage(planned: Planned, library: Library, hits: list[Hit]) -> Total | None:
    if not hits:
        return None
    hit = hits[0]._replace(critical=False)
    means = [int(odds_of_dice(roll).mean) for roll, _ in _damage_dice(planned, library, hit)]
    wound = _wound(planned, library, hit, means)
    return wound.amount if wound else None


def _left_by(fight: Fight, library: Library, who: str, harm: Harm) -> Creature:
    table = Loaded(fight, library)
    target = table.state.creatures[who]
    for amount, words in zip(harm, (frozenset[str](), frozenset({"nonlethal"})), strict=True):
        if amount:
            hurt(table, target, Total(amount), words)
    return target


def is_dropped_by(fight: Fight, library: Library, who: str, harm: Harm) -> bool:
    target = _left_by(fight, library, who, harm)
    return target.dead if fight.creatures[who].is_down else target.is_down


def _after_riders(
    so_far: dict[Harm, Ways], riders: list[dict[Harm, Fraction]], is_dead: Callable[[Harm], bool]
) -> dict[Harm, Ways]:
    """Nothing more befalls the dead."""
    for rider in riders:
        later: dict[Harm, Ways] = defaultdict(int)
        for harm, ways in so_far.items():
            for more, share in [(UNHARMED, Fraction(1))] if is_dead(harm) else rider.items():
                later[harm[0] + more[0], harm[1] + more[1]] += ways * share
        so_far = later
    return so_far


def _mean(harms: dict[Harm, Fraction]) -> Fraction:
    return sum((sum(harm) * chance for harm, chance in harms.items()), Fraction(0))


def volley(blows: list[Planned], library: Library) -> Volley:
    """The blows stop when the target drops. Chances are carried as whole numbers of ways in `out_of`."""
    fight, who = blows[0].fight, blows[0].target
    is_dropped = cache(lambda harm: is_dropped_by(fight, library, who, harm))
    is_dead = cache(lambda harm: _left_by(fight, library, who, harm).dead)
    start = _guard_of(fight.creatures[who])
    guarded, guards = {start: fight.creatures[who]}, {start: Fraction(1)}
    courses: dict[_Course, dict[Harm, Ways]] = {_Course(start): {UNHARMED: 1}}
    each_blow, out_of = [], 1
    for planned in blows:
        rolls = {guard: _attack_roll(planned, library, guard, guarded) for guard in guards}
        overall = mixed((share, rolls[guard]) for guard, share in guards.items())
        guards = mixed((chance, {guard: Fraction(1)}) for (_, guard), chance in overall.items())
        hits = mixed((chance, {hit: Fraction(1)}) for (hit, _), chance in overall.items())
        harms = {hit: _harm_of(planned, library, hit) for hit in hits}
        riders = {
            (hit, wounds): riding_on(planned, library, hit._replace(dealt=int(wounds)), len(blows) > 1)
            for hit in hits
            for wounds in {harm != UNHARMED for harm in harms[hit]}
        }
        each_blow.append(_blow_odds(planned, library, hits, harms, riders))

        steps = {
            (guard, hit, left, wounds): {
                harm: chance * share for harm, share in harms[hit].items() if (harm != UNHARMED) == wounds
            }
            for guard, roll in rolls.items()
            for (hit, left), chance in roll.items()
            for wounds in (False, True)
            if (hit, wounds) in riders
        }
        scale = lcm(*(chance.denominator for step in steps.values() for chance in step.values()))
        later: dict[_Course, dict[Harm, Ways]] = defaultdict(lambda: defaultdict(int))
        for course, so_far in courses.items():
            standing = {harm: ways for harm, ways in so_far.items() if harm == UNHARMED or not is_dropped(harm)}
            for harm in so_far.keys() - standing.keys():
                later[course][harm] += so_far[harm] * scale
            for (guard, hit, left, wounds), step in steps.items():
                if guard == course.guard:
                    then = later[_Course(left, course.hit or hit.landed, course.critical or hit.critical)]
                    shares = [(more, int(chance * scale)) for more, chance in step.items()]
                    struck: dict[Harm, Ways] = defaultdict(int)
                    for (harm, ways), (more, share) in product(standing.items(), shares):
                        struck[harm[0] + more[0], harm[1] + more[1]] += ways * share
                    for harm, ways in _after_riders(struck, riders[hit, wounds], is_dead).items():
                        then[harm] += ways
        courses, out_of = later, out_of * scale
    ends = [(course, harm, ways) for course, so_far in courses.items() for harm, ways in so_far.items()]
    return Volley(
        each_blow,
        hit=Fraction(sum(ways for course, _, ways in ends if course.hit), out_of),
        critical=Fraction(sum(ways for course, _, ways in ends if course.critical), out_of),
        drop=Fraction(sum(ways for _, harm, ways in ends if harm != UNHARMED and is_dropped(harm)), out_of),
        damage=Fraction(sum(sum(harm) * ways for _, harm, ways in ends), out_of),
    )


def _blow_odds(
    planned: Planned,
    library: Library,
    hits: dict[Hit, Fraction],
    harms: dict[Hit, dict[Harm, Fraction]],
    riders: dict[tuple[Hit, bool], list[dict[Harm, Fraction]]],
) -> BlowOdds:
    def mean_of(hit: Hit) -> Fraction:
        more = {wounds: sum(map(_mean, riders.get((hit, wounds), ()))) for wounds in (False, True)}
        return _mean(harms[hit]) + sum(chance * more[harm != UNHARMED] for harm, chance in harms[hit].items())

    landed = [hit for hit in hits if hit.landed]
    return BlowOdds(
        planned,
        hit=sum((hits[hit] for hit in landed), Fraction(0)),
        critical=sum((hits[hit] for hit in landed if hit.critical), Fraction(0)),
        damage=sum((hits[hit] * mean_of(hit) for hit in landed), Fraction(0)),
        usual_damage=_usual_damage(planned, library, landed),
    )
