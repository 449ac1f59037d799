"""The GM gives a creature extra dice, or a use back."""

import re
from typing import Annotated

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.clock import Span
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import Context, Slot, Word, one_of
from roundkeeper.systems.pathfinder.content.abilities import DICE_KINDS
from roundkeeper.systems.pathfinder.model.abilities import Ability, Cost, ExtraDice, Held
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.formulas import word_rounds
from roundkeeper.systems.pathfinder.rules.costs import count_points, left_in, payer_for, pool_of
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on
from roundkeeper.systems.pathfinder.rules.magic.repertoire import repertoire
from roundkeeper.systems.pathfinder.rules.slots import One, Several, owned
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import UsesSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Holding

command = Commands("GM")


def _read_extra_dice(text: str, context: Context) -> str | None:
    found = re.fullmatch(r"\+?([1-9]\d?)?d([1-9]\d?\d?)([+-]\d{1,3})?", text.lower())
    return f"{found[1] or 1}d{found[2]}{found[3] or ''}" if found else None


@command("bonus <who> <dice> <kind> damage [<rounds>] [named <name>]")
def bonus_dice(
    table: Table,
    who: Several,
    dice: Annotated[str, Slot("dice, such as +2d6", _read_extra_dice)],
    kind: Annotated[str, one_of((*DICE_KINDS, "untyped"), "a kind of damage")],
    rounds: Span | None = None,
    name: Word = "",
) -> None:
    """Add dice to each weapon hit, for a span or until it is cleared."""
    label = f"+{dice} {kind} damage"
    extra = ExtraDice(dice=dice, kind=() if kind == "untyped" else (kind,), when=("weapon",))
    for creature in who:
        # Its choice keeps two like bonuses apart, so that they add up.
        held = Held(
            key=f"effect:{name or label}", choice=str(table.state.serial), own=Ability(chooses="text", dice=(extra,))
        )
        table.say("{} has {}{}.", creature, label, f" for {word_rounds(rounds)}" if rounds else "", topic="stacking")
        ends = table.state.after(rounds) if rounds else None
        lay_on(table, creature, Effect(name=name or label, kind="gm", abilities=(held,), ends=ends))


def _pools_of(creature: Creature) -> dict[str, Holding]:
    """By the name of each ability that spends from one."""
    found: dict[str, Holding] = {}
    for each in creature.sheet.holdings:
        deed = each.ability.use or each.ability.toggle or next(iter(each.ability.triggers), None)
        if payer := payer_for(creature, each, deed.cost if deed else Cost()):
            is_spent = left_in(creature, payer) < pool_of(creature, payer)  # of like items, that one is meant
            found |= {name: payer for name in (each.name, each.item) if name and (is_spent or name not in found)}
    return found


def _counted_names(creature: Creature) -> list[str]:
    spells = (means.spell for means in repertoire(creature) if means.uses is not None)
    others = (key for key in creature.used if not key.startswith("spells "))
    return list(dict.fromkeys((*spells, *_pools_of(creature), *others)))


@command("regain <creature> <name>")
def regain(
    table: Table,
    creature: One,
    name: Annotated[str, owned("one of its spells or abilities", "creature", _counted_names)],
) -> None:
    """Give back one use of a spell or an ability."""
    keys = [*(means.key for means in repertoire(creature) if means.spell == name), name]
    pool = _pools_of(creature).get(name)
    if pool and left_in(creature, pool) < pool_of(creature, pool):
        count_points(table, creature, pool, -1)
    elif spent := next((key for key in keys if creature.used.get(key)), None):
        table.emit(UsesSet(creature.id, {**creature.used, spent: creature.used[spent] - 1}))
    else:
        raise Refused(f"{creature.name} has spent no use of {name}.")
    table.say("{} has a use of {} back.", creature, name, tone="good", heard=ITS_PARTY)
