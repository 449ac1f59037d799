"""Armor Class, CMD, CMB and saves."""

from functools import partial

from roundkeeper.engine.totals import Part, Total
from roundkeeper.systems.pathfinder.content.equipment import enhancement_of
from roundkeeper.systems.pathfinder.model.profile import Situational
from roundkeeper.systems.pathfinder.model.sizes import SIZES, TINY
from roundkeeper.systems.pathfinder.model.steps import Save, Score
from roundkeeper.systems.pathfinder.stats.antimagic import SUPPRESSED
from roundkeeper.systems.pathfinder.stats.blanks import mark
from roundkeeper.systems.pathfinder.stats.burden import NO_LIMIT, max_dex, worn
from roundkeeper.systems.pathfinder.stats.gear import Item
from roundkeeper.systems.pathfinder.stats.innate import MANEUVERS, MONK_BONUS, MONK_GUARD
from roundkeeper.systems.pathfinder.stats.natures import describes
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, as_printed
from roundkeeper.systems.pathfinder.stats.stacking import NO_TAGS, Bonus, Tags, stack
from roundkeeper.systems.pathfinder.stats.unarmed_training import steps_lost

SAVE_NAMES = {"fort": "Fortitude", "ref": "Reflex", "will": "Will"}
TOUCH, DENIED = frozenset({"touch"}), frozenset({"denied-dex"})
_OTHER_ACS = {"touch": "touch", "denied-dex": "flat_footed"}
_SOLID = frozenset(
    {"armor", "shield", "natural", "enhancement", "armor-enhancement", "shield-enhancement", "natural-enhancement"}
)
_OF_ARMOR = frozenset({"armor", "shield", "armor-enhancement", "shield-enhancement"})
_HAMPERING = ("armored", "shielded", "load")
_REACH_CMD = frozenset({"circumstance", "deflection", "dodge", "insight", "luck", "morale", "profane", "sacred"})


def _in_play(sheet: Sheet, tags: Tags) -> Tags:
    return tags | {name for name in ("denied-dex", "helpless") if sheet.has(name)}


def _dexterity(sheet: Sheet, tags: Tags, limit: int) -> Part:
    modifier = sheet.modifier("dex")
    if "denied-dex" in tags and modifier > 0:
        return Part("Dexterity", min(modifier, limit), ignored="denied")
    return Part("Dexterity, as far as armor allows", limit) if modifier > limit else sheet.ability_part("dex")


def _monk_guard(sheet: Sheet, tags: Tags) -> list[Part]:
    """A monk's Wisdom and training, which reach AC and CMD alike unless it is helpless or hampered."""
    printed = dict(sheet.profile.ac_parts)
    if "wis" in printed:
        printed["wis"] = max(0, printed["wis"] + sheet.modifier("wis") - sheet.as_printed.modifier("wis"))
    if MONK_BONUS in printed:
        printed[MONK_BONUS] = max(0, printed[MONK_BONUS] - steps_lost(sheet))
    is_hampered = any(describes(sheet, tag) and not describes(sheet.as_printed, tag) for tag in _HAMPERING)
    lost = "lost while helpless" if "helpless" in tags else "lost with armor or a load" if is_hampered else ""
    return [Part(label, printed[key], ignored=lost) for key, label in MONK_GUARD.items() if key in printed]


