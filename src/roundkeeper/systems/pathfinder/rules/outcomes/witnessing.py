"""What a character can tell of its own spell. (Core, Magic: Succeeding on a Saving Throw)"""

from collections.abc import Sequence

from roundkeeper.engine.events import PARTY
from roundkeeper.systems.pathfinder.model.effects import Cause, Effect
from roundkeeper.systems.pathfinder.state.creature import Creature
from roundkeeper.systems.pathfinder.state.fight import Table
from roundkeeper.systems.pathfinder.state.hearing import PLAIN_TO_SEE, is_players


def _is_the_partys_spell(table: Table, cause: Cause) -> bool:
    return cause.kind == "spell" and is_players(table.state.creatures.get(cause.source))


def show_failures(table: Table, cause: Cause, targets: Sequence[Creature], saved: dict[str, bool]) -> None:
    """In the same words for a save, an immunity and spell resistance. Of an area, the caster senses nothing."""
    if _is_the_partys_spell(table, cause) and "area" not in cause.against:
        for target in targets:
            if target.id not in saved or (saved[target.id] and cause.on_save == "negates"):
                table.show("{} has no effect on {}.", cause.name.capitalize(), target)


def show_effects(table: Table, cause: Cause, target: Creature, fresh: Sequence[Effect]) -> None:
    if not _is_the_partys_spell(table, cause):
        return
    conditions = [name for effect in fresh for name in effect.conditions]
    if target.side == PARTY and conditions:  # those are told whatever their source
        return
    if plain := [name for name in conditions if name in PLAIN_TO_SEE]:
        table.show("{} is {}.", target, " and ".join(plain))
    elif target.side == PARTY or "area" not in cause.against:
        table.show("{} is under {}.", target, cause.name)


def show_empty_area(table: Table, caster: Creature, targets: Sequence[Creature]) -> None:
    """Also if it caught somebody unseen, or the want of this line would tell of that one."""
    if is_players(caster) and all(each.hidden or (each.has("invisible") and each.side != PARTY) for each in targets):
        table.show("It affects nobody in plain sight.")
