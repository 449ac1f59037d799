"""A creature's stat block with today's numbers, each of which opens into its parts."""

from collections.abc import Iterable, Sequence

from msgspec import Struct, structs

from roundkeeper.engine.language import quoted
from roundkeeper.engine.wording import word_part
from roundkeeper.systems.pathfinder.content.conditions import conditions
from roundkeeper.systems.pathfinder.model.profile import Profile, Situational
from roundkeeper.systems.pathfinder.model.steps import ABILITIES
from roundkeeper.systems.pathfinder.play.coverage import Ability, abilities_of
from roundkeeper.systems.pathfinder.play.explain import statistics
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.blanks import SHOWN, known_ac, marks_in
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, spelled
from roundkeeper.web.pathfinder.order import Chip, chips

_TILES = {
    "AC": "ac",
    "Touch": "touch",
    "Flat": "flat-footed",
    "Fort": "fort",
    "Ref": "ref",
    "Will": "will",
    "CMB": "cmb",
    "CMD": "cmd",
    "Init": "init",
    "Speed": "speed",
}
_SIGNED = ("fort", "ref", "will", "cmb", "init")


class Number(Struct):
    label: str
    text: str
    parts: list[str]


class HitPoints(Number):
    most: int


class AttackLine(Struct):
    label: str
    attacks: list[Number]


class StatBlock(Struct, kw_only=True, rename="camel"):
    id: str
    word: str
    name: str
    heading: str
    on_paper: bool
    hidden: bool
    is_placed: bool
    hp: HitPoints
    tiles: list[Number]
    scores: list[Number]
    attacks: list[AttackLine]
    skills: list[Number]
    facts: list[tuple[str, str]]
    chips: list[Chip]
    abilities: list[Ability]
    conditions: list[str]
    opportunities: str
    problems: Sequence[str]
    text: str


def _heading(creature: Creature) -> str:
    profile = creature.profile
    if profile.on_paper:
        return "On paper, known by its totals"
    kind = f"{profile.alignment} {profile.size.capitalize()} {profile.type}".strip()
    kind += f" ({', '.join(profile.subtypes)})" if profile.subtypes else ""
    classes = "/".join(f"{name} {level}" for name, level in profile.classes)
    return " · ".join(filter(None, (profile.cr and f"CR {profile.cr}", f"{profile.race} {classes}".strip(), kind)))


def _has_score(profile: Profile, ability: str) -> bool:
    """One on paper lists only the scores that it has given."""
    return not profile.on_paper or (bool(profile.blanks) and ability not in profile.blanks)


def _sometimes(note: Situational) -> str:
    save = f" on {SAVE_NAMES[note.only]}" if note.only else ""
    return f"{note.value:+d}{save} vs. {note.when}" if note.value else note.when + save


def _facts(creature: Creature) -> dict[str, str]:
    profile, sheet = creature.profile, creature.sheet
    gear = (
        item.name
        + (f" ×{item.count}" if item.count not in (1, None) else "")
        + (" (broken)" if item.broken else "")
        + (" (dropped)" if item.place == "dropped" else "")
        for item in creature.gear
        if item.place != "destroyed"
    )
    facts = {
        "Saves": "; ".join(map(_sometimes, profile.save_situational)),
        "DR": ", ".join(f"{value}/{bypass}" for bypass, value in sheet.ratings("dr").items()),
        "Resist": ", ".join(f"{energy} {value}" for energy, value in sheet.ratings("resist").items()),
        "Immune": ", ".join(profile.immune),
        "Vulnerable": ", ".join(profile.vulnerable),
        "SR": str(sheet.rating("sr") or ""),
        "Speeds": ", ".join(f"{mode} {feet} ft." for mode, feet in sheet.ratings("speed").items()),
        "Space": f"{sheet.space:g} ft., reach {sheet.reach} ft." if (sheet.space, sheet.reach) != (5, 5) else "",
        "Gear": ", ".join(gear),
        "Languages": ", ".join(profile.languages),
    }
    return {label: text for label, text in (facts | dict(profile.notes)).items() if text}


def sheet(fight: Fight, creature: Creature) -> StatBlock:
    profile, known = creature.profile, statistics(creature)

    def number(label: str, stat: str, signed: bool = False) -> Number:
        total = known[stat]() if stat in known else None
        if total is None:
            return Number(label, "—", [])
        if stat == "ac":
            total = known_ac(profile, total)
        if marks_in(total):
            return Number(label, SHOWN, [])
        return Number(label, f"{total.value:+d}" if signed else str(total.value), list(map(word_part, total.parts)))

    def parts(stat: str) -> list[str]:
        return [f"{stat}:", *number("", stat).parts]

    def attack_line(label: str, routine: Iterable[Weapon]) -> AttackLine:
        attacks = [
            Number("", spelled(creature.sheet, each), [*parts(f"attack {each.name}"), *parts(f"damage {each.name}")])
            for each in routine
        ]
        return AttackLine(label, attacks)

    abilities = creature.sheet.remember("abilities", lambda: abilities_of(profile, creature.gear))
    return StatBlock(
        id=creature.id,
        word=quoted(creature.id),
        name=creature.name,
        heading=_heading(creature),
        on_paper=profile.on_paper,
        hidden=creature.hidden,
        is_placed=creature.at is not None,
        hp=HitPoints(**structs.asdict(number("hp", "hp")), most=creature.sheet.max_hp.value),
        tiles=[number(label, stat, stat in _SIGNED) for label, stat in _TILES.items()],
        scores=[number(ability.capitalize(), ability) for ability in ABILITIES if _has_score(profile, ability)],
        attacks=[
            *(attack_line("Melee", each) for each in creature.arsenal.melee),
            *(attack_line("Ranged", each) for each in creature.arsenal.ranged),
        ],
        skills=[
            number(skill.name, skill.name.lower(), True) for skill in profile.skills if skill.name.lower() in known
        ],
        facts=list(_facts(creature).items()),
        chips=chips(fight, creature),
        abilities=[ability for ability in abilities if ability.kind != "spell"],
        conditions=list(conditions()),
        opportunities=creature.opportunities,
        problems=profile.problems,
        text=profile.text,
    )
