"""Weighing spells, channeling and breath by the hit points that they would take or give back."""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from typing import Literal, NamedTuple

from roundkeeper import dice
from roundkeeper.systems.pathfinder.bots.routes import Ground, pace_of, step_clear, walk
from roundkeeper.systems.pathfinder.bots.trying import Bench, attempt, is_out
from roundkeeper.systems.pathfinder.combat.actions import actions_left
from roundkeeper.systems.pathfinder.combat.outcomes import Working
from roundkeeper.systems.pathfinder.combat.powers import cause_from
from roundkeeper.systems.pathfinder.combat.style import PLAIN, Style
from roundkeeper.systems.pathfinder.combat.targeting import figures_of
from roundkeeper.systems.pathfinder.combat.travel import WALKING
from roundkeeper.systems.pathfinder.content.formulas import SAMPLE_FIGURES, dice_of
from roundkeeper.systems.pathfinder.content.spell_facts import Area
from roundkeeper.systems.pathfinder.content.steps import Formula, Power, Step
from roundkeeper.systems.pathfinder.creatures.creature import Creature, Square
from roundkeeper.systems.pathfinder.creatures.effects import Cause
from roundkeeper.systems.pathfinder.creatures.sheet import kept_with
from roundkeeper.systems.pathfinder.fight import Fight
from roundkeeper.systems.pathfinder.grid.space import adjacent, box_of, within
from roundkeeper.systems.pathfinder.magic import abilities, casting, channeling
from roundkeeper.systems.pathfinder.magic.aiming import Aiming, figure, range_of, size_of, within_area
from roundkeeper.systems.pathfinder.magic.effects import area_of, automation_of, cause_of, facts_of
from roundkeeper.systems.pathfinder.magic.repertoire import Means, repertoire, tradable_spells, trades_for, uses_left

CAUGHT_WITHOUT_A_MAP = 2  # foes in an area
CARE_FOR_ALLIES = 2  # harm to an ally weighs so many times harm to a foe
TOUCH_HITS = 0.7
AFTER_SAVES = {"half": 0.75, "partial": 0.75}  # any other save is taken to stop half of it
_QUICK = ("standard", "swift", "move", "full-round")


class Option(NamedTuple):
    worth: float
    take: Callable[[], bool]


@lru_cache(maxsize=1024)
def _mean(expression: str) -> float:
    return float(dice.odds(expression).mean)


def _amount(formula: Formula, cause: Cause, target: Creature) -> float:
    figures = {**SAMPLE_FIGURES, **figures_of(target), "cl": cause.caster_level, "ability": cause.ability}
    return _mean(dice_of(formula, figures)) * (1.5 if {"empowered", "maximized"} & set(cause.metamagic) else 1)


def _worth_of_healing(actor: Creature, target: Creature, points: float) -> float:
    """Only a friend who is down, or below a third, is worth an action; a foe's gain counts against it."""
    gained = min(points, target.wounds)
    if target.opposes(actor):
        return -gained
    return 1.5 * gained if 3 * target.hp < target.sheet.max_hp.value else gained / 4


def _worth(
    table: Bench, actor: Creature, cause: Cause, steps: tuple[Step, ...], target: Creature, times: float
) -> float:
    harm = healing = 0.0
    for step in Working(table, cause).steps_for(steps, target):
        if step.heal:
            healing += _amount(step.heal, cause, target)
        if step.damage and step.on != "saved" and not any(target.has(f"immune:{kind}") for kind in step.kind):
            resisted = max((target.sheet.rating(f"resist:{kind}") for kind in step.kind), default=0)
            harm += times * max(0, _amount(step.damage, cause, target) - resisted)
    harm = min(harm * (AFTER_SAVES.get(cause.on_save, 0.5) if cause.save else 1), max(target.hp, 0) + 5)
    weight = -CARE_FOR_ALLIES if not target.opposes(actor) else 0 if is_out(target) else 1
    return weight * harm + _worth_of_healing(actor, target, healing)


