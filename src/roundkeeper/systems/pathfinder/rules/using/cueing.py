"""Bringing an ability up at its moment, where it was not read well enough to play without the GM's word."""

import hashlib
from collections.abc import Sequence

from msgspec import structs

from roundkeeper.systems.pathfinder.model.abilities import Deed, Trigger
from roundkeeper.systems.pathfinder.model.cues import IN_A_HOLD
from roundkeeper.systems.pathfinder.rules.effects.situations import Situation
from roundkeeper.systems.pathfinder.rules.effects.targeting import fits
from roundkeeper.systems.pathfinder.rules.moments import EncounterEnded, Order, TurnBegan, listens
from roundkeeper.systems.pathfinder.rules.outcomes.exclusion import is_beyond_magic
from roundkeeper.systems.pathfinder.rules.outcomes.powers import is_inured_to
from roundkeeper.systems.pathfinder.rules.space.cover import cover_from
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.state.cards import Card, Cards, Reached
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import CardsSet
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

_RECURRING = ("turn-start", "turn-end", "foe-near")
_OF_ONE_FOE = ("hit", "was-hit", "grappling")


def change_cards(table: Table, **changes: object) -> None:
    table.emit(CardsSet(structs.replace(table.state.cards, **changes)))


def kind_of(holding: Holding) -> str:
    return hashlib.sha256(f"{holding.key} {holding.ability.summary}".encode()).hexdigest()[:12]


def is_silenced(fight: Fight, holder: Creature, key: str) -> bool:
    return (fight.identity_of(holder.id), key) in fight.cards.silenced


def like_holders(fight: Fight, holding: Holding) -> list[Creature]:
    held = ((each, each.sheet.holding(holding.key)) for each in fight.order)
    return [each for each, own in held if own and own.ability.summary == holding.ability.summary]


def around(fight: Fight, holder: Creature, holding: Holding, trigger: Trigger) -> list[Creature]:
    """Those whom a trigger with `around` befalls. Without a map, those that the holder has traded blows with."""
    feet, others = Figures(holder.sheet, holding).number(trigger.around), (e for e in fight.order if e is not holder)
    if not holder.at:
        return [each for each in others if not each.dead and (each.id in holder.engaged or holder.id in each.engaged)]
    near = (each for each in others if each.at and not each.dead and within(fight, holder, each, feet))
    return [each for each in near if cover_from(fight, holder, each, False) != "total cover"]


def has_figures(deed: Deed) -> bool:
    return bool(deed.save or deed.does or deed.to_self)


def _recurs_too_soon(fight: Fight, kind: str, trigger: Trigger) -> bool:
    """Once a round; and once an encounter for a presence with nothing to roll, or a standing ability."""
    last = fight.cards.raised.get(kind)
    is_once = trigger.is_standing or (trigger.on == "foe-near" and not has_figures(trigger))
    return last is not None and (last == fight.round or is_once)


def _is_a_mere_note(trigger: Trigger) -> bool:
    """It comes with any hit, and leaves the GM nothing to roll or to choose. Once an encounter is enough."""
    is_plain = set(trigger.when) <= {"melee", "natural", "wounding"} and not trigger.cost.action
    return trigger.on == "hit" and is_plain and not has_figures(trigger)


def _can_befall(holder: Creature, holding: Holding, deed: Deed, target: Creature) -> bool:
    """It is neither safe for the day or in antimagic, nor of a kind that every step spares."""
    is_open = not deed.does or any(all(fits(tag, target, holder) for tag in step.only) for step in deed.does)
    return is_open and not (is_inured_to(target, holder.id, holding.name) or is_beyond_magic(holder, holding, target))


def _of_all_alike(fight: Fight, holding: Holding, trigger: Trigger) -> list[Reached]:
    """One who is near several of them meets it once."""
    reached, met = [], set[str]()
    for holder in like_holders(fight, holding):
        is_due = trigger.on == "foe-near" or Situation(fight, holder).suits(holding, trigger.when)
        if is_due and not (holder.is_down or is_silenced(fight, holder, holding.key)):
            near = around(fight, holder, holding, trigger) if trigger.around else []
            if IN_A_HOLD in trigger.when:
                near = [each for each in fight.order if holder.effects_of("holding", each.id)]
            near = [each for each in near if _can_befall(holder, holding, trigger, each)]
            targets = tuple(e.id for e in near if e.id not in met and (trigger.on != "foe-near" or e.opposes(holder)))
            met.update(targets if trigger.on == "foe-near" else ())
            reached.append(Reached(holder=holder.id, targets=targets))
    return reached


def raise_cue(table: Table, holder: Creature, holding: Holding, deed: Deed, targets: Sequence[Creature]) -> None:
    fight, kind = table.state, kind_of(holding)
    occasion = deed.on if isinstance(deed, Trigger) else "use"
    if table.played_by_bots or (occasion != "use" and is_silenced(fight, holder, holding.key)):
        return
    open_to_it = tuple(each.id for each in targets if _can_befall(holder, holding, deed, each))
    if occasion in _OF_ONE_FOE and targets and not open_to_it:
        return
    reached, raised = [Reached(holder=holder.id, targets=open_to_it)], fight.cards.raised
    if isinstance(deed, Trigger) and occasion in _RECURRING:
        if _recurs_too_soon(fight, kind, deed):
            return
        reached, raised = _of_all_alike(fight, holding, deed), raised | {kind: fight.round}
        if occasion == "foe-near" and targets and not any(each.targets for each in reached):
            return
    elif isinstance(deed, Trigger) and _is_a_mere_note(deed):
        if kind in raised:
            return
        raised = raised | {kind: fight.round}
    waiting, count = fight.cards.waiting, fight.cards.count
    earlier = next((each for each in waiting if (each.kind, each.occasion) == (kind, occasion)), None)
    if earlier and occasion not in _RECURRING:
        card = structs.replace(earlier, reached=(*earlier.reached, *reached), lapses=fight.after(1))
    else:
        count += 1
        card = Card(
            number=count, kind=kind, key=holding.key, occasion=occasion, reached=tuple(reached), lapses=fight.after(1)
        )
        more = f" To roll it: cue {count} play" if has_figures(deed) and not table.attended else ""
        table.remind("{} of {}: {}{}", holding.name.capitalize(), holder, holding.ability.summary, more)
    change_cards(table, waiting=(*(each for each in waiting if each is not earlier), card), count=count, raised=raised)


@listens(TurnBegan, Order.READIED)
def let_cards_lapse(table: Table, moment: TurnBegan) -> None:
    """One that nobody has touched for a whole round is left to the log."""
    cards = table.state.cards
    if len(kept := tuple(each for each in cards.waiting if each.lapses > table.state.now)) < len(cards.waiting):
        change_cards(table, waiting=kept)


@listens(EncounterEnded, Order.POWER)
def put_cards_away(table: Table, moment: EncounterEnded) -> None:
    cards = table.state.cards
    if cards.waiting or cards.raised:
        table.emit(CardsSet(Cards(count=cards.count, silenced=cards.silenced)))
