"""The entries of feats, class features, traits, qualities and items, from their records."""

from collections.abc import Iterator

from roundkeeper.engine.language import quoted
from roundkeeper.engine.rulebook import Entry
from roundkeeper.systems.pathfinder.content.abilities import IN_BRACES, abilities, deeds_of
from roundkeeper.systems.pathfinder.model.abilities import CHOICE, Ability, kind_in, name_in
from roundkeeper.systems.pathfinder.play.digest.entry import Draft
from roundkeeper.systems.pathfinder.play.digest.phrases import left_to_the_gm, paragraph
from roundkeeper.systems.pathfinder.stats.holdings import status_of

_MOST_CHOICES_SHOWN = 6


def _status(ability: Ability) -> str:
    match status_of(ability):
        case "reminder":
            return "It is not automated"
        case "printed":
            return "A stat block's totals already include it"
    if ability.use or ability.toggle:
        return "It is automated"
    if any(trigger.optional for trigger in ability.triggers):
        return "It is offered when its moment comes"
    return "It counts by itself"


def _for_the_gm(ability: Ability) -> str:
    steps = (step for deed in deeds_of(ability) for step in deed.does + deed.to_self)
    texts = dict.fromkeys(filter(None, (ability.left_to_gm, *(step.remind for step in steps))))
    joined = "; ".join(text.removesuffix(".") for text in texts)
    return IN_BRACES.sub(lambda found: f"({found[1]})", joined).replace(CHOICE, "its choice")


def _commands(name: str, ability: Ability) -> Iterator[str]:
    if ability.toggle:
        yield f"ID attack TARGET {name.replace(' ', '-')}"
    if use := ability.use:
        listed = "|".join(use.choices) if 1 < len(use.choices) <= _MOST_CHOICES_SHOWN else "CHOICE"
        aim = " at SQUARE" if use.area and not use.area.on_caster else " TARGETS" * bool(use.targets)
        yield f"ID use {quoted(name)}{f' choosing {listed}' * bool(use.choices)}{aim}"
        if use.kept_up:
            yield f"ID stop {quoted(name)}"


def draft_of(key: str, ability: Ability, text: str = "", gm: str = "") -> Draft:
    """`text` and `gm` are a written entry's, which take the place of the record's own."""
    name = name_in(key)
    told = paragraph(text or ability.summary, _status(ability), left_to_the_gm(gm or _for_the_gm(ability)))
    return Draft(Entry(name, told, tuple(_commands(name, ability))), ability.also)


def record_drafts(kind: str) -> dict[str, Draft]:
    return {name_in(key): draft_of(key, each) for key, each in abilities().items() if kind_in(key) == kind}
