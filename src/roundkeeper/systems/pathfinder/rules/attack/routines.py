"""The attacks that make up a full attack, in order. (Core, Combat: Full Attack; Two-Weapon Fighting)"""

from collections import Counter
from typing import Annotated

from msgspec import Struct, structs

from roundkeeper.engine.errors import Refused
from roundkeeper.engine.slots import number_from
from roundkeeper.engine.wording import counted
from roundkeeper.systems.pathfinder.model.abilities import title_of
from roundkeeper.systems.pathfinder.model.house import NATURALS_PAIR
from roundkeeper.systems.pathfinder.rules.attack.style import Style
from roundkeeper.systems.pathfinder.rules.attack.to_hit import Blow
from roundkeeper.systems.pathfinder.rules.attack.toggles import shaping
from roundkeeper.systems.pathfinder.rules.gear.wielding import choose_weapon, needs_both_hands
from roundkeeper.systems.pathfinder.rules.slots import AttackName
from roundkeeper.systems.pathfinder.rules.space.space import at_hand
from roundkeeper.systems.pathfinder.state.creature import Creature, Swing
from roundkeeper.systems.pathfinder.state.fight import Fight, Table
from roundkeeper.systems.pathfinder.stats.gear import Item, is_in_use, wielded_at_once
from roundkeeper.systems.pathfinder.stats.lent_attacks import EXTRA_BITE
from roundkeeper.systems.pathfinder.stats.stacking import Bonus
from roundkeeper.systems.pathfinder.stats.weapons import Weapon, off_hand_steps, secondary_penalty, two_weapon_penalties

FLURRY = "[off-hand <off_hand>] [naturals] [line <line>]"
_TWO_WEAPONS = "two weapons"
_LIGHT_MISSILES = ("dart", "shuriken", "hand crossbow", "light crossbow")


class Flurry(Struct, frozen=True, kw_only=True):
    """What a full attack adds to the printed line."""

    off_hand: AttackName = ""
    naturals: bool = False
    line: Annotated[int, number_from(0, 99)] = 0  # which of the printed alternatives, melee ones first


def first_of_line(actor: Creature, line: int) -> Weapon:
    lines = (*actor.arsenal.melee, *actor.arsenal.ranged)
    if line > len(lines):
        raise Refused(f"{actor.name} has {counted(len(lines), 'line')} of attacks.", "full attack")
    return lines[line - 1][0]


def _index(actor: Creature, weapon: Weapon) -> int:
    if (index := actor.arsenal.index_of(weapon)) is None:
        raise Refused(f"{actor.name} no longer has the attack {weapon.name}.")
    return index


def swings_with(actor: Creature, weapon: Weapon, *penalties: tuple[str, int]) -> list[Swing]:
    return [
        Swing(
            weapon=_index(actor, weapon),
            penalties=tuple(each for each in (("later attack", step), *penalties) if each[1]),
        )
        for _ in range(weapon.count)
        for step in weapon.iteratives
    ]


def _two_weapons(table: Table, actor: Creature, main: Weapon, name: str) -> list[Swing]:
    off = choose_weapon(table.state, actor, None, name)
    if off is main and main.has("double"):
        off = choose_weapon(table.state, actor, None, f"{main.base} other end")
    elif needs_both_hands(actor, main) or needs_both_hands(actor, off):
        table.breach("A two-handed weapon leaves no hand for a second.", _TWO_WEAPONS)
    elif off is main and (index := actor.item_for(main)) is not None and actor.gear[index].count == 1:
        table.breach(f"{actor.name} has only one {main.name}.", _TWO_WEAPONS)
    light = off.is_light or main.has("double") or off.base in _LIGHT_MISSILES
    main_penalty, off_penalty = two_weapon_penalties(actor.sheet, light)
    if off.has("shield") and actor.has("shield-as-weapon"):
        off_penalty = 0
    if main.has("shield") and actor.has("shield-as-weapon"):
        main_penalty = 0
    return [
        *(
            structs.replace(swing, role="main")
            for swing in swings_with(actor, main, (_TWO_WEAPONS, main_penalty))[: len(main.iteratives)]
        ),
        *(
            Swing(
                weapon=_index(actor, off),
                role="off-hand",
                penalties=((_TWO_WEAPONS, off_penalty), ("later attack", step)),
            )
            for step in off_hand_steps(actor.sheet)
        ),
    ]


def _naturals_beside(actor: Creature) -> list[Swing]:
    """Beside a weapon every natural attack is secondary, and the claws are taken up holding it."""
    routine = max(actor.arsenal.melee, key=lambda routine: sum(weapon.natural for weapon in routine), default=())
    penalty = secondary_penalty(actor.sheet)
    return [
        structs.replace(swing, role="secondary")
        for weapon in routine
        if weapon.natural and weapon.base not in ("claw", "slam")
        for swing in swings_with(actor, weapon, ("secondary attack", 0 if weapon.secondary else penalty))
    ]


