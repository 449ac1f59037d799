"""The damage of a blow that has landed. (Core, Combat: Damage)"""

from collections.abc import Sequence

from roundkeeper.engine.phrases import phrase
from roundkeeper.engine.totals import NOTHING, Part, Total
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, SAVES
from roundkeeper.systems.pathfinder.rules.attack.circumstances import is_dragged_by_water
from roundkeeper.systems.pathfinder.rules.attack.extra_dice import HALVING_SAVE, Extra, extras_for
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow, Hit, is_broken, is_nonlethal, is_proof_against
from roundkeeper.systems.pathfinder.rules.costs import left_in
from roundkeeper.systems.pathfinder.rules.effects.rolls import saving_throw, use_up
from roundkeeper.systems.pathfinder.rules.effects.situations import Situation
from roundkeeper.systems.pathfinder.rules.effects.targeting import is_called
from roundkeeper.systems.pathfinder.rules.harm.damage import harm_ability, hurt
from roundkeeper.systems.pathfinder.rules.harm.reduction import Words, enhanced, is_weapon_damage
from roundkeeper.systems.pathfinder.rules.moments import occur
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.defenses import armor_class
from roundkeeper.systems.pathfinder.stats.printed_powers.touches import save_against_loss
from roundkeeper.systems.pathfinder.stats.stacking import Bonus, Tags
from roundkeeper.systems.pathfinder.stats.table_attacks import has_for
from roundkeeper.systems.pathfinder.stats.weapons import (
    NOT_PHYSICAL,
    PHYSICAL,
    Weapon,
    critical_multiplier,
    damage_bonus,
    damage_dice,
    enhancement_today,
)

_ANY_REDUCTION = 999


def words_of(attacker: Creature, blow: Blow, bonus: Total, tags: Tags) -> Words:
    """What the blow counts as against damage reduction. A kind of damage that is called out replaces the weapon's."""
    weapon, called = blow.weapon, set(blow.style.damage_words)
    own = weapon.words - PHYSICAL if called & (PHYSICAL | NOT_PHYSICAL) else weapon.words
    words = {*own, *called} - {"nonlethal"}
    if is_weapon_damage(frozenset(words)):
        words |= enhanced(enhancement_today(attacker.sheet, weapon, tags)) | _strikes_as(attacker, weapon)
        if any(part.type == "enhancement" and part.value > 0 for part in bonus.parts):
            words.add("magic")  # a spell's bonus, however high, passes no other reduction
    if attacker.has("incorporeal"):
        words.add("ghost touch")
    is_mastered = blow.weapon.has("lash") and attacker.has("whip-wounds") and not blow.style.nonlethal
    if (is_nonlethal(blow) and not is_mastered) or "nonlethal" in called:
        words.add("nonlethal")
    return frozenset(words)


def _strikes_as(attacker: Creature, weapon: Weapon) -> set[str]:
    """By the attacker's own nature: its subtypes, its own damage reduction, or a monk's ki."""
    words = {each.removeprefix("strikes-as:") for each in attacker.sheet.features if each.startswith("strikes-as:")}
    own = " ".join(attacker.sheet.as_printed.ratings("dr")) if weapon.natural else ""
    if "epic" in own:
        words |= {"epic", "magic"}
    elif "magic" in own or (weapon.natural and attacker.has("magic-natural-attacks")):
        words.add("magic")
    return words | _while_they_last(attacker, ki_tags(weapon))


def ki_tags(weapon: Weapon) -> Tags:
    return weapon.tags | {"unarmed"} if weapon.has("channels-ki") else weapon.tags


def _while_they_last(attacker: Creature, tags: Tags) -> set[str]:
    """Those of an ability with a pool count only while a point is left."""
    sheet = attacker.sheet
    if not (words := sheet.remember(("strikes-as", tags), lambda: sheet.ratings("strikes-as", tags))):
        return set()
    spent = {each.name for each in sheet.active.values() if each.ability.pool and not left_in(attacker, each)}
    return {w for w in words if any(each.origin not in spent for each in sheet.bonuses(f"strikes-as:{w}", tags=tags))}


