"""Smite, lay on hands with its mercies, and the auras. (Core, Classes: Paladin)"""

import re
from typing import NamedTuple

from msgspec import structs

from roundkeeper.engine.audience import ITS_PARTY
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.model.steps import Modifier, Step
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid, spend_use
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.rules.attack.strike import touch
from roundkeeper.systems.pathfinder.rules.attack.style import CIRCUMSTANCES, Style
from roundkeeper.systems.pathfinder.rules.effects.targeting import natures
from roundkeeper.systems.pathfinder.rules.effects.vitals import lay_on, lift
from roundkeeper.systems.pathfinder.rules.moments import Order, Saving, TurnBegan, listens
from roundkeeper.systems.pathfinder.rules.outcomes.steps import Working, suffer
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.class_traits import (
    Pool,
    detail_of,
    figure_in,
    lay_on_hands_pool,
    level_in,
    picks_in,
)
from roundkeeper.systems.pathfinder.stats.stacking import Bonus

command = Commands("Class features")
SMITE_TOPIC = "smite evil"
HANDS_TOPIC = "lay on hands"
_HOLY_CHAMPION = 20
_CURES = {"diseased": "disease", "poisoned": "poison", "cursed": "curse"}
# Each aura: what it helps allies save against, and the paladin level that brings it.
_AURAS = {"courage": ("fear", 3), "resolve": ("charm", 8), "righteousness": ("compulsion", 17)}


class Smite(NamedTuple):
    alignment: str
    pool: Pool
    attack: int
    damage: int
    holy: bool  # a paladin's, which also guards and passes damage reduction; a template's does neither


