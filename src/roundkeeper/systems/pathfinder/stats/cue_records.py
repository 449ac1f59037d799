"""A paragraph that no record plays becomes one by its cue. Unless it was read whole, the GM is asked each time."""

import re
from collections.abc import Iterator

from msgspec import structs

from roundkeeper.systems.pathfinder.content.abilities import deeds_of
from roundkeeper.systems.pathfinder.model.abilities import USUAL_FEET, Ability, Cost, ExtraDice, Occasion, Trigger, Use
from roundkeeper.systems.pathfinder.model.cues import DEAD, FELLING, HOLDING, TAKES_EFFECT, WOUNDING, Cue, When
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.model.steps import Power, Step
from roundkeeper.systems.pathfinder.stats.feature_summaries import is_a_summary
from roundkeeper.systems.pathfinder.stats.holdings import Holding, status_of
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.power_records import basis_of, holding_of, name_of_rider, riders_in
from roundkeeper.systems.pathfinder.stats.printed_powers.cues import read_cue
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import Entry, attacks_of, entries_of
from roundkeeper.systems.pathfinder.stats.printed_powers.phrases import AMOUNT, plain
from roundkeeper.systems.pathfinder.stats.printed_powers.second_moments import with_second_moment
from roundkeeper.systems.pathfinder.stats.printed_powers.settings import HIT_OR_MISS
from roundkeeper.systems.pathfinder.stats.printed_powers.victims import restricted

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
_FIGURE = re.compile(rf"\b{AMOUNT} (?:acid|cold|electricity|fire|sonic|negative|nonlethal|str|dex|con|int|wis|cha)\b")


def paragraphs_of(profile: Profile) -> dict[str, str]:
    """As printed, by name in lower case."""
    found: dict[str, str] = {}
    for special in profile.specials:
        name = special.name.lower().strip()
        found[name] = f"{found.get(name, '')} {special.text}".strip()
    return {name: text for name, text in found.items() if text}


def _entry_of(entries: list[Entry], name: str) -> Entry:
    """A paragraph is read with the brackets of the trait that it explains, such as an aura's feet and DC."""
    named = [each for each in entries if each.name == name and each.text]
    own = next((each for each in named if each.section != "aura"), named[0])  # "Sleep" is not "Sleep Aura"
    explained = next((each for each in entries if each.section and each.text == own.text), own)
    return own if own.section else Entry(own.profile, name, explained.detail, own.text, explained.section)


def cue_of(profile: Profile, name: str) -> Cue:
    """Of one of its paragraphs: the GM's correction, or else the reading."""
    corrected = next((each for each in profile.cues if each.name == name), None)
    return corrected or kept_with(profile, f"cue {name}", lambda: _reading(profile, name))


def _reading(profile: Profile, name: str) -> Cue:
    return Cue(name=name) if is_a_summary(profile, name) else read_cue(_entry_of(entries_of(profile), name))


def _as_dice(profile: Profile, cue: Cue) -> tuple[ExtraDice, ...]:
    """Plain damage on a hit joins the blow, so that damage reduction meets it once."""
    is_plain = all(step == Step(damage=step.damage, kind=step.kind) for step in cue.does)
    is_limited = cue.save or cue.uses or cue.recharge or {FELLING, HOLDING, WOUNDING} & {*cue.only_if}
    if not (cue.is_whole and is_plain and cue.when in (("hit",), ("charge",))) or is_limited or cue.to_self:
        return ()
    if cue.attack and any(cue.attack not in attack.name for attack in attacks_of(profile)):
        return ()
    when = (*cue.only_if, *["charge"] * ("charge" in cue.when))
    return tuple(ExtraDice(dice=step.damage, kind=step.kind, when=when) for step in cue.does)


