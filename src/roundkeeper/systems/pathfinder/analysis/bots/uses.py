"""The uses in a creature's records that a bot can weigh, each with its worth."""

import re
from collections.abc import Iterator
from functools import partial

from msgspec import structs

from roundkeeper.systems.pathfinder.analysis.bots.aims import Shot, best_aim, shot_of
from roundkeeper.systems.pathfinder.analysis.bots.routes import go_to, step_clear
from roundkeeper.systems.pathfinder.analysis.bots.spell_worth import TOUCH_HITS, Option, Scales, is_weighed
from roundkeeper.systems.pathfinder.analysis.bots.stock import is_used
from roundkeeper.systems.pathfinder.analysis.bots.trying import Bench, attempt
from roundkeeper.systems.pathfinder.content.spells import summon_lists
from roundkeeper.systems.pathfinder.model.abilities import ANY_NUMBER, CHOICE, Use, kind_in
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN
from roundkeeper.systems.pathfinder.rules.costs import obstacles_to
from roundkeeper.systems.pathfinder.rules.magic.aiming import Aiming
from roundkeeper.systems.pathfinder.rules.magic.effects import cause_of
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import cause_behind, worked_out
from roundkeeper.systems.pathfinder.rules.using.uses import ANY_WORDS, means_of, use_ability
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import restricted

QUICK = ("free", "swift", "move")
WHEN_BOUGHT = 0.75  # of its worth is left to a charge or a potion, which a night's rest does not bring back
_ON_THE_HELD = re.compile(r"\b(?:must be|willing or|an?) (?:grappled|pinned|helpless)\b")
_HELD = "has:grappled|has:pinned|has:helpless"


def _choices_weighed(fight: Fight, holding: Holding, use: Use) -> list[str]:
    if use.spell:
        spells = use.choices if use.spell == CHOICE else (use.spell,)
        usable = [each for each in spells if is_used(fight, each) and each not in summon_lists()]
        return usable if use.spell == CHOICE else [""] * len(usable)
    steps = use.does + (() if use.targets or use.area else use.to_self)
    return [each for each in use.choices or ("",) if any(is_weighed(s) for s in steps if s.choice in ("", each))]


def is_use_weighed(fight: Fight, holding: Holding) -> bool:
    """Of a monster's powers, a free or full-round attack with no limit hangs on what only its text tells of."""
    use = holding.ability.use
    if use is None or use.procedure or use.engulfs or use.takes_rounds or use.choices == ANY_WORDS:
        return False
    if use.kept_up and kind_in(holding.key) == "class":  # a rage and a performance have tactics of their own
        return False
    is_limited = holding.ability.pool or use.cost.recharge
    is_conditional = use.cost.action in ("free", "full-round") and use.save and not is_limited
    if holding.as_written and (is_conditional or any(each.on == "gaze" for each in holding.ability.triggers)):
        return False
    return use.cost.action != "immediate" and bool(_choices_weighed(fight, holding, use))


def weighed_uses(fight: Fight, actor: Creature) -> list[Holding]:
    def chosen() -> list[Holding]:
        return [each for each in actor.sheet.active.values() if is_use_weighed(fight, each)]

    return actor.sheet.remember("bot uses", chosen)


def _needs_a_hold(actor: Creature, holding: Holding) -> bool:
    """The rules leave it to the GM whether a victim is willing. A bot's foes never are."""
    paragraphs = (each.text for each in actor.profile.specials if each.name.lower() == holding.name)
    return holding.as_written and any(map(_ON_THE_HELD.search, paragraphs))


def _range_of(actor: Creature, use: Use, power: Power, is_kind: bool) -> int | None:
    if power.area:
        return power.feet or None
    if not use.targets or (is_kind and use.targets == ANY_NUMBER and not power.feet):
        return 0
    return power.feet or (actor.sheet.reach if power.touch == "melee" else 30)


def _shot(scales: Scales, holding: Holding, use: Use) -> Shot:
    actor, figures = scales.actor, Figures(scales.actor.sheet, holding)
    if use.spell and not use.kept_up:
        means = means_of(scales.fight, actor, holding, use)
        shot = shot_of(scales, cause_of(scales.fight, actor, means))
        return shot if use.targets or shot.area else shot._replace(feet=0, by_touch=False)
    power = worked_out(holding, use, figures)
    steps = power.does + (() if use.targets or use.area else figures.steps(use.to_self))
    is_kind = not (power.save or power.touch or any(step.damage for step in steps))
    return Shot(
        structs.replace(cause_behind(actor, holding, power, figures), harmless=is_kind),
        restricted(steps, (_HELD,)) if not power.area and _needs_a_hold(actor, holding) else steps,
        _range_of(actor, use, power, is_kind),
        power.area,
        by_touch=is_kind and bool(use.targets) and power.feet == 5,
        times=TOUCH_HITS if power.touch else 1,
        targets=1 if use.targets == ANY_NUMBER else max(1, figures.number(use.targets)),
    )


def _use(table: Bench, actor: Creature, holding: Holding, use: Use, shot: Shot, aiming: Aiming, choice: str) -> bool:
    others = [each for each in aiming.creatures if each is not actor]
    if shot.by_touch and others and not go_to(table, actor, others[0]):
        return False
    is_ray = use.attack_roll and use.attack_roll.kind == "ranged"
    if (use.cost.provokes or is_ray) and not (shot.by_touch or shot.area):
        step_clear(table, actor)
    return actor.can_act and attempt(table, use_ability, actor, holding, aiming, PLAIN, choice)


def use_options(scales: Scales) -> Iterator[Option]:
    actor = scales.actor
    for holding in weighed_uses(scales.fight, actor):
        use = holding.ability.use
        if use is None or actor.keeping_up(holding.key) or any(obstacles_to(actor, holding, use.cost, [])):
            continue
        action = Figures(actor.sheet, holding).action(use.cost)
        for choice in _choices_weighed(scales.fight, holding, use):
            shot = _shot(scales, holding.choosing(choice), use)
            if holding.as_written and shot.cause.harmless and action == "free" and not actor.wounds:
                continue  # a fury, which a wound sets off
            worth, aiming = best_aim(scales, shot)
            worth *= WHEN_BOUGHT if holding.ability.per == "charges" else 1
            yield Option(worth, partial(_use, scales.table, actor, holding, use, shot, aiming, choice), action in QUICK)
