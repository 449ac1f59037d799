"""From what a creature has gathered to its totals. The builder and the audit both come through here.

The totals are those of the fight's own sheet: this only says what the creature has, and reads the sums back.
"""

from collections.abc import Iterable

from msgspec import Struct, structs

from roundkeeper.engine.totals import Total
from roundkeeper.systems.pathfinder.builder.characters.class_features import Worked, work_out
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress
from roundkeeper.systems.pathfinder.content.equipment import armors, identify
from roundkeeper.systems.pathfinder.content.skills import skill_title
from roundkeeper.systems.pathfinder.model.abilities import Held, kind_in, name_in, title_of
from roundkeeper.systems.pathfinder.model.formulas import number_of
from roundkeeper.systems.pathfinder.model.profile import Belonging, Profile, Reduction, Situational, Skill, Trait
from roundkeeper.systems.pathfinder.model.sizes import SIZES
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, SAVES, Modifier, Score
from roundkeeper.systems.pathfinder.stats.burden import burden, max_dex, slowed
from roundkeeper.systems.pathfinder.stats.checks import initiative_bonus, skill_bonus
from roundkeeper.systems.pathfinder.stats.defenses import (
    DENIED,
    TOUCH,
    armor_class,
    maneuver_bonus,
    maneuver_defense,
    saving_bonus,
)
from roundkeeper.systems.pathfinder.stats.gear import item_of, starting_gear
from roundkeeper.systems.pathfinder.stats.homebrew import carrying
from roundkeeper.systems.pathfinder.stats.innate import MANEUVERS, MONK_BONUS, first_number
from roundkeeper.systems.pathfinder.stats.printed_items import standing_modifiers
from roundkeeper.systems.pathfinder.stats.printed_states import printed_for_feats
from roundkeeper.systems.pathfinder.stats.ranks import CLASS_SKILL_BONUS
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, printed_sheet
from roundkeeper.systems.pathfinder.stats.stacking import Bonus, stack

Labelled = list[tuple[str, Modifier]]
_AC_LABELS = {"natural-enhancement": "natural", "armor-enhancement": "armor", "shield-enhancement": "shield"}


class Body(Struct, kw_only=True):
    """What a creature brings beside its levels."""

    profile: Profile  # its name, kind, size, traits and gear; no total of it is read
    worn: list[Belonging] = []  # its armor and shield
    hit_points: int = 0  # from its dice, before Constitution
    favored_hit_points: int = 0
    load: str = ""  # "medium" or "heavy"
    modifiers: Labelled = []  # beyond its boons: natural armor, say


def own(total: Total | None) -> int:
    """A total without the part that would make it agree with a printed figure."""
    return Total.of(part for part in (total.parts if total else ()) if not part.label.endswith("as printed")).value


def _stacked(modifiers: Labelled, stat: str) -> int:
    bonuses = (
        Bonus(label, int(each.value), each.type) for label, each in modifiers if each.to == stat and not each.when
    )
    return Total.of(stack(bonuses)).value


def final_scores(progress: Progress) -> dict[Score, int | None]:
    worn = [
        (boon.name, structs.replace(modifier, value=number_of(modifier.value, {})))
        for boon, source in progress.gifts()
        for modifier in boon.modifiers
        if source.is_item and modifier.to in ABILITIES
    ]
    return {
        name: None if score is None else score + _stacked(worn, name) for name, score in progress.own_scores().items()
    }


def _dressed(profile: Profile, body: Body) -> Sheet:
    """A sheet that wears its armor, though no AC line says so yet."""
    items = (item_of(profile, each) for each in body.worn)
    others = (item for item in starting_gear(profile) if item.kind in ("other", "weapon"))
    return Sheet(profile, (*(structs.replace(item, place="worn") for item in items), *others))


def _hampered(body: Body) -> set[str]:
    weight = burden(_dressed(structs.replace(body.profile, ac_parts=(), grants=(f"{body.load} load",)), body))
    kinds = {"shield" if armors()[identify("armor", each.name)].category == "shield" else "armor" for each in body.worn}
    return (
        kinds
        | {"light": set(), "medium": {"medium"}, "heavy": {"medium", "heavy"}}[weight]
        | ({"load"} if body.load else set())
    )