def tags_of(target: Creature, blow: Blow, hit: Hit) -> Tags:
    """No vitals are found with a splash weapon, nor with a lethal weapon that is used to subdue."""
    weapon = blow.weapon
    pulled = is_nonlethal(blow) and "nonlethal" not in weapon.words and weapon.base != "unarmed strike"
    exposed = hit.exposed and not (pulled or weapon.has("splash") or is_proof_against(target, "precision", weapon))
    flags = {"critical": hit.critical, "exposed": exposed, "wounding": hit.dealt > 0, "nonlethal": is_nonlethal(blow)}
    return hit.tags | weapon.tags | {tag for tag in flags if flags[tag]}


def extras_on(fight: Fight, attacker: Creature, target: Creature, blow: Blow, hit: Hit) -> list[Extra]:
    """Those that are part of the blow come first. A total that is called out holds those already."""
    extras = extras_for(Situation(fight, attacker, target, tags_of(target, blow, hit)), blow.weapon)
    is_called = blow.style.damage is not None or blow.weapon.on_paper
    is_proof = is_proof_against(target, "precision", blow.weapon)
    counted = (each for each in extras if each.is_apart or not (is_called or (is_proof and "precision" in each.kind)))
    return sorted(counted, key=lambda each: each.is_apart)


def roll_extra(table: Table, attacker: Creature, extra: Extra) -> Total:
    return _labelled(extra.label, table.roll(attacker, phrase("{}", extra.label), extra.dice).total)


def _labelled(label: str, rolled: Total) -> Total:
    return Total.of(Part(f"{label}, {part.label}", part.value) for part in rolled.parts)