def _lent_beside(actor: Creature, swings: list[Swing]) -> list[Swing]:
    """A natural attack that an ability lends joins any full attack, as a secondary one."""
    made = {actor.arsenal.weapons[swing.weapon].base for swing in swings}
    lent = {each.base: each for each in actor.arsenal.weapons if each.needs == EXTRA_BITE and actor.has(each.needs)}
    return [
        swing
        for weapon in lent.values()
        if weapon.base not in (*made, "claw")  # the hands are taken up
        for swing in swings_with(
            actor, weapon, ("secondary attack", 0 if weapon.secondary else secondary_penalty(actor.sheet))
        )
    ]


def _printed_line(fight: Fight, actor: Creature, weapon: Weapon) -> list[Swing]:
    """Without the weapons that it has lost. One that is left alone sheds its two-weapon penalty."""
    routine = [each for each in actor.arsenal.routine_of(weapon) if each is weapon or at_hand(fight, actor, each)]
    line = _with_those_left(actor, routine)
    still_paired = sum(not each.natural for each, _ in line) > 1
    return [
        swing
        for each, count in line
        for swing in swings_with(actor, each, (each.paired_label, each.paired if still_paired or each.rapid else 0))[
            : count * len(each.iteratives)
        ]
    ]


def _with_those_left(actor: Creature, routine: list[Weapon]) -> list[tuple[Weapon, int]]:
    """Each with how many of it strike. A line is taken at its word where it uses more than the gear lists."""

    def count_in(gear: tuple[Item, ...], base: str) -> int:
        return sum(item.count or 1 for item in gear if item.kind == "weapon" and item.base == base and is_in_use(item))

    line, taken = [], Counter[str]()
    for each in routine:
        count = each.count
        if each.facts and not (each.ranged or each.natural or each.has("double")):
            had, has = count_in(actor.sheet.as_printed.gear, each.base), count_in(actor.gear, each.base)
            if has < had:
                unlisted = max(0, wielded_at_once(actor.profile, each.base) - had)
                count = min(count, max(1, has + unlisted) - taken[each.base])
                taken[each.base] += count
        line += [(each, count)] if count else []
    return line


def _penalized(swing: Swing, label: str, value: int) -> Swing:
    if label in dict(swing.penalties):
        return swing
    return structs.replace(swing, penalties=(*swing.penalties, (label, value)))


def _hastened(actor: Creature, swings: list[Swing]) -> list[Swing]:
    """Haste and a speed weapon give one more attack between them."""
    arms = [(swing, actor.arsenal.weapons[swing.weapon]) for swing in swings]
    if arms[0][1].automatic or any(weapon.hastened and swing.role != "off-hand" for swing, weapon in arms):
        return swings
    swift = [swing for swing, weapon in arms if actor.has("extra-attack") or weapon.has("extra-attack")]
    at = swings.index(swift[0]) if swift else 0
    return [*swings[:at], *swift[:1], *swings[at:]]


def full_routine(
    table: Table, actor: Creature, weapon: Weapon, flurry: Flurry, toggles: tuple[str, ...] = ()
) -> list[Swing]:
    def is_natural(swing: Swing) -> bool:
        return actor.arsenal.weapons[swing.weapon].natural

    weapon = actor.arsenal.weapons[_index(actor, weapon)]
    if flurry.off_hand:
        swings = _two_weapons(table, actor, weapon, flurry.off_hand)
    else:
        swings = _printed_line(table.state, actor, weapon)
    if flurry.naturals and not any(map(is_natural, swings)):
        swings += _naturals_beside(actor)
    if not weapon.ranged:
        swings += _lent_beside(actor, swings)
    if NATURALS_PAIR.on(table.state) and any(map(is_natural, swings)):
        penalty, _ = two_weapon_penalties(actor.sheet, True)
        swings = [swing if is_natural(swing) else _penalized(swing, _TWO_WEAPONS, penalty) for swing in swings]
    for key, numbers in shaping(actor, toggles, "full-attack").items():
        if (title := title_of(key)) != weapon.rapid:
            swings = [_penalized(swing, title, numbers["attack"]) for swing in swings[:1] * numbers["attacks"] + swings]
    best = swings[0]
    swings = _hastened(actor, swings)
    if weapon.has("bow") and (more := actor.sheet.sum("first-arrows")):
        swings[0] = structs.replace(best, arrows=1 + more)
    if weapon.has("unarmed"):
        swings += [structs.replace(best, helpless_only=True)] * actor.sheet.sum("blows-on-easy-prey")
    return swings


def blow_of(actor: Creature, swing: Swing, style: Style) -> Blow:
    weapon = actor.arsenal.weapons[swing.weapon]
    if swing.role:
        off_hand = swing.role == "off-hand"
        halves = 2 if swing.role == "main" or (off_hand and actor.has("strong-off-hand")) else 1
        weapon = structs.replace(weapon, strength=halves if weapon.strength else 0, off_hand=off_hand)
    tags = frozenset({"two-weapon"} if _TWO_WEAPONS in dict(swing.penalties) else ())
    return Blow(weapon, style, tuple(Bonus(*penalty) for penalty in swing.penalties), tags, arrows=swing.arrows)
