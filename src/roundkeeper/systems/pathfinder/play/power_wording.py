"""What a power does, in a line."""

from collections.abc import Iterator

from roundkeeper.systems.pathfinder.model.steps import Power, Step
from roundkeeper.systems.pathfinder.stats.defenses import SAVE_NAMES
from roundkeeper.systems.pathfinder.stats.sheet import ABILITY_NAMES

_ON_A_SAVE = {"negates": "negates", "half": "for half", "partial": "lessens it"}


def _parts(step: Step) -> Iterator[str]:
    score = ABILITY_NAMES[step.ability] if step.ability else ""
    amounts = (
        (step.damage, " ".join(step.kind) or "damage"),
        (step.heal, "healing"),
        (step.ability_damage, f"{score} damage"),
        (step.ability_drain, f"{score} drain"),
        (step.ability_penalty, f"off {score}"),
        (step.negative_levels, "negative level" if step.negative_levels in (1, "1") else "negative levels"),
        (step.temp_hp, "temporary hit points"),
    )
    yield from (f"{amount} {what}" for amount, what in amounts if amount)
    yield from step.conditions
    yield from (f"{each.value:+d} {each.to}" if isinstance(each.value, int) else each.to for each in step.modifiers)
    yield from (f"{part} each round" for each in step.each_turn for part in _parts(each))
    yield from [step.affliction.name or step.affliction.kind] if step.affliction else ()
    yield from ["death"] if step.kill else ()


def word_steps(steps: tuple[Step, ...]) -> str:
    """
    >>> word_steps((Step(damage="2d6", kind=("fire",)), Step(conditions=("dazed",), lasts="1 round")))
    '2d6 fire; dazed for 1 round'
    """
    worded = []
    for step in steps:
        if parts := ", ".join(_parts(step)):
            span = "" if not step.lasts else ", for good" if step.lasts == "permanent" else f" for {step.lasts}"
            worded.append({"saved": "on a save: ", "always": "either way: "}.get(step.on, "") + parts + span)
    return "; ".join(worded)


def word_power(power: Power) -> str:
    save = (
        f"{SAVE_NAMES[power.save]} DC {power.dc} {_ON_A_SAVE[power.on_save] * bool(power.does)}" if power.save else ""
    )
    return " · ".join(filter(None, (word_steps(power.does), save.strip())))
