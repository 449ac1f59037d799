"""A button for each ability and item that a creature can use, with its uses left."""

from collections import Counter
from collections.abc import Iterable, Iterator

from msgspec import structs

from roundkeeper.engine.language import quoted
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.content.spells import automation_with, spells_with
from roundkeeper.systems.pathfinder.model.abilities import CHOICE, SPECIALTIES, Use, kind_in
from roundkeeper.systems.pathfinder.model.offer import Needs, Offer
from roundkeeper.systems.pathfinder.model.steps import Power
from roundkeeper.systems.pathfinder.rules.costs import uses_left
from roundkeeper.systems.pathfinder.rules.using.choosing_items import choices_left
from roundkeeper.systems.pathfinder.rules.using.procedures import PROCEDURES
from roundkeeper.systems.pathfinder.rules.using.uses import ANY_WORDS, left_by
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding, status_of
from roundkeeper.systems.pathfinder.stats.power_records import defined_holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import words_in

_GROUPS = dict.fromkeys(("class", *SPECIALTIES), "Class") | {"item": "Items", "quality": "Items", "armor": "Items"}


def _needs(use: Use, figures: Figures) -> Needs:
    magic = figures.profile.own_magic
    spell = spells_with(magic).get(use.spell) if not use.kept_up else None
    if use.choices == ANY_WORDS or use.spell == CHOICE:
        return "steps"
    if (automation := automation_with(magic, use.spell)) and automation.summons:
        return "steps"
    if automation and automation.teleports:
        return "area"
    if area := use.area or (spell and spell.area):
        return "" if area.on_caster else "area"
    most = figures.number(use.targets)
    return "" if not most else "target" if most == 1 else "targets"


def _called(holding: Holding) -> str:
    """An item goes by its name in the gear, and each of its further powers by its own."""
    if holding.thing is None:
        is_whole_item = kind_in(holding.key) == "item" and holding.item and not holding.name.endswith(")")
        return holding.item if is_whole_item else holding.name
    name = f"{holding.item} ({holding.thing[1]})" if holding.thing[1] and not holding.printed else holding.item
    return name.lower() if "(" not in holding.name and words_in(holding.name) <= words_in(name) else holding.name


def _for_each_choice(actor: Creature, holding: Holding, use: Use) -> Iterator[Offer]:
    for choice, count in Counter(choices_left(actor, holding)).items():
        spell = choice if use.spell == CHOICE else use.spell
        offer = _offer(actor, holding.choosing(choice), structs.replace(use, spell=spell))
        if use.each_once:
            detail = ", ".join((f"×{count}", *offer.detail.split(", ")[1:]))
            offer = structs.replace(offer, label=holding.item.capitalize(), detail=detail)
        label = f"{offer.label}: {counted(int(choice), 'charge') if choice.isdigit() else choice}"
        offer = structs.replace(offer, label=label, command=f"{offer.command} choosing {quoted(choice)}")
        yield offer


def _offer(actor: Creature, holding: Holding, use: Use) -> Offer:
    figures, left = Figures(actor.sheet, holding), uses_left(actor, holding, use.cost)
    group = _GROUPS.get(kind_in(holding.key), "Powers")
    if actor.keeping_up(holding.key):
        rounds = "" if left is None else f"{counted(left, 'round')} left"
        return Offer(group, f"End {holding.name}", f"stop {quoted(holding.name)}", detail=rounds)
    name = _called(holding)
    facts = (
        "" if left is None else f"×{left}",
        figures.worded(use.hint),
        f"DC {figures.number(use.save.dc)}" if use.save else "",
        action if (action := figures.action(use.cost)) != "standard" else "",
        "by hand" if status_of(holding.ability) == "reminder" else "",
    )
    needs = _needs(use, figures)
    command = f"use {quoted(name)}" + (" {}" if needs not in ("", "steps") else "")
    label, detail = name[:1].upper() + name[1:], ", ".join(filter(None, facts))
    return Offer(
        group, label, command, needs, detail, left == 0, None if use.procedure else action, holding.ability.summary
    )


def defined_offers(actor: Creature, defined: Iterable[Power]) -> Iterator[Offer]:
    for holding in map(defined_holding, defined):
        if use := holding.ability.use:
            yield _offer(actor, holding, use)


def use_offers(actor: Creature) -> Iterator[Offer]:
    for holding in actor.sheet.holdings:
        if holding.is_unknown and not actor.keeping_up(holding.key):  # a button would tell what it can do
            continue
        use = holding.ability.use
        is_aimed_by_its_choice = use and use.spell == CHOICE and holding.key in actor.sheet.active
        is_gear = holding.thing or (holding.item and holding.key in actor.sheet.active and use and not use.procedure)
        if use and (is_aimed_by_its_choice or (is_gear and len(set(choices_left(actor, holding))) > 1)):
            yield from _for_each_choice(actor, holding, use)
        elif use and (holding.key in actor.sheet.active or actor.keeping_up(holding.key)):
            usual, own = _offer(actor, holding, use), use.procedure and PROCEDURES[use.procedure].offers
            for offer in own(actor, holding, usual) if own else [usual]:
                yield structs.replace(offer, about=offer.about or usual.about)
            if left_by(actor, holding) and not own:
                yield Offer(usual.group, f"End {holding.name}", f"stop {quoted(holding.name)}")
