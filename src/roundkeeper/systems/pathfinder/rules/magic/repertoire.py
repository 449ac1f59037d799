"""What a creature can cast: its prepared spells, spells known and spell-like abilities, and their uses."""

from collections import Counter
from collections.abc import Iterator

from msgspec import Struct, structs

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.content.casters import casting_class, casting_classes
from roundkeeper.systems.pathfinder.content.spell_lists import usual_lists
from roundkeeper.systems.pathfinder.content.spells import METAMAGIC, spell_named, spells_with, usual_level
from roundkeeper.systems.pathfinder.model.profile import Casting, ListedSpell, PreparedLevel, Profile, SpellLine
from roundkeeper.systems.pathfinder.model.spell_effects import OwnMagic
from roundkeeper.systems.pathfinder.model.steps import Score
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.stats.holdings import Holding
from roundkeeper.systems.pathfinder.stats.per_profile import kept_with
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet
from roundkeeper.systems.pathfinder.stats.stacking import Tags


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
    ability: Score | None = "cha"  # an item's figures depend on nobody
    metamagic: tuple[str, ...] = ()
    key: str = ""  # under which its uses are counted
    uses: int | None = None  # None for no limit
    domain: bool = False
    constant: bool = False
    note: str = ""  # what the block prints in brackets after it
    given_up: str = ""  # the prepared spell that is traded for it

    @property
    def is_spell(self) -> bool:
        """As against a spell-like ability or an item that needs no gestures."""
        return self.kind in ("prepared", "known", "scroll")

    @property
    def is_item(self) -> bool:
        return self.kind not in ("prepared", "known", "spell-like")

    @property
    def is_spontaneous(self) -> bool:
        return self.kind == "known" or bool(self.given_up)

    @property
    def is_arcane(self) -> bool:
        return casting_class(self.caster_class).tradition == "arcane"


def class_of(profile: Profile, casting: Casting) -> str:
    """A heading may not name the class; then the creature's own casting class stands in."""
    name = casting.source
    if not name and casting.kind != "spell-like":
        own = [each for each, _ in profile.classes if each in casting_classes()]
        clerical = any(spell.domain for line in casting.lines for spell in line.spells) or profile.type == "outsider"
        usual = usual_lists()
        unnamed = usual.spontaneous if casting.kind == "known" else usual.divine if clerical else usual.arcane
        name = own[0] if own else unnamed
    return casting_class(name).name


def _means_for(profile: Profile, casting: Casting, line: SpellLine, listed: ListedSpell, key: str) -> Means:
    name, caster_class = spell_named(listed.name), class_of(profile, casting)
    metamagic = tuple("stilled" if word == "still" else word for word in listed.metamagic)
    if line.level is None:
        level = slot = usual_level(spells_with(profile.own_magic).get(name))
    else:
        level, slot = max(0, line.level - levels_added(metamagic)), line.level
    unlimited = line.period in ("at will", "constant") or line.level == 0
    uses = listed.count if casting.kind == "prepared" else line.uses
    return Means(
        spell=name,
        kind=casting.kind,
        caster_class=caster_class,
        level=level,
        slot=slot,
        caster_level=casting.caster_level or profile.level,
        concentration=casting.concentration,
        dc=listed.dc,
        ability=casting_class(caster_class).ability,
        metamagic=metamagic,
        key=key,
        uses=None if unlimited else uses,
        domain=listed.domain,
        constant=line.period == "constant",
        note=listed.note,
    )


def levels_added(metamagic: tuple[str, ...]) -> int:
    return sum(METAMAGIC[word] for word in metamagic if word in METAMAGIC)


def powers_among_spells(profile: Profile) -> list[Holding]:
    """What it lists as a spell-like ability, and a record plays."""
    return [
        each
        for each in printed_sheet(profile).holdings
        if each.ability.use and each.counter.startswith("spells ") and each.name not in spells_with(profile.own_magic)
    ]


