"""Total defense, aid another, feint, demoralize and first aid. (Core, Combat: Special Attacks; Skills)"""

from typing import Literal

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY
from roundkeeper.engine.clock import ROUNDS_IN
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import NOTHING, Total
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.geometry import sign
from roundkeeper.systems.pathfinder.model.steps import Modifier
from roundkeeper.systems.pathfinder.rules.actions import acting, forbid, provoke, require_feat
from roundkeeper.systems.pathfinder.rules.asking import need
from roundkeeper.systems.pathfinder.rules.attack.attacks import check_attack_reach
from roundkeeper.systems.pathfinder.rules.attack.holds import held_by, holders_of
from roundkeeper.systems.pathfinder.rules.attack.strike import check_attack
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, defending, is_acrobat
from roundkeeper.systems.pathfinder.rules.effects.rolls import d20, judge, meets, report, skill_check
from roundkeeper.systems.pathfinder.rules.effects.vitals import (
    clear,
    inflict,
    is_immune,
    lay_on,
    lift,
    prolong,
    settle,
    take_stance,
)
from roundkeeper.systems.pathfinder.rules.maneuvers.weapon_maneuvers import melee_weapon
from roundkeeper.systems.pathfinder.rules.slots import One
from roundkeeper.systems.pathfinder.rules.space.sight import sees
from roundkeeper.systems.pathfinder.rules.space.space import within
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import RecoverySet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.state.hearing import if_done_by_party, is_players
from roundkeeper.systems.pathfinder.stats.checks import printed_skill, skill_bonus
from roundkeeper.systems.pathfinder.stats.training import name_behind
from roundkeeper.systems.pathfinder.stats.weapons import attack_bonus

command = Commands("Special")


@command("<actor> total-defense")
def total_defense(table: Table, actor: One) -> None:
    """+4 dodge to AC for a round, with no attacks of opportunity."""
    forbid(table, actor, "no-hands", "take total defense")
    with acting(table, actor, "standard"):
        dodge = Modifier(to="ac", value=6 if is_acrobat(actor) else 4, type="dodge")
        take_stance(table, actor, "total defense", dodge, *defending(actor), grants=("no-opportunities",))
        table.say("{} takes total defense.", actor, topic="total defense", heard=ITS_PARTY)


def _aid(table: Table, actor: Creature, ally: Creature, foe: Creature, total: int | None, *modifiers: Modifier) -> None:
    if actor is ally:
        raise Refused(f"{actor.name} cannot aid itself.")
    if ally is foe:
        raise Refused(f"{ally.name} cannot be aided against itself.")
    with acting(table, actor, "standard"):
        weapon = melee_weapon(table.state, actor, foe, "")
        check_attack(table, actor, foe, weapon, PLAIN)
        why = phrase("to aid {}", ally)
        rolled = (
            table.ask_total(actor, why)
            if weapon.on_paper and total is None
            else d20(table, actor, why, attack_bonus(actor.sheet, weapon), total)
        )
        outcome = judge(table, actor, why, rolled, 10, meets(rolled, 10), "aid another")
        report(table, outcome)
        if is_players(actor):
            table.show("{} aids {}." if outcome.success else "{} is no help to {}.", actor, ally)
        if outcome.success:
            lay_on(
                table,
                ally,
                Effect(
                    name=f"aid from {actor.name}", kind="aid", modifiers=modifiers, ends_on=("use",), turn_of=actor.id
                ),
            )


@command("<actor> aid <ally> <kind> <foe> [total <total>]")
def aid(
    table: Table, actor: One, ally: One, kind: Literal["attack", "defense"], foe: One, total: int | None = None
) -> None:
    """Hit AC 10 to give an ally +2 on its next attack on a foe, or +2 AC against that foe's next attack."""
    stat, tag = ("attack", "target") if kind == "attack" else ("ac", "attacker")
    _aid(
        table,
        actor,
        ally,
        foe,
        total,
        Modifier(to=stat, value=2 + actor.sheet.sum("more:aid"), when=(f"{tag}:{foe.id}",)),
    )


