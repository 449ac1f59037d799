"""What comes off damage before it lands. (Core, Glossary: Damage Reduction; Energy Resistance; Incorporeal)"""

import re

from msgspec import structs

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.model.effects import Effect
from roundkeeper.systems.pathfinder.model.sizes import TINY
from roundkeeper.systems.pathfinder.model.steps import ENERGIES
from roundkeeper.systems.pathfinder.rules.effects.vitals import alter, lift
from roundkeeper.systems.pathfinder.rules.moments import Moment, announce
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.events import BudgetSet
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.weapons import NOT_PHYSICAL, PHYSICAL

Words = frozenset[str]
HALF_DIVINE = "half divine"  # defenses against energy meet only the other half
_NO_WEAPON = frozenset({"nonlethal", "spell", "supernatural", "hazard"})
_SPELLINGS = {"law": "lawful", "chaos": "chaotic", "alchemical silver": "silver"}
_AS_GOOD_AS = {
    1: ("magic",),
    3: ("cold iron", "silver"),
    4: ("as adamantine",),  # but not against hardness (Core, Glossary: Overcoming DR)
    5: ("good", "evil", "lawful", "chaotic"),
    6: ("epic",),
}


class Absorbing(Moment):
    """Energy that has got past the actor's resistance."""

    amount: Total


class Mending(Moment):
    """Magical energy that heals the actor, in place of so much damage."""

    energy: str
    damage: int


def enhanced(enhancement: int) -> set[str]:
    """What a magic weapon counts as against damage reduction."""
    return {word for least, words in _AS_GOOD_AS.items() if enhancement >= least for word in words}


def is_weapon_damage(words: Words) -> bool:
    if "spell" in words or (words & NOT_PHYSICAL and not words & PHYSICAL):
        return False
    return bool(words - _NO_WEAPON)


def bypasses(words: Words, bypass: str) -> bool:
    """`bypass` is as printed: "cold iron or good", "cold iron, epic, and good", or a dash."""

    def meets(need: str) -> bool:
        need = re.sub(r" weapons?$", "", need.strip())
        return _SPELLINGS.get(need, need) in words or f"as {need}" in words

    # A comma stands for the word that ends its list.
    spelled = re.sub(r",(?=.*? (and|or) )", r" \1 ", re.sub(r", *(and|or) ", r" \1 ", bypass))
    return any(all(map(meets, way.split(" and "))) for way in re.split(" or |,", spelled))


def cuts_hardness(words: Words, hardness: int) -> bool:
    return "adamantine" in words and hardness < 20


def _less(amount: Total, label: str, most: int) -> Total:
    return amount.plus(label, -min(most, amount.value))


def _halved(amount: Total, label: str) -> Total:
    return _less(amount, label, amount.value - amount.value // 2)


def reduce(table: Table, target: Creature, amount: Total, words: Words, pierces: tuple[int, int] = (0, 0)) -> Total:
    """`pierces` is how much typed and untyped damage reduction the blow ignores."""
    if words - {"nonlethal"} and target.has("incorporeal") and words.isdisjoint(("force", "ghost touch", "positive")):
        is_magic = not words.isdisjoint(("magic", "spell", "supernatural", "holy"))
        amount = _halved(amount, "incorporeal") if is_magic else _less(amount, "incorporeal", amount.value)
    if "nonlethal" in words and target.has("immune:nonlethal"):
        return _less(amount, "immune to nonlethal damage", amount.value)
    if "nonlethal" in words and (hardiness := target.sheet.rating("resist:nonlethal")):
        amount = _less(amount, f"DR {hardiness}/— against nonlethal damage", hardiness)
    if is_weapon_damage(words):
        return _weapon(table, target, amount, words, pierces)
    for energy in sorted(words & NOT_PHYSICAL):
        exposed = amount.value // 2 if HALF_DIVINE in words else amount.value
        if target.has(f"healed-by:{energy}") and not words.isdisjoint(("magic", "spell", "supernatural")):
            announce(table, Mending(target, energy, exposed))
            amount = _less(amount, f"{energy} mends it", exposed)
            continue
        amount += Total.of(_energy(table, target, Total(exposed), energy).parts)
    return amount


def _weapon(table: Table, target: Creature, amount: Total, words: Words, pierces: tuple[int, int]) -> Total:
    types = words & PHYSICAL
    is_swarm = target.has("type:swarm")
    shrugged = types and all(target.has(f"immune:{kind}") or target.has(f"immune:{kind} damage") for kind in types)
    if shrugged or target.has("immune:weapon damage") or (is_swarm and target.sheet.size < TINY):
        return _less(amount, "immune", amount.value)
    if is_swarm and "bludgeoning" not in types:
        amount = _halved(amount, "swarm")
    typed, untyped = pierces
    holding = [
        (value - (typed if re.search("[a-z]", bypass) else untyped), bypass)
        for bypass, value in target.sheet.ratings("dr", words & {"ranged"}).items()
        if not (cuts_hardness(words, value) if bypass == "hardness" else bypasses(words, bypass))
    ]
    value, bypass = max(holding, default=(0, ""))
    if value <= 0:
        return amount
    label = f"hardness {value}" if bypass == "hardness" else f"DR {value}/{bypass}"
    if ward := _ward_behind(target, bypass):
        value = _absorb(table, target, ward, min(value, amount.value))
    return _less(amount, label, value)


def _ward_behind(target: Creature, bypass: str) -> Effect | None:
    """The spell that gives this damage reduction and can stop only so much, as stoneskin does."""
    if target.sheet.at_rest.rating(f"dr:{bypass}") >= target.sheet.rating(f"dr:{bypass}", frozenset({"ranged"})):
        return None
    wards = (effect for effect in target.effects if effect.amount)
    return next((ward for ward in wards if any(each.to == f"dr:{bypass}" for each in ward.modifiers)), None)


def _energy(table: Table, target: Creature, amount: Total, energy: str) -> Total:
    affinity = target.has("negative energy affinity")
    if target.has(f"immune:{energy}") or (energy == "negative" and affinity):
        return _less(amount, f"immune to {energy}", amount.value)
    if target.has(f"vulnerable:{energy}"):
        amount = amount.plus(f"vulnerable to {energy}", amount.value // 2)
    if target.has(f"halves:{energy}"):
        amount = _halved(amount, f"shielded from {energy}")
    if ward := target.granting(f"absorbs:{energy}"):
        amount = _less(amount, ward.name, _absorb(table, target, ward, amount.value))
    resistance = target.sheet.rating(f"resist:{energy}")
    amount = _soaked(table, target, _less(amount, f"resist {energy} {resistance}", resistance), energy)
    absorbing = Absorbing(target, amount)
    if energy in ENERGIES and target.has("absorbs-energy"):
        announce(table, absorbing)
    return absorbing.amount


def _soaked(table: Table, target: Creature, amount: Total, energy: str) -> Total:
    """So many points in each round, however many blows bring them."""
    name = f"{energy} soaked up"
    points = max(0, min(amount.value, target.sheet.rating(f"soak:{energy}") - target.budget.marks.count(name)))
    if points and table.state.running:
        table.emit(BudgetSet(target.id, structs.replace(target.budget, marks=target.budget.marks + (name,) * points)))
    return _less(amount, name, points)


def _absorb(table: Table, target: Creature, ward: Effect, points: int) -> int:
    if points < ward.amount:
        alter(table, target, ward, amount=ward.amount - points)
        return points
    table.say("{}: {} is used up.", target, ward.name)
    lift(table, target, [ward])
    return ward.amount