def _occasion(cue: Cue, moment: When) -> Occasion:
    is_any_harm = cue.only_if == (WOUNDING,) or any(tag.startswith("against:") for tag in cue.only_if)
    is_any_harm = is_any_harm and (cue.whom == "self" or bool(cue.area) or not cue.does)
    narrower: dict[Occasion, bool] = {
        "maneuvered": moment == "hit" and any(tag.startswith("maneuver:") for tag in cue.only_if),
        "rend": moment == "hit" and cue.hits > 1,
        "kill": moment == "hit" and FELLING in cue.only_if and "critical" not in cue.only_if,
        "grappling": moment == "hit" and HOLDING in cue.only_if,
        "wounded": moment == "was-hit" and is_any_harm,
        "died": moment == "downed" and DEAD in cue.only_if,
        "turn-end": moment == "turn" and cue.at_end,
        "foe-lingers": moment == "near" and cue.at_end and cue.is_whole,
    }
    return next((each for each, fits in narrower.items() if fits), _OCCASIONS[moment])


def _at_its_death(trigger: Trigger) -> Iterator[Trigger]:
    """The GM hears of it as the creature falls dying, since the fight may end first. An unknown killer is asked for."""
    falling = structs.replace(trigger, on="downed", when=(f"!{DEAD}", "self:hp<0"), cued=True)
    yield falling if trigger.cued else structs.replace(falling, save=None, does=(), to_self=())
    if trigger.cued or trigger.around or not trigger.does:
        yield trigger
    else:
        yield structs.replace(trigger, when=("foe",))
        yield structs.replace(trigger, when=("!foe",), cued=True)


def _triggers(cue: Cue, deed: Trigger) -> Iterator[Trigger]:
    if cue.when == ("always",) and cue.counts_if:
        yield Trigger(
            on="turn-start", when=("|".join(cue.counts_if), "!self:hp<0", f"!{DEAD}"), cued=True, is_standing=True
        )
    for moment in (each for each in cue.when if each in _OCCASIONS):
        feet = cue.feet or (USUAL_FEET if moment == "near" else 0)
        spreads = cue.whom != "self" and (moment in _AROUND_ITS_HOLDER or (moment == "was-hit" and cue.area))
        occasion = _occasion(cue, moment)
        implied = (FELLING, HOLDING, WOUNDING) if occasion == "wounded" else (FELLING, HOLDING)
        tags = [tag for tag in cue.only_if if tag not in implied] + ["charge"] * (moment == "charge")
        tags += ["has:dead|hp<0"] * (occasion == "hit" and FELLING in cue.only_if)  # only a hit knows a critical one
        trigger = structs.replace(
            deed,
            on=occasion,
            when=(*tags, *["!self:hp<0", f"!{DEAD}"] * (moment in ("turn", "near"))),
            attack=cue.attack if moment in ("hit", "charge") else "",
            hits=max(cue.hits, deed.hits),
            feet=feet,
            around=0 if not spreads or (moment == "near" and cue.is_whole) else feet,
        )
        yield from _at_its_death(trigger) if trigger.on == "died" else [trigger]
        if moment == "charge" and HIT_OR_MISS in cue.only_if:
            yield structs.replace(trigger, on="miss")


def _less_its_line(profile: Profile, cue: Cue, text: str, handled: set[str]) -> Cue:
    """What an attack line already deals is not dealt again, and needs no card."""
    pieces = [
        piece for each in attacks_of(profile) for piece in (each.damage or "", *handled.intersection(each.riders))
    ]
    dealt = {*_FIGURE.findall(plain(", ".join(pieces)))} if "hit" in cue.when else set()
    if not dealt or not dealt.intersection(_FIGURE.findall(plain(text))):
        return cue
    amounts = {each.partition(" ")[0] for each in dealt}
    rest = tuple(step for step in cue.does if amounts.isdisjoint(map(str, step.formulas().values())))
    rest = () if cue.save and rest != cue.does else rest  # the line's own rider rolls that save
    if rest or len(cue.when) > 1 or (cue.save and not cue.does):
        return structs.replace(cue, does=rest) if len(cue.when) == 1 else cue
    return structs.replace(cue, does=(), save=None, when=cue.when if cue.to_self else ("always",))