def _means_in(profile: Profile) -> tuple[Means, ...]:
    """Spells known share the uses of their line. Any other spell has its own."""
    found, recorded = [], {each.counter for each in powers_among_spells(profile)}
    for number, casting in enumerate(profile.casting):
        for row, line in enumerate(casting.lines):
            for column, listed in enumerate(line.spells):
                key = f"spells {number}.{row}" if casting.kind == "known" else f"spells {number}.{row}.{column}"
                if key not in recorded:
                    found.append(_means_for(profile, casting, line, listed, key))
    return (*found, *_with_metamagic(profile, found))


def _with_metamagic(profile: Profile, listed: list[Means]) -> Iterator[Means]:
    """Three times a day by a feat, unless the block lists that already. Fewer uses than that are shared."""
    for means in (each for each in listed if each.kind == "spell-like" and not each.metamagic):
        for word in ("empowered", "quickened"):
            is_listed = any(each.spell == means.spell and word in each.metamagic for each in listed)
            if not is_listed and printed_sheet(profile).has(f"spell-like:{word}:{means.spell}"):
                own = means if (means.uses or 4) <= 3 else structs.replace(means, key=f"{means.key} {word}", uses=3)
                yield structs.replace(own, metamagic=(word,), constant=False)


def means_prepared(profile: Profile, level: PreparedLevel) -> list[Means]:
    """A spell that the block prints too keeps its printed DC."""
    casting = next(
        (each for each in profile.casting if each.kind == "prepared" and class_of(profile, each) == level.source), None
    )
    if casting is None:
        return []
    printed = {(each.caster_class, each.spell, each.level): each.dc for each in printed_means(profile)}
    return [
        Means(
            spell=spell.name,
            kind="prepared",
            caster_class=level.source,
            level=spell.level,
            slot=level.slot,
            caster_level=casting.caster_level or profile.level,
            concentration=casting.concentration,
            dc=printed.get((level.source, spell.name, spell.level)),
            ability=next(
                (each.ability for each in profile.spell_slots if each.source == level.source),
                casting_class(level.source).ability,
            ),
            metamagic=spell.metamagic,
            key=" ".join(("spells", level.source, str(level.slot), *spell.metamagic, spell.name, str(spell.level)))
            + " domain" * spell.domain,
            uses=count if level.slot else None,
            domain=spell.domain,
        )
        for spell, count in Counter(level.spells).items()
    ]


def printed_means(profile: Profile) -> tuple[Means, ...]:
    return kept_with(profile, "repertoire", lambda: _means_in(profile))


def slots_gained(creature: Creature, caster_class: str, level: int) -> int:
    """By an item that doubles the class's own slots, and was put on or taken off since its sheet was printed."""
    sheet, stat, caster = creature.sheet, f"arcane-slots:{level}", casting_class(caster_class)
    change = sheet.rating(stat) - sheet.as_printed.rating(stat)
    if not (change and caster.table and caster.tradition == "arcane"):
        return 0
    profile, per_day = creature.profile, caster.table.per_day
    own = (each for each in profile.casting if each.kind != "spell-like" and class_of(profile, each) == caster_class)
    reached = max((each.caster_level or profile.level for each in own), default=1) + caster.table.levels_behind
    row = per_day[min(len(per_day), reached) - 1]
    return change * max(0, row[level]) if level < len(row) else 0


def _with_slots_gained(creature: Creature, means: Means) -> Means:
    gained = slots_gained(creature, means.caster_class, means.slot) if means.kind == "known" else 0
    return structs.replace(means, uses=max(0, means.uses + gained)) if gained and means.uses is not None else means


def repertoire(creature: Creature) -> tuple[Means, ...]:
    printed, sheet = printed_means(creature.profile), creature.sheet
    has_changed: bool = sheet.remember(
        "slots doubled", lambda: sheet.ratings("arcane-slots") != sheet.as_printed.ratings("arcane-slots")
    )
    if has_changed:
        printed = tuple(_with_slots_gained(creature, each) for each in printed)
    if not creature.prepared:
        return printed

    def with_prepared() -> tuple[Means, ...]:
        replaced = {("prepared", each.source, each.slot) for each in creature.prepared}
        kept = (each for each in printed if (each.kind, each.caster_class, each.slot) not in replaced)
        fresh = (means for each in creature.prepared for means in means_prepared(creature.profile, each))
        return tuple(sorted((*kept, *fresh), key=lambda each: -each.slot if each.is_spell else -10))

    return creature.remember("repertoire", with_prepared)