def _ac_parts(
    sheet: Sheet, body: Body, modifiers: Labelled, unhampered: bool, lent_levels: int
) -> tuple[tuple[str, int], ...]:
    """`lent_levels` are those of a monk's AC bonus that an item gives to one who is no monk."""
    bonuses = [Bonus(item.name, item.ac // 2 if "broken" in item.name else item.ac, item.kind) for item in sheet.gear]
    has_shield = any(item.kind == "shield" for item in sheet.gear)
    bonuses = [
        each._replace(value=each.value + sheet.sum("shield-ac")) if each.type == "shield" else each for each in bonuses
    ]
    for label, each in modifiers:
        if each.to == "ac" and not each.when and (has_shield or each.type != "shield-enhancement"):
            bonuses.append(Bonus(label, int(each.value), each.type))
    parts = {"dex": min(sheet.modifier("dex"), max_dex(sheet)), "size": SIZES[sheet.size].modifier}
    for part in stack(bonuses):
        label = part.label if part.type == "untyped" else _AC_LABELS.get(part.type, part.type)
        parts[label] = parts.get(label, 0) + (0 if part.ignored else part.value)
    guard = next((trait for trait in sheet.profile.traits if trait.name == "ac bonus"), None)
    if guard and unhampered:
        parts |= {"wis": max(0, sheet.modifier("wis")), MONK_BONUS: first_number(guard.detail)}
    elif unhampered:
        parts[MONK_BONUS] = lent_levels // 4
    return tuple((label, value) for label, value in sorted(parts.items()) if value)


def _best(modifiers: Labelled, family: str) -> dict[str, int]:
    best: dict[str, int] = {}
    for _, each in modifiers:
        if each.to.partition(":")[0] == family and not each.when:
            name = each.to.partition(":")[2]
            best[name] = max(best.get(name, 0), int(each.value))
    return best


def _is_printed_apart(modifier: Modifier, is_item: bool) -> bool:
    """Whether a line of the block holds it whole, so that the sheet would count it twice if it were kept."""
    family = modifier.to.partition(":")[0]
    if modifier.to in ("ac", "saves"):
        return bool(modifier.when) == (modifier.to == "saves")
    return family in ("speed", "hp", "resist", "dr", "sr", "sense") or (modifier.to in ABILITIES and not is_item)


def _situational_saves(modifiers: Labelled) -> list[Situational]:
    """One boon's bonus against two things is one note, so that it counts once against what is both.

    Several boons' bonuses against the same thing are one note too, which holds what they stack to.
    """
    against: dict[Bonus, list[str]] = {}
    for label, each in modifiers:
        if each.to == "saves" and each.when:
            words = " ".join(tag.removeprefix("against:") for tag in each.when)
            against.setdefault(Bonus(label, int(each.value), each.type), []).append(words)
    notes: dict[str, list[Bonus]] = {}
    for bonus, things in against.items():
        notes.setdefault(" and ".join(dict.fromkeys(things)), []).append(bonus)
    return [Situational(value=Total.of(stack(bonuses)).value, when=when) for when, bonuses in notes.items()]


def _with_gifts(progress: Progress, body: Body, scores: dict[Score, int | None], worked: Worked) -> Profile:
    """Everything but the totals."""
    base, modifiers = body.profile, worked.modifiers + body.modifiers
    items = {boon.name for boon, source in progress.gifts() if source.is_item}
    senses = [
        Trait(name=name, detail=f"{feet} ft.", section="sense") for name, feet in _best(modifiers, "sense").items()
    ]
    traits = {trait.name: trait for trait in (*worked.traits, *senses, *base.traits)}
    saves = _situational_saves(modifiers)
    immunities = [grant.removeprefix("immune:") for grant in worked.grants if grant.startswith("immune:")]
    return structs.replace(
        base,
        scores=tuple(scores[ability] for ability in ABILITIES),
        level=max(1, progress.level),
        bab=progress.bab,
        feats=tuple(sorted(progress.feats(), key=lambda feat: (feat.name, feat.choice))),
        traits=tuple(traits.values()),
        specials=base.specials + tuple(worked.specials),
        notes=tuple(worked.notes) + base.notes,
        casting=base.casting + tuple(worked.spell_like),
        save_situational=tuple(saves),
        immune=tuple(dict.fromkeys((*base.immune, *immunities))),
        resist=tuple((dict(base.resist) | _best(modifiers, "resist")).items()),
        dr=base.dr
        + tuple(
            Reduction(amount=amount, bypass=bypass.replace("-", "—"))
            for bypass, amount in _best(modifiers, "dr").items()
        ),
        sr=_best(modifiers, "sr").get("", base.sr),
        other_speeds=tuple(
            (dict(base.other_speeds) | {mode: feet for mode, feet in _best(modifiers, "speed").items() if mode}).items()
        ),
        bonuses=tuple((label, each) for label, each in modifiers if not _is_printed_apart(each, label in items)),
        grants=(*dict.fromkeys(worked.grants), *([f"{body.load} load"] if body.load else [])),
        abilities=(*base.abilities, *(structs.replace(each, own=None) for each in worked.held)),
        homebrew=(*base.homebrew, *(Held(key=each.key, own=each.own) for each in worked.held if each.own)),
        ac_parts=(),
        skills=(),
        ranks=tuple(sorted((+progress.ranks).items())),
        cmb=0,
        cmd=10,
        cmb_situational=(),
        cmd_situational=(),
    )


def _of_feats(progress: Progress, sheet: Sheet) -> Labelled:
    """What its lines must print. A homebrew feat's boons take the place of a record's modifiers to the same thing."""
    by_boons = {(source.name, modifier.to) for boon, source in progress.gifts() for modifier in boon.modifiers}
    of_guard_and_pace = [
        (key, each)
        for key, holding in sheet.active.items()
        if kind_in(key) == "feat"
        for each in standing_modifiers(holding, hd=progress.level)
        if each.to == "speed" or (each.to, each.type) == ("ac", "shield")
    ]
    printed = (*printed_for_feats(sheet.profile), *of_guard_and_pace)
    return [(title_of(key), each) for key, each in printed if (name_in(key), each.to) not in by_boons]


def _hit_dice(progress: Progress, flat: int) -> str:
    counts: dict[int, int] = {}
    for name, levels in progress.levels.items():
        counts[progress.classes[name].die] = counts.get(progress.classes[name].die, 0) + levels
    return "+".join(f"{count}d{die}" for die, count in counts.items()) + (f"{flat:+d}" if flat else "")


def _for_maneuvers(usual: int, totals: Iterable[tuple[str, int]]) -> tuple[Situational, ...]:
    return tuple(Situational(value=total, when=maneuver) for maneuver, total in totals if total != usual)


def _skills(progress: Progress, sheet: Sheet) -> tuple[Skill, ...]:
    listed = []
    for skill in sorted({"perception", *(+progress.ranks)}):
        ranks = progress.ranks[skill]
        training = ranks + (CLASS_SKILL_BONUS if ranks and progress.is_class_skill(skill) else 0)
        listed.append(Skill(name=skill_title(skill), total=training + own(skill_bonus(sheet, skill))))
    return tuple(listed)


def derive(progress: Progress, body: Body) -> Profile:
    scores, hampered = final_scores(progress), _hampered(body)
    worked = work_out(progress, scores, hampered)
    bare = carrying(_with_gifts(progress, body, scores, worked), progress.catalog.brew)
    dressed = _dressed(bare, body)
    modifiers = worked.modifiers + body.modifiers + _of_feats(progress, dressed)
    profile = structs.replace(
        bare, ac_parts=_ac_parts(dressed, body, modifiers, not hampered, progress.amount_of("ac bonus"))
    )
    sheet = printed_sheet(profile)

    speed = (body.profile.speed or 0) + _stacked(modifiers, "speed")
    vigor = sheet.modifier("cha" if sheet.has("type:undead") else "con") * progress.level + _stacked(modifiers, "hp")
    vigor += body.favored_hit_points
    tags = {maneuver: frozenset({f"maneuver:{maneuver}"}) for maneuver in MANEUVERS}
    cmb, cmd = own(maneuver_bonus(sheet)), own(maneuver_defense(sheet))
    fort, ref, will = (progress.base_save(save) + own(saving_bonus(sheet, save)) for save in SAVES)
    return structs.replace(
        profile,
        init=own(initiative_bonus(sheet)),
        ac=own(armor_class(sheet)),
        touch=own(armor_class(sheet, TOUCH)),
        flat_footed=own(armor_class(sheet, DENIED)),
        hp=max(1, progress.level, body.hit_points + vigor),
        hit_dice=_hit_dice(progress, vigor),
        fort=fort,
        ref=ref,
        will=will,
        speed=speed - speed // 15 * 5 if slowed(dressed) else speed,
        cmb=cmb,
        cmd=cmd,
        cmb_situational=_for_maneuvers(cmb, ((name, own(maneuver_bonus(sheet, its))) for name, its in tags.items())),
        cmd_situational=_for_maneuvers(cmd, ((name, own(maneuver_defense(sheet, its))) for name, its in tags.items())),
        skills=_skills(progress, sheet),
    )
