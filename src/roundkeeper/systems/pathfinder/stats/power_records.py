"""The one place where a power becomes an ability: one read from a block, one that a sheet states, or the GM's own."""

import re
from collections.abc import Iterator
from functools import lru_cache

from msgspec import structs

from roundkeeper.systems.pathfinder.content.afflictions import afflictions
from roundkeeper.systems.pathfinder.model.abilities import (
    ANY_NUMBER,
    DEFINED,
    SPECIALTIES,
    Ability,
    Cost,
    Occasion,
    SaveAllowed,
    Touch,
    Trigger,
    Use,
    kind_in,
    name_in,
)
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Power, Score, Step
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import records_with
from roundkeeper.systems.pathfinder.stats.printed_figures import printed_modifier
from roundkeeper.systems.pathfinder.stats.printed_powers import powers_of
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import attacks_of, entries_of
from roundkeeper.systems.pathfinder.stats.printed_powers.holds import engulfing_riders
from roundkeeper.systems.pathfinder.stats.printed_powers.riders import unprinted_riders
from roundkeeper.systems.pathfinder.stats.printed_rules import with_printed_rules
from roundkeeper.systems.pathfinder.stats.printed_rules.bodies import whirl_of_form

_OCCASIONS: dict[str, Occasion] = {
    "rider": "hit",
    "aura": "foe-near",
    "presence": "presence",
    "gaze": "gaze",
    "constrict": "grappling",
    "drain": "holding",
    "rend": "rend",
    "charge": "charge",
    "swallow": "swallow",
    "trample": "trample",
}
_OF_ITS_LIMBS = ("grappling", "rend", "swallow", "trample", "charge")
_BREATH = "breath weapon"  # a creature's several breaths share one limit
_BASED_ON = re.compile(rf"\b({'|'.join(ABILITIES)})[a-z]*[ -]based")
_OF_MONSTERS = ("monster", "homebrew")


