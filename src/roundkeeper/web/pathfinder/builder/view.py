"""A character as the builder shows it."""

from typing import Any

from roundkeeper.systems.pathfinder.builder.characters.advancement import HIGHEST_LEVEL, xp_for
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.paper import paper
from roundkeeper.systems.pathfinder.builder.characters.picks import skill_names
from roundkeeper.systems.pathfinder.builder.characters.scores import base_scores, points_spent, total_of
from roundkeeper.systems.pathfinder.builder.characters.spellbook import Book
from roundkeeper.systems.pathfinder.content.skills import skill_title
from roundkeeper.systems.pathfinder.formats.creature_json import creature_json
from roundkeeper.systems.pathfinder.formats.statblock_writer import write_statblock
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Fight
from roundkeeper.systems.pathfinder.stats.checks import skill_bonus
from roundkeeper.systems.pathfinder.stats.sheet import printed_sheet
from roundkeeper.web.pathfinder.builder.offers import bundle_of
from roundkeeper.web.pathfinder.builder.replies import Fault, PageCharacter, PageFault
from roundkeeper.web.pathfinder.sheet import sheet


def card(character: Character) -> dict[str, Any]:
    progress, kinds = character.progress, [fault.kind for fault in character.faults]
    classes = "/".join(f"{name} {level}" for name, level in progress.levels.items())
    return {
        "name": character.profile.name,
        "summary": f"{progress.race_name} {classes}".strip(),
        "identity": character.build.id,
        "illegal": kinds.count("illegal"),
        "open": kinds.count("open"),
    }


def faults(character: Character) -> list[Fault]:
    standing = character.faults
    return [
        PageFault(
            **{key: getattr(fault, key) for key in ("step", "level", "subject", "message", "kind", "unknown", "key")},
            waived=fault not in standing,
            removable=fault.leftover is not None,
        )
        for fault in character.all_faults
    ]


def shown(name: str, revision: str, build: object, character: Character, **for_builder: object) -> PageCharacter:
    creature = creature_json(character.profile)
    return PageCharacter(True, name, revision, build, creature, faults(character), builder(character) | for_builder)


def printable(character: Character) -> dict[str, Any]:
    blocks = map(write_statblock, (character.profile, *character.companions))
    return {"paper": paper(character), "statblock": "\n\n\n".join(blocks)}


def _numbers(character: Character) -> dict[str, Any]:
    """As the GM screen would show them."""
    profile = character.profile
    creature = Creature(id="built", name=profile.name, profile=profile, side="party", gear=printed_sheet(profile).gear)
    block = sheet(Fight(creatures={creature.id: creature}), creature)
    return {key: getattr(block, key) for key in ("hp", "tiles", "scores", "attacks")}


def _skills(character: Character) -> list[dict[str, Any]]:
    progress, printed = character.progress, printed_sheet(character.profile)
    return [
        {
            "name": name,
            "title": skill_title(name),
            "is_class_skill": progress.is_class_skill(name),
            "ranks": progress.ranks[name],
            "bonus": total.value if (total := skill_bonus(printed, name)) else None,
        }
        for name in sorted({*skill_names(), *(+progress.ranks)})
    ]


def _book(book: Book) -> dict[str, Any]:
    caster = book.caster
    is_known = caster.casting.kind == "known"
    listed = caster.spell_list | caster.free

    def spell(name: str) -> dict[str, Any]:
        facts = caster.spells[name]
        return {"name": name, "school": facts.school, "summary": facts.summary, "free": name in caster.free}

    return {
        "name": caster.name,
        "is_known": is_known,
        "has_book": caster.casting.book,
        "caster_level": caster.caster_level,
        "opposed": sorted(caster.opposed),
        "metamagic": book.metamagic,
        "levels": [
            {
                "level": level,
                "slots": slots,
                "used": book.used[level],
                "most": caster.most_known.get(level, 0) if is_known else slots,
                "spells": [spell(name) for name in sorted(listed) if listed[name] == level],
                "extra": sorted(set(caster.extra.get(level, ()))),
            }
            for level, slots in sorted(caster.slots.items())
        ],
    }


def builder(character: Character) -> dict[str, Any]:
    build, outfit, level = character.build, character.outfit, character.progress.level
    return {
        **card(character),
        "numbers": _numbers(character),
        "base_scores": base_scores(build.scores),
        "points_spent": points_spent(build.scores),
        "rolled": [total_of(build.scores.method, faces) if faces else None for faces in build.scores.rolls],
        "race_slots": character.career.race_slots,
        "stages": character.career.stages,
        "favored": character.career.favored,
        "bonus_languages": sorted(character.bonus_languages),
        "languages_allowed": character.languages_allowed,
        "next_xp": xp_for(level + 1, build.track) if level < HIGHEST_LEVEL else None,
        "skills": _skills(character),
        "books": list(map(_book, character.books)),
        "gear": [
            {"cost": ware.cost, "weight": ware.weight, "category": ware.category, "bundle": bundle_of(ware)}
            for _, ware in outfit.owned
        ],
        "gold": outfit.funds,
        "spent": outfit.spent,
        "weight": outfit.weight,
        "load_limits": character.load_limits,
        "homebrew_faults": character.progress.catalog.faults,
    }
