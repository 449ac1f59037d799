"""Lay on hands, the aura of justice, and the paladin's own commands. (Core, Classes: Paladin)"""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.language import quoted
from roundkeeper.systems.pathfinder.abilities.spellings import at, first_held, use_named
from roundkeeper.systems.pathfinder.model.abilities import Held, name_in
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.offer import Offer
from roundkeeper.systems.pathfinder.rules.actions import forbid
from roundkeeper.systems.pathfinder.rules.arrival.bringing_in import room_near
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.rules.attack.strike import touch
from roundkeeper.systems.pathfinder.rules.attack.style import CIRCUMSTANCES, Style
from roundkeeper.systems.pathfinder.rules.effects.positions import put
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on
from roundkeeper.systems.pathfinder.rules.moments import occur
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, special, suffer
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.rules.using.procedures import Using, procedure
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.holdings import Figures, Holding

command = Commands("Class features")
SMITES = ("smite evil", "smite good")


def smite_of(actor: Creature) -> Holding | None:
    """One that an ally has shared is used before its own."""
    return first_held(actor, "shared smite") or first_held(actor, *SMITES)


@command("<actor> smite <target>")
def declare_smite(table: Table, actor: One, target: One) -> None:
    """Smite evil, as a swift action. It holds against that foe until it dies or the smiter rests."""
    smite = smite_of(actor)
    use_named(table, actor, smite.name if smite else SMITES[0], at(target))


@command(f"<actor> lay-on-hands [<target>] {CIRCUMSTANCES}")
def lay_on_hands(table: Table, actor: One, style: Style, target: One | None = None) -> None:
    """Heal by touch, with every mercy: a standard action, or a swift one on itself. The undead are harmed instead."""
    use_named(table, actor, "lay on hands", at(target), style)


def at_its_best(actor: Creature, cause: Cause) -> Cause:
    return structs.replace(cause, metamagic=("maximized",)) if actor.has("heals-fully") else cause


def _touch_offers(actor: Creature, holding: Holding, usual: Offer) -> Iterator[Offer]:
    yield usual
    command, detail = f"use {quoted(holding.name)}", f"{usual.detail}, swift"
    yield structs.replace(usual, label=f"{usual.label}: self", command=command, needs="", detail=detail)


@procedure("healing touch", _touch_offers)
def healing_touch(using: Using) -> None:
    """It is swift on oneself, and takes a touch attack only where its steps do harm."""
    table, actor, name = using.table, using.actor, using.holding.name
    target = using.target if using.aiming.creatures else actor
    working = Working(table, using.cause)
    steps = tuple(working.steps_for(using.figures.steps(using.use.does), target))
    harms = any(step.damage for step in steps)
    if target.dead or not steps or (harms and target is actor):
        raise Refused(f"{name.capitalize()} does nothing for {target.name}.", name)
    forbid(table, actor, "no-attacks" if harms else "no-hands", name)
    if target is not actor:
        check_attack_reach(table, actor, target, using.style)
    with using.paid_for("swift" if target is actor else "standard"):
        if harms:
            table.result["success"] = touch(table, working, steps, target, using.style, ranged=False)
        else:
            suffer(table, at_its_best(actor, working.cause), steps, target)
            occur(table, "heals", actor, target)


@procedure("share a smite")
def share_a_smite(using: Using) -> None:
    """Those whom its step suits get its ability until the giver's next turn, with the giver's own figures."""
    table, actor, (step,) = using.table, using.actor, using.use.does
    if (smite := actor.sheet.holding(using.use.cost.pool)) is None:
        raise Refused(f"{actor.name} has no smite to share.", using.holding.name)
    own = Figures(actor.sheet, smite)
    shared = tuple(Held(key=key, figures={name: own[name] for name in ("bonus", "harm")}) for key in step.gives)
    with using.paid_for():
        for ally in using.aiming.creatures or table.state.order:
            is_near = within(table.state, actor, ally, using.figures["radius"])
            if is_near and not ally.dead and Working(table, using.cause).steps_for((step,), ally):
                table.say("{} may smite until the next turn of {}.", ally, actor, tone="good", heard=ITS_PARTY)
                ends = table.state.after(1)
                lay_on(table, ally, Effect(name=name_in(step.gives[0]), source=actor.id, abilities=shared, ends=ends))


@special("come to its side")
def come_to_its_side(table: Table, cause: Cause, steed: Creature) -> None:
    caller = table.state.creatures[cause.source]
    if caller.at:
        put(table, steed, room_near(table, steed, caller.at))
    table.say("{} appears beside {}.", steed, caller, heard=ITS_PARTY)
