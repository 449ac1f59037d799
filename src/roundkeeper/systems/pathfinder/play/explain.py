"""Any statistic with its parts, and with what did not stack and why."""

from collections.abc import Callable
from functools import partial
from typing import Annotated

from roundkeeper.engine.commands import Commands
from roundkeeper.engine.errors import Refused
from roundkeeper.engine.totals import Part, Total
from roundkeeper.engine.wording import word_part
from roundkeeper.systems.pathfinder.content.skills import skills
from roundkeeper.systems.pathfinder.model.steps import ABILITIES, SAVES, Score
from roundkeeper.systems.pathfinder.rules.slots import One, owned
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.stats.blanks import figure_named, mark, marks_in
from roundkeeper.systems.pathfinder.stats.burden import speed
from roundkeeper.systems.pathfinder.stats.checks import initiative_bonus, skill_bonus
from roundkeeper.systems.pathfinder.stats.defenses import (
    DENIED,
    TOUCH,
    armor_class,
    maneuver_bonus,
    maneuver_defense,
    saving_bonus,
)
from roundkeeper.systems.pathfinder.stats.innate import MANEUVERS
from roundkeeper.systems.pathfinder.stats.sheet import Sheet, as_printed
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, attack_bonus, damage_bonus

command = Commands("GM")


def _score(sheet: Sheet, ability: Score) -> Total | None:
    if (score := sheet.score(ability)) is None:
        return None
    printed = sheet.as_printed
    parts = [*as_printed(printed.score(ability) or 0, printed.parts(ability), "score"), *sheet.parts(ability)]
    total = Total.of(parts).plus("drain", -sheet.ability_loss("drain", ability))
    total = total.plus("helpless" if sheet.has(f"zero-{ability}") else "never below its least", score - total.value)
    if damage := sheet.ability_loss("damage", ability):
        total += Total.of([Part("ability damage", -damage, ignored="lowers the modifier, not the score")])
    return total + Total.of(mark(sheet.profile, ability))


def _hit_points(creature: Creature) -> Total:
    return creature.sheet.max_hp.plus("damage", -creature.wounds)


def _first_attack(sheet: Sheet, weapon: Weapon) -> Total:
    return attack_bonus(sheet, weapon).plus(weapon.paired_label, weapon.paired)


def statistics(creature: Creature) -> dict[str, Callable[[], Total | None]]:
    """Each by the name that `explain` takes. None stands for a dash."""
    sheet = creature.sheet
    found: dict[str, Callable[[], Total | None]] = {
        "ac": partial(armor_class, sheet),
        "touch": partial(armor_class, sheet, TOUCH),
        "flat-footed": partial(armor_class, sheet, DENIED),
        "hp": partial(_hit_points, creature),
        "init": partial(initiative_bonus, sheet),
        "speed": partial(speed, sheet),
        "cmb": partial(maneuver_bonus, sheet),
        "cmd": partial(maneuver_defense, sheet),
    }
    found |= {save: partial(saving_bonus, sheet, save) for save in SAVES}
    found |= {ability: partial(_score, sheet, ability) for ability in ABILITIES}
    for maneuver in MANEUVERS:
        tags = frozenset({f"maneuver:{maneuver}"})
        found |= {
            f"cmb {maneuver}": partial(maneuver_bonus, sheet, tags),
            f"cmd {maneuver}": partial(maneuver_defense, sheet, tags),
        }
    for weapon in creature.arsenal.weapons:
        if weapon.on_paper:
            continue
        name = weapon.name
        if f"attack {name}" in found:
            name = f"thrown {name}" if weapon.ranged else f"melee {name}"
        for label, total in (
            ("attack", partial(_first_attack, sheet, weapon)),
            ("damage", partial(damage_bonus, sheet, weapon)),
        ):
            found.setdefault(label, total)
            found.setdefault(f"{label} {name}", total)
    printed = [
        skill.name.lower() for skill in creature.profile.skills if skill.name.lower().partition(" (")[0] in skills()
    ]
    return found | {skill: partial(skill_bonus, sheet, skill) for skill in (*skills(), *printed)}


@command("explain <creature> <stat>", reads_only=True)
def explain(
    table: Table,
    creature: One,
    stat: Annotated[str, owned("a statistic, such as ac, will or attack", "creature", statistics)],
) -> None:
    """List the parts of a statistic, with what did not stack and why."""
    total = statistics(creature)[stat]()
    if total is None:
        raise Refused(f"{creature.name} has no {stat}.")
    for blank in marks_in(total):
        lack = f"{creature.name}'s {figure_named(blank.label).label} is not given yet."
        if table.attended:
            raise Refused(f"{lack} It is asked for when a roll needs it; or see: help update")
        table.say("{} A script assumes what follows.", lack)
    total = Total(total.value, tuple(part for part in total.parts if part not in marks_in(total)))
    table.say("{}: {} is {}.", creature, stat, Total(total.value))
    for part in total.parts:
        table.say("   {}", word_part(part))
    parts = [
        {"label": part.label, "value": part.value, "type": part.type, "ignored": part.ignored or None}
        for part in total.parts
    ]
    table.result |= {"total": total.value, "parts": parts}
