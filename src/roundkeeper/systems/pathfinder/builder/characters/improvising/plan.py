"""What a character is aiming at, so that its scores, feats and gear pull the same way."""

from collections import Counter
from functools import cache
from random import Random

from msgspec import Struct

from roundkeeper.systems.pathfinder.builder.characters.build import Build
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress, feat_named
from roundkeeper.systems.pathfinder.content.build_options import ClassFacts
from roundkeeper.systems.pathfinder.content.catalog import Catalog
from roundkeeper.systems.pathfinder.content.equipment import identify, weapons
from roundkeeper.systems.pathfinder.content.loading import load
from roundkeeper.systems.pathfinder.model.spell_facts import Facts
from roundkeeper.systems.pathfinder.model.steps import Score

_USUAL_ORDER: tuple[Score, ...] = ("con", "dex", "wis", "int", "str", "cha")
_SCHOOLS = ("evocation", "enchantment", "conjuration", "necromancy")


class Style(Facts, frozen=True, kw_only=True):
    classes: tuple[str, ...]
    scores: tuple[Score, ...] = ()  # ahead of its class's own
    weapons: tuple[tuple[str, ...], ...]  # any of the first group that it can use
    paired: bool = False
    casts: bool = False  # spells are its weapon
    spares: tuple[str, ...] = ()
    armor: tuple[str, ...] = ()  # the cheapest first
    shield: str = ""
    kit: tuple[str, ...] = ()
    options: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    feats: tuple[str, ...] = ()


@cache
def styles() -> dict[str, Style]:
    return load("styles", Style)


class Plan(Struct):
    build: Build  # filled in as the choices are made
    catalog: Catalog
    random: Random
    classes: list[ClassFacts]  # the one that it is known by first
    style: Style
    scores: list[Score]  # the most important first
    casting: list[Score]
    school: str
    weapon: str = ""


def plan_for(build: Build, catalog: Catalog, random: Random) -> Plan:
    counts = Counter(name for level in build.levels if (name := level.class_name.lower()) in catalog.classes)

    def precedence(name: str) -> tuple[bool, bool, int]:
        facts = catalog.classes[name]
        return not (facts.casting and facts.casting.shuns_metal), facts.kind != "prestige", -counts[name]

    names = sorted(counts, key=precedence)
    classes = [catalog.classes[name] for name in names]
    style = _style(build, catalog, names, random)
    # A class that casts from its first level lives by that score, though a style's own may come before it.
    casting = [
        each.casting.ability for each in classes if each.casting and max(each.casting.per_day[0], default=-1) > 0
    ]
    keys = [ability for each in classes for ability in each.key_scores]
    scores = dict.fromkeys((*style.scores[:1], *casting, *style.scores, *keys, *_USUAL_ORDER))
    return Plan(build, catalog, random, classes, style, list(scores), casting, random.choice(_SCHOOLS))


def _style(build: Build, catalog: Catalog, names: list[str], random: Random) -> Style:
    """A homebrew class fights like the classes that share its key score. Choices already made outweigh chance."""
    fitting = list(styles().values())
    for name in names[:1]:
        key = catalog.classes[name].key_scores[:1]
        akin = {
            other for other, facts in catalog.classes.items() if facts.kind == "core" and facts.key_scores[:1] == key
        }
        named = [style for style in fitting if name in style.classes]
        fitting = named or [style for style in fitting if akin.intersection(style.classes)] or fitting
    picked = {feat_named(text).name for text in picks_made(build)}
    owned = set(_weapons_named(build))
    best = max(build.scores.assigned, key=lambda ability: build.scores.assigned[ability], default=None)

    def fit(style: Style) -> float:
        liked = picked.intersection((*style.feats[:3], *style.options)) | owned.intersection(style.weapons[0])
        return len(liked) + 2 * (best in style.scores[:1]) + random.random()

    return max(fitting, key=fit)


def picks_made(build: Build) -> list[str]:
    holders = (build.picks, *(level.picks for level in build.levels))
    return [value.strip().lower() for picks in holders for values in picks.values() for value in values]


def _weapons_named(build: Build) -> list[str]:
    trained = (feat_named(text).choice for text in picks_made(build))
    owned = (identify("weapon", each.name.lower()) for each in build.gear)
    return [name for name in (*trained, *owned) if name in weapons()]


def choose_weapon(plan: Plan, progress: Progress) -> str:
    usable = ([name for name in group if progress.is_proficient(name)] for group in plan.style.weapons)
    return plan.random.choice(_weapons_named(plan.build)[:1] or next(filter(None, usable), plan.style.weapons[-1]))
