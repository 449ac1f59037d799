"""Special attacks and auras that a monster's block only names, as where a book describes them once for a family."""

from collections.abc import Iterator

from roundkeeper.systems.pathfinder.content.spells import spell_named, spells
from roundkeeper.systems.pathfinder.model.abilities import Ability, Trigger, Use
from roundkeeper.systems.pathfinder.model.cues import DEAD
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.printed_abilities import bundled_records
from roundkeeper.systems.pathfinder.stats.printed_powers import powers_of
from roundkeeper.systems.pathfinder.stats.printed_powers.entries import attacks_of

_AS_IT_FIRST_ACTS = Trigger(on="turn-start", when=("!self:hp<0", f"!{DEAD}"), cued=True, is_standing=True)


def _is_among(name: str, known: set[str]) -> bool:
    """A line and its paragraph may differ by a hyphen, a possessive or a plural."""
    spellings = {name, name.replace("-", " "), name.replace("'s", ""), name.removesuffix("s")}
    if any(bundled_records().named(("monster",), each) for each in spellings - {name} if " " in each):
        return True  # a universal rule, oddly spelt
    return any(spelling in each or f"{each}s" == spelling for each in known for spelling in spellings)


def undescribed(profile: Profile, holdings: tuple[Holding, ...]) -> Iterator[Holding]:
    """Their moment is unknown, so each has a button, and one card an encounter."""
    if not profile.cr or (profile.classes and profile.type == "humanoid"):
        return
    known = {name for each in holdings for name in (each.name, *each.ability.also)}
    known |= {f"{each.name} {each.text}".lower() for each in profile.specials}
    known |= {words for attack in attacks_of(profile) for words in (attack.name, *attack.riders)}
    known |= {each.name for each in profile.powers}
    named = {each.name: each.detail for each in profile.traits if each.section in ("attack", "aura")}
    left = [name for name in named if not _is_among(name, known)]
    left = [name for name in left if spell_named(name) not in spells()]  # an aura may be a constant spell
    read = powers_of(profile) if left else {}
    for name in (name for name in left if not any(name in each for each in read)):
        brackets = f" ({named[name]})" * bool(named[name])
        summary = f"Its block names this{brackets} and does not describe it. Look under its kind in its book."
        use = Use(cued=True) if any(e.name == name and e.section == "attack" for e in profile.traits) else None
        ability = Ability(summary=summary, use=use, triggers=(_AS_IT_FIRST_ACTS,))
        yield Holding(key=f"power:{name}", ability=ability, as_written=True)
