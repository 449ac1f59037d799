"""What a race or a class gives, as a player reads it: "Darkvision 60 ft.", "+2 on Perception."."""

from collections.abc import Iterator

from roundkeeper.systems.pathfinder.content.build_options import Boon
from roundkeeper.systems.pathfinder.content.catalog import IN_BRACES
from roundkeeper.systems.pathfinder.content.skills import skill_title
from roundkeeper.systems.pathfinder.model.formulas import SAMPLE_FIGURES, number_of
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Modifier
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES
from roundkeeper.systems.pathfinder.stats.wording import capitalized

_STATISTICS: dict[str, str] = {
    **{str(key): name for key, name in ABILITY_NAMES.items()},
    **{str(key): f"{name} saves" for key, name in SAVE_NAMES.items()},
    **{key: key.upper() for key in ("ac", "cmb", "cmd")},
    "attack": "attack rolls",
    "confirm": "rolls to confirm a critical hit",
    "saves": "all saves",
    "init": "initiative",
    "hp": "hit points",
    "skills": "all skills",
}
_RATINGS = {
    "sense": "{of} {value} ft.",
    "speed": "{of} speed {value} ft.",
    "resist": "resists {of} {value}",
    "dr": "DR {value}/{of}",
    "sr": "spell resistance {value}",
    "fast-healing": "fast healing {value}",
}


def _plain(key: str) -> str:
    return key.replace("immune:", "immune to ").replace("!", "not ").replace(":", " ").replace("-", " ")


def _modifier(modifier: Modifier, figures: dict[str, int]) -> str:
    value, (family, _, of) = number_of(modifier.value, figures), modifier.to.partition(":")
    if modifier.to == "speed":
        words = f"speed {value:+d} ft."
    elif family in _RATINGS:
        words = _RATINGS[family].format(of=of, value=value)
    elif family == "skill":
        words = f"{value:+d} on {skill_title(of)}"
    else:
        words = f"{value:+d} to {_STATISTICS.get(modifier.to) or _plain(modifier.to)}"
    return f"{words} ({', '.join(map(_plain, modifier.when))})" if modifier.when else words


def _effects(boon: Boon, figures: dict[str, int]) -> Iterator[str]:
    yield from (_modifier(each, figures) for each in boon.modifiers)
    yield from map(_plain, boon.grants)
    if boon.feats:
        yield f"gives {', '.join(boon.feats).title()}"
    if boon.proficiencies:
        yield f"proficient with {', '.join(map(_plain, boon.proficiencies))}"
    if boon.spell_like:
        uses = number_of(boon.uses, figures)
        needs = "".join(f", with {ABILITY_NAMES[name]} {least} or more" for name, least in boon.scores.items())
        yield f"casts {', '.join(boon.spell_like)}, {f'{uses}/day each' if uses else 'at will'}{needs}"


def in_words(boon: Boon, level: int = 1, own: dict[str, int] | None = None) -> tuple[str, str]:
    """Its name and what it does. One without a summary is described from its data, at that level of its giver.

    `own` are the figures of a character that has it.
    """
    figures = {**SAMPLE_FIGURES, **dict.fromkeys((*ABILITIES, "ability", "ranks", "uses", "dc", *boon.counts), 0)}
    figures |= {"cl": level, "hd": level, "times": 1, "since": 1, "n": 0} | (own or {})
    figures["n"] = number_of(boon.amount, figures)
    name = boon.called or boon.name
    if senses := [each for each in boon.modifiers if each.to == f"sense:{boon.name}"]:
        return capitalized(_modifier(senses[0], figures)), boon.summary
    if boon.summary:
        return capitalized(name), boon.summary
    is_fixed = not (IN_BRACES.search(boon.detail) or "<" in boon.detail)
    if is_fixed and boon.detail.startswith("+"):  # as a stat block prints it: "+1 bonus on attack rolls against orcs"
        name = f"{boon.detail} {name}"
    effects = capitalized("; ".join(_effects(boon, figures)))
    return capitalized(name), effects and f"{effects.removesuffix('.')}."