def roll_damage(
    table: Table, attacker: Creature, blow: Blow, hit: Hit, victim: Creature | str, extras: Sequence[Extra] = ()
) -> tuple[Total, Words, dict[Words, Total]]:
    """The blow with what it counts as, and each energy beside it. Multipliers add up rather than multiply."""
    weapon, sheet = blow.weapon, attacker.sheet
    broken = is_broken(attacker, weapon)
    exposing = () if isinstance(victim, str) else victim.sheet.bonuses("damage-taken", tags=hit.tags)
    bonus = damage_bonus(sheet, weapon, hit.tags, (*exposing, *[Bonus("broken weapon", -2)] * broken))
    words = words_of(attacker, blow, bonus, hit.tags)
    use_up(table, attacker, bonus)
    label, times = blow.multiplier
    labels = [label] if times > 1 else []
    for more in weapon.bonuses(sheet, "damage-multiplier", hit.tags):
        labels.append(more.label)
        times += more.value
    if hit.critical:
        labels.append("critical hit")
        times += 1 if broken else critical_multiplier(sheet, weapon, hit.tags) - 1
    bonus = bonus.plus(f"the same again, for ×{times} ({', '.join(labels)})", bonus.value * (times - 1))

    def roll(extra: Extra | None) -> Total:
        why = phrase("damage to {}", victim)
        if extra:
            return roll_extra(table, attacker, extra)
        if blow.style.damage is not None:
            return Total.flat("called out", blow.style.damage)
        if weapon.on_paper:
            return table.ask_total(attacker, why).total
        return table.roll(attacker, why, damage_dice(sheet, weapon, times + blow.extra_dice), bonus).total

    amount, *rolled = table.each([None, *extras], roll)
    apart: dict[Words, Total] = {}
    for extra, total in zip(extras, rolled, strict=True):
        if extra.is_apart:
            apart[extra.kind] = apart.get(extra.kind, NOTHING) + total
        else:
            amount += total
    if blow.style.damage is not None or weapon.on_paper:
        return amount, words, apart
    amount = Total.of(part for part in amount.parts if part.value or part.ignored)
    if is_dragged_by_water(table.state, attacker, weapon):
        amount = amount.plus("halved under water", amount.value // 2 - amount.value)
    if amount.value < 1:
        return amount.plus("a hit deals at least 1", 1 - amount.value), words | {"nonlethal"}, apart
    return amount, words, apart


def deal_damage(table: Table, attacker: Creature, target: Creature, blow: Blow, hit: Hit) -> int:
    """Return how much of the blow itself got through, without its energy."""
    weapon = blow.weapon
    if not weapon.harms and blow.style.damage is None:
        return 0
    if weapon.has("harms-only-the-living") and not target.is_living:
        table.say("The {} passes through {} and does no harm.", weapon.name, target)
        return 0
    if weapon.has("lash") and not attacker.has("whip-wounds") and _is_proof_against_whips(target):
        table.say("{} is too well armored for a whip to hurt.", target)
        return 0
    extras = extras_on(table.state, attacker, target, blow, hit)
    amount, words, apart = roll_damage(table, attacker, blow, hit, target, extras)
    if ability := next((each for each in ABILITIES if each in words), None):
        allowed = save_against_loss(attacker.profile, weapon.name, ability)
        if allowed and saving_throw(table, target, *allowed, weapon.name).success:
            return 0
        harm_ability(table, target, "drain" if "drain" in words else "damage", ability, amount)
        return amount.value
    if weapon.on_paper and words <= {"weapon", "nonlethal"}:
        words -= {"weapon"}
        if reductions := target.sheet.ratings("dr"):
            listed = ", ".join(f"{value}/{bypass}" for bypass, value in reductions.items())
            table.remind("{} has DR {}, which was not applied: the kind of damage is unknown.", target, listed)
    if target.has("struck-as-good") and is_weapon_damage(words):
        words |= {"good"}
    if weapon.ranged and is_weapon_damage(words):
        words |= {"ranged"}
    for found in filter(None, map(HALVING_SAVE.fullmatch, weapon.riders)):
        save = next(each for each in SAVES if each == found[1])
        if saving_throw(table, target, save, int(found[2]), weapon.name).success:
            amount = amount.plus("halved", amount.value // 2 - amount.value)
    felling = {"felling"} if amount.value >= target.hp + target.temp_hp and "nonlethal" not in words else set()
    if occur(table, "about-to-be-damaged", target, attacker, weapon.tags | felling, damage=amount.value):
        amount = amount.plus("halved", amount.value // 2 - amount.value)
    if not words.isdisjoint(NOT_PHYSICAL) and not is_weapon_damage(words):
        amount += apart.pop(words & NOT_PHYSICAL, NOTHING)  # one resistance meets both
    shared = words & ({"ghost touch", "nonlethal"} if weapon.has("subdues") else {"ghost touch"})
    energy = {kind | {"supernatural"} | shared: total for kind, total in apart.items()}
    return hurt(table, target, amount, words, _penetration(attacker, target, weapon), energy)


def _is_proof_against_whips(target: Creature) -> bool:
    parts = armor_class(target.sheet).parts
    return any(part.type == "armor" or (part.type == "natural" and part.value >= 3) for part in parts)


def _ignores_reduction_of(attacker: Creature, target: Creature) -> bool:
    kinds = (each.partition(":")[2] for each in attacker.sheet.features if each.startswith("ignores-dr-of:"))
    return any(is_called(target, kind) for kind in kinds)


def _penetration(attacker: Creature, target: Creature, weapon: Weapon) -> tuple[int, int]:
    if attacker.has(f"ignores-dr:{target.id}") or _ignores_reduction_of(attacker, target):
        return _ANY_REDUCTION, _ANY_REDUCTION
    sheet = attacker.sheet
    if not has_for(sheet, "focus", weapon.kind):
        return 0, 0
    return sheet.rating("penetration"), sheet.rating("penetration-of-any")
