"""Casters for tests, with only the choices that a test names."""

from roundkeeper.systems.pathfinder.builder.characters.build import Build, Level, Scores, Spells
from roundkeeper.systems.pathfinder.builder.characters.character import Character


def levels_of(calling, count, picks=None, ranks=None):
    """`picks` are those of the first level, or with a key (level, name), of a later one."""
    levels = [Level(class_name=calling, picks={}, ranks={}) for _ in range(count)]
    levels[0].ranks.update(ranks or {})
    for key, value in (picks or {}).items():
        level, name = key if isinstance(key, tuple) else (1, key)
        levels[level - 1].picks[name] = value.split(", ")
    return levels


def caster(calling, level, picks=None, *, score=16, alignment="N", then=(), ranks=None, gear=(), **spells):
    """A human with `score` in each mental ability and 10 in the others. Spells are given with commas."""
    scores = {"str": 10, "dex": 10, "con": 10, "int": score, "wis": score, "cha": score}
    return Character(
        Build(
            name="Mira",
            race="human",
            alignment=alignment,
            scores=Scores(method="given", assigned=scores),
            levels=[*levels_of(calling, level, picks, ranks), *then],
            gear=list(gear),
            spells={calling: Spells(**{kind: names.split(", ") for kind, names in spells.items()})},
        )
    )


def trait(profile, name):
    return next((each.detail for each in profile.traits if each.name == name), None)


def messages(character, kind="illegal"):
    return [fault.message for fault in character.faults if fault.kind == kind]


def seat(game, who, profile, options=""):
    game.campaign.shelf.store([profile])
    return game.play(f'add "{profile.name}" as {who} {options}')
