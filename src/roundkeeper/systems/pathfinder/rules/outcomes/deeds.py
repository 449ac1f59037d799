"""An ability's use or trigger, worked out with its holder's figures today."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.systems.pathfinder.content.spells import Automation, automation_with
from roundkeeper.systems.pathfinder.model.abilities import Deed, Occasion, Trigger, Use, kind_in
from roundkeeper.systems.pathfinder.model.effects import EXTRAORDINARY, Cause
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.rules.outcomes.powers import cause_from
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.antimagic import is_magical
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding


def worked_out(holding: Holding, deed: Deed, figures: Figures) -> Power:
    power = Power(
        name=holding.name,
        action=figures.action(deed.cost),
        save=deed.save.of if deed.save else None,
        dc=figures.number(deed.save.dc) if deed.save else figures["dc"],
        on_save=deed.save.on_save if deed.save else "negates",
        against=holding.words(deed.against),
        once_saved=deed.cost.once_per == "target-saved",
        does=figures.steps(deed.does),
    )
    if isinstance(deed, Trigger):
        return structs.replace(power, feet=figures.number(deed.feet), attack=deed.attack, hits=deed.hits)
    assert isinstance(deed, Use)
    if deed.spell and deed.kept_up:  # it counts as that spell, so the two do not stack
        effect = automation_with(figures.profile.own_magic, deed.spell) or Automation()
        return structs.replace(power, name=deed.spell, does=figures.steps(effect.does))
    area = deed.area and structs.replace(deed.area, feet=str(figures.number(deed.area.feet)))
    roll = deed.attack_roll
    return structs.replace(power, area=area, feet=figures.number(deed.feet), touch=roll.kind if roll else None)


def cause_behind(holder: Creature, holding: Holding, power: Power, figures: Figures) -> Cause:
    cause = cause_from(holder, power)
    is_its_own = kind_in(holding.key) in ("feat", "class", "race", "monster", "power")
    if is_its_own and "spell" not in power.against and not is_magical(holder.profile, holding.key, holding.ability):
        cause = structs.replace(cause, against=(*cause.against, EXTRAORDINARY))
    return structs.replace(
        cause,
        caster_level=figures["cl"],
        resistible="spell" in power.against,
        harmless=not (power.save or power.touch),
        choice=holding.choice,
        key=holding.key,
    )


def deeds_on(holder: Creature, occasion: Occasion) -> Iterator[tuple[Power, Cause]]:
    """Its triggers, for a rule that puts them to work in a way of its own."""
    for holding, trigger in holder.sheet.triggers.get(occasion, ()):
        figures = Figures(holder.sheet, holding)
        power = worked_out(holding, trigger, figures)
        yield power, structs.replace(cause_behind(holder, holding, power, figures), harmless=False)


def hand_over(table: Table, holder: Creature, holding: Holding, figures: Figures) -> None:
    """What the record leaves to the GM's judgement, with its numbers."""
    if text := holding.ability.left_to_gm:
        table.remind("{} of {}: {}", holding.name.capitalize(), holder, figures.worded(text), topic=holding.name)
