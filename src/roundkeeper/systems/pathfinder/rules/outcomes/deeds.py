"""An ability's use or trigger, worked out with its holder's figures today."""

from msgspec import structs

from roundkeeper.systems.pathfinder.content.spells import Automation, automation_with
from roundkeeper.systems.pathfinder.model.abilities import Deed, Use
from roundkeeper.systems.pathfinder.model.effects import Cause
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.rules.outcomes.powers import cause_from
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding


def worked_out(holding: Holding, deed: Deed, figures: Figures) -> Power:
    power = Power(
        name=holding.name,
        action=figures.action(deed.cost),
        save=deed.save.of if deed.save else None,
        dc=figures.number(deed.save.dc) if deed.save else figures["dc"],
        on_save=deed.save.on_save if deed.save else "negates",
        against=holding.words(deed.against),
        does=figures.steps(deed.does),
    )
    if not isinstance(deed, Use):
        return power
    if deed.spell and deed.kept_up:  # it counts as that spell, so the two do not stack
        effect = automation_with(figures.profile.own_magic, deed.spell) or Automation()
        return structs.replace(power, name=deed.spell, does=figures.steps(effect.does))
    area = deed.area and structs.replace(deed.area, feet=str(figures.number(deed.area.feet)))
    return structs.replace(power, area=area, feet=figures.number(deed.feet), touch=deed.touch)


def cause_behind(holder: Creature, holding: Holding, power: Power, figures: Figures) -> Cause:
    return structs.replace(
        cause_from(holder, power),
        caster_level=figures["cl"],
        resistible="spell" in power.against,
        harmless=not (power.save or power.touch),
        choice=holding.choice,
        key=holding.key,
    )


def hand_over(table: Table, holder: Creature, holding: Holding, figures: Figures) -> None:
    """What the record leaves to the GM's judgement, with its numbers."""
    if text := holding.ability.left_to_gm:
        table.remind("{} of {}: {}", holding.name.capitalize(), holder, figures.worded(text), topic=holding.name)
