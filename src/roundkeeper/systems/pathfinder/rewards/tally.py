"""Which foes' XP is still to be given, and who has a share. (Core, Gamemastering: Awarding Experience)"""

from roundkeeper.engine.events import PARTY
from roundkeeper.systems.pathfinder.creatures.creature import Creature
from roundkeeper.systems.pathfinder.fight import Fight, Table
from roundkeeper.systems.pathfinder.rewards.events import TallySet
from roundkeeper.systems.pathfinder.world.challenge import challenge


def award_for(foe: Creature) -> int:
    """A summoned creature is part of its summoner's challenge."""
    return 0 if foe.has("summoned") else challenge([foe.profile], []).xp


def is_owed_for(fight: Fight, creature: Creature) -> bool:
    has_fallen = creature.side == "foes" and creature.is_down and not creature.has("summoned")
    return has_fallen and creature.id not in fight.ledger.counted


def sharers(fight: Fight) -> list[Creature]:
    """The living party. Companions and mounts, having no class, take no share."""
    party = [each for each in fight.creatures.values() if each.side == PARTY and not each.dead]
    party = [each for each in party if not each.has("summoned")]
    return [each for each in party if each.profile.classes or each.profile.on_paper] or party


def note_departure(table: Table, creature: Creature) -> None:
    """Clearing the fallen away loses no XP."""
    ledger = table.state.ledger
    if creature.id in ledger.counted:
        table.emit(TallySet(ledger.owed, tuple(who for who in ledger.counted if who != creature.id)))
    elif is_owed_for(table.state, creature) and (award := award_for(creature)):
        table.emit(TallySet((*ledger.owed, (creature.name, award)), ledger.counted))