def _delayed(ability: Ability, cue: Cue, use: Use, deed: Trigger, feet: str) -> Ability:
    """The use only marks its holder. The card comes on the one turn that starts with one mark and not the other."""
    waiting, building = f"waiting:{cue.name}", f"building:{cue.name}"
    marks = (
        Step(only=(f"!has:{building}",), grants=(waiting,), lasts=f"{cue.delay} rounds"),
        Step(only=(f"!has:{building}",), grants=(building,), lasts=f"{cue.delay + 1} rounds"),
    )
    when = (f"self:has:{building}", f"!self:has:{waiting}")
    burst = structs.replace(deed, on="turn-start", when=when, around=feet, cued=True, cost=Cost(points=0))
    return structs.replace(ability, use=Use(cost=use.cost, to_self=marks), triggers=(burst,))


def _holding(profile: Profile, cue: Cue, text: str) -> Holding:
    steps = tuple(structs.replace(step, only=(*step.only, "foe")) if cue.whom == "foes" else step for step in cue.does)
    if cue.save and cue.dc and not steps and (cue.spares or cue.whom == "self"):
        steps = (TAKES_EFFECT,)
    steps = restricted(steps, cue.spares * (cue.whom != "self"))
    rolls_its_own = bool(steps) and all(step.affliction for step in steps)
    power = Power(
        name=cue.name,
        action=cue.action or "standard",
        area=cue.area,
        feet=cue.feet,
        touch=cue.touch,
        save=cue.save if cue.dc and not rolls_its_own else None,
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
        cost=Cost(
            action="free" if cue.optional and use.cued else None,
            points=int(bool(cue.uses)),
            once_per="target-day" if cue.once_each and use.cued else use.cost.once_per,
            recharge=cue.recharge,
        ),
        save=use.save,
        against=use.against,
        does=() if cue.whom == "self" else use.does,
        to_self=use.does if cue.whom == "self" else cue.to_self,
    )
    dice = _as_dice(profile, cue)
    ability = structs.replace(
        holding.ability,
        summary=text,
        use=use if "use" in cue.when else None,
        dice=dice,
        triggers=() if dice else tuple(_triggers(cue, deed)),
    )
    if cue.delay and cue.area and ability.use:
        ability = _delayed(ability, cue, ability.use, deed, cue.area.feet)
    riders = tuple(rider for rider in riders_in(profile) if name_of_rider(rider) == cue.name and "hit" in cue.when)
    return structs.replace(holding, ability=ability, riders=riders)


def _at_each_moment(profile: Profile, cue: Cue, text: str) -> Holding:
    """The GM's correction is all that plays."""
    if cue.is_whole or is_a_summary(profile, cue.name) or any(each.name == cue.name for each in profile.cues):
        return _holding(profile, cue, text)
    entry = _entry_of(kept_with(profile, "entries for cues", lambda: entries_of(profile)), cue.name)
    cue, second = with_second_moment(cue, entry)
    first = _holding(profile, cue, text)
    if not second:
        return first
    later = _holding(profile, second, text)
    ability = structs.replace(first.ability, triggers=(*first.ability.triggers, *later.ability.triggers))
    if second.dc and not cue.dc:  # the DC is among the second's figures
        return structs.replace(
            later, ability=structs.replace(later.ability, use=ability.use, triggers=ability.triggers)
        )
    return structs.replace(first, ability=ability)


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
    unplayed = {name: text for name, text in paragraphs.items() if name not in handled}
    cues = [(_less_its_line(profile, cue_of(profile, name), text, handled), text) for name, text in unplayed.items()]
    return (*kept, *(_at_each_moment(profile, cue, text) for cue, text in cues))