def _aims(
    fight: Fight, actor: Creature, area: Area, cause: Cause, foes: list[Creature], feet: int | None
) -> Iterator[Aiming]:
    if area.on_caster and actor.at:
        yield Aiming()
    elif not (actor.at and foes[0].at):
        yield Aiming(targets=(tuple(foes[:CAUGHT_WITHOUT_A_MAP]),))
    elif area.shape in ("cone", "line"):
        yield from (
            Aiming(square=foe.at) for foe in foes[:4] if foe.at and within(fight, actor, foe, size_of(area, cause))
        )
    else:
        # On a foe, or so far beyond it that friends in front of it are spared.
        shift = max(size_of(area, cause) // 5 - 1, 0)
        spots: list[Square] = []
        for x, y in (foe.at for foe in foes[:3] if foe.at and (feet is None or within(fight, actor, foe, feet))):
            spots += [(x, y), (x + 1 + shift, y), (x - shift, y), (x, y + 1 + shift), (x, y - shift)]
        yield from (Aiming(square=spot) for spot in dict.fromkeys(spots))


def _in_areas(
    table: Bench,
    actor: Creature,
    cause: Cause,
    steps: tuple[Step, ...],
    area: Area,
    foes: list[Creature],
    feet: int | None,
) -> Iterator[tuple[float, Aiming]]:
    fight = table.state
    worths = {
        who: _worth(table, actor, cause, steps, each, 1) for who, each in fight.creatures.items() if not each.dead
    }
    for aiming in _aims(fight, actor, area, cause, foes, feet):
        yield sum(worths[each.id] for each in within_area(fight, actor, area, cause, aiming.aim())), aiming


def _hurt_friends(fight: Fight, actor: Creature) -> list[Creature]:
    return [each for each in fight.creatures.values() if each.wounds and not each.dead and not each.opposes(actor)]


def is_used(fight: Fight, spell: str) -> bool:
    """Bots cast what deals damage or heals at once, and takes no more than a turn."""
    automation = automation_of(fight, spell)
    if automation is None or automation.zone or facts_of(spell).time not in _QUICK:
        return False
    return any(step.damage or step.heal for step in automation.does)


def is_power_used(power: Power) -> bool:
    return power.use == "action" and any(step.damage or step.heal for step in power.does)


def _castable(fight: Fight, actor: Creature) -> list[Means]:
    listed = [means for means in repertoire(actor) if uses_left(actor, means) != 0 and is_used(fight, means.spell)]
    if listed or repertoire(actor):
        tradable = kept_with(actor.profile, "bot trades", lambda: tradable_spells(actor))
        listed += [means for spell in tradable if is_used(fight, spell) for means in trades_for(actor, spell, ())[:1]]
    return list({(means.spell, means.metamagic): means for means in listed}.values())


def _cast(table: Bench, actor: Creature, means: Means, aiming: Aiming) -> bool:
    fight, facts = table.state, facts_of(means.spell)
    area = area_of(fight, means.spell)
    if facts.range == "touch" or (area and (area.on_caster or area.shape in ("cone", "line"))):
        if aiming.creatures and not _go_to(table, actor, aiming.creatures[0]):
            return False
        here = box_of(fight, actor)  # a step would spoil its aim
        is_safe = not Ground(table, actor, here).is_threatened(here) if here else step_clear(table, actor)
    else:
        is_safe = step_clear(table, actor)
    style = Style(defensively=not is_safe and "quickened" not in means.metamagic)
    metamagic: tuple[casting.Metamagic, ...] = means.metamagic  # type: ignore[assignment]
    return actor.can_act and attempt(
        table, casting.cast, actor, means.spell, aiming, casting.Manner(), style, metamagic
    )


def _go_to(table: Bench, actor: Creature, target: Creature) -> bool:
    fight = table.state
    here, there = box_of(fight, actor), box_of(fight, target)
    if here and there and not adjacent(fight, actor, target) and "full-round" in actions_left(fight, actor):
        ground = Ground(table, actor, here)
        walk(table, ground, ground.route(there, 1, lambda box: True, [], pace_of(fight, actor)), WALKING, 1)
    return adjacent(fight, actor, target)


def _spells(table: Bench, actor: Creature, foes: list[Creature]) -> Iterator[Option]:
    fight = table.state
    for means in _castable(fight, actor):
        if (automation := automation_of(fight, means.spell)) is None:
            continue
        facts, area = facts_of(means.spell), area_of(fight, means.spell)
        cause = cause_of(fight, actor, means, next(iter(automation.choices), ""))
        feet = range_of(facts, cause)
        if area:
            aimed = list(_in_areas(table, actor, cause, automation.does, area, foes, feet))
        else:
            shots = figure(automation.darts or automation.rays or 1, cause)
            is_touch = facts.range == "touch"
            near = [
                each
                for each in (*foes[:3], *_hurt_friends(fight, actor))
                if each is actor or facts.range != "personal"
                if within(
                    fight, actor, each, pace_of(fight, actor) if is_touch and not each.opposes(actor) else feet or 5
                )
            ]
            times = shots * (TOUCH_HITS if is_touch or automation.rays else 1)
            aimed = [
                (_worth(table, actor, cause, automation.does, each, times), Aiming(targets=((each,),))) for each in near
            ]
        if aimed:
            worth, aiming = max(aimed, key=lambda each: each[0])
            is_swift = "quickened" in means.metamagic  # so it costs the turn nothing, and goes first
            yield Option(worth * (100 if is_swift else 1), partial(_cast, table, actor, means, aiming))


def _powers(table: Bench, actor: Creature, foes: list[Creature]) -> Iterator[Option]:
    for name, power in actor.powers.items():
        if not is_power_used(power):
            continue
        cause = cause_from(actor, power)
        if power.area:
            aimed = list(_in_areas(table, actor, cause, power.does, power.area, foes, power.feet or None))
        else:
            aimed = [
                (
                    _worth(table, actor, cause, power.does, each, TOUCH_HITS if power.touch else 1),
                    Aiming(targets=((each,),)),
                )
                for each in (*foes[:3], *_hurt_friends(table.state, actor))
                if within(table.state, actor, each, power.feet or (actor.sheet.reach if power.touch == "melee" else 30))
            ]
        if aimed:
            worth, aiming = max(aimed, key=lambda each: each[0])
            yield Option(worth, partial(attempt, table, abilities.use, actor, name, aiming, PLAIN))


def _channels(table: Bench, actor: Creature) -> Iterator[Option]:
    if not kept_with(actor.profile, "bot channels", lambda: channeling.channel_of(actor) is not None):
        return
    channel = channeling.channel_of(actor)
    if channel is None or actor.left_of(channel.pool) < channel.cost:
        return
    fight, points = table.state, _mean(channel.dice)
    healed: dict[str, float] = {}
    harmed: dict[str, float] = {}
    for who, each in fight.creatures.items():
        is_undead = each.has("negative energy affinity")
        if each.dead or not (is_undead or each.is_living) or not within(fight, actor, each, 30):
            continue
        if is_undead == (channel.energy == "negative"):
            healed[who] = _worth_of_healing(actor, each, points)
        elif each is not actor:
            harmed[who] = points * AFTER_SAVES["half"] * (not is_out(each) if each.opposes(actor) else -CARE_FOR_ALLIES)
    spared = max(0, actor.sheet.modifier("cha")) if actor.has("selective channeling") else 0
    purposes: dict[Literal["heal", "harm"], dict[str, float]] = {"heal": healed, "harm": harmed}
    for purpose, worths in purposes.items():
        left_out = [who for who in sorted(worths, key=worths.__getitem__)[:spared] if worths[who] < 0]
        excluded = tuple((fight.creatures[who],) for who in left_out) + (((actor,),) if purpose == "harm" else ())
        worth = sum(worth for who, worth in worths.items() if who not in left_out)
        yield Option(worth, partial(attempt, table, channeling.channel_energy, actor, purpose, excluded))


def use_magic(table: Bench, actor: Creature, foes: list[Creature], to_beat: float) -> bool:
    """Use the best spell or ability that the rules allow, if it is worth more than `to_beat`."""
    options = [*_spells(table, actor, foes), *_powers(table, actor, foes), *_channels(table, actor)]
    options.sort(key=lambda option: -option.worth)
    return any(option.take() for option in options if option.worth > to_beat)
