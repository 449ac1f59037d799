"""One attack roll, from the d20 to the confirmed critical. (Core, Combat: Attack Roll; Critical Hits)"""

from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from msgspec import Struct

from roundkeeper.engine.audience import Audience
from roundkeeper.engine.phrases import Phrase, phrase
from roundkeeper.engine.table import Rolled
from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.house import CONFIRM_CRITICALS, TWENTY_MAY_FAIL
from roundkeeper.systems.pathfinder.rules.actions import mark, marked
from roundkeeper.systems.pathfinder.rules.asking import filled
from roundkeeper.systems.pathfinder.rules.attack.circumstances import (
    Circumstances,
    circumstances,
    finds_vitals,
    is_made_of_force,
)
from roundkeeper.systems.pathfinder.rules.attack.style import PLAIN, Style
from roundkeeper.systems.pathfinder.rules.attack.wind import is_blown_aside
from roundkeeper.systems.pathfinder.rules.effects.rolls import d20, meets, skill_check, use_up
from roundkeeper.systems.pathfinder.rules.effects.situations import CONFIRMED
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, clear, lift, lift_on
from roundkeeper.systems.pathfinder.rules.gear.wielding import free_hands, is_held_as_in, shield_in_the_way
from roundkeeper.systems.pathfinder.rules.moments import Confirming, Moment, announce, occur
from roundkeeper.systems.pathfinder.rules.space.sight import BLINKING, Concealment, sees
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import Checked, EngagedSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.defenses import armor_class
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Bonus, Tags, stack
from roundkeeper.systems.pathfinder.stats.training import name_behind
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, attack_bonus


class Blow(Struct, frozen=True):
    """One attack, with what its action adds to it."""

    weapon: Weapon
    style: Style = PLAIN
    bonuses: tuple[Bonus, ...] = ()
    tags: Tags = NO_TAGS  # for the defender: "moving"; for the damage: "charge"
    extra_dice: int = 0  # the weapon's dice so many times more, as by Vital Strike
    multiplier: tuple[str, int] = ("", 1)  # as by a lance
    arrows: int = 1


class Hit(NamedTuple):
    landed: bool
    critical: bool = False
    total: int = 0
    exposed: bool = False  # to a sneak attack
    tags: Tags = NO_TAGS
    dealt: int = 0


MISSED = Hit(False)


class AttackRolled(Moment):
    """The actor's attack roll is known, and nothing has come of it yet."""

    target: Creature
    total: int
    foiled: bool = False


SQUARE_AC = 5


def is_broken(attacker: Creature, weapon: Weapon) -> bool:
    index = attacker.item_for(weapon)
    return index is not None and attacker.gear[index].broken


def is_nonlethal(blow: Blow) -> bool:
    return blow.style.nonlethal or ("nonlethal" in blow.weapon.words and not blow.style.lethal)


def is_proof_against(target: Creature, what: str, weapon: Weapon) -> bool:
    """Against "critical hits" or "precision". Ghost touch gets at the vitals of the incorporeal."""
    return target.has(f"immune:{what}") and not (target.has("incorporeal") and "ghost touch" in weapon.words)


def _handling(attacker: Creature, blow: Blow) -> Iterator[Bonus]:
    """What comes of how the weapon is used, and of the state that it is in."""
    weapon, sheet = blow.weapon, attacker.sheet
    at_will = weapon.base == "unarmed strike" and attacker.has("armed-when-unarmed")
    if is_nonlethal(blow) != ("nonlethal" in weapon.words) and not at_will and not weapon.has("subdues"):
        yield Bonus("pulling the blow" if is_nonlethal(blow) else "striking to kill", -4)
    if weapon.facts is None:
        return
    if is_broken(attacker, weapon):
        yield Bonus("broken weapon", -2)
    if weapon.has("composite") and sheet.modifier("str") < weapon.most_strength <= sheet.as_printed.modifier("str"):
        yield Bonus("too weak for the bow", -2)
    if weapon.off_hand or attacker.has("one-hand"):
        yield Bonus("shot with one hand", weapon.facts.one_hand_penalty)
    shield, printed = shield_in_the_way(attacker, weapon), (each for each in attacker.arsenal.weapons if each.printed)
    if shield and shield.base == "buckler" and not is_held_as_in(printed, weapon):
        yield Bonus("buckler", -1)
    if weapon.has("net") and (index := attacker.item_for(weapon)) is not None and attacker.gear[index].spent:
        yield Bonus("unfolded net", -4)


