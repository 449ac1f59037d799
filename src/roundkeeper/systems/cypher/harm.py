"""Damage, healing and the damage track."""

from collections.abc import Iterable

from roundkeeper.engine.audience import EVERYBODY, ITS_PARTY, everybody
from roundkeeper.engine.commands import Commands
from roundkeeper.engine.slots import Amount
from roundkeeper.engine.totals import Total
from roundkeeper.systems.cypher.actions import require_alive
from roundkeeper.systems.cypher.events import HealthSet, PoolsSet, RecoverySet, RollKept
from roundkeeper.systems.cypher.planning import armor_of
from roundkeeper.systems.cypher.pools import STATS, Pools, Stat
from roundkeeper.systems.cypher.rolls import RestRoll, not_below_zero
from roundkeeper.systems.cypher.scene import TRACK, Character, Opponent, Table, Track
from roundkeeper.systems.cypher.slots import Anyone, DamageKind

command = Commands("Harm")


def set_pools(table: Table, character: Character, pools: Pools) -> None:
    before = character.track
    table.emit(PoolsSet(character.id, pools))
    tell_track(table, character, before)


def tell_track(table: Table, character: Character, before: Track) -> None:
    if character.track != before:
        worse = TRACK.index(character.track) > TRACK.index(before)
        table.say(
            "{} is {}.",
            character,
            character.track,
            tone="bad" if worse else "good",
            topic="Damage track",
            heard=ITS_PARTY,
        )


def close_rest(table: Table, character: Character) -> None:
    """A rest's points belong to the pools as they were. Once play moves on, any still to divide go to the emptiest."""
    if isinstance(character.last_roll, RestRoll):
        table.emit(RollKept(character.id, None))
    if not character.recovery:
        return
    pools, points = character.pools, 0 if character.out else character.recovery
    for _ in range(min(points, (character.max_pools - pools).total)):
        emptiest = min((stat for stat in STATS if pools[stat] < character.max_pools[stat]), key=pools.__getitem__)
        pools += Pools.of([(emptiest, 1)])
    gained = pools - character.pools
    table.emit(RecoverySet(character.id, 0))
    if gained.total:
        table.say("{}'s rest gives {}.", character, gained.worded(), tone="good", topic="Rests", heard=ITS_PARTY)
        set_pools(table, character, pools)


def close_rests(table: Table) -> None:
    for character in table.state.characters:
        close_rest(table, character)


def wound(table: Table, character: Character, damage: Total, pool: Stat | None) -> Pools:
    """What a named pool cannot take goes to the others, in the usual order. Gives the points lost."""
    close_rest(table, character)
    lost = character.pools.portion(damage.value, (pool, *STATS) if pool else STATS)
    table.say(
        "{} takes {} damage and loses {}.",
        character,
        damage,
        lost.worded(),
        tone="bad",
        topic="Damage",
        heard=ITS_PARTY,
    )
    set_pools(table, character, character.pools - lost)
    return lost


def strike(table: Table, foe: Opponent, damage: Total) -> None:
    standing = not foe.out
    table.emit(HealthSet(foe.id, max(0, foe.health - damage.value)))
    table.say(
        "{} takes {} damage ({} health left).",
        foe,
        damage,
        foe.health,
        topic="Damage",
        heard=everybody("{0} takes {1} damage."),
    )
    if standing and foe.out:
        table.say("{} is defeated.", foe, tone="good", heard=EVERYBODY)


def restore(table: Table, character: Character, points: int, stats: Iterable[Stat]) -> None:
    """Fill pools in the order named. What they cannot hold is lost."""
    gained = (character.max_pools - character.pools).portion(points, stats)
    excess = f"; {points - gained.total} more would not fit" if points > gained.total else ""
    table.say("{} regains {}{}.", character, gained.worded(), excess, tone="good", heard=ITS_PARTY)
    set_pools(table, character, character.pools + gained)


def mend(table: Table, patient: Character | Opponent, points: int, stats: tuple[Stat, ...]) -> None:
    if isinstance(patient, Opponent):
        table.emit(HealthSet(patient.id, min(patient.max_health, patient.health + points)))
        table.say("{} now has {} health.", patient, patient.health)
    else:
        require_alive(table, patient)
        restore(table, patient, points, stats or STATS)


@command("damage <who> <amount> [<pool>] [<kind>] [ignore-armor]")
def damage(
    table: Table,
    who: Anyone,
    amount: Amount,
    pool: Stat | None = None,
    kind: DamageKind = "",
    ignore_armor: bool = False,
) -> None:
    """Deal damage, less Armor. A character loses Might, then Speed, then Intellect, unless a pool is named."""
    dealt = Total.flat(f"{kind} damage".strip(), amount)
    dealt = dealt if ignore_armor else not_below_zero(dealt + armor_of(who, kind))
    if isinstance(who, Opponent):
        strike(table, who, dealt)
    else:
        wound(table, who, dealt, pool)
    table.result["damage"] = dealt.value


@command("heal <who> <amount> [<stats>...]")
def heal(table: Table, who: Anyone, amount: Amount, stats: tuple[Stat, ...] = ()) -> None:
    """Restore points. They fill the pools in the order named, or else Might, Speed and Intellect."""
    mend(table, who, amount, stats)
