"""Writes a creature as a standard stat block, which `formats.statblock` reads back with the same numbers."""

import re
from collections.abc import Iterable, Iterator

from roundkeeper.systems.pathfinder.model.profile import Casting, Profile, Reduction, Section
from roundkeeper.systems.pathfinder.model.steps import ABILITIES
from roundkeeper.systems.pathfinder.stats import wording as words

_AFTER_SPELLS = ("Domain", "Domains", "Bloodline", "Opposition Schools")
_TACTICS = ("Before Combat", "During Combat", "Morale", "Base Statistics")
_ECOLOGY = ("Environment", "Organization")


def write_statblock(profile: Profile) -> str:
    sections = {
        "DEFENSE": _defense(profile),
        "OFFENSE": _offense(profile),
        "TACTICS": _notes(profile, _TACTICS),
        "STATISTICS": _statistics(profile),
        "ECOLOGY": _notes(profile, _ECOLOGY),
        "SPECIAL ABILITIES": _specials(profile),
    }
    lines = list(_head(profile))
    for heading, section in sections.items():
        if written := list(filter(None, section)):
            lines += [heading, *written]
    return "".join(" ".join(line.split()) + "\n" for line in lines if line)


def _listed(label: str, entries: Iterable[str]) -> str:
    text = ", ".join(entries)
    return text and f"{label} {text}".strip()


def _line(*fields: str) -> str:
    return "; ".join(filter(None, fields))


def _traits(profile: Profile, section: Section) -> list[str]:
    return [words.trait(trait) for trait in profile.traits if trait.section == section]


def _reduction(profile: Profile, reduction: Reduction) -> str:
    """With its brackets, which may say how many points it stops."""
    plain = f"{reduction.amount}/{reduction.bypass}".removesuffix("/")
    return next((text for label, text in profile.notes if label == "DR" and text.startswith(f"{plain} (")), plain)


def _notes(profile: Profile, labels: tuple[str, ...]) -> Iterator[str]:
    return (f"{label} {text}" for label, text in profile.notes if label in labels)


def _head(profile: Profile) -> Iterator[str]:
    yield f"{profile.name} CR {profile.cr}" if profile.cr else profile.name
    yield f"XP {profile.xp:,}" if profile.xp else ""
    yield words.race_and_classes(profile)
    yield f"{profile.alignment} {words.kind(profile)}"
    perception = (words.skill(skill) for skill in profile.skills if skill.name == "Perception")
    senses = _line(", ".join(_traits(profile, "sense")), *perception)
    yield _line(f"Init {profile.init:+d}", senses and f"Senses {senses}")
    yield _listed("Aura", _traits(profile, "aura"))


def _defense(profile: Profile) -> Iterator[str]:
    def figure(statistic: str, form: str) -> str:
        usual = f"{words.BESIDE[statistic]} {getattr(profile, statistic):{form}}"
        return words.bracketed(usual, words.beside(profile, statistic))

    parts = _line(words.ac_parts(profile), words.bonuses(profile.ac_situational))
    yield words.bracketed(f"AC {profile.ac}, {figure('touch', 'd')}, {figure('flat_footed', 'd')}", parts)
    dice = profile.hit_dice or (f"{profile.level} HD" if profile.level > 1 else "")
    yield _line(words.bracketed(f"hp {profile.hp}", dice), ", ".join(_traits(profile, "hp")))
    saves = ", ".join(figure(save, "+d") for save in ("fort", "ref", "will"))
    yield _line(saves, words.bonuses(profile.save_situational))
    yield _line(
        _listed("Defensive Abilities", _traits(profile, "defense")),
        _listed("DR", (_reduction(profile, each) for each in profile.dr)),
        _listed("Immune", profile.immune),
        _listed("Resist", (f"{energy} {amount}" for energy, amount in profile.resist)),
        "" if profile.sr is None else f"SR {profile.sr}",
    )
    weaknesses = _traits(profile, "weakness")
    unsaid = [energy for energy in profile.vulnerable if not any(energy in each for each in weaknesses)]
    yield _listed("Weaknesses", [*weaknesses, *(f"vulnerability to {energy}" for energy in unsaid)])


def _offense(profile: Profile) -> Iterator[str]:
    yield _line(f"Speed {words.speeds(profile)}", ", ".join(_traits(profile, "movement")))
    for label, routines in (("Melee", profile.melee), ("Ranged", profile.ranged)):
        if routines:
            yield f"{label} {words.routines(routines)}"
    reaches = ", ".join(f"{each.value} ft. with {each.when}" for each in profile.special_reach)
    yield _line(
        "" if profile.space is None else f"Space {profile.space:g} ft.".replace("2.5", "2-1/2"),
        "" if profile.reach is None else words.bracketed(f"Reach {profile.reach} ft.", reaches),
    )
    yield _listed("Special Attacks", _traits(profile, "attack"))
    for casting in profile.casting:
        yield from _casting(casting)
    yield from _notes(profile, _AFTER_SPELLS)


def _casting(casting: Casting) -> Iterator[str]:
    lines = [line for line in casting.lines if line.spells]
    if lines:
        yield words.bracketed(words.casting_title(casting), words.caster_figures(casting))
    for line in lines:
        yield f"{words.line_title(line)}—{', '.join(map(words.spell, line.spells))}"


def _statistics(profile: Profile) -> Iterator[str]:
    scores = zip(ABILITIES, profile.scores, strict=True)
    yield ", ".join(f"{ability.capitalize()} {words.figure(score)}" for ability, score in scores)
    yield _line(
        f"Base Atk {profile.bab:+d}",
        words.bracketed(f"CMB {words.signed(profile.cmb)}", words.totals(profile.cmb_situational)),
        words.bracketed(f"CMD {words.figure(profile.cmd)}", words.defenses(profile.cmd_situational)),
    )
    yield _listed("Feats", map(words.feat, profile.feats))
    yield _listed("Skills", map(words.skill, profile.skills))
    yield _listed("Languages", profile.languages)
    yield _listed("SQ", _traits(profile, "quality"))
    yield _listed("Gear", map(words.belonging, profile.gear))


def _specials(profile: Profile) -> Iterator[str]:
    for special in profile.specials:
        name = re.sub(r"[,;.]", "", words.title(special.name))
        yield f"{name} ({special.kind}) {special.text}" if special.kind else f"{name}: {special.text}"
