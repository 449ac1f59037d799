"""What a creature goes without, where magic is suppressed. (Core, Spells: Antimagic Field)"""

from roundkeeper.systems.pathfinder.content.magic_kinds import magic_kinds
from roundkeeper.systems.pathfinder.content.spells import spells
from roundkeeper.systems.pathfinder.model.abilities import SPECIALTIES, Ability, kind_in, name_in
from roundkeeper.systems.pathfinder.model.effects import WORN, Effect
from roundkeeper.systems.pathfinder.model.profile import Profile

SUPPRESSED = "magic-suppressed"
SOURCE = "spreads-antimagic"


def is_suppressed(effects: tuple[Effect, ...]) -> bool:
    return any(SUPPRESSED in effect.grants for effect in effects)


def outlasts_antimagic(effect: Effect) -> bool:
    """What an instantaneous spell leaves behind is no longer magic."""
    if effect.kind != "spell":
        return effect.kind != WORN
    facts = spells().get(effect.cause.name) if effect.cause else None
    return SOURCE in effect.grants or "summoned" in effect.grants or bool(facts and facts.lasts == "instant")


def is_magical(profile: Profile, key: str, ability: Ability) -> bool:
    """A paragraph's own mark comes first."""
    name = name_in(key).partition(" (")[0]
    if marked := next((each.kind for each in profile.specials if each.kind and each.name.lower() == name), ""):
        return marked != "Ex"
    casts = ability.use is not None and bool(ability.use.spell or ability.use.spell_like)
    is_listed = name in magic_kinds().magical_features
    is_listed |= kind_in(key) in ("monster", "power") and name in magic_kinds().magical_monster_powers
    return casts or is_listed or (kind_in(key) in SPECIALTIES and ability.use is not None)
