"""A homebrew boon's `power` plays as a record, like any other."""

from msgspec import structs

from roundkeeper.systems.pathfinder.content.build_options import Boon
from roundkeeper.systems.pathfinder.model.abilities import Held
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, Formula, Power, Score, Step
from roundkeeper.systems.pathfinder.stats.power_records import holding_of

_IN_ROUND_BRACKETS = str.maketrans("{}", "()")


def _as_plain_text(step: Step) -> Step:
    """A record's reminder has formulas in braces, and a power's has none."""
    return structs.replace(
        step,
        remind=step.remind.translate(_IN_ROUND_BRACKETS),
        each_turn=tuple(map(_as_plain_text, step.each_turn)),
        afterwards=tuple(map(_as_plain_text, step.afterwards)),
    )


def record_of(boon: Boon, power: Power, figures: dict[str, int], casting_score: Score) -> Held:
    """What only the builder knows becomes a figure of the record. Levels and scores follow the day's."""
    holding = holding_of(structs.replace(power, uses=figures["uses"], does=tuple(map(_as_plain_text, power.does))))
    own: dict[str, Formula] = {name: value for name, value in figures.items() if name not in (*ABILITIES, "dc")}
    own |= {
        "hd": "character_level",
        "cl": f"max(1, character_level + ({figures['cl'] - figures['hd']}))",
        "ability": casting_score,
        "dc": boon.dc or holding.printed["dc"],
    }
    return Held(
        key=f"homebrew:{power.name}",
        figures={name: figures[name] for name in ("n", "times")},  # which a printed name would otherwise give
        own=structs.replace(holding.ability, summary=boon.summary, figures=own),
    )
