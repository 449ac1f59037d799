"""Whether a creature knows a weapon that its block prints no line for. (Core, Equipment: Weapons)"""

from functools import partial

from roundkeeper.systems.pathfinder.content.catalog import bundled
from roundkeeper.systems.pathfinder.content.equipment import weapons
from roundkeeper.systems.pathfinder.model.profile import Profile
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet
from roundkeeper.systems.pathfinder.stats.weapons import Weapon


def _is_proficient(profile: Profile, base: str) -> bool:
    """By class, race or feat. Racial Hit Dice give the simple weapons and those of the creature's own entry."""
    from roundkeeper.systems.pathfinder.builder.audit.rebuilding import progress_of  # slow to load, and seldom needed

    if progress_of(profile, bundled(), ()).is_proficient(base):
        return True
    if profile.level <= sum(levels for _, levels in profile.classes):
        return False
    kinds = ("simple", "martial") if profile.type == "outsider" else ("simple",)
    return weapons()[base].proficiency in kinds or any(item.base == base for item in printed_sheet(profile).gear)


def is_unfamiliar(profile: Profile, weapon: Weapon) -> bool:
    holds_penalty = weapon.has("stabs") and not weapon.ranged
    if weapon.printed or weapon.facts is None or weapon.has("unarmed") or weapon.has("alchemical") or holds_penalty:
        return False
    kinds = (weapon.base, *weapon.handles_as)
    return not any(kept_with(profile, f"proficient with {e}", partial(_is_proficient, profile, e)) for e in kinds)


def remind_if_unfamiliar(table: Table, attacker: Creature, weapon: Weapon) -> None:
    """A block need not name every source of a proficiency, so the penalty is left to the GM."""
    if is_unfamiliar(attacker.profile, weapon) and not ("bow" in weapon.tags and attacker.has("handles-bows")):
        table.remind(
            "{} seems not to be proficient with {}. The −4 is not counted: add bonus -4", attacker, weapon.base
        )