def basis_of(profile: Profile, power: Power, dc: int) -> Score | None:
    """The score that a DC rests on: the one that its paragraph names, or that gives it exactly, or the usual one."""
    said = " ".join(each.text for each in entries_of(profile) if power.name.startswith(each.name))
    if found := _BASED_ON.search(said):
        return next(score for score in ABILITIES if score == found[1])
    usual: Score = "con"
    if power.use in ("trample", "engulf"):
        usual = "str"
    elif power.save == "will" or profile.type == "undead":
        usual = "cha"
    if brought := [step.affliction for step in power.does if step.affliction]:
        is_common = brought[0].name in (*afflictions(), "lycanthropy")  # a drow's poison is not of its body
        return None if is_common else usual  # these often hold a racial bonus, which would mislead
    candidates: tuple[Score, ...] = (usual, "con", "cha", "str", "wis", "int")
    return next((each for each in candidates if 10 + profile.level // 2 + printed_modifier(profile, each) == dc), usual)


def _dc_in(power: Power) -> int:
    return power.dc or next((step.affliction.dc for step in power.does if step.affliction), 0)


def _following(step: Step, dc: int) -> Step:
    """An affliction with no DC of its own takes that of its cause."""
    if step.affliction and step.affliction.dc == dc:
        return structs.replace(step, affliction=structs.replace(step.affliction, dc=0))
    return step


def _use_of(power: Power, deed: Trigger) -> Use:
    use = Use(
        cost=structs.replace(deed.cost, action=power.action, points=1, recharge=power.recharge),
        save=deed.save,
        against=deed.against,
        does=deed.does,
        targets=0 if power.area else ANY_NUMBER,
        feet=power.feet,
        touch=Touch(kind=power.touch, increment=power.increment) if power.touch else None,
        area=power.area,
        engulfs=power.use == "engulf",
    )
    if not power.takes_rounds:
        return use
    is_busy = power.action == "full-round"
    return structs.replace(use, takes_rounds=power.takes_rounds, kept_up="actively" if is_busy else True)


def _triggers_of(power: Power, deed: Trigger) -> Iterator[Trigger]:
    if occasion := _OCCASIONS.get(power.use):
        wounds = power.name == "distraction" or any(
            step.affliction or "bleed" in step.conditions for step in power.does
        )
        when = ("wounding",) if wounds and occasion == "hit" else ()
        yield structs.replace(deed, on=occasion, when=when, feet=power.feet, attack=power.attack, hits=power.hits)
    if power.retaliates:
        yield structs.replace(deed, on="was-hit", when=("melee", "natural|unarmed"))


def holding_of(power: Power, kind: str = "power", basis: Score | None = None) -> Holding:
    """With a `basis`, its DC follows that score and its holder's level."""
    dc = _dc_in(power)
    deed = Trigger(
        on="hit",
        save=SaveAllowed(of=power.save, dc="dc", on_save=power.on_save) if power.save else None,
        against=power.against,
        does=tuple(_following(step, dc) for step in power.does),
        cost=Cost(points=0, once_per="target-saved" if power.once_saved else ""),
    )
    ability = Ability(
        figures={"dc": f"cl / 2 + {basis}" if basis else 0},
        pool=power.uses or "",
        counted_as=_BREATH if power.name.startswith(_BREATH) else "",
        use=_use_of(power, deed) if power.use in ("action", "gaze", "engulf") else None,
        triggers=tuple(_triggers_of(power, deed)),
    )
    return Holding(key=f"{kind}:{power.name}", ability=ability, printed={"dc": dc}, as_written=True)


@lru_cache(256)
def defined_holding(power: Power) -> Holding:
    """Anybody can use it, and nobody has it."""
    return holding_of(power, DEFINED)


def riders_in(profile: Profile) -> list[str]:
    """What its attack lines bring after "plus"."""
    unprinted = (name for line in profile.melee for attack in line for name in unprinted_riders(profile, attack))
    return list(dict.fromkeys((*(rider for attack in attacks_of(profile) for rider in attack.riders), *unprinted)))


def name_of_rider(rider: str) -> str:
    """
    >>> name_of_rider("slime (dc 13)")
    'slime'
    """
    return re.split(r" ?[(\[]| (?=\d|dc \d)", rider)[0]


def _is_played(ability: Ability) -> bool:
    return bool(ability.use or ability.triggers or ability.dice or ability.aura or ability.toggle)


def _holdings_for(profile: Profile, powers: list[Power], riders: list[str]) -> Iterator[Holding]:
    engulfing = engulfing_riders(profile, powers) if any(each.use == "engulf" for each in powers) else []
    burning = next(
        (each for each in powers if each.retaliates), None
    )  # it strikes back once, however many lines say so
    for power in powers:
        basis = basis_of(profile, power, dc) if (dc := _dc_in(power)) else None
        holding = holding_of(structs.replace(power, retaliates=power is burning), basis=basis)
        ability = holding.ability
        if power in engulfing:
            inside = structs.replace(ability.triggers[0], on="engulf", when=())
            ability = structs.replace(ability, triggers=(*ability.triggers, inside))
        # One that no line names comes with every hit, as a feat's does.
        is_named = power.use == "rider" and (power.name in riders or "swarm" in profile.subtypes)
        yield structs.replace(holding, ability=ability, riders=(power.name,) * is_named)


def with_powers(profile: Profile, holdings: tuple[Holding, ...]) -> tuple[Holding, ...]:
    """A power that the sheet states comes before a record of its name, and a record before what is read from prose."""
    holdings = with_printed_rules(profile, holdings)
    stated, riders = {power.name: power for power in profile.powers}, riders_in(profile)
    own_keys = {each.key for each in profile.abilities if kind_in(each.key) in _OF_MONSTERS}
    own = {each.name for each in holdings if each.key in own_keys and _is_played(each.ability)}
    named = {name_of_rider(rider) for rider in riders}
    of_lines = [
        Holding(key=each.key, ability=each.own)
        for each in profile.homebrew
        if each.own and kind_in(each.key) in _OF_MONSTERS and name_in(each.key) in named
    ]
    records = records_with(profile.homebrew)
    of_lines += (records.holding(records.maneuvers[rider]) for rider in riders if rider in records.maneuvers)
    of_lines = list({each.key: each for each in of_lines}.values())
    recorded = []
    for each in (*holdings, *(each for each in of_lines if all(each.key != other.key for other in holdings))):
        is_displaced = each.name in stated or (each.name in own and each.key not in own_keys)
        if is_displaced and (each.ability.use or each.ability.triggers):
            each = structs.replace(each, ability=structs.replace(each.ability, use=None, triggers=()))
        if kind_in(each.key) in _OF_MONSTERS and _is_played(each.ability):
            names = (name_of_rider(each.name), each.name, *each.ability.also)
            each = structs.replace(each, riders=tuple(rider for rider in riders if name_of_rider(rider) in names))
        recorded.append(each)
    played = [each for each in recorded if _is_played(each.ability)]
    covered = {name for each in played for name in (each.name, *each.ability.also)}
    covered |= {each.name.partition(" (")[0] for each in recorded if kind_in(each.key) in SPECIALTIES}
    covered |= {name_of_rider(each.name) for each in played if each.key in own_keys}
    ridden = {*records.maneuvers, *(rider for each in played for rider in each.riders)}
    read = {
        name: power
        for name, power in powers_of(profile).items()
        if (name not in ridden if power.use == "rider" else name.partition(" (")[0] not in covered)
    }
    return (*recorded, *_holdings_for(profile, list((read | stated).values()), riders))


def is_of_its_limbs(holding: Holding) -> bool:
    return bool(holding.riders) or any(trigger.on in _OF_ITS_LIMBS for trigger in holding.ability.triggers)


def in_form(holdings: tuple[Holding, ...], form: Profile) -> tuple[Holding, ...]:
    """What comes with its own limbs is lost, and the form's riders are gained."""
    kept = (each for each in holdings if not is_of_its_limbs(each))
    return (*kept, *(whirl_of_form(form, each) or _of_a_form(each) for each in form.powers))


def _of_a_form(power: Power) -> Holding:
    """Its damage may read the Strength of whoever wears the form."""
    is_rider = power.use == "rider"
    return structs.replace(holding_of(power), riders=(power.name,) * is_rider, as_written=is_rider)
