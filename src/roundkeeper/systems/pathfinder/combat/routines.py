"""The attacks that make up a full attack, in order. (Core, Combat: Full Attack; Two-Weapon Fighting)"""

from msgspec import Struct, structs

from roundkeeper.systems.pathfinder.combat.actions import require_feat
from roundkeeper.systems.pathfinder.combat.style import Style
from roundkeeper.systems.pathfinder.combat.to_hit import Blow
from roundkeeper.systems.pathfinder.combat.wielding import choose_weapon
from roundkeeper.systems.pathfinder.creatures.arsenal import two_weapon_penalties
from roundkeeper.systems.pathfinder.creatures.creature import Creature, Swing
from roundkeeper.systems.pathfinder.creatures.stacking import Bonus
from roundkeeper.systems.pathfinder.creatures.weapons import Weapon
from roundkeeper.systems.pathfinder.fight import Table
from roundkeeper.systems.pathfinder.grid.space import at_hand
from roundkeeper.systems.pathfinder.house import NATURALS_PAIR
from roundkeeper.systems.pathfinder.slots import AttackName

FLURRY = "[off-hand <off_hand>] [naturals] [rapid-shot]"
_TWO_WEAPONS = "two weapons"


class Flurry(Struct, frozen=True, kw_only=True):
    """What a full attack adds to the printed line."""

    off_hand: AttackName = ""
    naturals: bool = False
    rapid_shot: bool = False


def _index(actor: Creature, weapon: Weapon) -> int:
    return next(index for index, each in enumerate(actor.arsenal.weapons) if each is weapon)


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
    elif 2 in (main.hands, off.hands):
        table.breach("A two-handed weapon leaves no hand for a second.", "two-weapon fighting")
    elif off is main and (index := actor.item_for(main)) is not None and actor.gear[index].count == 1:
        table.breach(f"{actor.name} has only one {main.name}.", "two-weapon fighting")
    light = off.is_light or main.has("double") or off.base in ("dart", "shuriken", "hand crossbow")
    main_penalty, off_penalty = two_weapon_penalties(actor.sheet, light)
    off_penalty *= not (off.has("shield") and actor.has("shield master"))
    steps = [0, *[-5] * actor.has("improved two-weapon fighting"), *[-10] * actor.has("greater two-weapon fighting")]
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
            for step in steps
        ),
    ]


def _naturals_beside(actor: Creature) -> list[Swing]:
    """Beside a weapon every natural attack is secondary, and the claws are taken up holding it."""
    routine = max(actor.arsenal.melee, key=lambda routine: sum(weapon.natural for weapon in routine), default=())
    penalty = -2 if actor.has("multiattack") else -5
    return [
        structs.replace(swing, role="secondary")
        for weapon in routine
        if weapon.natural and weapon.base not in ("claw", "slam")
        for swing in swings_with(actor, weapon, ("secondary attack", penalty * (not weapon.secondary)))
    ]


def full_routine(table: Table, actor: Creature, weapon: Weapon, flurry: Flurry) -> list[Swing]:
    fight, weapons = table.state, actor.arsenal.weapons
    if flurry.off_hand:
        swings = _two_weapons(table, actor, weapon, flurry.off_hand)
    else:
        routine = [each for each in actor.arsenal.routine_of(weapon) if each is weapon or at_hand(fight, actor, each)]
        still_paired = sum(not each.natural for each in routine) > 1
        swings = [
            swing for each in routine for swing in swings_with(actor, each, (_TWO_WEAPONS, each.paired * still_paired))
        ]
    if flurry.naturals and not any(weapons[swing.weapon].natural for swing in swings):
        swings += _naturals_beside(actor)
    if NATURALS_PAIR.on(fight) and any(weapons[swing.weapon].natural for swing in swings):
        penalty = (_TWO_WEAPONS, two_weapon_penalties(actor.sheet, True)[0])
        swings = [
            swing
            if weapons[swing.weapon].natural or _TWO_WEAPONS in dict(swing.penalties)
            else structs.replace(swing, penalties=(*swing.penalties, penalty))
            for swing in swings
        ]
    first = swings[0]
    if flurry.rapid_shot:
        require_feat(table, actor, "rapid shot")
        if not weapon.ranged:
            table.breach("Rapid Shot takes a ranged weapon.", "rapid shot")
    extra = (actor.has("extra-attack") or "speed" in weapon.name.split()) and not weapon.automatic
    swings = [first] * (flurry.rapid_shot + extra) + swings
    if flurry.rapid_shot:
        swings = [structs.replace(swing, penalties=(*swing.penalties, ("Rapid Shot", -2))) for swing in swings]
    if weapon.has("bow") and actor.has("manyshot"):
        swings[0] = structs.replace(swings[0], arrows=2)
    if weapon.has("unarmed") and actor.has("medusa's wrath"):
        swings += [structs.replace(first, helpless_only=True)] * 2
    return swings


def blow_of(actor: Creature, swing: Swing, style: Style) -> Blow:
    weapon = actor.arsenal.weapons[swing.weapon]
    if swing.role and weapon.strength:
        halves = 2 if swing.role == "main" or (swing.role == "off-hand" and actor.has("double slice")) else 1
        weapon = structs.replace(weapon, strength=halves, off_hand=swing.role == "off-hand")
    return Blow(weapon, style, tuple(Bonus(*penalty) for penalty in swing.penalties), arrows=swing.arrows)