def uses_left(creature: Creature, means: Means) -> int | None:
    return None if means.uses is None else max(0, means.uses - creature.used.get(means.key, 0))


def _may_trade_for(creature: Creature, caster_class: str, spell: str) -> bool:
    """A cleric turns a prepared spell into a cure or an inflict spell, and a druid into a summons."""
    table = casting_class(caster_class).table
    if not (table and table.trades_for):
        return False
    is_evil = "E" in creature.profile.alignment and not creature.has("channels:positive")
    words = table.trades_for[-1 if is_evil or creature.has("channels:negative") else 0]
    return f" {words} " in f" {spell} "


def tradable_spells(creature: Creature) -> list[str]:
    best: dict[str, int] = {}
    for means in repertoire(creature):
        if means.kind == "prepared":
            best[means.caster_class] = max(best.get(means.caster_class, 0), means.slot)
    return [
        name
        for caster_class, slot in best.items()
        for name, facts in spells_with(creature.profile.own_magic).items()
        if facts.levels.get(caster_class, 99) <= slot and _may_trade_for(creature, caster_class, name)
    ]


def trades_for(creature: Creature, spell: str, metamagic: tuple[str, ...], heightened: int = 0) -> list[Means]:
    """Each prepared spell that could be given up for this one, the lowest first."""
    facts = spells_with(creature.profile.own_magic).get(spell)
    raised = levels_added(metamagic)
    trades = [
        structs.replace(means, spell=spell, level=level, dc=None, metamagic=metamagic, note="", given_up=means.spell)
        for means in repertoire(creature)
        if facts and means.kind == "prepared" and not means.domain and uses_left(creature, means)
        if _may_trade_for(creature, means.caster_class, spell)
        if (level := max(heightened, facts.levels.get(means.caster_class, 99))) + raised <= means.slot
    ]
    return sorted(trades, key=lambda means: means.slot)


def ways_to_cast(creature: Creature, spell: str, metamagic: tuple[str, ...] = (), heightened: int = 0) -> list[Means]:
    """Those with a use left, the cheapest first. A spontaneous caster may spend a higher slot."""
    own = repertoire(creature)
    ways = []
    for means in (each for each in own if each.spell == spell):
        if means.kind == "known":
            level = max(means.level, heightened)
            least = level + levels_added(metamagic)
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
        elif set(metamagic) <= set(means.metamagic) and heightened in (0, means.level):
            ways.append(means)
    open_ways = [means for means in ways if uses_left(creature, means) != 0]
    return sorted(
        open_ways, key=lambda means: (len(means.metamagic), means.uses is not None, means.constant, means.slot)
    )


def _ability_change(creature: Creature, means: Means) -> int:
    if means.ability is None:
        return 0
    return creature.sheet.modifier(means.ability) - creature.sheet.as_printed.modifier(means.ability)


def caster_level(creature: Creature, means: Means) -> int:
    return max(
        1,
        means.caster_level
        + (Total.of(creature.sheet.parts_since_printed("caster-level")).value if means.ability else 0),
    )


def spell_words(means: Means, magic: OwnMagic | None) -> list[str]:
    """What a bonus on its caster's spells may be for. A cure is known by its name."""
    facts = spells_with(magic).get(means.spell)
    if not (facts and means.is_spell):
        return []
    words = [facts.school, facts.subschool, *facts.descriptors, *{"cure"}.intersection(means.spell.split())]
    return [*filter(None, words), *["metamagic"] * bool(levels_added(means.metamagic))]


def save_dc(creature: Creature, means: Means) -> int:
    """A printed DC holds its caster's bonuses, but not one for metamagic that is added as it is cast."""
    sheet, words = creature.sheet, spell_words(means, creature.profile.own_magic)
    if means.dc is not None:
        added = sheet.sum("spell-dc:metamagic") if "metamagic" in words and means.is_spontaneous else 0
        return means.dc + _ability_change(creature, means) + added
    if means.ability is None:
        return 10 + means.level + means.level // 2
    return 10 + means.level + sheet.modifier(means.ability) + sum(sheet.sum(f"spell-dc:{word}") for word in words)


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
