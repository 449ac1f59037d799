"""A legal, sensible character of any class and level in one step, and "choose for me" for an unfinished one."""

from copy import deepcopy
from itertools import islice
from random import Random

from roundkeeper.engine.errors import did_you_mean
from roundkeeper.systems.pathfinder.builder.characters.advancement import HIGHEST_LEVEL
from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level, Scores
from roundkeeper.systems.pathfinder.builder.characters.career import Career
from roundkeeper.systems.pathfinder.builder.characters.character import Character
from roundkeeper.systems.pathfinder.builder.characters.improvising.choices import fill_picks
from roundkeeper.systems.pathfinder.builder.characters.improvising.kit import fill_gear
from roundkeeper.systems.pathfinder.builder.characters.improvising.path import paths_to
from roundkeeper.systems.pathfinder.builder.characters.improvising.person import (
    BASIC_POINTS,
    fill_languages,
    fill_person,
    learn_needed,
)
from roundkeeper.systems.pathfinder.builder.characters.improvising.plan import choose_weapon, plan_for
from roundkeeper.systems.pathfinder.builder.characters.improvising.ranks import fill_ranks
from roundkeeper.systems.pathfinder.builder.characters.improvising.repertoire import fill_spells
from roundkeeper.systems.pathfinder.content.catalog import Catalog, bundled

_TRIES = 12


class NoSuchNpc(ValueError):
    """Says why no such character can be made."""


def random_build(
    class_name: str,
    level: int,
    *,
    race: str = "",
    seed: int | None = None,
    catalog: Catalog | None = None,
    npc: bool = True,
) -> Build:
    """`level` is in that class. A prestige class also gets the levels that qualify for it."""
    catalog, random = catalog or bundled(), Random(seed)
    name, race = class_name.strip().lower(), race.strip().lower()
    if (facts := catalog.classes.get(name)) is None:
        raise NoSuchNpc(f'No class is called "{class_name}".{did_you_mean(name, catalog.classes)}')
    if race and race not in catalog.races:
        raise NoSuchNpc(f'No race is called "{race}".{did_you_mean(race, catalog.races)}')
    if not 1 <= level <= facts.most_levels:
        raise NoSuchNpc(f"{name.capitalize()} has levels 1 to {facts.most_levels}.")
    paths = paths_to(name, HIGHEST_LEVEL - level, catalog, random) if facts.kind == "prestige" else [[]] * _TRIES
    cause = "No core classes meet its prerequisites."
    for path in islice(paths, _TRIES):
        levels = [Level(class_name=each) for each in (*path, *[name] * level)]
        scores = Scores(points=BASIC_POINTS) if npc and facts.kind == "npc" else Scores()
        character = _filled(Build(race=race, npc=npc, scores=scores, levels=levels), catalog, random)
        if character.is_legal:
            return character.build
        cause = character.profile.problems[0]
    raise NoSuchNpc(f"No legal {f'{race} {name}'.strip()} of level {level} was found. {cause}")


def completed(build: Build, catalog: Catalog | None = None, seed: int | None = None) -> Build:
    """A copy with all that was open chosen. What was chosen stays, legal or not, and so does any list of gear."""
    build, catalog, random = deepcopy(build), catalog or bundled(), Random(seed)
    if not build.levels:
        cores = [name for name, facts in catalog.classes.items() if facts.kind == "core"]
        build.levels = [Level(class_name=random.choice(cores))]
    return _filled(build, catalog, random).build


def _filled(build: Build, catalog: Catalog, random: Random) -> Character:
    """In the order in which the choices depend on each other."""
    plan = plan_for(build, catalog, random)
    fill_person(plan)
    fill_picks(plan, 0)
    career = Career(build, catalog)
    plan.weapon = choose_weapon(plan, career.progress)
    fill_ranks(plan)
    learn_needed(plan, career.progress)
    for stage in career.stages:
        fill_picks(plan, stage.number)
    fill_ranks(plan)  # a pick may have given more
    character = Character(build, catalog)
    fill_languages(plan, character)
    if not build.gear:
        fill_gear(plan, character)
    fill_spells(plan, Character(build, catalog))
    return Character(build, catalog)
