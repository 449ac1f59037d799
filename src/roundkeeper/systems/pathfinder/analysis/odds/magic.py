"""The odds of a spell or a power on each creature that it is aimed at."""

from collections import defaultdict
from collections.abc import Hashable, Iterator, Sequence
from fractions import Fraction
from functools import cache, partial
from itertools import product
from typing import NamedTuple

from msgspec import Struct, structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.events import Overruled, Said
from roundkeeper.engine.loaded import weigh
from roundkeeper.engine.table import Library
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.analysis.odds.blows import UNHARMED, is_dropped_by
from roundkeeper.systems.pathfinder.analysis.odds.loaded import Loaded
from roundkeeper.systems.pathfinder.analysis.odds.rehearsal import LANGUAGE, perform, uninterrupted
from roundkeeper.systems.pathfinder.analysis.odds.riding import Harm
from roundkeeper.systems.pathfinder.rules.attack.strike import touch
from roundkeeper.systems.pathfinder.rules.magic.effects import Shooting, automation_of
from roundkeeper.systems.pathfinder.rules.moments import Befalling, Order, listens
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Checked, Damaged, ZoneBegan
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.training import name_behind


class Hurdle(NamedTuple):
    """A d20 roll on the way: a touch attack, a check against spell resistance, a save."""

    who: str
    doing: str
    bonus: Total
    measure: str
    needed: Total


class TargetOdds(Struct, frozen=True):
    target: Creature
    chance: Fraction  # that it reaches the target, and no save is made
    critical: Fraction
    drop: Fraction
    damage: Fraction
    hurdles: dict[Hurdle, Fraction]  # the chance that each succeeds, if it comes to be rolled


class MagicProspect(Struct, frozen=True):
    targets: list[TargetOdds]
    objections: list[str]
    left_out: list[str]


class _Course(NamedTuple):
    """How it has gone for one target."""

    taken: bool = False
    critical: bool = False
    harm: Harm = UNHARMED
    dropped: bool = False
    guard: Hashable = None  # all that the next ray depends on; None if there is none
    rolls: tuple[tuple[Hurdle, bool], ...] = ()


class _Watching(Loaded):
    def __init__(self, fight: Fight, library: Library, shown: Sequence[int] = (), rollers: Sequence[str] = ()) -> None:
        super().__init__(fight, library, shown, rollers)
        self.befallen: list[Befalling] = []


class _RaysAhead(Exception):
    """Rays are weighed one by one: together, their dice fall in too many ways."""

    def __init__(self, shooting: Shooting) -> None:
        self.shooting = shooting


@listens(Befalling, Order.CONSEQUENCE)
def note_befalling(table: Table, moment: Befalling) -> None:
    if isinstance(table, _Watching):
        table.befallen.append(moment)


@listens(Shooting, Order.CONSEQUENCE)
def stop_before_rays(table: Table, moment: Shooting) -> None:
    if isinstance(table, _Watching) and table.rollers:
        raise _RaysAhead(moment)


def _story(table: Table) -> Hashable:
    """What happened, without its numbers."""
    return tuple(
        (event.template, *(each for each in event.details if isinstance(each, str)))
        if isinstance(event, Said)
        else getattr(event, "verdict", type(event))
        for event in table.events
    )


def _rolls(table: Table, caster: str, target: Creature) -> Iterator[tuple[Hurdle, bool]]:
    for event in table.events:
        if isinstance(event, Checked) and event.needed and event.who in (caster, target.id):
            for_another = event.topic == "spell resistance" and not event.doing.endswith(target.name)
            if event.target in ("", target.id) and not for_another:
                doing = f"{event.doing} {target.name}" if event.target else event.doing
                bonus = Total.of(event.roll.parts[1:])
                yield Hurdle(event.who, doing, bonus, event.measure, event.needed), event.succeeded