def smite_of(creature: Creature) -> Smite | None:
    profile = creature.profile
    level = level_in(profile, "paladin")
    alignment = "good" if creature.trait("smite good") is not None else "evil"
    detail = detail_of(profile, f"smite {alignment}")
    if detail is None and not level:
        return None
    printed, now = (max(0, sheet.modifier("cha")) for sheet in (creature.sheet.as_printed, creature.sheet))
    return Smite(
        alignment,
        Pool(f"smite {alignment}", figure_in(detail, "#/day", max(1, (level + 2) // 3))),
        max(0, figure_in(detail, "# attack", printed) + now - printed),
        figure_in(detail, "# damage", level or profile.level),
        holy=level > 0 or re.search(r"\bac\b", detail or "") is not None,
    )


def _is_archenemy(target: Creature, alignment: str) -> bool:
    is_fiend = target.has("type:outsider") and target.has(f"type:{alignment}")
    return is_fiend or target.has("type:dragon") or (alignment == "evil" and target.has("type:undead"))


@command("<actor> smite <target>")
def declare_smite(table: Table, actor: One, target: One) -> None:
    """Smite evil, as a swift action. It holds against that foe until it dies or the smiter rests."""
    if (smite := smite_of(actor)) is None:
        raise Refused(f"{actor.name} cannot smite. For a character on paper, use bonus.", SMITE_TOPIC)
    if target is actor or target.dead:
        raise Refused("A smite takes another creature, and one that is not dead.", SMITE_TOPIC)
    if actor.effects_of("smite", target.id):
        raise Refused(f"{actor.name} already smites {target.name}.", SMITE_TOPIC)
    if not sees(table.state, actor, target):
        table.breach(f"{actor.name} cannot see {target.name}.", SMITE_TOPIC)
    spend_use(table, actor, *smite.pool, smite.pool.name)
    with acting(table, actor, "swift"):
        table.say("{} calls down a smite on {}.", actor, target, topic=SMITE_TOPIC, heard=ITS_PARTY)
        if smite.alignment in natures(target) or _may_be(table, target, smite.alignment):
            _lay_smite(table, actor, target, smite)
        else:
            table.say("{} is not {}, so it is wasted.", target, smite.alignment)


def _may_be(table: Table, target: Creature, alignment: str) -> bool:
    """Where the block names no one alignment, the GM says."""
    if 0 < len(target.profile.alignment) <= 2:
        return False
    return table.ask(target, "alignment", f"Is {target.name} {alignment}?", ("yes", "no")) == "yes"


def _lay_smite(table: Table, actor: Creature, target: Creature, smite: Smite) -> None:
    aimed = (f"target:{target.id}",)
    damage = Modifier(to="damage", value=smite.damage, when=aimed)
    guard = Modifier(to="ac", value=smite.attack, type="deflection", when=(f"attacker:{target.id}",))
    effect = Effect(
        name=f"{smite.pool.name} on {target.name}",
        kind="smite",
        source=target.id,
        modifiers=(Modifier(to="attack", value=smite.attack, when=aimed), damage, *([guard] if smite.holy else [])),
        grants=(f"ignores-dr:{target.id}",) if smite.holy else (),
        ends_on=("rest",),
    )
    lay_on(table, actor, effect)
    if smite.holy and _is_archenemy(target, smite.alignment):
        first = f"first smiting hit on {target.name}"
        lay_on(table, actor, structs.replace(effect, name=first, modifiers=(damage,), ends_on=("use", "rest")))
    if level_in(actor.profile, "paladin") >= _HOLY_CHAMPION and target.has("type:outsider"):
        table.remind("A hit also tries to banish {}, and then the smite ends.", target, topic=SMITE_TOPIC)


@listens(TurnBegan, Order.CONSEQUENCE)
def end_fulfilled_smites(table: Table, moment: TurnBegan) -> None:
    here = table.state.creatures
    smites = moment.actor.effects_of("smite")
    lift(table, moment.actor, [each for each in smites if each.source not in here or here[each.source].dead])


def healing_dice(creature: Creature) -> str:
    level = level_in(creature.profile, "paladin") or creature.profile.level
    return f"{max(1, figure_in(creature.trait('lay on hands'), '#d6', level // 2))}d6"


def _mercies(actor: Creature) -> tuple[Step, ...]:
    return tuple(
        Step(only=(f"under:{_CURES[mercy]}",), special=f"cure {_CURES[mercy]}")
        if mercy in _CURES
        else Step(removes=(mercy,))
        for mercy in picks_in(actor.profile, "mercy", "mercies")
    )


@command(f"<actor> lay-on-hands [<target>] {CIRCUMSTANCES}")
def lay_on_hands(table: Table, actor: One, style: Style, target: One | None = None) -> None:
    """Heal by touch, with every mercy: a standard action, or a swift one on itself. The undead are harmed instead."""
    if (pool := lay_on_hands_pool(actor.profile)) is None:
        raise Refused(f"{actor.name} cannot lay on hands. For a character on paper, use heal.", HANDS_TOPIC)
    target = target or actor
    harms = target.has("negative energy affinity")
    if target.dead or not (harms or target.is_living) or (harms and target is actor):
        raise Refused(f"Lay on hands does nothing for {target.name}.", HANDS_TOPIC)
    forbid(table, actor, "no-attacks" if harms else "no-hands", "lay on hands")
    if target is not actor:
        check_attack_reach(table, actor, target, style)
    level, dice = level_in(actor.profile, "paladin") or actor.profile.level, healing_dice(actor)
    cause = Cause(name="lay on hands", source=actor.id, caster_level=level)
    spend_use(table, actor, *pool, pool.name)
    with acting(table, actor, "swift" if target is actor else "standard"):
        table.say(
            "{} lays hands on {}.", actor, "itself" if target is actor else target, topic=HANDS_TOPIC, heard=ITS_PARTY
        )
        if harms:
            burn = (Step(damage=dice, kind=("positive",)),)
            table.result["success"] = touch(table, Working(table, cause), burn, target, style, ranged=False)
        else:
            at_best = structs.replace(cause, metamagic=("maximized",) if level >= _HOLY_CHAMPION else ())
            suffer(table, at_best, (Step(heal=dice), *_mercies(actor)), target)


def _has_aura(creature: Creature, name: str, level: int) -> bool:
    is_printed = any(trait.name == name and trait.section == "aura" for trait in creature.profile.traits)
    return is_printed or creature.has(f"aura of {name}") or level_in(creature.profile, "paladin") >= level


@listens(Saving, Order.POWER)
def lend_auras(table: Table, moment: Saving) -> None:
    fight, saver = table.state, moment.actor
    moment.bonuses += tuple(
        Bonus(f"aura of {name} ({ally.name})", 4, "morale")
        for name, (against, level) in _AURAS.items()
        if f"against:{against}" in moment.against
        for ally in fight.order
        if ally is not saver and not ally.opposes(saver) and not ally.is_down
        if _has_aura(ally, name, level) and within(fight, ally, saver, 10)
    )