def _guard_of(sheet: Sheet, item: Item) -> Bonus:
    """The shield that a block prints holds what its feats add to it."""
    more = sheet.sum("shield-ac") if item.kind == "shield" else 0
    if item.kind == "shield" and any(each.name == item.name for each, _ in worn(sheet.as_printed)):
        held = sheet.as_printed.sum("shield-ac")
    else:
        held = 0
    own = item.ac - held - (enhancement_of(item.name) if sheet.has(SUPPRESSED) else 0)
    if item.broken:
        return Bonus(f"broken {item.name}", own // 2 + more, item.kind)
    return Bonus(item.name, own + more, item.kind)


def _beyond_own_magic(sheet: Sheet, bonus: Bonus) -> Bonus:
    """A spell's enhancement replaces that of the armor or shield. A derived profile's bonuses allow for that."""
    if not (bonus.origin and bonus.type.endswith("-enhancement")):
        return bonus
    own = sum(enhancement_of(item.name) for item, _ in worn(sheet) if bonus.type == f"{item.kind}-enhancement")
    return bonus._replace(value=max(0, bonus.value - own)) if own else bonus


def _guards(sheet: Sheet, tags: Tags, extra: tuple[Bonus, ...] = ()) -> list[Part]:
    """The modifiers to AC, with those that this attack gets around marked so."""
    bonuses = [
        _guard_of(sheet, item) for item, _ in worn(sheet) if not (item.kind == "shield" and sheet.has("no-shield"))
    ]
    force = [effect.name for effect in sheet.effects if effect.cause and "force" in effect.cause.against]
    force += [each.item for each in sheet.holdings if "guards-with-force" in each.ability.grants]
    force += [item.name for item, _ in worn(sheet) if sheet.gives_to(item, "solid-to-the-incorporeal")]
    counted, lost = [], []
    for bonus in (*bonuses, *map(partial(_beyond_own_magic, sheet), sheet.bonuses("ac", tags=tags)), *extra):
        is_force = "incorporeal" in tags and bonus.label in force
        if bonus.value > 0 and "touch" in tags and bonus.type in _SOLID and not is_force:
            lost.append(Part(bonus.label, bonus.value, bonus.type, "not against a touch"))
        elif bonus.value > 0 and "ignores-armor" in tags and bonus.type in _OF_ARMOR:
            lost.append(Part(bonus.label, bonus.value, bonus.type, "the weapon passes through it"))
        elif bonus.value > 0 and "denied-dex" in tags and bonus.type == "dodge":
            lost.append(Part(bonus.label, bonus.value, bonus.type, "lost with Dexterity"))
        else:
            counted.append(bonus)
    return stack(counted) + lost


def _armor_parts(sheet: Sheet, tags: Tags, extra: tuple[Bonus, ...] = ()) -> list[Part]:
    parts = [_dexterity(sheet, tags, max_dex(sheet)), Part("size", SIZES[sheet.size].modifier)]
    return [
        Part("base", 10),
        *(part for part in parts if part.value),
        *_guards(sheet, tags, extra),
        *_monk_guard(sheet, tags),
    ]


def armor_class(sheet: Sheet, tags: Tags = NO_TAGS, extra: tuple[Bonus, ...] = ()) -> Total:
    """What an attack must meet. The tags say what kind it is: "touch", "denied-dex", "melee", "ranged".."""

    def work_out() -> Total:
        now = _in_play(sheet, tags)
        normal, touch, flat = sheet.as_printed.remember("ac remainders", lambda: _remainders(sheet.as_printed))
        rest = touch if "touch" in now else normal
        if "denied-dex" in now:
            rest += flat - normal
        blanks = [part for tag, name in _OTHER_ACS.items() if tag in now for part in mark(sheet.profile, name)]
        return Total.of([*_armor_parts(sheet, now, extra), *blanks]).plus("as printed", rest)

    return sheet.remember(("ac", tags, extra), work_out)


def _remainders(printed: Sheet) -> list[int]:
    profile = printed.profile
    totals = {NO_TAGS: profile.ac, TOUCH: profile.touch, DENIED: profile.flat_footed}
    return [total - Total.of(_armor_parts(printed, tags)).value for tags, total in totals.items()]


def _special(notes: tuple[Situational, ...], tags: Tags) -> int | None:
    """The printed total for the maneuver that the tags name, if the block has one."""
    values = [
        note.value
        for note in notes
        for maneuver, stem in MANEUVERS.items()
        if f"maneuver:{maneuver}" in tags and stem in note.when and note.value is not None
        if "maintaining" in tags or "maintain" not in note.when
    ]
    return max(values, default=None)


def _maneuver_only(tags: Tags) -> Tags:
    return frozenset(tag for tag in tags if tag.startswith("maneuver:"))


def _cmd_parts(sheet: Sheet, tags: Tags) -> list[Part]:
    parts = [
        Part("base attack", sheet.profile.bab),
        sheet.ability_part("str"),
        _dexterity(sheet, tags, NO_LIMIT),
        Part("size", -SIZES[sheet.size].modifier),
    ]
    guards = [part for part in _guards(sheet, tags) if part.type in _REACH_CMD or part.value < 0]
    guards += _monk_guard(sheet, tags)
    return [Part("base", 10), *(part for part in parts if part.value), *guards, *sheet.parts("cmd", tags=tags)]


def maneuver_defense(sheet: Sheet, tags: Tags = NO_TAGS) -> Total | None:
    if (printed := sheet.profile.cmd) is None:
        return None
    special = _special(sheet.profile.cmd_situational, tags)
    before = _cmd_parts(sheet.as_printed, NO_TAGS if special is None else _maneuver_only(tags))
    rest = as_printed(printed if special is None else special, before)
    now, profile = _in_play(sheet, tags), sheet.profile
    if profile.on_paper and profile.blanks and "denied-dex" in now:
        rest += _lost_on_paper(sheet)
    return Total.of([*_cmd_parts(sheet, now), *rest, *mark(profile, "cmd")])


def _lost_on_paper(sheet: Sheet) -> list[Part]:
    """CMD loses with Dexterity what AC loses. Totals alone show that only as the gap to flat-footed AC."""
    normal, _, flat = _remainders(sheet.as_printed)
    lost = [Part("lost with Dexterity", flat - normal)] if flat != normal else []
    return lost + mark(sheet.profile, "flat_footed")


def _cmb_parts(sheet: Sheet, tags: Tags, extra: tuple[Bonus, ...] = ()) -> list[Part]:
    agile = sheet.has("dexterous-maneuvers") and sheet.modifier("dex") > sheet.modifier("str")
    ability: Score = "dex" if agile or sheet.size <= TINY or sheet.score("str") is None else "str"
    parts = [
        Part("base attack", sheet.profile.bab),
        sheet.ability_part(ability),
        Part("size", -SIZES[sheet.size].modifier),
    ]
    # A maneuver is an attack roll, so what changes attacks arrives by that route alone.
    return [*(part for part in parts if part.value), *stack([*sheet.bonuses("attack", "cmb", tags=tags), *extra])]


def maneuver_bonus(sheet: Sheet, tags: Tags = NO_TAGS, extra: tuple[Bonus, ...] = ()) -> Total | None:
    if (printed := sheet.profile.cmb) is None:
        return None
    special = _special(sheet.profile.cmb_situational, tags)
    before = _cmb_parts(sheet.as_printed, NO_TAGS if special is None else _maneuver_only(tags))
    rest = as_printed(printed if special is None else special, before)
    return Total.of([*_cmb_parts(sheet, tags | {"melee"}, extra), *rest, *mark(sheet.profile, "cmb")])


def _save_parts(sheet: Sheet, save: Save, tags: Tags, extra: tuple[Bonus, ...] = ()) -> list[Part]:
    abilities: dict[Save, Score] = {"fort": "cha" if sheet.has("type:undead") else "con", "ref": "dex", "will": "wis"}
    bonuses = [*sheet.bonuses(save, "saves", tags=tags), *extra]
    lost = [each for each in bonuses if each.type == "dodge" and each.value > 0] if sheet.has("denied-dex") else []
    parts = [sheet.ability_part(abilities[save]), *stack(each for each in bonuses if each not in lost)]
    parts += [Part(each.label, each.value, each.type, "lost with Dexterity") for each in lost]
    return parts


def saving_bonus(sheet: Sheet, save: Save, tags: Tags = NO_TAGS, extra: tuple[Bonus, ...] = ()) -> Total:
    def work_out() -> Total:
        base = as_printed(
            getattr(sheet.profile, save), _save_parts(sheet.as_printed, save, NO_TAGS), "base, as printed"
        )
        return Total.of([*base, *_save_parts(sheet, save, tags, extra), *mark(sheet.profile, save)])

    return sheet.remember((save, tags, extra), work_out)