class _Weighing:
    """Of one command, for one target."""

    def __init__(self, fight: Fight, library: Library, caster: str, target: str) -> None:
        self._fight, self._library, self._caster, self._target = fight, library, caster, fight.creatures[target]
        self._guarded: dict[Hashable, Shooting] = {}
        self._rays = 0

    def odds(self, words: Sequence[str]) -> TargetOdds:
        courses = weigh(self._tables(self._fight), partial(self._cast, words), _story)
        for number in range(self._rays):
            courses = self._after_a_ray(courses, is_first=number == 0)
        rolled: dict[Hurdle, Fraction] = defaultdict(Fraction)
        made: dict[Hurdle, Fraction] = defaultdict(Fraction)
        for course, chance in sorted(courses.items(), key=lambda each: -len(each[0].rolls)):
            for hurdle, succeeded in course.rolls:
                rolled[hurdle] += chance
                made[hurdle] += chance * succeeded
        figures = [(course.taken, course.critical, course.dropped, sum(course.harm)) for course in courses]
        chance, critical, drop, damage = (
            sum(map(Fraction.__mul__, courses.values(), column), Fraction(0)) for column in zip(*figures, strict=True)
        )
        return TargetOdds(
            self._target, chance, critical, drop, damage, {each: made[each] / rolled[each] for each in rolled}
        )

    def _tables(self, fight: Fight) -> "partial[_Watching]":
        return partial(_Watching, fight, self._library, rollers=(self._caster, self._target.id))

    def _cast(self, words: Sequence[str], table: _Watching) -> _Course:
        try:
            perform(table, words)
        except _RaysAhead as ahead:
            self._rays = sum(each.id == self._target.id for each in ahead.shooting.targets)
            return self._course(table, ahead.shooting)
        return self._course(table, None)

    def _ray(self, shooting: Shooting, table: _Watching) -> _Course:
        known = shooting.working
        working = structs.replace(known, table=table, resisted=dict(known.resisted), spent=set(known.spent))
        touch(table, working, shooting.steps, table.state.creatures[self._target.id], shooting.style, ranged=True)
        return self._course(table, structs.replace(shooting, working=working))

    def _course(self, table: _Watching, shooting: Shooting | None) -> _Course:
        before, caster, target = (
            self._target,
            table.state.creatures[self._caster],
            table.state.creatures[self._target.id],
        )
        harm = [0, 0]
        for event in table.events:
            if isinstance(event, Damaged) and event.who == target.id:
                harm["nonlethal" in event.kind] += event.amount.value
        own = [each for each in table.befallen if each.actor.id == target.id]
        dropped = not before.dead and (target.dead if before.is_down else target.is_down)
        guard = None
        if shooting and not dropped:
            effects = ((each.name, each.amount, each.temp_hp) for each in (*caster.effects, *target.effects))
            guard = (*effects, *shooting.working.resisted.items(), *sorted(shooting.working.spent))
            # Wounds are added up apart, so that rays that differ only in their damage share what follows.
            target.wounds, target.nonlethal, target.health = before.wounds, before.nonlethal, before.health
            self._guarded.setdefault(guard, shooting)
        taken, critical = any(not each.saved for each in own), any(each.critical for each in own)
        is_struck = any(isinstance(event, Damaged) and event.who == target.id for event in table.events)
        taken = taken or (is_struck and not own)  # by a weapon that the power hurls
        return _Course(taken, critical, (harm[0], harm[1]), dropped, guard, tuple(_rolls(table, caster.id, target)))

    def _after_a_ray(self, courses: dict[_Course, Fraction], is_first: bool) -> dict[_Course, Fraction]:
        """Only the first ray's rolls are kept for telling."""
        is_dropped = cache(partial(is_dropped_by, self._fight, self._library, self._target.id))
        by_guard: dict[Hashable, list[tuple[_Course, Fraction]]] = defaultdict(list)
        for course, chance in courses.items():
            by_guard[course.guard].append((course, chance))
        later: dict[_Course, Fraction] = defaultdict(Fraction, by_guard.pop(None, ()))
        for guard, so_far in by_guard.items():
            shooting = self._guarded[guard]
            rays = weigh(self._tables(shooting.working.table.state), partial(self._ray, shooting), _story)
            for (course, chance), (ray, share) in product(so_far, rays.items()):
                harm = (course.harm[0] + ray.harm[0], course.harm[1] + ray.harm[1])
                dropped = ray.dropped or (ray.harm != UNHARMED and is_dropped(harm))
                rolls = course.rolls + ray.rolls if is_first else course.rolls
                taken, critical = course.taken or ray.taken, course.critical or ray.critical
                later[_Course(taken, critical, harm, dropped, None if dropped else ray.guard, rolls)] += chance * share
        return later


def magic_prospect(fight: Fight, library: Library, words: Sequence[str]) -> MagicProspect:
    calm = uninterrupted(fight)
    rehearsal = _Watching(calm, library)
    caster = perform(rehearsal, words)
    _, given = LANGUAGE.parse(list(words), calm, library)
    named = [each for group in given.get("targets", ()) for each in (group if isinstance(group, tuple) else [group])]
    reached = (*named, *(moment.actor for moment in rehearsal.befallen))
    targets = dict.fromkeys(each.id for each in reached if each.id in calm.creatures)
    objections = [event.message for event in rehearsal.events if isinstance(event, Overruled)]
    automation = automation_of(calm, given.get("spell", ""))
    is_of_a_place = any(isinstance(event, ZoneBegan) for event in rehearsal.events) or (
        automation and automation.teleports
    )
    if not targets or (is_of_a_place and not rehearsal.befallen):
        raise Refused(" ".join([*objections, "That works on no creature, so it has no odds."]))
    is_tried = rehearsal.befallen or any(isinstance(event, Checked) and event.target for event in rehearsal.events)
    if not is_tried and rehearsal.state.creatures[caster].effects_of("charge"):
        raise Refused("The target is out of reach, so the charge would be held. It has odds from beside it.")
    left_out = ["attacks of opportunity and readied actions"]
    if any(isinstance(event, Said) and event.tone == "reminder" for event in rehearsal.events):
        left_out.append("what is left to the GM")
    riders = filter(None, (calm.rider_of(calm.creatures[who]) for who in targets))
    left_out += dict.fromkeys(name_behind(rider.sheet, "guards-mount") for rider in riders)
    found = [_Weighing(calm, library, caster, who).odds(words) for who in targets]
    return MagicProspect(found, objections, left_out)
