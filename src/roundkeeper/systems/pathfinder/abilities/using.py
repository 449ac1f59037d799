"""The commands that use and stop an ability."""

from typing import Annotated

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.slots import Context, Slot, Word, plain
from roundkeeper.systems.pathfinder.model.abilities import name_in
from roundkeeper.systems.pathfinder.model.effects import KEPT_UP
from roundkeeper.systems.pathfinder.rules.actions import acting
from roundkeeper.systems.pathfinder.rules.attack.style import CIRCUMSTANCES, Style
from roundkeeper.systems.pathfinder.rules.magic.aiming import AIM, Aiming
from roundkeeper.systems.pathfinder.rules.slots import One, owned
from roundkeeper.systems.pathfinder.rules.using.arming import can_be_armed
from roundkeeper.systems.pathfinder.rules.using.choosing_items import power_of_item
from roundkeeper.systems.pathfinder.rules.using.switching import is_switched_on, switch_quality_off
from roundkeeper.systems.pathfinder.rules.using.uses import left_by, stop_ability, use_ability
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.antimagic import SUPPRESSED
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.power_records import defined_holding

command = Commands("Magic")


def usable_holdings(actor: Creature) -> dict[str, Holding]:
    """By name. An item also goes by its name in the gear, which tells two of a kind apart."""
    usable = [each for each in actor.sheet.holdings if each.ability.use or can_be_armed(each.ability)]
    spellings = ((name, each) for each in reversed(usable) for name in (each.item, *each.ability.also, each.name))
    in_full = {
        f"{each.item} ({each.thing[1]})".lower(): each for each in reversed(usable) if each.thing and each.thing[1]
    }
    return {name: each for name, each in spellings if name} | in_full


def usable_at(fight: Fight, actor: Creature) -> dict[str, Holding]:
    """The GM's own effect comes before an ability of its name."""
    return usable_holdings(actor) | {name: defined_holding(power) for name, power in fight.defined.items()}


def _suppressed_names(actor: Creature) -> list[str]:
    """What it could use, but for the antimagic field in which it stands."""
    if not actor.has(SUPPRESSED):
        return []
    lost = (each for each in actor.sheet.as_printed.holdings if not actor.sheet.holding(each.key))
    names = [name for each in lost if each.ability.use for name in (each.item, *each.ability.also, each.name) if name]
    names += [name.partition(" (")[0] for name in names]
    return names + [each.name.lower() for each in actor.profile.specials if each.kind not in ("", "Ex")]


def _ability_names(context: Context) -> list[str]:
    actor: Creature = context.given["actor"]
    printed = [
        *(each.name.lower() for each in actor.profile.specials),
        *(each.name for each in actor.profile.traits if each.section == "attack"),
    ]
    return list(dict.fromkeys([*usable_at(context.state, actor), *printed, *_suppressed_names(actor)]))


def _read_ability(text: str, context: Context) -> str | None:
    names = sorted(_ability_names(context), key=lambda name: plain(name) != plain(text))
    usable = usable_at(context.state, context.given["actor"])
    fitting = [name for name in names if f"{plain(name)} ".startswith(f"{plain(text)} ")]
    return next((name for name in fitting if name in usable), next(iter(fitting), None))


@command(f"<actor> use <ability> [defensively] [choosing <choice>...] {CIRCUMSTANCES} {AIM}")
def use(
    table: Table,
    actor: One,
    ability: Annotated[str, Slot("one of its abilities", _read_ability, _ability_names, 6)],
    aiming: Aiming,
    style: Style,
    choice: tuple[Word, ...] = (),
) -> None:
    """Use a class feature, a power, an item or an effect that the GM has defined, at targets or at a square."""
    if holding := usable_at(table.state, actor).get(ability):
        holding, chosen = power_of_item(actor, holding, ability, " ".join(choice).lower())
        use_ability(table, actor, holding, aiming, style, chosen)
        return
    if ability in _suppressed_names(actor):
        table.breach(f"{actor.name} cannot use {ability} inside an antimagic field.", "antimagic field")
    paragraphs = (each.text for each in actor.profile.specials if each.name.lower() == ability)
    with acting(table, actor, "standard"):
        text = next(paragraphs, actor.trait(ability) or "")
        table.remind("{} uses {} as a standard action; it is not automated. {}", actor, ability, text)


def _running(actor: Creature) -> dict[str, str]:
    """The key of each ability that it can stop, by name."""
    left = {name: each.key for name, each in usable_holdings(actor).items() if left_by(actor, each)}
    left |= {each.name: each.key for each in actor.sheet.holdings if is_switched_on(actor, each)}
    for holding in (each for each in actor.sheet.holdings if actor.keeping_up(each.key)):
        pool = holding.ability.use.cost.pool if holding.ability.use else ""
        left |= dict.fromkeys(filter(None, (*holding.ability.also, name_in(pool))), holding.key)
    return left | {each.name: each.cause.key for each in actor.effects_of(KEPT_UP) if each.cause}


@command("<actor> stop <ability>")
def stop(
    table: Table,
    actor: One,
    ability: Annotated[str, owned("something that it keeps up", "actor", lambda actor: list(_running(actor)))],
) -> None:
    """End a use that lasts, such as boots of speed, a smite or a wild shape."""
    key = _running(actor)[ability]
    if (holding := actor.sheet.holding(key)) and is_switched_on(actor, holding):
        switch_quality_off(table, actor, holding)
    else:
        stop_ability(table, actor, key)
