"""What a draft changes, in words for the log."""

from collections import Counter
from collections.abc import Iterator

from roundkeeper.systems.pathfinder.builder.characters.build import Build, Details


def _listed(counts: Counter[str]) -> str:
    return ", ".join(name if count == 1 else f"{name} ×{count}" for name, count in counts.items())


def _choices(build: Build) -> Counter[str]:
    chosen = Counter(f"{name} (language)" for name in build.languages)
    for picks in (build.picks, *(level.picks for level in build.levels)):
        chosen.update(f"{value} ({name})" for name, values in picks.items() for value in values if value)
    chosen.update(f"+1 {level.increase.capitalize()}" for level in build.levels if level.increase)
    return chosen


def _ranks(build: Build) -> Counter[str]:
    return sum((Counter(level.ranks) for level in build.levels), Counter[str]())


def _known(build: Build) -> Counter[str]:
    return Counter(name for spells in build.spells.values() for name in spells.known)


def _prepared(build: Build) -> Counter[str]:
    return Counter(name for spells in build.spells.values() for name in (*spells.prepared, *spells.extra))


def _gear(build: Build) -> Counter[str]:
    return sum((Counter({each.name: each.count}) for each in build.gear), Counter[str]())


def _carrying(old: Build, new: Build) -> Iterator[str]:
    was = {each.name: each for each in old.gear}
    for each in new.gear:
        if each.stowed != was.get(each.name, each).stowed:
            yield f"{'stows' if each.stowed else 'takes out'} {each.name}"
        if each.two_handed != was.get(each.name, each).two_handed:
            yield f"grips {each.name} in {'both hands' if each.two_handed else 'one hand'}"


def changes(old: Build, new: Build) -> Iterator[str]:
    """Each follows the character's name: "buys arrow ×20"."""
    for number, level in enumerate(new.levels, 1):
        before = old.levels[number - 1] if number <= len(old.levels) else None
        if before is None or before.class_name.lower() != level.class_name.lower():
            die = "" if level.hp is None else f", with {level.hp} on its Hit Die"
            yield f"takes level {number} as a {level.class_name}{die}"
        elif before.favored != level.favored:
            yield f"takes the other favored class bonus at level {number}"
    if len(new.levels) < len(old.levels):
        yield f"gives up its levels above {len(new.levels)}"
    for read, gains, loses in (
        (_choices, "chooses", "gives up"),
        (_ranks, "puts ranks in", "takes ranks from"),
        (_known, "learns", "forgets"),
        (_prepared, "prepares", "no longer prepares"),
        (_gear, "buys", "parts with"),
    ):
        for verb, counts in ((gains, read(new) - read(old)), (loses, read(old) - read(new))):
            if counts:
                yield f"{verb} {_listed(counts)}"
    yield from _carrying(old, new)
    for name in ("name", "race", "alignment"):
        if getattr(old, name) != getattr(new, name):
            yield f"changes its {name} to {getattr(new, name) or 'none'}"
    others = [name for name in Details.__struct_fields__ if getattr(old.details, name) != getattr(new.details, name)]
    others += ["ability scores"] * (old.scores != new.scores) + ["favored class"] * (old.favored != new.favored)
    if others:
        yield f"changes its {', '.join(others)}"
