"""A paragraph that no record plays becomes one by its cue. Unless it was read whole, the GM is asked each time."""

from collections.abc import Iterator

from msgspec import structs

from roundkeeper.systems.pathfinder.content.abilities import deeds_of
from roundkeeper.systems.pathfinder.model.abilities import Ability, Cost, ExtraDice, Occasion, Trigger, Use
from roundkeeper.systems.pathfinder.model.cues import Cue
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Power, Step
from roundkeeper.systems.pathfinder.stats.holdings import Holding, status_of
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.power_records import basis_of, holding_of, name_of_rider, riders_in
from roundkeeper.systems.pathfinder.stats.printed_powers.cues import read_cue
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, entries_of

_USUAL_FEET = 30
_OCCASIONS: dict[str, Occasion] = {
    "hit": "hit",
    "charge": "hit",
    "was-hit": "was-hit",
    "targeted": "targeted",
    "turn": "turn-start",
    "near": "foe-near",
    "downed": "downed",
}
_AROUND_ITS_HOLDER = ("turn", "near", "downed")


def paragraphs_of(profile: Profile) -> dict[str, str]:
    """As printed, by name in lower case."""
    found: dict[str, str] = {}
    for special in profile.specials:
        name = special.name.lower().strip()
        found[name] = f"{found.get(name, '')} {special.text}".strip()
    return {name: text for name, text in found.items() if text}


def _entry_of(entries: list[Entry], name: str) -> Entry:
    """A paragraph is read with the brackets of the trait that it explains, such as an aura's feet and DC."""
    own = next(each for each in entries if each.name == name and each.text)
    explained = next((each for each in entries if each.section and each.text == own.text), own)
    return own if own.section else Entry(own.profile, name, explained.detail, own.text, explained.section)


def cue_of(profile: Profile, name: str) -> Cue:
    """Of one of its paragraphs: the GM's correction, or else the reading."""
    corrected = next((each for each in profile.cues if each.name == name), None)
    return corrected or kept_with(profile, f"cue {name}", lambda: read_cue(_entry_of(entries_of(profile), name)))


def _as_dice(cue: Cue) -> tuple[ExtraDice, ...]:
    """Plain damage on a hit joins the blow, so that damage reduction meets it once."""
    is_plain = all(step == Step(damage=step.damage, kind=step.kind) for step in cue.does)
    if not (cue.is_whole and is_plain and cue.when in (("hit",), ("charge",))) or cue.save or cue.attack or cue.uses:
        return ()
    when = (*cue.only_if, *["charge"] * ("charge" in cue.when))
    return tuple(ExtraDice(dice=step.damage, kind=step.kind, when=when) for step in cue.does)


def _triggers(cue: Cue, deed: Trigger) -> Iterator[Trigger]:
    for moment in (each for each in cue.when if each in _OCCASIONS):
        feet = cue.feet or (_USUAL_FEET if moment == "near" else 0)
        spreads = cue.whom != "self" and (moment in _AROUND_ITS_HOLDER or (moment == "was-hit" and cue.area))
        yield structs.replace(
            deed,
            on=_OCCASIONS[moment],
            when=(*cue.only_if, *["charge"] * (moment == "charge")),
            attack=cue.attack if moment in ("hit", "charge") else "",
            feet=feet,
            around=0 if not spreads or (moment == "near" and cue.is_whole) else feet,
        )


def _holding(profile: Profile, cue: Cue, text: str) -> Holding:
    steps = tuple(structs.replace(step, only=(*step.only, "foe")) if cue.whom == "foes" else step for step in cue.does)
    power = Power(
        name=cue.name,
        action=cue.action or "standard",
        area=cue.area,
        feet=cue.feet,
        touch=cue.touch,
        save=cue.save if cue.dc else None,
        dc=cue.dc or 0,
        on_save=cue.on_save,
        against=cue.against,
        does=steps,
        once_saved=cue.once_saved,
        recharge=cue.recharge,
        uses=cue.uses,
    )
    holding = holding_of(power, basis=basis_of(profile, power, cue.dc) if cue.dc else None)
    use = holding.ability.use or Use()
    is_aimed = cue.whom != "self" and bool(cue.area or cue.feet or cue.touch or cue.save or steps)
    use = structs.replace(use, cued=not cue.is_whole, targets=use.targets if is_aimed else 0)
    deed = Trigger(
        on="hit",
        cued=use.cued,
        cost=Cost(points=int(bool(cue.uses)), once_per=use.cost.once_per, recharge=cue.recharge),
        save=use.save,
        against=use.against,
        does=() if cue.whom == "self" else use.does,
        to_self=use.does if cue.whom == "self" else (),
    )
    dice = _as_dice(cue)
    ability = structs.replace(
        holding.ability,
        summary=text,
        use=use if "use" in cue.when else None,
        dice=dice,
        triggers=() if dice else tuple(_triggers(cue, deed)),
    )
    riders = tuple(rider for rider in riders_in(profile) if name_of_rider(rider) == cue.name and "hit" in cue.when)
    return structs.replace(holding, ability=ability, riders=riders)


def _names_of(holding: Holding) -> set[str]:
    names = {holding.name, holding.name.partition(" (")[0], *holding.ability.also, *map(name_of_rider, holding.riders)}
    return names | {form for name in names for form in (f"{name} aura", f"aura of {name}", name.removesuffix(" aura"))}


def _is_handled(ability: Ability) -> bool:
    return bool(deeds_of(ability)) or status_of(ability) != "reminder"


def with_cues(profile: Profile, holdings: tuple[Holding, ...]) -> tuple[Holding, ...]:
    """A cue that the GM has corrected takes the place of whatever else would play its paragraph."""
    if not (paragraphs := paragraphs_of(profile)):
        return holdings
    corrected = {each.name for each in profile.cues} & paragraphs.keys()
    kept = [each for each in holdings if corrected.isdisjoint(_names_of(each))]
    handled = {name for each in kept if _is_handled(each.ability) for name in _names_of(each)}
    cued = (_holding(profile, cue_of(profile, name), text) for name, text in paragraphs.items() if name not in handled)
    return (*kept, *cued)
