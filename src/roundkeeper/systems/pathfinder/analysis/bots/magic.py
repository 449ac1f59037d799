"""The spells, powers, channeling and magic items that a creature could use now, each with its worth."""

from collections.abc import Iterator
from functools import partial
from typing import Literal

from msgspec import structs

from roundkeeper.engine.bots import BotTable
from roundkeeper.systems.pathfinder.abilities import channeling
from roundkeeper.systems.pathfinder.abilities.spellings import uses_of
from roundkeeper.systems.pathfinder.analysis.bots.aims import Shot, best_aim, shot_of
from roundkeeper.systems.pathfinder.analysis.bots.arms import by_preference
from roundkeeper.systems.pathfinder.analysis.bots.monster_powers import monster_options
from roundkeeper.systems.pathfinder.analysis.bots.routes import go_to, is_threatened, step_clear
from roundkeeper.systems.pathfinder.analysis.bots.spell_worth import Option, Scales, is_in_need, mean_of
from roundkeeper.systems.pathfinder.analysis.bots.stock import castable, is_item_used
from roundkeeper.systems.pathfinder.analysis.bots.summons import best_summons
from roundkeeper.systems.pathfinder.analysis.bots.trying import Bench, attempt, is_out
from roundkeeper.systems.pathfinder.analysis.bots.uses import QUICK, WHEN_BOUGHT, use_options
from roundkeeper.systems.pathfinder.content.spells import Automation
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, Style
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lift
from roundkeeper.systems.pathfinder.rules.magic import casting, items
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming, range_of
from roundkeeper.systems.pathfinder.rules.magic.effects import area_of, automation_of, cause_of, facts_of
from roundkeeper.systems.pathfinder.rules.magic.repertoire import Means
from roundkeeper.systems.pathfinder.rules.moments import Order, TurnBegan, listens
from roundkeeper.systems.pathfinder.rules.space.space import adjacent, within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with

AFTER_A_SAVE = 0.75
WHEN_SLOW = 0.8  # of its worth is left to a spell that takes a round


def _weighed(scales: Scales, means: Means) -> tuple[float, Aiming, casting.Manner]:
    """The best of a spell's choices and aims."""
    automation = automation_of(scales.fight, means.spell) or Automation()
    ways = []
    for choice in automation.choices or ("",):
        cause = cause_of(scales.fight, scales.actor, means, choice)
        if automation.summons:
            worth, aiming, name = best_summons(scales, cause, range_of(facts_of(means.spell, scales.fight), cause))
        else:
            (worth, aiming), name = best_aim(scales, shot_of(scales, cause)), ""
        ways.append((worth, structs.replace(aiming, summon=name), casting.Manner(choice=choice)))
    return max(ways, key=lambda way: way[0])


def _cast(table: Bench, actor: Creature, means: Means, aiming: Aiming, manner: casting.Manner) -> bool:
    facts, area = facts_of(means.spell, table.state), area_of(table.state, means.spell)
    at_another = [each for each in aiming.creatures if each is not actor]
    if facts.range == "touch" and at_another and not go_to(table, actor, at_another[0]):
        return False
    if (facts.range == "touch" and at_another) or (area and (area.on_caster or area.shape in ("cone", "line"))):
        is_safe = not is_threatened(table, actor)  # a step would spoil its aim
    else:
        is_safe = step_clear(table, actor)
    is_quickened = "quickened" in means.metamagic
    if not actor.can_act or (facts.time == "1 round" and not (is_safe or is_quickened)):
        return False
    metamagic: tuple[casting.Metamagic, ...] = means.metamagic  # type: ignore[assignment]
    style = Style(defensively=not (is_safe or is_quickened))
    return attempt(table, casting.cast, actor, means.spell, aiming, manner, style, metamagic)


def _spells(scales: Scales) -> Iterator[Option]:
    for means in castable(scales.fight, scales.actor):
        worth, aiming, manner = _weighed(scales, means)
        time = facts_of(means.spell, scales.fight).time
        cast = partial(_cast, scales.table, scales.actor, means, aiming, manner)
        yield Option(
            worth * (WHEN_SLOW if time == "1 round" else 1), cast, "quickened" in means.metamagic or time in QUICK
        )