@command("<actor> aid <ally> grapple [total <total>]")
def aid_grapple(table: Table, actor: One, ally: One, total: int | None = None) -> None:
    """Give an ally +2 on its next check to keep a grapple, or to escape one. Several helpers add up."""
    foes = held_by(table.state, ally) + holders_of(table.state, ally)
    if not foes:
        raise Refused(f"{ally.name} is in no grapple.", "grapple")
    modifiers = (
        Modifier(to=stat, value=2 + actor.sheet.sum("more:aid"), when=("maneuver:grapple",))
        for stat in ("cmb", "skill:escape artist")
    )
    _aid(table, actor, ally, foes[0], total, *modifiers)


def feint_dc(target: Creature) -> Total:
    sheet = target.sheet
    dc = Total.flat("base", 10).plus("base attack", target.profile.bab).plus("Wisdom", sheet.modifier("wis"))
    if printed_skill(sheet, "sense motive") is not None:
        dc = max(
            dc,
            Total.flat("base", 10).plus("Sense Motive", skill_bonus(sheet, "sense motive").value),
            key=lambda each: each.value,
        )
    return dc


@command("<actor> feint <target> [total <total>]")
def feint(table: Table, actor: One, target: One, total: int | None = None) -> None:
    """A Bluff check that denies a foe its Dexterity to AC against the next melee attack."""
    if actor is target:
        raise Refused(f"{actor.name} cannot feint itself.")
    forbid(table, actor, "no-attacks", "feint")
    wits = target.sheet.score("int")
    if wits is None:
        table.breach(f"{target.name} is mindless, and no feint can affect it.", "feint")
    with acting(table, actor, "move" if actor.has("feints-as-move") else "standard"):
        need(table, target, "bab", "wis", "sense motive")
        penalty = NOTHING
        if wits is not None and wits <= 2:
            penalty = Total.flat("animal intelligence", -8)
        elif target.profile.type != "humanoid" and not target.profile.on_paper:
            penalty = Total.flat("not a humanoid", -4)
        outcome = skill_check(table, actor, "bluff", feint_dc(target), f"to feint {target.name}", penalty, total)
        report(table, outcome)
        if is_players(actor) and not outcome.success:
            table.show("{} is not taken in.", target)
        if outcome.success:
            table.say(
                "{} is off balance against the next melee attack of {}.",
                target,
                actor,
                topic="feint",
                heard=if_done_by_party(actor),
            )
            lay_on(
                table,
                target,
                Effect(
                    name=f"feinted by {actor.name}", kind="feinted", source=actor.id, turn_of=actor.id, edge="next-end"
                ),
            )
            if actor.has("feints-for-all"):
                name = name_behind(actor.sheet, "feints-for-all")
                lay_on(table, target, Effect(name=name, grants=("denied-dex",), turn_of=actor.id))


def _looming(actor: Creature, target: Creature) -> Total:
    difference = sign(actor.sheet.size - target.sheet.size)
    return NOTHING.plus("larger" if difference > 0 else "smaller", 4 * difference)