def bonus_to_hit(attacker: Creature, blow: Blow, around: Circumstances) -> Total:
    return attack_bonus(
        attacker.sheet, blow.weapon, around.attack_tags, (*around.attack, *blow.bonuses, *_handling(attacker, blow))
    )


def engage(table: Table, one: Creature, other: Creature) -> None:
    """Without a map, remember who is in melee with whom."""
    if one.at is None or other.at is None:
        for creature, foe in ((one, other), (other, one)):
            if foe.id not in creature.engaged:
                table.emit(EngagedSet(creature.id, (*creature.engaged, foe.id)))


def betray_intent(table: Table, attacker: Creature, target: Creature) -> None:
    lift_on(table, attacker, "attacking")
    if target.has("fascinated"):
        table.say("{} is no longer fascinated.", target)
        clear(table, target, "fascinated")


def roll_to_hit(table: Table, attacker: Creature, target: Creature, blow: Blow) -> Hit:
    weapon, style = blow.weapon, blow.style
    around = circumstances(table.state, attacker, target, weapon, style)
    if weapon.automatic:
        table.say("{} attacks {} with {}, which needs no roll.", attacker, target, weapon.name)
        return Hit(True, tags=weapon.tags)
    bonus = bonus_to_hit(attacker, blow, around)
    needed = filled(table, target, armor_class(target.sheet, around.defense_tags | blow.tags, around.defense))
    if weapon.facts and weapon.facts.burst:
        needed = Total.flat("its square", SQUARE_AC)

    def roll(purpose: str, doing: str, bonus: Total, called: int | None, strict: bool = False) -> tuple[Rolled, bool]:
        why = phrase("{} {}", purpose, target)
        rolled = (
            table.ask_total(attacker, why)
            if weapon.on_paper and called is None
            else d20(table, attacker, why, bonus, called)
        )
        if called is not None and style.natural:
            rolled = Rolled(rolled.total, style.natural)
        hits = meets(rolled, needed.value) and not (strict and rolled.value < needed.value)
        means = "" if attacker.profile.on_paper else f"with {weapon.name}"
        measure = "touch AC" if "touch" in around.defense_tags else "AC"
        verdict = "a hit" if hits else "a miss"
        table.emit(
            Checked(
                attacker.id,
                doing,
                rolled.total,
                rolled.natural,
                target.id,
                means,
                measure,
                needed,
                verdict,
                "attack roll",
                Phrase("{}", (doing,)),
            )
        )
        return rolled, hits

    rolled, hits = roll("attack on", "attacks", bonus, style.total)
    if not hits and occur(table, "attack-failed", attacker, target, weapon.tags):
        rolled, hits = roll("attack again on", "attacks", bonus, None)
    if hits and occur(table, "hit-rolled", target, attacker, weapon.tags):
        rolled, hits = roll("attack on", "attacks again", bonus, None)
    use_up(table, target, needed)
    announce(table, known := AttackRolled(attacker, target, rolled.value))
    hits = hits and not known.foiled
    if not (weapon.ranged or is_made_of_force(weapon)):
        lift(table, target, target.effects_of("feinted", attacker.id))
        engage(table, attacker, target)
    landed = hits and gets_through(table, attacker, target, around.concealment, not weapon.ranged)
    near_miss = not hits and needed.value - rolled.value <= 5
    if (landed or near_miss) and _strikes_image(table, attacker, target, landed):
        landed = False
    betray_intent(table, attacker, target)
    tags = around.attack_tags | weapon.tags | blow.tags | {f"toggled:{key}" for key in style.toggles}
    tags |= {"natural-20"} if rolled.natural == 20 else set()
    if not landed:
        touch = armor_class(target.sheet, around.defense_tags | blow.tags | {"touch"}, around.defense)
        tags |= {"grazing"} if not hits and not known.foiled and meets(rolled, touch.value) else set()
        return Hit(False, total=rolled.value, tags=tags)
    if _is_turned_aside(table, attacker, target, blow) or _is_saved_by_rider(table, target, rolled.value):
        return Hit(False, total=rolled.value, tags=tags | {"turned-aside"})

    is_proof = is_proof_against(target, "critical hits", weapon)
    critical = (rolled.natural or 0) >= _threat(attacker, weapon) and (not is_proof or _answers_to_criticals(weapon))
    critical = critical and (weapon.harms or weapon.has("harmless") or weapon.base == "spell")
    if (
        critical
        and CONFIRM_CRITICALS.on(table.state)
        and style.damage is None
        and not _is_sure(table, attacker, target, weapon, tags)
    ):
        confirming = bonus + Total.of(stack(weapon.bonuses(attacker.sheet, "confirm", tags)))
        strict = TWENTY_MAY_FAIL.on(table.state)
        confirm = partial(roll, "confirm the critical on", "tries to confirm a critical on", confirming, None, strict)
        second, critical = confirm()
        if not critical and occur(table, "attack-failed", attacker, target, weapon.tags):
            second, critical = confirm()
        critical = critical and (second.natural == 20 or not target.has("confirmed-only-by-twenty"))
    if critical and is_proof:
        critical, tags = False, tags | {CONFIRMED}
    exposed = around.exposed and finds_vitals(attacker)
    if (critical or exposed) and occur(table, "vitals-struck", target, attacker, weapon.tags):
        return Hit(True, False, rolled.value, False, tags)
    return Hit(True, critical, rolled.value, around.exposed, tags)


