"""How a creature's body answers to what touches it: heat, splitting, and a golem's reactions to magic."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from roundkeeper.systems.pathfinder.content.spells import automations, spells
from roundkeeper.systems.pathfinder.model.abilities import Trigger
from roundkeeper.systems.pathfinder.model.steps import ENERGIES, Step
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, attacks_of
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import AMOUNT, DICE, SPAN

_ENERGY = re.compile(rf"\b(?:{'|'.join(ENERGIES)})\b")
_KINDS = re.compile(rf"\b(?:slashing|piercing|bludgeoning|{'|'.join(ENERGIES)})\b")
_USUAL_WORDS = re.compile(r"spell resistance|as noted below|^if the amount|^if (?:this|the) healing|gets no save")
_ITS_EFFECT = re.compile(
    rf"\b(?:slows|heals|mends|breaks|ends|drives|stops|causes|negates|makes|does|damages|deals (?:{DICE}|damage))\b"
)
_NOT_PLAYED = re.compile(r"\b(?:drives|stops|causes|negates|makes|reduced|per (?:caster )?level|if|unless|when)\b")


def heat(entry: Entry, record: Holding) -> Holding | None:
    """Attack lines often print the fire already."""
    riders = [rider for attack in attacks_of(entry.profile) for rider in attack.riders]
    amount = re.search(rf"({AMOUNT})(?: fire|$)", entry.detail or entry.text)
    if not amount or "heat" in riders or re.search(r"\bstrik|\bdc\b", entry.text):
        return None
    ability = record.ability
    dice = () if f"{amount[1]} fire" in riders else tuple(replace(each, dice=amount[1]) for each in ability.dice)
    burning = Trigger(on="holding", does=(Step(damage=amount[1], kind=("fire",)),))
    triggers = (burning,) if "grappl" in entry.text else ()
    return replace(record, ability=replace(ability, dice=dice, triggers=triggers, in_totals=not dice))


def split(entry: Entry, record: Holding) -> Holding | None:
    harmless = re.search(r"([^.]*) deals? no damage", entry.text)
    kinds = _KINDS.findall(entry.detail or (harmless[1] if harmless else ""))
    at_most, below = (
        re.search(r"(\d+) (?:hp|hit points) or (?:less|fewer)", entry.text),
        re.search(r"\d+", entry.detail),
    )
    if not kinds or not (at_most or below):
        return None
    grants = [f"{word}:{kind}" for kind in kinds for word in ("split-by", "immune")[: 1 + bool(harmless)]]
    least = int(at_most[1]) + 1 if at_most else int(below[0]) if below else 0
    return replace(record, ability=replace(record.ability, grants=("splits", *grants)), fixed={"least": least})


def _steps_of(entry: Entry, effect: str, clause: str) -> Iterator[Step]:
    slowed = re.match(rf"slows .*?for ({SPAN})", effect)
    damage = re.search(rf"\b(?:deals|take) ({DICE}) damage", effect)
    is_mended = bool(re.match(r"heals all\b", effect))
    if slowed:
        yield from (
            replace(step, lasts=slowed[1]) if step.leaves_effect else step for step in automations()["slow"].does
        )
    if damage and not re.search(r"\b(?:or higher|in \w+ form)\b", clause):
        yield Step(damage=damage[1])
    if is_mended:
        yield Step(heal=entry.profile.hp)
    if _NOT_PLAYED.search(effect) or not (slowed or damage or is_mended):
        yield Step(remind=f"{clause.capitalize().rstrip('.')}.")


def reactions(entry: Entry, record: Holding) -> Holding | None:
    """Each clause names spells or energies, and then what they do. What is not understood is shown at its moment."""
    clauses = [each for sentence in entry.sentences for each in sentence.split(", while ")]
    grants, triggers = list[str](), list[Trigger]()
    for clause in (each for each in clauses if not _USUAL_WORDS.search(each)):
        verb = _ITS_EFFECT.search(clause)
        subject, effect = (clause[: verb.start()], clause[verb.start() :]) if verb else (clause, "")
        named = [name for name in spells() if name in subject and re.search(rf"\b{re.escape(name)}\b", subject)]
        energies = [] if named else _ENERGY.findall(subject)
        if energies and re.search(r"(?:heals|mends) .*?\b1 (?:damage |hp |point )?for (?:every|each) 3\b", effect):
            grants += [f"{word}:{energy}" for energy in energies for word in ("healed-by", "open-to")]
            grants += ["mending-ends-slow"] if re.search(r"\b(?:breaks|ends) (?:any slow|that)", effect) else []
            continue
        steps = tuple(_steps_of(entry, effect, clause))
        causes = "|".join((*(f"spell:{name}" for name in named), *(f"deals:{energy}" for energy in energies)))
        triggers.append(Trigger(on="targeted", when=(causes or "spell-level<=9",), to_self=steps))
        if energies and effect.startswith("slows"):  # a magic weapon's fire is a magical attack too
            blow = ("against:magic", "|".join(f"against:{energy}" for energy in energies))
            triggers.append(Trigger(on="wounded", when=blow, to_self=steps))
    ability = replace(record.ability, also=(entry.name,), grants=tuple(grants), triggers=tuple(triggers))
    return replace(record, ability=ability) if grants or triggers else None
