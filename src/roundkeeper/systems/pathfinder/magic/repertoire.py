"""What a creature can cast: its prepared spells, spells known and spell-like abilities, and their uses."""

from msgspec import Struct, structs

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.spell_facts import SpellFacts
from roundkeeper.systems.pathfinder.content.spells import spell_named, spells
from roundkeeper.systems.pathfinder.content.steps import Ability
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.creatures.profile import Casting, Profile
from roundkeeper.systems.pathfinder.creatures.sheet import kept_with
from roundkeeper.systems.pathfinder.creatures.stacking import Tags

# What each metamagic adds to the slot, and its feat.
METAMAGIC = {
    "empowered": (2, "empower spell"),
    "enlarged": (1, "enlarge spell"),
    "extended": (1, "extend spell"),
    "maximized": (3, "maximize spell"),
    "quickened": (4, "quicken spell"),
    "silent": (1, "silent spell"),
    "stilled": (1, "still spell"),
    "widened": (3, "widen spell"),
}
_SPECIALISTS = ("abjurer", "conjurer", "diviner", "enchanter", "evoker", "illusionist", "necromancer", "transmuter")
_WISE = ("cleric", "druid", "ranger", "adept", "domain", "inquisitor")
_LEARNED = ("wizard", "arcane school", "school", "witch", "magus", "alchemist", "universalist", *_SPECIALISTS)
_DIVINE = (*_WISE, "paladin", "antipaladin", "oracle")
_LIST_ORDER = ("wizard", "sorcerer", "cleric", "druid", "bard", "paladin", "ranger", "adept")


class Means(Struct, frozen=True, kw_only=True):
    """One way for one creature to cast one spell."""

    spell: str
    kind: str  # "prepared", "known", "spell-like", or a kind of item
    caster_class: str = ""
    level: int = 0  # the spell's own
    slot: int = 0
    caster_level: int = 1
    concentration: int | None = None
    dc: int | None = None
    ability: Ability | None = "cha"  # an item's figures depend on nobody
    metamagic: tuple[str, ...] = ()
    key: str = ""  # under which its uses are counted
    uses: int | None = None  # None for no limit
    domain: bool = False
    note: str = ""

    @property
    def is_spell(self) -> bool:
        """As against a spell-like ability or an item that needs no gestures."""
        return self.kind in ("prepared", "known", "scroll")

    @property
    def is_arcane(self) -> bool:
        return self.caster_class not in _DIVINE


def usual_level(facts: SpellFacts | None, caster_class: str = "") -> int:
    levels = facts.levels if facts else {}
    return next((levels[name] for name in (caster_class, *_LIST_ORDER) if name in levels), 0)


def _class_of(profile: Profile, casting: Casting) -> str:
    """A heading may not name the class; then the creature's own casting class stands in."""
    name = casting.source
    if not name and casting.kind != "spell-like":
        own = [each for each, _ in profile.classes if each in (*_DIVINE, *_LEARNED, "bard", "sorcerer")]
        clerical = any(spell.domain for line in casting.lines for spell in line.spells) or profile.type == "outsider"
        name = own[0] if own else "sorcerer" if casting.kind == "known" else "cleric" if clerical else "wizard"
    return "wizard" if name in _LEARNED[:3] + _SPECIALISTS else name


def _means_in(profile: Profile) -> tuple[Means, ...]:
    found = []
    for number, casting in enumerate(profile.casting):
        caster_class = _class_of(profile, casting)
        for row, line in enumerate(casting.lines):
            for column, listed in enumerate(line.spells):
                name = spell_named(listed.name)
                metamagic = tuple(
                    word.replace("stilled", "still").replace("still", "stilled") for word in listed.metamagic
                )
                raised = sum(METAMAGIC.get(word, (0, ""))[0] for word in metamagic)
                unlimited = line.period in ("at will", "constant") or line.level == 0
                uses = None if unlimited else listed.count if casting.kind == "prepared" else line.uses
                level = usual_level(spells().get(name)) if line.level is None else max(0, line.level - raised)
                found.append(
                    Means(
                        spell=name,
                        kind=casting.kind,
                        caster_class=caster_class,
                        level=level,
                        slot=level if line.level is None else line.level,
                        caster_level=casting.caster_level or profile.level,
                        concentration=casting.concentration,
                        dc=listed.dc,
                        ability="wis" if caster_class in _WISE else "int" if caster_class in _LEARNED else "cha",
                        metamagic=metamagic,
                        key=f"spells {number}.{row}" + f".{column}" * (casting.kind != "known"),
                        uses=uses,
                        domain=listed.domain,
                        note=listed.note,
                    )
                )
    return tuple(found)


