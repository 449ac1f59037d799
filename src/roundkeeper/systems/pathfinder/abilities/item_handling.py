"""Wondrous items that are read, gazed into, breathed from or filled, and beads that blow up."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.equipment import identify, weapons
from roundkeeper.systems.pathfinder.model.effects import Aim, Cause
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.actions import forbid
from roundkeeper.systems.pathfinder.rules.costs import copies_of, count_points, counter_of
from roundkeeper.systems.pathfinder.rules.effects.rolls import d20, judge, meets
from roundkeeper.systems.pathfinder.rules.effects.vitals import settle
from roundkeeper.systems.pathfinder.rules.gear.handling import take_in_hand
from roundkeeper.systems.pathfinder.rules.gear.wielding import change_item
from roundkeeper.systems.pathfinder.rules.magic.aiming import within_area
from roundkeeper.systems.pathfinder.rules.outcomes.deeds import cause_behind, worked_out
from roundkeeper.systems.pathfinder.rules.outcomes.resolution import resolve
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special
from roundkeeper.systems.pathfinder.rules.using.choosing_items import choices_left
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.rules.using.uses import use_as_recorded
from roundkeeper.systems.pathfinder.rules.world.hazards import air
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding


@special("set off its parts")
def set_off_its_parts(table: Table, cause: Cause, owner: Creature) -> None:
    """Unless the item saves, with its figure `own_save` against the figure `dc` of the occasion."""
    holding = owner.sheet.holding(cause.key)
    if not (holding and (use := holding.ability.use) and use.area):
        return
    what = phrase("the save of the {}", holding.item)
    rolled = d20(table, owner, what, Total.flat("the item", Figures(owner.sheet, holding)["own_save"]))
    if judge(table, owner, what, rolled, cause.dc, meets(rolled, cause.dc), "saving throw").success:
        return
    parts = [holding.choosing(each) for each in choices_left(owner, holding)]
    table.say("The {} of {} blows up.", holding.item, owner, tone="bad", topic=holding.name, heard=EVERYBODY)
    count_points(table, owner, holding, len(parts))
    aim = Aim(square=owner.at) if owner.at else Aim(targets=(owner.id,))
    if not owner.at:
        table.remind("Without a map, the blasts reach only {}. They spread {} feet.", owner, use.area.feet)
    for part in parts:
        figures = Figures(owner.sheet, part)
        power = worked_out(part, use, figures)
        blast = cause_behind(owner, part, power, figures)
        resolve(Working(table, blast), power.does, within_area(table.state, owner, use.area, blast, aim))


@procedure("read it through")
def read_it_through(using: Using) -> None:
    if using.table.state.running:
        using.table.breach(f"Nobody reads the {using.holding.item} in the middle of an encounter.", using.holding.name)
    use_as_recorded(using)


def _coating_offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    for kind in _kinds_of_weapon(actor):
        command = f"use {quoted(holding.name)} choosing {quoted(kind)}"
        yield structs.replace(usual, label=f"{holding.name.capitalize()}: {kind}", command=command, needs="")


def _kinds_of_weapon(actor: Creature) -> list[str]:
    """Those in hand come first."""
    arms = sorted((e for e in actor.gear if e.kind == "weapon" and not e.lost), key=lambda e: e.place != "held")
    return list(dict.fromkeys(each.base.removeprefix("composite ") for each in arms))


@procedure("coat a weapon", _coating_offers)
def coat_a_weapon(using: Using) -> None:
    table, actor, name, kinds = using.table, using.actor, using.holding.name, _kinds_of_weapon(using.actor)
    choice = using.choice or (kinds and table.ask(actor, "choice", phrase("Which weapon is coated?"), kinds)) or ""
    if (kind := (identify("weapon", choice) or choice).removeprefix("composite ")) not in kinds:
        raise Refused(f"The {name} coats one of the weapons of {actor.name}: {', '.join(kinds) or 'none'}.", name)
    use_as_recorded(using._replace(choice=kind))


@procedure("scry")
def scry(using: Using) -> None:
    """At any distance, and on one who need not be at the table. The figure `n` counts the day's earlier uses."""
    table, actor, holding = using.table, using.actor, using.holding
    earlier = actor.used.get(counter_of(holding), 0)
    using = using._replace(holding=structs.replace(holding, fixed=holding.fixed | {"n": earlier}))
    with using.paid_for():
        count_points(table, actor, holding, 1)
        if using.aiming.creatures:
            resolve(Working(table, using.cause), using.figures.steps(using.use.does), [using.target])


@special("draw a breath")
def draw_a_breath(table: Table, cause: Cause, creature: Creature) -> None:
    if creature.effects_of("breath"):
        air(table, (creature,), "off")


@procedure("store or bring back")
def store_or_bring_back(using: Using) -> None:
    """What is stored is stowed, and its name is what the item `holds`."""
    table, actor, name = using.table, using.actor, using.holding.name
    forbid(table, actor, "no-hands", "use its hands")
    own = copies_of(actor, using.holding)[0]
    things = {index: item for index, item in enumerate(actor.gear) if index != own and not item.lost}
    inside = [i for i, item in things.items() if item.name == actor.gear[own].holds and item.place == "stowed"]
    if inside:
        with using.paid_for():
            take_in_hand(table, actor, inside[0])
            change_item(table, actor, own, holds="")
            table.say("{} has {} in hand.", actor, things[inside[0]].name, heard=ITS_PARTY)
        return
    held = {
        item.name: index
        for index, item in things.items()
        if item.place in ("held", "at hand") and not (item.kind == "weapon" and weapons()[item.base].hands > 1)
    }
    names = list(held)
    if not names:
        raise Refused(f"The {name} is empty, and stores only what {actor.name} holds in one hand.", name)
    chosen = names[0] if len(names) == 1 else table.ask(actor, "choice", phrase("What is stored?"), names)
    with using.paid_for():
        change_item(table, actor, held[chosen], place="stowed")
        change_item(table, actor, own, holds=chosen)
        settle(table, actor)
        table.say("{} stores {}.", actor, chosen, heard=ITS_PARTY)