def _answers_to_criticals(weapon: Weapon) -> bool:
    """(Core, Magic Items: Magic Weapons and Critical Hits)"""
    records = [each.ability for each in weapon.holdings]
    return any("critical" in each.when for record in records for each in record.dice) or any(
        "critical" in each.when for record in records for each in record.triggers
    )


def _is_sure(table: Table, attacker: Creature, target: Creature, weapon: Weapon, tags: Tags) -> bool:
    confirming = Confirming(attacker, target, weapon, tags)
    announce(table, confirming)
    return confirming.certain


def _threat(attacker: Creature, weapon: Weapon) -> int:
    if is_broken(attacker, weapon):
        return 20
    return weapon.keen_threat if weapon.facts and attacker.has("doubles-threat") else weapon.threat


def gets_through(table: Table, attacker: Creature, target: Creature, veil: Concealment, melee: bool) -> bool:
    """Concealment spoils a hit on a low d%. Blind-Fight rolls twice in melee."""
    if not veil.chance:
        return True
    for _ in range(2 if melee and attacker.has("rerolls-concealment") and veil.why != BLINKING else 1):
        rolled = table.roll(attacker, phrase("miss chance against {}", target), "1d100")
        through = rolled.value > veil.chance
        verdict = "the hit stands" if through else "a miss after all"
        table.say(
            "Miss chance of {}% for {}: {}, {}.", veil.chance, veil.why, rolled.total, verdict, topic="concealment"
        )
        if through:
            return True
    table.show("{} misses {} after all.", attacker, target)
    return False


def _strikes_image(table: Table, attacker: Creature, target: Creature, landed: bool) -> bool:
    """A hit may fall on an image instead, and a near miss always does."""
    images = target.granting("mirror image")
    if (
        not images
        or attacker.has("true seeing")
        or attacker.has("blindsight")
        or not sees(table.state, attacker, target)
    ):
        return False
    if landed and table.roll(attacker, phrase("which {} is real (1)", target), f"1d{images.amount + 1}").value == 1:
        return False
    table.say(
        "An image of {} is destroyed; {} left.",
        target,
        images.amount - 1,
        heard=Audience("", "An image of {0} is destroyed."),
    )
    if images.amount > 1:
        alter(table, target, images, amount=images.amount - 1)
    else:
        lift(table, target, [images])
    return True


def _is_turned_aside(table: Table, attacker: Creature, target: Creature, blow: Blow) -> bool:
    if is_blown_aside(table, attacker, target, blow.weapon):
        return True
    if "about-to-be-hit" not in target.sheet.triggers:
        return False
    flags = {"hand-free": free_hands(target), "aware": _can_react(target) and sees(table.state, target, attacker)}
    tags = blow.weapon.tags | blow.tags | {tag for tag in flags if flags[tag]}
    return occur(table, "about-to-be-hit", target, attacker, tags, enhancement=blow.weapon.enhancement)


def _is_saved_by_rider(table: Table, mount: Creature, total: int) -> bool:
    rider = table.state.rider_of(mount)
    if rider and rider.has("guards-mount") and _can_react(rider) and not marked(rider, "immediate"):
        name = name_behind(rider.sheet, "guards-mount")
        question = phrase("{} is hit with {}. Does {} try a Ride check to avoid it?", mount, total, rider)
        if table.ask(rider, name.lower(), question, ("yes", "no")) == "yes":
            mark(table, rider, "immediate")
            return skill_check(table, rider, "ride", total + 1, name).success
    return False


def _can_react(creature: Creature) -> bool:
    return creature.can_act and not creature.has("flat-footed")