@listens(TurnBegan, Order.READIED)
def aim_anew(table: Table, moment: TurnBegan) -> None:
    """A long casting is aimed as it takes effect, just after this. (Core, Magic: Casting Time)"""
    actor = moment.actor
    if not (actor.effects and isinstance(table, BotTable)):
        return
    for effect in actor.effects_of("casting"):
        foes = by_preference(table, actor, [foe for foe in table.state.foes_of(actor) if not is_out(foe)])
        cause, scales = effect.cause, Scales(table, actor, foes)
        automation = automation_of(table.state, cause.name) if cause else None
        if not (foes and cause and automation and effect.aim and effect.amount == 1 and actor.can_act):
            continue
        if automation.summons:
            _, aiming, _ = best_summons(scales, cause, range_of(facts_of(cause.name, table.state), cause))
            alter(table, actor, effect, aim=structs.replace(aiming, summon=effect.aim.summon).aim())
            continue
        worth, aiming = best_aim(scales, shot_of(scales, cause))
        if worth > 0:
            alter(table, actor, effect, aim=aiming.aim())
        else:
            table.say("{} finds no use for {}, and lets it go.", actor, cause.name)
            lift(table, actor, [effect])


def _held_charge(scales: Scales) -> Iterator[Option]:
    """A touch that missed is tried again, rather than cast anew."""
    actor = scales.actor
    for held in actor.effects_of("charge"):
        if held.cause:
            worth, aiming = best_aim(scales, Shot(held.cause, held.delivers, None, by_touch=True))
            touch = partial(attempt, scales.table, casting.touch_with_charge, actor, tuple(aiming.creatures), PLAIN)
            yield Option(worth, touch)


def _channels(scales: Scales) -> Iterator[Option]:
    table, actor = scales.table, scales.actor
    if not kept_with(actor.profile, "bot channels", lambda: channeling.channel_of(actor) is not None):
        return
    channel = channeling.channel_of(actor)
    if channel is None or channel.only_masters or uses_of(actor, channel.holding) == 0:
        return
    fight, points = table.state, mean_of(channel.dice)
    healed: dict[str, float] = {}
    harmed: dict[str, float] = {}
    for who, each in fight.creatures.items():
        is_undead = each.has("negative energy affinity")
        if each.dead or not (is_undead or each.is_living) or not within(fight, actor, each, 30):
            continue
        if is_undead == (channel.energy == "negative"):
            healed[who] = scales.healing(each, points)
        elif each is not actor:
            harmed[who] = scales.harm(each, points * AFTER_A_SAVE)
    spared = max(0, actor.sheet.modifier("cha")) if actor.has("channels-selectively") else 0
    purposes: dict[Literal["heal", "harm"], dict[str, float]] = {"heal": healed, "harm": harmed}
    for purpose, worths in purposes.items():
        left_out = [who for who in sorted(worths, key=worths.__getitem__)[:spared] if worths[who] < 0]
        excluded = tuple((fight.creatures[who],) for who in left_out) + (((actor,),) if purpose == "harm" else ())
        worth = sum(worth for who, worth in worths.items() if who not in left_out)
        yield Option(worth, partial(attempt, table, channeling.channel_energy, actor, purpose, excluded))


def _activate(table: Bench, actor: Creature, wand: str, aiming: Aiming, manner: casting.Manner, by_touch: bool) -> bool:
    if by_touch and aiming.creatures and not go_to(table, actor, aiming.creatures[0]):
        return False
    return attempt(table, items.activate, actor, wand, aiming, manner, PLAIN)


def _drink(table: Bench, actor: Creature, potion: str, drinker: Creature) -> bool:
    is_safe = step_clear(table, actor) if drinker is actor else not is_threatened(table, actor)
    return is_safe and attempt(table, items.drink, actor, potion, drinker)


def _items(scales: Scales) -> Iterator[Option]:
    table, fight, actor = scales.table, scales.fight, scales.actor
    for item in actor.gear:
        if item.lost or not is_item_used(fight, actor, item):
            continue
        means = items.means_in(item, items.spell_in(item), actor)
        steps = (automation_of(fight, means.spell) or Automation()).does
        if means.kind == "potion":
            cause = cause_of(fight, actor, means)
            for each in filter(is_in_need, scales.friends):
                if each is actor or (each.is_down and adjacent(fight, actor, each)):
                    worth = WHEN_BOUGHT * scales.worth(cause, steps, each)
                    yield Option(worth, partial(_drink, table, actor, item.name, each))
        elif items.charges_left(item) > 0:
            worth, aiming, manner = _weighed(scales, means)
            if not any(step.heal for step in steps) or all(map(is_in_need, aiming.creatures)):
                by_touch = facts_of(means.spell, fight).range == "touch"
                yield Option(WHEN_BOUGHT * worth, partial(_activate, table, actor, item.name, aiming, manner, by_touch))


def magic_options(scales: Scales) -> list[Option]:
    return [
        *_held_charge(scales),
        *_spells(scales),
        *use_options(scales),
        *monster_options(scales),
        *_channels(scales),
        *_items(scales),
    ]