def repertoire(creature: Creature) -> tuple[Means, ...]:
    return kept_with(creature.profile, "repertoire", lambda: _means_in(creature.profile))


def uses_left(creature: Creature, means: Means) -> int | None:
    return None if means.uses is None else max(0, means.uses - creature.used.get(means.key, 0))


def _traded_family(creature: Creature, caster_class: str) -> str:
    """What a cleric or druid may turn a prepared spell into."""
    if caster_class == "cleric":
        negative = creature.has("channel negative energy") or (
            "E" in creature.profile.alignment and not creature.has("channel positive energy")
        )
        return "inflict " if negative else "cure "
    return "summon nature's ally" if caster_class == "druid" else "\0"


def tradable_spells(creature: Creature) -> list[str]:
    best: dict[str, int] = {}
    for means in repertoire(creature):
        if means.kind == "prepared":
            best[means.caster_class] = max(best.get(means.caster_class, 0), means.slot)
    return [
        name
        for caster_class, slot in best.items()
        for name, facts in spells().items()
        if _traded_family(creature, caster_class) in name and facts.levels.get(caster_class, 99) <= slot
    ]


def trades_for(creature: Creature, spell: str, metamagic: tuple[str, ...]) -> list[Means]:
    """Each prepared spell that could be given up for this one, the lowest first. Its name is in `note`."""
    facts = spells().get(spell)
    raised = sum(METAMAGIC[word][0] for word in metamagic)
    trades = [
        structs.replace(means, spell=spell, level=level, dc=None, metamagic=metamagic, note=means.spell)
        for means in repertoire(creature)
        if facts and means.kind == "prepared" and not means.domain and uses_left(creature, means)
        if _traded_family(creature, means.caster_class) in spell
        if (level := facts.levels.get(means.caster_class, 99)) + raised <= means.slot
    ]
    return sorted(trades, key=lambda means: means.slot)


def ways_to_cast(creature: Creature, spell: str, metamagic: tuple[str, ...] = (), heightened: int = 0) -> list[Means]:
    """Those with a use left, the cheapest first. A spontaneous caster may spend a higher slot."""
    own = repertoire(creature)
    ways = []
    for means in (each for each in own if each.spell == spell):
        if means.kind == "known":
            level = max(means.level, heightened)
            least = level + sum(METAMAGIC[word][0] for word in metamagic)
            slots = {
                each.key: each
                for each in own
                if each.kind == "known" and each.caster_class == means.caster_class and each.slot >= least
            }
            dc = means.dc and means.dc + level - means.level
            ways += [
                structs.replace(
                    means, level=level, dc=dc, slot=each.slot, key=each.key, uses=each.uses, metamagic=metamagic
                )
                for each in slots.values()
            ]
        elif set(metamagic) <= set(means.metamagic):
            ways.append(means)
    open_ways = [means for means in ways if uses_left(creature, means) != 0]
    return sorted(open_ways, key=lambda means: (len(means.metamagic), means.uses is not None, means.slot))


def _ability_change(creature: Creature, means: Means) -> int:
    return (
        creature.sheet.modifier(means.ability) - creature.sheet.as_printed.modifier(means.ability)
        if means.ability
        else 0
    )


def caster_level(creature: Creature, means: Means) -> int:
    return max(1, means.caster_level + (creature.sheet.sum("caster-level") if means.ability else 0))


def save_dc(creature: Creature, means: Means) -> int:
    if means.dc is not None:
        return means.dc + _ability_change(creature, means)
    if means.ability is None:
        return 10 + means.level + means.level // 2
    facts = spells().get(means.spell)
    focus = sum(
        feat.name.endswith("spell focus") and bool(facts) and feat.choice == getattr(facts, "school", "")
        for feat in creature.profile.feats
    )
    return 10 + means.level + creature.sheet.modifier(means.ability) + focus * means.is_spell


def concentration_bonus(creature: Creature, means: Means, tags: Tags) -> Total:
    sheet = creature.sheet
    total = Total.flat("caster level", caster_level(creature, means))
    if means.ability:
        total += Total.of([sheet.ability_part(means.ability)])
    if means.concentration is not None and means.ability:
        total = total.plus(
            "as printed", means.concentration - means.caster_level - sheet.as_printed.modifier(means.ability)
        )
    return total + Total.of(sheet.parts("concentration", tags=tags))