def cow(table: Table, actor: Creature, target: Creature, total: int | None, dice: str = "") -> None:
    """Demoralizing again only adds time, and each try within the hour is 5 harder. `dice` replace the first round."""
    need(table, target, "level", "wis")
    tries = target.effects_of("cowed", actor.id)
    dc = Total.flat("base", 10).plus("Hit Dice", target.profile.level).plus("Wisdom", target.sheet.modifier("wis"))
    size = _looming(actor, target)
    outcome = skill_check(
        table, actor, "intimidate", dc.plus("tried before", 5 * len(tries)), f"to demoralize {target.name}", size, total
    )
    report(table, outcome)
    lay_on(
        table,
        target,
        Effect(name="intimidated before", kind="cowed", source=actor.id, ends=table.state.after(ROUNDS_IN["hour"])),
    )
    is_cowed = outcome.success and not is_immune(target, "shaken")
    if is_players(actor):
        table.show("{} is shaken." if is_cowed else "{} is not cowed.", target)
    if not outcome.success:
        return
    rounds = (table.roll(actor, phrase("rounds shaken"), dice).value if dice else 1) + outcome.margin // 5
    earlier = next(iter(target.effects_of("demoralized")), None)
    if earlier and earlier.ends:
        table.say("{} stays shaken for {} more.", target, counted(rounds, "round"), topic="demoralize")
        prolong(table, target, earlier, rounds)
    else:
        inflict(table, target, "shaken", rounds, kind="demoralized")


@command("<actor> demoralize <target> [total <total>]")
def demoralize(table: Table, actor: One, target: One, total: int | None = None) -> None:
    """An Intimidate check that leaves a foe within 30 feet shaken: a round, and one more for each 5 over."""
    if actor is target:
        raise Refused(f"{actor.name} cannot demoralize itself.")
    if not within(table.state, actor, target, 30) or not sees(table.state, target, actor) or target.has("deafened"):
        table.breach(f"{target.name} must be within 30 feet, and see and hear {actor.name}.", "demoralize")
    with acting(table, actor, "standard"):
        cow(table, actor, target, total)


@command("<actor> dazzling-display")
def dazzling_display(table: Table, actor: One) -> None:
    """Demoralize every foe within 30 feet that can see it, with one check, as the whole turn."""
    fight = table.state
    name = require_feat(table, actor, "demoralizes-all")
    with acting(table, actor, "full-round", divisible=True):
        total = skill_check(table, actor, "intimidate", None, name).total
        for foe in fight.foes_of(actor):
            if within(fight, actor, foe, 30) and sees(fight, foe, actor) and not is_immune(foe, "shaken"):
                cow(table, actor, foe, total + _looming(actor, foe).value)


@command("<actor> stabilize <target> [total <total>]")
def stabilize(table: Table, actor: One, target: One, total: int | None = None) -> None:
    """First aid: a DC 15 Heal check makes the dying stable, and stops bleeding."""
    if not (target.has("dying") or target.has("bleed") or target.recovery == "stable"):
        raise Refused(f"{target.name} is neither dying nor bleeding.", "first aid")
    forbid(table, actor, "no-hands", "give first aid")
    with acting(table, actor, "standard"):
        if target is not actor:
            check_attack_reach(table, actor, target, PLAIN)
        if not provoke(table, actor, "gives first aid"):
            return
        kit = Total.flat("healer's kit", 2) if any("healer's kit" in item.name for item in actor.gear) else NOTHING
        outcome = skill_check(table, actor, "heal", 15, "first aid", kit, total)
        report(table, outcome)
        if outcome.success:
            if target.has("bleed"):
                table.say("{} stops bleeding.", target, heard=ITS_PARTY)
                clear(table, target, "bleed")
            if target.hp < 0:
                table.emit(RecoverySet(target.id, "tended"))
                settle(table, target)
        elif is_players(actor):
            table.show("{} is no help to {}.", actor, target)


@command("<actor> wake <target>")
def wake(table: Table, actor: One, target: One) -> None:
    """Shake a creature out of sleep or fascination, as a standard action."""
    spells = [
        effect
        for effect in target.effects
        if "fascinated" in effect.conditions or ("unconscious" in effect.conditions and "damage" in effect.ends_on)
    ]
    if not spells:
        raise Refused(f"{target.name} is neither asleep nor fascinated.")
    with acting(table, actor, "standard"):
        check_attack_reach(table, actor, target, PLAIN)
        table.say("{} rouses {}.", actor, target, heard=EVERYBODY)
        lift(table, target, spells)
