"""Whom or where to aim a spell or a power at."""

from collections.abc import Iterator
from typing import NamedTuple

from roundkeeper.systems.pathfinder.analysis.bots.routes import pace_of
from roundkeeper.systems.pathfinder.analysis.bots.spell_worth import TOUCH_HITS, Scales, amount
from roundkeeper.systems.pathfinder.analysis.bots.stock import steps_of
from roundkeeper.systems.pathfinder.content.spells import Automation
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.spell_facts import Area
from roundkeeper.systems.pathfinder.model.steps import Formula, Step
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming, figure, range_of, size_of, within_area
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of, automation_of, facts_of, paid_for
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import immunity_to
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.state.creature import Creature, Square

CAUGHT_WITHOUT_A_MAP = 2  # foes in an area
FOES_WEIGHED = 4


class Shot(NamedTuple):
    """A spell or a power, as far as aiming it goes."""

    cause: Cause
    steps: tuple[Step, ...]
    feet: int | None  # its range; 0 for its user alone
    area: Area | None = None
    by_touch: bool = False
    times: float = 1  # that it is expected to hit
    targets: int = 1
    spread: int = 0  # feet between any two targets
    hit_dice: Formula = ""
    lingers: bool = False  # the area stays, and hinders whoever has to cross it


def shot_of(scales: Scales, cause: Cause) -> Shot:
    """Of a spell."""
    automation = automation_of(scales.fight, cause.name) or Automation()
    facts, area = facts_of(cause.name, scales.fight), area_of(scales.fight, cause.name)
    shots, most = automation.darts or automation.rays, automation.targets or facts.targets
    return Shot(
        cause,
        steps_of(automation),
        0 if facts.range == "personal" else range_of(facts, cause),
        area,
        by_touch=facts.range == "touch",
        times=figure(shots or 1, cause) * (TOUCH_HITS if automation.rays else 1),
        targets=figure(most, cause) if most and not shots else 1,
        spread=facts.spread,
        hit_dice=automation.hit_dice,
        lingers=automation.zone is not None,
    )


def _spots(scales: Scales, shot: Shot, area: Area) -> Iterator[Aiming]:
    fight, actor, foes = scales.fight, scales.actor, scales.foes
    size = size_of(area, shot.cause)
    if area.on_caster and (actor.at or shot.cause.harmless):
        yield Aiming()
    elif not (actor.at and foes[0].at):
        yield Aiming(targets=(tuple(foes[:CAUGHT_WITHOUT_A_MAP]),))
    elif area.shape in ("cone", "line"):
        yield from (
            Aiming(square=foe.at, height=foe.height or None)
            for foe in foes[:FOES_WEIGHED]
            if foe.at and within(fight, actor, foe, size)
        )
    else:
        # On a foe, or so far beyond it that friends in front of it are spared.
        shift = max(size // 5 - 1, 0)
        spots: list[tuple[Square, int]] = []
        near = (foe for foe in foes[:3] if shot.feet is None or within(fight, actor, foe, shot.feet))
        for (x, y), height in ((foe.at, foe.height) for foe in near if foe.at):
            beyond = [(x, y), (x + 1 + shift, y), (x - shift, y), (x, y + 1 + shift), (x, y - shift)]
            spots += [(spot, height) for spot in beyond]
        yield from (Aiming(square=spot, height=height or None) for spot, height in dict.fromkeys(spots))


def _afforded(scales: Scales, shot: Shot, caught: list[Creature]) -> list[Creature]:
    """Those whom an average pool of Hit Dice reaches."""
    if not shot.hit_dice:
        return caught
    working, pool = Working(scales.table, shot.cause), amount(shot.hit_dice, shot.cause, scales.actor)
    open_to_it = [each for each in caught if working.steps_for(shot.steps, each) and not immunity_to(shot.cause, each)]
    return paid_for(open_to_it, pool)


def _in_areas(scales: Scales, shot: Shot, area: Area) -> Iterator[tuple[float, Aiming]]:
    fight, actor = scales.fight, scales.actor
    worths = {who: scales.worth(shot.cause, shot.steps, each) for who, each in fight.creatures.items() if not each.dead}
    if max(worths.values()) <= 0:
        return
    for aiming in _spots(scales, shot, area):
        caught = _afforded(scales, shot, within_area(fight, actor, area, shot.cause, aiming.aim()))
        if not (shot.lingers and not all(map(actor.opposes, caught))):
            yield sum(worths[each.id] for each in caught), aiming


def _is_in_range(scales: Scales, shot: Shot, target: Creature) -> bool:
    fight, actor = scales.fight, scales.actor
    if target is actor:
        return True
    if shot.by_touch:
        return within(fight, actor, target, shot.feet or 5 if target.opposes(actor) else pace_of(fight, actor))
    return shot.feet is None or (shot.feet > 0 and within(fight, actor, target, shot.feet))


def _on_targets(scales: Scales, shot: Shot) -> Iterator[tuple[float, Aiming]]:
    fight, actor = scales.fight, scales.actor
    is_kind = shot.cause.harmless or any(step.heal for step in shot.steps)
    foes = scales.foes[: max(FOES_WEIGHED, shot.targets)]
    weighed = [
        (scales.worth(shot.cause, shot.steps, each, shot.times * (TOUCH_HITS if shot.by_touch else 1)), each)
        for each in (*foes, *(scales.friends if is_kind else ()))
        if _is_in_range(scales, shot, each)
    ]
    total, chosen = 0.0, list[Creature]()
    for worth, each in sorted(weighed, key=lambda pair: -pair[0]):
        if worth <= 0 or len(chosen) == (1 if shot.by_touch else shot.targets):
            break
        is_seen = each is actor or shot.by_touch or sees(fight, actor, each)
        if is_seen and (not shot.spread or all(within(fight, each, other, shot.spread) for other in chosen)):
            total += worth
            chosen.append(each)
    if chosen:
        yield total, Aiming(targets=(tuple(chosen),))


def best_aim(scales: Scales, shot: Shot) -> tuple[float, Aiming]:
    aims = _in_areas(scales, shot, shot.area) if shot.area else _on_targets(scales, shot)
    return max(aims, key=lambda each: each[0], default=(0, Aiming()))
