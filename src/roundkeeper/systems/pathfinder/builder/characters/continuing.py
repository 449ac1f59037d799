"""A prestige class whose levels carry on part of another class: a bloodline, or bardic performance."""

from roundkeeper.systems.pathfinder.builder.characters.picks import Chooser
from roundkeeper.systems.pathfinder.builder.characters.progress import Progress, Source
from roundkeeper.systems.pathfinder.content.build_options import Continuation


def carry_on(name: str, continued: Continuation, chooser: Chooser) -> None:
    """After a level in the class `name`. One who lacks the other class begins the thing afresh."""
    progress = chooser.progress
    gained = progress.levels[name] - continued.behind
    if gained < 1:
        return
    for source in (*_boons(progress, name, continued), *_options(name, continued, chooser)):
        source.more_levels = -continued.behind if source.owner == name else gained


def _boons(progress: Progress, name: str, continued: Continuation) -> list[Source]:
    """They leave their class's source for one of their own, so that its other boons keep its level."""
    facts = progress.catalog.classes.get(continued.of)
    if not (facts and continued.boons):
        return []
    if held := [each for each in progress.sources if (each.name, each.choice) == (name, continued.of)]:
        return held
    for source in progress.sources:
        if source.name == source.owner == continued.of:
            source.boons = tuple(boon for boon in source.boons if boon.name not in continued.boons)
    boons = tuple(boon for boon in facts.boons if boon.name in continued.boons)
    progress.add_source(
        Source(name, boons, continued.of if continued.of in progress.classes else name, choice=continued.of)
    )
    return progress.sources[-1:]


def _options(name: str, continued: Continuation, chooser: Chooser) -> list[Source]:
    """The option itself, and those that were picked with it."""
    progress = chooser.progress
    listed, _, chosen = continued.option.partition(":")
    if (option := progress.catalog.options.get(listed, {}).get(chosen)) is None:
        return []
    at_once = [pick for pick in option.picks if not pick.at]
    if not any((each.name, each.choice) == (chosen, listed) for each in progress.sources):
        progress.add_source(Source(chosen, option.boons, name, choice=listed))
        for pick in at_once:
            chooser.ask(pick, name, "class")
    return [
        each
        for each in progress.sources
        if (each.name, each.choice) == (chosen, listed) or any(each.choice == pick.options for pick in at_once)
    ]
